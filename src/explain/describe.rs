//! Puts a cause into words, with its proof, its effects and its fix.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::commands;
use super::fixes::Fixes;
use super::quotes::{Quoter, locate};
use super::{proof, times};
use crate::engine::Subject;
use crate::engine::folding::{Cause, Effect, EffectWording};
use crate::engine::judge::{Match, place_of};
use crate::evidence::intervals::Interval;
use crate::fabric::{Fabric, Hop};
use crate::facts::Place;
use crate::report;
use crate::report::{Finding, PauseHop, RuledOut};
use crate::rules::{Condition, Confirm, Rules, Truth};

const MOST_EVIDENCE: usize = 16;

/// Only so many findings draw their path: each may span the fabric.
const PATHS_DRAWN: usize = 12;

/// Only so many like findings get names and rates beside their proof, as no report shows more.
const ALIKE_ANNOTATED: usize = 3;

/// A cause that shows only in an interval is described with that interval's counters.
pub fn findings(
    rules: &Rules,
    fabric: &Fabric,
    causes: &[Cause],
    intervals: &[Interval],
) -> Vec<Finding> {
    let quoter = Quoter::new(fabric.capture);
    let fixes = Fixes::default();
    let mut seen = BTreeMap::new();
    let is_early = |cause: &Cause| {
        let lead = cause.lead();
        let count = seen.entry((lead.signature.id.clone(), lead.firing.severity)).or_insert(0);
        *count += 1;
        *count <= ALIKE_ANNOTATED
    };
    let annotated: Vec<bool> = causes.iter().map(is_early).collect();
    let of = |during: Option<usize>, fabric: &Fabric| -> Vec<(usize, Finding)> {
        let own = causes.par_iter().enumerate().filter(|(_, cause)| cause.during == during);
        own.map(|(rank, cause)| {
            (rank, finding(rules, fabric, (&quoter, &fixes), cause, rank, annotated[rank]))
        })
        .collect()
    };
    let mut findings = of(None, fabric);
    for number in causes.iter().filter_map(|cause| cause.during).collect::<BTreeSet<_>>() {
        let interval = &intervals[number];
        for (rank, mut finding) in of(Some(number), &fabric.during(interval)) {
            finding.summary = format!("{} {}", finding.summary, times::seen_in(interval));
            finding.interval = times::window_of(interval);
            findings.push((rank, finding));
        }
    }
    findings.sort_unstable_by_key(|(rank, _)| *rank);
    findings.into_iter().map(|(_, finding)| finding).collect()
}

fn finding<'a>(
    rules: &Rules,
    fabric: &'a Fabric<'a>,
    (quoter, fixes): (&Quoter, &Fixes),
    cause: &Cause<'a>,
    rank: usize,
    annotated: bool,
) -> Finding {
    let lead = cause.lead();
    let subject = Subject { fabric, id: lead.subject };
    let (mut summary, mut cited) = lead.pattern.summary.render(&subject);
    if let Some(adds) = lead.firing.variant.and_then(|variant| variant.adds.as_ref()) {
        let (text, lines) = adds.render(&subject);
        summary = format!("{summary} {text}");
        cited.extend(lines);
    }
    let support =
        lead.pattern.supported_by.iter().flat_map(|condition| match condition.judge(&subject) {
            Truth::True(lines) => lines,
            _ => Vec::new(),
        });
    let of_others = cause.matches[1..].iter().flat_map(|other| other.firing.proof.iter().copied());
    let lines = lead.firing.proof.iter().copied().chain(cited).chain(support).chain(of_others);
    let mut evidence = quoter.cite(fabric, lines, MOST_EVIDENCE);
    if annotated {
        proof::annotate(fabric, lead.place, &mut evidence);
    }
    let evidence: Vec<_> = evidence.into_iter().map(|(_, cited)| cited).collect();
    let mut confirm = confirm(rules, lead, subject);
    if confirm.is_empty() && lead.pattern.confirm.is_some() {
        // This platform has no such read, so the command that showed it will do.
        confirm = evidence.first().map(|cited| cited.command.clone()).unwrap_or_default();
    }
    Finding {
        id: lead.signature.id.clone(),
        severity: lead.firing.severity,
        confidence: lead.firing.confidence,
        at: locate(fabric, lead.place),
        title: lead.pattern.title.as_ref().unwrap_or(&lead.signature.title).clone(),
        summary,
        interval: None,
        evidence,
        effects: cause.effects.iter().map(|effect| describe(effect, fabric)).collect(),
        pause_path: if rank < PATHS_DRAWN { pause_path(lead, subject) } else { Vec::new() },
        ruled_out: ruled_out(lead, subject, quoter),
        suspects: suspects(rules, lead, subject),
        fix: fixes.of(rules, fabric, &cause.matches, &confirm),
        confirm: commands::first_line(&confirm),
    }
}

