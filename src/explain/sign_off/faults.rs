//! Where each fault counts, whatever its kind: against a NIC, a host, or a switch's rails.

use std::collections::HashMap;

use roce_parsers::Field;

use crate::engine::folding::Cause;
use crate::evidence::{DeviceId, PortId};
use crate::fabric::{Fabric, Port};
use crate::report::Severity;

#[derive(Default)]
pub struct Faults {
    /// With those of the switch port that it hangs on.
    pub of_nic: HashMap<PortId, Vec<String>>,
    /// Those that are on none of its rails.
    pub of_host: HashMap<DeviceId, Vec<String>>,
    /// On any other device.
    pub elsewhere: Vec<(DeviceId, String)>,
}

impl Faults {
    pub fn of<'a>(fabric: &'a Fabric<'a>, causes: &[Cause], hosts: &[DeviceId]) -> Self {
        let mut faults = Self::default();
        let is_member = |port: &Port| hosts.contains(&port.device().id);
        for lead in
            causes.iter().map(Cause::lead).filter(|it| it.firing.severity == Severity::Fault)
        {
            let (id, device) = (&lead.signature.id, fabric.device(lead.place.device));
            let port = lead.place.port.map(|id| fabric.port(id));
            let far = port.filter(|port| !is_member(port)).and_then(Port::linked).filter(is_member);
            let placed = format!("{id} at {}", port.map_or(device.name().to_owned(), Port::label));
            let why = if far.is_some() { placed.clone() } else { id.clone() };
            let near = far.or(port).filter(is_member);
            let mut with_bond = near.into_iter().chain(near.and_then(Port::bond));
            match (with_bond.find(|nic| nic.readings().has(Field::MeshRail)), near) {
                (Some(nic), _) => faults.of_nic.entry(nic.id).or_default().push(why),
                (None, Some(other)) => {
                    faults.of_host.entry(other.device().id).or_default().push(placed)
                }
                _ if hosts.contains(&device.id) => {
                    faults.of_host.entry(device.id).or_default().push(why)
                }
                _ => faults.elsewhere.push((device.id, placed)),
            }
        }
        faults
    }
}
