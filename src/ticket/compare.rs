//! Before and after a fix.

use anyhow::Context;

use super::diagnose::report_on;
use crate::capture::Capture;
use crate::diff::{self, Diff, Limits, Side, retest};
use crate::report::Verdict;
use crate::rules::Rules;

/// The comparison, and the verdict on the later capture.
pub fn compare(
    [before, after]: [String; 2],
    [earlier, later]: [&Capture; 2],
    rules: &Rules,
    between: Option<&(String, String)>,
) -> anyhow::Result<(Diff, Verdict)> {
    let (earlier, later) = (rules.fabric_of(earlier), rules.fabric_of(later));
    let side = |name, fabric| {
        report_on(fabric, rules, between)
            .map(|report| Side::new(name, report, retest::traffic(fabric)))
    };
    let before = side(before, &earlier).context("BEFORE")?;
    let after = side(after, &later).context("AFTER")?;

    let retested = retest::of(rules, &earlier, &later, &before.report.findings);
    let limit = |name: &str| rules.limits.get(name).map_or(f64::NAN, |limit| limit.value);
    let limits = Limits {
        like_load: limit("like_load"),
        paused: limit("paused"),
        stalled: limit("stalled"),
    };
    Ok((diff::compare(&before, &after, retested, limits), after.report.verdict))
}
