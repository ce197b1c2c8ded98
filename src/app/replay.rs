//! `replay`: diagnose what someone saved.

use std::path::PathBuf;
use std::process::ExitCode;

use super::diagnose::{DeviceArgs, ReportArgs, print, report_as};

/// Diagnose logs, folders, archives, captures or bundles
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  roce-triage replay putty.log
  roce-triage replay monday/ thursday.zip --between gpu01,gpu17
  xclip -o | roce-triage replay - --device -=leaf01")]
pub struct Args {
    /// Files, folders or archives, or `-` for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    devices: DeviceArgs,
    #[command(flatten)]
    report: ReportArgs,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (rules, capture) =
        rayon::join(|| args.report.load_rules(), || args.devices.load(&args.paths));
    let (rules, capture) = (rules?, capture?);
    let fabric = rules.fabric_of(&capture);
    let report = report_as(args.report.format, &fabric, &rules, args.report.between.as_ref())?;
    let status = print(&report, args.report.format);
    // The process is about to end, and freeing a large fabric piece by piece is slow.
    std::mem::forget((report, fabric));
    std::mem::forget((rules, capture));
    status
}
