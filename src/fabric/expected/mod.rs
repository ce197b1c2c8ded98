//! Where the fabric departs from what is expected of it: by its own pattern, by a cabling plan, or
//! by a known good capture.

mod baseline;
mod cabling;
mod plan;
mod rails;
mod uplinks;

use std::collections::HashMap;

pub use baseline::Baseline;
pub use plan::Plan;

use super::{Fabric, SettingValue};
use crate::evidence::known::Proven;
use crate::evidence::{DeviceId, PortId};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Departs {
    /// A NIC is on a leaf of another rail.
    Rail,
    /// A leaf has fewer uplinks than its peers.
    Uplinks,
    /// A cable leads to another device or NIC than the plan gives.
    Peer,
    /// It leads to another port of the right switch.
    PeerPort,
    Down,
    /// The plan gives a switch a port that it does not have.
    Absent,
    Speed,
    Baseline,
}

#[derive(Debug, Clone)]
pub struct Departure {
    pub device: DeviceId,
    pub port: Option<PortId>,
    pub kind: Departs,
    /// For a baseline, the setting's id and its name in words.
    pub setting: (&'static str, &'static str),
    pub value: Proven<SettingValue>,
    pub expected: SettingValue,
    /// Who expects it: a line of the plan, a device of the baseline, or peers.
    pub source: String,
    /// The design may account for it.
    pub may_be_meant: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Expected {
    pub departures: Vec<Departure>,
    /// For each planned cable, a port of it that was read, and whether the cable could be checked.
    pub planned: HashMap<PortId, bool>,
    /// What was compared, and what could not be.
    pub notes: Vec<String>,
    /// Why a plan or a baseline was of no use.
    pub unused: Vec<String>,
}

/// What the user holds a fabric to.
#[derive(Default)]
pub struct Yardsticks {
    pub plan: Option<Plan>,
    pub baseline: Option<Baseline>,
}

impl Yardsticks {
    pub fn apply(&self, fabric: &mut Fabric) {
        let by_plan = self.plan.as_ref().and_then(|plan| fabric.hold_to_plan(plan).err());
        let by_baseline = self.baseline.as_ref().and_then(|it| fabric.hold_to_baseline(it).err());
        fabric.expected.unused.extend(by_plan.into_iter().chain(by_baseline));
    }
}

impl Expected {
    pub(super) fn by_pattern(fabric: &Fabric) -> Self {
        let departures = [rails::strays(fabric), uplinks::short(fabric)].concat();
        Self { departures, ..Self::default() }
    }
}

fn text(text: impl Into<String>) -> SettingValue {
    SettingValue::Text(text.into())
}
