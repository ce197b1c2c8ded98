//! A SONiC switch, as the community's commands show it. It counts PFC frames, and not their time.

use super::{Log, Reading, row, table};
use crate::{Device, Net, Port, Qos};

/// One table of the configuration, from its rows' names and fields.
fn config(log: &mut Log, name: &str, rows: Vec<(String, Vec<(String, String)>)>) {
    let field = |(key, value): &(String, String)| format!("        \"{key}\": \"{value}\"");
    let row = |(name, fields): &(String, Vec<_>)| {
        let fields: Vec<_> = fields.iter().map(field).collect();
        format!("    \"{name}\": {{\n{}\n    }}", fields.join(",\n"))
    };
    let rows: Vec<_> = rows.iter().map(row).collect();
    let json =
        if rows.is_empty() { String::new() } else { format!("{{\n{}\n}}\n", rows.join(",\n")) };
    log.add(format!("sonic-cfggen -d --var-json {name}"), json);
}

fn pair(key: impl ToString, value: impl ToString) -> (String, String) {
    (key.to_string(), value.to_string())
}

pub fn settings(net: &Net, switch: &Device, log: &mut Log) {
    log.add("show version", "\nSONiC Software Version: SONiC.202505.1-0a1b2c3d\nASIC: broadcom\n");
    ports(net, switch, log);
    let qos = switch.qos.clone().unwrap_or_default();
    let configured = || switch.ports.iter().filter(|_| qos.enabled);
    let each = |row: &dyn Fn(&str, Qos) -> _| -> Vec<_> {
        configured().map(|&port| row(&net.ports[port].name, net.qos_of(port))).collect()
    };
    let only = |name: &str, fields| Vec::from_iter(qos.enabled.then(|| (name.to_owned(), fields)));
    let curve = vec![
        pair("ecn", "ecn_all"),
        pair("green_min_threshold", qos.ecn_min),
        pair("green_max_threshold", qos.ecn_max),
        pair("green_drop_probability", 5),
    ];
    config(log, "WRED_PROFILE", only("ROCE", curve));
    let queue = |name: &str, qos: Qos| {
        let profile = qos.ecn.then(|| pair("wred_profile", "ROCE"));
        let fields = [pair("scheduler", "scheduler.1")].into_iter().chain(profile);
        (format!("{name}|{}", net.priority), fields.collect())
    };
    config(log, "QUEUE", each(&queue));
    let maps = |name: &str, qos: Qos| {
        let map = if qos.trust.contains("dscp") { "dscp_to_tc_map" } else { "dot1p_to_tc_map" };
        let pfc = qos.pfc.then(|| pair("pfc_enable", net.priority));
        (name.to_owned(), [pair(map, "ROCE")].into_iter().chain(pfc).collect())
    };
    config(log, "PORT_QOS_MAP", each(&maps));
    config(log, "DSCP_TO_TC_MAP", only("ROCE", (0..64).map(|it| pair(it, it / 8)).collect()));
    let lengths = configured().map(|&port| pair(&net.ports[port].name, "40m"));
    config(log, "CABLE_LENGTH", only("DEFAULT", lengths.collect()));
    config(log, "PFC_WD", Vec::new());
}

fn ports(net: &Net, switch: &Device, log: &mut Log) {
    let status = |&id: &usize| {
        let Port { name, speed, mtu, down, .. } = &net.ports[id];
        let state = if *down { "down" } else { "up" };
        row![name, id, format!("{speed}G"), mtu, "rs", net.advertised(id), "routed", state, "up"]
    };
    let header = ["Interface", "Lanes", "Speed", "MTU", "FEC", "Alias", "Vlan", "Oper", "Admin"];
    log.add("show interfaces status", table(0, &header, switch.ports.iter().map(status).collect()));
    let neighbour = |&id: &usize| {
        let peer = net.peer(id);
        let port =
            net.ports[peer].nic.as_ref().map_or_else(|| net.advertised(peer), |it| it.mac.clone());
        row![net.ports[id].name, net.device_of(peer).name, port, "BR"]
    };
    let heard = switch.ports.iter().filter(|&&id| !net.ports[id].down).map(neighbour);
    let header = ["LocalPort", "RemoteDevice", "RemotePortID", "Capability"];
    log.add("show lldp table", table(0, &header, heard.collect()));
}

