//! Where each message lands in the receiver's memory, and what it must hold.
//!
//! Each queue pair writes round a small ring of slots, and a slot always gets the same bytes. So
//! the requests never change, and the check does not depend on the order in which writes land.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

pub const LARGEST_MESSAGE: u32 = 64 << 20;
pub const MOST_QUEUE_PAIRS: u32 = 512;
pub const MOST_DEPTH: u32 = 8192;
/// The most that one sender may have a receiver pin.
const LARGEST_TARGET: usize = 1 << 30;
/// Small enough for a default memlock limit to hold several senders.
const RING: u32 = 256 << 10;
/// Room for one packet of the largest MTU.
pub const PROBE_AREA: usize = 4096;
const CACHE_LINE: usize = 64;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Layout {
    pub size: u32,
    pub queue_pairs: u32,
    slots: u32,
    seed: u64,
}

impl Layout {
    /// Every batch fills the ring at least once.
    pub fn new(size: u32, queue_pairs: u32, batch: u32, seed: u64) -> Self {
        Self { size, queue_pairs, slots: (RING / size).clamp(1, batch), seed }
    }

    pub fn validate(&self) -> Result<()> {
        ensure!(
            (1..=LARGEST_MESSAGE).contains(&self.size)
                && (1..=MOST_QUEUE_PAIRS).contains(&self.queue_pairs)
                && (1..=MOST_DEPTH).contains(&self.slots)
                && self.target_length() <= LARGEST_TARGET,
            "{} queue pairs of {}-byte messages need over 1 GiB at the receiver: lower --qps or --size",
            self.queue_pairs,
            self.size
        );
        Ok(())
    }

    fn stride(&self) -> usize {
        (self.size as usize).next_multiple_of(CACHE_LINE)
    }

    fn ring_length(&self) -> usize {
        self.stride() * self.slots as usize
    }

    pub fn source_length(&self) -> usize {
        self.ring_length().max(PROBE_AREA)
    }

    /// The probe area comes first, then a ring for each queue pair.
    pub fn target_length(&self) -> usize {
        self.target_offset(self.queue_pairs, 0)
    }

    pub fn source_offset(&self, message: u32) -> usize {
        (message % self.slots) as usize * self.stride()
    }

    pub fn target_offset(&self, queue_pair: u32, message: u32) -> usize {
        PROBE_AREA + queue_pair as usize * self.ring_length() + self.source_offset(message)
    }

    /// Bytes that differ by position and by run, and are never the zero of untouched memory.
    pub fn fill(&self, source: &mut [u8]) {
        let mut state = self.seed | 1;
        for word in source.chunks_mut(8) {
            state ^= state << 13;
            state ^= state >> 7;
            state ^= state << 17;
            word.copy_from_slice(&(state | 0x0101_0101_0101_0101).to_le_bytes()[..word.len()]);
        }
    }

    /// Compares every slot that `messages` (a count for each queue pair) must have reached.
    pub fn check(&self, target: &[u8], messages: &[u64]) -> Check {
        let mut source = vec![0; self.source_length()];
        self.fill(&mut source);
        let size = self.size as usize;
        let mut check = Check::default();
        for (queue_pair, &sent) in (0..self.queue_pairs).zip(messages) {
            for slot in (0..self.slots).filter(|&slot| u64::from(slot) < sent) {
                let expected = &source[self.source_offset(slot)..][..size];
                let found = &target[self.target_offset(queue_pair, slot)..][..size];
                check.compared += size as u64;
                if expected != found {
                    check.wrong +=
                        expected.iter().zip(found).filter(|(a, b)| a != b).count() as u64;
                }
            }
        }
        check
    }
}

/// Bytes.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Check {
    pub compared: u64,
    pub wrong: u64,
}

impl Check {
    pub fn passed(&self) -> bool {
        self.compared > 0 && self.wrong == 0
    }

    pub fn word(&self) -> &'static str {
        match self {
            Self { compared: 0, .. } => "nothing-arrived",
            Self { wrong: 0, .. } => "ok",
            _ => "corrupt",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(layout: &Layout, messages: u32) -> Vec<u8> {
        let mut source = vec![0; layout.source_length()];
        layout.fill(&mut source);
        let mut target = vec![0; layout.target_length()];
        let size = layout.size as usize;
        for queue_pair in 0..layout.queue_pairs {
            for message in 0..messages {
                target[layout.target_offset(queue_pair, message)..][..size]
                    .copy_from_slice(&source[layout.source_offset(message)..][..size]);
            }
        }
        target
    }

    #[test]
    fn faithful_writes_of_any_size_pass() {
        for size in [1, 63, 4096, 65_537, 1 << 20] {
            let layout = Layout::new(size, 3, 16, 7);
            assert!(layout.check(&written(&layout, 16), &[16; 3]).passed(), "{size}");
        }
    }

    #[test]
    fn one_wrong_byte_fails() {
        let layout = Layout::new(65_536, 2, 16, 7);
        let mut target = written(&layout, 16);
        *target.last_mut().unwrap() ^= 0x10;
        assert_eq!(layout.check(&target, &[16, 16]), Check { compared: 524_288, wrong: 1 });
    }

    #[test]
    fn writes_that_never_landed_or_came_from_another_run_fail() {
        let layout = Layout::new(100, 1, 4, 7);
        assert_eq!(layout.check(&written(&layout, 3), &[4]).wrong, 100);
        assert!(!layout.check(&written(&Layout::new(100, 1, 4, 9), 4), &[4]).passed());
        assert!(!layout.check(&written(&layout, 0), &[0]).passed());
    }

    #[test]
    fn a_sender_cannot_pin_unbounded_memory() {
        assert!(Layout::new(LARGEST_MESSAGE, 8, 1, 0).validate().is_ok());
        assert!(Layout::new(LARGEST_MESSAGE, 16, 1, 0).validate().is_err());
        assert!(Layout { size: 1, queue_pairs: 1, slots: 0, seed: 0 }.validate().is_err());
    }
}
