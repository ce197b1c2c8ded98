//! `incast`: survey the hosts, agree on a load, run it, and replay the capture.

mod args;
mod consent;
mod rails;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
pub use args::Args;

use super::interpret::Parsers;
use super::plan::PlanArgs;
use super::run::called_for;
use super::saved;
use crate::capture::{self, LoadOptions, Writer, phase};
use crate::collect::inventory::{self, split_list};
use crate::collect::ssh::{Client, Limits};
use crate::collect::{Device, Disk, Fleet, Memory, Pace, Plan, Request, Sink, Stop, progress};
use crate::incast::{Experiment, GeneratorChoice, Rail, Switches, Tool};
use crate::platform::DeviceKind;
use crate::rules::Rules;
use args::Host;
use rails::{Member, Wishes};

/// The generator's own limit.
const MOST_SENDERS: usize = 256;
/// How long the job is watched, to see which priority its traffic takes.
const JOB_WINDOW: Duration = Duration::from_secs(2);

pub fn run(args: Args) -> Result<ExitCode> {
    let stop = Stop::on_ctrl_c();
    let rules = args.report.load_rules()?;
    let (named_hosts, generator, plan) = (hosts(&args)?, generator(&args)?, reads(&args, &rules)?);
    let named_switches = inventory::select(&args.switches, None)?;
    let client = Arc::new(Client::new(&args.ssh)?);
    let parallel =
        client.make_room(named_hosts.len() + named_switches.len(), Pace::default().parallel);
    let fleet = || {
        let limits = Limits { stop: stop.clone(), ..Limits::default() };
        Fleet::new(client.clone(), plan.clone(), Box::new(Parsers), Pace { parallel, limits })
    };
    let (mut hosts, mut switches) = (fleet(), fleet());

    // Held back, so that a run that gets nowhere leaves nothing in the way of the next.
    let logins = Memory::default();
    let devices: Vec<Device> = named_hosts.iter().map(|host| host.device.clone()).collect();
    hosts.join(&devices, &logins)?;
    ensure!(
        hosts.members().count() == devices.len(),
        "no load was sent, as a host was not reached"
    );
    let tool = Tool::choose(&hosts, generator, &args.workload)?;
    if !named_switches.is_empty() {
        switches.join(&named_switches, &logins)?;
    }
    let writer = saved::start_capture(args.out.as_deref())?;
    let folder = writer.folder();
    survey(&mut hosts, &mut switches, logins, &writer, &stop)?;

    let agree = || {
        let rails = propose(&args, &rules, (&hosts, &switches), &named_hosts, &tool, folder)?;
        if !args.yes {
            consent::ask(&stop)?;
        }
        ensure!(!stop.is_requested(), "interrupted: no load was sent");
        Ok(rails)
    };
    // So that the same command can be given again.
    let rails = agree().inspect_err(|_| writer.discard())?;
    let wanted = |fleet: &Fleet| -> Vec<Request> {
        saved::replay(folder, &rules, None)
            .map(|report| called_for(fleet, &report))
            .unwrap_or_default()
    };
    let switches = Switches { fleet: &mut switches, wanted: &wanted };
    let workload = &args.workload;
    let ended =
        Experiment { hosts: &mut hosts, switches, tool, workload, writer: &writer, stop: &stop }
            .run(&rails);
    saved::announce(folder);
    ended?;

    let interrupted = stop.is_requested().then(|| "The load was interrupted.".to_owned());
    saved::report(folder, &rules, &args.report, interrupted.into_iter().collect())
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
    for (at, host) in hosts.iter().enumerate() {
        let place = |host: &Host| (host.device.target.host.to_lowercase(), host.device.target.port);
        if hosts[..at].iter().any(|earlier| place(earlier) == place(host)) {
            bail!("{} is named twice: a host takes one part in a run", host.device.name);
        }
    }
    let names_a_nic = hosts.iter().any(|host| host.nic.is_some());
    ensure!(!(args.each_rail && names_a_nic), "--each-rail picks the NICs: leave out :DEVICE");
    let load = &args.workload;
    ensure!(load.threads <= Some(load.qps), "--threads must not be more than --qps");
    hosts.iter_mut().for_each(|host| host.device.kind = Some(DeviceKind::Host));
    Ok(hosts)
}

