//! Who meets whom in one round, on one rail.

use std::collections::HashMap;

/// One NIC of a mesh. Its place in the list of them is its number.
#[derive(Debug, Clone, Copy)]
pub struct Seat {
    pub host: usize,
    pub rail: usize,
    pub leaf: Option<usize>,
}

/// How often two NICs, and two leaves, have been paired.
#[derive(Default)]
pub struct Meetings {
    nics: HashMap<usize, Vec<usize>>,
    leaves: HashMap<(Option<usize>, Option<usize>), usize>,
}

impl Meetings {
    pub fn note(&mut self, seats: &[Seat], (a, b): (usize, usize)) {
        for (own, other) in [(a, b), (b, a)] {
            self.nics.entry(own).or_default().push(other);
            *self.leaves.entry((seats[own].leaf, seats[other].leaf)).or_default() += 1;
        }
    }

    pub fn of(&self, nic: usize) -> &[usize] {
        self.nics.get(&nic).map_or(&[], Vec::as_slice)
    }

    /// A new partner for each of `free` that can have one: on its own leaf if `near`, and otherwise
    /// on the leaf that its own has met least. Those that sat out a round choose first.
    pub fn fresh(
        &mut self,
        seats: &[Seat],
        mut free: Vec<usize>,
        near: bool,
    ) -> Vec<(usize, usize)> {
        free.sort_by_cached_key(|&nic| {
            let met = self.of(nic).len();
            (std::cmp::Reverse(met), scatter(nic, met))
        });
        let mut pairs = Vec::new();
        while let Some(nic) = free.pop() {
            let (own, met) = (seats[nic].leaf, self.of(nic));
            let cost = |&at: &usize| {
                let leaf = seats[free[at]].leaf;
                let is_misplaced = (leaf == own) != near;
                (is_misplaced, self.leaves.get(&(own, leaf)).copied().unwrap_or(0))
            };
            let unmet = (0..free.len()).rev().filter(|&at| !met.contains(&free[at]));
            if let Some(at) = unmet.min_by_key(cost) {
                let pair = (nic, free.remove(at));
                self.note(seats, pair);
                pairs.push(pair);
            }
        }
        pairs
    }
}

/// A fixed shuffle, so that neighbours by name do not always meet and a rerun has the same rounds.
fn scatter(nic: usize, round: usize) -> u64 {
    let mixed = ((nic as u64) << 16 | round as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

pub fn tournament_length(players: usize) -> usize {
    if players < 2 { 0 } else { players.next_multiple_of(2) - 1 }
}

/// One round of the circle method. With an odd number, one sits out.
pub fn tournament(players: &[usize], round: usize) -> Vec<(usize, usize)> {
    let circle = tournament_length(players.len());
    if round >= circle {
        return Vec::new();
    }
    let facing = |step: usize| match step {
        0 => (round, circle),
        _ => ((round + step) % circle, (round + circle - step) % circle),
    };
    let places = (0..=circle / 2).map(facing);
    places.filter_map(|(a, b)| Some((*players.get(a)?, *players.get(b)?))).collect()
}
