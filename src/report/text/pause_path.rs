//! Draws the path that pause takes, from its root to its victims.

use std::collections::HashMap;

use super::page::{BOLD, Page, WIDTH};
use crate::phrases::{clipped, plural};
use crate::report::{Location, PauseHop};
use crate::units;

/// A ring would otherwise be followed for ever.
const DEEPEST: usize = 6;

struct Tree<'r> {
    /// The hops from a port: across its link, or into its switch.
    from: HashMap<(&'r Location, bool), Vec<&'r PauseHop>>,
}

pub fn write(page: &mut Page, indent: usize, label: &str, hops: &[PauseHop]) {
    let Some(first) = hops.first() else { return };
    let mut tree = Tree { from: HashMap::new() };
    hops.iter().for_each(|hop| tree.from.entry((&hop.from, hop.measured)).or_default().push(hop));
    let victims = hops.iter().filter(|hop| hop.measured).count();
    let key = "=> measured on a link, -> inferred in a switch";
    let title = format!("{} holds up {} ({key})", first.from, plural(victims.max(1), "port"));
    page.led(indent, BOLD, label, &clipped(&title, WIDTH - indent - label.len()));

    let mut lines = Vec::new();
    let start = if first.measured {
        lines.push(format!("=> {}", paused(first)));
        &first.to
    } else {
        &first.from
    };
    tree.draw(start, usize::from(first.measured), &mut lines);
    for line in lines {
        page.line(indent + label.len(), &clipped(&line, WIDTH - indent - label.len()));
    }
}

fn share(hop: &PauseHop) -> String {
    hop.share.map_or_else(String::new, |share| format!(" {}", units::percent(share)))
}

fn paused(hop: &PauseHop) -> String {
    format!("{} paused{}", hop.to, share(hop))
}

impl<'r> Tree<'r> {
    fn onward(&self, feeder: &'r PauseHop) -> Option<&'r PauseHop> {
        self.from.get(&(&feeder.to, true))?.first().copied()
    }

    fn depth(&self, egress: &'r Location, limit: usize) -> usize {
        let feeders = self.from.get(&(egress, false)).into_iter().flatten().filter(|_| limit > 0);
        let below = |feeder| self.onward(feeder).map_or(0, |link| self.depth(&link.to, limit - 1));
        feeders.map(|feeder| 1 + below(feeder)).max().unwrap_or(0)
    }

    /// Follows the longest branch to its end, and counts the others at each fork.
    fn draw(&self, egress: &'r Location, level: usize, lines: &mut Vec<String>) {
        let Some(feeders) = self.from.get(&(egress, false)) else { return };
        let depth =
            |feeder| self.onward(feeder).map_or(0, |link| 1 + self.depth(&link.to, DEEPEST));
        let Some(feeder) = feeders.iter().rev().max_by_key(|feeder| depth(feeder)) else { return };
        let link = self.onward(feeder);
        let port = feeder.to.interface.as_deref().unwrap_or(&feeder.to.device);
        let onward = match link {
            Some(link) => format!("=> {}", paused(link)),
            None => format!("pauses{}", share(feeder)),
        };
        let others = match feeders.len() - 1 {
            0 => String::new(),
            count => format!(", and {count} more from {}", feeder.to.device),
        };
        lines.push(format!("{:1$}-> {port} {onward}{others}", "", 2 * level));
        if let Some(link) = link.filter(|_| level < DEEPEST) {
            self.draw(&link.to, level + 1, lines);
        }
    }
}
