//! Which program makes the load, and the copies of it that a run leaves nowhere.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail, ensure};

use super::TrafficArgs;
use super::allow::LoadOnly;
use super::commands::{self, GENERATOR, PERFTEST, PERFTEST_LATENCY};
use super::pairs::at_once;
use crate::capture::Outcome;
use crate::collect::progress::say;
use crate::collect::ssh::{Connection, Event, Limits, Process};
use crate::collect::{Fleet, Stop};

/// Each needs a session on the receiver, and sshd allows ten.
const MOST_PERFTEST_SENDERS: usize = 8;
const REMEDY: &str = "install roce-incast on every host, or use --upload";
const HOSTS_AT_ONCE: usize = 32;
const UPLOAD_PATIENCE: Duration = Duration::from_secs(300);
const REMOVAL_PATIENCE: Duration = Duration::from_secs(20);

/// What the flags ask for.
pub enum GeneratorChoice {
    /// `roce-incast` where every host has it, and else `ib_write_bw`.
    Installed,
    Upload(Vec<u8>),
    Perftest,
}

pub struct Tool {
    generator: GeneratorChoice,
    logins: BTreeMap<String, Connection>,
    copies: BTreeMap<String, Uploaded>,
    has_latency_test: bool,
}

/// The host itself removes the file when the lease's input closes.
struct Uploaded {
    path: String,
    lease: Mutex<Process>,
}

impl Tool {
    fn on(hosts: &Fleet, generator: GeneratorChoice) -> Self {
        let login = |name: &str| {
            Some((name.to_owned(), hosts.connection(name)?.with_policy(Arc::new(LoadOnly))))
        };
        let logins = hosts.members().filter_map(|(name, ..)| login(name)).collect();
        Self { generator, logins, copies: BTreeMap::new(), has_latency_test: false }
    }

    /// Looks at what the hosts have. Nothing is copied yet.
    pub fn choose(hosts: &Fleet, generator: GeneratorChoice, load: &TrafficArgs) -> Result<Self> {
        let mut tool = Self::on(hosts, generator);
        if let GeneratorChoice::Installed = tool.generator
            && let Some(lacking) = tool.lacking(GENERATOR)
        {
            ensure!(
                tool.lacking(PERFTEST).is_none(),
                "{GENERATOR} is not on the PATH of {lacking}: install it, or add --upload to copy \
                 it there for this run"
            );
            tool.generator = GeneratorChoice::Perftest;
        } else if tool.is_perftest()
            && let Some(lacking) = tool.lacking(PERFTEST)
        {
            bail!("{PERFTEST} is not on the PATH of {lacking}: install perftest, or use --upload");
        }
        tool.check(load)?;
        ensure!(
            !tool.is_perftest() || tool.logins.len() <= MOST_PERFTEST_SENDERS + 1,
            "{PERFTEST} is driven for at most {MOST_PERFTEST_SENDERS} senders: {REMEDY}"
        );
        Ok(tool)
    }

    /// The program that more of the hosts have, and for each of the others why it cannot take part.
    pub fn choose_for_most(
        hosts: &Fleet,
        generator: GeneratorChoice,
        load: &TrafficArgs,
    ) -> Result<(Self, BTreeMap<String, String>)> {
        let mut tool = Self::on(hosts, generator);
        let (mut program, mut without) = match tool.generator {
            GeneratorChoice::Installed => (GENERATOR, tool.without(GENERATOR)),
            GeneratorChoice::Perftest => (PERFTEST, tool.without(PERFTEST)),
            GeneratorChoice::Upload(_) => (GENERATOR, Vec::new()),
        };
        if program == GENERATOR && !without.is_empty() {
            let without_perftest = tool.without(PERFTEST);
            if without_perftest.len() < without.len() {
                (tool.generator, program, without) =
                    (GeneratorChoice::Perftest, PERFTEST, without_perftest);
            }
        }
        tool.check(load)?;
        tool.has_latency_test =
            tool.is_perftest() && tool.without(PERFTEST_LATENCY).len() < tool.logins.len();
        let why = format!("{program} is not on its PATH: install it, or use --upload");
        Ok((tool, without.into_iter().map(|host| (host, why.clone())).collect()))
    }

    fn check(&self, load: &TrafficArgs) -> Result<()> {
        match load.beyond_perftest().filter(|_| self.is_perftest()) {
            Some(flag) => bail!("{PERFTEST} cannot do {flag}: {REMEDY}"),
            None => Ok(()),
        }
    }

