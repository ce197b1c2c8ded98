//! Numbers, sizes, speeds and lists, as devices print them.

use nom::bytes::complete::tag;
use nom::character::complete::{char, digit1, one_of, space0, u8 as small};
use nom::combinator::{all_consuming, opt};
use nom::multi::fold_many0;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::Value;

/// A whole number in decimal, or in hexadecimal after `0x`.
#[inline]
pub fn count(text: &str) -> Option<u64> {
    match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => u64::from_str_radix(&text[2..], 16).ok(),
        [b'0'..=b'9', ..] => text.parse().ok(),
        _ => None,
    }
}

/// What follows the number that the text starts with, and that number. Bytes are quicker to match.
fn decimal(text: &str) -> Option<(&str, &str)> {
    let exponent = (one_of("eE"), opt(one_of("+-")), digit1);
    let found: IResult<_, _, ()> =
        (opt(char('-')), digit1, opt((char('.'), digit1)), opt(exponent)).parse(text.as_bytes());
    let (number, rest) = text.split_at(text.len() - found.ok()?.0.len());
    Some((rest, number))
}

/// The number that the text starts with, and what follows it, trimmed: `16GT/s` or `-2.5 dBm`.
pub fn leading(text: &str) -> Option<(f64, &str)> {
    let (rest, digits) = decimal(text)?;
    let number: f64 = digits.parse().ok()?;
    number.is_finite().then(|| (number, rest.trim_ascii_start()))
}

/// A count where the number is whole.
pub fn plain(number: f64) -> Value<'static> {
    let exact = number >= 0.0 && number.fract() == 0.0 && number < 9e15;
    if exact { Value::Count(number as u64) } else { Value::Number(number) }
}

/// A number and nothing else, but for a percent sign or a binary unit of size: `146.48 KB`.
pub fn quantity(text: &str) -> Option<Value<'static>> {
    if let Some(count) = count(text) {
        return Some(Value::Count(count));
    }
    let (unit, digits) = decimal(text)?;
    let power = match unit.trim_ascii_start() {
        "" | "%" | "B" | "b" | "Bytes" | "bytes" | "Byte" => 0,
        "KB" | "KiB" | "kB" => 1,
        "MB" | "MiB" => 2,
        "GB" | "GiB" => 3,
        "TB" | "TiB" => 4,
        "PB" | "PiB" => 5,
        _ => return None,
    };
    let number = || digits.parse().ok().filter(|number: &f64| number.abs() < 1e30);
    if power == 0 {
        return count(digits).map(Value::Count).or_else(|| number().map(plain));
    }
    let number = number()?;
    let scale = (1u64 << (10 * power)) as f64;
    let decimals = digits.bytes().rev().position(|byte| byte == b'.').unwrap_or(0).min(20);
    Some(Value::Rounded { value: number * scale, step: scale / 10f64.powi(decimals as i32) })
}

/// Every number that stands as a word in the text. Versions, addresses and names hold none.
pub fn all_in<'v>(text: &str) -> impl Iterator<Item = Value<'v>> {
    let is_break = |c: char| c.is_whitespace() || ",;=()[]<>#".contains(c);
    text.split(is_break).filter_map(|word| {
        let word = word.trim_end_matches(['.', ':']);
        quantity(word).or_else(|| {
            let (number, unit) = leading(word.strip_prefix('x').unwrap_or(word))?;
            unit.chars().all(|c| c.is_alphabetic() || c == '/').then(|| plain(number))
        })
    })
}

/// A link speed in Gb/s: `400G`, `100M`, `100000Mb/s`, `100 Gb/sec (4X EDR)`.
pub fn speed(text: &str) -> Option<Value<'static>> {
    let (number, unit) = leading(text)?;
    let gigabits = match unit.bytes().next()? {
        b'M' => number / 1000.0,
        b'G' => number,
        b'T' => number * 1000.0,
        _ => return None,
    };
    (gigabits > 0.0).then(|| plain(gigabits))
}

/// Whether this is a size whose unit was lost, as when it wraps onto a line that is missing.
pub fn lacks_unit(size: &str) -> bool {
    matches!(size.as_bytes(), [.., b'0'..=b'9']) && size.bytes().any(|byte| byte == b'.')
}

