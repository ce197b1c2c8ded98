//! What each file under `/sys` says, and of what.

use crate::command::{Word, literal};
use crate::host::adapter::gids;
use crate::host::loose::Loose;
use crate::host::settings::{self, Meaning, fit};
use crate::host::{broadcom, counter_names, names};
use crate::output::Output;
use crate::text::{self, narrow};
use crate::{Entry, Field, NicName, Subject, Value, grammar, number};

pub const FORCED_TOS: &str = "Global tclass=";

/// The folder that follows `parent` in the path.
fn under<'a>(path: &Word<'a>, parent: &str) -> Option<Word<'a>> {
    // `contains` is many times quicker than a search for where.
    path.contains(parent).then_some(())?;
    literal(&narrow(path, |path| path.split_once(parent)?.1.split('/').next())?)
}

pub fn subject<'a>(path: &Word<'a>) -> Subject<'a> {
    if let Some(device) = under(path, "/rdma_cm/") {
        let port = under(path, "/ports/").unwrap_or_default();
        return names::rdma(Some(names::rdma_port(device, &port)));
    }
    if path.contains("/dmi/")
        || path.starts_with("/sys/kernel/")
        || path.starts_with("/sys/module/")
    {
        return Subject::Host;
    }
    if let Some(netdev) = under(path, "/class/net/") {
        return names::interface(Some(netdev));
    }
    let port = under(path, "/ports/").or_else(|| under(path, "/tc/")).unwrap_or_default();
    let rdma = under(path, "/infiniband/").map(|device| names::rdma_port(device, &port));
    let pci = under(path, "/pci/devices/").and_then(|address| names::pci(&address));
    Subject::Nic(NicName { netdev: None, rdma, pci })
}

/// Puts one file's value. `place` is the folder of the last file, whose record is still open.
pub fn put<'a>(
    out: &mut Output<'a, '_>,
    place: &mut Option<Word<'a>>,
    path: &Word<'a>,
    text: &'a str,
    line: u32,
) {
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    let label = narrow(path, |path| path.get(path.len() - name.len()..)).unwrap_or_default();
    if place.as_deref() != Some(folder) {
        let subject = subject(path);
        if place.is_none() || out.record().subject != subject {
            out.about(subject);
        }
        *place = narrow(path, |path| path.get(..folder.len()));
    }
    if let Some(address) = text.strip_prefix("PCI_SLOT_NAME=").filter(|_| !out.ends_cut(text))
        && let Subject::Nic(nic) = &mut out.record().subject
    {
        nic.pci = names::pci(&address.into());
        return out.put_seen(Field::Listed, "PCI_SLOT_NAME", line);
    }
    if let Some(index) = name.parse().ok().filter(|_| folder.ends_with("/gids")) {
        return gids::put_gid(out, index, text, line);
    }
    let index = name.parse().ok();
    match meaning(folder, name, text) {
        Meaning::Is(field, Some(value)) => {
            out.add(Entry { index, ..Entry::new(field, label, value, line) })
        }
        // The kernel gives a speed or a NUMA node that it does not know as -1.
        Meaning::Is(_, None) if !settings::is_no_value(text) && !text.starts_with("-1") => {
            out.misfit(line, settings::UNFIT)
        }
        _ => out.other(label, text, line),
    }
}

