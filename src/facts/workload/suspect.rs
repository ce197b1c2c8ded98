//! A part that the slow and failed runs share.

use crate::evidence::known::{Known, Lines, NOT_APPLICABLE, Proven, Unknown, bare, sum};
use crate::fabric::incast::mesh::{Grade, Outing, Part, Side, Suspect, quantile};
use crate::fabric::{Fabric, Item};
use crate::facts::{Follow, Handle, Place, Relation, SubjectKind, facts};
use crate::phrases::some_of;

/// With more candidates than this, halving them takes fewer runs than trying each.
const TRIED_SINGLY: usize = 3;

pub static KIND: SubjectKind = SubjectKind {
    name: "suspect",
    doc: "One of the fewest hosts, NICs and switches that account for the bad runs of a mesh, or of \
          pasted benchmarks; or else one that they clear, which has no bad runs. \
          A run is slow below 85% of what the quick runs of its kind get.",
    all: |fabric| {
        fabric.suspects().chain(fabric.cleared_suspects()).map(|suspect| suspect.id).collect()
    },
    place: |fabric, id| {
        let suspect = fabric.suspect(id);
        let reporter = || Some(fabric.item(suspect.runs().next()?.item).device().id);
        Some(Place { device: suspect.device().or_else(reporter)?, port: suspect.port() })
    },
    facts: || vec![FACTS],
    relations: &[
        Relation {
            name: "device",
            doc: "Its host or switch.",
            to: "device",
            follow: Follow::One(|fabric, id| {
                bare(fabric.suspect(id).device().ok_or(NOT_APPLICABLE)?)
            }),
        },
        Relation {
            name: "port",
            doc: "Its NIC.",
            to: "port",
            follow: Follow::One(|fabric, id| {
                bare(fabric.suspect(id).port().ok_or(NOT_APPLICABLE)?)
            }),
        },
        Relation {
            name: "workloads",
            doc: "The outputs of its bad runs, but for those at an end that another suspect has.",
            to: "workload",
            follow: Follow::Many(|fabric, id| workloads(fabric.suspect(id))),
        },
        Relation {
            name: "nics",
            doc: "The NICs at both ends of those runs, but for those that another suspect has.",
            to: "port",
            follow: Follow::Many(|fabric, id| {
                let suspect = fabric.suspect(id);
                let ends = suspect.runs().flat_map(|run| run.ends.iter().copied());
                let own = ends.filter(|&end| !suspect.is_accused_elsewhere(end));
                own.filter_map(|end| fabric.mesh().ends.port(end)).collect()
            }),
        },
    ],
};

impl<'a> Handle<'a> for Suspect<'a> {
    fn at(fabric: &'a Fabric<'a>, id: usize) -> Self {
        fabric.suspect(id)
    }
}

fn workloads(suspect: Suspect) -> Vec<usize> {
    let outputs = |run: &Outing| {
        let is_own = |end: usize| !run.is_pair || !suspect.is_accused_elsewhere(run.ends[end]);
        [Some(run.item).filter(|_| is_own(0)), run.server.filter(|_| is_own(1))]
    };
    let reporters = suspect.runs().flat_map(|run| run.reporters.iter().copied());
    suspect.runs().flat_map(outputs).flatten().chain(reporters).collect()
}

pub(super) fn has_known_cause(job: Item) -> bool {
    let mut runs = job.fabric.suspects().filter(|it| it.is_firm()).flat_map(Suspect::runs);
    runs.any(|run| run.reporters.contains(&job.id))
}

