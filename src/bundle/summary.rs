//! `SUMMARY.md`, the page that a vendor's engineer opens first, and the request for what is absent.

use std::fmt::Write as _;

use super::checklist::Request;
use super::{Bundle, Checklist};
use crate::phrases::{inert, some_of};
use crate::report::{self, Format, markdown};

const DEVICES_NAMED: usize = 4;

pub(super) fn markdown(bundle: &Bundle<'_>) -> String {
    let Bundle { ticket, checklist, .. } = bundle;
    let number =
        ticket.number.as_deref().map(|number| format!(": ticket {}", markdown::escaped(number)));
    let mut page = format!("# RoCE escalation{}\n", number.unwrap_or_default());
    let stated =
        [("Impact", &ticket.impact), ("Reproducer", &ticket.reproducer), ("Notes", &ticket.notes)];
    for (title, text) in stated {
        if let Some(text) = text {
            let _ = write!(page, "\n## {title}\n\n{}", fenced(text));
        }
    }
    let _ = write!(page, "\n{}", report::render(bundle.report, Format::Markdown));

    page.push_str("\n## Escalation set\n\n| Evidence | In this bundle |\n|---|---|\n");
    for item in &checklist.items {
        let state = match (item.present, item.wanted) {
            (0, _) => "**no**".to_owned(),
            (present, wanted) if present == wanted => "yes".to_owned(),
            (present, wanted) => format!("{present} of {wanted} devices"),
        };
        let _ = writeln!(page, "| {} | {state} |", item.title);
    }
    if !checklist.requests.is_empty() {
        let _ = write!(page, "\nTo complete it:\n\n{}", fenced(&requests(checklist, usize::MAX)));
    }
    page + &contents(bundle)
}

fn contents(bundle: &Bundle<'_>) -> String {
    let mut page = "\n## Contents\n\n\
        - `raw/DEVICE/`: each command and its output as plain text. The reports cite these files.\n\
        - `report.html` and `report.json`: the diagnosis.\n\
        - `manifest.json`: checksums, each command's time and status, and the rules that were used.\n"
        .to_owned();
    let caution = if bundle.left_out.is_some() { " **Not redacted.**" } else { "" };
    for (path, _) in bundle.attachments {
        let _ = writeln!(page, "- `{path}`: attached as it was.{caution}");
    }
    if let Some(left_out) = bundle.left_out {
        page.push_str("\nNames and addresses are pseudonyms. Quote them as they stand: the sender can turn them back.\n");
        let lines: usize = left_out.iter().map(|output| output.lines).sum();
        if lines > 0 {
            let _ = writeln!(
                page,
                "Lines left out as not understood: {lines}. The manifest lists them."
            );
        }
    }
    page
}

/// The commands for what is absent, ready to paste. Past `most` groups of devices, only a count.
pub fn requests(checklist: &Checklist, most: usize) -> String {
    let shown = checklist.requests.iter().take(most);
    let mut groups: Vec<_> =
        shown.map(|r| format!("{}\n{}\n", heading(r), r.commands.join("\n"))).collect();
    if let Some(more) = checklist.requests.len().checked_sub(most).filter(|&more| more > 0) {
        groups.push(format!("# SUMMARY.md in the bundle has {more} more.\n"));
    }
    groups.join("\n")
}

fn heading(request: &Request) -> String {
    let devices = inert(&some_of(request.devices.iter().cloned(), DEVICES_NAMED));
    let last = ", last of all: clear, wait under load, then read";
    format!("# On {devices}{}", if request.after_clearing { last } else { "" })
}

fn fenced(text: &str) -> String {
    markdown::fenced(&text.lines().map(String::from).collect::<Vec<_>>()) + "\n"
}
