//! Sizes, rates and times as people type them.

use std::time::Duration;

use crate::layout::LARGEST_MESSAGE;

pub const LONGEST_TIME: Duration = Duration::from_secs(3600);
pub const MTUS: [u32; 5] = [256, 512, 1024, 2048, 4096];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Burst {
    pub on: Duration,
    pub off: Duration,
}

fn number_and_unit(text: &str) -> Option<(f64, String)> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    Some((number.trim().parse().ok()?, unit.trim().to_ascii_lowercase()))
}

pub fn size(text: &str) -> Result<u32, String> {
    let bytes = number_and_unit(text).and_then(|(number, unit)| match unit.as_str() {
        "" | "b" => Some(number),
        "k" | "kb" | "kib" => Some(number * 1024.0),
        "m" | "mb" | "mib" => Some(number * 1024.0 * 1024.0),
        _ => None,
    });
    bytes
        .filter(|bytes| bytes.fract() == 0.0 && (1.0..=LARGEST_MESSAGE.into()).contains(bytes))
        .map(|bytes| bytes as u32)
        .ok_or_else(|| format!("give 1 byte to {}M, as 4096 or 64K", LARGEST_MESSAGE >> 20))
}

/// Bits per second. The unit is required, since a bare 25 could mean anything.
pub fn rate(text: &str) -> Result<f64, String> {
    let rate = number_and_unit(text).and_then(|(number, unit)| {
        let (prefix, rest) = unit.split_at_checked(1)?;
        let scale = match prefix {
            "k" => 1e3,
            "m" => 1e6,
            "g" => 1e9,
            _ => return None,
        };
        let in_bytes = text.contains('B');
        (!in_bytes && ["", "b", "bps", "b/s", "bit", "bit/s"].contains(&rest))
            .then_some(number * scale)
    });
    rate.filter(|rate| (1e3..=1e13).contains(rate))
        .ok_or_else(|| "give bits per second with a unit, as 500M or 25G".into())
}

/// A bare number is seconds.
pub fn duration(text: &str) -> Result<Duration, String> {
    let time = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    time.filter(|time| (Duration::from_micros(100)..=LONGEST_TIME).contains(time))
        .ok_or_else(|| "give 100us to 1h, as 500ms, 30s or 5m".into())
}

pub fn burst(text: &str) -> Result<Burst, String> {
    let (on, off) = text.split_once('/').ok_or("give two times, as 10ms/90ms")?;
    Ok(Burst { on: duration(on)?, off: duration(off)? })
}

pub fn mtu(text: &str) -> Result<u32, String> {
    let mtu = text.parse().ok().filter(|mtu| MTUS.contains(mtu));
    mtu.ok_or_else(|| "a RoCE MTU is 256, 512, 1024, 2048 or 4096, not the interface's MTU".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_binary_and_rates_decimal() {
        assert_eq!(["1", "64K", "1.5 MiB"].map(size), [Ok(1), Ok(65_536), Ok(1_572_864)]);
        assert_eq!(["500M", "2.5Gb/s", "64kbit"].map(rate), [Ok(5e8), Ok(2.5e9), Ok(64e3)]);
    }

    #[test]
    fn a_time_without_a_unit_is_seconds() {
        assert_eq!(duration("30"), duration("30s"));
        let (on, off) = (Duration::from_millis(10), Duration::from_secs(1));
        assert_eq!(burst("10ms/1s"), Ok(Burst { on, off }));
    }

    #[test]
    fn what_is_ambiguous_or_out_of_range_is_refused() {
        for text in ["", "0", "-1", "0.5", "1G", "65M", "nan", "é"] {
            assert!(size(text).is_err(), "{text}");
        }
        for text in ["25", "0G", "1GB/s", "inf", "1é", "G"] {
            assert!(rate(text).is_err(), "{text}");
        }
        for text in ["0", "-1", "2h", "nan", "1e99"] {
            assert!(duration(text).is_err(), "{text}");
        }
        assert!(mtu("9000").is_err() && burst("10ms").is_err());
    }
}
