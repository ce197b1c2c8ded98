//! Platforms as data: blind spots, modes, and a site's own folders.

mod blind_spots;
mod modes;
mod sites;
mod switch_clis;

use serde_json::Value;

use crate::{Desk, project_file};

fn replay(desk: &Desk, arguments: &str) -> Value {
    desk.triage(&format!("replay {arguments} --format json")).json()
}

fn finding<'r>(report: &'r Value, id: &str) -> Option<&'r Value> {
    report["findings"].as_array().unwrap().iter().find(|finding| finding["id"] == id)
}

fn fix_of(report: &Value, id: &str) -> Vec<String> {
    let found = finding(report, id).unwrap_or_else(|| panic!("no {id}: {report:#}"));
    let commands = found["fix"]["commands"].as_array().into_iter().flatten();
    commands.map(|command| command.as_str().unwrap().to_owned()).collect()
}

/// The healthy sample, with one device's log changed.
fn healthy_but(device: &str, change: impl Fn(String) -> String) -> Desk {
    let (desk, path) = (Desk::with_samples(), format!("samples/healthy/{device}.log"));
    desk.write(&path, change(project_file(&path)));
    desk
}

/// Two readings of a NIC's counters, 30 s apart, each with how far it moved.
fn window(host: &str, counters: &[(&str, u64)]) -> String {
    let reading = |number: u64| {
        let line = |(name, moved): &(&str, u64)| format!("     {name}: {}\n", moved * (7 + number));
        format!(
            "ops@{host}:~$ date\nWed Dec  9 15:20:{:02} UTC 2026\n\
             ops@{host}:~$ ethtool -S eth4\nNIC statistics:\n{}",
            30 * number,
            counters.iter().map(line).collect::<String>()
        )
    };
    reading(0) + &reading(1)
}

/// A NIC with PFC on priority 3 that sends 2 million RDMA packets of this size on another.
fn sending_on(priority: u8, packet_bytes: u64) -> String {
    let packets = 2_000_000;
    let settings = "ops@gpu8:~$ rdma link\nlink mlx5_2/1 state ACTIVE physical_state LINK_UP netdev eth4\n\
                    ops@gpu8:~$ dcb pfc show dev eth4\nprio-pfc 0:off 1:off 2:off 3:on 4:off 5:off 6:off 7:off\n";
    let counters = [
        ("tx_vport_rdma_unicast_packets", packets),
        ("tx_vport_rdma_unicast_bytes", packets * packet_bytes),
        ("tx_prio0_packets", 40),
        ("tx_prio3_packets", 0),
        (&format!("tx_prio{priority}_packets"), packets + 900),
    ];
    settings.to_owned() + &window("gpu8", &counters)
}

#[test]
fn regression_rdma_on_the_cnp_or_the_control_priority_is_in_the_wrong_class() {
    for priority in [5, 6, 7] {
        let report = replay(&Desk::with("gpu8.log", sending_on(priority, 4150)), "gpu8.log");
        let summary =
            finding(&report, "traffic-in-wrong-class").map(|it| it["summary"].to_string());
        assert!(summary.unwrap().contains(&format!("100% of its RDMA on priority {priority}")));
    }
}

#[test]
fn a_receiver_that_sends_little_but_cnps_is_not_in_the_wrong_class() {
    let report = replay(&Desk::with("gpu8.log", sending_on(6, 78)), "gpu8.log");
    assert_eq!(finding(&report, "traffic-in-wrong-class"), None);
}

#[test]
fn in_switchdev_mode_the_request_is_for_the_devices_own_counters() {
    let folder = "/sys/class/infiniband/mlx5_2/ports/1/hw_counters";
    let of_ports = "/ports/*/hw_counters";
    let tried = format!("ops@gpu8:~$ grep -H . {folder}/*\n{folder}/vport_out_of_sequence:0\n");
    let asked =
        |log: String| replay(&Desk::with("gpu8.log", log), "gpu8.log")["missing"].to_string();
    assert!(
        asked(sending_on(3, 4150).replace("tx_prio3_packets: 0\n", "x: 0\n")).contains(of_ports)
    );
    let asked = asked(sending_on(3, 4150).replace("tx_prio3_packets: 0\n", "x: 0\n") + &tried);
    assert!(asked.contains("infiniband/*/hw_counters/*") && !asked.contains(of_ports), "{asked}");
}
