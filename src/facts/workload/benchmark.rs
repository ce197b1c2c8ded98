//! A benchmark's results, and how they compare with its link and with other runs.

use roce_parsers::Field;

use crate::evidence::Reading;
use crate::evidence::known::{Known, NOT_APPLICABLE, Proven, Unknown, bare, greatest, holds};
use crate::fabric::adapters;
use crate::fabric::incast::mesh;
use crate::fabric::{Device, Item};
use crate::facts::facts;
use crate::facts::texts::{said, seen};
use crate::facts::workload::{self, suspect::stalled};

/// Up to QDR, InfiniBand quotes a rate that includes 8b/10b coding.
const LAST_8B10B_RATE: f64 = 40.0;

/// perftest's default, which fills any link.
const LARGE_MESSAGE: f64 = 65536.0;

const RETRIES_EXCEEDED: f64 = 12.0;

fn number(run: Item, field: Field) -> Known<f64> {
    run.readings().number(field).ok_or(NOT_APPLICABLE)
}

fn runs<'a>(run: Item<'a>) -> impl Iterator<Item = Item<'a>> + Clone {
    run.fabric.hosts.benchmarks.iter().map(move |&id| run.fabric.item(id))
}

pub fn peer(run: Item<'_>) -> Option<Device<'_>> {
    let names = [Field::RemoteAddress, Field::TestPeer]
        .into_iter()
        .filter_map(|field| run.readings().text(field));
    let owner = |name: Proven<&str>| match run.fabric.hosts.owners.get(name.value) {
        Some(&id) => Some(run.fabric.device(id)),
        None if name.value.parse::<std::net::IpAddr>().is_ok() => None,
        None => run.fabric.device_named(name.value),
    };
    names.filter_map(owner).find(|peer| peer.id != run.device().id)
}

/// The other end's output: one whose options match, if there is one.
pub fn server(client: Item<'_>) -> Option<Item<'_>> {
    let role = |run: Item| run.readings().flag(Field::IsClient).map(|client| client.value);
    if mesh::is_in_mesh(client) {
        let run = client.fabric.mesh().run_of(client.id).filter(|run| run.item == client.id)?;
        return Some(client.fabric.item(run.server?));
    }
    let options = |run: Item| {
        run.readings().text(Field::SharedOptions).map(|options| options.value.to_owned())
    };
    let (peer, only_two) = (peer(client), client.fabric.hosts.benchmarks.len() == 2);
    let servers = runs(client).filter(|&run| {
        role(client) == Some(true)
            && role(run) == Some(false)
            && peer.map_or(only_two, |peer| peer.id == run.device().id)
    });
    servers.max_by_key(|&run| options(run) == options(client))
}

/// The row with the greatest bandwidth.
fn best_row<'a>(run: Item<'a>) -> Option<&'a Reading<'a>> {
    let rate = |row: &&Reading| row.entry.value.number().unwrap_or(0.0);
    run.readings().all(Field::Bandwidth).iter().max_by(|a, b| rate(a).total_cmp(&rate(b)))
}

fn bandwidth(run: Item) -> Known<f64> {
    best_row(run).and_then(Reading::number).ok_or(NOT_APPLICABLE)
}

fn is_software(run: Item) -> bool {
    let device = run.readings().text(Field::TestDevice).map(|name| name.value);
    device.or_else(|| workload::nic(run).ok()?.value.rdma()).is_some_and(adapters::is_software)
}

/// The lowest share of its link that a lone sender of large messages reached.
pub fn worst_share(host: Device) -> Known<f64> {
    let large = |run: &Item| holds(message_size(*run), |size| size >= LARGE_MESSAGE);
    let alone =
        host.items().filter(large).filter(|&run| holds(senders(run), |senders| senders == 1.0));
    let shares = alone.filter_map(|run| share_of_line(run).ok());
    shares.min_by(|a, b| a.value.total_cmp(&b.value)).ok_or(NOT_APPLICABLE)
}

fn message_size(run: Item) -> Known<f64> {
    greatest(run.readings().all(Field::MessageSize).iter().filter_map(Reading::number))
        .ok_or(NOT_APPLICABLE)
}

/// The slower of the two ends' links, twice over for a run in both directions.
fn line_rate(run: Item) -> Known<f64> {
    let nic = workload::nic(run)?.value;
    if is_software(run) {
        return Err(NOT_APPLICABLE);
    }
    // One queue pair uses one member of a bond, whose own speed is the sum of theirs.
    let speed =
        nic.members().find_map(|member| member.speed().ok()).map_or_else(|| nic.speed(), Ok)?;
    let far = peer(run)
        .and_then(|peer| greatest(adapters::adapters(peer).filter_map(|nic| nic.speed().ok())));
    let speed = far.filter(|far| far.value < speed.value).unwrap_or(speed);
    let coded = speed.value <= LAST_8B10B_RATE
        && (adapters::is_infiniband(nic)
            || said(run.readings(), Field::LinkLayer)
                .is_ok_and(|layer| layer.value == "infiniband"));
    let both_flows = said(run.readings(), Field::TestName)
        .is_ok_and(|name| name.value.contains("Bidirectional"));
    Ok(speed
        .map(|speed| speed * if coded { 0.8 } else { 1.0 } * if both_flows { 2.0 } else { 1.0 }))
}

pub fn share_of_line(run: Item) -> Known<f64> {
    Ok(bandwidth(run)?.zip(line_rate(run)?, |got, line| got / line))
}

/// As typed or as printed, since two clients may name one server differently.
fn aims(run: Item<'_>) -> Option<(Option<usize>, &str)> {
    let name =
        run.readings().text(Field::TestPeer).or(run.readings().text(Field::RemoteAddress))?;
    Some(peer(run).map_or((None, name.value), |peer| (Some(peer.id), "")))
}

fn senders(run: Item) -> Known<f64> {
    if let Ok(senders) = number(run, Field::Senders) {
        return Ok(senders);
    }
    if mesh::is_in_mesh(run) {
        return bare(1.0);
    }
    let is_client =
        |run: Item| run.readings().flag(Field::IsClient).is_none_or(|client| client.value);
    let target = if is_client(run) { aims(run) } else { Some((Some(run.device().id), "")) };
    let clients = runs(run).filter(|&other| {
        is_client(other) && bandwidth(other).is_ok() && target.is_some() && aims(other) == target
    });
    let mut hosts: Vec<_> = clients.map(|client| client.device().id).collect();
    hosts.dedup();
    bare(hosts.len().max(1) as f64)
}

fn crosses_leaves(run: Item) -> Known<bool> {
    let leaf = workload::nic(run)?.value.peer()?;
    let far: Vec<_> =
        peer(run).ok_or(NOT_APPLICABLE)?.ports().filter_map(|nic| nic.linked()).collect();
    if far.is_empty() {
        return Err(NOT_APPLICABLE);
    }
    Ok(leaf.map(|leaf| far.iter().all(|port| port.device().id != leaf.device().id)))
}

/// The best run from the same adapter to somewhere else.
fn control(run: Item<'_>) -> Result<Item<'_>, Unknown> {
    let nic = |run: Item| workload::nic(run).ok().map(|nic| nic.value.id);
    let others = run.device().items().filter(|&other| {
        aims(other).is_some() && aims(other) != aims(run) && nic(other) == nic(run)
    });
    let rated = others.filter_map(|other| Some((bandwidth(other).ok()?.value, other)));
    Ok(rated.max_by(|a, b| a.0.total_cmp(&b.0)).ok_or(NOT_APPLICABLE)?.1)
}

/// `roce-incast` finds it by itself. For perftest, it takes a later run of small messages.
pub(super) fn largest_passing(run: Item) -> Known<f64> {
    if run.readings().flag(Field::IsClient).is_some_and(|client| !client.value) {
        return Err(NOT_APPLICABLE);
    }
    number(run, Field::LargestPassing).or_else(|unknown| {
        let (mtu, status) = (number(run, Field::PathMtu)?, number(run, Field::CompletionStatus));
        let stall = status.ok().filter(|status| status.value == RETRIES_EXCEEDED);
        let stall =
            stall.or(bandwidth(run).ok().filter(|rate| rate.value == 0.0)).ok_or(unknown)?;
        let device =
            |run: Item<'_>| said(run.readings(), Field::TestDevice).map(|it| it.value.to_owned());
        let passed = run.device().items().filter(|&other| {
            aims(other) == aims(run)
                && device(other) == device(run)
                && holds(bandwidth(other), |rate| rate > 0.0)
        });
        let largest = greatest(passed.filter_map(|other| message_size(other).ok()));
        let is_smaller = |largest: &Proven<f64>| {
            largest.value < mtu.value && !holds(message_size(run), |size| size <= largest.value)
        };
        Ok(largest.filter(is_smaller).ok_or(unknown)?.citing(stall.lines))
    })
}

/// The largest of its host's pings to the same address that was smaller and was answered.
fn answered_size(ping: Item) -> Known<f64> {
    let size = number(ping, Field::PacketSize)?;
    let answered = ping.device().items().filter(|&other| {
        aims(other) == aims(ping) && holds(number(other, Field::LostPercent), |lost| lost == 0.0)
    });
    let sizes = answered.filter_map(|other| number(other, Field::PacketSize).ok());
    greatest(sizes.filter(|other| other.value < size.value)).ok_or(NOT_APPLICABLE)
}

facts! {
    pub static FACTS for Item<'a> {
        /// A benchmark's other end, as it was typed or printed.
        target: Text = |run| said(run.readings(), Field::TestPeer).or_else(|_| said(run.readings(), Field::RemoteAddress));
        /// The program and the options that both ends must share.
        options: Text = |run| said(run.readings(), Field::SharedOptions);
        /// `RC`, `UD` and so on.
        connection: Text = |run| said(run.readings(), Field::Connection);
        /// The best average in its results.
        bandwidth: Gbps = |run| bandwidth(run);
        /// The largest message in its results.
        message_size: Bytes = |run| message_size(run);
        /// The smallest.
        smallest_message: Bytes = |run| number(run, Field::MessageSize);
        /// What the slower of the two ends' links carries, doubled for a run in both directions.
        line_rate: Gbps = |run| line_rate(run);
        /// Its bandwidth as a share of that.
        share_of_line: Share = |run| share_of_line(run);
        /// In a mesh, the same share for the median run of its rail.
        rail_share_of_line: Share = |run| {
            let median = run.fabric.mesh().run_of(run.id).filter(|it| it.in_mesh).and_then(|it| it.median);
            line_rate(run).and_then(|line| Ok(Proven::new(median.ok_or(NOT_APPLICABLE)? / line.value, line.lines)))
        };
        /// How many hosts in the evidence sent to the same receiver.
        senders: Count = |run| senders(run);
        /// It ran on Soft-RoCE, which has no line rate.
        is_software: Flag = |run| bare(is_software(run));
        /// It was told to hold back. True or unknown; never false.
        rate_limited: Flag = |run| seen(run.readings(), Field::RateLimited);
        /// Its two ends are on different leaves.
        crosses_leaves: Flag = |run| crosses_leaves(run);
        /// The best share of the line that its adapter reached with another peer.
        control_share: Share = |run| share_of_line(control(run)?);
        /// That peer.
        control_target: Text = |run| {
            let control = control(run)?.readings();
            said(control, Field::TestPeer).or_else(|_| said(control, Field::RemoteAddress))
        };
        /// That run went between leaves too.
        control_crosses_leaves: Flag = |run| crosses_leaves(control(run)?);
        /// The typical latency of its smallest message, in microseconds.
        latency: Number = |run| number(run, Field::Latency);
        /// The 99th percentile of the same.
        tail_latency: Number = |run| number(run, Field::TailLatency);
        /// The RDMA payload size that it ran with.
        path_mtu: Bytes = |run| number(run, Field::PathMtu).or_else(|_| number(stalled(run)?, Field::PathMtu));
        /// The one that it asked for.
        requested_mtu: Bytes = |run| number(run, Field::RequestedMtu);
        /// It lowered its payload size to the port's. True or unknown; never false.
        mtu_clamped: Flag = |run| seen(run.readings(), Field::MtuClamped);
        /// The largest payload that got through, where larger ones did not. Where stalled runs share
        /// one end, only that end's output has it.
        largest_passing: Bytes = |run| largest_passing(stalled(run)?);
        /// rping's data came back. True or unknown; never false.
        answered: Flag = |run| seen(run.readings(), Field::Answered);
        /// The size of ping's IP packets.
        packet_size: Bytes = |run| number(run, Field::PacketSize);
        /// The largest smaller ping from its host to the same address that was answered.
        answered_size: Bytes = |ping| answered_size(ping);
        /// The share of its packets that were lost.
        lost: Share = |run| Ok(number(run, Field::LostPercent)?.map(|percent| percent / 100.0));
        /// The MTU that a router on the way reported for its next hop.
        hop_mtu: Bytes = |run| number(run, Field::HopMtu);
    }
}
