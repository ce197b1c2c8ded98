//! What differs between switch OSes, host OSes and NIC drivers, as `playbooks/platforms/` says.

mod archive;
mod description;
mod detect;
mod every_unit;
mod load;
mod model;
pub mod read;
mod release;
mod spell;
mod template;
pub mod vocabulary;

use std::sync::Arc;

pub use archive::Archive;
pub use description::{Conventions, DefaultValue, Feature, Mode, Platform, PlatformKind};
pub use detect::{Identity, Pattern, Sign, Signs, Unsupported};
pub use every_unit::in_turn;
pub use load::{collector_helpers, is_platform_file, not_known};
pub use model::{Commands, DeviceKind, Form, Read, ReadsFile, Scope};
pub use release::Release;
pub use spell::Spelling;
pub use template::{Names, Placeholder, Template, is_safe_name, is_safe_port, quote};

/// The built-in platforms, with the site's laid over them.
#[derive(Debug, Clone)]
pub struct Platforms {
    /// The site's come first, so that their signs win.
    all: Vec<Arc<Platform>>,
    unsupported: Vec<Unsupported>,
    assumed_switch: Arc<Platform>,
    assumed_nic: Arc<Platform>,
    /// The platform that `assumed_nic` extends.
    host: Arc<Platform>,
    conventions: Conventions,
}

impl Platforms {
    pub fn iter(&self) -> impl Iterator<Item = &Arc<Platform>> + Clone {
        self.all.iter()
    }

    pub fn get(&self, id: &str) -> Option<&Arc<Platform>> {
        self.iter().find(|platform| platform.id == id)
    }

    /// Whose commands to give a device of which nothing more is known. A host's are a NIC driver's.
    pub fn assumed(&self, kind: DeviceKind) -> &Arc<Platform> {
        match kind {
            DeviceKind::Switch => &self.assumed_switch,
            DeviceKind::Host => &self.assumed_nic,
        }
    }

    /// Takes this platform for the devices of its kind of which nothing is known.
    pub fn assume(&mut self, id: &str) -> Option<()> {
        let platform = self.get(id)?.clone();
        match platform.runs_on() {
            DeviceKind::Switch => self.assumed_switch = platform,
            DeviceKind::Host => self.assumed_nic = platform,
        }
        Some(())
    }

    /// The platform of every host, with no NIC driver laid over it.
    pub fn host(&self) -> &Arc<Platform> {
        &self.host
    }

    /// Those whose commands run on this kind of device, the assumed one first.
    pub fn running_on(&self, kind: DeviceKind) -> Vec<&Platform> {
        let mut all: Vec<_> = self.iter().filter(|it| it.runs_on() == kind).collect();
        all.sort_by_key(|platform| !Arc::ptr_eq(platform, self.assumed(kind)));
        all.into_iter().map(Arc::as_ref).collect()
    }

    /// Those of the assumed switch platform.
    pub fn conventions(&self) -> Conventions {
        self.conventions
    }

    /// Of every platform, with repeats.
    pub fn read_ids(&self) -> impl Iterator<Item = &str> {
        self.iter().flat_map(|platform| platform.reads.keys()).map(String::as_str)
    }

    /// The patterns, names and commands by which platforms are told, which redaction must keep.
    pub fn telling_texts(&self) -> Vec<&str> {
        use Sign::{Command, Counter, Description, Driver, Port, RdmaDevice};
        let signs =
            self.iter().map(|it| &it.detect).chain(self.unsupported.iter().map(|it| &it.detect));
        let telling = [Command, Description, Port, RdmaDevice, Driver, Counter];
        let patterns = signs.flat_map(|signs| telling.map(|sign| signs.pattern(sign)));
        let mut texts: Vec<&str> = patterns.flatten().map(Pattern::as_str).collect();
        for platform in self.iter() {
            let names = &platform.names;
            let plain = [&names.front_panel, &names.peer_link, &names.global_profile];
            texts.extend(plain.into_iter().flatten().map(String::as_str));
            let patterns = [&names.management, &names.virtual_drivers, &names.ports];
            texts.extend(patterns.into_iter().flatten().map(Pattern::as_str));
            texts.extend(platform.modes.keys().map(String::as_str));
            let forms = platform.reads.values().flat_map(|read| &read.forms);
            let commands = forms.flat_map(|form| form.run.iter()).chain(&platform.clear_counters);
            texts.extend(commands.map(|command| command.0.as_str()));
        }
        texts
    }
}
