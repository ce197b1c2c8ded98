//! Sends commands to devices. Knows nothing of what the output means.

pub mod allow;
pub mod ssh;
mod stop;

use std::time::Duration;

pub use stop::Stop;

const LONGEST_DURATION: Duration = Duration::from_secs(31 * 24 * 3600);

/// A flag's value such as `30s` or `2h`. A bare number is seconds.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    match seconds.or_else(|| humantime::parse_duration(text).ok()) {
        Some(time) if !time.is_zero() && time <= LONGEST_DURATION => Ok(time),
        Some(_) => Err("expected more than zero and at most 31 days".into()),
        None => Err("expected a time such as 30s, 5m or 2h".into()),
    }
}