/// The sender's output whose stall this output answers for. A stall is the sender's to report,
/// unless the runs show that another part is to blame: then it is that end's, or no end's.
pub(super) fn stalled(output: Item<'_>) -> Result<Item<'_>, Unknown> {
    let fabric = output.fabric;
    let Some(run) = fabric.mesh().run_of(output.id) else { return Ok(output) };
    let suspect = run.blame.map(|id| fabric.suspect(id)).filter(|it| it.is_firm());
    let Some(part) = suspect.map(Suspect::part) else { return Ok(output) };
    let end = run.ends[usize::from(output.id != run.item)];
    let is_own = part.holds(end) && part.leaf().is_none();
    if is_own { Ok(fabric.item(run.item)) } else { Err(NOT_APPLICABLE) }
}

fn counted(suspect: Suspect, wanted: impl Fn(Grade) -> bool) -> Known<usize> {
    let runs = suspect.runs().filter(|run| wanted(run.grade));
    let lines = runs.clone().fold(Lines::default(), |all, run| all.and(run.lines));
    Ok(Proven::new(runs.count(), lines))
}

fn of_slow_runs(suspect: Suspect, value: fn(&Outing) -> Option<f64>) -> Known<f64> {
    let slow = suspect.runs().filter(|run| run.grade == Grade::Slow);
    bare(quantile(slow.filter_map(value), 0.5).ok_or(NOT_APPLICABLE)?)
}

fn next_runs(suspect: Suspect) -> String {
    let names: Vec<_> = suspect.candidates().map(|part| suspect.name_of(part)).collect();
    let good = suspect.good_stranger().unwrap_or("another host that is known to be good");
    match suspect.part() {
        Part::Path(..) => {
            "the same pair with more queue pairs, while the switches between them are read".into()
        }
        Part::Leaf(_) | Part::Uplinks(_) => {
            format!(
                "a pair within each leaf, and pairs to a further leaf, to test {}",
                names.join(" and ")
            )
        }
        _ if names.len() > TRIED_SINGLY => {
            let (first, second) = names.split_at(names.len() / 2);
            let list = |half: &[String]| some_of(half.iter().cloned(), 16);
            format!("{} together, and then {}", list(first), list(second))
        }
        _ => names
            .iter()
            .map(|name| format!("{name} with {good}"))
            .collect::<Vec<_>>()
            .join(", and "),
    }
}

facts! {
    static FACTS for Suspect<'a> {
        /// What it is. A NIC includes its cable and its switch port.
        kind: OneOf["nic", "host", "leaf", "uplinks", "path"] = |suspect| bare(match suspect.part() {
            Part::Nic(..) => "nic",
            Part::Host(..) => "host",
            Part::Leaf(_) => "leaf",
            Part::Uplinks(_) => "uplinks",
            Part::Path(..) => "path",
        });
        /// Such as `gpu07 mlx5_2` or `the uplinks of leaf03`.
        name: Text = |suspect| bare(suspect.name_of(suspect.part()));
        /// The direction in which its runs are bad.
        direction: OneOf["both", "sending", "receiving"] = |suspect| bare(match suspect.part() {
            Part::Nic(_, Side::Sending) | Part::Host(_, Side::Sending) => "sending",
            Part::Nic(_, Side::Receiving) | Part::Host(_, Side::Receiving) => "receiving",
            _ => "both",
        });
        /// Nothing else fits as well, and it did badly with two sets of partners that do well elsewhere.
        decided: Flag = |suspect| bare(suspect.is_firm());
        /// The bad runs that it accounts for.
        bad_runs: Count = |suspect| counted(suspect, |_| true);
        /// Those that were slow.
        slow_runs: Count = |suspect| counted(suspect, |grade| grade == Grade::Slow);
        /// Those that failed or hung.
        failed_runs: Count = |suspect| counted(suspect, |grade| grade == Grade::Failed);
        /// Its runs that went well.
        good_runs: Count = |suspect| bare(suspect.good_runs());
        /// The median of its slow runs. For a collective, that is bus bandwidth.
        bandwidth: Gbps = |suspect| of_slow_runs(suspect, |run| run.gbps);
        /// That, as a share of what good runs of the same kind get.
        share: Share = |suspect| of_slow_runs(suspect, |run| Some(run.gbps? / run.usual?));
        /// The packets that reached the receivers of its bad runs out of sequence, in a mesh.
        out_of_sequence: Count = |suspect| sum(suspect.runs().filter_map(|run| run.gaps)).ok_or(NOT_APPLICABLE);
        /// The largest payload that got through, where larger ones did not.
        largest_passing: Bytes = |suspect| {
            let stalled = |run: &Outing| super::benchmark::largest_passing(suspect.fabric.item(run.item)).ok();
            suspect.runs().find_map(stalled).ok_or(NOT_APPLICABLE)
        };
        /// The other hosts of its bad runs.
        partners: Text = |suspect| bare(some_of(suspect.partners().into_iter().map(str::to_owned), 4));
        /// Itself, and all else that would account for the same runs.
        candidates: Text = |suspect| {
            bare(some_of(suspect.candidates().map(|part| suspect.name_of(part)).collect::<Vec<_>>().into_iter(), 8))
        };
        /// How many those are.
        candidate_count: Count = |suspect| bare(suspect.candidates().count());
        /// The runs that would decide among them.
        next_runs: Text = |suspect| bare(next_runs(suspect));
    }
}
