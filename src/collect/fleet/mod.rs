//! Every device of a run, read in step with one another.

mod join;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::connected::{Connected, Context};
use super::ssh::{Client, Connection, Limits};
use super::{Device, Interpreter, Plan, Profile, Sink, pool, progress};
use crate::platform::{DeviceKind, Read, Scope};

/// A read of the whole fabric is answered by any switch that has the client for it.
const SWITCHES_ASKED_FOR_FABRIC_READS: usize = 3;

#[derive(Clone)]
pub struct Fleet {
    client: Arc<Client>,
    plan: Plan,
    interpreter: Arc<dyn Interpreter>,
    pace: Pace,
    connected: Vec<Connected>,
    shows_progress: bool,
}

#[derive(Debug, Clone)]
pub struct Pace {
    /// How many devices are read at once. Each gets one command at a time.
    pub parallel: usize,
    pub limits: Limits,
}

impl Default for Pace {
    fn default() -> Self {
        Self { parallel: 128, limits: Limits::default() }
    }
}

/// A follow-up read of one device, or of one port or NIC on it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Request {
    pub device: String,
    pub read: String,
    pub unit: Option<String>,
}

impl Fleet {
    pub fn new(
        client: Arc<Client>,
        plan: Plan,
        interpreter: Box<dyn Interpreter>,
        pace: Pace,
    ) -> Self {
        let interpreter = interpreter.into();
        Self { client, plan, interpreter, pace, connected: Vec::new(), shows_progress: true }
    }

