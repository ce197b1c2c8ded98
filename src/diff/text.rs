//! The comparison for a terminal or a ticket, in 100 columns.

use anstyle::{AnsiColor, Style};

use super::view::View;
use super::{Diff, Outcome};
use crate::phrases::some_of;
use crate::report::text::page::{BOLD, Page};

/// Labels are padded to this, so that what follows them lines up.
const LABEL: usize = 12;

pub fn render(diff: &Diff, styled: bool) -> String {
    let view = View::of(diff);
    let mut page = Page::new(styled);
    let colour = match view.outcome {
        Outcome::Fixed | Outcome::NothingToFix => AnsiColor::Green,
        Outcome::PartlyFixed | Outcome::NotShown => AnsiColor::Yellow,
        Outcome::NotFixed | Outcome::Moved | Outcome::NewFault => AnsiColor::Red,
    };
    let word = format!("{:LABEL$}", view.outcome_in_words.to_uppercase() + "  ");
    page.paragraph(0, BOLD.fg_color(Some(colour.into())), &word, view.summary);
    for (label, text) in &view.leads {
        page.paragraph(0, BOLD, &format!("{label:0$}", word.len()), text);
    }
    if !view.findings.is_empty() {
        page.heading("Findings");
    }
    for entry in &view.findings {
        let also = match entry.also_at.is_empty() {
            true => String::new(),
            false => format!(", also at {}", some_of(entry.also_at.iter().cloned(), 4)),
        };
        let title = format!("{} at {} ({}){also}", entry.fate.id, entry.place, entry.fate.severity);
        page.paragraph(2, BOLD, &format!("{:LABEL$}", entry.status), &title);
        page.paragraph(2 + LABEL, Style::new(), "", &entry.fate.because);
    }
    for table in &view.tables {
        page.heading(&table.title);
        page.table(2, &table.columns, table.rows.iter().cloned());
    }
    if !view.notes.is_empty() {
        page.heading("Notes");
    }
    view.notes.iter().for_each(|note| page.paragraph(2, Style::new(), "- ", note));
    page.finish()
}
