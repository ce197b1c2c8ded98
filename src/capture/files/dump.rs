//! Support dumps (sosreport, sysinfo-snapshot): thousands of files from one host at one moment,
//! of which a few bear on RoCE. A file's name gives its command.

use std::collections::BTreeSet;

use super::support::Support;
use crate::capture::{Capture, names};
use crate::clock::Timestamp;

const NAMES: [&str; 2] = ["sosreport-", "sysinfo-snapshot-"];
const COMMAND_FOLDERS: [&str; 3] = ["sos_commands/", "commands_txt_output/", "ethtool_S/"];

/// Commands worth reading, which a file's name must equal, or start with if they end in a space.
#[rustfmt::skip]
const WANTED: &[&str] = &[
    "date", "hostname", "uname -a", "dmesg", "dmesg -T", "ofed_info", "ofed_info -s", "ibstat",
    "ibstatus", "ibv_devices", "ibv_devinfo", "ibv_devinfo -v", "ibdev2netdev", "ibdev2netdev -v",
    "show_gids", "sminfo", "iblinkinfo", "ibnetdiscover", "lspci -nnvv", "lspci -vv", "rdma link",
    "rdma link show", "ip -d address", "ip -s -d link", "ip link show", "lldpctl", "mlxfwmanager",
    "ethtool -S ", "ethtool -i ", "ethtool -a ", "ethtool -m ", "ethtool ", "mlnx_qos -i ",
    "mlxconfig ", "mstconfig ", "mlxlink ", "mstlink ", "mlxreg ", "flint ", "mstflint ", "dcb ",
    "perfquery ", "ovs-vsctl -t 5 list interface", "sminfo ", "iblinkinfo ", "devlink dev info",
    "ethtool --show-fec ", "hostname -f", "ip -s -s link show", "ip -s -s addr show",
    "nvidia-smi topo -m", "numactl --hardware", "mst status -v",
];

/// How sysinfo's files start that hold their own commands, or a path before each value.
#[rustfmt::skip]
const SELF_DESCRIBING: &[&str] = &[
    "commands_txt_output/ethtool_all_interfaces", "commands_txt_output/mlxlink_mstlink",
    "commands_txt_output/mlnx_qos_handler", "commands_txt_output/roce_counters", "ecn/config/",
    "firmware/mlxconfig_", "firmware/mstconfig_",
];

/// The folder of each dump among `paths`, with its last `/`.
pub(in crate::capture) fn roots<'a>(paths: impl Iterator<Item = &'a str>) -> BTreeSet<String> {
    let by_layout = |path: &'a str| {
        let at = COMMAND_FOLDERS[..2].iter().find_map(|folder| path.find(folder))?;
        Some(&path[..at]).filter(|root| root.is_empty() || root.ends_with('/'))
    };
    paths
        .filter_map(|path| {
            by_layout(path)
                .or_else(|| named_root(path))
                .or_else(|| Some(Support::around(path)?.root))
        })
        .map(String::from)
        .collect()
}

/// The innermost folder with a dump's name, which may lie in an archive of the same name.
fn named_root(path: &str) -> Option<&str> {
    let at = NAMES.iter().filter_map(|name| path[..path.rfind('/')?].rfind(name)).max()?;
    let root = &path[..=at + path[at..].find('/')?];
    let is_archive =
        [".xz/", ".gz/", ".tgz/", ".zip/", ".tar/"].iter().any(|end| root.ends_with(end));
    (!is_archive && dated_part(root).is_some()).then_some(root)
}

/// Whether an archive member can be passed over without being held in memory.
pub(super) fn is_unrelated(path: &str) -> bool {
    named_root(path).is_some_and(|root| command(&path[root.len()..]).is_none())
        || Support::around(path).is_some_and(|support| support.command(path).is_none())
}

