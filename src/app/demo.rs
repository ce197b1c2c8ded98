//! `demo`: replay an embedded sample.

use std::process::ExitCode;

use anyhow::Context;
use include_dir::{Dir, include_dir};

use super::diagnose::{ReportArgs, diagnose_as, print};
use crate::capture::{self, Capture};

static SAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/samples");

/// Diagnose a built-in sample
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  roce-triage demo\n  roce-triage demo small-pool --format json"
)]
pub struct Args {
    /// Which sample
    #[arg(default_value = "high-threshold", value_parser = names())]
    name: String,
    #[command(flatten)]
    report: ReportArgs,
}

fn names() -> clap::builder::PossibleValuesParser {
    SAMPLES.dirs().filter_map(|sample| sample.path().to_str()).collect::<Vec<_>>().into()
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let sample = SAMPLES.get_dir(&args.name).context("no such sample")?;
    let mut capture = Capture::default();
    for file in sample.files() {
        let path = format!("samples/{}", file.path().display());
        capture.extend(capture::from_text(&path, file.contents_utf8().unwrap_or_default()));
    }
    let rules = args.report.load_rules()?;
    let report = diagnose_as(args.report.format, &capture, &rules, args.report.between.as_ref())?;
    print(&report, args.report.format)?;
    Ok(ExitCode::SUCCESS)
}
