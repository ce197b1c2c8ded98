//! An adapter's addresses, firmware and place in its host.

pub mod cma;
pub mod devices;
pub mod firmware;
pub mod gids;
pub mod gpu_topology;
pub mod kernel_log;
pub mod mlnx_tune;
pub mod mlxconfig;

use std::borrow::Cow;

use crate::host::names;
use crate::{NicName, Subject};

fn by_rdma(name: Cow<'_, str>) -> Subject<'_> {
    Subject::Nic(NicName { rdma: Some(name), ..NicName::default() })
}

/// The adapter at this PCI address, if the word is one.
fn by_pci(word: &str) -> Option<Subject<'_>> {
    Some(Subject::Nic(NicName { pci: Some(names::pci(&word.into())?), ..NicName::default() }))
}
