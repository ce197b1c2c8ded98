//! From a capture to a report, or to a reply.

use anyhow::{Context, bail};

use crate::capture::Capture;
use crate::explain;
use crate::fabric::{Fabric, Route};
use crate::report::{Format, InputStatus, Reply, Report};
use crate::rules::Rules;

/// Reads `A,B`.
pub fn pair(text: &str) -> Result<(String, String), String> {
    match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
        [a, b] if !a.is_empty() && !b.is_empty() => Ok((a.into(), b.into())),
        _ => Err("it takes two host names with a comma between them".into()),
    }
}

/// Fails when nothing in the capture can be read.
pub fn diagnose(
    capture: &Capture,
    rules: &Rules,
    between: Option<&(String, String)>,
) -> anyhow::Result<Report> {
    report_on(&rules.fabric_of(capture), rules, between)
}

/// As [`diagnose`], for a caller that wants the fabric too.
pub fn report_on<'a>(
    fabric: &'a Fabric<'a>,
    rules: &'a Rules,
    between: Option<&(String, String)>,
) -> anyhow::Result<Report> {
    let report = explain::report(rules, fabric, route(fabric, between)?.as_ref());
    if report.inputs.iter().all(|input| input.status == InputStatus::Unrecognised) {
        let inputs = report.inputs.iter();
        let why = nothing_readable(inputs.map(|it| (&*it.source, it.line, it.message.as_deref())));
        bail!("{why}\n`roce-triage ask` prints a reply that asks for what is needed.");
    }
    Ok(report)
}

pub fn route<'a>(
    fabric: &'a Fabric<'a>,
    between: Option<&(String, String)>,
) -> anyhow::Result<Option<Route>> {
    let host = |name: &String| {
        let found = fabric.device_named(name);
        found.with_context(|| format!("--between: the evidence names no device `{name}`"))
    };
    between.map(|(a, b)| Ok(Route::between(host(a)?, host(b)?))).transpose()
}

/// As [`diagnose`], with the exhibits that `format` shows.
pub fn diagnose_as(
    format: Format,
    capture: &Capture,
    rules: &Rules,
    between: Option<&(String, String)>,
) -> anyhow::Result<Report> {
    report_as(format, &rules.fabric_of(capture), rules, between)
}

/// As [`report_on`], with the exhibits that `format` shows.
pub fn report_as<'a>(
    format: Format,
    fabric: &'a Fabric<'a>,
    rules: &'a Rules,
    between: Option<&(String, String)>,
) -> anyhow::Result<Report> {
    let mut report = report_on(fabric, rules, between)?;
    if format.shows_exhibits() {
        report.exhibits = explain::exhibits(fabric, &report);
    }
    Ok(report)
}

/// Says why, from each output's file, line and cause of refusal.
pub fn nothing_readable<'a>(
    outputs: impl Iterator<Item = (&'a str, u32, Option<&'a str>)>,
) -> String {
    const MOST_LISTED: usize = 10;
    let mut files: Vec<_> = outputs.collect();
    files.dedup_by_key(|(source, ..)| *source);
    let describe = |(source, line, cause): (&str, u32, Option<&str>)| {
        let cause = cause.unwrap_or("no output of a switch, NetQ or host command was recognised");
        format!("{source}:{line}: {cause}")
    };
    let mut lines: Vec<String> = files.into_iter().map(describe).collect();
    match lines.len() {
        0 => "nothing to read: no file was found".to_owned(),
        1 => lines.remove(0),
        count => {
            lines.truncate(MOST_LISTED);
            format!("none of {count} files could be used:\n  {}", lines.join("\n  "))
        }
    }
}

/// What is known so far, and what to ask for. The capture may be empty.
pub fn reply(
    capture: &Capture,
    rules: &Rules,
    between: Option<&(String, String)>,
) -> anyhow::Result<Reply> {
    let fabric = rules.fabric_of(capture);
    Ok(explain::reply(rules, &fabric, route(&fabric, between)?.as_ref()))
}
