//! Cables a fabric.

use crate::{Device, Net, Nic, Port, Qos};

#[derive(Debug, Clone, Copy, clap::Args)]
pub struct Shape {
    /// Above 1, super-spines join the pods
    #[arg(long, default_value_t = 1)]
    pub pods: usize,
    /// Leaves in each pod and rail
    #[arg(long, default_value_t = 4)]
    pub leaves: usize,
    /// Spines in each pod and rail
    #[arg(long, default_value_t = 2)]
    pub spines: usize,
    /// Hosts on each leaf
    #[arg(long, default_value_t = 3)]
    pub hosts: usize,
    /// NICs in each host, each on a fabric of its own. Above 1, a host also has a north-south NIC
    #[arg(long, default_value_t = 1)]
    pub rails: usize,
    /// Each host is bonded to a pair of leaves
    #[arg(long)]
    pub mlag: bool,
    /// Gb/s of a host link. Links between switches are twice as fast
    #[arg(long, default_value_t = 200)]
    pub speed: u64,
    /// The lossless priority
    #[arg(long, default_value_t = 3)]
    pub priority: u8,
}

impl Default for Shape {
    fn default() -> Self {
        Self {
            pods: 1,
            leaves: 4,
            spines: 2,
            hosts: 3,
            rails: 1,
            mlag: false,
            speed: 200,
            priority: 3,
        }
    }
}

impl Shape {
    /// An idle fabric with sound settings.
    pub fn cable(self) -> Net {
        let (devices, ports, paths) = Default::default();
        let mut net = Net {
            hour: 14,
            devices,
            ports,
            paths,
            priority: self.priority,
            seconds: 30,
            old_total: 0,
            sweeps: false,
        };
        let racks = self.pods * self.leaves;
        let planes: Vec<Vec<usize>> = (0..self.rails).map(|_| self.plane(&mut net)).collect();
        for rack in (0..racks).step_by(if self.mlag { 2 } else { 1 }) {
            for _ in 0..self.hosts {
                let host = net.add_device("gpu", None);
                let leaves: Vec<usize> = match self.mlag {
                    true => planes[0][rack..].iter().take(2).copied().collect(),
                    false => planes.iter().map(|plane| plane[rack]).collect(),
                };
                for leaf in leaves {
                    let (nic, port) =
                        (self.add_nic(&mut net, host), net.add_switch_port(leaf, self.speed));
                    net.link(nic, port);
                }
                if self.rails > 1 {
                    let storage = self.add_nic(&mut net, host);
                    net.make_north_south(storage);
                }
            }
        }
        net
    }

    /// The switches of one rail. Returns its leaves.
    fn plane(self, net: &mut Net) -> Vec<usize> {
        let mut tier = |role, count| -> Vec<usize> {
            (0..count).map(|_| net.add_device(role, Some(Qos::default()))).collect()
        };
        let leaves = tier("leaf", self.pods * self.leaves);
        let spines = tier("spine", self.pods * self.spines);
        let cores = tier("core", if self.pods > 1 { 2 } else { 0 });
        let pods = leaves.chunks(self.leaves).zip(spines.chunks(self.spines.max(1)));
        for (lower, upper) in pods.chain([(&spines[..], &cores[..])]) {
            for (&low, &high) in
                lower.iter().flat_map(|low| upper.iter().map(move |high| (low, high)))
            {
                let ends = [low, high].map(|switch| net.add_switch_port(switch, 2 * self.speed));
                net.link(ends[0], ends[1]);
            }
        }
        leaves
    }

    fn add_nic(self, net: &mut Net, host: usize) -> usize {
        let (number, id) = (net.devices[host].ports.len(), net.ports.len());
        let nic = Nic {
            rdma: if self.mlag { "mlx5_bond_0".into() } else { format!("mlx5_{number}") },
            // The members of a bond share one address.
            mac: mac(if self.mlag { id - 2 * number } else { id }),
            part: 4129,
            trusts_dscp: true,
            pfc: Some(self.priority),
            link_pause: false,
            forces_tos: true,
        };
        let bond = self.mlag.then_some("bond0");
        let name = format!("ens{}np0", number + 1);
        net.add_port(Port {
            device: host,
            name,
            speed: self.speed,
            mtu: 9000,
            bond,
            nic: Some(nic),
            ..Port::default()
        })
    }
}

fn mac(number: usize) -> String {
    let [.., a, b, c] = number.to_be_bytes();
    format!("02:5e:00:{a:02x}:{b:02x}:{c:02x}")
}

impl Net {
    /// Gives SONiC, and its port names, to the switches whose names start so.
    pub fn run_sonic(&mut self, names: &str) {
        let chosen =
            self.devices.iter_mut().filter(|it| it.qos.is_some() && it.name.starts_with(names));
        for switch in chosen {
            switch.sonic = true;
            for (number, &port) in switch.ports.iter().enumerate() {
                (self.ports[port].name, self.ports[port].mtu) =
                    (format!("Ethernet{}", 8 * number), 9100);
            }
        }
    }

    /// The name under which LLDP advertises a switch port. On SONiC that is its alias.
    pub(crate) fn advertised(&self, port: usize) -> String {
        let switch = self.device_of(port);
        match switch.ports.iter().position(|&own| own == port).filter(|_| switch.sonic) {
            Some(number) => format!("etp{}", number + 1),
            None => self.ports[port].name.clone(),
        }
    }

    fn add_device(&mut self, role: &str, qos: Option<Qos>) -> usize {
        let number = 1 + self.devices.iter().filter(|device| device.name.starts_with(role)).count();
        let name = format!("{role}{number:02}");
        self.devices.push(Device {
            name,
            qos,
            ports: Vec::new(),
            skew: 0,
            foreign: false,
            sonic: false,
        });
        self.devices.len() - 1
    }

    fn add_port(&mut self, port: Port) -> usize {
        self.devices[port.device].ports.push(self.ports.len());
        self.ports.push(port);
        self.ports.len() - 1
    }

    fn add_switch_port(&mut self, device: usize, speed: u64) -> usize {
        let name = format!("swp{}", self.devices[device].ports.len() + 1);
        self.add_port(Port { device, name, speed, mtu: 9216, ..Port::default() })
    }

    fn link(&mut self, a: usize, b: usize) {
        (self.ports[a].peer, self.ports[b].peer) = (Some(b), Some(a));
    }

    /// Another adapter, with its factory settings.
    fn make_north_south(&mut self, port: usize) {
        let port = &mut self.ports[port];
        (port.speed, port.mtu) = (25, 1500);
        if let Some(nic) = &mut port.nic {
            (nic.part, nic.pfc, nic.link_pause) = (4127, None, true);
            (nic.trusts_dscp, nic.forces_tos) = (false, false);
        }
    }
}
