//! Each verb of the page, as the calls that the command line makes.

use std::time::Duration;

use anyhow::Context;
use roce_triage::bundle::Ticket;
use roce_triage::bundle::redact::{Map, Options};
use roce_triage::ticket::pack::{self, Contents};
use roce_triage::ticket::{self, diagnose, samples};
use roce_triage::{diff, report};

use crate::page::give;
use crate::request::{Bundle, Request, Role, Verb};

/// What the collector in the page waits between its two readings, and so what a reply asks for.
const WINDOW: Duration = Duration::from_secs(30);
const BUNDLE: &str = "case.tar.gz";
const MAP: &str = "case.map.json";

pub fn answer(request: &Request) -> anyhow::Result<()> {
    let between = request.between()?;
    let between = between.as_ref();
    match &request.verb {
        Verb::Samples => give("text", samples::names().join("\n")),
        Verb::Sample { name } => {
            let files = samples::files(name).context("no such sample")?;
            files.for_each(|(path, text)| give(&path, text));
        }
        Verb::Replay { format } => {
            let (rules, capture) = (request.rules()?, request.capture(Role::Ticket)?);
            give("stage", "Diagnosing");
            let report = diagnose::diagnose_as(*format, &capture, &rules, between)?;
            give("stage", "Writing the report");
            give("verdict", report.verdict.to_string());
            give("text", report::render(&report, *format));
        }
        Verb::Ask => {
            let (rules, capture) = (request.rules()?, request.capture(Role::Ticket)?);
            give("stage", "Diagnosing");
            let reply = diagnose::reply(&capture, &rules, between)?;
            give("text", reply.text(WINDOW));
            if reply.offers_collector() {
                give("collector", "");
            }
        }
        Verb::Diff { format } => {
            let rules = request.rules()?;
            let (earlier, later) = (request.capture(Role::Ticket)?, request.capture(Role::After)?);
            give("stage", "Comparing");
            let names = ["before", "after"].map(String::from);
            let (diff, _) = ticket::compare(names, [&earlier, &later], &rules, between)?;
            give("text", diff::render(&diff, *format));
        }
        Verb::Bundle(asked) => bundle(request, asked)?,
        Verb::Restore { text } => {
            let map = map(request)?.context("add the map that came with the bundle")?;
            give("text", pack::restore(&map, text));
        }
    }
    Ok(())
}

fn map(request: &Request) -> anyhow::Result<Option<Map>> {
    request.map()?.map(|(path, text)| pack::read_map(path, &text)).transpose()
}

fn bundle(request: &Request, asked: &Bundle) -> anyhow::Result<()> {
    let rules = request.rules()?;
    let contents = Contents {
        capture: request.capture(Role::Ticket)?,
        ticket: Ticket {
            number: asked.ticket.clone(),
            impact: asked.impact.clone(),
            reproducer: asked.reproducer.clone(),
            notes: asked.notes.clone(),
        },
        between: request.between()?,
        attachments: Vec::new(),
    };
    contents.check(&rules)?;
    pack::skipped(&contents.capture).for_each(|line| give("warning", line));
    give("stage", if asked.redact { "Redacting" } else { "Diagnosing" });
    let options = Options { keep_serials: asked.keep_serials, keep_unrecognised: false };
    let redact = match asked.redact {
        true => Some((map(request)?.map_or_else(Map::with_new_key, Ok)?, options)),
        false => None,
    };
    let packed = contents.pack(&rules, redact)?;
    give("stage", "Packing");
    let mut archive = Vec::new();
    packed.write(&mut archive)?;
    give(BUNDLE, archive);
    if let Some(map) = packed.map() {
        give(MAP, map.to_json());
    }
    give(
        "text",
        packed.receipt(&format!("{BUNDLE} is ready, and is saved only when you download it."), MAP),
    );
    Ok(())
}
