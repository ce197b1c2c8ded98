//! Says where a figure was not measured, because the platform has no such counter.

use crate::fabric::{Count, Fabric, Flow, Port};
use crate::phrases::some_of;

const MOST_NAMED: usize = 4;

type Test = fn(Port) -> bool;

const NOTES: [(Test, &str); 3] = [
    (
        |port| {
            [Flow::In, Flow::Out]
                .iter()
                .any(|&it| port.pause_share(it).is_ok_and(|it| it.is_bound()))
        },
        "PFC frames are counted and their duration is not, so a share of time paused is an upper \
         bound unless the link's other end measured it",
    ),
    (
        |port| port.counter(Count::ClassOut).is_err() && port.roce_packets(Flow::Out).is_ok(),
        "No queue counters were read, so all traffic stands in for RoCE",
    ),
    (
        |port| port.counter(Count::ClassOut).is_ok_and(|counter| port.is_seldom_polled(counter)),
        "The readings are too close together for the switch's polling of its queues, so a queue \
         counter that stood still there is unknown",
    ),
];

pub fn notes(fabric: &Fabric) -> Vec<String> {
    let note = |(test, text): (Test, &str)| {
        let switches = fabric
            .devices()
            .filter(|it| it.data().collected && it.has_qos_by_port() && it.live_ports().any(test));
        let names: Vec<_> = switches.map(|switch| switch.name().to_owned()).collect();
        (!names.is_empty()).then(|| format!("{text}: {}.", some_of(names.into_iter(), MOST_NAMED)))
    };
    NOTES.into_iter().filter_map(note).collect()
}
