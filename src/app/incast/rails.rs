//! Which NIC, GID and class each host uses: what was asked for, or else what its job uses.

use std::cmp::Reverse;
use std::net::IpAddr;

use anyhow::{Context, Result, bail, ensure};
use roce_parsers::Field;

use crate::collect::Interface;
use crate::fabric::incast::{JobSettings, intended_class};
use crate::fabric::{Fabric, Port};
use crate::incast::{End, Rail};

/// A host that was reached.
pub struct Member {
    pub name: String,
    pub hostnames: Vec<String>,
    pub nics: Vec<Interface>,
    pub wanted_nic: Option<String>,
}

#[derive(Default)]
pub struct Wishes {
    pub tclass: Option<u8>,
    pub service_level: Option<u8>,
    pub gid_index: Option<u8>,
    pub each_rail: bool,
    /// The generator picks a good GID by itself, and `ib_write_bw` may not.
    pub name_the_gid: bool,
}

/// The first member is the receiver.
pub fn choose<'a>(
    fabric: &'a Fabric<'a>,
    members: &[Member],
    wishes: &Wishes,
) -> Result<Vec<Rail>> {
    let ends = members.iter().map(|member| usable_ends(fabric, member, wishes));
    let mut senders = ends.collect::<Result<Vec<_>>>()?;
    let receivers = senders.remove(0);
    let rail = |receiver: End| {
        let facing =
            |ends: &Vec<End>| ends.iter().min_by_key(|end| distance(end, &receiver)).cloned();
        Rail { senders: senders.iter().filter_map(facing).collect(), receiver }
    };
    let rails = receivers.into_iter().map(rail);
    // A NIC that was named for a sender, or by its job, picks the rail.
    let apart = |rail: &Rail| rail.senders.iter().map(|end| distance(end, &rail.receiver)).max();
    let mut rails: Vec<_> = rails.collect();
    if !wishes.each_rail {
        rails.sort_by_cached_key(apart);
        rails.truncate(1);
    }
    Ok(rails)
}

/// Hosts of one kind give a rail the same name. Otherwise its addresses are the closest.
fn distance(end: &End, receiver: &End) -> (bool, Reverse<Option<u32>>) {
    let bits = |address| match address {
        IpAddr::V4(address) => address.to_ipv6_mapped().to_bits(),
        IpAddr::V6(address) => address.to_bits(),
    };
    let shared =
        end.address.zip(receiver.address).map(|(a, b)| (bits(a) ^ bits(b)).leading_zeros());
    (end.nic.rdma != receiver.nic.rdma, Reverse(shared))
}

/// At least one.
pub fn usable_ends<'a>(
    fabric: &'a Fabric<'a>,
    member: &Member,
    wishes: &Wishes,
) -> Result<Vec<End>> {
    let Member { name, nics, wanted_nic, .. } = member;
    let host =
        fabric.device_named(name).with_context(|| format!("{name}: nothing could be read"))?;
    ensure!(
        !nics.is_empty(),
        "{name} lists no RDMA device: load the NIC's driver (`modprobe mlx5_ib`), and check that \
         `rdma link` is on its PATH"
    );
    let job = JobSettings::of(host);
    let port = |nic: &Interface| host.ports().find(|port| port.rdma() == nic.rdma.as_deref());
    let end = |nic: &Interface| {
        let asked = wishes.gid_index.or(job.gid_index);
        let gid = port(nic).and_then(|port| routable_gid(port, asked));
        let class = intended_class(fabric, port(nic));
        End {
            host: name.clone(),
            hostnames: member.hostnames.clone(),
            nic: nic.clone(),
            gid_index: asked.or(gid.map(|(index, _)| index).filter(|_| wishes.name_the_gid)),
            address: gid.map(|(_, address)| address),
            tclass: wishes.tclass.unwrap_or(class.tos.0),
            service_level: wishes.service_level.unwrap_or(class.service_level.0),
        }
    };
    let mut ends: Vec<End> = nics.iter().map(end).collect();
    let all = ends.iter().map(End::device).collect::<Vec<_>>().join(", ");
    match wanted_nic {
        Some(wanted) => ends.retain(|end| end.nic.is_called(wanted.trim_end_matches("/1"))),
        None => ends.retain(|end| job.may_use(end.device())),
    }
    if ends.is_empty() {
        let wanted =
            wanted_nic.as_deref().or(job.devices.map(|(_, list)| list)).unwrap_or_default();
        bail!("{name} has no RDMA device `{wanted}`: give {name}:DEVICE with one of {all}");
    }
    let candidates = ends.iter().map(End::device).collect::<Vec<_>>().join(", ");
    ends.retain(|end| !port(&end.nic).is_some_and(Port::is_down));
    ensure!(
        !ends.is_empty(),
        "{name}: the link is down on {candidates}: check the cable and `rdma link`"
    );
    // Where no NIC has an address, the generator says why better.
    let is_infiniband = |end: &End| {
        let layer = port(&end.nic).and_then(|port| port.readings().text(Field::LinkLayer));
        layer.is_some_and(|layer| layer.value == "infiniband")
    };
    let is_reachable = |end: &End| end.address.is_some() || is_infiniband(end);
    if ends.iter().any(is_reachable) {
        ends.retain(is_reachable);
    }
    ends.sort_by_key(is_infiniband);
    Ok(ends)
}