/// The command behind a file, given its path within the dump. It is empty where the file itself
/// tells, and `None` for the unrelated.
pub(in crate::capture) fn command(inner: &str) -> Option<String> {
    if inner.starts_with("proc/net/bonding/") {
        return Some(format!("cat /{inner}"));
    }
    if let Some((_, file)) = inner.strip_prefix("sys/").and_then(|p| p.split_once("/infiniband/")) {
        let wanted = file.contains("/hw_counters/") || file.ends_with("/traffic_class");
        return wanted.then(|| format!("cat /sys/class/infiniband/{file}"));
    }
    let is_flint =
        inner.starts_with("firmware/") && inner.contains("flint_") && inner.ends_with("_q");
    if is_flint || SELF_DESCRIBING.iter().any(|start| inner.starts_with(start)) {
        return Some(String::new());
    }
    let name = inner.rsplit('/').next()?.trim_end_matches(".txt");
    let lies_apart = ["dmesg", "lspci_vv", "pcie_files/lspci_vv", "ibnetdiscover"].contains(&inner);
    if !lies_apart && !COMMAND_FOLDERS.iter().any(|folder| inner.starts_with(folder)) {
        return None;
    }
    WANTED.iter().find_map(|wanted| {
        let sos = wanted.replace(' ', "_");
        // sysinfo drops the dashes.
        let rest = name.strip_prefix(&sos).or_else(|| name.strip_prefix(&sos.replace('-', "")))?;
        let arguments = match (wanted.ends_with(' '), wanted.starts_with("ethtool")) {
            (false, _) => rest.is_empty().then(String::new),
            (true, true) => is_adapter(rest).then(|| rest.to_owned()),
            (true, false) => Some(arguments(rest)),
        };
        Some(format!("{wanted}{}", arguments?))
    })
}

fn is_adapter(name: &str) -> bool {
    let others =
        ["-", "lo", "veth", "cali", "docker", "br-", "virbr", "tap", "tun", "lxc", "version"];
    !others.iter().any(|other| name.starts_with(other))
}

/// sos writes both a space and a colon as `_`, which RDMA device names also hold.
fn arguments(mangled: &str) -> String {
    let mut text = String::new();
    for word in mangled.split('_') {
        let last = text.rsplit([' ', ':']).next().unwrap_or_default();
        let is_hex = |text: &str| text.bytes().all(|b| b.is_ascii_hexdigit() || b == b'.');
        let in_address = [2, 4].contains(&last.len()) && !last.contains('.') && is_hex(last);
        text.push_str(match last {
            "" => "",
            "mlx5" | "mlx5_bond" | "--reg" | "ROCE" => "_",
            _ if in_address && is_hex(word) => ":",
            _ => " ",
        });
        text.push_str(word);
    }
    text
}

/// What stands between the tool's name and the date in `sosreport-gpu01-2026-11-03-abcdefg/`
/// or `sysinfo-snapshot-v3.7.9.9-gpu01-20261103-021000/`.
fn dated_part(root: &str) -> Option<&str> {
    let folder = root.trim_end_matches('/').rsplit('/').next()?;
    let rest = NAMES.iter().find_map(|name| folder.strip_prefix(name))?;
    let is_version = |text: &str| {
        let numbers = text.strip_prefix('v').filter(|numbers| numbers.contains('.'));
        numbers.is_some_and(|numbers| numbers.split('.').all(|it| it.parse::<u32>().is_ok()))
    };
    let rest = rest.split_once('-').filter(|cut| is_version(cut.0)).map_or(rest, |cut| cut.1);
    let is_date = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count() >= 4;
    let (at, _) = rest.rmatch_indices("-20").find(|(at, _)| is_date(&rest[at + 1..]))?;
    Some(&rest[..at])
}

/// Gives every block of a dump the dump's host and time.
pub(in crate::capture) fn attribute(root: &str, dump: &mut Capture) {
    let printed = |command: &str| {
        let block = dump.blocks.iter().find(|block| block.command.as_deref() == Some(command))?;
        dump.output(block).lines().next().map(str::trim)
    };
    let time = printed("date").and_then(Timestamp::parse);
    let host = printed("hostname").filter(|host| names::is_valid(host)).or(dated_part(root));
    let is_own = |whole: &&str| names::is_valid(whole) && Some(names::short(whole)) == host;
    let host = printed("hostname -f").filter(is_own).or(host);
    let folder = root.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
    let (device, named) = (host.unwrap_or(folder).to_owned(), host.is_some());
    for block in &mut dump.blocks {
        // These tools trim the last newline; that is no cut.
        (block.device, block.named, block.time, block.cut) = (device.clone(), named, time, false);
    }
}
