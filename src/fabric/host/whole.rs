//! Which of the host playbooks the evidence touches.

use roce_parsers::{Field, Subject};

use super::{adapter, ovs, workload};
use crate::fabric::facts::facts;
use crate::fabric::known::bare;
use crate::fabric::{Fabric, Readings};

/// What the fabric playbook does not read.
const AUDITED: &[Field] = &[
    Field::Gid,
    Field::StoredFirmware,
    Field::GpuPath,
    Field::OfedRelease,
    Field::DocaProfile,
    Field::InstalledDriver,
    Field::AcsRedirect,
];

facts! {
    pub static FACTS for &'a Fabric<'a> {
        /// The evidence holds a job, a benchmark, or a host's GIDs, software or PCIe bridges.
        has_host_audit: Flag = |fabric| {
            let audited = |readings: &Readings| AUDITED.iter().any(|&field| readings.has(field));
            bare(
                fabric.items().any(|item| workload::is_workload(item) || audited(item.readings()))
                    || fabric.devices().any(|device| audited(device.readings()))
                    || fabric.ports().any(|port| port.on_host() && audited(port.readings())),
            )
        };
        /// The evidence holds ports, pools or flows of Open vSwitch.
        has_ovs: Flag = |fabric| bare(fabric.items().any(ovs::is_ovs));
        /// The evidence holds an InfiniBand port or subnet.
        has_infiniband: Flag = |fabric| {
            bare(
                fabric.ports().any(adapter::is_infiniband)
                    || fabric.items().any(|item| matches!(item.subject(), Subject::IbNode(_))),
            )
        };
    }
}
