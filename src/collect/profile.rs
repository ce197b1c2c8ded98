//! The little that collection must know of a device, and how it is told.

use super::ssh::Ran;
use crate::platform::{Names, Platform, Release, Scope};

#[derive(Debug, Clone, Default)]
pub struct Profile {
    pub hostname: Option<String>,
    /// The view of the output that gave its release.
    pub view: Option<&'static str>,
    pub release: Option<Release>,
    /// The front-panel ports that are up.
    pub ports: Vec<Interface>,
    /// Ports that stand for each distinct QoS override; `None` until the configuration is read.
    pub overridden: Option<Vec<String>>,
    pub nics: Vec<Interface>,
    pub bonds: Vec<Interface>,
    /// The other members of the NICs' bonds. A RoCE LAG's RDMA device names only one.
    pub bond_members: Vec<Interface>,
    /// LLDP's names for the neighbours.
    pub neighbours: Vec<String>,
}

/// A switch port, an adapter port or a host bond, by every name that it has.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Interface {
    pub interface: Option<String>,
    pub rdma: Option<String>,
    pub pci: Option<String>,
    pub driver: Option<String>,
}

/// What came of one command.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ReadResult {
    /// With the switch ports that the output covers.
    Understood(Vec<String>),
    /// The device asks for a retry.
    Busy,
    Useless,
}

/// Supplied by the caller, since only parsers know what output means.
pub trait Interpreter: Send + Sync {
    /// Judges the output of a read, and notes what it tells of the device.
    fn interpret(
        &self,
        platform: &Platform,
        read: &str,
        ran: &Ran,
        profile: &mut Profile,
    ) -> ReadResult;
}

impl Profile {
    pub fn interfaces(&self, scope: Scope) -> Vec<Interface> {
        match scope {
            Scope::Port => self.ports.clone(),
            Scope::Nic => {
                let is_wanted =
                    |member: &&Interface| self.nics.iter().any(|it| it.rdma == member.rdma);
                self.nics
                    .iter()
                    .chain(self.bond_members.iter().filter(is_wanted))
                    .cloned()
                    .collect()
            }
            Scope::Bond => self.bonds.clone(),
            Scope::Device | Scope::Fabric => Vec::new(),
        }
    }
}

impl Interface {
    pub fn named(interface: &str) -> Self {
        Self { interface: Some(interface.to_owned()), ..Self::default() }
    }

    pub fn is_called(&self, name: &str) -> bool {
        [&self.interface, &self.rdma, &self.pci].iter().any(|own| own.as_deref() == Some(name))
    }

    pub fn names(&self) -> Names<'_> {
        let interface = self.interface.as_deref();
        let (rdma, pci) = (self.rdma.as_deref(), self.pci.as_deref());
        Names { port: interface, netdev: interface, rdma, pci }
    }
}
