//! When the next batch may be posted. All times count from the start of the run.

use std::time::Duration;

use crate::units::Burst;

/// A late wake-up is made good, but a stall does not earn a flood.
const CATCH_UP: Duration = Duration::from_millis(10);

pub struct Pace {
    pub end: Duration,
    gap: Duration,
    burst: Option<Burst>,
    next: Duration,
}

impl Pace {
    pub fn new(end: Duration, batches_per_second: Option<f64>, burst: Option<Burst>) -> Self {
        let gap =
            batches_per_second.map_or(Duration::ZERO, |rate| Duration::from_secs_f64(rate.recip()));
        Self { end, gap, burst, next: Duration::ZERO }
    }

    /// Takes the turn that is due at `now`, or says when to ask again.
    pub fn take_turn(&mut self, now: Duration) -> Result<(), Duration> {
        if now >= self.end {
            return Err(Duration::MAX);
        }
        let mut earliest = now.saturating_sub(CATCH_UP);
        if let Some(Burst { on, off }) = self.burst {
            let into_period = Duration::from_nanos((now.as_nanos() % (on + off).as_nanos()) as u64);
            let period_start = now - into_period;
            if into_period >= on {
                return Err((period_start + on + off).min(self.end));
            }
            earliest = earliest.max(period_start);
        }
        if now < self.next {
            return Err(self.next.min(self.end));
        }
        self.next = self.next.max(earliest) + self.gap;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    /// The milliseconds at which an eager sender posts, if it wakes `late` every time.
    fn turns(mut pace: Pace, late: Duration) -> Vec<u128> {
        let (mut now, mut turns) = (Duration::ZERO, Vec::new());
        while now < pace.end {
            match pace.take_turn(now) {
                Ok(()) => turns.push(now.as_millis()),
                Err(then) => now = then + late,
            }
        }
        turns
    }

    #[test]
    fn the_rate_holds_through_late_wake_ups() {
        let pace = || Pace::new(1000 * MS, Some(1000.0), None);
        assert_eq!(turns(pace(), Duration::ZERO).len(), 1000);
        assert!((995..=1000).contains(&turns(pace(), 3 * MS).len()));
    }

    #[test]
    fn a_stall_earns_no_flood() {
        let mut pace = Pace::new(10_000 * MS, Some(1000.0), None);
        let turns = (0..5000).take_while(|_| pace.take_turn(5000 * MS).is_ok()).count();
        assert_eq!(turns, 11);
    }

    #[test]
    fn nothing_is_posted_between_bursts_or_saved_up_for_the_next() {
        let pace = Pace::new(25 * MS, Some(1000.0), Some(Burst { on: 2 * MS, off: 8 * MS }));
        assert_eq!(turns(pace, Duration::ZERO), [0, 1, 10, 11, 20, 21]);
    }

    #[test]
    fn with_no_limit_only_the_end_stops_it() {
        let mut pace = Pace::new(MS, None, None);
        assert!((0..1000).all(|_| pace.take_turn(MS / 2).is_ok()));
        assert!(pace.take_turn(MS).is_err());
    }
}
