//! Joins the interface, RDMA and PCI names that different tools give one adapter port.

use roce_parsers::{Field, NicName};

use super::window::Dated;

type Nic<'e, 'a> = (NicName<'a>, Vec<Dated<'e, 'a>>);

fn parts<'n>(names: &'n NicName) -> [Option<&'n str>; 3] {
    [names.netdev.as_deref(), names.rdma.as_deref(), names.pci.as_deref()]
}

pub fn display_name<'n>(names: &'n NicName) -> &'n str {
    parts(names).into_iter().flatten().next().unwrap_or_default()
}

pub fn share_a_name(a: &NicName, b: &NicName) -> bool {
    parts(a).into_iter().zip(parts(b)).any(|(a, b)| a.is_some() && a == b)
}

/// Two ports of one adapter may share a PCI address, and the members of a bond an RDMA device.
fn conflict(a: &NicName, b: &NicName) -> bool {
    parts(a).into_iter().zip(parts(b)).take(2).any(|(a, b)| a.zip(b).is_some_and(|(a, b)| a != b))
}

pub fn join<'e, 'a>(mut nics: Vec<Nic<'e, 'a>>) -> Vec<Nic<'e, 'a>> {
    merge_where(&mut nics, share_a_name);
    merge_where(&mut nics, |a, b| named_after_slot(a, b) || named_after_slot(b, a));
    join_the_only_adapter(&mut nics);
    nics
}

fn merge_where(nics: &mut Vec<Nic>, same: impl Fn(&NicName, &NicName) -> bool) {
    let mut keeper = 0;
    while keeper < nics.len() {
        let names = &nics[keeper].0;
        let joins = |(other, _): &Nic| same(names, other) && !conflict(names, other);
        match nics[keeper + 1..].iter().position(joins) {
            Some(offset) => absorb(nics, keeper, keeper + 1 + offset),
            None => keeper += 1,
        }
    }
}

fn absorb(nics: &mut Vec<Nic>, keeper: usize, other: usize) {
    let (NicName { netdev, rdma, pci }, dated) = nics.remove(other);
    let (names, own) = &mut nics[keeper];
    names.netdev = names.netdev.take().or(netdev);
    names.rdma = names.rdma.take().or(rdma);
    names.pci = names.pci.take().or(pci);
    own.extend(dated);
}

/// `enp59s0f1np1` and `rocep59s0f1` spell the PCI address `3b:00.1` in decimal. Outside PCI domain
/// 0, the domain comes first: `enP2p1s0f0np0`.
fn named_after_slot(named: &NicName, addressed: &NicName) -> bool {
    let slot = addressed.pci.as_deref().and_then(|pci| {
        let mut numbers = pci.rsplit([':', '.']).map(|part| u32::from_str_radix(part, 16).ok());
        Some((numbers.next()??, numbers.next()??, numbers.next()??, numbers.next().flatten()))
    });
    let (Some((function, slot, bus, domain)), None) = (slot, &named.pci) else { return false };
    let spells = |name: &str| {
        let Some((start, rest)) = name.split_once(&format!("p{bus}s{slot}")) else { return false };
        if start.split_once('P').and_then(|(_, domain)| domain.parse().ok()) != domain {
            return false;
        }
        let rest = match rest.strip_prefix(&format!("f{function}")) {
            None if function == 0 => rest,
            None => return false,
            Some(rest) => rest,
        };
        rest.is_empty() || rest.starts_with("np")
    };
    parts(named).into_iter().take(2).flatten().any(spells)
}

/// Outputs that each name one adapter, each in its own way, mean the same one when the host shows
/// no other. Interfaces that were merely listed do not count.
fn join_the_only_adapter(nics: &mut Vec<Nic>) {
    let listed_only = |dated: &Dated| {
        use Field::*;
        matches!(dated.entry.field, LinkUp | AdminUp | Mtu | Mac | Address | Subnet)
            || matches!(dated.entry.field, PortType | Bond | Aggregator | LoggedInBond)
    };
    let examined = |(names, dated): &Nic| names.rdma.is_some() || !dated.iter().all(listed_only);
    let mut adapters: Vec<usize> = (0..nics.len()).filter(|&i| examined(&nics[i])).collect();
    let named = |adapters: &[usize], part: usize| {
        adapters.iter().filter(|&&i| parts(&nics[i].0)[part].is_some()).count()
    };
    if adapters.is_empty() || (0..3).any(|part| named(&adapters, part) > 1) {
        return;
    }
    if named(&adapters, 0) == 0 && nics.len() == adapters.len() + 1 {
        let is_loopback = |(names, _): &Nic| names.netdev.as_deref() == Some("lo");
        if !nics.iter().any(is_loopback) {
            adapters = (0..nics.len()).collect();
        }
    }
    for &other in adapters[1..].iter().rev() {
        absorb(nics, adapters[0], other);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn nic(netdev: &'static str, rdma: &'static str, pci: &'static str) -> Nic<'static, 'static> {
        let name = |name: &'static str| (!name.is_empty()).then_some(name.into());
        (NicName { netdev: name(netdev), rdma: name(rdma), pci: name(pci) }, Vec::new())
    }

    fn joined(nics: Vec<Nic>) -> Vec<String> {
        let spell = |(names, _): Nic| parts(&names).map(Option::unwrap_or_default).join(" ");
        join(nics).into_iter().map(spell).collect()
    }

    #[test]
    fn a_predictable_name_gives_the_pci_address() {
        let nics = vec![
            nic("enp59s0f0np0", "mlx5_0", ""),
            nic("enp59s0f1np1", "mlx5_1", ""),
            nic("", "", "3b:00.1"),
        ];
        assert_eq!(joined(nics), ["enp59s0f0np0 mlx5_0 ", "enp59s0f1np1 mlx5_1 3b:00.1"]);
    }

    #[test]
    fn the_same_slot_in_another_pci_domain_is_another_adapter() {
        let nics = vec![
            nic("enP2p1s0f0np0", "a", ""),
            nic("enp1s0f0np0", "b", ""),
            nic("", "", "01:00.0"),
        ];
        assert_eq!(joined(nics), ["enP2p1s0f0np0 a ", "enp1s0f0np0 b 01:00.0"]);
    }

    #[test]
    fn bond_members_stay_apart_though_they_share_an_rdma_device() {
        let nics = vec![nic("eth2", "mlx5_bond_0", ""), nic("eth3", "mlx5_bond_0", "")];
        assert_eq!(joined(nics).len(), 2);
    }
}
