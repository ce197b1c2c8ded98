//! `run`: collect over SSH, save the capture, and replay it.

mod args;
mod closer;
mod discover;
mod dry_run;
mod strain;
mod watch;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, ensure};
pub use args::Args;

use super::diagnose::{diagnose, print};
use super::interpret::Parsers;
use super::output;
use crate::capture::{self, LoadOptions, Writer};
use crate::clock::Timestamp;
use crate::collect::ssh::{Client, Limits};
use crate::collect::{Device, Disk, Fleet, Memory, Pace, Sink, Stop, inventory};
use crate::report::Report;
use crate::rules::Rules;

const DEFAULT_EVERY: Duration = Duration::from_secs(10);

struct Session<'a> {
    fleet: Fleet,
    rules: &'a Rules,
    folder: &'a Path,
    stop: Stop,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let rules = args.report.rules.load()?;
    let plan = args.plan.plan(&rules)?;
    let devices = inventory::select(&args.targets, args.inventory.as_deref())?;
    if args.dry_run {
        output::print_plain(&dry_run::describe(&plan, &devices))?;
        return Ok(ExitCode::SUCCESS);
    }
    ensure!(!devices.is_empty(), "name at least one switch or host, or an inventory with -i");
    let every = args.every.or(args.watch.map(|watch| watch.min(DEFAULT_EVERY)));
    ensure!(every <= args.watch, "--every must not be longer than --watch");
    let client = Client::new(&args.ssh)?;
    let folder = args.out.clone().unwrap_or_else(default_folder);
    let writer = start_capture(&folder)?;

    let stop = Stop::on_ctrl_c();
    let limits = Limits { deadline: args.command_timeout, stop: stop.clone(), ..Limits::default() };
    let pace = Pace { parallel: args.parallel.into(), limits };
    let fleet = Fleet::new(client.into(), plan, Box::new(Parsers), pace);
    let mut session = Session { fleet, rules: &rules, folder: &folder, stop };
    let mut notes = Vec::new();
    if let Some((length, every)) = args.watch.zip(every) {
        let survey = Memory::default();
        session.join(&devices, &args.discover, &survey)?;
        let worst = watch::watch(&mut session, survey.into_inner(), length, every)?;
        notes.extend(worst.map(|worst| worst.to_string()));
    } else {
        let disk = Disk::new(&writer, None);
        session.join(&devices, &args.discover, &disk)?;
        notes.extend(closer::read(&mut session, args.plan.window, &disk)?);
        disk.check()?;
    }
    if session.stop.is_requested() {
        notes.push("Collection was interrupted: this is what had arrived.".into());
    }
    eprintln!("Saved the capture in {}", folder.display());

    // A misspelt host is no reason to withhold what took so long to collect.
    let mut report = session.replay(args.report.between.as_ref()).or_else(|error| {
        notes.push(format!("{error:#}."));
        session.replay(None)
    })?;
    report.notes.splice(0..0, notes);
    print(&report, args.report.format)
}

impl Session<'_> {
    fn join(
        &mut self,
        named: &[Device],
        patterns: &[String],
        sink: &dyn Sink,
    ) -> anyhow::Result<()> {
        // Held back, so that a run that gets nowhere leaves nothing in the way of the next.
        let logins = Memory::default();
        let joined = self.fleet.join(named, &logins);
        if joined.is_err() || self.fleet.members().next().is_none() {
            let _ = std::fs::remove_dir(self.folder);
            joined?;
            anyhow::bail!("no device was reached");
        }
        logins.into_inner().into_iter().for_each(|(device, ran)| sink.save(&device, ran));
        Ok(discover::follow(&mut self.fleet, named, patterns, sink)?)
    }

    /// Only ever from the saved files, so that a later `replay` cannot disagree.
    fn replay(&self, between: Option<&(String, String)>) -> anyhow::Result<Report> {
        let capture = capture::load(&[self.folder.to_owned()], &LoadOptions::default())?;
        diagnose(&capture, self.rules, between)
    }
}

fn default_folder() -> PathBuf {
    let digits: String = Timestamp::now().to_string().matches(char::is_numeric).take(14).collect();
    let (date, time) = digits.split_at(8);
    format!("roce-capture-{date}-{time}").into()
}

fn start_capture(folder: &Path) -> anyhow::Result<Writer> {
    let shown = folder.display();
    let in_use = folder.read_dir().is_ok_and(|mut entries| entries.next().is_some());
    ensure!(!in_use, "{shown} is not empty, and its files would be taken for this run's");
    Writer::create(folder).with_context(|| format!("cannot create {shown}"))
}
