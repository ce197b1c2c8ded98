//! The report for a terminal or a ticket, in 100 columns.

mod finding;
pub mod page;
mod pause_path;
mod timeline;

use anstyle::{AnsiColor, Style};

use super::steps::{Steps, by_playbook};
use super::{
    Report, Severity, StepResult, StepStatus, Verdict, groups, remedy, requests, sign_off_rows,
};
use crate::phrases::{clipped, plural, some_of, squeezed};
use crate::units;
use page::{BOLD, Page, WIDTH};

/// Further findings get one line each.
const FINDINGS_IN_FULL: usize = 4;
const REQUESTS_SHOWN: usize = 4;
const NOTES_SHOWN: usize = 8;

pub fn render(report: &Report, styled: bool) -> String {
    let mut page = Page::new(styled);
    lead(&mut page, report);
    let groups = groups(&report.findings);
    for (index, group) in groups.iter().enumerate() {
        let brief = index >= FINDINGS_IN_FULL || group.first.severity == Severity::Info;
        finding::write(&mut page, group, &groups[..index], brief);
    }
    report.sign_off.iter().for_each(|it| sign_off(&mut page, &sign_off_rows::of(it)));
    report.timeline.iter().for_each(|it| timeline::write(&mut page, it));
    for section in &report.sections {
        page.heading(&section.title);
        if !section.rows.is_empty() {
            page.table(2, &section.columns, section.rows.iter().cloned());
        }
        section.notes.iter().for_each(|note| page.paragraph(2, Style::new(), "", note));
    }
    steps(&mut page, &report.steps);
    notes(&mut page, report);
    asks(&mut page, report);
    page.finish()
}

fn lead(page: &mut Page, report: &Report) {
    let (word, colour) = match report.verdict {
        Verdict::Fault => ("FAULT  ", AnsiColor::Red),
        Verdict::Healthy => ("HEALTHY  ", AnsiColor::Green),
        Verdict::Inconclusive => ("INCONCLUSIVE  ", AnsiColor::Yellow),
    };
    let label = |text: &str| format!("{text:0$}", word.len());
    page.paragraph(0, BOLD.fg_color(Some(colour.into())), word, &report.summary);
    if let Some(fix) = report.diagnosis().and_then(|_| remedy::headline(&report.findings)) {
        page.paragraph(0, BOLD, &label("Fix"), &fix);
    }
    let window = report.window.as_ref().map_or_else(String::new, |window| {
        format!(", over {} from {}", units::seconds(window.seconds), window.start)
    });
    page.led(
        0,
        BOLD,
        &label("Read"),
        &format!("{}{window}", plural(report.devices_read(), "device")),
    );
    if let Some(sign_off) = &report.sign_off {
        let text = format!("Sign-off: {}. {}", sign_off.result, sign_off.summary);
        page.paragraph(0, BOLD, &label("Mesh"), &text);
    }
    if let Some(timeline) = &report.timeline {
        page.paragraph(0, BOLD, &label("When"), &timeline.summary);
    }
}

fn sign_off(page: &mut Page, rows: &sign_off_rows::Rows) {
    page.heading(&format!("Sign-off: {}", rows.result));
    for (index, table) in rows.tables.iter().enumerate() {
        if index > 0 {
            page.blank();
        }
        page.table(2, &table.columns, table.rows.iter().cloned());
    }
    rows.notes.iter().for_each(|note| page.paragraph(2, Style::new(), "", note));
}

fn steps(page: &mut Page, steps: &[StepResult]) {
    for (index, Steps { playbook, shown, undecided }) in by_playbook(steps).iter().enumerate() {
        let title = format!("Steps of {playbook}");
        let left_out = undecided.len();
        // A further playbook gets rows only where it has something to say.
        if (index > 0 || shown.is_empty()) && shown.iter().all(|it| it.status == StepStatus::Pass) {
            let passed = some_of(shown.iter().map(|step| step.title.clone()), 3);
            let text = match shown.len() {
                0 => format!(": this evidence decides none of the {left_out}"),
                count => format!(": {count} pass ({passed}), {left_out} not covered"),
            };
            if index == 0 {
                page.blank();
            }
            page.paragraph(0, BOLD, &title, &text);
            continue;
        }
        page.heading(&match left_out {
            0 => title,
            _ => format!("{title} ({left_out} more not covered)"),
        });
        let row = |step: &&StepResult| {
            let detail = if step.findings.is_empty() {
                step.coverage.clone()
            } else {
                step.findings.join(", ")
            };
            vec![step.number.to_string(), step.status.to_string(), step.title.clone(), detail]
        };
        page.table(2, &[], shown.iter().map(row));
    }
}

fn notes(page: &mut Page, report: &Report) {
    let changes = report.changes.iter().map(|change| {
        let words = |text: &str| clipped(&squeezed(text), 40);
        let (before, after) = (words(&change.before.text), words(&change.after.text));
        format!("{} changed {}: \"{before}\" is now \"{after}\".", change.at, change.setting)
    });
    let notes: Vec<String> = report.notes.iter().cloned().chain(changes).collect();
    if notes.is_empty() {
        return;
    }
    page.heading("Notes");
    notes.iter().take(NOTES_SHOWN).for_each(|note| page.paragraph(2, Style::new(), "- ", note));
    if notes.len() > NOTES_SHOWN {
        page.line(2, &format!("{} more are in --format json.", notes.len() - NOTES_SHOWN));
    }
}

fn asks(page: &mut Page, report: &Report) {
    let requests = requests(&report.missing);
    if requests.is_empty() {
        return;
    }
    page.heading("Ask for next");
    for request in requests.iter().take(REQUESTS_SHOWN) {
        let on = if requests[0].is_sweep && !request.is_sweep { "Also on" } else { "On" };
        page.line(
            2,
            &clipped(&format!("# {on} {}, {}", request.place(3), request.why[0]), WIDTH - 2),
        );
        request.lines().for_each(|line| page.line(2, &line));
    }
    let more = match requests.len().saturating_sub(REQUESTS_SHOWN) {
        0 => String::new(),
        count => format!(", with {}", plural(count, "more list")),
    };
    page.line(2, &format!("# `roce-triage ask` on the same files words this as a reply{more}."));
}
