//! `date`.

use crate::output::Output;
use crate::reader::{Match, Reader};
use crate::{Field, Value, show};

const DAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

pub static READER: Reader = Reader {
    view: "date",
    command: |command| {
        command.is(&["date"]) && !command.has(&["-d", "--date", "-r", "-s", "--set"])
            || show::asks(command, "clock")
    },
    detect: |context| {
        Match::Whole
            .when([is_default_form, is_translated, is_time_first].iter().any(|is| is(context.line)))
            .or(|| Match::Fits.when(is_time(context.line)))
    },
    read,
};

/// `Tue Nov  3 02:10:00 UTC 2026`, in any of the orders that English locales use.
fn is_default_form(line: &str) -> bool {
    line.get(..3).is_some_and(|day| DAYS.contains(&day))
        && line[3..].starts_with([' ', ','])
        && line.split_ascii_whitespace().count() <= 7
        && has_clock(line)
}

/// `Di 3. Nov 02:10:00 CET 2026` or `2026年 11月  3日 火曜日 02:10:00 JST`.
fn is_translated(line: &str) -> bool {
    let words =
        || line.split_ascii_whitespace().map(|word| word.trim_end_matches([',', '.', '年']));
    let is_year =
        |word: &str| word.len() == 4 && word.starts_with("20") && word.parse::<u16>().is_ok();
    let is_weekday =
        |word: &str| word.chars().count() <= 4 && word.chars().all(char::is_alphabetic);
    let is_zone = |word: &str| word.bytes().all(|byte| byte.is_ascii_uppercase() || byte < b':');
    (24..=64).contains(&line.len())
        && words().next().is_some_and(|first| is_weekday(first) || is_year(first))
        && words().count() == 6
        && words().any(is_year)
        && words().skip_while(|word| !has_clock(word)).nth(1).is_some_and(is_zone)
}

/// `18:57:38.347 UTC Mon Oct 19 2015`, as NX-OS has it.
fn is_time_first(line: &str) -> bool {
    matches!(line.as_bytes(), [_, _, b':', _, _, b':', _, _, b'.', ..])
        && line.splitn(3, ' ').nth(2).is_some_and(|day| {
            DAYS.iter().any(|name| day.starts_with(name))
                && day.split_ascii_whitespace().count() == 4
        })
}

fn has_clock(line: &str) -> bool {
    line.as_bytes().windows(7).any(|window| {
        matches!(
            window,
            [b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9']
        )
    })
}

/// Any form with a time of day, or seconds since 1970.
fn is_time(line: &str) -> bool {
    let seconds = line.split_once('.').map_or(line, |(whole, _)| whole);
    let epoch =
        seconds.len() == 10 && seconds.starts_with(['1', '2']) && line.parse::<f64>().is_ok();
    epoch || line.len() <= 64 && has_clock(line)
}

fn read(out: &mut Output) {
    if let Some(line) = out.lines().find(|line| is_time(line.trimmed())) {
        out.put(Field::Clock, "date", Value::Text(line.trimmed().into()), line.number);
    }
}

#[cfg(test)]
mod tests {
    use crate::Field;
    use crate::testing::{read, text};

    #[test]
    fn any_form_is_kept_as_printed() {
        for (command, printed) in [
            ("", "Tue Nov  3 02:10:00 UTC 2026"),
            ("", "Di 3. Nov 02:10:00 CET 2026"),
            ("", "mar. 03 nov. 2026 02:10:00 CET"),
            ("", "2026年 11月  3日 火曜日 02:10:00 JST"),
            ("date", "Tue 03 Nov 2026 02:10:00 AM CET"),
            ("date -Is", "2026-11-03T02:10:00+00:00"),
            ("date +%s.%N", "1793671800.250"),
        ] {
            assert_eq!(read(command, printed).records[0].get(Field::Clock), text(printed));
        }
    }
}
