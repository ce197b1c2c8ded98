//! The table of readers.

use crate::command::Command;
use crate::reading::Reading;
use crate::text::Lines;
use crate::{host, inventory, netq, nvue};

/// Where two readers claim the same command or line, the earlier one has it.
pub static READERS: &[&Reader] = &[
    &netq::check::READER,
    &netq::roce::READER,
    &netq::events::READER,
    &nvue::show::READER,
    &nvue::config::READER,
    &host::ethtool_stats::READER,
    &host::ethtool_pause::READER,
    &host::bonding::READER,
    &host::ethtool_driver::READER,
    &host::ethtool_module::READER,
    &host::ibdev2netdev::READER,
    &host::ibv_devinfo::READER,
    &host::ip_link::READER,
    &host::lldpctl::READER,
    &host::lspci::READER,
    &host::mlnx_qos::READER,
    &host::mlxlink::READER,
    &host::mlxreg::READER,
    &host::rdma_counters::READER,
    &host::rdma_link::READER,
    &host::sysfs::READER,
    &host::dcb::PFC,
    &host::dcb::APP,
    &host::dcb::BUFFER,
    &host::ethtool_link::FEC,
    &host::ethtool_link::SETTINGS,
    &host::system::UNAME,
    &host::system::HOSTNAME,
    &host::system::OS_RELEASE,
    &host::system::UPTIME,
    &host::date::READER,
    &inventory::READER,
    &host::workload::incast::READER,
    &host::workload::perftest::READER,
    &host::workload::rping::READER,
    &host::workload::ping::READER,
    &host::workload::tcpdump::READER,
    &host::workload::limits::READER,
    &host::workload::affinity::READER,
    &host::infiniband::ibstat::READER,
    &host::infiniband::sminfo::READER,
    &host::infiniband::counters::READER,
    &host::infiniband::topology::READER,
    &host::ovs::interface::READER,
    &host::ovs::mempool::READER,
    &host::ovs::flows::READER,
    &host::adapter::gids::READER,
    &host::adapter::cma::READER,
    &host::adapter::devices::READER,
    &host::adapter::firmware::FLINT,
    &host::adapter::firmware::MANAGER,
    &host::adapter::firmware::DEVLINK,
    &host::adapter::mlxconfig::READER,
    &host::adapter::kernel_log::READER,
    &host::adapter::mlnx_tune::READER,
    &host::adapter::gpu_topology::READER,
    &host::software::versions::OFED,
    &host::software::versions::OVS,
    &host::software::packages::READER,
    &host::software::modinfo::READER,
    &host::workload::job::READER,
];

/// How to recognise and read one kind of output.
pub struct Reader {
    /// The name that [`crate::Parsed::view`] reports.
    pub view: &'static str,
    /// Whether the command prints this output.
    pub command: fn(&Command) -> bool,
    /// What one line says about being this output. Called often, so keep it cheap.
    pub clue: fn(&Spot) -> Clue,
    /// Reads the output. It may hold prose and stray lines, which are to be passed over.
    pub read: fn(&mut Reading),
}

/// An output runs from its first claimed line to the first line that another reader claims.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Clue {
    None,
    /// Could be this output, but too plain to show it: counts only when the command line names
    /// this reader, or its output has already begun.
    Fits,
    /// Only this output has such a line.
    Belongs,
    /// Starts one item of a list. When the first item comes again, a second output starts.
    Item,
    /// The first line of this output, so a second such line starts a second output.
    Opens,
    /// The whole of this output.
    Whole,
}

impl Clue {
    /// This clue if `holds`, and otherwise none.
    pub fn when(self, holds: bool) -> Self {
        if holds { self } else { Self::None }
    }

    /// This clue, unless it is none.
    pub fn or(self, other: impl FnOnce() -> Self) -> Self {
        if self == Self::None { other() } else { self }
    }
}

/// A line that is not blank, and its surroundings.
pub struct Spot<'a> {
    /// Trimmed at both ends.
    pub line: &'a str,
    /// The last line before it that is not blank, trimmed.
    pub previous: &'a str,
    /// The text from the start of this line on.
    pub onward: &'a str,
}

impl<'a> Spot<'a> {
    /// The line after this one, trimmed.
    pub fn next(&self) -> &'a str {
        Lines::new(self.onward, 0).nth(1).map_or("", |line| line.text.trim_ascii())
    }

    /// Whether one of the next `count` lines passes the test.
    pub fn soon(&self, count: usize, test: impl Fn(&str) -> bool) -> bool {
        Lines::new(self.onward, 0).skip(1).take(count).any(|line| test(line.trimmed()))
    }

    /// The first few kilobytes of a JSON document, if one starts here.
    pub fn json(&self) -> Option<&'a str> {
        let opens = crate::json::starts(self.line) && !self.previous.ends_with(['[', ',']);
        let text = if self.line.ends_with('}') { self.line } else { self.onward };
        opens.then(|| &text[..text.floor_char_boundary(4096)])
    }
}
