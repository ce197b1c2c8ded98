//! Puts the engine's judgement into words, with its proof, its fixes and its figures.

mod blind_spots;
pub mod commands;
mod departures;
mod describe;
mod failed_reads;
mod figures;
mod fixes;
mod headline;
mod incast;
mod inputs;
mod looped;
mod losses;
mod notes;
mod ports;
mod proof;
pub mod quotes;
mod reply;
mod requests;
mod sign_off;
mod stand_ins;
mod timeline;
mod times;
mod unread_hosts;

pub use figures::exhibits;
pub use reply::reply;
pub use requests::terminal;

use crate::engine::{self, Judgement, Subject, Unexplained};
use crate::evidence::intervals::Interval;
use crate::fabric::{Fabric, Route};
use crate::report::Report;
use crate::rules::Rules;

/// `route` is the complaint: findings on it, or felt on it, rank first.
pub fn report<'a>(rules: &'a Rules, fabric: &'a Fabric<'a>, route: Option<&Route>) -> Report {
    let (inputs, judgement) =
        rayon::join(|| inputs::of(fabric), || engine::judge(rules, fabric, route));
    let Judgement {
        verdict,
        causes,
        steps,
        asks,
        unexplained,
        unproven,
        losses,
        intervals,
        episodes,
    } = judgement;
    let named = causes.first().map(|first| first.lead().place);
    let mut findings = describe::findings(rules, fabric, &causes, &intervals.chosen);
    unread_hosts::relocate(fabric, &causes, &mut findings);
    let unexplained =
        unexplained.iter().map(|symptom| without_cause(symptom, fabric, &intervals.chosen));
    let mut symptoms: Vec<String> = unexplained.collect();
    let mut unread = [fabric.expected.unused.clone(), losses::notes(&losses, fabric)].concat();
    unread.extend(blind_spots::notes(fabric));
    unread.extend(times::other_days(fabric));
    unread.extend(unproven);
    let summary = headline::of(verdict, &findings, (&mut symptoms, &mut unread), fabric);
    let mut notes = [symptoms, unread].concat();
    notes.extend(times::judged(fabric, &intervals));
    notes.extend(notes::about_evidence(fabric, &inputs, route));
    let mut report = Report {
        schema: 1,
        verdict,
        summary,
        window: times::window(fabric),
        findings,
        timeline: timeline::of(fabric, &episodes, &intervals.segments),
        sign_off: sign_off::of(rules, fabric, &causes),
        steps,
        missing: Vec::new(),
        needs: Vec::new(),
        notes,
        changes: notes::changes(fabric),
        sections: [
            departures::sections(fabric),
            incast::sections(fabric),
            ports::sections(fabric, named, route),
        ]
        .concat(),
        inputs,
        exhibits: Default::default(),
    };
    sign_off::bear_on(&mut report);
    requests::add(&mut report, asks, rules, fabric, route);
    report
}

fn without_cause(open: &Unexplained, fabric: &Fabric, intervals: &[Interval]) -> String {
    let text = |fabric: &Fabric| open.symptom.summary.text(&Subject { fabric, id: open.subject });
    let what = match open.during.map(|number| &intervals[number]) {
        Some(interval) => format!("{} {}", text(&fabric.during(interval)), times::name(interval)),
        None => text(fabric),
    };
    let more = match open.others {
        0 => String::new(),
        count => format!(", or {count} more like it"),
    };
    let place = quotes::locate(fabric, open.place);
    format!("{place} {what}. Nothing in the evidence accounts for that{more}.")
}
