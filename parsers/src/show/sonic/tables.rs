//! The columns of SONiC's tables, in both CLIs.

use crate::Field::*;
use crate::show::table::Column::{self, Count, Flag, Kept, Numbered, Port, Queue, Text};
use crate::show::table::{Shape, Table};

const fn exact(columns: &'static [(&'static str, Column)]) -> Table {
    Table { columns, shape: Shape::Exact }
}

pub static STATUS: Table = Table {
    shape: Shape::OpenEnded,
    columns: &[
        ("Interface", Port),
        ("Speed", Column::Speed),
        ("MTU", Count(Mtu)),
        ("FEC", Column::Fec),
        ("Alias", Text(Alias)),
        ("Vlan", Column::Bond),
        ("Oper", Flag(LinkUp)),
        ("Admin", Flag(AdminUp)),
    ],
};

/// `RX_DRP` is any discard, and grows on sound ports. `RX_OVR` is oversize frames, not overruns.
pub static PORTS: Table = Table {
    shape: Shape::OfAllPorts,
    columns: &[
        ("IFACE", Port),
        ("Interface", Port),
        ("STATE", Flag(LinkUp)),
        ("State", Flag(LinkUp)),
        ("RX_OK", Count(RxPackets)),
        ("RX_ERR", Count(RxErrors)),
        ("RX_DRP", Count(RxDiscards)),
        ("RX_OVR", Count(OversizeDrops)),
        ("RX_OVERSIZE", Count(OversizeDrops)),
        ("TX_OK", Count(TxPackets)),
        ("TX_DRP", Count(TxDiscards)),
    ],
};

/// `FEC_SYMBOL_ERR` grows with the codewords that were corrected, so it is no loss.
pub static FEC: Table = exact(&[("IFACE", Port), ("FEC_UNCORR", Count(SymbolErrors))]);

pub static PFC_RECEIVED: Table = exact(&[
    ("Port Rx", Port),
    ("Port", Port),
    ("Interface", Port),
    ("PFC", Numbered(RxPauseFrames)),
]);
pub static PFC_SENT: Table = exact(&[
    ("Port Tx", Port),
    ("Port", Port),
    ("Interface", Port),
    ("PFC", Numbered(TxPauseFrames)),
]);

/// Broadcom's pause time counts a whole poll as paused, so it is only kept.
pub static PFC_HISTORY: Table = Table {
    shape: Shape::Loose,
    columns: &[
        ("Port", Port),
        ("RX Pause Transitions", Kept),
        ("Total RX Pause Time US", Kept),
        ("Recent RX Pause Time US", Kept),
        ("Recent RX Pause Timestamp", Kept),
    ],
};

/// The names in lower case are those of `--json`.
pub static QUEUES: Table = exact(&[
    ("Port", Port),
    ("TxQ", Queue),
    ("Voq", Queue),
    ("Counter/pkts", Count(TxClassPackets)),
    ("totalpacket", Count(TxClassPackets)),
    ("Counter/bytes", Count(TxClassBytes)),
    ("totalbytes", Count(TxClassBytes)),
    ("Drop/pkts", Count(TxClassDrops)),
    ("droppacket", Count(TxClassDrops)),
    ("WredDrp/pkts", Count(TxClassWredDrops)),
    ("WRED Drops/Pkts", Count(TxClassWredDrops)),
    ("wreddroppacket", Count(TxClassWredDrops)),
    ("EcnMarked/pkts", Count(TxClassMarked)),
    ("ECN Marked/Pkts", Count(TxClassMarked)),
    ("ecnmarkedpacket", Count(TxClassMarked)),
    ("ECN Marked/Bytes", Kept),
]);

/// A lossless priority has the priority group of its own number.
pub static GROUP_DROPS: Table = exact(&[("Port", Port), ("PG", Numbered(RxClassDrops))]);
pub static HEADROOM_PEAKS: Table = exact(&[("Port", Port), ("PG", Numbered(HeadroomPeak))]);
pub static GROUP_PEAKS: Table = exact(&[("Port", Port), ("PG", Numbered(GroupPeak))]);
pub static QUEUE_PEAKS: Table = exact(&[("Port", Port), ("UC", Numbered(QueuePeak))]);

pub static PFC: Table = exact(&[("Interface", Port), ("Lossless priorities", Column::Priorities)]);

pub static WATCHDOG: Table = exact(&[
    ("PORT", Port),
    ("ACTION", Column::Watched),
    ("DETECTION TIME", Kept),
    ("RESTORATION TIME", Kept),
]);

pub static STORMS: Table = exact(&[
    ("QUEUE", Port),
    ("Port", Port),
    ("Queue", Queue),
    ("STATUS", Column::Stormed),
    ("Status", Column::Stormed),
    ("STORM DETECTED/RESTORED", Count(WatchdogEvents)),
    ("Detected", Count(WatchdogEvents)),
    ("TX OK/DROP", Kept),
    ("RX OK/DROP", Kept),
    ("TX LAST OK/DROP", Kept),
    ("RX LAST OK/DROP", Kept),
]);
