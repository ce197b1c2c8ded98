//! `diff`: did the fix work?

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::diagnose::{DeviceArgs, ReportArgs};
use super::output;
use crate::capture::{self, Capture, LoadError, LoadOptions};
use crate::report::Format;
use crate::{diff, ticket};

/// Compare the evidence from before and after a fix
#[derive(clap::Args)]
#[command(after_help = "\
A fault is fixed only when its setting is in force and the same ports carry a like load again.
An idle, lighter or partial AFTER is \"not shown\". The exit status is that of AFTER.

Examples:
  roce-triage diff monday/ tuesday/
  roce-triage diff ticket.tar.gz after/ --format markdown")]
pub struct Args {
    /// A file, folder, archive or bundle from while it was slow
    before: PathBuf,
    /// The same reads, after the change and under the same job
    after: PathBuf,
    #[command(flatten)]
    devices: DeviceArgs,
    #[command(flatten)]
    report: ReportArgs,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let stdin = Path::new("-");
    anyhow::ensure!(args.before != stdin || args.after != stdin, "only one side can be `-`");
    let rules = args.report.load_rules()?;
    let (earlier, absent_before) = load(&args.before, &args.devices);
    let (later, absent_after) = load(&args.after, &args.devices);
    if let Some(file) = absent_before.into_iter().find(|file| absent_after.contains(file)) {
        return Err(LoadError::NoSuchInput(file).into());
    }
    let names = [&args.before, &args.after].map(|path| path.display().to_string());
    let between = args.report.between.as_ref();
    let (diff, verdict) = ticket::compare(names, [&earlier, &later], &rules, between)?;
    match args.report.format {
        Format::Text => output::print(&diff::text::render(&diff, true))?,
        format => output::print_plain(&diff::render(&diff, format))?,
    }
    Ok(ExitCode::from(verdict.exit_status()))
}

/// One side, and the files that `--device` names and it lacks: they may be the other side's.
fn load(path: &Path, named: &DeviceArgs) -> (Capture, Vec<String>) {
    // Standard input cannot be read a second time, so it gets only the name that is its own.
    let may_hold = |(file, _): &(String, String)| (file == "-") == (path == Path::new("-"));
    let (devices, others): (Vec<_>, Vec<_>) = named.devices.iter().cloned().partition(may_hold);
    let mut absent: Vec<String> = others.into_iter().map(|(file, _)| file).collect();
    let mut options = LoadOptions { devices };
    loop {
        match capture::load(&[path.to_owned()], &options) {
            Ok(capture) => return (capture, absent),
            Err(LoadError::NoSuchInput(file)) => {
                options.devices.retain(|(other, _)| *other != file);
                absent.push(file);
            }
        }
    }
}
