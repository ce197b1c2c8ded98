//! What the runs of a mesh say of each NIC. A run that another part spoiled says nothing of it.

use std::collections::HashMap;

use crate::evidence::{DeviceId, PortId};
use crate::fabric::Fabric;
use crate::fabric::incast::mesh::{Grade, Outing, Part, Spot};
use crate::facts::share_of_line;

#[derive(Clone, Copy, Default)]
pub struct Measure {
    /// Its best run as sender and as receiver: Gb/s, and the share of the link.
    best: [Option<(f64, Option<f64>)>; 2],
    /// A run failed, and nothing else is known to be the cause.
    pub has_failure: bool,
    /// It is one of the parts among which the runs do not decide.
    pub is_in_doubt: bool,
    /// Its leaf, if that is what held it back.
    pub bad_leaf: Option<DeviceId>,
}

impl Measure {
    /// Unknown unless it ran in both directions.
    pub fn slower(&self) -> Option<(f64, Option<f64>)> {
        let (sent, received) = self.best[0].zip(self.best[1])?;
        Some(if sent.0 <= received.0 { sent } else { received })
    }
}

pub fn of<'a>(fabric: &'a Fabric<'a>) -> HashMap<PortId, Measure> {
    let mut all: HashMap<PortId, Measure> = HashMap::new();
    for run in fabric.mesh().runs.iter().filter(|run| run.in_mesh) {
        let suspect = run.blame.map(|id| fabric.suspect(id));
        let share = share_of_line(fabric.item(run.item)).ok().map(|share| share.value);
        for (side, &end) in run.ends.iter().enumerate() {
            let Some(port) = fabric.mesh().ends.port(end) else { continue };
            let measure = all.entry(port).or_default();
            if let Some(suspect) = suspect {
                let is_candidate = suspect.candidates().any(|part| is_its_own(part, end));
                measure.is_in_doubt |= is_candidate && !suspect.is_firm();
                if !(suspect.is_firm() && suspect.part().holds(end)) {
                    continue;
                }
                measure.bad_leaf = measure.bad_leaf.or(suspect.part().leaf());
            }
            measure.has_failure |= run.grade == Grade::Failed;
            if let Some(gbps) =
                run.gbps.filter(|&it| measure.best[side].is_none_or(|best| it > best.0))
            {
                measure.best[side] = Some((gbps, share));
            }
        }
    }
    all
}

fn is_its_own(part: Part, end: Spot) -> bool {
    part.leaf().is_none() && part.holds(end)
}

/// Whether a bad run counts against its rail, as no one host or NIC is behind it.
pub fn is_the_fabric_s<'a>(fabric: &'a Fabric<'a>, run: &Outing) -> bool {
    let part = run.blame.map(|id| fabric.suspect(id).part());
    run.grade != Grade::Good && !matches!(part, Some(Part::Nic(..) | Part::Host(..)))
}
