//! What may be sent to a SONiC switch.
//!
//! Left out on purpose: the whole of CONFIG_DB and the running configuration hold secrets, and
//! `show techsupport` writes an archive as root.

pub const SHAPES: &[&str] = &[
    "date",
    "hostname",
    "show version",
    "show platform summary",
    "show interfaces status",
    "show lldp table",
    "show interfaces counters",
    "show interfaces counters fec-stats",
    "show pfc counters",
    "show queue counters",
    "show queue wredcounters",
    "show priority-group drop counters",
    "show pfcwd stats",
    "show buffer_pool watermark",
    "sonic-db-dump -n COUNTERS_DB -y",
    "sonic-cfggen -d --var-json PORT_QOS_MAP",
    "sonic-cfggen -d --var-json QUEUE",
    "sonic-cfggen -d --var-json WRED_PROFILE",
    "sonic-cfggen -d --var-json DSCP_TO_TC_MAP",
    "sonic-cfggen -d --var-json TC_TO_QUEUE_MAP",
    "sonic-cfggen -d --var-json CABLE_LENGTH",
    "sonic-cfggen -d --var-json PFC_WD",
    "sonic-cfggen -d --var-json BUFFER_POOL",
];

/// Enterprise SONiC's own CLI. A login may land in that, or in a shell.
pub const IN_CLI: &[&str] = &[
    "show clock",
    "show interface status | no-more",
    "show lldp table | no-more",
    "show qos wred-policy | no-more",
    "show qos map dscp-tc | no-more",
    "show qos map tc-queue | no-more",
    "show running-configuration interface | no-more",
    "show running-configuration interface {port} | no-more",
    "show interface counters | no-more",
    "show qos interface Ethall priority-flow-control statistics | no-more",
    "show qos interface Ethall queue all priority-flow-control watchdog-statistics | no-more",
    "show queue counters | no-more",
    "show queue wred-ecn counters | no-more",
    "show buffer pool | no-more",
];

/// The command that a shell would hand to that CLI.
pub fn from_shell(command: &str) -> Option<&str> {
    command.strip_prefix("sonic-cli -c \"")?.strip_suffix('"')
}
