//! Which of its host's adapters a job or a benchmark uses.

use roce_parsers::Field;

use super::{adapter, adapters, listed, machine, said};
use crate::fabric::known::{Known, Lines, NOT_APPLICABLE, Proven, bare};
use crate::fabric::{Item, Port, PortId};

/// A list such as `NCCL_IB_HCA=^=mlx5_0:1,mlx5_2` or `UCX_NET_DEVICES=mlx5_0:1`.
pub struct Filter<'a> {
    names: Vec<&'a str>,
    excludes: bool,
    /// Without `=`, NCCL takes a name as a prefix, so `mlx5_1` is also `mlx5_10`.
    exact: bool,
}

impl<'a> Filter<'a> {
    pub fn new(variable: &str, list: &'a str) -> Self {
        let (excludes, list) = list.strip_prefix('^').map_or((false, list), |rest| (true, rest));
        let (exact, list) = list.strip_prefix('=').map_or((false, list), |rest| (true, rest));
        let is_ucx = variable.starts_with("UCX");
        // To UCX, a name with no port is a TCP interface.
        let names =
            list.split(',').filter(|name| !name.is_empty() && (!is_ucx || name.contains(':')));
        Self {
            names: names.collect(),
            excludes: excludes || is_ucx && list == "all",
            exact: exact || is_ucx,
        }
    }

    fn matches(&self, name: &str, rdma: &str) -> bool {
        let (device, port) = rdma.split_once('/').unwrap_or((rdma, "1"));
        let mut wanted = name.split(':');
        let (wanted, wanted_port) = (wanted.next().unwrap_or_default(), wanted.next());
        (device == wanted || !self.exact && device.starts_with(wanted))
            && wanted_port.is_none_or(|wanted| wanted == port)
    }

    pub fn admits(&self, rdma: &str) -> bool {
        self.names.iter().any(|name| self.matches(name, rdma)) != self.excludes
    }
}

/// What the workload was told to use, or else what it says that it used.
fn filter<'a>(workload: Item<'a>) -> Option<Proven<Filter<'a>>> {
    let readings = workload.readings();
    let setting = readings
        .get(Field::JobDevices)
        .and_then(|list| Some(list.text()?.map(|names| Filter::new(&list.entry.label, names))));
    let used = || {
        let field =
            if readings.has(Field::UsedDevice) { Field::UsedDevice } else { Field::TestDevice };
        let names = readings.all(field).iter().filter_map(|name| name.text());
        let (lines, names) = (names.clone().next()?.lines, names.map(|name| name.value).collect());
        Some(Proven::new(Filter { names, excludes: false, exact: true }, lines))
    };
    setting.or_else(used)
}

/// The adapters that it asks for by name.
pub fn chosen(workload: Item) -> Option<Proven<Vec<PortId>>> {
    let filter = filter(workload).filter(|filter| !filter.value.excludes)?;
    Some(filter.map(|filter| {
        let named = adapters(workload.device())
            .filter(|nic| nic.rdma().is_some_and(|rdma| filter.admits(rdma)));
        named.map(|nic| nic.id).collect()
    }))
}

/// The adapters that it uses: with no list, all that are up. One with no RDMA name counts only if
/// the evidence shows no other.
pub fn used<'a>(workload: Item<'a>) -> Vec<Port<'a>> {
    let (filter, all) = (filter(workload), adapters(workload.device()));
    let alone = all.clone().count() == 1;
    let admitted = |nic: &Port| match (&filter, nic.rdma()) {
        (Some(filter), Some(rdma)) => filter.value.admits(rdma),
        (Some(_), None) => alone,
        (None, _) => true,
    };
    all.filter(admitted).filter(|nic| !nic.is_down()).collect()
}

/// The devices that it asks for and that its host does not have.
pub fn absent(workload: Item) -> Known<String> {
    if let Ok(name) = said(workload.readings(), Field::AbsentDevice) {
        return Ok(name.map(str::to_owned));
    }
    // A benchmark that names its device in its output found it.
    let filter = filter(workload)
        .filter(|filter| !filter.value.excludes && workload.readings().has(Field::JobDevices));
    let filter = filter.ok_or(NOT_APPLICABLE)?;
    let listing = machine::rdma_devices(workload.device())?;
    let present = |name: &str| {
        adapters(workload.device())
            .filter_map(Port::rdma)
            .any(|rdma| filter.value.matches(name, rdma))
    };
    let absent = filter.value.names.iter().filter(|name| !present(name));
    Ok(listed(absent.map(|name| Proven::bare(name.split(':').next().unwrap_or(name))))
        .citing(filter.lines.and(listing.lines)))
}

/// The devices of one link layer that it uses, by its log or else by its host's ports.
pub fn of_layer(workload: Item, layer: &str) -> Known<String> {
    let readings = workload.readings();
    if let Some(newest) = readings.get(Field::UsedLinkLayer) {
        let same_run =
            readings.all(Field::UsedLinkLayer).iter().filter(|each| each.block == newest.block);
        let of_layer = same_run.filter(|each| each.text().is_some_and(|text| text.value == layer));
        return Ok(listed(
            of_layer.filter_map(|each| readings.at(Field::UsedDevice, each.entry.index)?.text()),
        ));
    }
    let told = filter(workload).map_or_else(Lines::default, |filter| filter.lines);
    let name = |nic: Port<'_>| {
        let known = nic.readings().text(Field::LinkLayer).filter(|known| known.value == layer)?;
        Some((
            nic.rdma().filter(|name| !adapter::is_software(name))?.to_owned(),
            told.and(known.lines),
        ))
    };
    let names: Vec<_> = used(workload).into_iter().filter_map(name).collect();
    match names.is_empty() {
        true => bare(String::new()),
        false => Ok(listed(names.iter().map(|(name, lines)| Proven::new(name.as_str(), *lines)))),
    }
}

#[cfg(test)]
mod tests {
    use super::Filter;

    #[test]
    fn lists_mean_what_nccl_and_ucx_take_them_to_mean() {
        for (variable, list, device, admitted) in [
            ("NCCL_IB_HCA", "mlx5_1", "mlx5_10", true),
            ("NCCL_IB_HCA", "=mlx5_1", "mlx5_10", false),
            ("NCCL_IB_HCA", "mlx4_0:2", "mlx4_0", false),
            ("NCCL_IB_HCA", "mlx4_0:2", "mlx4_0/2", true),
            ("NCCL_IB_HCA", "^=mlx5_2,mlx5_3", "mlx5_2", false),
            ("NCCL_IB_HCA", "^mlx5_2", "mlx5_0", true),
            ("UCX_NET_DEVICES", "mlx5_1:1", "mlx5_10", false),
            ("UCX_NET_DEVICES", "all", "mlx5_0", true),
        ] {
            assert_eq!(Filter::new(variable, list).admits(device), admitted, "{list} {device}");
        }
    }
}
