//! Cisco NX-OS.

pub mod config;
mod json;
pub mod pfc;
pub mod queuing;

pub use json::{is_json, read_json};

use super::table::Column::{Count, Port};
use super::table::{Shape, Table};
use crate::Field::*;

/// `FCS-Err` leaves out the frames that an earlier switch had already found damaged.
pub static ERRORS: Table = Table {
    shape: Shape::Exact,
    columns: &[
        ("Port", Port),
        ("FCS-Err", Count(CrcErrors)),
        ("Rcv-Err", Count(RxErrors)),
        ("Giants", Count(OversizeDrops)),
        ("Symbol-Err", Count(SymbolErrors)),
        ("Stomped-CRC", Count(StompedErrors)),
        ("InDiscards", Count(RxDiscards)),
        ("OutDiscards", Count(TxDiscards)),
    ],
};

pub static TRAFFIC: Table = Table {
    shape: Shape::Exact,
    columns: &[
        ("Port", Port),
        ("InOctets", Count(RxBytes)),
        ("InUcastPkts", Count(RxPackets)),
        ("OutOctets", Count(TxBytes)),
        ("OutUcastPkts", Count(TxPackets)),
    ],
};
