//! The escalation set, and what vendor support asks for first.

use roce_parsers::Field::{self, *};

use self::Extent::{Anything, Device, Ports};
use crate::platform::DeviceKind::{self, Host, Switch};
use crate::platform::read;

/// One thing that a ticket should carry.
pub(super) struct Need {
    pub title: &'static str,
    pub of: DeviceKind,
    /// Any one of these shows that it was collected.
    pub shown_by: &'static [Field],
    /// The only output that counts, where others give the same fields.
    pub view: Option<&'static str>,
    pub extent: Extent,
    pub ask: Ask,
    /// Wanted during the event and again after clearing counters.
    pub twice: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    /// On every device, about the device itself.
    Device,
    /// On every device, about the ports that the findings name, or else any port.
    Ports,
    /// On every device, about anything.
    Anything,
    /// On any one device.
    Once,
}

pub(super) enum Ask {
    /// The id of a read.
    Read(&'static str),
    /// Commands that `run` never sends, as they load the fabric or capture packets.
    ByHand(&'static [&'static str]),
}

const fn read(
    title: &'static str,
    of: DeviceKind,
    extent: Extent,
    shown_by: &'static [Field],
    id: &'static str,
) -> Need {
    Need { title, of, shown_by, view: None, extent, ask: Ask::Read(id), twice: false }
}

const fn twice(
    title: &'static str,
    extent: Extent,
    by: &'static [Field],
    id: &'static str,
) -> Need {
    Need { twice: true, ..read(title, Switch, extent, by, id) }
}

const fn by_hand(title: &'static str, by: &'static [Field], run: &'static [&'static str]) -> Need {
    Need { ask: Ask::ByHand(run), ..read(title, Host, Extent::Once, by, "") }
}

#[rustfmt::skip]
pub(super) const NEEDS: &[Need] = &[
    twice("RoCE configuration", Device, &[RoceMode, RoceEnabled, EcnEnabled], read::ROCE_CONFIG),
    twice("RoCE status of ports", Ports, &[RoceMode, Trust, PfcPriorities], read::PORT_QOS),
    twice("Pause counters", Ports, &[TxPauseFrames], read::PAUSE_COUNTERS),
    twice("RoCE counters", Ports, &[RoceRxPackets, RoceTxPackets, RxDiscards], read::ROCE_COUNTERS),
    twice("Egress queue counters", Ports, &[TxClassPackets, TxClassBytes], read::CLASS_COUNTERS),
    twice("Buffer pools", Anything, &[PoolUsage, PoolPeak], read::BUFFER_POOLS),
    read("NIC pause and discard counters", Host, Ports, &[RxPauseFrames, RxBufferDrops], read::NIC_COUNTERS),
    read("NIC trust state", Host, Ports, &[Trust, DscpMap], read::PORT_QOS),
    read("NIC PFC state", Host, Ports, &[PfcPriorities], read::PORT_PFC),
    by_hand("Bandwidth test", &[Bandwidth], &[
        "ib_write_bw -d <rdma> -F --report_gbits  # on the receiver",
        "ib_write_bw -d <rdma> -F --report_gbits <receiver>",
    ]),
    by_hand("Latency test", &[Latency], &[
        "ib_write_lat -d <rdma> -F  # on the receiver",
        "ib_write_lat -d <rdma> -F <receiver>",
    ]),
    Need { view: Some("tcpdump"), ..by_hand("Packets that show the DSCP", &[Tos], &[
        "sudo tcpdump -i <rdma> -nn -v -c 20 udp port 4791",
    ]) },
    read("Switch OS release", Switch, Anything, &[Release], read::SYSTEM),
    read("Switch serial number", Switch, Device, &[Serial], read::PLATFORM),
    read("Switch cable parts", Switch, Anything, &[ModulePart], read::CABLES),
    read("Switch time zone", Switch, Anything, &[TimeZone, Clock], read::CLOCK),
    read("NIC firmware", Host, Anything, &[Firmware], read::RDMA_PORTS),
    read("NIC PSID", Host, Anything, &[Psid], read::RDMA_PORTS),
    read("Driver version", Host, Anything, &[LoadedDriver, InstalledDriver, OfedRelease], read::NIC_DRIVER),
    read("Host or NIC serial number", Host, Anything, &[Serial], read::SERIAL),
    read("Host cable parts", Host, Anything, &[ModulePart], read::OPTICS),
    read("Host time zone", Host, Anything, &[TimeZone, Clock], read::CLOCK),
];
