//! The order of a run: controls, the incast with its readings, and controls again.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::commands::SLACK;
use super::run::{Load, SMALL_MESSAGE, Sent};
use super::sniff::Sniffer;
use super::{End, Rail, Tool, TrafficArgs};
use crate::capture::Writer;
use crate::capture::phase::{CONTROL, INCAST, PREFLIGHT, SMALL_MESSAGES};
use crate::collect::progress::say;
use crate::collect::{Disk, Fleet, Request, Sink, Stop};

const SAMPLE_EVERY: Duration = Duration::from_secs(2);
const SMALL_RUN: Duration = Duration::from_secs(4);

pub struct Experiment<'a> {
    pub hosts: &'a mut Fleet,
    pub switches: Switches<'a>,
    pub tool: Tool,
    pub workload: &'a TrafficArgs,
    pub writer: &'a Writer,
    pub stop: &'a Stop,
}

pub struct Switches<'a> {
    pub fleet: &'a mut Fleet,
    /// The follow-up reads that the capture so far calls for.
    pub wanted: &'a (dyn Fn(&Fleet) -> Vec<Request> + Sync),
}

impl Experiment<'_> {
    /// How long the network is loaded.
    pub fn length(rails: &[Rail], workload: &TrafficArgs) -> Duration {
        let of = |rail: &Rail| {
            workload.duration + workload.control_duration() * 2 * rail.senders.len() as u32
        };
        rails.iter().map(of).sum()
    }

    /// Fails if a run cannot start. A transfer that fails is evidence, and Ctrl-C keeps what there is.
    pub fn run(mut self, rails: &[Rail]) -> Result<()> {
        let runs: usize = rails.iter().map(|rail| 1 + 2 * rail.senders.len()).sum();
        self.tool
            .install(Self::length(rails, self.workload) + SLACK * 3 * runs as u32, self.stop)?;
        let ended = self.in_order(rails);
        if self.stop.is_requested() { Ok(()) } else { ended }
    }

    /// The incasts follow one another, so that a switch's readings span them all.
    fn in_order(&mut self, rails: &[Rail]) -> Result<()> {
        let before = Disk::new(self.writer, Some(PREFLIGHT));
        self.switches.fleet.read_settings(&before);
        before.check()?;

        let mut working = Vec::new();
        for rail in rails {
            let senders = self.controls("Control", rail)?;
            if senders.is_empty() {
                say(&format!("No incast to {}, as no control run passed", rail.receiver));
            } else {
                working.push(Rail { receiver: rail.receiver.clone(), senders });
            }
        }
        working.iter().try_for_each(|rail| self.incast(rail))?;
        for rail in &working {
            if let Err(why) = self.controls("Closing control", rail) {
                say(&format!("{why:#}"));
            }
        }
        Ok(())
    }

    /// Each sender alone. Returns those that got through.
    fn controls(&mut self, title: &str, rail: &Rail) -> Result<Vec<End>> {
        let sink = Disk::new(self.writer, Some(CONTROL));
        let usual =
            TrafficArgs { duration: self.workload.control_duration(), ..self.workload.clone() };
        let small =
            TrafficArgs { size: SMALL_MESSAGE.into(), duration: SMALL_RUN, ..usual.clone() };
        self.focus(rail);
        self.hosts.sample(&sink);
        let mut passed = Vec::new();
        for sender in rail.senders.chunks(1).take_while(|_| !self.stop.is_requested()) {
            let alone = |title: &str, load: &TrafficArgs, sink: &Disk| {
                say(&format!(
                    "{title}: {} to {}, {} s",
                    sender[0],
                    rail.receiver,
                    load.duration.as_secs()
                ));
                let run = Load::start(&self.tool, (&rail.receiver, sender), load, sink, self.stop)?;
                anyhow::Ok(tell(run.finish()).remove(0))
            };
            let sent = alone(title, &usual, &sink)?;
            if sent.failure.is_none() {
                passed.extend_from_slice(sender);
            } else if sent.wants_small_messages && !self.stop.is_requested() {
                alone("Small messages", &small, &Disk::new(self.writer, Some(SMALL_MESSAGES)))?;
            }
        }
        self.hosts.sample(&sink);
        sink.check()?;
        Ok(passed)
    }

    fn incast(&mut self, rail: &Rail) -> Result<()> {
        anyhow::ensure!(!self.stop.is_requested(), "interrupted");
        let sink = &Disk::new(self.writer, Some(INCAST));
        let (senders, seconds) = (rail.senders.len(), self.workload.duration.as_secs());
        say(&format!("Incast: {senders} to {}, {seconds} s", rail.receiver));
        self.focus(rail);
        let sniff = |end| Sniffer::start(&self.tool, end, self.hosts.plan().sudo, sink);
        let mut sniffers: Vec<_> = rail.senders.iter().map(sniff).collect();
        sniffers.iter_mut().for_each(|sniffer| sniffer.wait_until_listening(self.stop));
        self.hosts.sample(sink);
        let ends = (&rail.receiver, &rail.senders[..]);
        let load = Load::start(&self.tool, ends, self.workload, sink, self.stop)?;
        let (end, over) = (Instant::now() + self.workload.duration, &Stop::default());
        thread::scope(|scope| {
            scope.spawn(|| sample_until(over, self.hosts, sink));
            scope.spawn(|| self.switches.read_under_load(end, over, sink));
            scope.spawn(|| Sniffer::finish_all(sniffers, over, sink));
            tell(load.finish());
            over.request();
        });
        Ok(sink.check()?)
    }

    /// Counts on this rail's NICs alone, so that each NIC is judged by its own load.
    fn focus(&mut self, rail: &Rail) {
        rail.ends().for_each(|end| self.hosts.limit_nics(&end.host, vec![end.nic.clone()]));
    }
}

fn tell(all: Vec<Sent>) -> Vec<Sent> {
    all.iter().filter_map(|sent| sent.failure.as_ref()).for_each(|why| say(&format!("  {why}")));
    all
}

/// The last sample comes after the load, for the before and after difference.
fn sample_until(over: &Stop, hosts: &mut Fleet, sink: &dyn Sink) {
    let mut due = Instant::now();
    loop {
        let is_last = over.is_requested();
        hosts.sample(sink);
        if is_last {
            return;
        }
        due = (due + SAMPLE_EVERY).max(Instant::now());
        over.sleep_until(due);
    }
}

impl Switches<'_> {
    /// Two readings in the first part of the load, then the follow-up reads that they call for.
    fn read_under_load(&mut self, end: Instant, over: &Stop, sink: &dyn Sink) {
        if self.fleet.members().next().is_none() {
            return;
        }
        let start = Instant::now();
        self.fleet.read_counters(sink);
        let cost = start.elapsed();
        over.sleep_until(start + end.saturating_duration_since(start) / 3);
        self.fleet.read_counters(sink);
        let requests = (self.wanted)(self.fleet);
        let window = end.saturating_duration_since(Instant::now()).saturating_sub(2 * cost);
        if !over.is_requested() && !window.is_zero() {
            if requests.is_empty() {
                over.sleep_until(Instant::now() + window);
                self.fleet.read_counters(sink);
            } else {
                self.fleet.read_closely(&requests, window, sink);
            }
        }
    }
}
