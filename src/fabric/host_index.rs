//! What must be counted over all hosts, once, for each to be compared with the rest.

mod jobs;
mod machines;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use roce_parsers::{Field, Subject};

use super::adapters::{self, adapters};
use super::incast::mesh::Mesh;
use super::{Fabric, Item, Port};
use super::{routing, subnet};
use crate::evidence::known::{Lines, Proven};
use crate::evidence::{DeviceId, ItemId};

#[derive(Clone, Default)]
pub struct HostIndex {
    pub benchmarks: Vec<ItemId>,
    pub mesh: Mesh,
    pub jobs: jobs::Jobs,
    guests: machines::Guests,
    /// By interface name, the largest MTU that any host gives it. Filled only when a job failed.
    pub interface_mtus: HashMap<String, Proven<f64>>,
    /// Filled only when a benchmark or a failed job may name a host by its address.
    pub owners: HashMap<String, DeviceId>,
    /// By RDMA device name: on how many hosts it is up, and down.
    pub rails: HashMap<String, (usize, usize)>,
    /// Of InfiniBand ports, by PSID.
    pub newest_firmware: HashMap<String, String>,
    pub top_speed: HashMap<String, f64>,
    /// The GUIDs and host names in the listings of whole subnets, and where such a listing starts.
    pub subnet_guids: HashSet<u64>,
    pub subnet_names: HashSet<String>,
    pub subnet_listing: Option<Lines>,
    /// The master subnet managers that most hosts hear.
    pub usual_masters: BTreeSet<String>,
}

impl HostIndex {
    pub fn of<'a>(fabric: &'a Fabric<'a>) -> Self {
        let is_run = |item: &Item| matches!(item.subject(), Subject::Benchmark);
        let benchmarks = fabric.items().filter(is_run).map(|item| item.id).collect();
        let mut index = Self { benchmarks, jobs: jobs::Jobs::of(fabric), ..Self::default() };
        index.mesh = Mesh::of(fabric, &index.benchmarks);
        index.guests = machines::guests(fabric);
        let mut heard: BTreeMap<BTreeSet<String>, usize> = BTreeMap::new();
        for host in fabric.devices().filter(|device| device.data().is_host) {
            adapters(host).for_each(|nic| index.count(nic));
            if index.jobs.failure.is_some() {
                host.ports().for_each(|port| index.note_mtu(port));
            }
            if !index.benchmarks.is_empty() || index.jobs.failure.is_some() {
                let by_route = routing::addresses(host).map(|own| own.value.1.address.to_string());
                index.owners.extend(by_route.map(|address| (address, host.id)));
                let of_ports = host.ports().flat_map(|port| {
                    [Field::Address, Field::Gid]
                        .into_iter()
                        .flat_map(move |f| port.readings().all(f))
                });
                // A capture's packets come from other hosts too.
                let own_runs = host.items().filter(|run| run.readings().has(Field::TestDevice));
                let of_runs = own_runs.flat_map(|run| run.readings().all(Field::LocalAddress));
                let addresses = of_ports.chain(of_runs).filter_map(|address| address.text());
                index.owners.extend(addresses.map(|address| (address.value.to_owned(), host.id)));
            }
            if let Some(listing) = host.readings().flag(Field::ListsWholeSubnet) {
                index.subnet_listing.get_or_insert(listing.lines);
                for node in host.items().filter(|item| matches!(item.subject(), Subject::IbNode(_)))
                {
                    index.subnet_guids.extend(subnet::guids(node.readings()));
                    let name = node.readings().text(Field::Description);
                    index.subnet_names.extend(
                        name.and_then(|name| name.value.split([' ', '.']).next())
                            .map(str::to_lowercase),
                    );
                }
            }
            let masters: BTreeSet<_> =
                subnet::masters(host).map(|master| master.value.to_owned()).collect();
            if !masters.is_empty() {
                *heard.entry(masters).or_default() += 1;
            }
        }
        let usual = heard.into_iter().max_by_key(|(masters, hosts)| (*hosts, masters.len()));
        index.usual_masters = usual.map(|(masters, _)| masters).unwrap_or_default();
        index
    }

    fn note_mtu(&mut self, port: Port) {
        if let Some((name, mtu)) = port.netdev().zip(port.readings().number(Field::Mtu)) {
            let largest = self.interface_mtus.entry(name.to_owned()).or_insert(mtu);
            if mtu.value > largest.value {
                *largest = mtu;
            }
        }
    }

    fn count(&mut self, nic: Port) {
        if let Some((name, down)) = nic.rdma().zip(adapters::is_down(nic).ok()) {
            let (ups, downs) = self.rails.entry(name.to_owned()).or_default();
            *(if down.value { downs } else { ups }) += 1;
        }
        let Some(psid) = nic.readings().text(Field::Psid).filter(|_| adapters::is_infiniband(nic))
        else {
            return;
        };
        if let Some(firmware) = nic
            .readings()
            .text(Field::Firmware)
            .filter(|text| text.lines.doubt == Default::default())
        {
            let newest = self.newest_firmware.entry(psid.value.to_owned()).or_default();
            if adapters::version(firmware.value) > adapters::version(newest) {
                *newest = firmware.value.to_owned();
            }
        }
        if let Some(speed) = nic.readings().number(Field::Speed).filter(|_| !nic.is_down()) {
            let top = self.top_speed.entry(psid.value.to_owned()).or_default();
            *top = top.max(speed.value);
        }
    }
}
