//! Holds each host and rail of a mesh to the pass marks. What was not measured never passes.

mod faults;
mod marks;
mod measures;
mod rails;
mod summary;

use std::collections::{BTreeSet, HashMap};

use roce_parsers::Field;
pub use summary::bear_on;

use crate::capture::{self, phase};
use crate::engine::folding::Cause;
use crate::evidence::{DeviceId, PortId, natural_key};
use crate::fabric::incast::mesh::quantile;
use crate::fabric::{Device, Fabric, Port};
use crate::phrases::some_of;
use crate::report::{Acceptance, HostResult, NicResult, SignOff};
use crate::rules::Rules;
use faults::Faults;
use marks::{Marks, Outcome, PASS, fail, untested};
use measures::Measure;

struct Judge<'a> {
    fabric: &'a Fabric<'a>,
    marks: Marks,
    faults: Faults,
    measures: HashMap<PortId, Measure>,
    /// By the name of a host in lower case, why it dropped out.
    left_out: HashMap<String, &'a str>,
}

struct Rail<'a> {
    name: &'a str,
    nics: Vec<Port<'a>>,
    median: Option<f64>,
}

fn rail_of(nic: Port<'_>) -> Option<&str> {
    nic.readings().text(Field::MeshRail).map(|rail| rail.value)
}

fn worst(outcomes: impl IntoIterator<Item = Outcome>) -> (Acceptance, Vec<String>) {
    let mut outcomes: Vec<Outcome> = outcomes.into_iter().collect();
    outcomes.sort_by_key(|it| std::cmp::Reverse(it.0));
    let result = outcomes.first().map_or(Acceptance::Untested, |it| it.0);
    (result, outcomes.into_iter().filter_map(|it| it.1).collect())
}

fn failing(faults: Option<&Vec<String>>) -> impl Iterator<Item = Outcome> {
    faults.into_iter().flatten().cloned().map(fail)
}

pub fn of<'a>(rules: &Rules, fabric: &'a Fabric<'a>, causes: &[Cause]) -> Option<SignOff> {
    let blocks = fabric.capture.blocks.iter().filter(|it| it.phase.as_deref() == Some(phase::MESH));
    let names: BTreeSet<_> =
        blocks.clone().map(|block| block.device.to_ascii_lowercase()).collect();
    let takes_part =
        |it: &Device| !it.data().is_switch && names.contains(&it.name().to_ascii_lowercase());
    let hosts: Vec<Device> =
        fabric.devices().filter(|it| !names.is_empty() && takes_part(it)).collect();
    hosts.first()?;
    let left_out = blocks.filter_map(|block| match (&block.command, &block.outcome) {
        (None, capture::Outcome::Failed(why)) => {
            Some((block.device.to_ascii_lowercase(), why.as_str()))
        }
        _ => None,
    });
    let ids: Vec<DeviceId> = hosts.iter().map(|host| host.id).collect();
    let mut judge = Judge {
        fabric,
        marks: Marks::of(rules),
        faults: Faults::of(fabric, causes, &ids),
        measures: measures::of(fabric),
        left_out: left_out.collect(),
    };
    let rails = judge.rails(&hosts);
    let hosts: Vec<_> = hosts.iter().map(|&host| judge.host(host, &rails)).collect();
    let results = rails
        .iter()
        .enumerate()
        .map(|(at, rail)| judge.rail(rail, &rails, hosts.iter().map(|host| &host.nics[at])));
    let rails = results.collect();
    Some(summary::of(judge.marks.criteria(), rails, hosts))
}

