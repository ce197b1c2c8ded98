//! `run --watch`.

use roce_triage::clock::Timestamp;

use crate::fabric::{self, faults, replay, report};
use crate::lab::Lab;

#[test]
fn it_catches_a_fault_that_lasts_one_interval_in_ten_and_keeps_only_that() {
    let mut devices = fabric::pausing();
    devices.truncate(3);
    // Each sample logs its time, and pause moves only between the fourth and the fifth.
    let timed = |device: crate::lab::Device| {
        device.set("fault_reading=5").on("*qos-roce-counters", "date +%s.%3N >>\"$DEVICE/times\"")
    };
    let Some(lab) = Lab::with(devices.into_iter().map(timed)) else { return };
    let live = report(&mut lab.run("spine1 leaf1 leaf2 --watch 30s --every 3s"));
    assert!(faults(&live)[0].starts_with("pause-without-ecn leaf2 swp1"), "{live:#}");
    assert_eq!(live["findings"], replay(&lab, "out")["findings"]);

    let times: Vec<_> = lab.read("leaf2/times").lines().flat_map(Timestamp::parse).collect();
    let text = live["notes"][0].to_string();
    let stamp = regex::Regex::new(r"\d{4}-\S+?Z").unwrap();
    let start = Timestamp::parse(stamp.find(&text).unwrap().as_str()).unwrap();
    assert!(times[2] < start && start <= times[3], "{text} {times:?}");

    let saved = lab.read("out/leaf2.log");
    assert_eq!(saved.matches("command: nv show interface qos-roce-counters\n").count(), 2);
    assert_eq!(lab.server("leaf2").connections(), 1);
}