    /// The same logins, for another thread. It reads fewer devices at once, and draws nothing.
    pub fn twin(&self) -> Self {
        let pace = Pace { parallel: self.pace.parallel.div_ceil(4), ..self.pace.clone() };
        Self { pace, shows_progress: false, ..self.clone() }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Each device that was reached, with its name in the capture.
    pub fn members(&self) -> impl Iterator<Item = (&str, &Device, &Profile)> {
        self.connected.iter().map(|s| (s.name.as_str(), &s.device, &s.profile))
    }

    /// The shortest window that suits the polling of every device.
    pub fn least_window(&self) -> Duration {
        self.connected.iter().map(|it| it.platform.least_window()).max().unwrap_or_default()
    }

    /// The login to a device, by its name in the capture or the name that it was given as.
    pub fn connection(&self, name: &str) -> Option<&Connection> {
        let member = self.connected.iter().find(|s| s.name == name || s.device.name == name);
        member.map(|member| &member.connection)
    }

    /// From now on, reads only these NICs of a host.
    pub fn limit_nics(&mut self, name: &str, nics: Vec<super::Interface>) {
        if let Some(member) = self.connected.iter_mut().find(|member| member.name == name) {
            member.profile.nics = nics;
        }
    }

    /// Two readings of the counters, with the settings read while the window passes.
    pub fn read_window(&mut self, window: Duration, sink: &dyn Sink) {
        let end = Instant::now() + window;
        self.read_counters(sink);
        self.read_settings(sink);
        progress::wait(end, &self.pace.limits.stop);
        self.read_counters(sink);
    }

    /// One reading, begun on every device at the same moment.
    pub fn read_counters(&mut self, sink: &dyn Sink) {
        self.reading(sink, |read| read.counter);
    }

    /// One reading of the cheap counters.
    pub fn sample(&mut self, sink: &dyn Sink) {
        self.reading(sink, |read| read.counter && read.watch);
    }

    /// Every read that is not a counter, unless it was read since [`Self::forget_settings`].
    pub fn read_settings(&mut self, sink: &dyn Sink) {
        let is_switch = |&index: &usize| self.connected[index].kind() == DeviceKind::Switch;
        let mut askers: Vec<_> = (0..self.connected.len()).filter(is_switch).collect();
        askers.truncate(SWITCHES_ASKED_FOR_FABRIC_READS);
        let fabric_reads = |member: &mut Connected, context: Context| {
            let mut reads = member.reads(context.plan);
            reads.retain(|(_, read)| read.scope == Scope::Fabric);
            reads.iter().filter(|(id, _)| member.read(id, None, context)).count() > 0
        };
        let answered = self.each("Reading settings", sink, |index, member, context| {
            let mut reads = member.reads(context.plan);
            reads.retain(|(_, read)| !read.counter && read.scope != Scope::Fabric);
            // The configuration comes first: it says which ports need a look of their own.
            reads.sort_by_key(|(_, read)| read.scope != Scope::Device);
            for (id, _) in reads {
                member.read(id, None, context);
            }
            askers.first() == Some(&index) && fabric_reads(member, context)
        });
        if !answered.contains(&true) {
            let (interpreter, limits) = (&*self.interpreter, &self.pace.limits);
            let context = Context { plan: &self.plan, interpreter, limits, sink };
            askers.iter().skip(1).find(|&&index| fabric_reads(&mut self.connected[index], context));
        }
    }

    pub fn forget_settings(&mut self) {
        self.connected.iter_mut().for_each(Connected::forget_settings);
    }

    /// The ids of the reads that a switch takes for one port.
    pub fn port_reads(&self, device: &str) -> Vec<&str> {
        let member = self.connected.iter().find(|member| member.name == device);
        let reads = member.into_iter().flat_map(|member| member.reads(&self.plan));
        reads.filter(|(_, read)| read.scope == Scope::Port).map(|(id, _)| id).collect()
    }

    /// Whether a request could bring anything new. Nothing is sent that the dry run did not show.
    pub fn can_answer(&self, request: &Request) -> bool {
        let Request { device, read, unit } = request;
        let member = self.connected.iter().find(|member| member.name == *device);
        member.is_some_and(|member| member.is_untried(read, unit.as_deref(), &self.plan))
    }

    /// Sends the requests. Counters are read at both ends of a new window.
    pub fn read_closely(&mut self, requests: &[Request], window: Duration, sink: &dyn Sink) {
        if requests.is_empty() {
            return;
        }
        let mut wanted: BTreeMap<&str, BTreeMap<&str, Vec<String>>> = BTreeMap::new();
        for Request { device, read, unit } in requests {
            wanted.entry(device).or_default().entry(read).or_default().extend(unit.clone());
        }
        let pass = |fleet: &mut Self, counters: bool| {
            fleet.each("Reading closely", sink, |_, member, context| {
                member.begin_reading();
                for (id, interfaces) in wanted.get(member.name.as_str()).into_iter().flatten() {
                    if member.planned(id, context.plan).is_some_and(|read| read.counter == counters)
                    {
                        member.read(id, Some(interfaces), context);
                    }
                }
            });
        };
        if !requests.iter().any(|request| self.is_counter(request)) {
            return pass(self, false);
        }
        let end = Instant::now() + window;
        pass(self, true);
        pass(self, false);
        progress::wait(end, &self.pace.limits.stop);
        pass(self, true);
    }

    pub fn is_counter(&self, request: &Request) -> bool {
        let member = self.connected.iter().find(|member| member.name == request.device);
        member
            .and_then(|member| member.planned(&request.read, &self.plan))
            .is_some_and(|it| it.counter)
    }

    fn reading(&mut self, sink: &dyn Sink, wanted: fn(&Read) -> bool) {
        self.each("Reading counters", sink, |_, member, context| {
            member.begin_reading();
            for (id, _) in member.reads(context.plan).iter().filter(|(_, read)| wanted(read)) {
                member.read(id, None, context);
            }
        });
    }

    fn each<R: Send>(
        &mut self,
        label: &'static str,
        sink: &dyn Sink,
        work: impl Fn(usize, &mut Connected, Context) -> R + Sync,
    ) -> Vec<R> {
        let (interpreter, limits) = (&*self.interpreter, &self.pace.limits);
        let context = Context { plan: &self.plan, interpreter, limits, sink };
        let bar = self.shows_progress.then(|| progress::devices(label, self.connected.len()));
        let connected = self.connected.iter_mut().enumerate().collect();
        pool::map(connected, self.pace.parallel, |(index, member)| {
            let result = work(index, member, context);
            bar.iter().for_each(|bar| bar.inc(1));
            result
        })
    }
}
