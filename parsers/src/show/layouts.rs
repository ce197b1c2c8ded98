//! Every text layout, by the line that opens it.

use super::ports::Os::{self, Enterprise, Eos, Nxos, Sonic};
use super::table::Table;
use super::{Views, bonds, config, eos, interfaces, lldp, nxos, sonic, status, version, views};
use crate::host::loose::Loose;
use crate::output::Output;
use crate::reader::{LineContext, Match};
use crate::text::Line;

pub struct Layout {
    /// How its first line starts. Any run of blanks stands for one.
    starts: &'static [&'static str],
    /// What else must hold of that line.
    fits: fn(&LineContext) -> bool,
    pub strength: Match,
    os: Os,
    views: Views,
    pub read: Read,
}

#[derive(Clone, Copy)]
pub enum Read {
    Table(&'static Table),
    /// The name tells one reader from another.
    Lines(&'static str, for<'a> fn(&mut Output<'a, '_>, &[Line<'a>], Os)),
}

impl PartialEq for Read {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Table(a), Self::Table(b)) => std::ptr::eq(*a, *b),
            (Self::Lines(a, _), Self::Lines(b, _)) => a == b,
            _ => false,
        }
    }
}

impl Layout {
    const fn new(starts: &'static [&'static str], os: Os, views: Views, read: Read) -> Self {
        Self { starts, fits: |_| true, strength: Match::Opens, os, views, read }
    }

    const fn when(self, fits: fn(&LineContext) -> bool) -> Self {
        Self { fits, ..self }
    }

    const fn only(self, strength: Match) -> Self {
        Self { strength, ..self }
    }

    pub fn read<'a>(&self, out: &mut Output<'a, '_>, lines: &[Line<'a>]) {
        let os = match self.read {
            Read::Lines("config", _) => match config::system(lines) {
                Some(os) => os,
                None => return,
            },
            Read::Lines("version", _) => version::system(self.os, lines),
            _ => self.os.or_eos(lines),
        };
        super::name_view(out, &self.views, os);
        match self.read {
            Read::Table(table) => table.read(out, lines, os),
            Read::Lines(_, read) => read(out, lines, os),
        }
    }
}

macro_rules! table {
    ($os:ident $view:literal, $table:path, $($starts:literal),+) => {
        Layout::new(&[$($starts),+], $os, views!($view), Read::Table(&$table))
    };
}

macro_rules! lines {
    ($os:ident $view:literal, $read:path, $($starts:literal),+) => {
        Layout::new(&[$($starts),+], $os, views!($view), Read::Lines($view, $read))
    };
}

