//! The part of a report that a document shows, in the shape that its templates take.

use std::collections::HashMap;

use serde::Serialize;

use super::grouping::gathered;
use super::remedy::{self, Stage};
use super::steps::{self, Steps};
use super::{
    Comparison, Evidence, Finding, Input, InputStatus, PauseHop, Report, Section, SettingChange,
    Severity, Timeline, Verdict, Window, groups, requests, sign_off_rows, timeline_rows,
};

/// Of findings with one id, this many are given in full and the rest by place.
const ALIKE_IN_FULL: usize = 3;

/// The length at which a list ends with a count of the rest. JSON has them all.
const LONGEST_LIST: usize = 24;

#[derive(Serialize)]
pub struct View<'r> {
    verdict: Verdict,
    summary: &'r str,
    window: &'r Option<Window>,
    devices_read: usize,
    diagnosis: Option<&'r Finding>,
    /// The diagnosis's fix, in words.
    remedy: Option<String>,
    pub entries: Vec<Entry<'r>>,
    timeline: &'r Option<Timeline>,
    timeline_rows: Vec<timeline_rows::Row>,
    sign_off: Option<sign_off_rows::Rows<'r>>,
    comparisons: &'r [Comparison],
    sections: &'r [Section],
    playbooks: Vec<Steps<'r>>,
    notes: Capped<&'r String>,
    changes: Capped<&'r SettingChange>,
    requests: Capped<Request>,
    unread: Capped<&'r Input>,
}

#[derive(Serialize)]
pub struct Entry<'r> {
    pub number: usize,
    pub finding: &'r Finding,
    place: String,
    description: Option<&'r String>,
    also_at: Vec<String>,
    /// The quoted lines, by the command that printed them.
    proof: Vec<Vec<&'r Evidence>>,
    /// The longest branch of the pause path.
    branch: Vec<&'r PauseHop>,
    ports_held: usize,
    effects: Vec<Effects<'r>>,
    stages: Vec<Stage>,
}

/// The places that show one symptom.
#[derive(Serialize)]
struct Effects<'r> {
    first: String,
    summary: &'r str,
    others: Vec<String>,
}

#[derive(Serialize)]
struct Request {
    devices: Vec<String>,
    why: String,
    commands: Vec<String>,
}

#[derive(Serialize)]
struct Capped<T> {
    shown: Vec<T>,
    more: usize,
}

fn capped<T>(mut all: impl Iterator<Item = T>) -> Capped<T> {
    Capped { shown: all.by_ref().take(LONGEST_LIST).collect(), more: all.count() }
}

impl<'r> View<'r> {
    pub fn of(report: &'r Report) -> Self {
        Self {
            verdict: report.verdict,
            summary: &report.summary,
            window: &report.window,
            devices_read: report.devices_read(),
            diagnosis: report.diagnosis(),
            remedy: report.diagnosis().and_then(|_| remedy::headline(&report.findings)),
            entries: entries(report),
            timeline: &report.timeline,
            timeline_rows: report.timeline.iter().flat_map(timeline_rows::of).collect(),
            sign_off: report.sign_off.as_ref().map(sign_off_rows::of),
            comparisons: &report.exhibits.comparisons,
            sections: &report.sections,
            playbooks: steps::by_playbook(&report.steps),
            notes: capped(report.notes.iter()),
            changes: capped(report.changes.iter()),
            requests: capped(requests(&report.missing).iter().map(request)),
            unread: capped(report.inputs.iter().filter(|input| input.status != InputStatus::Read)),
        }
    }
}

/// Every line that a page quotes.
pub fn quoted(report: &Report) -> Vec<&Evidence> {
    let in_findings = entries(report).into_iter().flat_map(|Entry { finding, .. }| {
        finding.evidence.iter().chain(finding.ruled_out.iter().flat_map(|other| &other.evidence))
    });
    let changes = report.changes.iter().take(LONGEST_LIST);
    in_findings.chain(changes.flat_map(|change| [&change.before, &change.after])).collect()
}

fn entries(report: &Report) -> Vec<Entry<'_>> {
    let mut entries = Vec::new();
    for group in groups(&report.findings) {
        let few = group.others.len() < ALIKE_IN_FULL && group.first.severity == Severity::Fault;
        let (in_full, by_place) = group.others.split_at(if few { group.others.len() } else { 0 });
        for &finding in [&group.first].into_iter().chain(in_full) {
            entries.push(Entry {
                number: entries.len() + 1,
                finding,
                place: finding.at.to_string(),
                description: report.exhibits.descriptions.get(&finding.at),
                also_at: by_place.iter().map(|other| other.at.to_string()).collect(),
                proof: gathered(&finding.evidence, |cited| (&cited.device, &cited.command)),
                branch: longest_branch(&finding.pause_path),
                ports_held: finding.pause_path.iter().filter(|hop| hop.measured).count(),
                effects: effects(finding),
                stages: remedy::stages(&[&[finding], by_place].concat()),
            });
        }
    }
    entries
}

fn effects(finding: &Finding) -> Vec<Effects<'_>> {
    let by_symptom = gathered(&finding.effects, |effect| &effect.symptom).into_iter();
    by_symptom
        .map(|like| Effects {
            first: like[0].at.to_string(),
            summary: &like[0].summary,
            others: like[1..].iter().map(|effect| effect.at.to_string()).collect(),
        })
        .collect()
}

pub(super) fn longest_branch(hops: &[PauseHop]) -> Vec<&PauseHop> {
    // Hops across a link and hops inside a switch alternate.
    let mut arrivals = HashMap::new();
    let mut lineage: Vec<(Option<usize>, usize)> = Vec::new();
    for (index, hop) in hops.iter().enumerate() {
        let parent: Option<usize> = arrivals.get(&(&hop.from, !hop.measured)).copied();
        lineage.push((parent, parent.map_or(0, |parent| lineage[parent].1 + 1)));
        arrivals.insert((&hop.to, hop.measured), index);
    }
    let reach = |&index: &usize| {
        (
            lineage[index].1,
            (hops[index].share.or(hops[index].share_at_most).unwrap_or(0.0) * 100.0) as u8,
        )
    };
    let end = (0..hops.len()).rev().max_by_key(reach);
    let back = std::iter::successors(end, |&index| lineage[index].0);
    let mut branch: Vec<_> = back.map(|index| &hops[index]).collect();
    branch.reverse();
    branch
}

fn request(request: &super::Request) -> Request {
    const DEVICES_NAMED: usize = 6;
    Request {
        devices: vec![request.place(DEVICES_NAMED)],
        why: request.why[0].to_owned(),
        commands: request.lines().collect(),
    }
}
