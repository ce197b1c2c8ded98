//! EOS and NX-OS from pastes and tech-support files, Broadcom NICs, and support archives.

use serde_json::Value;

use super::blind_spots::paused_by;
use super::{finding, fix_of, replay, window};
use crate::Desk;

fn report(text: impl Into<String>) -> Value {
    replay(&Desk::with("sent.txt", text.into()), "sent.txt")
}

fn nxos_errors(switch: &str, neighbour: &str, rows: [(u64, u64); 2]) -> String {
    let reading = |minute: u64| {
        let row = |(port, (own, stomped)): (u8, (u64, u64))| {
            (
                format!("Eth1/{port}  0  {}  0  0  0  0\n", own * minute),
                format!("Eth1/{port}  {}\n", stomped * minute),
            )
        };
        let (errors, stomped): (String, String) = (1..).zip(rows).map(row).unzip();
        format!(
            "{switch}# show clock\n09:0{minute}:00.000 UTC Tue Apr 21 2026\n{switch}# sh int counters errors\n\
             Port  Align-Err  FCS-Err  Xmit-Err  Rcv-Err  UnderSize OutDiscards\n{errors}\nPort  Stomped-CRC\n{stomped}"
        )
    };
    format!(
        "{switch}# show lldp neighbors\nDevice ID  Local Intf  Hold-time  Capability  Port ID\n\
         {neighbour}  Eth1/2  120  BR  Eth1/2\n{}{}",
        reading(1),
        reading(2)
    )
}

#[test]
fn stomped_crcs_are_not_the_origin() {
    let victim = nxos_errors("tor-b", "tor-a", [(0, 0), (0, 900)]);
    let alone = report(victim.clone());
    assert_eq!((finding(&alone, "link-errors"), &alone["verdict"]), (None, &"inconclusive".into()));
    assert!(alone.to_string().contains("an earlier switch had found damaged"), "{alone:#}");
    let both = report(victim + &nxos_errors("tor-a", "tor-b", [(900, 0), (0, 0)]));
    let places: Vec<_> = both["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| (&it["device"], &it["interface"]))
        .collect();
    assert_eq!(places, [(&"tor-a".into(), &"Ethernet1/1".into())]);
}

#[test]
fn a_nic_behind_a_switch_that_received_stomped_frames_is_no_origin() {
    let leaf = nxos_errors("tor-b", "gpu8", [(0, 900), (0, 0)]).replace("BR  Eth1/2", "S  eth4");
    let desk = Desk::with("t/tor-b.log", leaf);
    desk.write(
        "t/gpu8.log",
        window("gpu8", &[("rx_packets_phy", 9_000_000), ("rx_crc_errors_phy", 450)]),
    );
    assert_eq!(finding(&replay(&desk, "t"), "link-errors"), None);
    assert!(finding(&replay(&desk, "t/gpu8.log"), "link-errors").is_some());
}

/// Two routed ports are left at 1500, and drop what is longer.
fn eos_tech_support(minute: u64) -> String {
    let port = |number: u8| {
        format!(
            "Ethernet{number}/1 is up, line protocol is up (connected)\n  IP MTU 1500 bytes, BW 400000000 kbit\n     \
             0 runts, {} giants\n",
            minute * 500
        )
    };
    let sections = [
        ("show clock", format!("Tue Apr 21 09:0{minute}:00 2026\nTimezone: UTC\n")),
        (
            "show running-config sanitized",
            "! Command: show running-config sanitized\nhostname core-7\n".into(),
        ),
        ("show spanning-tree detail", "MST0 is executing the mstp protocol\n".into()),
        ("show interfaces", port(1) + &port(2)),
    ];
    sections
        .map(|(command, output)| format!("\n------------- {command} -------------\n\n{output}"))
        .concat()
}

#[test]
fn two_tech_support_files_are_two_readings_and_their_fixes_share_one_session() {
    let desk = Desk::with("ticket/first.log", eos_tech_support(1));
    desk.write("ticket/second.log", eos_tech_support(2));
    let report = replay(&desk, "ticket");
    assert_eq!(report["findings"][0]["device"], "core-7");
    assert_eq!(fix_of(&report, "mtu-mismatch")[1..3], ["interface Ethernet1/1", "mtu 9214"]);
    let text = desk.triage("replay ticket").stdout;
    let counts = ["configure session roce-fix\n", "  mtu 9214\n", "commit timer"]
        .map(|it| text.matches(it).count());
    assert_eq!(counts, [1, 2, 1], "{text}");
}

#[test]
fn a_neighbour_is_asked_in_its_own_cli() {
    for (description, command) in [
        ("Arista Networks EOS version 4.30.2F", "show priority-flow-control counters | json"),
        ("Cisco Nexus Operating System (NX-OS) Software 10.3(4a)", "show queuing"),
    ] {
        let desk = Desk::with("gpu8.log", paused_by(description, "Ethernet9/1"));
        let reply = desk.triage("ask gpu8.log").stdout;
        assert_eq!(reply.matches(&format!("\n{command}\n")).count(), 2, "{reply}");
        assert!(reply.contains("\n! Wait 30 s") && reply.contains("\nshow clock\n"), "{reply}");
        assert!(!reply.contains("nv show") && !reply.contains("collect.sh"), "{reply}");
    }
}

#[test]
fn a_table_that_cannot_be_read_is_named() {
    let desk = Desk::with_samples();
    desk.write(
        "samples/healthy/edge.log",
        "edge1#show priority-flow-control counters\nLane Xoff Xon\n1 7 7\n",
    );
    let report = replay(&desk, "samples/healthy");
    assert_eq!(report["verdict"], "inconclusive");
    assert!(
        report.to_string().contains("edge.log:2 (this layout is not known; send"),
        "{report:#}"
    );
}

#[test]
fn a_broadcom_nic_that_pauses_is_a_slow_receiver() {
    let counters = [
        ("rx_packets_pri3", 40_000_000),
        ("tx_pfc_ena_frames_pri3", 900_000),
        ("pfc_pri3_tx_duration_us", 15_000_000),
    ];
    let report = report(window("gpu8", &counters));
    assert_eq!(report["findings"][0]["id"], "slow-receiver", "{report:#}");
    assert!(!report["missing"].to_string().contains("mlnx_qos"), "{report:#}");
}

#[test]
fn a_cl_support_archive_is_one_device_known_by_its_content() {
    let mut net = roce_simulator::Shape::default().cable();
    net.devices[0].qos.as_mut().unwrap().enabled = false;
    let (desk, root) = (Desk::with("t/notes.txt", ""), "t/cl_support_rack_9_20261209_142000");
    for (number, entry) in net.logs()[0].entries.iter().take(2).enumerate() {
        let name = if number == 0 { entry.command.replace(' ', ".") } else { "ports".into() };
        desk.write(format!("{root}/Support/{name}"), &entry.output);
    }
    desk.write(format!("{root}/Support/ps.aux"), "USER PID\nroot 1\n");
    desk.write(format!("{root}/etc/shadow"), "root:x:1\n");
    let report = replay(&desk, root);
    assert_eq!(report["summary"], "rack_9: RoCE is not enabled");
    assert_eq!(report["inputs"].as_array().unwrap().len(), 2, "{report:#}");
}
