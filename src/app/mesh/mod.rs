//! `mesh`: survey the hosts, agree on the rounds, play them, and replay the capture.

mod args;
mod roster;
mod rounds;

use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
pub use args::Args;

use super::incast::args::Host;
use super::incast::consent;
use super::incast::fleets::Fleets;
use super::saved;
use crate::capture::{self, LoadOptions, phase};
use crate::collect::inventory::split_list;
use crate::collect::{Disk, Stop, progress};
use crate::fabric::incast::mesh::{MOST_RETESTS, Planner};
use crate::incast::{Pairs, Tool};
use roster::Roster;
use rounds::Rounds;

/// What a round may take beyond its runs, mostly to read the counters.
const BETWEEN_ROUNDS: Duration = Duration::from_secs(600);

pub fn run(args: Args) -> Result<ExitCode> {
    let (stop, load) = (Stop::on_ctrl_c(), &args.load);
    let rules = load.report.load_rules()?;
    let (named, generator) = (hosts(&args)?, load.generator()?);
    let mut fleets = Fleets::open(load, &rules, &named, &stop)?;
    ensure!(
        fleets.hosts.members().count() > 1,
        "no load was sent, as fewer than two hosts were reached"
    );
    let (mut tool, mut left_out) = Tool::choose_for_most(&fleets.hosts, generator, &load.workload)?;
    left_out.extend(fleets.unreached().into_iter().map(|host| (host, "it was not reached".into())));
    let writer = fleets.survey(load.out.as_deref(), &stop)?;
    let folder = writer.folder();

    let agree = || {
        let capture = capture::load(&[folder.to_owned()], &LoadOptions::default())?;
        let fabric = rules.fabric_of(&capture);
        let roster = Roster::of(&fabric, &fleets.members(&named), &args, &tool, left_out)?;
        let planner = Planner::new(roster.seats.clone(), args.all_pairs);
        ensure!(
            planner.rounds() > 0,
            "no load was sent, as no two hosts have a device of the same name: give HOST:DEVICE"
        );
        let switches: Vec<_> = fleets.switches.members().map(|(name, ..)| name).collect();
        progress::say(&roster.plan(&fabric, &args, &tool, planner.rounds(), &switches));
        consent::obtain(load.yes, &stop).map(|()| (roster, planner))
    };
    // So that the same command can be given again.
    let (roster, planner) = agree().inspect_err(|_| writer.discard())?;

    let batches = roster.rails.len().div_ceil(args.rails_at_once.into()) as u32;
    let round = Duration::from_secs(roster.round_seconds(&args))
        + args.patience * 4 * batches
        + BETWEEN_ROUNDS;
    let unable =
        tool.install_on(&roster.hosts, round * (planner.rounds() + MOST_RETESTS) as u32, &stop);
    let before = Disk::new(&writer, Some(phase::PREFLIGHT));
    fleets.switches.read_settings(&before);
    let disk = &Disk::new(&writer, Some(phase::MESH));
    let rounds = Rounds {
        fleets: &mut fleets,
        roster: &roster,
        planner,
        pairs: Pairs {
            tool: &tool,
            load: &load.workload,
            patience: args.patience,
            sink: disk,
            stop: &stop,
        },
        disk,
        rails_at_once: args.rails_at_once.into(),
        present: (0..roster.hosts.len()).collect(),
        hung_with: Default::default(),
    };
    let ended = before.check().map_err(Into::into).and_then(|()| rounds.play(unable));
    drop(tool);
    saved::announce(folder);
    ended?;

    let interrupted = stop.is_requested().then(|| "The load was interrupted.".to_owned());
    saved::report(folder, &rules, &load.report, interrupted.into_iter().collect())
}

fn hosts(args: &Args) -> Result<Vec<Host>> {
    let mut hosts = Vec::new();
    for word in args.hosts.iter().flat_map(|list| split_list(list)) {
        hosts.extend(Host::parse(word).map_err(|why| anyhow!(why))?);
    }
    ensure!(hosts.len() > 1, "a mesh takes two hosts or more");
    args.load.check(&hosts)?;
    Ok(hosts)
}
