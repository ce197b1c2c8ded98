//! Runs of nccl-tests over different sets of hosts, each held against those of its size or larger.

use std::collections::{BTreeMap, BTreeSet};

use roce_parsers::{Field, Subject};

use super::ends::Ends;
use super::trial::SLOW;
use super::{Grade, Outing};
use crate::evidence::known::{Line, greatest};
use crate::evidence::{ItemId, Reading};
use crate::fabric::{Fabric, Item};

/// Smaller collectives are bound by latency.
const LARGE: f64 = (1u64 << 27) as f64;

fn place(reading: &Reading) -> Line {
    Line { block: reading.block, line: reading.entry.line }
}

/// The test, its largest size and its ranks on each host.
type Kind<'a> = (Option<&'a str>, u64, usize);

pub fn all<'a>(fabric: &'a Fabric<'a>, ends: &mut Ends) -> Vec<Outing> {
    let jobs = || fabric.items().filter(|item| *item.subject() == Subject::Job);
    // A rank's error is filed under its own host, and not with the table.
    let errors_of =
        |job: Item<'a>| job.readings().all(Field::TransferError).iter().map(move |it| (job.id, it));
    let errors: Vec<_> = jobs().flat_map(errors_of).collect();
    let mut kinds: BTreeMap<Option<Kind>, Vec<Outing>> = BTreeMap::new();
    for job in jobs() {
        let mut ranks: Vec<_> = job.readings().all(Field::RankHost).iter().collect();
        ranks.sort_by_key(|rank| place(rank));
        let lists: Vec<_> =
            ranks.chunk_by(|a, b| a.block == b.block && a.entry.index < b.entry.index).collect();
        for (at, ranks) in lists.iter().enumerate() {
            let start = place(ranks[0]);
            let block_end = Line { line: u32::MAX, ..start };
            let end = lists.get(at + 1).map_or(block_end, |next| place(next[0]).min(block_end));
            if let Some((kind, run)) = run(job, ranks, &(start..end), &errors, ends) {
                kinds.entry(kind).or_default().push(run);
            }
        }
    }
    kinds.into_values().flat_map(graded).collect()
}

/// A run that failed has no kind.
fn run<'a>(
    job: Item<'a>,
    ranks: &[&Reading],
    span: &std::ops::Range<Line>,
    errors: &[(ItemId, &Reading)],
    ends: &mut Ends,
) -> Option<(Option<Kind<'a>>, Outing)> {
    let names = ranks.iter().filter_map(|rank| rank.text());
    let hosts: BTreeSet<_> = names.map(|name| ends.named(job.fabric, name.value)).collect();
    let count = usize::from(ranks.last()?.entry.index?) + 1;
    // A paste that leaves ranks out may leave out the host at fault.
    if hosts.len() < 2 || count != ranks.len() {
        return None;
    }
    let best = |field| {
        let own = job.readings().all(field).iter().filter(|it| span.contains(&place(it)));
        greatest(own.filter_map(Reading::number))
    };
    let per_host = count.div_ceil(hosts.len());
    let outing = |gbps, lines| Outing {
        is_pair: false,
        ..Outing::new(job.id, hosts.into_iter().collect(), gbps, lines)
    };
    let errors = errors.iter().filter(|it| span.contains(&place(it.1)));
    if let Some((_, first)) = errors.clone().next() {
        let reporters = errors.map(|it| it.0).collect();
        return Some((None, Outing { reporters, ..outing(None, first.lines()) }));
    }
    let (size, rate) =
        (best(Field::CollectiveSize).filter(|it| it.value >= LARGE)?, best(Field::BusBandwidth)?);
    let command = job.fabric.capture.blocks[span.start.block as usize].command.as_deref();
    let test = command.and_then(|it| it.split([' ', '/']).find(|word| word.contains("_perf")));
    Some((Some((test, size.value as u64, per_host)), outing(Some(rate.value), rate.lines)))
}

/// Bus bandwidth falls somewhat as hosts are added. So a run is slow only beside one as large, and
/// good only if it is among the best of all, or if it shows up another.
fn graded(mut like: Vec<Outing>) -> Vec<Outing> {
    let rates: Vec<(usize, f64)> =
        like.iter().filter_map(|it| Some((it.ends.len(), it.gbps?))).collect();
    let best_from =
        |hosts: usize| rates.iter().filter(|it| it.0 >= hosts).map(|it| it.1).fold(0.0, f64::max);
    for run in &mut like {
        let (Some(gbps), hosts) = (run.gbps, run.ends.len()) else { continue };
        run.usual = Some(best_from(hosts));
        run.grade = if gbps < SLOW * best_from(hosts) { Grade::Slow } else { Grade::Good };
        let shows_up_another = rates.iter().any(|it| it.0 <= hosts && it.1 < SLOW * gbps);
        run.is_judged = run.grade == Grade::Slow || shows_up_another || gbps >= SLOW * best_from(0);
    }
    like
}
