//! What `bundle` tells its user.

use std::path::Path;

use super::redaction::Redaction;
use crate::bundle::{self, Bundle};
use crate::capture::Capture;
use crate::phrases::one_line;

const REQUESTS_SHOWN: usize = 6;
const LEFT_OUT_SHOWN: usize = 5;

pub(super) fn warn_of_skipped(capture: &Capture) {
    for file in &capture.skipped {
        let what = format!("{}:{}: {}", file.path, file.line, file.cause);
        eprintln!("roce-triage: not in the bundle: {}", one_line(&what));
    }
}

pub(super) fn text(output: &Path, bundle: &Bundle<'_>, redaction: Option<&Redaction>) -> String {
    let mut lines = vec![format!("Wrote {}.", output.display())];
    lines.extend(redaction.iter().flat_map(|redaction| of_redaction(bundle, redaction)));

    let Bundle { checklist, ticket, .. } = bundle;
    let (complete, all) = (checklist.complete(), checklist.items.len());
    lines.push(format!("Escalation set: {complete} of {all} items are complete."));
    let flags = [("--impact", &ticket.impact), ("--reproducer", &ticket.reproducer)];
    let absent: Vec<_> = flags.iter().filter(|flag| flag.1.is_none()).map(|flag| flag.0).collect();
    if !absent.is_empty() {
        lines.push(format!("Support will also ask for {}.", absent.join(" and ")));
    }
    let mut text: String = lines.iter().map(|line| one_line(line) + "\n").collect();
    if !checklist.requests.is_empty() {
        let requests = bundle::requests(checklist, REQUESTS_SHOWN);
        let real = redaction.map_or(requests.clone(), |redaction| redaction.map.restore(&requests));
        text += &format!("To complete it, log these and bundle again:\n\n{real}");
    }
    text
}

fn of_redaction(bundle: &Bundle<'_>, redaction: &Redaction) -> Vec<String> {
    let map = redaction.map_path.display();
    let mut lines = vec![format!("Keep {map} and do not send it: it holds the real names.")];
    if !redaction.keeps_the_findings(bundle.report) {
        lines.push(
            "WARNING: redaction changed the findings. Compare `replay` of the two.".to_owned(),
        );
    }
    for (path, _) in bundle.attachments {
        lines.push(format!("WARNING: {path} is not redacted."));
    }
    if !redaction.left_out.is_empty() {
        lines.push("Left out as not understood (--keep-unrecognised keeps it):".to_owned());
    }
    for output in redaction.left_out.iter().take(LEFT_OUT_SHOWN) {
        let plural = if output.lines == 1 { "" } else { "s" };
        lines.push(format!("  {}: {} line{plural}", output.origin, output.lines));
    }
    if let Some(more @ 1..) = redaction.left_out.len().checked_sub(LEFT_OUT_SHOWN) {
        lines.push(format!("  and {more} more, which the manifest lists"));
    }
    lines
}
