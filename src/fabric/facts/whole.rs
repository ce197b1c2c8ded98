//! The evidence as a whole.

use super::{Kind, facts};
use crate::fabric::known::{NOT_APPLICABLE, bare};
use crate::fabric::{Fabric, host};

pub static KIND: Kind = Kind {
    name: "fabric",
    doc: "The evidence as a whole. Every condition may use it, whatever its subject.",
    all: |_| vec![0],
    place: |_, _| None,
    facts: || vec![FACTS, host::FABRIC_FACTS],
    relations: &[],
};

facts! {
    static FACTS for &'a Fabric<'a> {
        /// The most RoCE packets that any one port moved in the window.
        roce_packets: Count = |fabric| fabric.survey.sums.roce_packets.ok_or(NOT_APPLICABLE);
        /// RoCE packets dropped, and frames damaged, on all the ports that were read twice.
        drops: Count = |fabric| fabric.survey.sums.drops.ok_or(NOT_APPLICABLE);
        /// Packets that switches dropped outside the RoCE class.
        other_class_drops: Count = |fabric| fabric.survey.sums.other_class_drops.ok_or(NOT_APPLICABLE);
        /// Known, and then true, when drops and errors were read twice on every port of every
        /// switch that the cabling names.
        fully_read: Flag = |fabric| fabric.survey.blind_spot.map_or(bare(true), Err);
        /// Packets that switches trimmed instead of dropping, where that was read.
        trimmed: Count = |fabric| bare(fabric.survey.sums.trimmed);
        /// CNPs that made a sender slow down, on all the NICs that were read twice.
        cnps_handled: Count = |fabric| fabric.survey.sums.cnps_handled.ok_or(NOT_APPLICABLE);
        /// The most packets that any one switch port sent in the RoCE class.
        class_packets: Count = |fabric| bare(fabric.survey.sums.class_packets.ok_or(NOT_APPLICABLE)?.value);
        /// The greatest share of its RDMA that any NIC received outside RoCE's priority.
        misplaced: Share = |fabric| fabric.survey.sums.misplaced.ok_or(NOT_APPLICABLE);
        /// The DSCP that most hosts and switches give RoCE.
        dscp: Number = |fabric| bare(fabric.survey.dscp);
        /// Devices that were tried and gave no output.
        unreached: Count = |fabric| {
            bare(fabric.devices().filter(|device| device.data().failure.is_some()).count())
        };
    }
}
