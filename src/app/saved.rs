//! The folder that a live verb saves its capture in, and then diagnoses.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};

use super::diagnose::{ReportArgs, diagnose_as, print};
use crate::capture::{self, LoadOptions, Writer};
use crate::clock::Timestamp;
use crate::report::{Format, Report};
use crate::rules::Rules;

pub fn default_folder() -> PathBuf {
    let digits: String = Timestamp::now().to_string().matches(char::is_numeric).take(14).collect();
    let (date, time) = digits.split_at(8);
    format!("roce-capture-{date}-{time}").into()
}

pub fn start_capture(folder: &Path) -> anyhow::Result<Writer> {
    let shown = folder.display();
    let in_use = folder.read_dir().is_ok_and(|mut entries| entries.next().is_some());
    ensure!(!in_use, "{shown} is not empty, and its files would be taken for this run's");
    Writer::create(folder).with_context(|| format!("cannot create {shown}"))
}

/// Only ever from the saved files, so that a later `replay` cannot disagree.
pub fn replay(
    folder: &Path,
    rules: &Rules,
    between: Option<&(String, String)>,
) -> anyhow::Result<Report> {
    replay_as(Format::Json, folder, rules, between)
}

fn replay_as(
    format: Format,
    folder: &Path,
    rules: &Rules,
    between: Option<&(String, String)>,
) -> anyhow::Result<Report> {
    let capture = capture::load(&[folder.to_owned()], &LoadOptions::default())?;
    diagnose_as(format, &capture, rules, between)
}

/// Prints the diagnosis, with these notes first.
pub fn report(
    folder: &Path,
    rules: &Rules,
    args: &ReportArgs,
    mut notes: Vec<String>,
) -> anyhow::Result<ExitCode> {
    // A misspelt host is no reason to withhold what took so long to collect.
    let mut report =
        replay_as(args.format, folder, rules, args.between.as_ref()).or_else(|error| {
            notes.push(format!("{error:#}."));
            replay_as(args.format, folder, rules, None)
        })?;
    report.notes.splice(0..0, notes);
    print(&report, args.format)
}