#[rustfmt::skip]
static LAYOUTS: &[Layout] = &[
    lines!(Sonic "version", version::read, "SONiC Software Version:"),
    lines!(Enterprise "version", version::read, "Software Version :", "Software Version:")
        .when(|it| it.soon(12, |line| line.contains("SONiC") || line.starts_with("HwSKU"))),
    lines!(Sonic "version", version::read, "Platform: ").only(Match::Belongs)
        .when(|it| it.next().starts_with("HwSKU")),
    lines!(Eos "version", version::read, "Arista ")
        .when(|it| it.soon(8, |line| line.loose_starts_with("Software image version:"))),
    lines!(Eos "hostname", version::read, "Hostname: ").when(|it| it.next().starts_with("FQDN:")),
    lines!(Nxos "version", version::read, "Cisco Nexus Operating System"),

    table!(Sonic "status", sonic::tables::STATUS, "Interface Lanes Speed"),
    lines!(Enterprise "status", status::of_enterprise, "Name Description ")
        .when(|it| it.line.contains(" Oper ") && it.line.contains(" MTU")),
    lines!(Nxos "status", status::read, "Port Name Status Vlan Duplex").only(Match::Belongs),
    lines!(Nxos "brief", status::in_brief, "Ethernet VLAN Type Mode Status"),
    lines!(Eos "interfaces", interfaces::read, "Ethernet", "Port-Channel", "Management", "Vlan", "Loopback")
        .only(Match::Item).when(|it| interfaces::opens(it.line) == Some(Eos)),
    lines!(Nxos "interfaces", interfaces::read, "Ethernet", "port-channel", "mgmt")
        .only(Match::Item).when(|it| interfaces::opens(it.line) == Some(Nxos)),
    lines!(Sonic "bonds", bonds::read, "No. Team Dev"),
    lines!(Enterprise "bonds", bonds::read, "Group PortChannel Type"),
    lines!(Eos "bonds", bonds::read, "Port-Channel Protocol Ports"),
    lines!(Nxos "bonds", bonds::read, "Group Port- Type"),

    lines!(Sonic "lldp", lldp::port_first, "LocalPort RemoteDevice"),
    lines!(Eos "lldp", lldp::port_first, "Port Neighbor Device ID"),
    lines!(Nxos "lldp", lldp::name_first, "Device ID Local Intf"),
    lines!(Nxos "lldp-detail", lldp::detail, "Chassis id:").only(Match::Belongs)
        .when(|it| it.soon(2, |line| line.loose_starts_with("Local Port id:"))),
    lines!(Eos "lldp-detail", lldp::detail, "Interface Ethernet", "Interface Management").only(Match::Item)
        .when(|it| it.line.loose_ends_with(" LLDP neighbors:")),

    table!(Sonic "port-counters", sonic::tables::PORTS, "IFACE STATE RX_"),
    table!(Enterprise "port-counters", sonic::tables::PORTS, "Interface State RX_OK"),
    table!(Sonic "fec-counters", sonic::tables::FEC, "IFACE STATE FEC_"),
    table!(Sonic "pfc-counters", sonic::tables::PFC_RECEIVED, "Port Rx PFC0"),
    table!(Sonic "pfc-counters", sonic::tables::PFC_SENT, "Port Tx PFC0"),
    table!(Enterprise "pfc-counters", sonic::tables::PFC_RECEIVED, "Flow Control frames received"),
    table!(Enterprise "pfc-counters", sonic::tables::PFC_SENT, "Flow Control frames transmitted"),
    table!(Sonic "pfc-history", sonic::tables::PFC_HISTORY, "Port Priority RX Pause"),
    table!(Enterprise "queue-counters", sonic::tables::QUEUES, "Port TxQ Counter/pkts Counter/bytes Rate", "TxQ Counter/pkts"),
    table!(Enterprise "ecn-counters", sonic::tables::QUEUES, "Port TxQ WRED", "TxQ WRED"),
    table!(Sonic "queue-counters", sonic::tables::QUEUES, "Port TxQ Counter/pkts"),
    table!(Sonic "voq-counters", sonic::tables::QUEUES, "Port Voq Counter/pkts"),
    table!(Sonic "ecn-counters", sonic::tables::QUEUES, "Port TxQ WredDrp/pkts"),
    table!(Sonic "group-drops", sonic::tables::GROUP_DROPS, "Ingress PG dropped packets"),
    table!(Sonic "watermarks", sonic::tables::HEADROOM_PEAKS, "Ingress headroom per PG"),
    table!(Sonic "watermarks", sonic::tables::GROUP_PEAKS, "Ingress shared pool occupancy per PG"),
    table!(Sonic "watermarks", sonic::tables::QUEUE_PEAKS, "Egress shared pool occupancy per unicast"),
    table!(Sonic "pfc", sonic::tables::PFC, "Interface Lossless priorities", "Interface Asymmetric"),
    table!(Sonic "watchdog", sonic::tables::WATCHDOG, "PORT ACTION DETECTION"),
    table!(Sonic "watchdog-counters", sonic::tables::STORMS, "QUEUE STATUS STORM"),
    table!(Enterprise "watchdog-counters", sonic::tables::STORMS, "Port Queue Status Detected"),
    lines!(Sonic "pool-peaks", sonic::profiles::pool_peaks, "Shared pool maximum occupancy", "Headroom pool maximum occupancy"),
    lines!(Sonic "profiles", sonic::profiles::read, "Profile: ", "Pool: ").only(Match::Item)
        .when(|it| it.next().starts_with("--")),
    lines!(Enterprise "profiles", sonic::profiles::read, "Policy :", "Profile :", "Pool ").only(Match::Item)
        .when(|it| it.soon(3, |line| ["ecn ", "green-", "mode :"].iter().any(|key| line.loose_starts_with(key)))),
    lines!(Enterprise "qos", sonic::qos::maps, "DSCP-TC-MAP:", "TC-Q-MAP:", "DOT1P-TC-MAP:", "TC-PG-MAP:", "PFC-Priority-", "(No qos ")
        .only(Match::Item),
    lines!(Enterprise "port-qos", sonic::qos::of_port, "scheduler policy:", "dscp-tc-map:", "dot1p-tc-map:", "pfc-asymmetric:", "interface queue ")
        .only(Match::Belongs),
    lines!(Sonic "polling", sonic::keep, "Type Interval (in ms) Status"),
    lines!(Enterprise "polling", sonic::keep, "Watchdog Summary"),

    table!(Eos "errors", eos::tables::ERRORS, "Port FCS Align Symbol"),
    table!(Eos "pfc-counters", eos::tables::PFC, "Port RxPfc TxPfc"),
    table!(Eos "pfc", eos::tables::PFC, "Port Enabled Priorities"),
    table!(Eos "voq-counters", eos::tables::VOQS, "Aggregate VoQ Counters"),
    table!(Eos "voq-counters", eos::tables::EGRESS_QUEUES, "Egress Queue Counters"),
    lines!(Eos "optics", eos::optics, "Port (Celsius) (Volts)"),
    lines!(Eos "port-qos", eos::port_qos, "Ethernet", "Port-Channel").only(Match::Item)
        .when(|it| it.line.ends_with(':') && it.next().starts_with("Trust Mode")),

    table!(Nxos "errors", nxos::ERRORS, "Port Align-Err", "Port Single-Col", "Port Giants", "Port InDiscards", "Port Stomped-CRC"),
    table!(Nxos "port-counters", nxos::TRAFFIC, "Port InOctets", "Port OutOctets", "Port InMcastPkts", "Port OutMcastPkts")
        .only(Match::Belongs),
    lines!(Nxos "pfc", nxos::pfc::summary, "Port Mode Oper"),
    lines!(Nxos "pfc", nxos::pfc::summary, "Ethernet").only(Match::Belongs).when(|it| nxos::pfc::is_row(it.line)),
    lines!(Nxos "pfc-detail", nxos::pfc::detail, "Ethernet").only(Match::Item)
        .when(|it| it.next().loose_starts_with("Admin Mode:")),
    lines!(Nxos "queuing", nxos::queuing::read, "Egress Queuing for ").only(Match::Item),
    lines!(Nxos "queuing", nxos::queuing::read, "Ingress Queuing for ", "| QOS GROUP ", "Global statistics status")
        .only(Match::Belongs),
    lines!(Nxos "queuing", nxos::queuing::read, "Ethernet").only(Match::Item)
        .when(|it| it.line.loose_contains(" Interface PFC watchdog:")),

    lines!(Eos "config", config::read, "! Command: show run", "!Command: show run"),
    lines!(Eos "config", config::read, "interface Eth", "interface Port", "interface port-channel", "qos profile ", "qos map ",
        "qos wred-policy ", "policy-map type ", "class-map type ", "system qos")
        .only(Match::Belongs),
];

pub fn opened_by(context: &LineContext) -> Option<&'static Layout> {
    let first = context.line.as_bytes().first();
    let starts =
        |start: &&str| start.as_bytes().first() == first && context.line.loose_starts_with(start);
    LAYOUTS.iter().find(|layout| layout.starts.iter().any(starts) && (layout.fits)(context))
}
