//! The fewest parts that account for the bad runs: a greedy cover, in which good runs clear a part.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::trial::{Part, Spot, Trial};

/// The share of its runs that must be bad. Three of a NIC's four runs leave its leaf, so bad
/// uplinks alone do not reach the first. A host or a leaf must not be blamed for most of its NICs.
const OF_A_NIC: f64 = 0.8;
const OF_A_WHOLE: f64 = 0.9;
/// One bad uplink of several spoils only the flows that hash to it.
const OF_UPLINKS: f64 = 0.1;
/// Flows collide on sound uplinks too, so a leaf must stand out from the others by this much.
const STANDS_OUT: f64 = 4.0;
const FEWEST_ON_UPLINKS: usize = 4;

#[derive(Debug, Clone)]
pub struct Blame {
    pub part: Part,
    /// The bad runs that it accounts for, and that no earlier part does.
    pub trials: Vec<usize>,
    pub good: usize,
    /// Other parts that account for the same runs.
    pub rivals: Vec<Part>,
    /// It has no rival, and went badly with two sets of partners that are known to be good.
    pub is_firm: bool,
}

struct Search<'t> {
    trials: &'t [Trial],
    explained: Vec<bool>,
    /// Hosts, and NICs, that took part in a good run.
    cleared: HashSet<(usize, Option<usize>)>,
}

pub fn find(trials: &[Trial]) -> Vec<Blame> {
    if trials.iter().all(|it| it.is_bad) {
        return Vec::new();
    }
    let touched = trials.iter().filter(|it| it.is_bad).flat_map(Trial::parts);
    let mut runs_of: BTreeMap<Part, Vec<usize>> = touched.map(|part| (part, Vec::new())).collect();
    for (at, trial) in trials.iter().enumerate() {
        for part in trial.parts() {
            runs_of.entry(part).and_modify(|runs| runs.push(at));
        }
    }
    let good = trials.iter().filter(|it| !it.is_bad).flat_map(|it| &it.ends);
    let cleared = good.flat_map(|end| [(end.host, None), (end.host, end.nic)]).collect();
    let mut search = Search { trials, explained: vec![false; trials.len()], cleared };
    std::iter::from_fn(|| search.next(&runs_of)).collect()
}

/// The NICs, hosts and uplinks that had a good run and that nothing is held against.
pub fn cleared(trials: &[Trial], blames: &[Blame]) -> Vec<Blame> {
    let mut good: BTreeMap<Part, usize> = BTreeMap::new();
    let parts = trials.iter().filter(|it| !it.is_bad).flat_map(Trial::parts);
    parts
        .filter(|&part| part.whole() == Some(part))
        .for_each(|part| *good.entry(part).or_default() += 1);
    for part in blames.iter().flat_map(|it| it.rivals.iter().chain([&it.part])) {
        part.whole().and_then(|whole| good.remove(&whole));
    }
    let unblamed =
        |(part, good)| Blame { part, trials: Vec::new(), good, rivals: Vec::new(), is_firm: false };
    good.into_iter().map(unblamed).collect()
}

impl Search<'_> {
    fn next(&mut self, runs_of: &BTreeMap<Part, Vec<usize>>) -> Option<Blame> {
        let open = self.trials.iter().zip(&self.explained);
        let crossing = open.filter(|(trial, explained)| !**explained && trial.crosses_leaves());
        let crossing =
            crossing.fold((0, 0), |(bad, all), (it, _)| (bad + usize::from(it.is_bad), all + 1));
        let candidates: Vec<Blame> = runs_of
            .iter()
            .filter_map(|(&part, runs)| self.candidate(part, runs, crossing))
            .collect();
        let mut best = candidates.iter().min_by_key(|it| it.order())?.clone();
        let covers =
            |other: &Blame| best.trials.iter().all(|at| other.trials.binary_search(at).is_ok());
        let mut owners = BTreeSet::from([self.owner(&best)]);
        let rivals = candidates.iter().filter(|other| {
            let owner = self.owner(other);
            let is_alike =
                owner.is_some() && other.part.leaf().is_some() == best.part.leaf().is_some();
            is_alike && covers(other) && owners.insert(owner)
        });
        best.rivals = rivals.map(|rival| rival.part).collect();
        best.is_firm =
            best.rivals.is_empty() && best.part.whole().is_some() && self.witnesses(&best) >= 2;
        best.trials.iter().for_each(|&at| self.explained[at] = true);
        Some(best)
    }

    /// `crossing` counts the bad runs between leaves, and all of those, that are still open.
    fn candidate(&self, part: Part, runs: &[usize], crossing: (usize, usize)) -> Option<Blame> {
        let is_open = |&at: &usize| self.trials[at].is_bad && !self.explained[at];
        let trials: Vec<usize> = runs.iter().copied().filter(is_open).collect();
        let good = runs.iter().filter(|&&at| !self.trials[at].is_bad).count();
        let blame = Blame { part, trials, good, rivals: Vec::new(), is_firm: false };
        let (bad, share) = (blame.trials.len(), blame.bad_share());
        let spread = |on_it: bool| {
            let ends = self.ends(&blame).filter(|end| (end.leaf == part.leaf()) == on_it);
            ends.collect::<BTreeSet<_>>().len() >= 2
        };
        let stands = bad > 0
            && match part {
                Part::Nic(..) => share >= OF_A_NIC,
                Part::Host(..) => share >= OF_A_WHOLE,
                Part::Leaf(_) => share >= OF_A_WHOLE && spread(true),
                Part::Path(..) => bad >= 2 && good == 0,
                Part::Uplinks(_) => {
                    let elsewhere =
                        (crossing.0 - bad) as f64 / (crossing.1 - bad - good).max(1) as f64;
                    bad >= FEWEST_ON_UPLINKS
                        && share >= OF_UPLINKS.max(STANDS_OUT * elsewhere)
                        && spread(true)
                        && spread(false)
                }
            };
        stands.then_some(blame)
    }

    fn ends(&self, blame: &Blame) -> impl Iterator<Item = Spot> {
        blame.trials.iter().flat_map(|&at| self.trials[at].ends.iter().copied())
    }

    /// The host or the leaf to go and look at.
    fn owner(&self, blame: &Blame) -> Option<usize> {
        let host = || self.ends(blame).find(|&end| blame.part.holds(end)).map(|end| end.host);
        blame.part.leaf().or_else(host)
    }

    fn witnesses(&self, blame: &Blame) -> usize {
        let partners = |&at: &usize| {
            let others = self.trials[at].ends.iter().filter(|&&end| !blame.part.holds(end));
            let cleared =
                |end: &Spot| self.cleared.contains(&(end.host, end.nic)).then_some(end.host);
            others.map(cleared).collect::<Option<BTreeSet<_>>>().filter(|it| !it.is_empty())
        };
        blame.trials.iter().filter_map(partners).collect::<BTreeSet<_>>().len()
    }
}

impl Blame {
    fn bad_share(&self) -> f64 {
        self.trials.len() as f64 / (self.trials.len() + self.good).max(1) as f64
    }

    /// Parts that fail throughout come first, so that a few bad NICs do not add up to bad uplinks.
    /// A path comes last, as it says only that nothing else fits.
    fn order(&self) -> impl Ord + use<> {
        let share = self.bad_share();
        let (tier, weight) = match self.part {
            Part::Path(..) => (2, self.trials.len()),
            _ if share >= OF_A_NIC => (0, self.trials.len()),
            _ => (1, (share * 1e6) as usize),
        };
        (tier, Reverse(weight), self.good, self.part)
    }
}
