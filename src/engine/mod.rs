//! Evaluates signatures over facts, folds effects under their causes, and ranks what is left.

mod cases;
mod checks;
mod describe;
mod evidence;
mod exhibits;
mod fixes;
mod folding;
mod inputs;
mod judge;
mod load;
mod losses;
mod missing;
mod notes;
pub mod retest;
mod steps;

pub use cases::{CaseResult, run_cases};
pub use evidence::{locate, quote};
pub use exhibits::exhibits;
pub use missing::names_of;

use crate::fabric::facts::{Datum, Place};
use crate::fabric::known::Known;
use crate::fabric::{Fabric, Route};
use crate::report::{Confidence, Finding, Report, Severity, Verdict};
use crate::rules::{FactPath, Facts, Rules};
use checks::Tally;
use folding::Symptoms;
use missing::Asks;

/// Subjects are judged in batches, which share evenly among the cores and stay in their caches.
const BATCH: usize = 32;

/// One subject of the fabric, as a source of facts.
#[derive(Clone, Copy)]
struct Subject<'a> {
    fabric: &'a Fabric<'a>,
    id: usize,
}

impl<'a> Facts<'a> for Subject<'a> {
    fn get(&self, path: &FactPath) -> Known<Datum<'a>> {
        path.read(self.fabric, self.id)
    }
}

/// `route` is the complaint: findings on it, or felt on it, rank first.
pub fn diagnose<'a>(rules: &'a Rules, fabric: &'a Fabric<'a>, route: Option<&Route>) -> Report {
    let judged = || (judge::everything(rules, fabric), Symptoms::find(rules, fabric));
    let (inputs, ((matches, undecided), symptoms)) = rayon::join(|| inputs::of(fabric), judged);
    let mut causes = folding::fold(matches, &symptoms, fabric);
    if let Some(route) = route {
        let crosses = |place: &Place| route.crosses(fabric, place.device, place.port);
        causes.sort_by_cached_key(|cause| {
            let felt = cause.effects.iter().any(|effect| crosses(&effect.place));
            (cause.lead().firing.severity, !crosses(&cause.lead().place), !felt)
        });
    }
    let findings = describe::findings(rules, fabric, &causes);
    let playbooks = steps::touched(rules, fabric, &findings);

    let mut asks = Asks::default();
    for cause in causes.iter().filter(|cause| cause.lead().firing.severity != Severity::Info) {
        let sure = cause.lead().firing.confidence == Confidence::Confirmed;
        let why = format!(
            "{} {}",
            if sure { "to help mend" } else { "to confirm" },
            cause.lead().signature.id
        );
        asks.add(cause.lead().firing.needs.iter().copied(), &why);
    }
    for open in undecided.iter().filter(|open| !folding::is_explained(&causes, open)) {
        asks.add(open.needs.iter().copied(), &format!("to decide on {}", open.signature.id));
    }

    let health = Tally::of(playbooks.iter().flat_map(|playbook| &playbook.healthy), fabric);
    let mut doubts: Vec<String> =
        health.iter().filter_map(|tally| tally.complaint.clone()).collect();
    let faulty = findings.iter().any(|finding| finding.severity == Severity::Fault);
    let unexplained = symptoms.unexplained(&causes, fabric);
    let verdict = match faulty {
        true => Verdict::Fault,
        false if symptoms.any_matters() || health.is_empty() => Verdict::Inconclusive,
        false if health.iter().all(Tally::is_complete) => Verdict::Healthy,
        false => Verdict::Inconclusive,
    };
    if verdict == Verdict::Inconclusive {
        for tally in &health {
            asks.add(tally.needs.iter().copied(), "to see whether RoCE is paused or dropped");
        }
    }
    let unsettled = verdict != Verdict::Healthy
        && findings.first().is_none_or(|first| first.confidence == Confidence::Possible || !faulty);
    let steps =
        steps::judge(&playbooks, fabric, &findings, &symptoms, unsettled.then_some(&mut asks));

    if faulty {
        doubts.clear();
    }
    doubts.splice(0..0, unexplained);
    let summary = summary(verdict, &findings, &mut doubts, fabric);
    doubts.extend(notes::about_evidence(fabric, &inputs, route));
    Report {
        schema: 1,
        verdict,
        summary,
        window: notes::window(fabric),
        findings,
        steps,
        missing: asks.spell(rules, fabric),
        notes: doubts,
        changes: notes::changes(fabric),
        sections: load::sections(fabric),
        inputs,
        exhibits: Default::default(),
    }
}

/// Takes the first of the doubts when that is all there is to say.
fn summary(
    verdict: Verdict,
    findings: &[Finding],
    doubts: &mut Vec<String>,
    fabric: &Fabric,
) -> String {
    let first = findings.first().filter(|first| first.severity != Severity::Info);
    match (verdict, first) {
        (Verdict::Healthy, _) => notes::healthy(fabric),
        (Verdict::Fault, Some(first)) if first.confidence == Confidence::Confirmed => {
            format!("{}: {}", first.at, first.title)
        }
        (Verdict::Fault, Some(first)) => {
            format!("{}: {} ({})", first.at, first.title, first.confidence)
        }
        (_, Some(first)) => format!("{}: {} ({})", first.at, first.title, first.severity),
        (_, None) if doubts.is_empty() => {
            "The evidence shows no fault, and too little to rule one out.".into()
        }
        (_, None) => doubts.remove(0),
    }
}
