//! The bandwidth runs between two hosts, from a mesh or pasted, each held against its like.

use std::collections::{BTreeMap, BTreeSet};

use roce_parsers::Field;

use super::ends::{self, Addresses, Ends};
use super::trial::{SLOW, Spot, quantile, quick_rate};
use super::{Grade, Outing, loss};
use crate::capture::{Block, Outcome, phase};
use crate::evidence::Reading;
use crate::evidence::known::{Lines, greatest};
use crate::fabric::{Fabric, Item};

/// Smaller messages are bound by message rate, which differs between sound hosts.
const LARGE_MESSAGE: f64 = 32768.0;
/// Senders that share a link get this much of it between them.
const SHARED_LINK: std::ops::Range<f64> = 0.75..1.15;

pub fn block_of<'a>(run: Item<'a>) -> Option<&'a Block> {
    let fields = [Field::IsClient, Field::TestName, Field::TestDevice];
    let first = fields.into_iter().find_map(|field| run.readings().get(field))?;
    run.fabric.capture.blocks.get(first.block as usize)
}

pub fn is_in_mesh(run: Item) -> bool {
    block_of(run).is_some_and(|block| block.phase.as_deref() == Some(phase::MESH))
}

fn text(run: Item<'_>, field: Field) -> Option<&str> {
    run.readings().text(field).map(|it| it.value)
}

fn largest(run: Item, field: Field) -> Option<f64> {
    greatest(run.readings().all(field).iter().filter_map(Reading::number)).map(|it| it.value)
}

fn rail(run: Item<'_>) -> Option<&str> {
    let nic = ends::port_named(run.device(), text(run, Field::TestDevice)?)?;
    nic.readings().text(Field::MeshRail).map(|it| it.value)
}

/// The sender and the receiver of a client's run.
pub fn ends_of<'a>(run: Item<'a>, owners: &Addresses<'a>, ends: &mut Ends) -> Option<[Spot; 2]> {
    run.readings().flag(Field::IsClient).filter(|it| it.value)?;
    let (remote, typed) = (text(run, Field::RemoteAddress), text(run, Field::TestPeer));
    let owner = |name: Option<&str>| owners.get(&ends::address(name?)?);
    let to = match (owner(remote), owner(typed)) {
        (Some(&(host, nic)), _) => ends.on(host, nic),
        // The address that was typed only finds the host, and may be another NIC's.
        (None, Some(&(host, _))) => ends.on(host, None),
        (None, None) => ends.named(run.fabric, typed.or(remote)?),
    };
    let on_same_rail = || {
        let (host, own) = (run.fabric.device(ends.hosts[to.host].device?), rail(run)?);
        let is_on_it = |rail: Option<&Reading>| Some(rail?.text()?.value == own);
        host.ports().find(|nic| is_on_it(nic.readings().get(Field::MeshRail)) == Some(true))
    };
    let nic = (to.nic.is_none() && is_in_mesh(run)).then(on_same_rail).flatten();
    let to = nic.map_or(to, |nic| ends.on(nic.device(), nic.rdma()));
    let from = ends.on(run.device(), text(run, Field::TestDevice));
    (from.host != to.host).then_some([from, to])
}

fn failure(run: Item) -> Option<Lines> {
    let readings = run.readings();
    let nothing =
        readings.get(Field::Bandwidth).filter(|_| largest(run, Field::Bandwidth) == Some(0.0));
    let hung = matches!(&block_of(run)?.outcome, Outcome::Failed(why) if why == phase::HUNG);
    // By hand, a client that finds no server was most likely started first.
    let unmet = readings.get(Field::NeverStarted).filter(|_| is_in_mesh(run));
    let silent = readings.get(Field::IsClient).filter(|_| hung && !readings.has(Field::Bandwidth));
    readings.get(Field::TransferError).or(nothing).or(unmet).or(silent).map(Reading::lines)
}

fn is_comparable(run: Item, mesh_size: Option<f64>) -> bool {
    let (size, Some(block)) = (largest(run, Field::MessageSize), block_of(run)) else {
        return false;
    };
    let is_bandwidth = text(run, Field::TestName).is_none_or(|name| !name.contains("Latency"));
    let is_alone = largest(run, Field::Senders).is_none_or(|senders| senders == 1.0);
    is_bandwidth
        && match block.phase.as_deref() {
            // After a stall, a mesh tries small messages.
            Some(phase::MESH) => size.is_none() || size == mesh_size,
            Some(_) => false,
            None => {
                is_alone
                    && !run.readings().has(Field::RateLimited)
                    && size.is_none_or(|it| it >= LARGE_MESSAGE)
            }
        }
}

/// Runs with the same kind should get the same rate.
fn kind(run: Item<'_>) -> impl Ord {
    let number = |field| largest(run, field).map(|it| it as u64);
    let options = (
        text(run, Field::TestName),
        [Field::MessageSize, Field::QueuePairs].map(number),
        run.readings().has(Field::GpuBuffer),
    );
    match is_in_mesh(run) {
        true => (rail(run), None),
        false => (text(run, Field::TestDevice), Some(options)),
    }
}