impl<'a> Judge<'a> {
    fn rails(&self, hosts: &[Device<'a>]) -> Vec<Rail<'a>> {
        let nics = || hosts.iter().flat_map(|host| host.ports());
        let mut names: Vec<_> =
            nics().filter_map(rail_of).collect::<BTreeSet<_>>().into_iter().collect();
        names.sort_by_cached_key(|name| natural_key(name));
        let rail = |name| {
            let nics: Vec<_> = nics().filter(|&nic| rail_of(nic) == Some(name)).collect();
            let rates = nics.iter().filter_map(|nic| Some(self.measures.get(&nic.id)?.slower()?.0));
            Rail { name, median: quantile(rates, 0.5), nics }
        };
        names.into_iter().map(rail).collect()
    }

    fn host(&mut self, host: Device<'a>, rails: &[Rail<'a>]) -> HostResult {
        let why = self.left_out.get(&host.name().to_ascii_lowercase()).copied();
        let absence =
            why.or((!host.readings().has(Field::MeshRounds)).then_some("the mesh did not finish"));
        let nics: Vec<_> = rails.iter().map(|rail| self.nic(host, rail, absence)).collect();
        let has_fault = self.faults.of_host.contains_key(&host.id)
            || host.ports().any(|port| self.faults.of_nic.contains_key(&port.id));
        let unfaulted = if host.data().collected { Acceptance::Pass } else { Acceptance::Untested };
        self.marks.host_faults.count((if has_fault { Acceptance::Fail } else { unfaulted }, None));

        let own: Vec<_> =
            failing(self.faults.of_host.get(&host.id)).chain(absence.map(untested)).collect();
        let is_new = |why: &&String| own.iter().all(|it| it.1.as_ref() != Some(why));
        let of_nics =
            nics.chunk_by(|a, b| (a.result, &a.reasons) == (b.result, &b.reasons)).map(|alike| {
                let reasons: Vec<_> = alike[0].reasons.iter().filter(is_new).cloned().collect();
                let rails = some_of(alike.iter().map(|nic| nic.rail.clone()), 3);
                (
                    alike[0].result,
                    (!reasons.is_empty()).then(|| format!("{rails}: {}", reasons.join(", "))),
                )
            });
        let (result, reasons) = worst(own.iter().cloned().chain(of_nics));
        HostResult { name: host.name().to_owned(), result, reasons, nics }
    }

    fn nic(&mut self, host: Device<'a>, rail: &Rail<'a>, absence: Option<&str>) -> NicResult {
        let nic = host.ports().find(|&nic| rail_of(nic) == Some(rail.name));
        let measure = nic.and_then(|nic| self.measures.get(&nic.id)).copied().unwrap_or_default();
        let (gbps, share_of_line) = measure.slower().map_or((None, None), |it| (Some(it.0), it.1));
        let share_of_peers = gbps.zip(rail.median).map(|(own, median)| own / median);
        let round_trip = nic.and_then(|nic| self.fabric.mesh().round_trips.get(&nic.id)).copied();
        let tested = match absence {
            Some(why) => untested(why),
            None if nic.is_none() => untested("no usable NIC"),
            None if measure.is_in_doubt => untested("the runs do not decide"),
            None if measure.has_failure => untested("a run failed"),
            None if gbps.is_none() => untested("no result in one direction or both"),
            None => PASS,
        };
        // With no run, that one reason will do.
        let unknown = |why| gbps.and(Some(why));
        let outcomes = [
            self.marks.tested.count(tested),
            self.marks.line_rate.judge(share_of_line, unknown("link speed not known")),
            self.marks.peers.judge(share_of_peers, None),
            self.marks.gbps.judge(gbps, None),
            self.marks.latency.judge(round_trip, unknown("latency not measured")),
        ];
        let faults = failing(nic.and_then(|nic| self.faults.of_nic.get(&nic.id)));
        let (result, mut reasons) =
            worst(faults.chain(failing(self.faults.of_host.get(&host.id))).chain(outcomes));
        let leaf = measure.bad_leaf.filter(|_| result != Acceptance::Pass);
        reasons
            .extend(leaf.map(|leaf| format!("held back by {}", self.fabric.device(leaf).name())));
        NicResult {
            rail: rail.name.to_owned(),
            result,
            gbps,
            share_of_line,
            share_of_peers,
            round_trip,
            reasons,
        }
    }
}
