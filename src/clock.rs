//! Time, in UTC. The only module that knows the date library.

use chrono::{DateTime, Month, NaiveDate, NaiveTime, SecondsFormat, Timelike, Utc, Weekday};

pub const DAY_MS: i64 = 86_400_000;

/// Minutes east of UTC. Any other abbreviation counts as UTC, which keeps intervals right.
#[rustfmt::skip]
const ZONES: &[(&str, i64)] = &[
    ("HST", -600), ("AKST", -540), ("AKDT", -480), ("PST", -480), ("PDT", -420), ("MST", -420),
    ("MDT", -360), ("CST", -360), ("CDT", -300), ("EST", -300), ("EDT", -240), ("AST", -240),
    ("ADT", -180), ("WEST", 60), ("BST", 60), ("CET", 60), ("CEST", 120), ("EET", 120),
    ("SAST", 120), ("EEST", 180), ("IDT", 180), ("MSK", 180), ("PKT", 300), ("IST", 330),
    ("WIB", 420), ("HKT", 480), ("SGT", 480), ("AWST", 480), ("JST", 540), ("KST", 540),
    ("ACST", 570), ("AEST", 600), ("ACDT", 630), ("AEDT", 660), ("NZST", 720), ("NZDT", 780),
];

/// Milliseconds since the Unix epoch.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Timestamp(pub i64);

impl Timestamp {
    pub fn now() -> Self {
        Self(Utc::now().timestamp_millis())
    }

    /// Reads what `date` prints, or a log's timestamp. With no zone, the time is taken as UTC.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        if let Some(time) = epoch(text) {
            return Some(time);
        }
        let mut parts = Parts::default();
        text.split_whitespace().try_for_each(|word| parts.add(word.trim_end_matches(',')))?;
        parts.finish()
    }

    pub fn seconds_since(self, earlier: Self) -> f64 {
        (self.0 - earlier.0) as f64 / 1000.0
    }
}

/// RFC 3339, with milliseconds only where there are any.
impl std::fmt::Display for Timestamp {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let time = DateTime::from_timestamp_millis(self.0).unwrap_or_default();
        f.write_str(&time.to_rfc3339_opts(SecondsFormat::AutoSi, true))
    }
}

/// Milliseconds since midnight, from `02:10:00` with or without a fraction.
pub fn time_of_day(text: &str) -> Option<i64> {
    let time = NaiveTime::parse_from_str(&text.replace(',', "."), "%H:%M:%S%.f").ok()?;
    Some(i64::from(time.num_seconds_from_midnight() * 1000 + time.nanosecond() / 1_000_000))
}

/// `date +%s`, `+%s.%N`, `+%s%3N` and `+%s%N`.
fn epoch(text: &str) -> Option<Timestamp> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let fits = whole.len() == 10 || fraction.is_empty() && [13, 16, 19].contains(&whole.len());
    if !fits || !whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    format!("{whole}{fraction}000")[..13].parse().ok().map(Timestamp)
}

/// Locales order the words of a date differently, but each word shows what it is.
#[derive(Default)]
struct Parts {
    year: Option<i32>,
    month: Option<u32>,
    day: Option<u32>,
    time: Option<i64>,
    afternoon: Option<bool>,
    minutes_east: Option<i64>,
}

fn once<T>(slot: &mut Option<T>, value: T) -> Option<()> {
    slot.replace(value).is_none().then_some(())
}

impl Parts {
    fn add(&mut self, word: &str) -> Option<()> {
        match *word.as_bytes() {
            [b'+' | b'-', ..] => self.add_offset(word),
            [b'0'..=b'9', _, _, _, b'-' | b'/' | b'.', ..] => self.add_date(word),
            [b'0'..=b'9', ..] if word.contains(':') => self.add_time(word),
            [b'0'..=b'9', _, _, _] => once(&mut self.year, word.parse().ok()?),
            [b'0'..=b'9'] | [b'0'..=b'9', _] => once(&mut self.day, word.parse().ok()?),
            _ => self.add_name(word),
        }
    }

