//! `demo`: replay an embedded sample.

use std::process::ExitCode;

use anyhow::Context;
use clap::builder::PossibleValuesParser;

use super::diagnose::{ReportArgs, diagnose_as, print};
use crate::capture::{self, Capture};
use crate::ticket::samples;

/// Diagnose a built-in sample
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  roce-triage demo\n  roce-triage demo small-pool --format json"
)]
pub struct Args {
    /// Which sample
    #[arg(default_value = samples::FIRST, value_parser = PossibleValuesParser::new(samples::names()))]
    name: String,
    #[command(flatten)]
    report: ReportArgs,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut capture = Capture::default();
    for (path, text) in samples::files(&args.name).context("no such sample")? {
        capture.extend(capture::from_text(&path, text));
    }
    let rules = args.report.load_rules()?;
    let report = diagnose_as(args.report.format, &capture, &rules, args.report.between.as_ref())?;
    print(&report, args.report.format)?;
    Ok(ExitCode::SUCCESS)
}
