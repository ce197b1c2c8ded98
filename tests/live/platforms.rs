//! Collecting by platform: views that are refused, bonds, switchdev mode and other drivers.

use std::fs::File;

use serde_json::Value;

use crate::fabric::{replay, report};
use crate::lab::{BINARY, Device, Lab, Port, has, succeed};

/// What `run` and then the collector script make of one device, each with its transcript.
fn both_ways(device: Device) -> Vec<(Value, String)> {
    let name = device.name.clone();
    let Some(lab) = Lab::with([device]).filter(|_| has("dash")) else { return Vec::new() };
    let live = report(&mut lab.run(&format!("{name} --window 1s")));
    let script = succeed(lab.command(BINARY).args(["script", "--window", "1s"]));
    // This machine's own tools are no part of the stand-in.
    lab.write("collect.sh", &script.replace(":/usr/sbin:/sbin", ""));
    let mut ssh = lab.command("ssh");
    ssh.args(["-F", "ssh_config", &name, "/usr/bin/dash"]);
    let transcript = succeed(ssh.stdin(File::open(lab.path("collect.sh")).unwrap()));
    lab.write("script.log", &transcript);
    vec![(live, lab.read(&format!("out/{name}.log"))), (replay(&lab, "script.log"), transcript)]
}

/// A host whose programs print this in place of what the stand-ins would.
fn host_printing(outputs: &[(&str, &str)]) -> Device {
    let mut host = Device::host("gpu1");
    host.before = "/bin/mkdir -p \"$DEVICE/own\"; PATH=$DEVICE/own:$PATH\n".into();
    for (program, code) in outputs {
        let path = format!("\"$DEVICE/own/{program}\"");
        host.before +=
            &format!("/bin/cat >{path} <<'END'\n#!/bin/sh\n{code}\nEND\n/bin/chmod +x {path}\n");
    }
    host
}

#[test]
fn regression_a_refused_view_of_all_ports_gives_way_to_each_ports_errors() {
    let refusal = r#"case "$*" in *--view*) echo "Error: no such view" && exit 1 ;; esac
exec "$STAND_INS/switch/nv" "$@""#;
    let before = host_printing(&[("nv", refusal)]).before;
    let switch = Device { before, ..Device::switch("leaf1", 4).set("bad_cable=swp3") };
    for (report, log) in both_ways(switch) {
        assert!(log.contains("no such view"));
        assert_eq!(report["summary"], "leaf1 swp3: CRC or symbol errors on the link", "{report:#}");
    }
}

#[test]
fn a_sound_switch_passes_every_step_within_24_calls() {
    let Some(lab) = Lab::with(["leaf1", "leaf2"].map(|name| Device::switch(name, 64))) else {
        return;
    };
    let live = report(&mut lab.run("leaf1 leaf2 --window 1s"));
    let steps: Vec<_> =
        live["steps"].as_array().unwrap().iter().map(|step| &step["status"]).collect();
    assert_eq!(steps, ["pass"; 9], "{:#}", live["steps"]);
    let calls = lab.commands("leaf1").into_iter().filter(|command| command.starts_with("nv "));
    assert!(calls.count() <= 24);
}

#[test]
fn regression_every_member_of_a_roce_lag_is_read() {
    let member = |number: u8| {
        format!(
            "echo '{number}: eth{number}: <BROADCAST,MULTICAST,SLAVE,UP,LOWER_UP> mtu 9000 master bond0 state UP'\n"
        )
    };
    let rdma = "[ \"$1\" = link ] && echo link mlx5_bond_0/1 state ACTIVE physical_state LINK_UP netdev eth2";
    let mut host = host_printing(&[("ip", &(member(2) + &member(3))), ("rdma", rdma)]);
    host.ports.push(Port { tx_paused: 60, ..Port::new("eth3", 10, 10) });
    for (report, log) in both_ways(host) {
        assert_eq!(log.matches("ethtool -S eth3\n").count(), 2, "{log}");
        let first = &report["findings"][0];
        assert_eq!([&first["id"], &first["interface"]], ["slow-receiver", "eth3"], "{report:#}");
    }
}

#[test]
fn regression_in_switchdev_mode_the_device_is_read_and_its_representors_are_not() {
    let rdma = "echo link mlx5_0/1 state ACTIVE physical_state LINK_UP netdev eth2
for port in 2 3 4; do echo link mlx5_0/$port state DOWN physical_state DISABLED; done";
    let grep = r#"case $3 in
*/ports/1/hw_counters/*) echo "${3%?}vport_out_of_sequence:0" ;;
*/mlx5_0/hw_counters/*) echo "${3%?}out_of_sequence:0" ;;
*) exec /bin/grep "$@" ;;
esac"#;
    for (_, log) in both_ways(host_printing(&[("rdma", rdma), ("grep", grep)])) {
        assert_eq!(log.matches("mlx5_0/hw_counters/out_of_sequence:0").count(), 2, "{log}");
        assert!(!log.contains("/ports/2/") && !log.contains("/tc/2/"), "{log}");
    }
}

#[test]
fn a_broadcom_nic_is_sent_no_nvidia_tool() {
    let rdma = "echo link bnxt_re0/1 state ACTIVE physical_state LINK_UP netdev eth2";
    let Some(lab) = Lab::with([host_printing(&[("rdma", rdma)])]) else { return };
    lab.run("gpu1 --window 1ms").output().unwrap();
    let sent = lab.commands("gpu1").join("\n");
    assert!(
        sent.contains("dcb -N app show dev eth2")
            && !sent.contains("mlnx_qos")
            && !sent.contains("mlx"),
        "{sent}"
    );
}
