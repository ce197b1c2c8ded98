//! Each switch against those of its role, and each port against its switch.

use std::collections::{BTreeMap, HashMap};

use roce_parsers::{Field, Subject};

use super::{
    Basis, Outlier, Setting, SettingValue, ValueGroup, Votes, commonest, value_groups, winner,
};
use crate::evidence::known::{Doubt, NOT_APPLICABLE, Proven, holds};
use crate::fabric::qos::{Layer, Profile};
use crate::fabric::{Device, Direction, Fabric, Port};
use crate::platform::{Conventions, Platform};

pub struct Voter<'a> {
    switch: Device<'a>,
    pub vote: Proven<SettingValue>,
    pub ports: Vec<(Port<'a>, Proven<SettingValue>)>,
    tier: Option<u8>,
}

/// What the fabric as a whole means by RoCE.
pub fn convention(fabric: &Fabric) -> Conventions {
    let usual = fabric.conventions();
    let priority = commonest(fabric.ports().filter_map(|port| port.data().priority));
    Conventions { dscp: fabric.totals.dscp, priority: priority.unwrap_or(usual.priority), ..usual }
}

/// These mean the same on every platform. Thresholds, pools and lists of priorities do not.
const PORTABLE: [Setting; 2] = [Setting::RocePriority, Setting::EcnOn];

/// A switch of no known platform has no vote.
pub fn compare(fabric: &Fabric, votes: &mut Votes) {
    let (roce, mut all) = (convention(fabric), Vec::new());
    for platform in fabric.platforms.iter() {
        let takes_part = |switch: &Device| {
            switch.data().is_switch
                && switch.platform().is_some_and(|own| own.id == platform.id)
                && !holds(switch.roce_enabled(), |on| !on)
        };
        let switches: Vec<_> = fabric.devices().filter(takes_part).collect();
        compare_within(platform, &switches, roce, votes);
        all.extend(switches);
    }
    // A switch that is alone of its kind has only the other platforms' to be compared with.
    let is_alone = |switch| votes.compared_with.get(&switch) == Some(&0);
    let mut across = Votes::default();
    for setting in PORTABLE.into_iter().filter(|_| all.iter().any(|it| is_alone(it.id))) {
        let voters: Vec<_> = all.iter().filter_map(|&it| voter(it, setting, roce)).collect();
        compare_switches(setting, &voters, None, &mut across);
    }
    across.outliers.retain(|it| is_alone(it.device) && it.basis != Basis::Undecided);
    votes.outliers.extend(across.outliers);
}

fn compare_within(platform: &Platform, switches: &[Device], roce: Conventions, votes: &mut Votes) {
    let usual_mode = commonest(switches.iter().filter_map(|it| Some(it.mode().ok()?.value)));
    let usual_mode = usual_mode.or(platform.default_mode.as_deref());
    votes.usual_modes.extend(usual_mode.map(|mode| (platform.id.to_string(), mode.to_owned())));
    for setting in Setting::OF_SWITCHES {
        // A different mode brings other differences with it, so only the mode is reported.
        let mut groups: BTreeMap<(&str, &str, Option<&str>), Vec<Voter>> = BTreeMap::new();
        for &switch in switches {
            let Some(voter) = voter(switch, setting, roce) else { continue };
            let mode = switch.mode().ok().map(|mode| mode.value).or(usual_mode);
            let mode = mode.filter(|_| setting != Setting::Mode).unwrap_or_default();
            let asic = switch.readings().text(Field::Asic).filter(|_| setting.follows_buffer());
            let role = switch.readings().text(Field::Role).map(|role| role.value);
            groups.entry((mode, asic.map_or("", |asic| asic.value), role)).or_default().push(voter);
        }
        for ((mode, ..), voters) in &groups {
            let default = setting.default_in(platform, mode);
            compare_switches(setting, voters, default.as_ref(), votes);
            compare_ports(setting, voters, default.as_ref(), votes);
        }
    }
}

pub fn voter<'a>(switch: Device<'a>, setting: Setting, roce: Conventions) -> Option<Voter<'a>> {
    if switch.has_qos_by_port() {
        return voter_by_ports(switch, setting, roce);
    }
    let own = |port: Port<'a>| {
        Some((port, port.own_setting(setting.profile(), |layer| setting.on_switch(layer, roce))?))
    };
    let ports: Vec<_> =
        switch.live_ports().filter(|port| port.on_switch()).filter_map(own).collect();
    let class = switch.readings().at(Field::ClassMap, Some(roce.priority)).and_then(|c| c.number());
    let class = class
        .map(|class| class.value as u16)
        .or_else(|| commonest(switch.live_ports().filter_map(|port| port.data().class)));
    let global = setting.on_switch(Layer { readings: switch.readings(), class }, roce);
    let vote = global.or_else(|| {
        let unprofiled = ports.iter().filter(|(port, _)| port.profile(setting.profile()).is_none());
        Some(winner(&value_groups(setting, unprofiled.map(|(_, vote)| vote)))?.value.clone())
    })?;
    Some(Voter { switch, vote, ports, tier: switch.data().tier })
}