pub fn counters(at: Reading, switch: &Device, log: &mut Log) {
    let lossless = at.net.priority;
    let ports = || switch.ports.iter().map(|&port| &at.net.ports[port]);
    // A column for each of eight priorities, of which only the lossless one counts.
    let numbered = |first: &str, stem: &str, count: &dyn Fn(&Port) -> u64| {
        let names: Vec<_> = (0..8).map(|number| format!("{stem}{number}")).collect();
        let header: Vec<&str> = [first].into_iter().chain(names.iter().map(|it| &**it)).collect();
        let row = |port: &Port| {
            let counts = (0..8).map(|it| if it == lossless { count(port) } else { 0 }.to_string());
            [port.name.clone()].into_iter().chain(counts).collect()
        };
        table(0, &header, ports().map(row).collect())
    };
    let received = numbered("Port Rx", "PFC", &|port| at.pause_frames(port.moved.paused));
    let sent = numbered("Port Tx", "PFC", &|port| at.pause_frames(port.moved.pausing));
    log.add("show pfc counters", format!("{received}\n{sent}"));
    let drops = numbered("Port", "PG", &|port| at.count(port.moved.drops_in));
    log.add("show priority-group drop counters", format!("Ingress PG dropped packets:\n{drops}"));
    let peaks =
        numbered("Port", "UC", &|port| port.moved.queue_peak.max(port.old_peak).max(42_000));
    log.add(
        "show queue watermark unicast",
        format!("Egress shared pool occupancy per unicast queue:\n{peaks}"),
    );

    let mut add = |command: &str, header: &str, rows: &dyn Fn(&Port) -> Vec<Vec<String>>| {
        let header: Vec<_> = header.split(' ').collect();
        log.add(command, table(0, &header, ports().flat_map(rows).collect()));
    };
    add(
        "show queue counters",
        "Port TxQ Counter/pkts Counter/bytes Drop/pkts Drop/bytes",
        &|port| {
            let queue = |number: u8, gbps, drops| {
                row![
                    port.name,
                    format!("UC{number}"),
                    at.packets(gbps),
                    at.bytes(gbps),
                    at.count(drops),
                    "N/A"
                ]
            };
            let moved = &port.moved;
            vec![
                queue(0, moved.sent_lossy, moved.lossy_drops),
                queue(lossless, moved.sent, moved.drops_out),
            ]
        },
    );
    let header = "Port TxQ WredDrp/pkts WredDrp/bytes EcnMarked/pkts EcnMarked/bytes";
    add("show queue wredcounters", header, &|Port { name, moved, .. }| {
        let [drops, marks] = [moved.wred_drops, moved.marks].map(|it| at.count(it));
        vec![row![name, format!("UC{lossless}"), drops, "N/A", marks, "N/A"]]
    });
    let state = |port: &Port| if port.down { "D" } else { "U" };
    add("show interfaces counters", "IFACE STATE RX_OK RX_ERR RX_OVR TX_OK", &|port| {
        let moved = &port.moved;
        let [errors, oversize] =
            [moved.crc_errors + moved.oversize, moved.oversize].map(|it| at.count(it));
        let ways = [moved.received + moved.received_lossy, moved.sent + moved.sent_lossy];
        let [received, sent] = ways.map(|gbps| at.packets(gbps));
        vec![row![port.name, state(port), received, errors, oversize, sent]]
    });
    add("show interfaces counters fec-stats", "IFACE STATE FEC_CORR FEC_UNCORR", &|port| {
        vec![row![port.name, state(port), at.count(900_000), at.count(port.moved.symbol_errors)]]
    });
}
