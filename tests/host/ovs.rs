//! OVS-DOCA.

use crate::{on, replay};

fn port(second_queue: u32) -> String {
    let printed = format!(
        "name : rdma0\nmtu : 9000\nstatistics : {{rx_bytes=4215000, rx_packets=1100, rx_q0_bytes=15000, \
         rx_q0_packets=100, rx_q1_bytes={}, rx_q1_packets={second_queue}}}\n",
        second_queue * 4200
    );
    on("n1", "sudo ovs-vsctl list Interface rdma0", &printed)
}

fn pools(size: u32) -> String {
    on(
        "n1",
        "sudo ovs-appctl netdev-doca/get-mempool-info | grep elt_size",
        &format!("  elt_size={size}\n"),
    )
}

#[test]
fn the_finding_gives_the_version_the_flows_and_both_fixes() {
    let paste = port(0)
        + &pools(2944)
        + &on("n1", "ovs-vswitchd --version", "ovs-vswitchd (Open vSwitch) 3.4.0040\n")
        + &on(
            "n1",
            "sudo ovs-appctl dpctl/dump-flows",
            "in_port(rdma0),udp(src=1,dst=4791), packets:100, bytes:15000, actions:p0\n",
        );
    let report = replay(&paste);
    report.finds(&["fault ovs-mempool-too-small n1"]);
    for words in [
        "confirmed",
        "3.4.0040",
        "4200 bytes",
        "dst=4791",
        "systemctl restart",
        "OpenFlow",
        "mtu_request=9000",
    ] {
        report.says(words);
    }
    assert_eq!(report.steps("ovs-doca"), ["pass", "warn", "unknown", "fail"]);
}

#[test]
fn frames_read_from_another_queue_are_not_missing() {
    replay(&port(1000)).finds(&[]);
    assert!(
        replay(&port(0)).finds(&["fault ovs-mempool-too-small n1"]).asks_for("get-mempool-info")
    );
}

#[test]
fn a_restart_in_a_later_round_clears_it() {
    replay(&(port(0) + &pools(2944) + &port(1000) + &pools(10112))).finds(&[]);
}
