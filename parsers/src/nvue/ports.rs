//! NVUE's lists of ports, such as `swp1-4,7,swp9s0-1`.

use std::borrow::Cow;

use nom::character::complete::{char, u16 as number};
use nom::combinator::{all_consuming, opt};
use nom::sequence::preceded;
use nom::{IResult, Parser};

/// More than any switch has.
pub const MOST_PORTS: usize = 2048;

/// Each port in the list. What is not a list is one name, dashes and all.
pub fn expand<'a>(list: &Cow<'a, str>) -> Vec<Cow<'a, str>> {
    let several = list.contains([',', '-']).then(|| names(list)).flatten();
    several.map_or_else(|| vec![list.clone()], |names| names.into_iter().map(Cow::Owned).collect())
}

fn names(list: &str) -> Option<Vec<String>> {
    let (mut names, mut stem) = (Vec::new(), "");
    for item in list.split(',') {
        let Some((own_stem, first, last)) = split_range(item) else {
            names.push(item.to_owned());
            continue;
        };
        // A bare number takes the stem of the item before it.
        stem = if own_stem.is_empty() { stem } else { own_stem };
        names.extend((first..=last).take(MOST_PORTS + 1).map(|number| format!("{stem}{number}")));
        if names.len() > MOST_PORTS {
            return None;
        }
    }
    Some(names)
}

/// `swp1s0-3` as `swp1s`, 0 and 3.
fn split_range(item: &str) -> Option<(&str, u16, u16)> {
    let digits = |text: &str| text.trim_end_matches(|c: char| c.is_ascii_digit()).len();
    let mut start = digits(item);
    if let Some(before) =
        item[..start].strip_suffix('-').filter(|before| digits(before) < before.len())
    {
        start = digits(before);
    }
    let (stem, range) = item.split_at(start);
    let parsed: IResult<_, _> =
        all_consuming((number, opt(preceded(char('-'), number)))).parse(range);
    let (_, (first, last)) = parsed.ok()?;
    let padded = range.starts_with('0') && range.as_bytes().get(1).is_some_and(u8::is_ascii_digit);
    Some((stem, first, last.unwrap_or(first))).filter(|&(_, first, last)| first <= last && !padded)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_ranges_and_breakouts() {
        let expanded = |list: &str| expand(&list.into()).join(" ");
        assert_eq!(expanded("swp1-2,7,swp9s0-1,eth0"), "swp1 swp2 swp7 swp9s0 swp9s1 eth0");
        assert_eq!(expanded("bond-gpu01"), "bond-gpu01");
        assert_eq!(expanded("bond-1,peerlink"), "bond-1 peerlink");
        assert_eq!(expanded("swp1-60000"), "swp1-60000");
    }
}
