//! The request for the whole path, which is the one most likely to be a ticket's last.

use std::collections::BTreeSet;

use super::speller::{History, Speller};
use super::tried::Tried;
use crate::engine::Subject;
use crate::fabric::peers::commonest;
use crate::fabric::{Device, Fabric};
use crate::platform::{DeviceKind, Names, Platform, Release};
use crate::report::Missing;
use crate::rules::{Condition, Playbook, Rules};

/// What failed on this many devices stands for what would fail on the rest.
const SAMPLED: usize = 16;

/// The same commands for every device of one kind.
pub struct Sweep<'a> {
    pub platform: &'a Platform,
    /// Each read's id and command.
    pub reads: Vec<(&'a str, String)>,
    /// It also goes to devices of which nothing has been read.
    pub is_exploring: bool,
}

/// The playbooks whose `ask` suits the evidence.
pub fn openings<'a>(
    rules: &'a Rules,
    fabric: &'a Fabric<'a>,
) -> impl Iterator<Item = &'a Playbook> {
    let facts = Subject { fabric, id: 0 };
    rules.playbooks.iter().filter(move |playbook| {
        Condition::all_hold(&playbook.when, &facts)
            && !Condition::any_holds(&playbook.ask.unless, &facts)
    })
}

fn kind_of(device: Device) -> DeviceKind {
    if device.data().is_switch { DeviceKind::Switch } else { DeviceKind::Host }
}

impl<'a> Sweep<'a> {
    /// One for each switch OS, or one for the commonest NIC driver. Makes whose output cannot be
    /// read get none.
    pub fn all(
        kind: DeviceKind,
        rules: &'a Rules,
        fabric: &'a Fabric<'a>,
        history: &History<'a>,
    ) -> Vec<Self> {
        let all: Vec<Device> = fabric.devices().filter(|&it| kind_of(it) == kind).collect();
        let seen = all.iter().filter_map(|&it| Some(&readable(it)?.id));
        let ids: BTreeSet<_> = match kind {
            _ if all.is_empty() => [&fabric.platforms.assumed(kind).id].into(),
            DeviceKind::Switch => seen.collect(),
            DeviceKind::Host => commonest(seen).into_iter().collect(),
        };
        let of = |id: &String| Self::of(fabric.platforms.get(id)?, &all, rules, fabric, history);
        ids.into_iter().filter_map(of).collect()
    }

    fn of(
        platform: &'a Platform,
        all: &[Device<'a>],
        rules: &'a Rules,
        fabric: &'a Fabric<'a>,
        history: &History<'a>,
    ) -> Option<Self> {
        let is_alike = |device: &Device| readable(*device).is_some_and(|it| it.id == platform.id);
        let alike = || all.iter().copied().filter(is_alike);
        let sample = alike().filter(|&device| history.has_output(device)).take(SAMPLED);
        let tried: Vec<Tried> = sample.map(|device| history.tried_on(device)).collect();
        let release = alike().filter_map(Device::release).min_by_key(|it| Release::find(it));
        let speller = Speller { platform, release, tried: &tried };

        let is_mapped =
            !tried.is_empty() && is_mapped(fabric) && alike().all(|it| it.data().collected);
        let is_in_hand = |id: &str| {
            let Some(read) = platform.reads.get(id).filter(|read| !read.counter) else {
                return false;
            };
            is_mapped && tried.iter().all(|it| read.forms.iter().any(|form| it.has_typed(form)))
        };
        let ids =
            openings(rules, fabric).flat_map(|playbook| playbook.ask.reads(platform.runs_on()));
        let spell = |id: &'a String| Some((id.as_str(), speller.command(id, &Names::default())?));
        let reads: Vec<_> = ids.filter(|id| !is_in_hand(id)).filter_map(spell).collect();
        let is_exploring = !is_mapped;
        (!reads.is_empty()).then_some(Self { platform, reads, is_exploring })
    }

    pub fn command(&self, read: &str) -> Option<&String> {
        self.reads.iter().find(|(id, _)| *id == read).map(|(_, command)| command)
    }

    pub fn on(&self, device: &str) -> impl Iterator<Item = Missing> {
        let mut seen = BTreeSet::new();
        let all = self
            .reads
            .iter()
            .flat_map(move |(read, it)| super::lines(self.platform, device, read, it));
        all.filter(move |line| seen.insert((line.command.clone(), line.twice)))
    }
}

/// Its platform, unless it is a switch of another make or a host whose NICs all are.
fn readable(device: Device<'_>) -> Option<&Platform> {
    let is_blind = device.ports().any(|port| port.blind_spot().is_some())
        && device.live_ports().all(|port| port.blind_spot().is_some());
    device.command_platform().filter(|_| !is_blind)
}

/// Whether the cabling leads to no switch that is still to be read.
fn is_mapped(fabric: &Fabric) -> bool {
    let is_switch = |device: &Device| device.data().is_switch && device.blind_spot().is_none();
    let mut switches = fabric.devices().filter(is_switch).peekable();
    switches.peek().is_some() && switches.all(Device::lists_all_ports)
}
