//! `leaf[01-16]` and `leaf[1,3,5-7]`, as pdsh writes them, and Ansible's `leaf[01:16:2]`.

use std::net::Ipv6Addr;

const MOST_NAMES: usize = 10_000;

/// Splits on the commas and spaces outside brackets.
pub fn split_list(text: &str) -> impl Iterator<Item = &str> {
    let mut inside = false;
    let separates = move |c: char| {
        inside = c == '[' || inside && c != ']';
        !inside && (c == ',' || c.is_whitespace())
    };
    text.split(separates).filter(|word| !word.is_empty())
}

pub fn expand(text: &str) -> Result<Vec<String>, String> {
    let mut names = vec![String::new()];
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('[') {
        let (inside, after) =
            after.split_once(']').ok_or_else(|| format!("{text:?} lacks a `]`"))?;
        let is_address = inside.split('%').next().is_some_and(|a| a.parse::<Ipv6Addr>().is_ok());
        let mut fillings = Vec::from_iter(is_address.then(|| format!("[{inside}]")));
        for part in inside.split(',').filter(|_| !is_address) {
            let not_a_range = || format!("{text:?}: [{part}] is not a range such as [01-16]");
            fillings.extend(members(part.trim()).ok_or_else(not_a_range)?);
            if names.len() * fillings.len() > MOST_NAMES {
                return Err(format!("{text:?} names more than {MOST_NAMES} devices"));
            }
        }
        let joined = |name| fillings.iter().map(move |filling| format!("{name}{before}{filling}"));
        names = names.iter().flat_map(joined).collect();
        rest = after;
    }
    Ok(names.into_iter().map(|name| name + rest).collect())
}

/// At most one more than the limit.
fn members(range: &str) -> Option<Vec<String>> {
    let mut parts = range.split(['-', ':']);
    let first = parts.next()?;
    let last = parts.next().unwrap_or(first);
    let step = parts.next().map_or(Some(1), |step| step.parse().ok()).filter(|&step| step > 0)?;
    let members: Vec<_> = match (first.as_bytes(), last.as_bytes()) {
        (&[from], &[to]) if from.is_ascii_alphabetic() && to.is_ascii_alphabetic() => {
            (from..=to).step_by(step).map(|letter| char::from(letter).to_string()).collect()
        }
        _ => {
            let numbers = (first.parse::<u64>().ok()?..=last.parse().ok()?).step_by(step);
            numbers.take(MOST_NAMES + 1).map(|n| format!("{n:0w$}", w = first.len())).collect()
        }
    };
    (parts.next().is_none() && !members.is_empty()).then_some(members)
}
