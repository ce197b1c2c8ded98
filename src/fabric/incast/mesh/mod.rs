//! Runs over different sets of hosts, and the parts that the bad ones share.

mod blame;
mod collectives;
mod ends;
mod loss;
mod pairing;
mod pairs;
mod planner;
mod suspect;
mod trial;

use std::collections::HashMap;

pub use ends::leaf_of;
pub use pairing::Seat;
pub use pairs::is_in_mesh;
pub use planner::{MOST_RETESTS, Planner, Round};
use roce_parsers::Field;
pub use suspect::Suspect;
pub use trial::{Part, Side, Spot, quantile};

use crate::evidence::known::{Lines, Proven};
use crate::evidence::{ItemId, PortId};
use crate::fabric::{Fabric, Item};
use blame::Blame;
use ends::Ends;
use trial::Trial;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grade {
    Good,
    /// As quick as the others, with packets lost on the way.
    Lossy,
    Slow,
    Failed,
}

/// One run of a pair or of a collective.
#[derive(Debug, Clone)]
pub struct Outing {
    pub item: ItemId,
    /// The receiver's output.
    pub server: Option<ItemId>,
    /// The jobs that logged a collective's failure.
    pub reporters: Vec<ItemId>,
    pub ends: Vec<Spot>,
    pub is_pair: bool,
    pub in_mesh: bool,
    pub gbps: Option<f64>,
    /// The median of the good runs of its kind, and of all of them.
    pub usual: Option<f64>,
    pub median: Option<f64>,
    /// The packets that reached its receiver out of sequence.
    pub gaps: Option<Proven<f64>>,
    pub grade: Grade,
    /// There was something to hold it against.
    pub is_judged: bool,
    pub lines: Lines,
    /// The suspect that accounts for it.
    pub blame: Option<usize>,
}

impl Outing {
    fn new(item: ItemId, ends: Vec<Spot>, gbps: Option<f64>, lines: Lines) -> Self {
        Self {
            item,
            server: None,
            reporters: Vec::new(),
            ends,
            is_pair: true,
            in_mesh: false,
            gbps,
            usual: None,
            median: None,
            gaps: None,
            grade: if gbps.is_some() { Grade::Good } else { Grade::Failed },
            is_judged: true,
            lines,
            blame: None,
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Mesh {
    pub ends: Ends,
    pub runs: Vec<Outing>,
    /// By NIC, the quickest typical round trip of any of its runs in a mesh, in microseconds.
    pub round_trips: HashMap<PortId, f64>,
    /// Their trials are indexes into `runs`.
    blames: Vec<Blame>,
    /// These are numbered after the blamed, so that `diff` can see a suspect cleared.
    cleared: Vec<Blame>,
    /// A pair's run, by the output of either end.
    by_item: HashMap<ItemId, usize>,
}

impl Mesh {
    pub fn of<'a>(fabric: &'a Fabric<'a>, benchmarks: &[ItemId]) -> Self {
        let mut mesh = Self::default();
        let items: Vec<_> = benchmarks.iter().map(|&id| fabric.item(id)).collect();
        if !items.is_empty() {
            let owners = ends::addresses(fabric, &items);
            let pairs = pairs::all(fabric, &items, &owners, &mut mesh.ends);
            for (at, run) in pairs.iter().enumerate() {
                mesh.by_item.extend(run.server.into_iter().chain([run.item]).map(|id| (id, at)));
            }
            mesh.add(pairs);
            items.iter().filter(|&&run| is_in_mesh(run)).for_each(|&run| mesh.time(run, &owners));
        }
        // Apart, since a host with sound NICs may still hold up a collective.
        let collectives = collectives::all(fabric, &mut mesh.ends);
        mesh.add(collectives);
        mesh
    }

    fn add(&mut self, runs: Vec<Outing>) {
        let first = self.runs.len();
        self.runs.extend(runs);
        let judged: Vec<_> =
            (first..self.runs.len()).filter(|&at| self.runs[at].is_judged).collect();
        let trial = |&at: &usize| {
            let Outing { ends, is_pair, grade, .. } = &self.runs[at];
            Trial { ends: ends.clone(), is_pair: *is_pair, is_bad: *grade != Grade::Good }
        };
        let trials: Vec<_> = judged.iter().map(trial).collect();
        let blames = blame::find(&trials);
        self.cleared.extend(blame::cleared(&trials, &blames));
        for mut blame in blames {
            for at in &mut blame.trials {
                *at = judged[*at];
                self.runs[*at].blame = Some(self.blames.len());
            }
            self.blames.push(blame);
        }
    }

    fn time<'a>(&mut self, run: Item<'a>, owners: &ends::Addresses<'a>) {
        let Some(latency) = run.readings().number(Field::Latency) else { return };
        // perftest prints half of the round trip.
        let is_half =
            run.readings().text(Field::TestName).is_some_and(|it| it.value.contains("Latency"));
        let round_trip = latency.value * if is_half { 2.0 } else { 1.0 };
        for end in pairs::ends_of(run, owners, &mut self.ends).into_iter().flatten() {
            if let Some(port) = self.ends.port(end) {
                let best = self.round_trips.entry(port).or_insert(round_trip);
                *best = best.min(round_trip);
            }
        }
    }

    pub fn run_of(&self, output: ItemId) -> Option<&Outing> {
        self.by_item.get(&output).map(|&at| &self.runs[at])
    }
}

impl<'a> Fabric<'a> {
    pub fn mesh(&self) -> &Mesh {
        &self.hosts.mesh
    }

    pub fn suspect(&'a self, id: usize) -> Suspect<'a> {
        Suspect { fabric: self, id }
    }

    pub fn cleared_suspects(&'a self) -> impl Iterator<Item = Suspect<'a>> {
        (0..self.mesh().cleared.len()).map(|at| self.suspect(self.mesh().blames.len() + at))
    }

    pub fn suspects(&'a self) -> impl Iterator<Item = Suspect<'a>> {
        (0..self.mesh().blames.len()).map(|id| self.suspect(id))
    }
}