/// What most of the ports that are set up for RoCE have, and in a tie the default.
fn voter_by_ports<'a>(
    switch: Device<'a>,
    setting: Setting,
    roce: Conventions,
) -> Option<Voter<'a>> {
    let voter = |vote, ports| Voter { switch, vote, ports, tier: switch.data().tier };
    let profile = match setting {
        Setting::Mode => {
            let mode = switch.mode().ok()?;
            return Some(voter(mode.map(|it| SettingValue::Text(it.to_owned())), Vec::new()));
        }
        Setting::RoceClass | Setting::CnpClass => Profile::Queues,
        _ => setting.profile(),
    };
    let in_force = |port: Port<'a>| {
        Some((port, port.setting(profile, NOT_APPLICABLE, |it| setting.on_switch(it, roce)).ok()?))
    };
    let ports: Vec<_> = switch.live_ports().filter_map(in_force).collect();
    let is_set_up = |port: Port| !holds(port.lacks_qos(), |lacks| lacks);
    let any_is = ports.iter().any(|(port, _)| is_set_up(*port));
    let counted = ports.iter().filter(|(port, _)| !any_is || is_set_up(*port));
    let groups = value_groups(setting, counted.map(|(_, vote)| vote));
    let default =
        switch.platform().and_then(|it| setting.default_in(it, it.default_mode.as_ref()?));
    let is_default =
        |it: &ValueGroup| default.as_ref().is_some_and(|d| setting.same(d, &it.value.value));
    let most = groups.iter().rev().max_by_key(|group| (group.size, is_default(group)));
    let vote =
        most.map(|group| group.value.clone()).or_else(|| of_only_profile(switch, setting, roce))?;
    Some(voter(vote, ports))
}

/// Where no port's binding was read. The profile may be unused.
fn of_only_profile(
    switch: Device,
    setting: Setting,
    roce: Conventions,
) -> Option<Proven<SettingValue>> {
    let name =
        switch.usual_profile(Profile::Ecn, Field::EcnMin).filter(|_| setting.follows_buffer())?;
    let profile =
        switch.items().find(|it| matches!(it.subject(), Subject::Profile(own) if own == name))?;
    let layer = Layer { readings: profile.readings(), class: Some(roce.priority) };
    Some(setting.on_switch(layer, roce)?.doubting(Doubt::Estimated))
}

fn compare_switches(
    setting: Setting,
    all: &[Voter],
    default: Option<&SettingValue>,
    votes: &mut Votes,
) {
    let is_default = |value: &SettingValue| default.is_some_and(|d| setting.same(d, value));
    let mut by_tier: BTreeMap<Option<u8>, Vec<&Voter>> = BTreeMap::new();
    all.iter().for_each(|voter| by_tier.entry(voter.tier).or_default().push(voter));
    let placed = || all.iter().filter(|voter| voter.tier.is_some());
    for (tier, voters) in &by_tier {
        // A switch of unknown role may be of any, so it stands apart only if it matches no other.
        let unplaced = tier.is_none() && placed().next().is_some();
        let lowest = placed().filter_map(|voter| voter.tier).min();
        let peers: Vec<&Voter> = if unplaced {
            placed().filter(|voter| voter.tier == lowest).chain(voters.iter().copied()).collect()
        } else {
            voters.clone()
        };
        let value_groups = value_groups(setting, peers.iter().map(|voter| &voter.vote));
        let largest =
            || value_groups.iter().filter(|value_group| value_group.size == value_groups[0].size);
        let (expected, basis): (&ValueGroup, _) = match winner(&value_groups) {
            Some(value_group) => {
                (value_group, if tier.is_some() { Basis::Role } else { Basis::Others })
            }
            None => match largest().find(|value_group| is_default(&value_group.value.value)) {
                Some(value_group) => (value_group, Basis::Defaults),
                None => (&value_groups[0], Basis::Undecided),
            },
        };
        for voter in voters {
            let compared = votes.compared_with.entry(voter.switch.id).or_default();
            *compared = (*compared).max(peers.len() - 1);
            let like = |other: &Proven<SettingValue>| setting.same(&voter.vote.value, &other.value);
            if like(&expected.value) || unplaced && placed().any(|other| like(&other.vote)) {
                continue;
            }
            votes.outliers.push(Outlier {
                device: voter.switch.id,
                port: None,
                setting,
                value: voter.vote.clone(),
                expected: expected.value.clone(),
                basis,
                agreeing: expected.size,
                is_default: is_default(&voter.vote.value),
            });
        }
    }
}

/// A profile that like ports carry all over the fabric is a design, not a slip.
fn compare_ports(
    setting: Setting,
    all: &[Voter],
    default: Option<&SettingValue>,
    votes: &mut Votes,
) {
    let kind = |voter: &Voter, port: Port| -> (Option<u8>, Direction, Option<u64>) {
        (voter.tier, port.direction(), port.speed().ok().map(|speed| speed.value as u64))
    };
    let votes_of_kind = |wanted| {
        let alike = all.iter().flat_map(|other| {
            let own: HashMap<_, _> =
                other.ports.iter().map(|(port, vote)| (port.id, vote)).collect();
            let ports = other.switch.live_ports().filter(move |&port| kind(other, port) == wanted);
            ports.map(move |port| own.get(&port.id).copied().unwrap_or(&other.vote))
        });
        value_groups(setting, alike)
    };
    let mut by_kind = BTreeMap::new();
    for voter in all {
        let departs =
            |(_, vote): &&(Port, Proven<_>)| !setting.same(&vote.value, &voter.vote.value);
        for (port, vote) in voter.ports.iter().filter(departs) {
            let value_groups =
                by_kind.entry(kind(voter, *port)).or_insert_with_key(|&kind| votes_of_kind(kind));
            let usual = winner(value_groups).filter(|value_group| value_group.size >= 3);
            if usual.is_some_and(|value_group| setting.same(&value_group.value.value, &vote.value))
            {
                continue;
            }
            let expected =
                value_groups.iter().find(|c| setting.same(&c.value.value, &voter.vote.value));
            votes.outliers.push(Outlier {
                device: voter.switch.id,
                port: Some(port.id),
                setting,
                value: vote.clone(),
                expected: voter.vote.clone(),
                basis: Basis::Switch,
                agreeing: expected.map_or(0, |value_group| value_group.size),
                is_default: default.is_some_and(|default| setting.same(default, &vote.value)),
            });
        }
    }
}
