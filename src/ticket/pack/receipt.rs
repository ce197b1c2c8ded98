//! What `bundle` tells its user.

use super::redaction::Redaction;
use crate::bundle::{self, Bundle};
use crate::capture::Capture;
use crate::phrases::inert;

const REQUESTS_SHOWN: usize = 6;
const DIFFERENCES_SHOWN: usize = 8;
const LEFT_OUT_SHOWN: usize = 5;

/// A line for each input that a bundle of this capture will lack.
pub fn skipped(capture: &Capture) -> impl Iterator<Item = String> {
    let files = capture.skipped.iter();
    files.map(|it| inert(&format!("not in the bundle: {}:{}: {}", it.path, it.line, it.cause)))
}

pub(super) fn text(
    opening: &str,
    map: &str,
    bundle: &Bundle<'_>,
    redaction: Option<&Redaction>,
) -> String {
    let mut lines = vec![opening.to_owned()];
    lines.extend(redaction.iter().flat_map(|redaction| of_redaction(map, bundle, redaction)));

    let Bundle { checklist, ticket, .. } = bundle;
    let (complete, all) = (checklist.complete(), checklist.items.len());
    lines.push(format!("Escalation set: {complete} of {all} items are complete."));
    let flags = [("--impact", &ticket.impact), ("--reproducer", &ticket.reproducer)];
    let absent: Vec<_> = flags.iter().filter(|flag| flag.1.is_none()).map(|flag| flag.0).collect();
    if !absent.is_empty() {
        lines.push(format!("Support will also ask for {}.", absent.join(" and ")));
    }
    let mut text: String = lines.iter().map(|line| inert(line) + "\n").collect();
    if !checklist.requests.is_empty() {
        let requests = bundle::requests(checklist, REQUESTS_SHOWN);
        let real = redaction.map_or(requests.clone(), |redaction| redaction.map.restore(&requests));
        text += "To complete it, log these and bundle again:\n\n";
        text.extend(real.lines().map(|line| inert(line) + "\n"));
    }
    text
}

fn of_redaction(map: &str, bundle: &Bundle<'_>, redaction: &Redaction) -> Vec<String> {
    let mut lines = vec![format!("Keep {map} and do not send it: it holds the real names.")];
    let differences = redaction.differences(bundle.report);
    if !differences.is_empty() {
        lines.push(
            "WARNING: redaction changed the findings. Compare `replay` of the two.".to_owned(),
        );
        lines.extend(differences.iter().take(DIFFERENCES_SHOWN).map(|line| format!("  {line}")));
    }
    for (path, _) in bundle.attachments {
        lines.push(format!("WARNING: {path} is not redacted."));
    }
    if bundle.rules.files.iter().any(|file| !file.built_in) {
        lines.push("WARNING: the ids and wording of your own rules are not redacted.".to_owned());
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