fn generator(args: &Args) -> Result<GeneratorChoice> {
    let Some(given) = &args.upload else {
        return Ok(if args.perftest {
            GeneratorChoice::Perftest
        } else {
            GeneratorChoice::Installed
        });
    };
    let file = given.clone().or_else(installed_generator).context(
        "--upload found no roce-incast beside this program or on the PATH: give it a Linux build",
    )?;
    let content =
        std::fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
    ensure!(content.starts_with(b"\x7fELF"), "{} is not a Linux program", file.display());
    Ok(GeneratorChoice::Upload(content))
}

fn installed_generator() -> Option<PathBuf> {
    let beside = std::env::current_exe().ok().and_then(|own| own.parent().map(Path::to_owned));
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders = beside.into_iter().chain(std::env::split_paths(&path));
    folders.map(|folder| folder.join("roce-incast")).find(|file| file.is_file())
}

fn reads(args: &Args, rules: &Rules) -> Result<Plan> {
    let mut plan = PlanArgs {
        playbook: vec!["roce-slow".into()],
        window: args.workload.duration,
        all_ports: false,
        sudo: args.sudo,
        job_pid: args.job_pid.clone(),
    }
    .plan(rules)?;
    plan.ids.extend(["gids", "job-defaults", "job-settings"].map(String::from));
    Ok(plan)
}

/// The pre-flight inventory. Of a switch it takes only its RoCE class, to keep the wait short.
fn survey(
    hosts: &mut Fleet,
    switches: &mut Fleet,
    logins: Memory,
    writer: &Writer,
    stop: &Stop,
) -> Result<()> {
    let disk = Disk::new(writer, Some(phase::PREFLIGHT));
    logins.into_inner().into_iter().for_each(|(device, ran)| disk.save(&device, ran));
    hosts.read_settings(&disk);
    if !hosts.plan().job_pids.is_empty() {
        hosts.sample(&disk);
        stop.sleep_until(Instant::now() + JOB_WINDOW);
        hosts.sample(&disk);
    }
    let class =
        |name: &str| Request { device: name.into(), read: "roce-config".into(), unit: None };
    let requests: Vec<_> = switches.members().map(|(name, ..)| class(name)).collect();
    switches.read_closely(&requests, Default::default(), &disk);
    Ok(disk.check()?)
}

/// Works out the load from the inventory, and shows it.
fn propose(
    args: &Args,
    rules: &Rules,
    (hosts, switches): (&Fleet, &Fleet),
    named: &[Host],
    tool: &Tool,
    folder: &Path,
) -> Result<Vec<Rail>> {
    let members = hosts.members().zip(named).map(|((name, device, profile), given)| {
        let mut hostnames: Vec<_> =
            profile.hostname.iter().chain([&device.target.host]).cloned().collect();
        hostnames.dedup();
        Member {
            name: name.into(),
            hostnames,
            nics: profile.nics.clone(),
            wanted_nic: given.nic.clone(),
        }
    });
    let wishes = Wishes {
        tclass: args.tclass,
        service_level: args.service_level,
        gid_index: args.gid_index,
        each_rail: args.each_rail,
        name_the_gid: tool.is_perftest(),
    };
    let capture = capture::load(&[folder.to_owned()], &LoadOptions::default())?;
    let fabric = rules.fabric_of(&capture);
    let rails = rails::choose(&fabric, &members.collect::<Vec<_>>(), &wishes)?;
    let switches: Vec<_> = switches.members().map(|(name, ..)| name).collect();
    progress::say(&consent::plan(&fabric, &rails, tool, &args.workload, &switches));
    Ok(rails)
}
