//! Folds like devices into one card, until each row of the drawing fits the page.

use std::collections::{BTreeMap, BTreeSet};

use super::marks::{Mark, State};
use crate::report::{Exhibits, Role};

const MOST_CARDS: usize = 6;

pub struct Folded {
    /// From the top down. Each card is a list of nodes.
    pub rows: Vec<(Role, Vec<Vec<usize>>)>,
    /// For each node, its row and its place in the row.
    pub card_of: Vec<(usize, usize)>,
}

/// Devices share a card when they agree in their state and in this.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Bond {
    Alone(usize),
    /// The cards above that it is cabled to.
    Under(BTreeSet<(usize, usize)>),
    State,
}

/// Each fold is tried in turn, and those that matter least are folded first.
const FOLDS: usize = 7;

fn bond(fold: usize, node: usize, mark: &Mark, under: &BTreeSet<(usize, usize)>) -> Bond {
    let (alone_until, under_until) = match mark.state {
        State::Root => (FOLDS, FOLDS),
        _ if mark.behind.is_some() => (FOLDS, FOLDS),
        State::Fault => (5, 6),
        State::Victim | State::Warning => (2, 4),
        State::Unread | State::Quiet => (1, 3),
    };
    match fold {
        _ if fold < alone_until => Bond::Alone(node),
        _ if fold < under_until => Bond::Under(under.clone()),
        _ => Bond::State,
    }
}

pub fn fold(exhibits: &Exhibits, marks: &[Mark]) -> Folded {
    let mut neighbours = vec![Vec::new(); exhibits.nodes.len()];
    for cable in &exhibits.cables {
        let [(a, _), (b, _)] = cable.0;
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let mut by_role: BTreeMap<Role, Vec<usize>> = BTreeMap::new();
    for (index, node) in exhibits.nodes.iter().enumerate() {
        by_role.entry(node.role).or_default().push(index);
    }
    let mut card_of: Vec<Option<(usize, usize)>> = vec![None; exhibits.nodes.len()];
    let mut rows = Vec::new();
    for (role, nodes) in by_role.into_iter().rev() {
        let above =
            |node: usize| neighbours[node].iter().filter_map(|&other| card_of[other]).collect();
        let under: BTreeMap<usize, BTreeSet<_>> = nodes.iter().map(|&n| (n, above(n))).collect();
        let mut cards = row(&under, marks);
        // Each card goes below those that it hangs from, which keeps cables from crossing.
        cards.sort_by_cached_key(|card| {
            let parents: BTreeSet<_> = card.iter().flat_map(|node| &under[node]).collect();
            let sum: usize = parents.iter().map(|(_, column)| 100 * column).sum();
            (sum.checked_div(parents.len()).unwrap_or(usize::MAX), card[0])
        });
        for (column, card) in cards.iter().enumerate() {
            card.iter().for_each(|&node| card_of[node] = Some((rows.len(), column)));
        }
        rows.push((role, cards));
    }
    Folded { rows, card_of: card_of.into_iter().flatten().collect() }
}

fn row(under: &BTreeMap<usize, BTreeSet<(usize, usize)>>, marks: &[Mark]) -> Vec<Vec<usize>> {
    let mut cards: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for fold in 0..FOLDS {
        cards.clear();
        for (&node, under) in under {
            let mark = &marks[node];
            cards.entry((mark.state, bond(fold, node, mark, under))).or_default().push(node);
        }
        if cards.len() <= MOST_CARDS {
            break;
        }
    }
    cards.into_values().collect()
}
