//! A job, a benchmark run or a packet capture: its settings and its failures.

pub(super) mod addresses;
pub(super) mod benchmark;
pub(super) mod binding;
pub(super) mod collective;
mod failure;
mod job;
mod placement;
pub(super) mod route;
pub(super) mod selection;
pub(super) mod suspect;

use roce_parsers::{Field, Subject, Value};

pub use self::failure::transfer_error;
use super::texts::{said, seen};
use super::{Follow, Place, Relation, SubjectKind, facts};
use crate::evidence::Reading;
use crate::evidence::known::{Known, NOT_APPLICABLE, Proven, bare};
use crate::fabric::{Item, Port};
use crate::platform::read;

pub static KIND: SubjectKind = SubjectKind {
    name: "workload",
    doc: "A host's job, one run of a benchmark, or one sender in a packet capture. It is placed \
          at the first adapter that it uses.",
    all: |fabric| fabric.items().filter(|&item| is_workload(item)).map(|item| item.id).collect(),
    place: |fabric, id| {
        let workload = fabric.item(id);
        Some(Place {
            device: workload.device().id,
            port: nic(workload).ok().map(|nic| nic.value.id),
        })
    },
    facts: || {
        vec![
            FACTS,
            failure::FACTS,
            addresses::FACTS,
            job::FACTS,
            benchmark::FACTS,
            route::FACTS,
            collective::FACTS,
        ]
    },
    relations: &[
        Relation {
            name: "device",
            doc: "Its host.",
            to: "device",
            follow: Follow::One(|fabric, id| bare(fabric.item(id).device().id)),
        },
        Relation {
            name: "machine",
            doc: "Its host, or where nothing was read of that, the host or file that printed its log.",
            to: "device",
            follow: Follow::One(|fabric, id| bare(fabric.item(id).machine().id)),
        },
        Relation {
            name: "port",
            doc: "The first adapter that it uses.",
            to: "port",
            follow: Follow::One(|fabric, id| Ok(nic(fabric.item(id))?.map(|nic| nic.id))),
        },
        Relation {
            name: "peer",
            doc: "The host at the other end of a benchmark.",
            to: "device",
            follow: Follow::One(|fabric, id| {
                bare(benchmark::peer(fabric.item(id)).ok_or(NOT_APPLICABLE)?.id)
            }),
        },
        Relation {
            name: "server",
            doc: "The other end's own output of a benchmark's client.",
            to: "workload",
            follow: Follow::One(|fabric, id| {
                bare(benchmark::server(fabric.item(id)).ok_or(NOT_APPLICABLE)?.id)
            }),
        },
        Relation {
            name: "shared_peer_host",
            doc: "The host that the errors of every other host name.",
            to: "device",
            follow: Follow::One(|fabric, id| {
                bare(fabric.item(id).shared_peer()?.value.host.ok_or(NOT_APPLICABLE)?)
            }),
        },
        Relation {
            name: "accusers",
            doc: "The jobs whose errors name that peer.",
            to: "workload",
            follow: Follow::Many(|fabric, id| {
                let shared = fabric.item(id).shared_peer();
                shared.map(|shared| shared.value.accusers.clone()).unwrap_or_default()
            }),
        },
        Relation {
            name: "sender",
            doc: "The host that sent the packets of a capture, or else the workload's own.",
            to: "device",
            follow: Follow::One(|fabric, id| {
                let source = fabric.item(id).readings().text(Field::LocalAddress);
                let owner = source.and_then(|source| fabric.hosts.owners.get(source.value));
                bare(owner.copied().unwrap_or(fabric.item(id).device().id))
            }),
        },
    ],
};

pub fn is_workload(item: Item) -> bool {
    matches!(item.subject(), Subject::Job | Subject::Benchmark)
}

