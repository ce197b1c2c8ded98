//! The host's RDMA ports and their GID tables, from sysfs.

use std::fs;
use std::net::Ipv6Addr;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::gid::Gid;

const SYSFS: &str = "/sys/class/infiniband";

#[derive(Debug, Clone, Default)]
pub struct Port {
    pub device: String,
    pub number: u8,
    pub active: bool,
    pub infiniband: bool,
    pub gbps: Option<f64>,
    pub numa_node: Option<u32>,
    pub local_cpus: Vec<usize>,
    pub gids: Vec<Gid>,
}

impl Port {
    /// As `--device` spells it.
    pub fn name(&self) -> String {
        match self.number {
            1 => self.device.clone(),
            number => format!("{}/{number}", self.device),
        }
    }
}

/// The active ports that `--device` allows: at least one.
pub fn active(wanted: Option<&str>) -> Result<Vec<Port>> {
    select(read(Path::new(SYSFS)), wanted)
}

fn select(mut ports: Vec<Port>, wanted: Option<&str>) -> Result<Vec<Port>> {
    let names = |ports: &[Port]| ports.iter().map(Port::name).collect::<Vec<_>>().join(", ");
    if ports.is_empty() {
        bail!(
            "this host has no RDMA device: load the NIC's driver (`modprobe mlx5_ib`), or in a \
             container pass /dev/infiniband through"
        );
    }
    if let Some(wanted) = wanted {
        let all = names(&ports);
        let is_wanted = |port: &Port| {
            let (device, number) = (&port.device, port.number);
            [device.clone(), format!("{device}/{number}"), format!("{device}:{number}")]
                .iter()
                .any(|name| name == wanted)
                || port.gids.iter().any(|gid| gid.netdev.as_deref() == Some(wanted))
        };
        ports.retain(is_wanted);
        if ports.is_empty() {
            bail!("this host has no RDMA device {wanted}: give --device one of {all}");
        }
    }
    if !ports.iter().any(|port| port.active) {
        let names = names(&ports);
        bail!("the link is not active on {names}: check the cable and `rdma link`");
    }
    ports.retain(|port| port.active);
    Ok(ports)
}

fn read(root: &Path) -> Vec<Port> {
    let mut ports = Vec::new();
    for (device, folder) in entries::<String>(root) {
        for (number, port) in entries(&folder.join("ports")) {
            let says = |file: &str| text(&port.join(file)).unwrap_or_default();
            let cpus = text(&folder.join("device/local_cpulist")).unwrap_or_default();
            ports.push(Port {
                device: device.clone(),
                number,
                active: says("state").contains("ACTIVE"),
                infiniband: says("link_layer") == "InfiniBand",
                gbps: says("rate").split(' ').next().and_then(|rate| rate.parse().ok()),
                numa_node: text(&folder.join("device/numa_node")).and_then(|n| n.parse().ok()),
                local_cpus: cpu_list(&cpus),
                gids: gids(&port),
            });
        }
    }
    ports
}

/// A queue pair can name only the first 256. A container sees gaps where others' entries are.
fn gids(port: &Path) -> Vec<Gid> {
    let gid = |index: u8| {
        let says = |folder: &str| text(&port.join(format!("{folder}/{index}")));
        let address: Ipv6Addr = says("gids")?.parse().ok()?;
        // An empty InfiniBand entry keeps its subnet prefix.
        let empty = address.is_unspecified() || address.segments() == [0xfe80, 0, 0, 0, 0, 0, 0, 0];
        (!empty).then(|| Gid {
            index,
            address,
            v2: says("gid_attrs/types").is_some_and(|kind| kind.ends_with("v2")),
            netdev: says("gid_attrs/ndevs"),
        })
    };
    (0..=u8::MAX).filter_map(gid).collect()
}

/// A folder's entries whose names parse, in order.
fn entries<T: std::str::FromStr + Ord>(folder: &Path) -> Vec<(T, PathBuf)> {
    let entry =
        |entry: fs::DirEntry| Some((entry.file_name().to_str()?.parse().ok()?, entry.path()));
    let mut entries: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().filter_map(entry).collect();
    entries.sort();
    entries
}

fn text(file: &Path) -> Option<String> {
    Some(fs::read_to_string(file).ok()?.trim().to_owned())
}

fn cpu_list(list: &str) -> Vec<usize> {
    let range = |range: &str| {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        Some(first.parse().ok()?..=last.parse().ok()?)
    };
    list.split(',').filter_map(range).flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn host() -> Vec<Port> {
        let root = tempfile::tempdir().unwrap();
        for (file, content) in [
            ("mlx5_0/ports/1/state", "1: DOWN"),
            ("mlx5_1/device/numa_node", "1"),
            ("mlx5_1/device/local_cpulist", "2-4,9"),
            ("mlx5_1/ports/1/state", "4: ACTIVE"),
            ("mlx5_1/ports/1/link_layer", "Ethernet"),
            ("mlx5_1/ports/1/rate", "200 Gb/sec (4X HDR)"),
            ("mlx5_1/ports/1/gids/0", "0000:0000:0000:0000:0000:0000:0000:0000"),
            ("mlx5_1/ports/1/gids/7", "0000:0000:0000:0000:0000:ffff:c000:0201"),
            ("mlx5_1/ports/1/gid_attrs/types/7", "RoCE v2"),
            ("mlx5_1/ports/1/gid_attrs/ndevs/7", "ens1"),
            ("mlx5_2/device/numa_node", "-1"),
            ("mlx5_2/ports/2/state", "4: ACTIVE"),
            ("mlx5_2/ports/2/link_layer", "InfiniBand"),
            ("mlx5_2/ports/2/gids/0", "fe80:0000:0000:0000:0002:c903:0001:0001"),
            ("mlx5_2/ports/2/gids/1", "fe80:0000:0000:0000:0000:0000:0000:0000"),
        ] {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, format!("{content}\n")).unwrap();
        }
        read(root.path())
    }

    #[test]
    fn sysfs_gives_gids_speed_and_locality() {
        let [roce, infiniband] = &select(host(), None).unwrap()[..] else { panic!() };
        assert_eq!((roce.gbps, roce.numa_node), (Some(200.0), Some(1)));
        assert_eq!(roce.local_cpus, [2, 3, 4, 9]);
        assert_eq!(roce.gids.iter().map(Gid::to_string).collect::<Vec<_>>(), ["7 (192.0.2.1, v2)"]);
        assert!(infiniband.infiniband && infiniband.numa_node.is_none());
        assert_eq!((infiniband.name().as_str(), infiniband.gids.len()), ("mlx5_2/2", 1));
    }

    #[test]
    fn a_port_answers_to_each_of_its_names() {
        for name in ["mlx5_1", "mlx5_1/1", "mlx5_1:1", "ens1"] {
            assert_eq!(select(host(), Some(name)).unwrap()[0].device, "mlx5_1");
        }
    }

    #[test]
    fn a_missing_or_dead_device_is_explained() {
        let error = |ports, name| select(ports, name).unwrap_err().to_string();
        assert!(error(Vec::new(), None).contains("modprobe"));
        assert!(error(host(), Some("mlx5_9")).ends_with("one of mlx5_0, mlx5_1, mlx5_2/2"));
        assert!(error(host(), Some("mlx5_0")).contains("not active on mlx5_0"));
    }
}
