//! The flags that every reporting verb shares, and the printing of its report.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{bail, ensure};

use super::output;
use crate::capture::{self, Capture, LoadOptions};
use crate::fabric::expected::{Baseline, Plan};
use crate::phrases::inert;
use crate::report::{self, Format, Report};
use crate::rules::Rules;
pub use crate::ticket::diagnose::*;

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
            for lost in good.skipped.iter().filter(|file| file.is_loss()) {
                let why = format!("--baseline: {}:{}: {}", lost.path, lost.line, lost.cause);
                ensure!(!good.blocks.is_empty(), why);
                eprintln!("warning: {}", inert(&why));
            }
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

/// Prints the report, and gives the exit status that goes with its verdict.
pub fn print(report: &Report, format: Format) -> anyhow::Result<ExitCode> {
    match format {
        Format::Text => output::print(&report::text::render(report, true))?,
        _ => output::print_plain(&report::render(report, format))?,
    }
    Ok(ExitCode::from(report.verdict.exit_status()))
}
