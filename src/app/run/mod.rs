//! `run`: collect over SSH, save the capture, and replay it.

mod args;
mod discover;
mod dry_run;
mod follow_up;
mod intervals;
mod watch;

use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::ensure;
pub use args::Args;
pub(super) use follow_up::called_for;

use super::interpret::Parsers;
use super::{output, saved};
use crate::collect::ssh::{Client, Limits};
use crate::collect::{Device, Disk, Fleet, Memory, Pace, Sink, Stop, inventory};
use crate::platform::read;
use crate::rules::Rules;

const DEFAULT_EVERY: Duration = Duration::from_secs(10);

struct Session<'a> {
    fleet: Fleet,
    rules: &'a Rules,
    folder: &'a Path,
    stop: Stop,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let stop = Stop::on_ctrl_c();
    let rules = args.report.load_rules()?;
    let mut plan = args.plan.plan(&rules)?;
    plan.ids.extend(args.watch.map(|_| read::KERNEL_LOG.to_owned()));
    let devices = inventory::select(&args.targets, args.inventory.as_deref())?;
    if args.dry_run {
        output::print_plain(&dry_run::describe(&plan, &devices))?;
        return Ok(ExitCode::SUCCESS);
    }
    ensure!(!devices.is_empty(), "name at least one switch or host, or an inventory with -i");
    let every = args.every.or(args.watch.map(|watch| watch.min(DEFAULT_EVERY)));
    ensure!(every <= args.watch, "--every must not be longer than --watch");
    let client = Client::new(&args.ssh)?;
    let writer = saved::start_capture(args.out.as_deref())?;
    let folder = writer.folder();

    let limits = Limits { deadline: args.command_timeout, stop: stop.clone(), ..Limits::default() };
    let pace = Pace { parallel: client.make_room(devices.len(), args.parallel.into()), limits };
    let fleet = Fleet::new(client.into(), plan, Box::new(Parsers), pace);
    let mut session = Session { fleet, rules: &rules, folder, stop };
    let mut notes = Vec::new();
    if let Some(timing) = args.watch.zip(every) {
        let survey = Memory::default();
        session.join(&devices, &args.discover, &survey)?;
        watch::watch(&mut session, &writer, survey.into_inner(), timing)?;
    } else {
        let disk = Disk::new(&writer, None);
        session.join(&devices, &args.discover, &disk)?;
        notes.extend(follow_up::read(&mut session, args.plan.window, &disk)?);
        disk.check()?;
    }
    if session.stop.is_requested() {
        notes.push("Collection was interrupted: this is what had arrived.".into());
    }
    saved::announce(folder);
    saved::report(folder, &rules, &args.report, notes)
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
}
