//! Many runs at once, each from one NIC to another. What goes wrong in one touches no other.

use std::thread;
use std::time::Duration;

use super::run::{Load, Manner, SMALL_MESSAGE};
use super::{End, Tool, TrafficArgs};
use crate::capture::{Outcome, phase};
use crate::collect::ssh::Ran;
use crate::collect::{Memory, Sink, Stop};

pub struct Pairs<'a> {
    pub tool: &'a Tool,
    pub load: &'a TrafficArgs,
    /// How long a program may take to start, or go on after its time.
    pub patience: Duration,
    pub sink: &'a dyn Sink,
    pub stop: &'a Stop,
}

/// `lane` is added to the TCP port, so that a host can receive on several NICs.
pub struct Pair<'a> {
    pub from: &'a End,
    pub to: &'a End,
    pub lane: u16,
    /// With perftest, latency takes a run of its own.
    pub with_latency: bool,
}

pub struct Ended {
    /// Absent when the receiver never listened.
    pub sent: Option<Ran>,
    pub failure: Option<String>,
    /// The sender did not end in time, or with no sender, the receiver did not listen in time.
    pub hung: bool,
}

impl Pairs<'_> {
    pub fn run(&self, pairs: &[Pair]) -> Vec<Ended> {
        at_once(pairs, |pair| self.one(pair))
    }

    fn one(&self, pair: &Pair) -> Ended {
        let load =
            TrafficArgs { port: self.load.port.saturating_add(pair.lane), ..self.load.clone() };
        let (ended, stalled) = self.attempt(pair, &load, false);
        if self.stop.is_requested() || ended.hung {
            return ended;
        }
        if stalled {
            self.attempt(pair, &TrafficArgs { size: SMALL_MESSAGE.into(), ..load }, false);
        } else if pair.with_latency && ended.failure.is_none() && self.tool.times_latency_apart() {
            self.attempt(pair, &load, true);
        }
        ended
    }

    /// Also says whether small messages should be tried.
    fn attempt(&self, pair: &Pair, load: &TrafficArgs, latency: bool) -> (Ended, bool) {
        let (outputs, manner) = (Memory::default(), Manner { patience: self.patience, latency });
        let ends = (pair.to, std::slice::from_ref(pair.from));
        let result = Load::start_as(manner, self.tool, ends, load, &outputs, self.stop);
        let (failure, stalled) = match result.map(|run| run.finish().remove(0)) {
            Ok(sent) => (sent.failure, sent.wants_small_messages),
            Err(why) => (Some(format!("{why:#}")), false),
        };
        let outputs = outputs.into_inner();
        let last = outputs.last().map(|(_, ran)| &ran.outcome);
        let hung = matches!(last, Some(Outcome::Failed(why)) if why == phase::HUNG);
        let sent = outputs.iter().find(|(host, _)| *host == pair.from.host).map(|it| it.1.clone());
        outputs.into_iter().for_each(|(host, ran)| self.sink.save(&host, ran));
        (Ended { sent, failure, hung }, stalled)
    }
}

/// A thread for each, since they only wait and must overlap. The results keep their order.
pub(super) fn at_once<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    thread::scope(|scope| {
        let threads: Vec<_> = items.iter().map(|item| scope.spawn(|| work(item))).collect();
        let joined = threads.into_iter().map(|thread| thread.join());
        joined.map(|done| done.unwrap_or_else(|panic| std::panic::resume_unwind(panic))).collect()
    })
}
