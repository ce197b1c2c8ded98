//! Which platforms' reads a device takes.

use std::collections::HashSet;
use std::sync::Arc;

use super::send::{History, NOT_FOUND};
use super::{Connected, Context};
use crate::capture::Outcome;
use crate::collect::script::probe;
use crate::collect::ssh::{Connection, Ran};
use crate::collect::{Device, Interface, Memory, Plan, Profile};
use crate::platform::{DeviceKind, Identity, Platform, PlatformKind, Read, Scope, Sign, read};

impl Connected {
    /// Finds out what the device is: the first switch OS whose program it has, or else a host.
    /// The commands that told are returned, since the device has no name yet.
    pub fn identify(device: Device, connection: Connection, context: Context) -> (Self, Vec<Ran>) {
        let platforms = &context.plan.platforms;
        let mut candidates: Vec<&Arc<Platform>> = Vec::new();
        if device.kind != Some(DeviceKind::Host) {
            let switches = platforms.running_on(DeviceKind::Switch).into_iter();
            candidates.extend(switches.filter_map(|platform| platforms.get(&platform.id)));
        }
        if device.kind != Some(DeviceKind::Switch) {
            candidates.push(platforms.host());
        }
        let mut member = Self {
            name: device.name.clone(),
            platform: platforms.host().clone(),
            device,
            profile: Profile::default(),
            connection,
            history: History::default(),
            tried: HashSet::new(),
        };
        let mut commands = Vec::new();
        for platform in candidates.into_iter().filter(|it| it.reads.contains_key(read::SYSTEM)) {
            member.platform = platform.clone();
            let memory = Memory::default();
            member.read(read::SYSTEM, None, Context { sink: &memory, ..context });
            commands = memory.into_inner().into_iter().map(|(_, ran)| ran).collect();
            // Several systems take one command for their release, so only its output tells.
            let is_shared = platforms.iter().filter(|it| probe(it) == probe(platform)).count() > 1;
            let is_told = !is_shared || member.profile.view.is_some();
            if is_told && commands.first().is_some_and(|ran| !is_unknown_there(ran)) {
                break;
            }
        }
        if let Some(platform) = member.profile.view.and_then(|view| {
            platforms.known_by(PlatformKind::Switch, Sign::Output, [view])?.platform()
        }) {
            member.platform = platforms.get(&platform.id).cloned().unwrap_or(member.platform);
        }
        (member, commands)
    }

    pub fn kind(&self) -> DeviceKind {
        self.platform.runs_on()
    }

    /// A switch's own platform, or those of a host's NICs.
    pub(super) fn platforms<'p>(&self, plan: &'p Plan) -> Vec<&'p Platform> {
        if self.kind() == DeviceKind::Switch {
            return plan.platforms.get(&self.platform.id).map(Arc::as_ref).into_iter().collect();
        }
        let mut nics = self.profile.interfaces(Scope::Nic);
        nics.resize(nics.len().max(1), Interface::default());
        let mut all: Vec<_> = nics.iter().map(|nic| plan.nic_platform(nic)).collect();
        all.sort_by_key(|platform| &platform.id);
        all.dedup_by_key(|platform| &platform.id);
        all
    }

    /// The plan's reads for this device, once each, in the order of sending.
    pub fn reads<'p>(&self, plan: &'p Plan) -> Vec<(&'p str, &'p Read)> {
        let mut seen = HashSet::new();
        let all = self.platforms(plan).into_iter().flat_map(|platform| plan.reads_of(platform));
        all.filter(|(id, _)| seen.insert(*id)).collect()
    }

    pub fn planned<'p>(&self, id: &str, plan: &'p Plan) -> Option<&'p Read> {
        self.reads(plan).into_iter().find(|(planned, _)| *planned == id).map(|(_, read)| read)
    }
}

/// A shell lacks the program, or a switch's own CLI refuses the line.
fn is_unknown_there(ran: &Ran) -> bool {
    let is_refusal = |line: &str| ["%", "Syntax error"].iter().any(|it| line.starts_with(it));
    ran.outcome == Outcome::Exit(NOT_FOUND) || ran.output.lines().take(4).any(is_refusal)
}

impl Plan {
    /// A NIC of no known driver takes only the reads that work on any.
    pub(super) fn nic_platform(&self, nic: &Interface) -> &Platform {
        match self.platforms.identify_nic(nic.rdma.as_deref(), nic.driver.as_deref(), None, None) {
            Identity::Known(platform) => platform,
            Identity::Unsure => self.platforms.assumed(DeviceKind::Host),
            Identity::Unsupported(_) | Identity::Strange(_) => self.platforms.host(),
        }
    }
}
