//! A switch or a host.

mod ecn;
mod machine;
mod subnets;

use roce_parsers::{Field, Subject};

use super::{Follow, Place, Relation, SubjectKind, facts, ovs, subnet};
use crate::evidence::known::{Known, Lines, NOT_APPLICABLE, Proven, bare, greatest, holds, sum};
use crate::fabric::qos::{Layer, contains};
use crate::fabric::traffic::Flow;
use crate::fabric::{Count, Device, Item, Port, lossless};
use crate::platform::read;

pub static KIND: SubjectKind = SubjectKind {
    name: "device",
    doc: "A switch or a host, whether it was collected or only named by a neighbour.",
    all: |fabric| fabric.devices().map(|device| device.id).collect(),
    place: |_, device| Some(Place { device, port: None }),
    facts: || {
        vec![
            FACTS,
            ecn::FACTS,
            machine::FACTS,
            subnets::FACTS,
            ovs::DEVICE_FACTS,
            subnet::DEVICE_FACTS,
        ]
    },
    relations: &[
        Relation {
            name: "ports",
            doc: "Its ports.",
            to: "port",
            follow: Follow::Many(|fabric, id| fabric.device(id).data().ports.clone()),
        },
        Relation {
            name: "workloads",
            doc: "Its jobs and benchmarks, and the jobs whose `machine` it is.",
            to: "workload",
            follow: Follow::Many(|fabric, id| {
                fabric.device(id).workloads().map(|it| it.id).collect()
            }),
        },
        Relation {
            name: "link_ends",
            doc: "Its ports, and the other end of each one's cable.",
            to: "port",
            follow: Follow::Many(|fabric, id| {
                let ends = |port: Port| [Some(port.id), port.linked().map(|peer| peer.id)];
                fabric.device(id).ports().flat_map(ends).flatten().collect()
            }),
        },
        Relation {
            name: "lossy_ports",
            doc: "Its ports that dropped RoCE packets and have no PFC.",
            to: "port",
            follow: Follow::Many(|fabric, id| {
                let dropped = |port: &Port| {
                    [Flow::In, Flow::Out]
                        .into_iter()
                        .any(|flow| holds(port.drops(flow), |n| n > 0.0))
                };
                let lossy = fabric.device(id).ports().filter(|port| !holds(port.pfc_on(), |on| on));
                lossy.filter(dropped).map(|port| port.id).collect()
            }),
        },
        Relation {
            name: "victims",
            doc: "The ports held up by the pause for which none of its ports accounts.",
            to: "port",
            follow: Follow::Wide(|fabric, id, visited| fabric.device(id).victims(visited)),
        },
        Relation {
            name: "reach",
            doc: "Every port whose traffic may cross it.",
            to: "port",
            follow: Follow::Wide(|fabric, id, visited| fabric.device(id).reach(visited)),
        },
    ],
};

/// How many recorded events of some kinds name this device, and this port if one is given.
pub(super) fn events(device: Device, port: Option<&str>, kinds: &[&str]) -> Known<f64> {
    let matches = |event: &Item| {
        let text = |field| event.readings().text(field).map(|text| text.value.to_owned());
        matches!(event.subject(), Subject::Event)
            && text(Field::EventKind).is_some_and(|kind| kinds.contains(&kind.as_str()))
            && port.is_none_or(|port| text(Field::EventPort).as_deref() == Some(port))
    };
    let one = |event: Item| {
        let cited =
            event.readings().text(Field::Reason).or(event.readings().text(Field::EventKind));
        Proven::new(1.0, cited.map_or_else(Lines::default, |cited| cited.lines))
    };
    // An empty table proves nothing: the channel may be off, or the events aged out.
    sum(device.items().filter(matches).map(one)).ok_or(NOT_APPLICABLE)
}

