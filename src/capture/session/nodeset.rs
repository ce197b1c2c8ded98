//! Expands `gpu[01-04,07],stor1`, as `clush -b` and `dshbak -c` fold host names.

use super::allowance::Allowance;
use crate::capture::limits::FOLDED_HOSTS;
use crate::capture::names;

/// `None` if `set` is not a list of hosts, or stands for too many.
pub(super) fn expand(set: &str, allowance: &mut Allowance) -> Option<Vec<String>> {
    if set.matches('[').count() > 256 {
        return None;
    }
    let mut inside = false;
    let between_names = |c| {
        inside = c == '[' || inside && c != ']';
        c == ',' && !inside
    };
    let mut hosts = Vec::new();
    for pattern in set.split(between_names) {
        push_all(pattern.to_owned(), &mut hosts, allowance)?;
    }
    Some(hosts)
}

fn push_all(pattern: String, hosts: &mut Vec<String>, allowance: &mut Allowance) -> Option<()> {
    let Some((prefix, rest)) = pattern.split_once('[') else {
        return (hosts.len() < FOLDED_HOSTS && names::is_valid(&pattern) && allowance.take_host())
            .then(|| hosts.push(pattern));
    };
    let (ranges, suffix) = rest.split_once(']')?;
    for range in ranges.split(',') {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let (width, from, to) = (first.len(), first.parse::<u32>().ok()?, last.parse().ok()?);
        if from > to || width > 10 {
            return None;
        }
        for number in from..=to {
            push_all(format!("{prefix}{number:0width$}{suffix}"), hosts, allowance)?;
        }
    }
    Some(())
}
