//! The rounds of a mesh: a fixed few, and then retests of whatever those leave in doubt.

use std::collections::{BTreeMap, BTreeSet};

use super::blame;
use super::pairing::{self, Meetings, Seat};
use super::trial::{SLOW, Spot, Trial, quick_rate};

/// One within each leaf, which tests the NICs alone, and three across the uplinks.
const ROUNDS: usize = 4;
pub const MOST_RETESTS: usize = 3;
/// A NIC with no run at this share of the quick ones is tried again, lest noise fail its sign-off.
const CONVINCING: f64 = 0.92;

pub struct Round {
    /// No NIC is in two. Each pair is to run in both directions.
    pub pairs: Vec<(usize, usize)>,
    pub is_retest: bool,
}

pub struct Planner {
    seats: Vec<Seat>,
    /// The NICs of each rail.
    rails: BTreeMap<usize, Vec<usize>>,
    all_pairs: bool,
    meetings: Meetings,
    /// Sender, receiver and Gb/s.
    results: Vec<(usize, usize, f64)>,
    left_out: BTreeSet<usize>,
    played: usize,
    retests: usize,
    retested: Vec<usize>,
}

impl Planner {
    pub fn new(seats: Vec<Seat>, all_pairs: bool) -> Self {
        let mut rails: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        seats.iter().zip(0..).for_each(|(seat, nic)| rails.entry(seat.rail).or_default().push(nic));
        Self {
            retested: vec![0; seats.len()],
            seats,
            rails,
            all_pairs,
            meetings: Meetings::default(),
            results: Vec::new(),
            left_out: BTreeSet::new(),
            played: 0,
            retests: 0,
        }
    }

    /// Before any retest.
    pub fn rounds(&self) -> usize {
        let whole =
            pairing::tournament_length(self.rails.values().map(Vec::len).max().unwrap_or(0));
        if self.all_pairs { whole } else { whole.min(ROUNDS) }
    }

    /// A transfer that failed has a rate of zero. A run that never began is not recorded.
    pub fn record(&mut self, from: usize, to: usize, gbps: f64) {
        self.results.push((from, to, gbps));
    }

    pub fn leave_out(&mut self, host: usize) {
        self.left_out.insert(host);
    }

    pub fn next_round(&mut self) -> Option<Round> {
        while self.played < self.rounds() {
            let pairs = self.planned();
            self.played += 1;
            if !pairs.is_empty() {
                return Some(Round { pairs, is_retest: false });
            }
        }
        self.retests += 1;
        let pairs = if self.retests <= MOST_RETESTS { self.retest() } else { Vec::new() };
        (!pairs.is_empty()).then_some(Round { pairs, is_retest: true })
    }

    fn takes_part(&self, nic: usize) -> bool {
        !self.left_out.contains(&self.seats[nic].host)
    }

    fn planned(&mut self) -> Vec<(usize, usize)> {
        let mut pairs = Vec::new();
        for nics in self.rails.values() {
            if self.all_pairs || pairing::tournament_length(nics.len()) <= ROUNDS {
                let mut round = pairing::tournament(nics, self.played);
                round.retain(|&(a, b)| self.takes_part(a) && self.takes_part(b));
                round.iter().for_each(|&pair| self.meetings.note(&self.seats, pair));
                pairs.extend(round);
            } else {
                let free = nics.iter().copied().filter(|&nic| self.takes_part(nic)).collect();
                pairs.extend(self.meetings.fresh(&self.seats, free, self.played == 0));
            }
        }
        pairs
    }

    fn spot(&self, nic: usize) -> Spot {
        Spot { host: self.seats[nic].host, nic: Some(nic), leaf: self.seats[nic].leaf }
    }

    /// Each result as a share of what the quick runs of its rail got.
    fn shares(&self) -> Vec<f64> {
        let quick = |&rail: &usize| {
            let own = self.results.iter().filter(|it| self.seats[it.0].rail == rail);
            (rail, quick_rate(own.map(|it| it.2)))
        };
        let quick: BTreeMap<_, _> = self.rails.keys().map(quick).collect();
        let share = |&(from, _, gbps): &(usize, usize, f64)| {
            quick[&self.seats[from].rail].map_or(0.0, |it| gbps / it)
        };
        self.results.iter().map(share).collect()
    }

    /// For each NIC, how many retests it deserves in all. With none, it is known to be good.
    fn doubts(&self) -> Vec<usize> {
        let shares = self.shares();
        let trial = |(&(from, to, _), &share): (&(usize, usize, f64), &f64)| Trial {
            ends: vec![self.spot(from), self.spot(to)],
            is_pair: true,
            is_bad: share < SLOW,
        };
        let trials: Vec<_> = self.results.iter().zip(&shares).map(trial).collect();
        let blames = blame::find(&trials);
        let mut blame_of = vec![None; trials.len()];
        blames.iter().for_each(|it| it.trials.iter().for_each(|&at| blame_of[at] = Some(it)));
        let (mut doubts, mut passed) =
            (vec![0; self.seats.len()], vec![[false; 2]; self.seats.len()]);
        let mut accused = vec![false; self.seats.len()];
        for (at, &(from, to, _)) in self.results.iter().enumerate() {
            let (trial, blame) = (&trials[at], blame_of[at]);
            for (side, nic) in [from, to].into_iter().enumerate() {
                let is_blamed = blame.is_some_and(|it| it.is_firm && it.part.holds(self.spot(nic)));
                let doubt = match blame {
                    _ if !trial.is_bad => 0,
                    Some(blame) if blame.is_firm || blame.part.leaf().is_some() => is_blamed.into(),
                    Some(_) => MOST_RETESTS,
                    None => 1,
                };
                doubts[nic] = doubts[nic].max(doubt);
                passed[nic][side] |= shares[at] >= CONVINCING;
                accused[nic] |= is_blamed;
            }
        }
        let is_unproven = |nic: usize| passed[nic] != [true; 2] && !accused[nic];
        (0..doubts.len())
            .map(|nic| if is_unproven(nic) { MOST_RETESTS } else { doubts[nic] })
            .collect()
    }

    /// Each NIC in doubt with a good one, on its own leaf if possible, to leave the uplinks out.
    fn retest(&mut self) -> Vec<(usize, usize)> {
        let (doubts, mut pairs) = (self.doubts(), Vec::new());
        for nics in self.rails.values() {
            let present = nics.iter().copied().filter(|&nic| self.takes_part(nic));
            let (mut good, doubted): (Vec<_>, Vec<_>) = present.partition(|&nic| doubts[nic] == 0);
            for nic in doubted.into_iter().filter(|&nic| self.retested[nic] < doubts[nic]) {
                let cost = |&at: &usize| {
                    let is_far = self.seats[good[at]].leaf != self.seats[nic].leaf;
                    (is_far, self.meetings.of(nic).iter().filter(|&&it| it == good[at]).count())
                };
                if let Some(at) = (0..good.len()).min_by_key(cost) {
                    pairs.push((nic, good.remove(at)));
                }
            }
        }
        for &pair in &pairs {
            self.meetings.note(&self.seats, pair);
            self.retested[pair.0] += 1;
        }
        pairs
    }
}
