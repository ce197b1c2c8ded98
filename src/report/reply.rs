//! A reply to the customer, as plain text that is ready to send.

use std::time::Duration;

use super::{Finding, Report, Request, Severity, Verdict, groups, requests};
use crate::phrases::{filled, inert, plural, some_of, squeezed};

/// Mailers break longer lines of prose.
const WIDTH: usize = 72;
const FINDINGS_TOLD: usize = 3;
const DEVICES_NAMED: usize = 24;
const LISTS_SHOWN: usize = 8;

const NOT_READABLE: &str = "We found no command output that we can read in what you sent. \
    Screenshots and retyped numbers lose the headings that tell like counters apart, so we need \
    the terminal's own text.";
const LONG_LINES: &str = "Each command is one line. If your mail program has broken a long one, \
    join it again before you paste it.";
const PATH: &str = "The path is the leaf switches of the slow hosts and the spines between them. \
    If the job is large, a few of its slowest hosts and one good one are enough.";
const COLLECTOR: &str = "If you may run a script, the attached collect.sh is the easier way. It \
    takes the place of the lists below, on switches and hosts alike:";
const SEND_BACK: &str = "Please log each session to a file and attach the files whole, with the \
    prompts and any errors. If a command fails, carry on with the rest.";
const STUCK: &str = "The cause is still unknown, and no further command of ours would show it. \
    Please send the slow job's own log, and the vendor's support archive from each device on its \
    path.";
const FIX_FOLLOWS: &str = "We need no more output. Please change nothing until we have agreed on \
    the fix and its rollback.";

pub struct Reply {
    pub report: Report,
    /// What no command can tell.
    pub questions: Vec<String>,
    /// What was sent and could not be used, or cannot be asked for, in sentences.
    pub gaps: Vec<String>,
}

impl Reply {
    pub fn offers_collector(&self) -> bool {
        let mut swept = self.report.missing.iter().filter(|missing| missing.in_sweep).peekable();
        swept.peek().is_some() && swept.all(|missing| missing.terminal.cli_comment.is_none())
    }

    /// `window` is the time between the two readings of the counters.
    pub fn text(&self, window: Duration) -> String {
        let mut parts = vec!["Hello,\n".to_owned()];
        parts.extend(known(&self.report));
        parts.extend(self.gaps.iter().map(|gap| paragraph(gap)));
        if !self.questions.is_empty() {
            parts.push(paragraph(match self.report.inputs.is_empty() {
                true => "To find where RoCE is slow, please tell us:",
                false => "Please tell us, if you have not already:",
            }));
            let item =
                |(text, number): (&String, u32)| wrapped(text, &format!("{number}. "), "   ");
            parts.push(self.questions.iter().zip(1..).map(item).collect());
        }
        parts.extend(self.commands(window));
        parts.push("Thank you.\n".into());
        parts.join("\n")
    }

    fn commands(&self, window: Duration) -> Vec<String> {
        let requests = requests(&self.report.missing);
        if requests.is_empty() {
            let closing = if self.report.lacks_cause() { STUCK } else { FIX_FOLLOWS };
            let is_healthy = self.report.verdict == Verdict::Healthy;
            return Vec::from_iter((!is_healthy).then(|| paragraph(closing)));
        }
        let when = match requests.iter().any(Request::reads_counters) {
            true => " while the job is slow, on all the devices at about the same time",
            false => "",
        };
        let has_cause = self.report.verdict == Verdict::Fault && !self.report.lacks_cause();
        let why = if has_cause { "To be sure of the fix, please" } else { "Please" };
        let mut parts = vec![paragraph(&format!(
            "{why} paste the commands below{when}. They only read. Do not clear counters, reboot \
             or change any setting first."
        ))];
        let mut commands = requests.iter().take(LISTS_SHOWN).flat_map(|it| it.pasted(window));
        if commands.any(|line| line.len() > WIDTH) {
            parts.push(paragraph(LONG_LINES));
        }
        if self.report.missing.iter().any(|missing| missing.device == super::EVERY_DEVICE) {
            parts.push(paragraph(PATH));
        }
        if self.offers_collector() {
            parts.extend([paragraph(COLLECTOR), "sh collect.sh > \"$(uname -n).log\"\n".into()]);
        }
        for request in requests.iter().take(LISTS_SHOWN) {
            let on = if self.offers_collector() && !request.is_sweep { "Also on" } else { "On" };
            let hint = request.sudo_hint().map(|hint| format!(" {hint}")).unwrap_or_default();
            let end = if hint.is_empty() { ':' } else { '.' };
            parts.push(paragraph(&format!("{on} {}{end}{hint}", request.place(DEVICES_NAMED))));
            parts.push(request.pasted(window).iter().map(|line| inert(line) + "\n").collect());
        }
        if let Some(rest @ [_, ..]) = requests.get(LISTS_SHOWN..) {
            let places = some_of(rest.iter().map(|request| request.place(2)), DEVICES_NAMED);
            parts.push(paragraph(&format!("We may have to ask for more on {places}.")));
        }
        parts.push(paragraph(SEND_BACK));
        parts
    }
}

/// What the evidence shows so far.
fn known(report: &Report) -> Vec<String> {
    let read = format!("We have read the output of {}.", plural(report.devices_read(), "device"));
    let groups = groups(&report.findings);
    let told = groups.iter().map(|group| group.first).filter(|it| it.severity != Severity::Info);
    let findings: String = told.take(FINDINGS_TOLD).map(finding).collect();
    let lead = match report.verdict {
        _ if report.inputs.is_empty() => return Vec::new(),
        _ if report.devices_read() == 0 => NOT_READABLE.to_owned(),
        Verdict::Healthy if !report.missing.is_empty() => format!("{read} {}", report.summary),
        Verdict::Healthy => format!(
            "{read} {} If the job was not slow just then, please repeat the readings when it is. \
             If it was, please send its own log.",
            report.summary
        ),
        _ if findings.is_empty() => format!("{read} {}", report.summary),
        _ if report.lacks_cause() => format!("{read} It does not prove a cause yet. So far:"),
        _ => format!("{read} It shows a fault:"),
    };
    [paragraph(&lead), findings].into_iter().filter(|part| !part.is_empty()).collect()
}

fn finding(finding: &Finding) -> String {
    let Finding { at, title, confidence, summary, .. } = finding;
    wrapped(&format!("{at}: {title} ({confidence}). {summary}"), "- ", "  ")
}

fn paragraph(text: &str) -> String {
    wrapped(text, "", "")
}

fn wrapped(text: &str, first: &str, rest: &str) -> String {
    filled(&inert(&squeezed(text)), WIDTH, first, rest)
}