    fn without(&self, program: &str) -> Vec<String> {
        let logins: Vec<_> = self.logins.iter().collect();
        let lacks = |&(name, login): &(&String, &Connection)| {
            (!login.run(&commands::find(program), &Limits::default()).succeeded())
                .then(|| name.clone())
        };
        logins.chunks(HOSTS_AT_ONCE).flat_map(|some| at_once(some, lacks)).flatten().collect()
    }

    fn lacking(&self, program: &str) -> Option<String> {
        Some(self.without(program).join(", ")).filter(|names| !names.is_empty())
    }

    /// The generator times round trips during the load, and perftest in a run of their own.
    pub fn times_latency_apart(&self) -> bool {
        self.has_latency_test
    }

    pub fn is_perftest(&self) -> bool {
        matches!(self.generator, GeneratorChoice::Perftest)
    }

    pub fn describe(&self) -> &'static str {
        match self.generator {
            GeneratorChoice::Installed => "roce-incast, from each host's PATH",
            GeneratorChoice::Upload(_) => {
                "roce-incast, copied to each login's folder and removed afterwards"
            }
            GeneratorChoice::Perftest => {
                "ib_write_bw, which has no token, latency probe or check of the bytes"
            }
        }
    }

    pub(super) fn install(&mut self, longest: Duration, stop: &Stop) -> Result<()> {
        let hosts: Vec<_> = self.logins.keys().cloned().collect();
        let failure = self.install_on(&hosts, longest, stop).pop_first();
        failure.map_or(Ok(()), |(host, why)| Err(anyhow!("{host}: {why}")))
    }

    /// Copies the generator, if it is to be uploaded, and says where that failed and why. No copy
    /// outlasts `longest`.
    pub fn install_on(
        &mut self,
        hosts: &[String],
        longest: Duration,
        stop: &Stop,
    ) -> BTreeMap<String, String> {
        let mut failures = BTreeMap::new();
        let GeneratorChoice::Upload(content) = &self.generator else { return failures };
        let limits = Limits { deadline: UPLOAD_PATIENCE, stop: stop.clone(), ..Limits::default() };
        let longest = longest + UPLOAD_PATIENCE * hosts.len().div_ceil(HOSTS_AT_ONCE) as u32;
        let copy = |host: &String| {
            // In the login's folder, since /tmp is often mounted noexec. Hosts may share it.
            let path = format!("./{GENERATOR}-{}", getrandom::u64().map_err(|it| it.to_string())?);
            let lease = self.logins[host].start(&commands::lease(&path, longest))?.into();
            let sent = self.logins[host].upload(content, &path, &limits);
            Ok::<_, String>((Uploaded { path, lease }, sent))
        };
        let copies: Vec<_> =
            hosts.chunks(HOSTS_AT_ONCE).flat_map(|some| at_once(some, copy)).collect();
        for (host, copy) in hosts.iter().zip(copies) {
            let sent = copy.and_then(|(copy, sent)| {
                self.copies.insert(host.clone(), copy);
                sent
            });
            if let Err(why) = sent {
                failures.insert(
                    host.clone(),
                    format!("cannot copy {GENERATOR} ({why}): install it there"),
                );
            }
        }
        failures
    }

    pub(super) fn login<'a>(&'a self, host: &'a str) -> (&'a str, &'a Connection) {
        (host, &self.logins[host])
    }

    pub(super) fn generator_on(&self, host: &str) -> &str {
        self.copies.get(host).map_or(GENERATOR, |copy| &copy.path)
    }
}

impl Drop for Tool {
    fn drop(&mut self) {
        let open = |(host, Uploaded { path, lease }): (String, Uploaded)| {
            (host, path, lease.into_inner().unwrap_or_else(PoisonError::into_inner))
        };
        let copies: Vec<_> = std::mem::take(&mut self.copies).into_iter().map(open).collect();
        copies.iter().for_each(|(.., lease)| lease.close_stdin());
        let deadline = Instant::now() + REMOVAL_PATIENCE;
        for (host, path, mut lease) in copies {
            let left = || deadline.saturating_duration_since(Instant::now());
            let mut events = std::iter::from_fn(|| lease.next_event(left()));
            if events.find(|event| matches!(event, Event::Ended(_)))
                != Some(Event::Ended(Outcome::Exit(0)))
            {
                say(&format!("{host}: could not confirm that {path} was removed"));
            }
        }
    }
}
