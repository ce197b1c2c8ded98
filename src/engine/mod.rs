//! Evaluates signatures over facts, folds effects under their causes, and gives the verdict.

mod cases;
mod checks;
mod days;
pub mod episodes;
pub mod folding;
mod intervals;
pub mod judge;
mod losses;
mod missing;
mod steps;

pub use cases::{CaseResult, run_cases};
pub use folding::Unexplained;
pub use losses::Loss;
pub use missing::{Ask, Asks};

use crate::evidence::intervals::Ranking;
use crate::evidence::known::Known;
use crate::fabric::{Fabric, Route};
use crate::facts::{Datum, Place};
use crate::report::{Confidence, Severity, StepResult, Verdict};
use crate::rules::{FactPath, Facts, Rules};
use checks::Tally;
use episodes::Episode;
use folding::{Cause, Symptoms};

/// Subjects are judged in batches, which share evenly among the cores and stay in their caches.
const BATCH: usize = 32;

/// One subject of the fabric, as a source of facts.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub fabric: &'a Fabric<'a>,
    pub id: usize,
}

impl<'a> Facts<'a> for Subject<'a> {
    fn get(&self, path: &FactPath) -> Known<Datum<'a>> {
        path.read(self.fabric, self.id)
    }
}

pub struct Judgement<'a> {
    pub verdict: Verdict,
    /// Ranked, the diagnosis first.
    pub causes: Vec<Cause<'a>>,
    pub steps: Vec<StepResult>,
    pub asks: Asks,
    pub unexplained: Vec<Unexplained<'a>>,
    /// What the playbooks' checks for health say is lacking, unless there is a fault anyway.
    pub unproven: Vec<String>,
    pub losses: Vec<Loss<'a>>,
    /// The intervals that were judged beside the whole span.
    pub intervals: Ranking,
    pub episodes: Vec<Episode<'a>>,
}

/// `route` is the complaint: findings on it, or felt on it, rank first.
pub fn judge<'a>(rules: &'a Rules, fabric: &'a Fabric<'a>, route: Option<&Route>) -> Judgement<'a> {
    let (matches, undecided) = judge::everything(rules, fabric);
    let mut symptoms = Symptoms::find(rules, fabric);
    let mut causes = folding::fold(matches, &symptoms, fabric);
    let (intervals, episodes) = intervals::add(rules, fabric, &mut causes, &mut symptoms);
    days::cap_confidence(&mut causes, fabric);
    folding::demote_harmless(&mut causes);
    if let Some(route) = route {
        let crosses = |place: &Place| route.crosses(fabric, place.device, place.port);
        causes.sort_by_cached_key(|cause| {
            let felt = cause.effects.iter().any(|effect| crosses(&effect.place));
            (cause.lead().firing.severity, !crosses(&cause.lead().place), !felt)
        });
    }
    let playbooks = steps::touched(rules, fabric, &causes);

    let mut asks = Asks::default();
    for cause in causes.iter().filter(|cause| cause.lead().firing.severity != Severity::Info) {
        let sure = cause.lead().firing.confidence == Confidence::Confirmed;
        let why = format!(
            "{} {}",
            if sure { "to complete the fix for" } else { "to confirm" },
            cause.lead().signature.id
        );
        asks.add(cause.lead().firing.needs.iter().copied(), &why);
    }
    let settled = folding::settled_places(&causes);
    for open in undecided.iter().filter(|open| !settled.contains(&open.origin)) {
        asks.add(open.needs.iter().copied(), &format!("to decide on {}", open.signature.id));
    }

    asks.end_pressing();
    let faulty = causes.iter().any(|cause| cause.lead().firing.severity == Severity::Fault);
    let checks = playbooks.iter().flat_map(|playbook| &playbook.healthy);
    let health = Tally::of(checks.filter(|_| !faulty), fabric);
    let losses = losses::of(fabric);
    // No playbook can vouch for what was never read, or for readings that are days apart.
    let is_whole = losses.is_empty()
        && fabric.is_one_window()
        && !has_blind_spot(fabric)
        && fabric.expected.unused.is_empty();
    let verdict = match faulty {
        true => Verdict::Fault,
        false if symptoms.any_harms(&causes) || health.is_empty() => Verdict::Inconclusive,
        false if is_whole && health.iter().all(Tally::is_complete) => Verdict::Healthy,
        false => Verdict::Inconclusive,
    };
    if verdict == Verdict::Inconclusive {
        for tally in &health {
            asks.add(tally.needs.iter().copied(), "to rule out a fault");
        }
    }
    let unsettled = verdict != Verdict::Healthy
        && causes
            .first()
            .is_none_or(|first| first.lead().firing.confidence == Confidence::Possible || !faulty);
    let steps =
        steps::judge(&playbooks, fabric, &causes, &symptoms, unsettled.then_some(&mut asks));

    let unproven = health.iter().filter_map(Tally::shortfall).collect();
    let unexplained = symptoms.unexplained(&causes);
    Judgement { verdict, causes, steps, asks, unexplained, unproven, losses, intervals, episodes }
}

fn has_blind_spot(fabric: &Fabric) -> bool {
    fabric.devices().any(|device| device.blind_spot().is_some())
        || fabric.ports().any(|port| port.blind_spot().is_some())
}