pub fn nic(workload: Item<'_>) -> Known<Port<'_>> {
    bare(*selection::used(workload).first().ok_or(workload.device().needs(read::RDMA_PORTS))?)
}

fn program(workload: Item<'_>) -> &str {
    let name = workload.readings().text(Field::TestName).map(|name| name.value);
    let name = name.filter(|name| !name.ends_with(" Test")).unwrap_or("perftest");
    if *workload.subject() == Subject::Job { "job" } else { name }
}

/// A benchmark runs under the limits of the shell that was examined beside it.
fn memlock(workload: Item) -> Known<f64> {
    let mut limits = std::iter::once(workload)
        .chain(selection::host(workload).items())
        .filter_map(|item| item.readings().get(Field::Memlock));
    let limit = limits.next().ok_or(workload.device().needs(read::JOB_LIMITS))?;
    let bytes =
        if let Value::Count(bytes) = limit.entry.value { bytes as f64 } else { f64::INFINITY };
    Ok(Proven::new(bytes, limit.lines()))
}

/// The variable or option that gave a setting.
fn label(workload: Item<'_>, field: Field) -> Known<&str> {
    bare(&*job::setting(workload, field).ok_or(NOT_APPLICABLE)?.entry.label)
}

fn transport(job: Item<'_>) -> Known<&str> {
    let readings = job.readings();
    let sockets = readings.flag(Field::SocketsOpened).filter(|_| !readings.has(Field::UsedDevice));
    let fallback = sockets.map(|opened| opened.map(|_| "socket"));
    readings.text(Field::Transport).or(fallback).ok_or(NOT_APPLICABLE)
}

facts! {
    static FACTS for Item<'a> {
        /// `job`, `perftest`, `roce-incast`, `rping`, `ping` or `tcpdump`.
        program: OneOf["job", "perftest", "roce-incast", "rping", "ping", "tcpdump"] = |workload| bare(program(workload));
        /// Some NCCL or UCX setting or log line of it was read.
        has_settings: Flag = |job| {
            let fields = [Field::GidIndex, Field::Tos, Field::JobDevices, Field::RdmaDisabled, Field::UsedDevice, Field::Transport];
            bare(fields.iter().any(|&field| job.readings().has(field)))
        };
        /// The GID index that it is pinned to.
        gid_index: Number = |workload| workload.readings().number(Field::GidIndex).ok_or(workload.device().needs(read::JOB_SETTINGS));
        /// The variable that pins it.
        gid_variable: Text = |workload| label(workload, Field::GidIndex);
        /// The ToS byte that it asks for, or that its packets carry.
        tos: Number = |workload| workload.readings().number(Field::Tos).ok_or(workload.device().needs(read::JOB_SETTINGS));
        /// The DSCP in that byte.
        dscp: Number = |workload| Ok(workload.readings().number(Field::Tos).ok_or(NOT_APPLICABLE)?.map(|tos| (tos / 4.0).floor()));
        /// The variable that sets that byte.
        tos_variable: Text = |workload| label(workload, Field::Tos);
        /// The address that it sends from.
        source: Text = |workload| said(workload.readings(), Field::LocalAddress);
        /// The list of devices that it is given.
        devices: Text = |job| job::setting(job, Field::JobDevices).and_then(Reading::text).ok_or(NOT_APPLICABLE);
        /// The variable that gives that list.
        devices_variable: Text = |job| label(job, Field::JobDevices);
        /// How many adapters it uses, of those in the evidence.
        adapters: Count = |workload| bare(selection::used(workload).len());
        /// The devices that it asks for and that its host lacks, with commas between them.
        absent_devices: Text = |workload| selection::absent(workload);
        /// The InfiniBand devices that it uses.
        infiniband_devices: Text = |job| selection::of_layer(job, "infiniband");
        /// The RoCE devices that it uses.
        ethernet_devices: Text = |job| selection::of_layer(job, "ethernet");
        /// Its log lists the devices that it uses.
        logs_devices: Flag = |job| bare(job.readings().has(Field::UsedDevice));
        /// The network that NCCL chose: `socket`, `ib` or a plugin's name.
        transport: Text = |job| transport(job);
        /// How many hosts it spans.
        nodes: Count = |job| job::nodes(job);
        /// A setting forbids RDMA.
        rdma_disabled: Flag = |job| job::setting(job, Field::RdmaDisabled).and_then(Reading::flag).ok_or(job.device().needs(read::JOB_SETTINGS));
        /// The variable that does.
        disabling_variable: Text = |job| label(job, Field::RdmaDisabled);
        /// It found no RDMA device. Like the other things that a program reports, true or unknown; never false.
        found_no_device: Flag = |workload| seen(workload.readings(), Field::NoRdmaDevice);
        /// It could not load libibverbs.
        found_no_library: Flag = |job| seen(job.readings(), Field::NoVerbsLibrary);
        /// It could not register memory.
        pin_failed: Flag = |workload| seen(workload.readings(), Field::PinFailed);
        /// Its two ends chose GIDs of different families.
        gid_types_differ: Flag = |workload| seen(workload.readings(), Field::GidTypesDiffer);
        /// One of its ends is InfiniBand and the other RoCE.
        link_layers_differ: Flag = |job| seen(job.readings(), Field::LinkLayersDiffer);
        /// Nothing reached the other end, so nothing was tested.
        never_started: Flag = |workload| seen(workload.readings(), Field::NeverStarted);
        /// The memory that it may lock, which is infinite when there is no limit.
        memlock: Bytes = |workload| memlock(workload);
        /// It may run on a CPU of the NUMA node of some adapter that it uses.
        runs_near: Flag = |workload| placement::near_any(workload, placement::runs_near);
        /// It may keep memory on the NUMA node of some adapter that it uses.
        allocates_near: Flag = |workload| placement::near_any(workload, placement::allocates_near);
    }
}