fn describe<'a>(effect: &Effect, fabric: &'a Fabric<'a>) -> report::Effect {
    let summary = match effect.wording {
        EffectWording::Symptom(symptom, id) => symptom.summary.text(&Subject { fabric, id }),
        EffectWording::Title(title) => format!("also shows that {title}"),
    };
    report::Effect { at: locate(fabric, effect.place), symptom: effect.name.to_owned(), summary }
}

fn pause_path(lead: &Match, subject: Subject) -> Vec<PauseHop> {
    let fabric = subject.fabric;
    let hops = match place_of(lead.pattern.pause_path.as_ref(), subject) {
        Some(Place { port: Some(port), .. }) => fabric.port(port).pause_tree(),
        Some(Place { device, .. }) => fabric.device(device).pause_tree(),
        None => Vec::new(),
    };
    let at =
        |port| locate(fabric, Place { device: fabric.port(port).data().device, port: Some(port) });
    let hop = |hop: Hop| PauseHop {
        from: at(hop.from),
        to: at(hop.to),
        measured: hop.measured,
        share: hop.share.filter(|_| !hop.is_bound),
        share_at_most: hop.share.filter(|_| hop.is_bound),
    };
    hops.into_iter().map(hop).collect()
}

fn ruled_out(lead: &Match, subject: Subject, quoter: &Quoter) -> Vec<RuledOut> {
    let mut all: Vec<RuledOut> = Vec::new();
    for rule_out in &lead.pattern.rules_out {
        let Truth::True(lines) = Truth::of_all(&rule_out.when, &subject) else { continue };
        if all.iter().all(|earlier| earlier.id != rule_out.id) {
            all.push(RuledOut {
                id: rule_out.id.clone(),
                because: rule_out.because.text(&subject),
                evidence: quoter
                    .cite(subject.fabric, lines, 2)
                    .into_iter()
                    .map(|it| it.1)
                    .collect(),
            });
        }
    }
    all
}

fn suspects(rules: &Rules, lead: &Match, subject: Subject) -> Vec<report::Suspect> {
    let of_variant = lead.firing.variant.and_then(|variant| variant.suspects.as_ref());
    let all = of_variant.unwrap_or(&lead.pattern.suspects).iter();
    let open = all.filter(|suspect| !Condition::any_holds(&suspect.unless, &subject));
    open.map(|suspect| report::Suspect {
        id: suspect.id.clone(),
        cause: suspect.cause.text(&subject),
        command: commands::spell(rules, subject.fabric, &suspect.read, lead.origin).1,
    })
    .collect()
}

fn confirm(rules: &Rules, lead: &Match, subject: Subject) -> String {
    let (read, place) = match &lead.pattern.confirm {
        Some(Confirm::Here(read)) => (read, lead.place),
        Some(Confirm::There { read, at }) => {
            (read, place_of(Some(at), subject).unwrap_or(lead.place))
        }
        None => return String::new(),
    };
    let command = commands::spell_lines(rules, subject.fabric, read, place).1;
    match place.device == lead.place.device || command.is_empty() {
        true => command,
        false => format!("{command}  # on {}", subject.fabric.device(place.device).name()),
    }
}
