//! The hot loop. It allocates nothing and builds nothing: each completion frees one batch, which
//! is posted again as it stands.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::failure::{Failure, STALL};
use super::pace::Pace;
use crate::cli::SendArgs;
use crate::verbs::{Batch, QueuePair, Reaper};

/// How soon a sleeping thread notices that the run was stopped.
pub const LONGEST_SLEEP: Duration = Duration::from_millis(250);

pub struct Lane {
    queue_pair: QueuePair,
    batch: Batch,
    completed: u64,
}

impl Lane {
    /// The batch's id is the lane's position in its pump.
    pub fn new(queue_pair: QueuePair, batch: Batch) -> Self {
        Self { queue_pair, batch, completed: 0 }
    }
}

/// One thread's queue pairs.
pub struct Pump {
    lanes: Vec<Lane>,
    reaper: Reaper,
    pace: Pace,
    /// A lane's position, once for each batch that its queue has room for.
    room: VecDeque<usize>,
    batch: u64,
    batch_bytes: u64,
    pub ran_for: Duration,
}

impl Pump {
    pub fn new(lanes: Vec<Lane>, reaper: Reaper, pace: Pace, args: &SendArgs, batch: u32) -> Self {
        let room = (0..args.depth / batch).flat_map(|_| 0..lanes.len()).collect();
        let (batch, batch_bytes) = (batch.into(), (batch * args.size).into());
        Self { lanes, reaper, pace, room, batch, batch_bytes, ran_for: Duration::ZERO }
    }

    /// Posts until the pace's end, then waits for what is in flight.
    pub fn run(
        &mut self,
        start: Instant,
        acknowledged: &AtomicU64,
        stop: &AtomicBool,
    ) -> Result<(), Failure> {
        let all_room = self.room.len();
        let (mut bytes, mut moved_at, mut moved) = (0, Duration::ZERO, false);
        while !stop.load(Relaxed) {
            let now = start.elapsed();
            self.ran_for = now;
            let idle = self.room.len() == all_room;
            if idle && now >= self.pace.end {
                break;
            } else if idle || moved {
                moved_at = now;
            } else if now - moved_at > STALL {
                return Err(Failure::Stalled);
            }

            let mut patience = LONGEST_SLEEP;
            while let Some(&lane) = self.room.front() {
                if let Err(then) = self.pace.take_turn(now) {
                    patience = patience.min(then - now);
                    break;
                }
                let Lane { queue_pair, batch, .. } = &mut self.lanes[lane];
                queue_pair.post(batch)?;
                self.room.pop_front();
            }

            let completions = self.reaper.next(patience)?;
            moved = !completions.is_empty();
            for completion in completions {
                if completion.status() != 0 {
                    self.ran_for = start.elapsed();
                    return Err(Failure::Completion(completion.status()));
                }
                self.lanes[completion.id() as usize].completed += 1;
                self.room.push_back(completion.id() as usize);
                bytes += self.batch_bytes;
            }
            acknowledged.store(bytes, Relaxed);
        }
        Ok(())
    }

    /// Acknowledged, for each queue pair.
    pub fn messages(&self) -> impl Iterator<Item = u64> {
        self.lanes.iter().map(|lane| lane.completed * self.batch)
    }
}
