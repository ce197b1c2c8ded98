//! What `incast` and `mesh` both do before any load: read their flags, log in and take stock.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::args::{Host, LoadArgs};
use super::rails::{Member, Wishes};
use crate::app::interpret::Parsers;
use crate::app::plan::PlanArgs;
use crate::capture::{Writer, phase};
use crate::collect::ssh::{Client, Limits};
use crate::collect::{Device, Disk, Fleet, Memory, Pace, Plan, Request, Sink, Stop, inventory};
use crate::incast::{GeneratorChoice, Tool};
use crate::platform::DeviceKind;
use crate::rules::Rules;

/// How long the job is watched, to see which priority its traffic takes.
const JOB_WINDOW: Duration = Duration::from_secs(2);

pub struct Fleets {
    pub hosts: Fleet,
    pub switches: Fleet,
    named_switches: Vec<Device>,
    /// Held back, so that a run that gets nowhere leaves nothing in the way of the next.
    logins: Memory,
}

impl Fleets {
    /// Logs in to the hosts.
    pub fn open(args: &LoadArgs, rules: &Rules, named: &[Host], stop: &Stop) -> Result<Self> {
        let plan = args.reads(rules)?;
        let named_switches = inventory::select(&args.switches, None)?;
        let client = Arc::new(Client::new(&args.ssh)?);
        let parallel =
            client.make_room(named.len() + named_switches.len(), Pace::default().parallel);
        let fleet = || {
            let limits = Limits { stop: stop.clone(), ..Limits::default() };
            Fleet::new(client.clone(), plan.clone(), Box::new(Parsers), Pace { parallel, limits })
        };
        let (mut hosts, logins) = (fleet(), Memory::default());
        let as_host = |host: &Host| Device { kind: Some(DeviceKind::Host), ..host.device.clone() };
        hosts.join(&named.iter().map(as_host).collect::<Vec<_>>(), &logins)?;
        Ok(Self { hosts, switches: fleet(), named_switches, logins })
    }

    /// The hosts that were not reached, by their names in the capture. Ask before [`Self::survey`].
    pub fn unreached(&mut self) -> Vec<String> {
        let logins = std::mem::take(&mut self.logins).into_inner();
        let is_member = |name: &String| self.hosts.members().any(|(own, ..)| own == name);
        let unsent = logins.iter().filter(|(name, ran)| ran.command.is_empty() && !is_member(name));
        let names = unsent.map(|(name, _)| name.clone()).collect();
        logins.into_iter().for_each(|(name, ran)| self.logins.save(&name, ran));
        names
    }

    /// Starts the capture with the pre-flight inventory. Of a switch it takes only its ports and its
    /// RoCE class, to keep the wait short.
    pub fn survey(&mut self, out: Option<&Path>, stop: &Stop) -> Result<Writer> {
        let Self { hosts, switches, named_switches, logins } = self;
        if !named_switches.is_empty() {
            switches.join(named_switches, logins)?;
        }
        let writer = crate::app::saved::start_capture(out)?;
        let disk = Disk::new(&writer, Some(phase::PREFLIGHT));
        let logins = std::mem::take(logins).into_inner();
        logins.into_iter().for_each(|(device, ran)| disk.save(&device, ran));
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
        disk.check()?;
        Ok(writer)
    }

    /// The hosts that were reached, in the order in which they were named.
    pub fn members(&self, named: &[Host]) -> Vec<Member> {
        let members = self.hosts.members().map(|(name, device, profile)| {
            let mut hostnames: Vec<_> =
                profile.hostname.iter().chain([&device.target.host]).cloned().collect();
            hostnames.dedup();
            let given = named.iter().find(|given| place(&given.device) == place(device));
            Member {
                name: name.into(),
                hostnames,
                nics: profile.nics.clone(),
                wanted_nic: given.and_then(|given| given.nic.clone()),
            }
        });
        members.collect()
    }
}

fn place(device: &Device) -> impl Eq + std::hash::Hash + use<> {
    (device.target.host.to_lowercase(), device.target.port)
}

impl LoadArgs {
    pub fn check(&self, hosts: &[Host]) -> Result<()> {
        let mut seen = std::collections::HashSet::new();
        if let Some(twice) = hosts.iter().find(|host| !seen.insert(place(&host.device))) {
            bail!("{} is named twice: a host takes one part in a run", twice.device.name);
        }
        let load = &self.workload;
        ensure!(load.threads <= Some(load.qps), "--threads must not be more than --qps");
        Ok(())
    }

    pub fn generator(&self) -> Result<GeneratorChoice> {
        let Some(given) = &self.upload else {
            return Ok(if self.perftest {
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

    pub fn wishes(&self, tool: &Tool) -> Wishes {
        Wishes {
            tclass: self.tclass,
            service_level: self.service_level,
            gid_index: self.gid_index,
            each_rail: false,
            name_the_gid: tool.is_perftest(),
        }
    }

    fn reads(&self, rules: &Rules) -> Result<Plan> {
        let mut plan = PlanArgs {
            playbook: vec!["roce-slow".into()],
            window: self.workload.duration,
            all_ports: false,
            sudo: self.sudo,
            job_pid: self.job_pid.clone(),
        }
        .plan(rules)?;
        plan.ids.extend(["gids", "job-defaults", "job-settings"].map(String::from));
        Ok(plan)
    }
}

fn installed_generator() -> Option<PathBuf> {
    let beside = std::env::current_exe().ok().and_then(|own| own.parent().map(Path::to_owned));
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders = beside.into_iter().chain(std::env::split_paths(&path));
    folders.map(|folder| folder.join("roce-incast")).find(|file| file.is_file())
}
