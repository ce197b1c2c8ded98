//! Time, in UTC. The only module that knows the date library.

mod log_line;
mod names;

use std::time::Duration;

use jiff::civil::{Date, Time};
use jiff::fmt::strtime;
pub use log_line::LogStamp;

pub const DAY_MS: i64 = 86_400_000;

/// A date's words, once its month is in English and its weekday is gone. `03/11/2026` is none
/// of them, since it means two days.
#[rustfmt::skip]
const DATES: [&str; 12] = [
    "%b %d %Y", "%d %b %Y", "%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d. %b %Y", "%Y年 %m月 %d日",
    "%Y. %m. %d.", "%Y %b %d", "%Y %d %b", "%b %Y %d", "%d %Y %b",
];
const TIMES: [&str; 2] = ["%H:%M:%S%.f", "%I:%M:%S%.f %p"];
const OFFSETS: [&str; 3] = ["%z", "%:z", "%:::z"];

/// Milliseconds since the Unix epoch.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Timestamp(pub i64);

impl Timestamp {
    pub fn now() -> Self {
        Self(jiff::Timestamp::now().as_millisecond())
    }

    /// Reads what `date` prints, or a log's timestamp. With no zone, or the name of one that
    /// means several, the time is taken as UTC, which keeps a device's intervals right.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        epoch(text).or_else(|| Parts::of(text)?.instant())
    }

    /// What the clock on the wall showed, as if that were UTC.
    pub fn parse_local(text: &str) -> Option<Self> {
        Parts { offset: None, zone: None, ..Parts::of(text.trim())? }.instant()
    }

    pub fn seconds_since(self, earlier: Self) -> f64 {
        (self.0 - earlier.0) as f64 / 1000.0
    }
}

/// RFC 3339, with milliseconds only where there are any.
impl std::fmt::Display for Timestamp {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let time = jiff::Timestamp::from_millisecond(self.0).unwrap_or_default();
        let digits = if self.0 % 1000 == 0 { 0 } else { 3 };
        write!(f, "{time:.digits$}")
    }
}

/// The window to use where `least` is needed. One far shorter than that was chosen on purpose.
pub fn lengthened(asked: Duration, least: Duration) -> Duration {
    if asked >= least / 2 { asked.max(least) } else { asked }
}

/// Milliseconds since midnight, from `14:10:00` or `02:10:00 PM`, with or without a fraction.
pub fn time_of_day(text: &str) -> Option<i64> {
    let text = text.replace(',', ".");
    let time = TIMES.iter().find_map(|format| Time::strptime(format, &text).ok())?;
    Some(time.duration_since(Time::midnight()).as_millis() as i64)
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

/// Locales put the time and the zone anywhere among the words of the date, so each of the three
/// is matched with its formats apart.
#[derive(Default)]
struct Parts<'a> {
    date: Vec<&'a str>,
    time: Vec<&'a str>,
    offset: Option<&'a str>,
    zone: Option<&'a str>,
}

impl<'a> Parts<'a> {
    fn of(text: &'a str) -> Option<Self> {
        let mut parts = Self::default();
        for word in text.split_whitespace().map(|word| word.trim_matches([',', '(', ')'])) {
            let offset = word.trim_start_matches("UTC").trim_start_matches("GMT");
            if offset.starts_with(['+', '-']) {
                parts.offset = Some(offset);
            } else if word.contains(':') {
                parts.add_time(word);
            } else if word.eq_ignore_ascii_case("am") || word.eq_ignore_ascii_case("pm") {
                parts.time.push(word);
            } else if !parts.time.is_empty() && names::is_zone(word) {
                parts.zone = Some(word);
            } else {
                parts.date.push(word);
            }
        }
        (parts.date.len() <= 4).then_some(parts)
    }

    /// `02:10:00`, which may have a date before it and an offset after it with no space.
    fn add_time(&mut self, word: &'a str) {
        let (date, time) = word.split_once(['T', '_']).unwrap_or(("", word));
        let (time, offset) = time.split_at(time.find(['+', '-', 'Z']).unwrap_or(time.len()));
        self.date.extend(Some(date).filter(|date| !date.is_empty()));
        self.time.push(time);
        self.offset = Some(offset).filter(|offset| !["", "Z"].contains(offset)).or(self.offset);
    }

    fn instant(&self) -> Option<Timestamp> {
        let words = names::in_english(&self.date)?;
        let mut dates = DATES.iter().filter_map(|format| Date::strptime(format, &words).ok());
        // `%Y` also takes the start of a year that was cut.
        let date = dates.find(|date| date.year() >= 1000)?;
        let seconds_east = match self.offset {
            Some(text) => {
                OFFSETS.iter().find_map(|it| strtime::parse(it, text).ok()?.offset())?.seconds()
            }
            None => self.zone.map_or(0, names::minutes_east) * 60,
        };
        let midnight = date.duration_since(Date::constant(1970, 1, 1)).as_millis() as i64;
        let time = time_of_day(&self.time.join(" "))?;
        Some(Timestamp(midnight + time - i64::from(seconds_east) * 1000))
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
            "2026/11/03_00:10:00",
            "Tuesday 03 November 2026 12:10:00 am UTC",
            "Tue, Nov  3, 2026 12:10:00 AM",
            "00:10:00.000 UTC Tue Nov 3 2026",
            "TUE NOV 3 00:10:00 GMT 2026",
            "Tue Nov  3 01:10:00 2026 +0100 CET",
            "1793664600",
            "1793664600.000412",
            "1793664600000",
        ] {
            let read = Timestamp::parse(text).map(|time| time.to_string());
            assert_eq!(read.as_deref(), Some("2026-11-03T00:10:00Z"), "{text}");
        }
    }

    #[test]
    fn date_is_read_in_other_languages() {
        for text in [
            "Di 3. Mär 01:10:00 CET 2026",
            "mar. 03 mars 2026 01:10:00 CET",
            "mardi 3 mars 2026, 01:10:00 (UTC+0100)",
            "mar 03 mar 2026 01:10:00 CET",
            "mar 3 mar 2026, 01:10:00, CET",
            "di  3 mrt 2026  1:10:00 CET",
            "Вт 03 мар 2026 03:10:00 MSK",
            "2026年  3月  3日 火曜日 09:10:00 JST",
            "2026年 03月 03日 星期二 08:10:00 HKT",
            "2026. 03. 03. (화) 09:10:00 KST",
        ] {
            let read = Timestamp::parse(text).map(|time| time.to_string());
            assert_eq!(read.as_deref(), Some("2026-03-03T00:10:00Z"), "{text}");
        }
        let spanish_tuesday = Timestamp::parse("mar 08 dic 2026 00:10:00 UTC").unwrap();
        assert_eq!(spanish_tuesday.to_string(), "2026-12-08T00:10:00Z");
    }

    #[test]
    fn a_zone_name_with_two_meanings_moves_no_time() {
        for zone in ["CST", "CDT", "IST"] {
            let read = Timestamp::parse(&format!("Tue Nov  3 08:10:00.250 {zone} 2026")).unwrap();
            assert_eq!(read.to_string(), "2026-11-03T08:10:00.250Z");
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
            "03/11/26 02:10:00",
            "2026-11-03 02:10",
            "mar 08 xyz 2026 00:10:00",
            "Last login: Mon Nov  2 18:02:11 2026",
        ] {
            assert_eq!(Timestamp::parse(text), None, "{text}");
        }
    }
}