    fn add_date(&mut self, word: &str) -> Option<()> {
        let (date, time) = word.split_once(['T', '_']).unwrap_or((word, ""));
        let mut numbers = date.splitn(3, ['-', '/', '.']);
        once(&mut self.year, numbers.next()?.parse().ok()?)?;
        once(&mut self.month, numbers.next()?.parse().ok()?)?;
        once(&mut self.day, numbers.next()?.parse().ok()?)?;
        if time.is_empty() { Some(()) } else { self.add_time(time) }
    }

    fn add_time(&mut self, word: &str) -> Option<()> {
        let (time, zone) = word.split_at(word.find(['+', '-', 'Z']).unwrap_or(word.len()));
        once(&mut self.time, time_of_day(time)?)?;
        if zone.is_empty() || zone == "Z" { Some(()) } else { self.add_offset(zone) }
    }

    fn add_offset(&mut self, word: &str) -> Option<()> {
        let digits = word[1..].replace(':', "");
        let number = i64::from(digits.parse::<u16>().ok()?);
        let minutes = match digits.len() {
            2 => number * 60,
            4 => number / 100 * 60 + number % 100,
            _ => return None,
        };
        self.minutes_east = Some(if word.starts_with('-') { -minutes } else { minutes });
        Some(())
    }

    fn add_name(&mut self, word: &str) -> Option<()> {
        if let Ok(month) = word.parse::<Month>() {
            return once(&mut self.month, month.number_from_month());
        }
        if word.eq_ignore_ascii_case("am") || word.eq_ignore_ascii_case("pm") {
            return once(&mut self.afternoon, word.eq_ignore_ascii_case("pm"));
        }
        if self.time.is_some() && word.len() <= 5 && word.bytes().all(|b| b.is_ascii_uppercase()) {
            let known = ZONES.iter().find(|(name, _)| *name == word);
            self.minutes_east.get_or_insert(known.map_or(0, |zone| zone.1));
            return Some(());
        }
        word.parse::<Weekday>().ok().map(drop)
    }

    fn finish(self) -> Option<Timestamp> {
        let date = NaiveDate::from_ymd_opt(self.year?, self.month?, self.day?)?;
        let time = match self.afternoon {
            Some(afternoon) => self.time? % (DAY_MS / 2) + i64::from(afternoon) * (DAY_MS / 2),
            None => self.time?,
        };
        let midnight = date.and_time(NaiveTime::MIN).and_utc().timestamp_millis();
        Some(Timestamp(midnight + time - self.minutes_east.unwrap_or(0) * 60_000))
    }
}

#[cfg(test)]
mod tests {
    use super::Timestamp;

    #[test]
    fn every_common_form_of_one_instant_agrees() {
        for text in [
            "Tue Nov  3 00:10:00 UTC 2026",
            "Tue Nov  3 12:10:00 AM UTC 2026",
            "Mon 02 Nov 2026 04:10:00 PM PST",
            "Tue  3 Nov 01:10:00 CET 2026",
            "Tue Nov  3 08:10:00 +08 2026",
            "Tue, 03 Nov 2026 05:40:00 +0530",
            "2026-11-02T19:10:00-05:00",
            "2026-11-03T00:10:00,000000123+00:00",
            "2026-11-03 00:10:00.000",
            "2026.11.03 00:10:00",
            "1793664600",
            "1793664600.000412",
            "1793664600000",
        ] {
            let read = Timestamp::parse(text).map(|time| time.to_string());
            assert_eq!(read.as_deref(), Some("2026-11-03T00:10:00Z"), "{text}");
        }
    }

    #[test]
    fn anything_less_or_more_than_a_date_is_refused() {
        for text in [
            "",
            "42",
            "02:10:00",
            "Tue Nov  3 02:10:00 UTC 202",
            "Tue Nov  3 02:10:00 UTC 20",
            "Mon Feb 30 02:10:00 UTC 2026",
            "03/11/2026 02:10:00",
            "Last login: Mon Nov  2 18:02:11 2026",
        ] {
            assert_eq!(Timestamp::parse(text), None, "{text}");
        }
    }
}
