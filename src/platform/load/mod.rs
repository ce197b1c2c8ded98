//! Merges the embedded platforms with those under `--rules DIR/platforms/`.

#[cfg(not(target_family = "wasm"))]
mod disk;
mod files;
mod reads;

use std::sync::Arc;

use files::File;
pub use files::{built_in_descriptions, collector_helpers, is_platform_file, lister};

use super::{Platform, PlatformKind, Platforms};
use crate::yaml::{self, FileError, SiteFile};

const UNSUPPORTED: &str = "unsupported.yaml";

impl Platforms {
    /// A site's `platform.yaml` replaces the built-in one of its folder.
    pub fn with(site: &[SiteFile]) -> Result<Self, FileError> {
        let files = files::all(site);
        let mut described: Vec<(&File, Platform)> = Vec::new();
        for file in files.iter().filter(|file| !file.holds_reads) {
            described.retain(|(earlier, _)| earlier.folder != file.folder);
            let place = if file.built_in { described.len() } else { 0 };
            described.insert(place, (file, describe(file)?));
        }
        let kind_of = |id: &str| Some(described.iter().find(|(_, it)| it.id == id)?.1.kind);
        let mut read_files = Vec::new();
        for file in files.iter().filter(|file| file.holds_reads) {
            kind_of(&file.folder).ok_or_else(|| file.error("", not_known(&file.folder)))?;
            read_files.push((file, reads::parse(file)?));
        }
        let mut all = Vec::new();
        for (file, platform) in &described {
            let base = platform.extends.as_deref().map(kind_of);
            if base != (platform.kind == PlatformKind::Nic).then_some(Some(PlatformKind::Host)) {
                let cause = "a NIC driver, and nothing else, `extends` a host platform";
                return Err(file.error("extends", cause.into()));
            }
            let reads = reads::of(platform, &read_files)?;
            all.push(Arc::new(Platform { reads, ..platform.clone() }));
        }
        // The built-in files leave nothing absent, so the fault is in the site's newest one.
        let absent =
            |what: &str| described[0].0.error("", format!("no {what} platform is `assumed`"));
        let assumed = |kind| all.iter().find(|it| it.kind == kind && it.assumed).cloned();
        let switch = assumed(PlatformKind::Switch).ok_or_else(|| absent("switch"))?;
        let nic = assumed(PlatformKind::Nic).ok_or_else(|| absent("NIC"))?;
        let host = all.iter().find(|it| Some(&it.id) == nic.extends.as_ref()).cloned();
        Ok(Self {
            unsupported: yaml::parse(UNSUPPORTED, files::built_in_text(UNSUPPORTED).unwrap_or(""))?,
            conventions: switch.roce.ok_or_else(|| absent("switch"))?,
            host: host.ok_or_else(|| absent("host"))?,
            assumed_switch: switch,
            assumed_nic: nic,
            all,
        })
    }
}

/// Why the reads or settings in a folder cannot be used.
pub fn not_known(folder: &str) -> String {
    format!("the platform is not known: the folder `{folder}` has no platform.yaml")
}

fn describe(file: &File) -> Result<Platform, FileError> {
    let platform: Platform = file.parse()?;
    file.check_format(platform.format)?;
    let refuse = |key, cause: &str| Err(file.error(key, cause.to_owned()));
    if platform.kind == PlatformKind::Switch && platform.roce.is_none() {
        return refuse("kind", "a switch platform needs `roce`, with its usual priorities");
    }
    if platform.roce.is_some_and(|roce| !roce.is_in_range()) {
        return refuse("roce", "a priority is 0 to 7, and a DSCP 0 to 63");
    }
    if platform.default_mode.as_ref().is_some_and(|mode| !platform.modes.contains_key(mode)) {
        return refuse("default_mode", "`default_mode` is not one of the `modes`");
    }
    if platform.busy.as_deref() == Some("") {
        return refuse("busy", "`busy` is empty, so every output would be taken for a refusal");
    }
    Ok(Platform { id: file.folder.clone(), path: file.path.clone(), ..platform })
}
