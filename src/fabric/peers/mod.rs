//! Compares like with like, and names the switch, port or NIC that stands apart.

mod catalogue;
mod in_force;
mod nics;
mod switches;

use std::collections::{BTreeMap, HashMap};

pub use catalogue::{Setting, SettingValue};
pub use in_force::InForce;
pub(super) use switches::{convention, voter};

use super::{Device, Fabric, Port};
use crate::evidence::known::Proven;
use crate::evidence::{DeviceId, PortId};

/// What an outlier was compared with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    /// Most switches of its role.
    Role,
    /// Most other switches, since the cabling does not show roles.
    Others,
    /// The mode's default, since its peers have no majority.
    Defaults,
    /// Nothing: its peers differ, with no majority and no default among them.
    Undecided,
    /// Its own switch's global setting.
    Switch,
    /// The other NICs of its host.
    Siblings,
    /// The same NIC on other hosts.
    Rail,
}

#[derive(Debug, Clone)]
pub struct Outlier {
    pub device: DeviceId,
    pub port: Option<PortId>,
    pub setting: Setting,
    pub value: Proven<SettingValue>,
    pub expected: Proven<SettingValue>,
    pub basis: Basis,
    /// How many peers hold the expected value.
    pub agreeing: usize,
    /// Its own value is the mode's default.
    pub is_default: bool,
}

#[derive(Clone, Default)]
pub struct Votes {
    pub outliers: Vec<Outlier>,
    by_place: HashMap<(DeviceId, Option<PortId>, Setting), usize>,
    /// For each switch, how many others it was compared with.
    pub compared_with: HashMap<DeviceId, usize>,
    /// By platform.
    usual_modes: HashMap<String, String>,
}

impl Votes {
    pub fn of(fabric: &Fabric) -> Self {
        let (mut votes, mut of_nics) = (Self::default(), Self::default());
        rayon::join(
            || switches::compare(fabric, &mut votes),
            || nics::compare(fabric, &mut of_nics),
        );
        votes.outliers.extend(of_nics.outliers);
        votes.outliers.sort_by_key(|outlier| (outlier.device, outlier.port, outlier.setting));
        votes.retain(|_| true);
        votes
    }

    pub fn retain(&mut self, stands: impl Fn(&Outlier) -> bool) {
        self.outliers.retain(stands);
        let places = self.outliers.iter().map(|o| (o.device, o.port, o.setting));
        self.by_place = places.zip(0..).collect();
    }
}

impl<'a> Device<'a> {
    /// The mode that most switches of its platform are in, or else the platform's default.
    pub fn usual_mode(self) -> Option<&'a str> {
        self.fabric.votes.usual_modes.get(&*self.platform()?.id).map(String::as_str)
    }
}

impl<'a> Port<'a> {
    /// How this port, or else its whole switch, stands apart in a setting.
    pub fn outlier(self, setting: Setting) -> Option<&'a Outlier> {
        let votes = &self.fabric.votes;
        let own = votes.by_place.get(&(self.data().device, Some(self.id), setting));
        own.map(|&at| &votes.outliers[at]).or_else(|| self.device().outlier(setting))
    }

    pub fn departs_in(self, setting: Setting) -> bool {
        self.outlier(setting).is_some_and(|outlier| outlier.basis != Basis::Undecided)
    }
}

/// The value that occurs most often, and the least of them in a tie.
pub fn commonest<T: Ord>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut counts = BTreeMap::new();
    values.into_iter().for_each(|value| *counts.entry(value).or_insert(0usize) += 1);
    counts.into_iter().rev().max_by_key(|(_, count)| *count).map(|(value, _)| value)
}

/// Voters who hold one value. The value is the first voter's.
struct ValueGroup {
    value: Proven<SettingValue>,
    size: usize,
}

/// The groups, largest first.
fn value_groups<'v>(
    setting: Setting,
    votes: impl Iterator<Item = &'v Proven<SettingValue>>,
) -> Vec<ValueGroup> {
    let mut value_groups: Vec<ValueGroup> = Vec::new();
    for vote in votes {
        match value_groups
            .iter_mut()
            .find(|value_group| setting.same(&value_group.value.value, &vote.value))
        {
            Some(value_group) => value_group.size += 1,
            None => value_groups.push(ValueGroup { value: vote.clone(), size: 1 }),
        }
    }
    value_groups.sort_by_key(|value_group| std::cmp::Reverse(value_group.size));
    value_groups
}

/// The group that is larger than every other.
fn winner(value_groups: &[ValueGroup]) -> Option<&ValueGroup> {
    value_groups
        .first()
        .filter(|first| value_groups.get(1).is_none_or(|second| first.size > second.size))
}
