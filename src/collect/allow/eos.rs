//! What may be sent to an Arista EOS switch. `sanitized` leaves the secrets on the switch.

pub const SHAPES: &[&str] = &[
    "show clock",
    "show version",
    "show hostname",
    "show interfaces",
    "show lldp neighbors",
    "show running-config sanitized",
    "show priority-flow-control counters | json",
    "show priority-flow-control counters watchdog | json",
    "show qos interfaces ecn counters queue | json",
    "show interfaces counters queue detail | json",
    "show interfaces counters errors",
    "show interfaces flow-control | json",
    "show interfaces transceiver",
];
