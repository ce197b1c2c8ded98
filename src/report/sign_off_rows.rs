//! A sign-off as tables, which every form for people shows.

use serde::Serialize;

use super::{Acceptance, HostResult, SignOff};
use crate::phrases::{plural, some_of};
use crate::units;

const HOSTS_LISTED: usize = 24;
const REASONS_GIVEN: usize = 3;

#[derive(Serialize)]
pub struct Table {
    /// The second is always the result.
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

#[derive(Serialize)]
pub struct Rows<'r> {
    pub result: Acceptance,
    pub summary: &'r str,
    pub tables: Vec<Table>,
    /// On the hosts that have no row.
    pub notes: Vec<String>,
}

fn table<const N: usize>(columns: [&str; N], rows: impl Iterator<Item = [String; N]>) -> Table {
    Table { columns: columns.map(String::from).into(), rows: rows.map(Vec::from).collect() }
}

fn why(reasons: &[String]) -> String {
    let more = reasons.len().checked_sub(REASONS_GIVEN).filter(|&more| more > 0);
    let given = reasons.iter().take(REASONS_GIVEN).cloned();
    given.chain(more.map(|more| format!("and {more} more"))).collect::<Vec<_>>().join("; ")
}

fn rate(gbps: Option<f64>) -> String {
    gbps.map_or("-".into(), units::gbps)
}

pub fn of(sign_off: &SignOff) -> Rows<'_> {
    let criteria = sign_off.criteria.iter().map(|it| {
        let result = it.result.map_or("off".into(), |result| result.to_string());
        [
            it.title.clone(),
            result,
            it.mark.clone(),
            it.limit.clone().unwrap_or_default(),
            it.coverage.clone(),
        ]
    });
    let rails = sign_off
        .rails
        .iter()
        .map(|it| [it.name.clone(), it.result.to_string(), rate(it.gbps), why(&it.reasons)]);
    let mut hosts: Vec<&HostResult> = sign_off.hosts.iter().collect();
    hosts.sort_by_key(|host| std::cmp::Reverse(host.result));
    let wanting = hosts.partition_point(|host| host.result != Acceptance::Pass);
    let listed = if hosts.len() <= HOSTS_LISTED { hosts.len() } else { wanting.min(HOSTS_LISTED) };
    let row = |host: &&HostResult| {
        let slowest = host.nics.iter().filter_map(|nic| nic.gbps).reduce(f64::min);
        [host.name.clone(), host.result.to_string(), rate(slowest), why(&host.reasons)]
    };
    let note = |alike: &[&HostResult]| {
        let names = some_of(alike.iter().map(|host| host.name.clone()), 8);
        format!(
            "{} with the result {}: {names}.",
            plural(alike.len(), "more host"),
            alike[0].result
        )
    };
    let mut tables = vec![
        table(["Criterion", "Result", "Pass mark", "--limit", "Covered"], criteria),
        table(["Rail", "Result", "Median NIC", "Why"], rails),
        table(["Host", "Result", "Slowest NIC", "Why"], hosts[..listed].iter().map(row)),
    ];
    tables.retain(|table| !table.rows.is_empty());
    let rest = hosts[listed..].chunk_by(|a, b| a.result == b.result);
    let notes = if listed == 0 { Vec::new() } else { rest.map(note).collect() };
    Rows { result: sign_off.result, summary: &sign_off.summary, tables, notes }
}
