//! The columns of EOS's tables.

use crate::Field::*;
use crate::show::table::Column::{Cast, Count, Port, Queue};
use crate::show::table::{Shape, Table};

pub static ERRORS: Table = Table {
    shape: Shape::Exact,
    columns: &[
        ("Port", Port),
        ("FCS", Count(CrcErrors)),
        ("Symbol", Count(SymbolErrors)),
        ("Rx", Count(RxErrors)),
        ("Giants", Count(OversizeDrops)),
    ],
};

/// The frames of all priorities together.
pub static PFC: Table = Table {
    shape: Shape::Loose,
    columns: &[("Port", Port), ("RxPfc", Count(RxPauseFrames)), ("TxPfc", Count(TxPauseFrames))],
};

/// Where there are virtual output queues, congestion drops packets in them.
pub static VOQS: Table = Table {
    shape: Shape::Exact,
    columns: &[("Egress", Port), ("Traffic", Queue), ("DropPkts", Count(TxClassDrops))],
};

pub static EGRESS_QUEUES: Table = Table {
    shape: Shape::Exact,
    columns: &[
        ("Port", Port),
        ("Traffic", Queue),
        ("DestType", Cast),
        ("OutEnqPkts", Count(TxClassPackets)),
        ("OutEnqOctets", Count(TxClassBytes)),
    ],
};