fn meaning<'a>(folder: &str, name: &str, text: &'a str) -> Meaning<'a> {
    let count = || grammar::counter(text).map(Value::Count);
    let flag = || grammar::counter(text).filter(|&bit| bit < 2).map(|bit| Value::Flag(bit == 1));
    let word = || fit(settings::name, text);
    let number = || number::leading(text).map(|(number, _)| number);
    let verbatim = || Some(Value::Text(text.squeezed()));
    // These count words of four bytes.
    let bytes = || grammar::counter(text)?.checked_mul(4).map(Value::Count);
    if let Some(tos) = text.loose_strip_prefix(FORCED_TOS) {
        let tos = if tos.starts_with('-') {
            Some(Value::Flag(false))
        } else {
            grammar::counter(tos).map(Value::Count)
        };
        return Meaning::Is(Field::ForcedTos, tos);
    }
    let is_netdev = || folder.rsplit('/').nth(1) == Some("net");
    let (field, value) = match name {
        "port_rcv_data" => (Field::RdmaRxBytes, bytes()),
        "port_xmit_data" => (Field::RdmaTxBytes, bytes()),
        _ if folder.ends_with("counters") => {
            let field = counter_names::rdma(name).or_else(|| broadcom::rdma_traffic(name));
            (field.unwrap_or(Field::Other), count())
        }
        _ if folder.ends_with("/roce_np/enable") && name.len() == 1 => (Field::CnpSending, flag()),
        _ if folder.ends_with("/roce_rp/enable") && name.len() == 1 => (Field::CnpReaction, flag()),
        // A virtual function has no link of its own, and gives its width as 0 or 255.
        _ if name.contains("_link_")
            && number().is_some_and(|number| number == 0.0 || number == 255.0) =>
        {
            return Meaning::Other;
        }
        "current_link_speed" => (Field::PcieSpeed, transfers(text)),
        "max_link_speed" => (Field::PcieMaxSpeed, transfers(text)),
        "current_link_width" => (Field::PcieWidth, count()),
        "max_link_width" if number().is_some_and(|lanes| lanes > 32.0) => return Meaning::Other,
        "max_link_width" => (Field::PcieMaxWidth, count()),
        "state" if folder.contains("/ports/") => (Field::RdmaState, settings::rdma_state(text)),
        "phys_state" => (Field::PhysicalState, settings::physical_state(text)),
        "link_layer" => (Field::LinkLayer, settings::link_layer(text)),
        "rate" | "speed" if number().is_some_and(|speed| speed <= 0.0) => return Meaning::Other,
        "rate" => (Field::Speed, number::speed(text)),
        "fw_ver" => (Field::Firmware, word()),
        "board_id" => (Field::Psid, word()),
        "product_name" => (Field::Model, verbatim()),
        "product_serial" => (Field::Serial, verbatim()),
        "mtu" if is_netdev() => (Field::Mtu, count()),
        "speed" if is_netdev() => (
            Field::Speed,
            grammar::counter(text).map(|megabits| number::plain(megabits as f64 / 1000.0)),
        ),
        "address" if is_netdev() => (Field::Mac, word()),
        "operstate" if matches!(text, "dormant" | "testing" | "notpresent") => {
            return Meaning::Other;
        }
        "operstate" => (
            Field::LinkUp,
            fit(settings::flag, text).or((text == "lowerlayerdown").then_some(Value::Flag(false))),
        ),
        "carrier_changes" => (Field::CarrierChanges, count()),
        _ if folder.ends_with("/gid_attrs/types") => (Field::GidVersion, gids::version(text)),
        "default_roce_tos" => (Field::CmTos, count()),
        "default_roce_mode" => (Field::CmVersion, gids::version(text)),
        "numa_node" => (Field::NumaNode, count()),
        "type" if folder.contains("/iommu_group") => {
            (Field::IommuTranslates, Some(Value::Flag(text.starts_with("DMA"))))
        }
        "local_cpulist" => (Field::LocalCpus, word()),
        "lid" => (Field::Lid, count()),
        "sm_lid" => (Field::SmLid, count()),
        "mode" if folder.ends_with("/bonding") => {
            (Field::BondMode, Some(Value::Text(text::first_word(text).into())))
        }
        "version" if folder.ends_with("/module/mlx5_core") => (Field::LoadedDriver, word()),
        "srcversion" if folder.ends_with("/module/mlx5_core") => (Field::LoadedBuild, word()),
        _ => return Meaning::Other,
    };
    Meaning::Is(field, value)
}

/// `16.0 GT/s PCIe`.
fn transfers(text: &str) -> Option<Value<'static>> {
    let (number, _) = number::leading(text).filter(|(_, unit)| unit.starts_with('G'))?;
    Some(number::plain(number))
}