facts! {
    static FACTS for Device<'a> {
        /// Its short name.
        name: Text = |device| bare(device.name());
        /// It is a switch.
        is_switch: Flag = |device| bare(device.data().is_switch);
        /// It is a host.
        is_host: Flag = |device| bare(device.data().is_host);
        /// The folder of its OS under `platforms/`. Unknown for a switch of no known platform.
        platform: Text = |device| bare(&*device.platform().ok_or(NOT_APPLICABLE)?.id);
        /// It is a switch of no known platform.
        blind_spot: Flag = |device| bare(device.blind_spot().is_some());
        /// For a blind spot, what it seems to be, such as `a Juniper switch`.
        seems_to_be: Text = |device| bare(device.blind_spot().ok_or(NOT_APPLICABLE)?);
        /// Some output of its own was read.
        collected: Flag = |device| bare(device.data().collected);
        /// Hops from the hosts: 0 for a leaf, 1 for a spine.
        tier: Number = |device| bare(u16::from(device.data().tier.ok_or(device.needs(read::INTERFACES))?));
        /// The switch OS release.
        release: Version = |device| device.text(Field::Release, read::SYSTEM);
        /// RoCE is configured on the switch, or allowed by the host's firmware.
        roce_enabled: Flag = |device| device.roce_enabled();
        /// Its RoCE mode, in its platform's word, such as `lossless` or `lossy`.
        mode: Mode = |device| device.mode();
        /// Its platform has no RoCE mode, so `mode` and its settings are those of most of its ports.
        qos_by_port: Flag = |device| bare(device.has_qos_by_port());
        /// The most packets that any of its ports sent in the RoCE class.
        class_packets: Count = |device| device.class_packets();
        /// PFC and ECN are both set for some class, with or without a RoCE mode.
        has_lossless_class: Flag = |device| {
            let priority = lossless::of_settings(device).ok_or(NOT_APPLICABLE)?;
            let pfc = device.readings().get(Field::PfcPriorities).and_then(|pfc| pfc.set());
            let ecn = Layer { readings: device.readings(), class: Some(priority) }.ecn_on();
            let (pfc, ecn) = pfc.zip(ecn).ok_or(NOT_APPLICABLE)?;
            Ok(pfc.zip(ecn, |pfc, ecn| contains(pfc, priority) && ecn))
        };
        /// Its platform says that the vendor's fabric-wide check does not know its RoCE mode.
        mode_unchecked: Flag = |device| Ok(device.mode()?.map(|_| device.known_mode().is_some_and(|mode| mode.unchecked)));
        /// The mode that most switches of its platform are in, or else the platform's default.
        usual_mode: Mode = |device| bare(device.usual_mode().ok_or(NOT_APPLICABLE)?);
        /// Adaptive routing is on.
        adaptive_routing: Flag = |device| device.flag(Field::AdaptiveRouting, read::ADAPTIVE_ROUTING);
        /// How many other switches its settings were compared with.
        compared_with: Count = |device| {
            let compared = device.fabric.votes.compared_with.get(&device.id);
            bare(*compared.ok_or(device.needs(read::ROCE_CONFIG))?)
        };
        /// A list of all its ports was read. True or unknown; never false.
        ports_listed: Flag = |device| if device.lists_all_ports() { bare(true) } else { Err(device.needs(read::INTERFACES)) };
        /// Pause was read twice on every port that is up. True or unknown; never false.
        fully_read: Flag = |device| device.pause_read_everywhere();
        /// The most ECN marks that any of its ports has counted since its counters were cleared.
        marks_ever: Count = |device| {
            let totals = device.ports().filter_map(|port| Some(port.counter(Count::Marks).ok()?.total()));
            greatest(totals).ok_or(device.needs(read::ROCE_COUNTERS))
        };
        /// The share of the window that each port spent sending marked packets, summed over its ports.
        marking_time: Share = |device| device.marking_time();
        /// The greatest share of pause that it sends and that none of its ports accounts for.
        unexplained_pause: Share = |device| device.unexplained_pause();
        /// The greatest share of the window for which any of its ports was paused.
        most_paused: Share = |device| {
            greatest(device.live_ports().filter_map(|port| port.paused().ok()))
                .ok_or(device.needs(read::ROCE_COUNTERS))
        };
        /// The size of the ingress pool that holds RoCE.
        pool_size: Bytes = |device| device.pool(Field::PoolSize);
        /// The percentage of the switch's buffer that this pool has.
        pool_percent: Number = |device| device.pool_percent();
        /// The percentage that its peers give this pool if that is more, and else its mode's default.
        expected_pool_percent: Number = |device| device.expected_pool_percent();
        /// How full this pool was when it was read.
        pool_usage: Share = |device| device.pool_share(Field::PoolUsage);
        /// How full this pool has been. A watermark has no date.
        pool_peak: Share = |device| device.pool_share(Field::PoolPeak);
        /// NetQ's records of RoCE configuration changes on it. At least 1, or unknown; never 0.
        config_events: Count = |device| events(device, None, &["roceconfig"]);
        /// NetQ's failed checks of it. At least 1, or unknown; never 0.
        failed_checks: Count = |device| {
            let reasons = device.failed_checks().filter_map(|check| check.readings().text(Field::Reason));
            sum(reasons.map(|reason| reason.map(|_| 1.0))).ok_or(NOT_APPLICABLE)
        };
    }
}