/// The routable GID at `index`, or else the best one.
fn routable_gid(port: Port, index: Option<u8>) -> Option<(u8, IpAddr)> {
    let gids = port.routable_gids();
    let gids =
        gids.filter_map(|gid| Some((u8::try_from(gid.value.index).ok()?, gid.value.address)));
    let asked_for = gids.filter(|&(slot, _)| index.is_none_or(|index| index == slot));
    asked_for.min_by_key(|(_, address)| address.is_ipv6())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::capture;
    use crate::rules::Rules;

    /// Two hosts with two rails, whose devices are numbered differently.
    fn chosen(more: &str, wanted_nic: Option<&str>, wishes: &Wishes) -> Vec<String> {
        let hosts = [("gpu-1", [0, 1]), ("gpu-2", [5, 4])];
        let mut log = String::new();
        for (number, (host, devices)) in (1..).zip(hosts) {
            log += &format!("root@{host}:~# show_gids\n");
            for (subnet, device) in devices.iter().enumerate() {
                let gid = format!("0000:0000:0000:0000:0000:ffff:0a00:0{subnet}0{number}");
                log += &format!("mlx5_{device} 1 2 {gid} v1 e\nmlx5_{device} 1 3 {gid} v2 e\n");
            }
        }
        let nic =
            |device| Interface { rdma: Some(format!("mlx5_{device}")), ..Interface::default() };
        let members = hosts.map(|(name, devices)| Member {
            name: name.into(),
            hostnames: Vec::new(),
            nics: devices.map(nic).into(),
            wanted_nic: wanted_nic.filter(|_| name == "gpu-2").map(String::from),
        });
        let capture = capture::from_text("log", &(log + more));
        let rules = Rules::load(&[], &[]).unwrap();
        let fabric = rules.fabric_of(&capture);
        let describe = |Rail { receiver, senders }: Rail| {
            let End { gid_index, tclass, .. } = senders[0];
            format!("{} {} {gid_index:?} {tclass}", receiver.device(), senders[0].device())
        };
        choose(&fabric, &members, wishes).unwrap().into_iter().map(describe).collect()
    }

    #[test]
    fn rails_pair_by_address_where_names_differ() {
        let wishes = Wishes { each_rail: true, name_the_gid: true, ..Wishes::default() };
        assert_eq!(
            chosen("", None, &wishes),
            ["mlx5_0 mlx5_5 Some(3) 106", "mlx5_1 mlx5_4 Some(3) 106"]
        );
        assert_eq!(chosen("", Some("mlx5_4"), &Wishes::default()), ["mlx5_1 mlx5_4 None 106"]);
    }

    #[test]
    fn an_ipv4_link_local_gid_is_passed_over_as_the_audit_would_have_it() {
        let table = "root@gpu-2:~# show_gids\n\
                     mlx5_4 1 1 0000:0000:0000:0000:0000:ffff:a9fe:0002 v2 e\n\
                     mlx5_4 1 3 0000:0000:0000:0000:0000:ffff:0a00:0102 v2 e\n";
        let wishes = Wishes { name_the_gid: true, ..Wishes::default() };
        assert_eq!(chosen(table, Some("mlx5_4"), &wishes), ["mlx5_1 mlx5_4 Some(3) 106"]);
    }

    #[test]
    fn the_job_outranks_the_lossless_class_which_outranks_106() {
        let forced = "root@gpu-2:~# cat /sys/class/infiniband/mlx5_5/tc/1/traffic_class\nGlobal tclass=162\n";
        assert_eq!(chosen(forced, None, &Wishes::default()), ["mlx5_0 mlx5_5 None 162"]);
        let job = format!(
            "{forced}root@gpu-2:~# env\nNCCL_IB_TC=98\nNCCL_IB_GID_INDEX=3\nNCCL_IB_HCA=mlx5_4\n"
        );
        assert_eq!(chosen(&job, None, &Wishes::default()), ["mlx5_1 mlx5_4 Some(3) 98"]);
    }
}
