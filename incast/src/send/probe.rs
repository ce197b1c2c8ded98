//! A queue pair beside the load, in the same class, that times one small write after another.
//!
//! It outlives a failed load, and then finds which packet sizes still arrive.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use hdrhistogram::Histogram;

use super::pump::LONGEST_SLEEP;
use crate::control::Grant;
use crate::output::Line;
use crate::verbs::{Batch, QueuePair, Reaper, Region, Write};

pub const PROBE_BYTES: u32 = 8;
const PAUSE: Duration = Duration::from_millis(10);
/// Long enough for two resends at the default timeout, so that one lost packet decides nothing.
const ANSWER_PATIENCE: Duration = Duration::from_secs(4);
const LONGEST_NANOSECONDS: u64 = 60_000_000_000;

pub struct Probe {
    queue_pair: QueuePair,
    reaper: Reaper,
    source: Arc<Region>,
    grant: Grant,
    nanoseconds: Histogram<u64>,
    state: State,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Idle,
    Waiting,
    Broken,
}

impl Probe {
    pub fn new(
        queue_pair: QueuePair,
        reaper: Reaper,
        source: Arc<Region>,
        grant: Grant,
    ) -> Result<Self> {
        let nanoseconds = Histogram::new_with_max(LONGEST_NANOSECONDS, 3)?;
        Ok(Self { queue_pair, reaper, source, grant, nanoseconds, state: State::Idle })
    }

    pub fn measure(&mut self, end: Instant, stop: &AtomicBool) {
        let mut batch = self.batch(PROBE_BYTES);
        let running = || !stop.load(Relaxed) && Instant::now() < end;
        while running() && self.state == State::Idle {
            let posted = Instant::now();
            self.post(&mut batch);
            if self.settle(|| !stop.load(Relaxed)) {
                self.nanoseconds.saturating_record(posted.elapsed().as_nanos() as u64);
            }
            thread::sleep(PAUSE);
        }
    }

    /// Whether one packet of this many bytes is acknowledged. After a no, the answer is always no.
    pub fn passes(&mut self, length: u32) -> bool {
        let settle = |probe: &mut Self| {
            let deadline = Instant::now() + ANSWER_PATIENCE;
            probe.settle(|| Instant::now() < deadline)
        };
        if !settle(self) {
            return false;
        }
        self.post(&mut self.batch(length));
        settle(self)
    }

    fn batch(&self, length: u32) -> Batch {
        let (remote_address, remote_key) = (self.grant.address, self.grant.key);
        Batch::new(
            0,
            &self.source,
            &[Write { source_offset: 0, length, remote_address, remote_key }],
        )
    }

    fn post(&mut self, batch: &mut Batch) {
        self.state = self.queue_pair.post(batch).map_or(State::Broken, |()| State::Waiting);
    }

    /// Waits for the write in flight, if there is one, and says whether all is acknowledged.
    fn settle(&mut self, keep_waiting: impl Fn() -> bool) -> bool {
        while self.state == State::Waiting && keep_waiting() {
            self.state = match self.reaper.next(LONGEST_SLEEP) {
                Ok([]) => State::Waiting,
                Ok([completion]) if completion.status() == 0 => State::Idle,
                _ => State::Broken,
            };
        }
        self.state == State::Idle
    }

    pub fn print_latency(&self) {
        let mut line = Line::new("latency").with("probes", self.nanoseconds.len());
        if !self.nanoseconds.is_empty() {
            for (key, share) in
                [("p50_us", 0.5), ("p99_us", 0.99), ("p999_us", 0.999), ("max_us", 1.0)]
            {
                let microseconds = self.nanoseconds.value_at_quantile(share) as f64 / 1e3;
                line = line.with(key, format_args!("{microseconds:.1}"));
            }
        }
        line.print();
    }
}
