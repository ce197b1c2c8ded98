//! A small fabric with one fault or none, and what a report says of it.

use std::process::Command;

use serde_json::Value;

use crate::lab::{BINARY, Device, Lab, Port, everything};

pub const ALL: &str = "spine1 leaf[1-3] gpu2";

/// Traffic flows from the hosts on leaf1 and leaf3, through the spine, to gpu2 on leaf2.
pub fn healthy() -> Vec<Device> {
    let leaf = |number: u8, rx, tx| {
        let host = Port::new("swp1", rx, tx).to(&format!("gpu{number}"), "eth2");
        let uplink = Port::new("swp49", tx, rx).to("spine1", &format!("swp{number}"));
        Device { ports: vec![host, uplink], ..Device::switch(&format!("leaf{number}"), 0) }
    };
    let down =
        |n: u8, rx, tx| Port::new(&format!("swp{n}"), rx, tx).to(&format!("leaf{n}"), "swp49");
    let ports = vec![down(1, 30, 0), down(2, 0, 60), down(3, 30, 0)];
    let spine = Device { ports, ..Device::switch("spine1", 0) };
    let host = Device { ports: vec![Port::new("eth2", 60, 0)], ..Device::host("gpu2") };
    vec![spine, leaf(1, 30, 0), leaf(2, 0, 60), leaf(3, 30, 0), host]
}

const SPINE: usize = 0;
const LEAF2: usize = 2;
const LEAF3: usize = 3;

/// leaf2's ECN threshold is above its whole buffer, so it pauses the spine and marks nothing.
pub fn pausing() -> Vec<Device> {
    let mut devices = healthy();
    devices[LEAF2].settings = "ecn_min=20000000".into();
    (devices[LEAF2].ports[0].tx, devices[LEAF2].ports[1].rx) = (97, 97);
    devices[LEAF2].ports[1].tx_paused = 30;
    let victim = &mut devices[SPINE].ports[1];
    (victim.tx, victim.rx_paused, victim.marks_per_second) = (97, 30, 50_000);
    devices
}

/// leaf2's lossless pool is tiny, and it drops without pausing.
pub fn discarding() -> Vec<Device> {
    let mut devices = healthy();
    devices[LEAF2].settings = "pool=1".into();
    devices[LEAF2].ports[1].drops_per_second = 20_000;
    devices
}

pub fn inconsistent() -> Vec<Device> {
    let mut devices = healthy();
    devices[LEAF3].settings = "mode=lossy".into();
    devices
}

pub fn report(command: &mut Command) -> Value {
    let output = command.args(["--format", "json"]).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{}", everything(&output)))
}

pub fn replay(lab: &Lab, path: &str) -> Value {
    report(lab.command(BINARY).args(["replay", path]))
}

/// The faults in rank order, as `id device interface confidence`.
pub fn faults(report: &Value) -> Vec<String> {
    let findings = report["findings"].as_array().unwrap().iter();
    let words = |finding: &Value| {
        ["id", "device", "interface", "confidence"]
            .map(|key| finding[key].as_str().unwrap_or("-"))
            .join(" ")
    };
    findings.filter(|finding| finding["severity"] == "fault").map(words).collect()
}
