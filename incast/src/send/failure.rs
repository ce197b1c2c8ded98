//! Why a transfer failed, in plain words.

use std::io;
use std::time::Duration;

use super::probe::{PROBE_BYTES, Probe};
use crate::output::Line;
use crate::units::MTUS;

/// Just past the seven tries of the default timeout, so that the adapter gives up first if it will.
pub const STALL: Duration = Duration::from_secs(10);
const RETRIES_EXCEEDED: u32 = 12;

pub enum Failure {
    /// An `ibv_wc_status`.
    Completion(u32),
    Stalled,
    Verbs(io::Error),
    PeerGone(anyhow::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Verbs(error)
    }
}

impl Failure {
    /// Prints the failure and, for a stall, which packet sizes pass. Returns cause and remedy.
    pub fn explain(&self, probe: &mut Probe, mtu: u32) -> String {
        let (status, words) = match self {
            Self::Completion(status) => (Some(*status), status_in_words(*status).to_owned()),
            Self::Stalled => (None, format!("nothing was acknowledged for {} s", STALL.as_secs())),
            Self::Verbs(error) => (None, format!("the adapter failed ({error}): see dmesg")),
            Self::PeerGone(error) => (None, error.to_string()),
        };
        Line::new("error").with_known("status", status).with("text", &words).print();
        if !matches!(self, Self::Stalled | Self::Completion(RETRIES_EXCEEDED)) {
            return words;
        }
        let stall = Stall::find(mtu, |size| probe.passes(size));
        Line::new("stall")
            .with("cause", stall.cause())
            .with_known("passed_bytes", stall.passed)
            .with_known("failed_bytes", stall.failed)
            .print();
        stall.in_words()
    }
}

/// The largest packet that arrived after a stall, and the next size up, which did not.
#[derive(Debug, PartialEq)]
struct Stall {
    passed: Option<u32>,
    failed: Option<u32>,
}

impl Stall {
    fn find(mtu: u32, mut passes: impl FnMut(u32) -> bool) -> Self {
        let mut passed = None;
        for size in [PROBE_BYTES].into_iter().chain(MTUS).filter(|&size| size <= mtu) {
            if !passes(size) {
                return Self { passed, failed: Some(size) };
            }
            passed = Some(size);
        }
        Self { passed, failed: None }
    }

    fn cause(&self) -> &'static str {
        match (self.passed, self.failed) {
            (None, _) => "dead-path",
            // Every Ethernet hop carries 1,024 bytes, so a smaller limit is plain loss.
            (Some(1024..), Some(_)) => "mtu",
            _ => "loss",
        }
    }

    fn in_words(&self) -> String {
        let (passed, failed) = (self.passed.unwrap_or_default(), self.failed.unwrap_or_default());
        match self.cause() {
            "dead-path" => "not even small packets reach the receiver, so the path is dead: check \
                            the links, the route, both GIDs, any ACL on UDP 4791, and for a pause storm"
                .into(),
            "mtu" => format!(
                "packets of {passed} bytes arrive and packets of {failed} do not, so a hop's MTU \
                 is too small: raise it to 4200 or more, or run with --mtu {passed}"
            ),
            _ => format!(
                "the load stalled though single packets of {passed} bytes arrive: look for heavy \
                 loss, a pause storm, or one bad path among several"
            ),
        }
    }
}

fn status_in_words(status: u32) -> &'static str {
    match status {
        1 => "a message is longer than the port allows: lower --size",
        2 => "the adapter refused a request: see dmesg",
        4 | 8 => "the adapter may not read its own buffer: check dmesg for IOMMU faults",
        5 => "the queue pair was shut down with work in flight: see dmesg",
        7 => "the receiver's answer made no sense: check both adapters' firmware",
        9 => "the receiver refused a packet as invalid: check that both ends have the same MTU",
        10 => "the receiver refused access to its memory: check that it still runs",
        11 | 16 => "the receiver could not complete a write: see its dmesg",
        RETRIES_EXCEEDED => "the receiver acknowledged nothing through every retry",
        13 => "the receiver stayed not ready through every retry: see its dmesg",
        19 => "the adapter had a fatal error: see dmesg",
        20 => "the receiver's answer timed out: check the path back from it",
        _ => "the adapter reported an unusual error: see dmesg",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_packets_tell_a_black_hole_from_a_dead_path() {
        let with_hop = |largest| Stall::find(4096, |size| size <= largest);
        assert_eq!(with_hop(1400), Stall { passed: Some(1024), failed: Some(2048) });
        assert_eq!(
            [0, 300, 1400, 4000, 9000].map(|hop| with_hop(hop).cause()),
            ["dead-path", "loss", "mtu", "mtu", "loss"]
        );
    }

    #[test]
    fn no_packet_above_the_path_mtu_is_tried() {
        assert_eq!(Stall::find(1024, |size| size <= 1400).cause(), "loss");
    }
}
