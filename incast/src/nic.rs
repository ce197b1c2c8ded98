//! The chosen port, opened, with each verb's failure put as a cause and a remedy.

use std::io;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use rustix::process::{Resource, getrlimit};
use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

use crate::control::{Endpoint, Path};
use crate::gid::{Gid, Transport};
use crate::output::Line;
use crate::ports::Port;
use crate::verbs::{Device, QueuePair, Route};

pub struct Nic {
    pub device: Arc<Device>,
    pub endpoint: Endpoint,
    name: String,
    port: u8,
    gid_index: u8,
}

impl Nic {
    /// Also moves this thread, and so the threads and buffers that it makes, to the NIC's node.
    pub fn open(port: &Port, gid: &Gid) -> Result<Self> {
        let name = port.name();
        let pinned = port.numa_node.map(|_| pin_to(&port.local_cpus));
        let unusable = |error| {
            anyhow!(
                "cannot open {name} ({error}): install its provider (ibverbs-providers or \
                 DOCA-Host), and check that this user can open /dev/infiniband/uverbs*"
            )
        };
        let device = Device::open(&port.device).map_err(unusable)?;
        let attributes = device.port(port.number).map_err(unusable)?;
        let transport = Transport::of(port, gid);
        let gid_type = match transport {
            Transport::InfiniBand => "infiniband",
            Transport::RoceV1 => "v1",
            Transport::RoceV2Ipv4 | Transport::RoceV2Ipv6 => "v2",
        };
        Line::new("nic")
            .with("device", &name)
            .with_known("netdev", gid.netdev.as_ref())
            .with_known("link_gbps", port.gbps)
            .with("active_mtu", attributes.active_mtu)
            .with("gid_index", gid.index)
            .with("gid", gid.address.to_canonical())
            .with("gid_type", gid_type)
            .with_known("numa_node", port.numa_node)
            .with_known("pinned", pinned.map(|pinned| if pinned { "yes" } else { "no" }))
            .print();
        let endpoint = Endpoint {
            transport,
            gid: gid.address,
            lid: attributes.lid,
            active_mtu: attributes.active_mtu,
        };
        Ok(Self { device, endpoint, name, port: port.number, gid_index: gid.index })
    }

    /// Connects each queue pair to the peer's of the same position.
    pub fn connect<'a>(
        &self,
        ours: impl IntoIterator<Item = &'a QueuePair>,
        theirs: &[u32],
        peer: &Endpoint,
        path: &Path,
    ) -> Result<()> {
        let same_subnet = peer.transport == Transport::InfiniBand
            && peer.gid.segments()[..4] == self.endpoint.gid.segments()[..4];
        let route = Route {
            port: self.port,
            gids: (!same_subnet).then_some((self.gid_index, peer.gid)),
            lid: peer.lid,
            mtu: path.mtu,
            tclass: path.tclass,
            service_level: path.service_level,
            ack_timeout: path.ack_timeout,
            first_psn: path.first_psn,
        };
        let connected = ours
            .into_iter()
            .zip(theirs)
            .try_for_each(|(ours, &theirs)| ours.connect(&route, theirs));
        connected.map_err(|error| {
            let (from, to) = (self.endpoint.gid.to_canonical(), peer.gid.to_canonical());
            anyhow!(
                "{} cannot reach {to} from GID {} ({error}): check `ping -I {from} {to}`, or \
                 choose another --device or --gid-index",
                self.name,
                self.gid_index
            )
        })
    }

    /// Explains a failure to pin a buffer or make a queue, both of which count against memlock.
    pub fn exhausted(&self, error: io::Error) -> anyhow::Error {
        use io::ErrorKind::{OutOfMemory, PermissionDenied};
        let refused = matches!(error.kind(), OutOfMemory | PermissionDenied);
        match getrlimit(Resource::Memlock).current {
            Some(limit) if refused => anyhow!(
                "cannot pin memory, as the memlock limit is {} KiB: set `memlock unlimited` in \
                 /etc/security/limits.conf, or run the container with `--ulimit memlock=-1`",
                limit / 1024
            ),
            _ => anyhow!(
                "{} cannot make the queues and buffers ({error}): lower --qps, --depth or --size",
                self.name
            ),
        }
    }
}

/// Stays within the CPUs that the process was given, and so fails if none of them is local.
fn pin_to(cpus: &[usize]) -> bool {
    let Ok(allowed) = sched_getaffinity(None) else { return false };
    let mut local = CpuSet::new();
    for &cpu in cpus.iter().filter(|&&cpu| cpu < CpuSet::MAX_CPU && allowed.is_set(cpu)) {
        local.set(cpu);
    }
    sched_setaffinity(None, &local).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_inherit_the_local_cpus_and_never_leave_the_allowed_ones() {
        let allowed = sched_getaffinity(None).unwrap();
        let cpu = (0..CpuSet::MAX_CPU).find(|&cpu| allowed.is_set(cpu)).unwrap();
        assert!(pin_to(&[cpu, 100_000]));
        let inherited = std::thread::spawn(|| sched_getaffinity(None).unwrap()).join().unwrap();
        assert!(inherited.count() == 1 && inherited.is_set(cpu));
        assert!(!pin_to(&[cpu + 1]));
    }
}
