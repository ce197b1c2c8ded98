//! A switch or a NIC of no known platform is named, and gets no vote, no command and no clean bill.

use serde_json::Value;

use super::{finding, fix_of, healthy_but, replay, sending_on, window};
use crate::Desk;

const INTEL: [(&str, u64); 2] = [("rx_crc_errors.nic", 700), ("tx_priority_3_xoff.nic", 81_000)];

fn blind_spots(report: &Value) -> Vec<&str> {
    // With no finding, the first of them is the headline.
    let texts = report["notes"].as_array().unwrap().iter().chain([&report["summary"]]);
    texts
        .filter_map(|it| it.as_str()?.split_once("Blind spot: ")?.1.split(". That").next())
        .collect()
}

fn driver(host: &str, interface: &str, name: &str) -> String {
    format!(
        "ops@{host}:~$ ethtool -i {interface}\ndriver: {name}\nversion: 1.2\n\
         firmware-version: 231.1.160.2\nbus-info: 0000:5e:00.0\n"
    )
}

/// A NIC that is paused half the time by the switch that it hears.
pub fn paused_by(description: &str, port: &str) -> String {
    let counters = [
        ("tx_vport_rdma_unicast_packets", 5_000_000),
        ("tx_prio3_packets", 5_000_000),
        ("rx_prio3_pause", 40_000),
        ("rx_prio3_pause_duration", 15_000_000),
    ];
    let description = if description.is_empty() {
        String::new()
    } else {
        format!("    SysDescr:     {description}\n")
    };
    format!(
        "{}ops@gpu8:~$ lldpctl\nLLDP neighbors:\n\
         Interface:    eth4, via: LLDP, RID: 2, Time: 0 day, 04:10:00\n  Chassis:\n    \
         SysName:      edge3\n{description}  Port:\n    PortID:       ifname {port}\n",
        window("gpu8", &counters)
    )
}

#[test]
fn regression_an_intel_nic_is_a_blind_spot_with_no_vote() {
    let link = "ops@gpu02:~$ rdma link\nlink rocep94s0/1 state ACTIVE physical_state LINK_UP netdev eth4\n";
    let log = format!("{link}{}{}", driver("gpu02", "eth4", "ice"), window("gpu02", &INTEL));
    let report = replay(&healthy_but("gpu02", |_| log.clone()), "samples/healthy");
    assert_eq!(blind_spots(&report), ["gpu02:eth4 seems to be an Intel NIC"]);
    assert!(report["notes"].to_string().contains("none was used, in `ethtool -S eth4` on gpu02"));
    assert_eq!(finding(&report, "nic-inconsistency"), None);
    assert!(!report["missing"].to_string().contains("eth4"), "{report:#}");
    assert_eq!(report["verdict"], "inconclusive");
}

#[test]
fn a_bare_counter_dump_tells_its_driver() {
    let seems = |counters: &[(&str, u64)]| {
        let report = replay(&Desk::with("gpu8.log", window("gpu8", counters)), "gpu8.log");
        blind_spots(&report).concat()
    };
    assert_eq!(seems(&[("tx_pfc_ena_frames_pri3", 81_000)]), "");
    assert!(
        seems(&[("port.rx_crc", 3), ("port.tx_xoff", 9)]).contains("other names for its counters")
    );
    assert_eq!(seems(&[("rx_prio3_pause", 1)]), "");
    assert_eq!(seems(&[("rx_out_of_buffer", 1)]), "");
}

#[test]
fn a_management_nic_of_another_make_is_no_blind_spot() {
    let desk = healthy_but("gpu02", |log| log + &driver("gpu02", "eno1", "tg3"));
    let report = replay(&desk, "samples/healthy");
    assert_eq!((blind_spots(&report).len(), &report["verdict"]), (0, &"healthy".into()));
}

#[test]
fn a_nic_of_no_known_driver_gets_advice_and_no_fix_commands() {
    let fix = |log: String| {
        fix_of(&replay(&Desk::with("gpu8.log", log), "gpu8.log"), "traffic-in-wrong-class")
    };
    assert!(fix(sending_on(5, 4150))[0].contains("traffic_class"));
    let foreign =
        sending_on(5, 4150).replace("mlx5_2", "rocep94s0") + &driver("gpu8", "eth4", "acme");
    assert_eq!(fix(foreign), [""; 0]);
}

#[test]
fn regression_a_sonic_switch_is_no_host() {
    let desk = Desk::with_samples();
    desk.write(
        "samples/healthy/border2.log",
        "admin@border2:~$ ip link show\n\
         14: Ethernet48: <BROADCAST,MULTICAST,UP,LOWER_UP> mtu 9100 qdisc mq state UP mode DEFAULT\n    \
         link/ether 02:77:00:00:00:30 brd ff:ff:ff:ff:ff:ff\n",
    );
    let report = replay(&desk, "samples/healthy");
    let missing = report["missing"].as_array().unwrap().iter();
    let asked: Vec<_> =
        missing.filter(|it| it["device"] == "border2").map(|it| &it["platform"]).collect();
    assert!(!asked.is_empty() && asked.iter().all(|it| *it == "SONiC"), "{report:#}");
    assert_eq!(report["verdict"], "inconclusive");
}

#[test]
fn regression_a_foreign_neighbour_is_not_asked_for_nv_commands() {
    for (description, port, seems) in [
        ("Juniper Networks qfx5240 JUNOS 23.4R2", "et-0/0/9", "a Juniper switch"),
        ("Acme FabricOS 3", "17", "a switch that describes itself as \"Acme FabricOS 3\""),
        ("", "Ethernet9/1", "a switch of another make"),
    ] {
        let report = replay(&Desk::with("gpu8.log", paused_by(description, port)), "gpu8.log");
        assert_eq!(blind_spots(&report), [format!("edge3 seems to be {seems}")]);
        assert!(!report.to_string().contains("nv show"), "{report:#}");
    }
}

#[test]
fn an_unread_neighbour_with_no_foreign_sign_is_asked_for_nv_commands() {
    for (description, port) in
        [("", "swp9"), ("", "17"), ("Cumulus Linux version 5.11.0", "uplink")]
    {
        let report = replay(&Desk::with("gpu8.log", paused_by(description, port)), "gpu8.log");
        assert_eq!(blind_spots(&report), [""; 0]);
        assert!(report["missing"].to_string().contains("nv show"), "{report:#}");
    }
}
