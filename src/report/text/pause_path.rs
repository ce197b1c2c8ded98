//! The path that pause takes, from where it starts to its farthest victim.

use anstyle::Style;

use super::page::{BOLD, Page};
use crate::phrases::plural;
use crate::report::PauseHop;
use crate::report::view::longest_branch;
use crate::units;

pub fn write(page: &mut Page, indent: usize, label: &str, hops: &[PauseHop]) {
    let branch = longest_branch(hops);
    let Some(first) = branch.first() else { return };
    let held = match hops.iter().filter(|hop| hop.measured).count() {
        0 => String::new(),
        count => format!(" and holds up {}", plural(count, "port")),
    };
    let title = format!("PFC pause starts at {}{held}. Its longest branch:", first.from);
    page.paragraph(indent, BOLD, label, &title);
    for (index, hop) in branch.iter().enumerate() {
        let share = hop.share.map(units::percent).or(hop.share_at_most.map(units::percent_at_most));
        let share = share.map(|share| format!(" {share} of the time")).unwrap_or_default();
        // A hop inside a switch is told by the link that follows it.
        let line = match hop.measured {
            true => format!("{} pauses {}{share}", hop.from, hop.to),
            false if index + 1 == branch.len() => format!("{} sends pause{share}", hop.to),
            false => continue,
        };
        page.paragraph(indent + label.len() + 2, Style::new(), "", &line);
    }
    if branch.iter().any(|hop| !hop.measured) {
        let key = "Pause is counted on each link. Its way through a switch is inferred.";
        page.line(indent + label.len(), key);
    }
}
