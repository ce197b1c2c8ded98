//! A rail passes on its NICs, its runs and its switches.

use super::marks::{PASS, fail};
use super::{Judge, Rail, measures, rail_of, worst};
use crate::evidence::PortId;
use crate::fabric::incast::mesh::leaf_of;
use crate::phrases::plural;
use crate::report::{Acceptance, NicResult, RailResult};

impl<'a> Judge<'a> {
    pub(super) fn rail<'n>(
        &mut self,
        rail: &Rail<'a>,
        all: &[Rail<'a>],
        nics: impl Iterator<Item = &'n NicResult> + Clone,
    ) -> RailResult {
        let (fabric, mesh) = (self.fabric, self.fabric.mesh());
        let is_own =
            |port: Option<PortId>| port.and_then(|id| rail_of(fabric.port(id))) == Some(rail.name);
        let runs =
            mesh.runs.iter().filter(|run| run.in_mesh && is_own(mesh.ends.port(run.ends[0])));
        let bad = runs.clone().filter(|run| measures::is_the_fabric_s(fabric, run)).count();
        let share = Some(runs.count()).filter(|&all| all > 0).map(|all| bad as f64 / all as f64);

        // A switch that is no rail's leaf may carry any of them.
        let hangs_on =
            |rail: &Rail, switch| rail.nics.iter().any(|&nic| leaf_of(nic) == Some(switch));
        let carries = |switch| hangs_on(rail, switch) || !all.iter().any(|it| hangs_on(it, switch));
        let faults = self.faults.elsewhere.iter().filter(|it| carries(it.0));
        let mut outcomes: Vec<_> = faults.map(|it| fail(it.1.clone())).collect();
        self.marks.other_faults.count(if outcomes.is_empty() {
            PASS
        } else {
            (Acceptance::Fail, None)
        });
        outcomes.push(self.marks.bad_runs.judge(share, Some("nothing ran")));
        for (result, word) in [(Acceptance::Fail, "failed"), (Acceptance::Untested, "untested")] {
            let count = nics.clone().filter(|nic| nic.result == result).count();
            outcomes.extend(
                (count > 0).then(|| (result, Some(format!("{} {word}", plural(count, "NIC"))))),
            );
        }
        let (result, reasons) = worst(outcomes);
        RailResult { name: rail.name.to_owned(), result, gbps: rail.median, reasons }
    }
}
