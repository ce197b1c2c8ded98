//! Open vSwitch with the DOCA or DPDK datapath.

pub mod flows;
pub mod interface;
pub mod mempool;
