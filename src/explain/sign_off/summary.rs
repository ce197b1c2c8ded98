//! The sign-off in a sentence, and what it means for the verdict.

use crate::phrases::plural;
use crate::report::{
    Acceptance, Criterion, HostResult, RailResult, Report, Severity, SignOff, Verdict,
};

pub fn of(criteria: Vec<Criterion>, rails: Vec<RailResult>, hosts: Vec<HostResult>) -> SignOff {
    let of_hosts: Vec<_> = hosts.iter().map(|it| it.result).collect();
    let of_rails: Vec<_> = rails.iter().map(|it| it.result).collect();
    let all =
        criteria.iter().filter_map(|it| it.result).chain(of_hosts.clone()).chain(of_rails.clone());
    let result = all.max().unwrap_or(Acceptance::Untested);
    let summary = format!("{} {}", counted(&of_hosts, "host"), counted(&of_rails, "rail"));
    SignOff { result, summary, criteria, rails, hosts }
}

fn counted(results: &[Acceptance], noun: &str) -> String {
    let count = |result| results.iter().filter(|&&it| it == result).count();
    let others = [(Acceptance::Fail, "failed"), (Acceptance::Untested, "untested")].into_iter();
    let others =
        others.filter(|it| count(it.0) > 0).map(|it| format!(", {} {}", count(it.0), it.1));
    format!(
        "{} of {} passed{}.",
        count(Acceptance::Pass),
        plural(results.len(), noun),
        others.collect::<String>()
    )
}

/// A cluster that is not signed off is not healthy, though a missed mark names no cause.
pub fn bear_on(report: &mut Report) {
    let Some(sign_off) = report.sign_off.as_ref().filter(|it| it.result != Acceptance::Pass) else {
        return;
    };
    let is_named = report.findings.first().is_some_and(|it| it.severity != Severity::Info);
    if report.verdict == Verdict::Healthy || report.verdict == Verdict::Inconclusive && !is_named {
        let summary =
            format!("The cluster is not signed off, and no cause was found. {}", sign_off.summary);
        let earlier = std::mem::replace(&mut report.summary, summary);
        if std::mem::replace(&mut report.verdict, Verdict::Inconclusive) == Verdict::Inconclusive {
            report.notes.insert(0, earlier);
        }
    }
}
