//! Readers for Linux commands. A switch runs some of them too.

pub mod adapter;
pub mod bonding;
pub mod counter_names;
pub mod date;
pub mod dcb;
pub mod ethtool_driver;
pub mod ethtool_link;
pub mod ethtool_module;
pub mod ethtool_pause;
pub mod ethtool_stats;
pub mod ibdev2netdev;
pub mod ibv_devinfo;
pub mod infiniband;
pub mod ip_link;
pub mod lspci;
pub mod mlnx_qos;
pub mod mlxlink;
pub mod mlxreg;
pub mod names;
pub mod ovs;
mod put;
pub mod rdma_counters;
pub mod rdma_link;
pub mod software;
pub mod sysfs;
pub mod system;
pub mod workload;
