//! A run of nccl-tests, and the links that it could use.

use std::collections::BTreeSet;

use roce_parsers::Field;

use super::{job, selection};
use crate::evidence::Reading;
use crate::evidence::known::{Known, NOT_APPLICABLE, Proven, Unknown, bare, greatest, sum};
use crate::fabric::adapters::{adapters, is_software, pcie};
use crate::fabric::{Device, Item, Port};
use crate::facts::facts;
use crate::platform::read;

/// Below this size, a collective over many links is still bound by latency.
const FILLS_ALL_LINKS: f64 = (1u64 << 30) as f64;

/// One table of results.
struct Run<'a> {
    size: Proven<f64>,
    bus_bandwidth: Proven<f64>,
    spans_links: bool,
    /// The lines above it that give a rank's host.
    ranks: Vec<&'a Reading<'a>>,
}

fn place(reading: &Reading) -> (u32, u32) {
    (reading.block, reading.entry.line)
}

/// A table's sizes grow, so one that does not starts another.
fn runs(job: Item<'_>) -> Vec<Run<'_>> {
    let all = |field| job.readings().all(field).iter();
    let rows: Vec<_> = all(Field::CollectiveSize)
        .zip(all(Field::BusBandwidth))
        .zip(all(Field::SpansLinks))
        .collect();
    let mut ranks: Vec<_> = all(Field::RankHost).collect();
    ranks.sort_by_key(|rank| place(rank));
    let mut ranks = ranks.into_iter().peekable();
    let tables = rows.chunk_by(|((a, _), _), ((b, _), _)| {
        a.block == b.block && a.entry.value.number() < b.entry.value.number()
    });
    let runs = tables.filter_map(|rows| {
        let &((size, _), spans_links) = rows.last()?;
        let above = std::iter::from_fn(|| ranks.next_if(|rank| place(rank) < place(size)));
        Some(Run {
            ranks: above.collect(),
            size: size.number()?,
            bus_bandwidth: greatest(rows.iter().filter_map(|((_, rate), _)| rate.number()))?,
            spans_links: spans_links.flag()?.value,
        })
    });
    runs.collect()
}

impl<'a> Run<'a> {
    fn hosts(&self) -> BTreeSet<&'a str> {
        self.ranks.iter().filter_map(|rank| Some(rank.text()?.value)).collect()
    }

    /// A paste may leave ranks out, so this is the least that it can be.
    fn ranks_per_host(&self) -> usize {
        let last = self.ranks.iter().filter_map(|rank| rank.entry.index).max().unwrap_or(0);
        (usize::from(last) + 1).div_ceil(self.hosts().len().max(1))
    }
}

/// Of the runs that may have crossed the network, the slowest with the largest size.
fn judged(job: Item<'_>) -> Known<Run<'_>> {
    let crossing = runs(job).into_iter().filter(|run| run.hosts().len() != 1);
    let key = |run: &Run| (run.size.value.min(FILLS_ALL_LINKS), -run.bus_bandwidth.value);
    let run = crossing.reduce(|worst, next| if key(&next) > key(&worst) { next } else { worst });
    bare(run.ok_or(NOT_APPLICABLE)?)
}

fn hosts(job: Item) -> Known<f64> {
    match judged(job)?.value.hosts().len() {
        0 => job::nodes(job),
        hosts => bare(hosts as f64),
    }
}

/// The adapters of the host that ran it, or else of one of its ranks, as from a login node.
fn links<'a>(job: Item<'a>, run: &Run<'a>) -> Result<Vec<Port<'a>>, Unknown> {
    let hosts: Vec<_> =
        run.hosts().into_iter().filter_map(|it| job.fabric.device_named(it)).collect();
    let of_ranks = hosts.iter().map(|&host| selection::used_on(job, host));
    let is_read = |nics: &Vec<Port>| nics.iter().any(|nic| nic.speed().is_ok());
    let found = std::iter::once(selection::used(job)).chain(of_ranks).find(is_read);
    found.ok_or_else(|| {
        let host = hosts.first().copied().unwrap_or(job.device());
        adapters(host)
            .next()
            .map_or(host.needs(read::INFINIBAND_PORTS), |nic| nic.needs(read::LINK_SETTINGS))
    })
}

/// The speeds that NCCL logged: its own, or those of a rank's host.
fn logged_rates<'a>(job: Item<'a>, run: &Run<'a>) -> Option<Vec<Proven<f64>>> {
    let hosts = run.hosts().into_iter().filter_map(|name| job.fabric.device_named(name));
    let jobs = job.device().workloads().chain(hosts.flat_map(Device::workloads));
    let speeds = jobs.map(|job| job.readings().all(Field::Speed)).find(|all| !all.is_empty())?;
    let links = speeds.chunk_by(|a, b| a.entry.index == b.entry.index);
    Some(links.filter_map(|link| link[0].number()).collect())
}

/// Fastest first: each rank drives one link, and NCCL takes the best.
fn link_rates(job: Item) -> Known<Vec<Proven<f64>>> {
    let run = judged(job)?.value;
    let rate = |nic: Port| {
        let speed = nic.speed().ok().filter(|_| !nic.rdma().is_some_and(is_software))?;
        // A link that has trained below its maximum is a fault of its own, and excuses nothing.
        let by_design = pcie::below_maximum(nic).is_ok_and(|below| !below.value);
        Some(pcie::rate(nic).ok().filter(|it| by_design && it.value < speed.value).unwrap_or(speed))
    };
    let mut rates: Vec<_> = match links(job, &run) {
        Ok(links) => links.into_iter().filter_map(rate).collect(),
        Err(unread) => logged_rates(job, &run).ok_or(unread)?,
    };
    rates.sort_by(|a, b| b.value.total_cmp(&a.value));
    let uses_all = run.spans_links && run.size.value >= FILLS_ALL_LINKS;
    rates.truncate(if uses_all { run.ranks_per_host() } else { 1 });
    bare(rates)
}

fn ceiling(job: Item) -> Known<f64> {
    sum(link_rates(job)?.value).ok_or(NOT_APPLICABLE)
}

fn share(job: Item) -> Known<f64> {
    Ok(judged(job)?.value.bus_bandwidth.zip(ceiling(job)?, |got, most| got / most))
}

/// That share, of a run across hosts that was large enough to fill them all.
pub fn large_share(job: Item) -> Known<f64> {
    let is_large = judged(job)?.value.size.value >= FILLS_ALL_LINKS && hosts(job)?.value > 1.0;
    if is_large { share(job) } else { Err(NOT_APPLICABLE) }
}

facts! {
    pub(super) static FACTS for Item<'a> {
        /// The best bus bandwidth in a table of nccl-tests: of its slowest large run that was not within one host.
        bus_bandwidth: Gbps = |job| Ok(judged(job)?.value.bus_bandwidth);
        /// It logged the failure of a collective, and other runs show which host was the cause.
        failure_is_traced: Flag = |job| bare(super::suspect::has_known_cause(job));
        /// The largest size in that table.
        collective_size: Bytes = |job| Ok(judged(job)?.value.size);
        /// How many hosts that run had ranks on.
        collective_hosts: Count = |job| hosts(job);
        /// How many of a host's links it could fill: one to a rank in a reduction of 1 GiB or more, and otherwise one.
        collective_links: Count = |job| Ok(link_rates(job)?.map(|rates| rates.len()));
        /// What those links carry together, each within its adapter's PCIe link.
        collective_ceiling: Gbps = |job| ceiling(job);
        /// Its bus bandwidth as a share of that.
        collective_share: Share = |job| share(job);
    }
}
