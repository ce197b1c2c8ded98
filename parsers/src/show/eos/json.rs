//! What EOS prints with `| json`. A key means the same wherever it stands under a port.

use crate::output::Output;
use crate::show::lldp::Neighbour;
use crate::show::ports::{Os, with_colons};
use crate::show::{Views, name_view, table, views};
use crate::tree::Node;
use crate::{Field, Subject, Value, number};

/// The keys of the top level under which ports stand, and each one's view.
const OF_PORTS: [(&str, Views); 9] = [
    ("interfaces", views!("interfaces")),
    ("interfaceStatuses", views!("status")),
    ("interfaceCounters", views!("pfc-counters")),
    ("interfaceErrorCounters", views!("errors")),
    ("intfQueueCounters", views!("ecn-counters")),
    ("egressQueueCounters", views!("queue-counters")),
    ("interfaceFlowControls", views!("link-pause")),
    ("interfacePhyStatuses", views!("phy")),
    ("ethernet", views!("asic-counters")),
];

pub fn is_json(head: &str) -> bool {
    let has = |key: &str| head.contains(&format!("\"{key}\""));
    has("lldpNeighbors")
        || has("internalVersion")
        || head.contains("\"Ethernet") && OF_PORTS.iter().any(|(key, _)| has(key))
}

fn count(key: &str) -> Option<Field> {
    Some(match key {
        "mtu" => Field::Mtu,
        "inOctets" => Field::RxBytes,
        "outOctets" => Field::TxBytes,
        "inUcastPkts" => Field::RxPackets,
        "outUcastPkts" => Field::TxPackets,
        "inDiscards" => Field::RxDiscards,
        "outDiscards" => Field::TxDiscards,
        "totalInErrors" | "inErrors" => Field::RxErrors,
        "fcsErrors" => Field::CrcErrors,
        "symbolErrors" => Field::SymbolErrors,
        "giantFrames" | "frameTooLongs" => Field::OversizeDrops,
        "linkStatusChanges" => Field::CarrierChanges,
        "rxPause" => Field::RxLinkPauseFrames,
        "txPause" => Field::TxLinkPauseFrames,
        "rxFrames" => Field::RxPauseFrames,
        "txFrames" => Field::TxPauseFrames,
        "stuckCount" => Field::WatchdogEvents,
        "rxMmuDrop" => Field::RxBufferDrops,
        "txMmuDrop" => Field::TxBufferDrops,
        "enqueuedPackets" => Field::TxClassPackets,
        "enqueuedBytes" => Field::TxClassBytes,
        "droppedPackets" => Field::TxClassDrops,
        _ => return None,
    })
}

pub fn read_json<'a>(out: &mut Output<'a, '_>, root: Node<'_, 'a>) -> bool {
    for part in root.children() {
        if part.name() == "lldpNeighbors" {
            name_view(out, &views!("lldp"), Os::Eos);
            out.recognise();
            part.children().for_each(|row| neighbour(out, row));
        } else if part.name() == "internalVersion" || part.name() == "fqdn" {
            version(out, root);
        } else if let Some((_, views)) = OF_PORTS.iter().find(|(key, _)| *key == part.name()) {
            ports(out, child(part, "interfaces").unwrap_or(part), views);
        }
    }
    out.is_recognised()
}

/// [`Node::get`] folds the case of a key, and these keys are matched as they are.
fn child<'t, 'a>(node: Node<'t, 'a>, key: &str) -> Option<Node<'t, 'a>> {
    node.children().find(|child| child.name() == key)
}

fn ports<'a>(out: &mut Output<'a, '_>, all: Node<'_, 'a>, views: &Views) {
    let mut lists_ports = false;
    for port in all.children().filter(|port| Os::Eos.port(port.name()).is_some()) {
        name_view(out, views, Os::Eos);
        out.about_port(port.key.clone(), port.line);
        lists_ports |= child(port, "lineProtocolStatus").is_some();
        walk(out, port, None);
        port.keep_rest(out);
    }
    if lists_ports {
        Os::Eos.note_all_ports(out, all.line);
    }
}

/// `index` is the priority or the class that the keys above have named.
fn walk<'a>(out: &mut Output<'a, '_>, parent: Node<'_, 'a>, index: Option<u16>) {
    let is_indexed =
        ["priorities", "txQueues", "trafficClasses", "queueCounters"].contains(&parent.name());
    for node in parent.children() {
        let index = if is_indexed { table::queue(node.name()) } else { index };
        let text = node.text().unwrap_or_default();
        let found = match node.name() {
            _ if is_indexed && index.is_none() => continue,
            // With virtual output queues, congestion drops packets in those, and not here.
            "egressQueueCounters" if child(parent, "ingressVoqCounters").is_some() => continue,
            "mcastQueues" | "memberInterfaces" | "DP1" | "DP2" | "DP3" => continue,
            _ if !node.is_leaf() => {
                walk(out, node, index);
                continue;
            }
            _ if parent.name() == "queueCounters" => {
                node.quantity().map(|it| (Field::TxClassMarked, it))
            }
            "lineProtocolStatus" => Some((Field::LinkUp, Value::Flag(text == "up"))),
            "burnedInAddress" => node.word().map(|it| (Field::Mac, Value::Text(with_colons(it)))),
            "interfaceMembership" => {
                let bond = text.rsplit(' ').next().and_then(|name| Os::Eos.bond(name));
                bond.map(|name| (Field::Bond, Value::Text(name.into_owned().into())))
            }
            "bandwidth" => {
                let bits = node.quantity().and_then(|it| it.number()).filter(|&bits| bits > 0.0);
                bits.map(|bits| (Field::Speed, number::plain(bits / 1e9)))
            }
            "rxOperState" => node.flag().map(|on| (Field::LinkPauseRx, Value::Flag(on))),
            "txOperState" => node.flag().map(|on| (Field::LinkPauseTx, Value::Flag(on))),
            key => count(key).zip(node.quantity()),
        };
        found.into_iter().for_each(|(field, value)| node.put(out, field, index, value));
    }
}

fn neighbour<'a>(out: &mut Output<'a, '_>, row: Node<'_, 'a>) {
    let Some((port, line)) = child(row, "port").and_then(|it| Some((it.word()?, it.line))) else {
        return;
    };
    let mut neighbour = Neighbour::default();
    for (key, field) in
        [("neighborDevice", Field::NeighbourName), ("neighborPort", Field::NeighbourPort)]
    {
        if let Some(node) = child(row, key) {
            neighbour.add(field, key, node.word().unwrap_or_default(), node.line);
        }
    }
    neighbour.put(out, port, line);
}

fn version<'a>(out: &mut Output<'a, '_>, root: Node<'_, 'a>) {
    name_view(out, &views!("version"), Os::Eos);
    out.about(Subject::Switch);
    let fields = [
        ("version", Field::Release),
        ("modelName", Field::Model),
        ("serialNumber", Field::Serial),
        ("hostname", Field::Hostname),
    ];
    for (key, field) in fields {
        child(root, key).into_iter().for_each(|node| node.put_text(out, field, None));
    }
}
