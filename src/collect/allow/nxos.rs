//! What may be sent to a Cisco NX-OS switch. Of its configuration, only the QoS is read.

pub const SHAPES: &[&str] = &[
    "show clock",
    "show version",
    "show interface",
    "show lldp neighbors",
    "show running-config ipqos",
    "show interface priority-flow-control",
    "show interface counters errors",
    "show queuing",
    "show queuing interface {port}",
    "show queuing pfc-queue detail",
];