/// A cable's length: `3m`, `1.5`, `2 km`. Zero means that the module does not say.
pub fn metres(text: &str) -> Option<Value<'static>> {
    let (number, unit) = leading(text).filter(|&(number, _)| number > 0.0)?;
    Some(plain(if unit.starts_with("km") { number * 1000.0 } else { number }))
}

/// Optical power, from `0.86 mW / -0.64 dBm` or `-13.3 dBm`. No light is -40, as modules have it.
pub fn dbm(text: &str) -> Option<Value<'static>> {
    let level = text.strip_suffix("dBm")?.rsplit('/').next()?.trim_ascii();
    Some(Value::Number(if level == "-inf" { -40.0 } else { leading(level)?.0 }))
}

/// Seconds, from `3 days, 18:40:31`, `2:05` (hours and minutes) or `1 week, 14 min`.
pub fn duration(text: &str) -> Option<Value<'static>> {
    let units = [("w", 604_800.0), ("d", 86_400.0), ("h", 3600.0), ("m", 60.0), ("s", 1.0)];
    let seconds = |part: &str| -> Option<f64> {
        if part.contains(':') {
            let fields = part.split(':').zip([3600.0, 60.0, 1.0]);
            return fields.map(|(field, scale)| Some(leading(field)?.0 * scale)).sum();
        }
        let (number, unit) = leading(part)?;
        units.iter().find(|(name, _)| unit.starts_with(name)).map(|(_, scale)| number * scale)
    };
    text.split(',').map(|part| seconds(part.trim_ascii())).sum::<Option<f64>>().map(plain)
}

fn span(text: &str) -> IResult<&str, u64> {
    (small, opt(preceded(char('-'), small)))
        .map_opt(|(first, last)| {
            let last = last.unwrap_or(first);
            (first <= last && last < 64).then(|| (u64::MAX >> (63 - last)) & (u64::MAX << first))
        })
        .parse(text)
}

/// A list of numbers under 64, such as `0,3` or `24-31`, as bits. `-` and `none` are empty.
pub fn set(text: &str) -> Option<u64> {
    if text == "-" || text.eq_ignore_ascii_case("none") {
        return Some(0);
    }
    let more = fold_many0(preceded((tag(","), space0), span), || 0, |bits, span| bits | span);
    let (_, (first, more, _)) = all_consuming((span, more, opt(char(',')))).parse(text).ok()?;
    Some(first | more)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_binary_and_know_their_rounding() {
        assert_eq!(quantity("153.00 KB"), Some(Value::Rounded { value: 156_672.0, step: 10.24 }));
        assert_eq!(quantity("697 Bytes"), Some(Value::Count(697)));
        assert_eq!(quantity("50.0%"), Some(Value::Count(50)));
        assert_eq!(quantity("18446744073709551615"), Some(Value::Count(u64::MAX)));
        for text in ["inf", "n/a", "", "1.43 M", "5.15.0", "+3", "1e999"] {
            assert_eq!(quantity(text), None, "{text}");
        }
    }

    #[test]
    fn lists_take_ranges_and_refuse_what_does_not_fit() {
        assert_eq!(set("0,3"), Some(0b1001));
        assert_eq!(set("07,2-4,"), Some(0b1001_1100));
        assert_eq!(set("-"), Some(0));
        assert_eq!(set("0-63"), Some(u64::MAX));
        for text in ["64", "4-2", "", "3 x"] {
            assert_eq!(set(text), None, "{text}");
        }
    }

    #[test]
    fn numbers_in_a_sentence_leave_out_versions_and_addresses() {
        let found: Vec<_> = all_in("fw 16.29.1 at 3b:00.0, Speed 2.5GT/s, Width x16 (4)").collect();
        assert_eq!(found, [Value::Number(2.5), Value::Count(16), Value::Count(4)]);
    }

    #[test]
    fn speeds_are_gigabits() {
        assert_eq!(speed("100M"), Some(Value::Number(0.1)));
        assert_eq!(speed("200000Mb/s"), Some(Value::Count(200)));
        assert_eq!(speed("auto"), None);
    }
}