pub fn all<'a>(
    fabric: &'a Fabric<'a>,
    runs: &[Item<'a>],
    owners: &Addresses<'a>,
    ends: &mut Ends,
) -> Vec<Outing> {
    let sizes = runs.iter().filter(|&&run| is_in_mesh(run));
    let mesh_size = sizes.filter_map(|&run| largest(run, Field::MessageSize)).reduce(f64::max);
    let mut kinds: BTreeMap<_, Vec<Outing>> = BTreeMap::new();
    for &run in runs.iter().filter(|&&run| is_comparable(run, mesh_size)) {
        let whole = run.readings().all(Field::Bandwidth).iter().filter(|it| !it.entry.partial);
        let (failure, rate) = (failure(run), greatest(whole.filter_map(Reading::number)));
        let Some(lines) = failure.or(rate.map(|it| it.lines)) else { continue };
        let Some(spots) = ends_of(run, owners, ends) else { continue };
        let gbps = rate.filter(|_| failure.is_none()).map(|it| it.value);
        kinds.entry(kind(run)).or_default().push(Outing {
            server: server(run, spots[1], ends),
            in_mesh: is_in_mesh(run),
            ..Outing::new(run.id, spots.into(), gbps, lines)
        });
    }
    kinds.into_values().flat_map(|like| graded(fabric, like, ends)).collect()
}

/// The receiver's output that began last before the sender's.
fn server(run: Item, to: Spot, ends: &Ends) -> Option<usize> {
    let (host, start) = (run.fabric.device(ends.hosts[to.host].device?), block_of(run)?.time);
    let nic = to.nic.map(|nic| ends.nics[nic].name.as_str());
    let is_it = |other: &Item| {
        other.readings().flag(Field::IsClient).is_some_and(|client| !client.value)
            && (nic.is_none() || text(*other, Field::TestDevice) == nic)
    };
    let timed = host.items().filter(is_it).filter_map(|it| Some((block_of(it)?.time, it.id)));
    timed
        .filter(|&(time, _)| start.is_some() && time.is_some() && time <= start)
        .max()
        .map(|it| it.1)
}

fn graded<'a>(fabric: &'a Fabric<'a>, mut like: Vec<Outing>, ends: &Ends) -> Vec<Outing> {
    let rates: Vec<f64> = like.iter().filter_map(|it| it.gbps).collect();
    let Some(quick) = quick_rate(rates.iter().copied()) else {
        // A mesh in which a whole rail fails says nothing against any one part of it.
        like.iter_mut().for_each(|run| run.is_judged = !run.in_mesh);
        return like;
    };
    let usual = quantile(rates.iter().copied().filter(|&rate| rate >= SLOW * quick), 0.5);
    let median = quantile(rates.iter().copied(), 0.5);
    for run in &mut like {
        (run.usual, run.median) = (usual, median);
        let Some(gbps) = run.gbps else { continue };
        // Pasted runs may be between links of different speeds by design.
        let ports = run.ends.iter().filter_map(|&end| ends.port(end)).filter(|_| !run.in_mesh);
        let speeds = ports.filter_map(|port| fabric.port(port).speed().ok());
        let fills_link = speeds.into_iter().any(|speed| gbps >= SLOW * speed.value);
        run.grade = if fills_link || gbps >= SLOW * quick { Grade::Good } else { Grade::Slow };
        run.is_judged = fills_link || rates.len() > 1;
    }
    set_aside_incasts(fabric, &mut like, quick);
    loss::mark(fabric, &mut like, ends);
    like
}

/// Slow runs to one receiver that add up to a link may have run at once, unless all were given the
/// default TCP port, on which one server at a time can listen.
fn set_aside_incasts<'a>(fabric: &'a Fabric<'a>, like: &mut [Outing], quick: f64) {
    let mut by_receiver: BTreeMap<usize, Vec<&mut Outing>> = BTreeMap::new();
    let may_share = |run: &&mut Outing| {
        run.grade == Grade::Slow
            && !run.in_mesh
            && !fabric.item(run.item).readings().has(Field::Senders)
    };
    like.iter_mut()
        .filter(may_share)
        .for_each(|run| by_receiver.entry(run.ends[1].host).or_default().push(run));
    for runs in by_receiver.into_values() {
        let senders: BTreeSet<_> = runs.iter().map(|run| run.ends[0].host).collect();
        let total: f64 = runs.iter().filter_map(|run| run.gbps).sum();
        let per_sender = total / runs.len() as f64;
        let may_choose_port = |run: &&mut Outing| {
            let command = block_of(fabric.item(run.item)).and_then(|it| it.command.as_deref());
            command.is_none_or(|it| it.contains(" -p") || it.contains(" --port"))
        };
        let adds_up = SHARED_LINK.contains(&(per_sender * senders.len() as f64 / quick));
        if senders.len() > 1 && adds_up && runs.iter().any(may_choose_port) {
            runs.into_iter().for_each(|run| run.is_judged = false);
        }
    }
}
