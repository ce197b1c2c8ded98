//! From a capture to a report, and the flags that every reporting verb shares.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail};

use super::output;
use crate::capture::{self, Capture, LoadOptions};
use crate::explain;
use crate::fabric::expected::{Baseline, Plan};
use crate::fabric::{Fabric, Route};
use crate::phrases::inert;
use crate::report::{self, Format, InputStatus, Report};
use crate::rules::Rules;

#[derive(Debug, Clone, Default, clap::Args)]
pub struct RuleArgs {
    /// Add playbooks and signatures from this folder, or replace those with the same id
    #[arg(long = "rules", value_name = "DIR")]
    pub dirs: Vec<PathBuf>,
    /// Set a threshold. `explain limits` lists them
    #[arg(long = "limit", value_name = "NAME=VALUE", value_parser = limit)]
    pub limits: Vec<(String, f64)>,
}

#[derive(Debug, Clone, Default, clap::Args)]
pub struct ReportArgs {
    /// The form of the report
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    /// The two hosts that the complaint is about: findings between them rank first
    #[arg(long, value_name = "A,B", value_parser = pair)]
    pub between: Option<(String, String)>,
    /// Check LLDP against this plan: a spreadsheet saved as CSV, or PTM's topology.dot
    #[arg(long, value_name = "FILE")]
    pub cabling: Option<PathBuf>,
    /// Hold settings, firmware and PCIe to a known good capture, or to one good device of each role
    #[arg(long, value_name = "CAPTURE")]
    pub baseline: Option<PathBuf>,
    #[command(flatten)]
    pub rules: RuleArgs,
}

#[derive(Debug, Clone, Default, clap::Args)]
pub struct DeviceArgs {
    /// Name the device behind a paste that has no prompt
    #[arg(long = "device", value_name = "FILE=NAME", value_parser = assignment)]
    #[arg(allow_hyphen_values = true)]
    pub devices: Vec<(String, String)>,
}

#[derive(Debug, Clone, Default, clap::Args)]
pub struct PlatformArgs {
    /// Whose commands to print where nothing tells: a switch OS, a NIC driver, or one of each
    #[arg(long = "platform", value_name = "ID", value_delimiter = ',')]
    pub platforms: Vec<String>,
}

fn assignment(text: &str) -> Result<(String, String), String> {
    let parts = text.rsplit_once('=').filter(|(left, right)| !left.is_empty() && !right.is_empty());
    parts
        .map(|(left, right)| (left.into(), right.into()))
        .ok_or("it needs both sides of `=`".into())
}

fn limit(text: &str) -> Result<(String, f64), String> {
    let (name, value) = assignment(text)?;
    let number = value.parse().ok().filter(|number: &f64| number.is_finite());
    Ok((name, number.ok_or(format!("`{value}` is not a number: write 5% as 0.05"))?))
}

pub(super) fn pair(text: &str) -> Result<(String, String), String> {
    match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
        [a, b] if !a.is_empty() && !b.is_empty() => Ok((a.into(), b.into())),
        _ => Err("it takes two host names with a comma between them".into()),
    }
}

impl RuleArgs {
    pub fn load(&self) -> anyhow::Result<Rules> {
        let rules = Rules::load(&self.dirs, &self.limits)?;
        for warning in &rules.warnings {
            eprintln!("warning: {}", inert(&warning.to_string()));
        }
        Ok(rules)
    }
}

impl ReportArgs {
    /// The rules, with the plan and the baseline that the fabric is held to.
    pub fn load_rules(&self) -> anyhow::Result<Rules> {
        let mut rules = self.rules.load()?;
        if let Some(path) = &self.baseline {
            let good = capture::load(std::slice::from_ref(path), &LoadOptions::default())?;
            let baseline = Baseline::of(&path.display().to_string(), &rules.fabric_of(&good));
            rules.yardsticks.baseline = Some(baseline.map_err(anyhow::Error::msg)?);
        }
        if let Some(path) = &self.cabling {
            let text = crate::yaml::read_text(path)?;
            rules.yardsticks.plan = Some(Plan::parse(&path.display().to_string(), &text)?);
        }
        Ok(rules)
    }
}

impl PlatformArgs {
    pub fn assumed_in(&self, mut rules: Rules) -> anyhow::Result<Rules> {
        for id in &self.platforms {
            if rules.platforms.assume(id).is_none() {
                let known: Vec<_> = rules.platforms.iter().map(|it| it.id.as_str()).collect();
                bail!("--platform: there is no `{id}`, only {}", known.join(", "));
            }
        }
        Ok(rules)
    }
}

impl DeviceArgs {
    pub fn load(&self, paths: &[PathBuf]) -> anyhow::Result<Capture> {
        Ok(capture::load(paths, &LoadOptions { devices: self.devices.clone() })?)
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

pub(super) fn route<'a>(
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
pub(super) fn nothing_readable<'a>(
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

/// Prints the report, and gives the exit status that goes with its verdict.
pub fn print(report: &Report, format: Format) -> anyhow::Result<ExitCode> {
    match format {
        Format::Text => output::print(&report::text::render(report, true))?,
        _ => output::print_plain(&report::render(report, format))?,
    }
    Ok(ExitCode::from(report.verdict.exit_status()))
}
