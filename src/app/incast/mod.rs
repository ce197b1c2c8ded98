//! `incast`: survey the hosts, agree on a load, run it, and replay the capture.

pub mod args;
pub mod consent;
pub mod fleets;
pub mod rails;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, anyhow, ensure};
pub use args::Args;

use super::run::called_for;
use super::saved;
use crate::capture::{self, LoadOptions};
use crate::collect::inventory::split_list;
use crate::collect::{Fleet, Request, Stop, progress};
use crate::incast::{Experiment, Rail, Switches, Tool};
use crate::rules::Rules;
use args::Host;
use fleets::Fleets;
use rails::Wishes;

/// The generator's own limit.
const MOST_SENDERS: usize = 256;

pub fn run(args: Args) -> Result<ExitCode> {
    let (stop, load) = (Stop::on_ctrl_c(), &args.load);
    let rules = load.report.load_rules()?;
    let (named, generator) = (hosts(&args)?, load.generator()?);
    let mut fleets = Fleets::open(load, &rules, &named, &stop)?;
    ensure!(
        fleets.hosts.members().count() == named.len(),
        "no load was sent, as a host was not reached"
    );
    let tool = Tool::choose(&fleets.hosts, generator, &load.workload)?;
    let writer = fleets.survey(load.out.as_deref(), &stop)?;
    let folder = writer.folder();

    let agree = || {
        let rails = propose(&args, &rules, &fleets, &named, &tool, folder)?;
        consent::obtain(load.yes, &stop).map(|()| rails)
    };
    // So that the same command can be given again.
    let rails = agree().inspect_err(|_| writer.discard())?;
    let wanted = |fleet: &Fleet| -> Vec<Request> {
        saved::replay(folder, &rules, None)
            .map(|report| called_for(fleet, &report))
            .unwrap_or_default()
    };
    let switches = Switches { fleet: &mut fleets.switches, wanted: &wanted };
    let (hosts, workload) = (&mut fleets.hosts, &load.workload);
    let ended =
        Experiment { hosts, switches, tool, workload, writer: &writer, stop: &stop }.run(&rails);
    saved::announce(folder);
    ended?;

    let interrupted = stop.is_requested().then(|| "The load was interrupted.".to_owned());
    saved::report(folder, &rules, &load.report, interrupted.into_iter().collect())
}

/// The receiver, then the senders.
fn hosts(args: &Args) -> Result<Vec<Host>> {
    let mut hosts = Host::parse(&args.receiver).map_err(|why| anyhow!("--receiver: {why}"))?;
    ensure!(hosts.len() == 1, "--receiver takes one host");
    for word in args.senders.iter().flat_map(|list| split_list(list)) {
        hosts.extend(Host::parse(word).map_err(|why| anyhow!("--senders: {why}"))?);
    }
    ensure!(
        (2..=MOST_SENDERS + 1).contains(&hosts.len()),
        "--senders takes 1 to {MOST_SENDERS} hosts"
    );
    args.load.check(&hosts)?;
    let names_a_nic = hosts.iter().any(|host| host.nic.is_some());
    ensure!(!(args.each_rail && names_a_nic), "--each-rail picks the NICs: leave out :DEVICE");
    Ok(hosts)
}

/// Works out the load from the inventory, and shows it.
fn propose(
    args: &Args,
    rules: &Rules,
    fleets: &Fleets,
    named: &[Host],
    tool: &Tool,
    folder: &Path,
) -> Result<Vec<Rail>> {
    let wishes = Wishes { each_rail: args.each_rail, ..args.load.wishes(tool) };
    let capture = capture::load(&[folder.to_owned()], &LoadOptions::default())?;
    let fabric = rules.fabric_of(&capture);
    let rails = rails::choose(&fabric, &fleets.members(named), &wishes)?;
    let switches: Vec<_> = fleets.switches.members().map(|(name, ..)| name).collect();
    progress::say(&consent::plan(&fabric, &rails, tool, &args.load.workload, &switches));
    Ok(rails)
}
