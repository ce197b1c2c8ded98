//! A switch's configuration, as NVUE shows it.

use super::{Log, each_port, row, section, size, table, tree};
use crate::{Device, Net, Qos};

const BUFFER_BYTES: u64 = 60_000_000;

pub fn print(net: &Net, switch: &Device, log: &mut Log) {
    let qos = switch.qos.clone().unwrap_or_default();
    log.add("nv show qos roce", global(net, &qos));
    log.add("nv show interface", interfaces(net, switch));
    each_port(net, switch, log, "status", |port| status(net, &net.qos_of(port)));
    for &port in &switch.ports {
        let command = format!("nv show interface {} qos link-pause", net.ports[port].name);
        log.add(command, tree("rx|disable\ntx|disable"));
    }
    let peak = switch.ports.iter().map(|&port| net.ports[port].moved.queue_peak).max().unwrap_or(0);
    log.add("nv show qos buffer", pools(&qos, peak));
}

/// The lines that the global view and a port's view share.
fn shared(net: &Net, qos: &Qos, threshold: fn(u64) -> u64) -> String {
    let (priority, pfc) =
        if qos.pfc { (net.priority.to_string(), "enabled") } else { ("-".into(), "disabled") };
    let classes = if qos.ecn { "0,3" } else { "0" };
    let (min, max) = (size(threshold(qos.ecn_min)), size(threshold(qos.ecn_max)));
    format!(
        "congestion-control\n  congestion-mode|ECN\n  enabled-tc|{classes}\n  min-threshold|{min}\n  \
         max-threshold|{max}\ntrust\n  trust-mode|{}\nlldp-app-tlv\n  priority|{}\n  protocol-id|4791\n\
         pfc\n  pfc-priority|{priority}\n  rx-enabled|{pfc}\n  tx-enabled|{pfc}",
        qos.trust, net.priority
    )
}

fn global(net: &Net, qos: &Qos) -> String {
    if !qos.enabled {
        return tree("state||disabled");
    }
    let head = format!(
        "state||enabled\nmode|{0}|{0}\n{1}\n  cable-length|100",
        qos.mode,
        shared(net, qos, |b| b)
    );
    let dscp =
        |p: u8| (8 * p..8 * p + 8).map(|dscp| dscp.to_string()).collect::<Vec<_>>().join(",");
    let class = |p: u8| match p {
        6 => row![p, p, 6, "strict-priority"],
        _ => row![p, p, if p == net.priority { 3 } else { 0 }, "DWRR-50%"],
    };
    let (roce, lossy) = (format!("{}%", qos.pool_percent), format!("{}%", 100 - qos.pool_percent));
    let pools = vec![
        row![0, "lossy-default-ingress", "Dynamic", lossy],
        row![1, "roce-reserved-ingress", "Dynamic", roce],
        row![2, "lossy-default-egress", "Dynamic", lossy],
        row![3, "roce-reserved-egress", "Dynamic", "inf"],
    ];
    let by_dscp = (0..8).map(|p| row![p, p, dscp(p), p]).collect();
    tree(&head)
        + &section(
            "RoCE PCP/DSCP->SP mapping configurations",
            &["", "pcp", "dscp", "switch-prio"],
            by_dscp,
        )
        + &section(
            "RoCE SP->TC mapping and ETS configurations",
            &["", "switch-prio", "traffic-class", "scheduler-weight"],
            (0..8).map(class).collect(),
        )
        + &section("RoCE pool config", &["", "name", "mode", "size"], pools)
}

fn status(net: &Net, qos: &Qos) -> String {
    let as_hardware_holds = |bytes: u64| bytes.next_multiple_of(64 * 192);
    let priority = net.priority;
    let rows = vec![row!["cnp", 6, 48, 6], row!["roce", priority, 8 * priority + 2, priority]];
    tree(&format!("{}\nmode|{}", shared(net, qos, as_hardware_holds), qos.mode))
        + &section(
            "RoCE PCP/DSCP->SP mapping configurations",
            &["", "pcp", "dscp", "switch-prio"],
            rows,
        )
}

fn interfaces(net: &Net, switch: &Device) -> String {
    let header = [
        "Interface",
        "Admin Status",
        "Oper Status",
        "Speed",
        "MTU",
        "Type",
        "Remote Host",
        "Remote Port",
    ];
    let row = |&id: &usize| {
        let (port, peer) = (&net.ports[id], &net.ports[net.peer(id)]);
        let (host, remote) = match &peer.nic {
            Some(nic) => {
                (format!("{}.lab.example", net.devices[peer.device].name), nic.mac.clone())
            }
            None => (net.devices[peer.device].name.clone(), net.advertised(net.peer(id))),
        };
        match port.down {
            true => row![port.name, "up", "down", "", port.mtu, "swp"],
            false => row![
                port.name,
                "up",
                "up",
                format!("{}G", port.speed),
                port.mtu,
                "swp",
                host,
                remote
            ],
        }
    };
    let management = row!["eth0", "up", "up", "1G", 1500, "eth"];
    table(0, &header, std::iter::once(management).chain(switch.ports.iter().map(row)).collect())
}

fn pools(qos: &Qos, peak: u64) -> String {
    let header =
        ["Pool ID", "Pool Type", "Direction", "Mode", "Pool Size", "Current Usage", "Max Usage"];
    let roce = BUFFER_BYTES * qos.pool_percent / 100;
    let peak = peak.min(roce * 9 / 10);
    let pool = |id: u8, bytes, peak: u64| {
        row![id, "User data buffer", "INGRESS", "DYNAMIC", size(bytes), size(peak / 3), size(peak)]
    };
    let rows = vec![pool(2, BUFFER_BYTES - roce, 9_000), pool(3, roce, peak)];
    section("Pool Buffers Occupancy Counters", &header, rows).trim_start().to_owned()
}
