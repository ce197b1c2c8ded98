//! A switch port or a NIC: what it is and what it is cabled to.

mod adapter;
mod counters;
mod link;
mod pause;
mod pcie;
mod qos;

use roce_parsers::Field;

use super::{Follow, Place, Relation, SubjectKind, facts};
use crate::evidence::known::{NOT_APPLICABLE, Proven, bare, greatest};
use crate::fabric::{Direction, Port};
use crate::platform::read;

pub static KIND: SubjectKind = SubjectKind {
    name: "port",
    doc: "A switch port, or a port of a host's adapter. `in` is traffic that enters it, and `out` \
          traffic that leaves by it.",
    all: |fabric| fabric.ports().map(|port| port.id).collect(),
    place: |fabric, id| Some(Place { device: fabric.port(id).data().device, port: Some(id) }),
    facts: || {
        vec![
            FACTS,
            qos::FACTS,
            counters::FACTS,
            pause::FACTS,
            adapter::FACTS,
            pcie::FACTS,
            link::FACTS,
        ]
    },
    relations: &[
        Relation {
            name: "device",
            doc: "Its switch or host.",
            to: "device",
            follow: Follow::One(|fabric, id| bare(fabric.port(id).data().device)),
        },
        Relation {
            name: "peer",
            doc: "The other end of its cable.",
            to: "port",
            follow: Follow::One(|fabric, id| Ok(fabric.port(id).peer()?.map(|peer| peer.id))),
        },
        Relation {
            name: "bond_ends",
            doc: "The other members of its bond, and the other end of each one's cable.",
            to: "port",
            follow: Follow::Many(|fabric, id| {
                bond_ends(fabric.port(id)).map(|end| end.id).collect()
            }),
        },
        Relation {
            name: "possible_victims",
            doc: "When its cable is not known: the ports with no known neighbour that are paused \
                  as much as it pauses, and all that they hold up.",
            to: "port",
            follow: Follow::Wide(|fabric, id, visited| fabric.port(id).possible_victims(visited)),
        },
        Relation {
            name: "victims",
            doc: "The ports held up by the pause that starts here.",
            to: "port",
            follow: Follow::Wide(|fabric, id, visited| fabric.port(id).victims(visited)),
        },
        Relation {
            name: "marking_roots",
            doc: "The congested ports in its reach that do mark, and all that their pause holds up.",
            to: "port",
            follow: Follow::Wide(|fabric, id, visited| fabric.port(id).marking_roots(visited)),
        },
        Relation {
            name: "reach",
            doc: "Every port whose traffic may cross it.",
            to: "port",
            follow: Follow::Wide(|fabric, id, visited| fabric.port(id).reach(visited)),
        },
    ],
};

fn bond_ends<'a>(port: Port<'a>) -> impl Iterator<Item = Port<'a>> {
    let others = port.bond().into_iter().flat_map(Port::members).filter(move |m| m.id != port.id);
    others.flat_map(|member| [Some(member), member.linked()]).flatten()
}

facts! {
    static FACTS for Port<'a> {
        /// Its name, which is empty when the evidence gives none.
        name: Text = |port| bare(port.name());
        /// `device:name`.
        label: Text = |port| bare(port.label());
        /// It is a switch port.
        on_switch: Flag = |port| bare(port.on_switch());
        /// It is a NIC.
        on_host: Flag = |port| bare(port.on_host());
        /// The folder of its switch's OS or of its NIC's driver under `platforms/`. Unknown when it
        /// has no known platform.
        platform: Text = |port| bare(&*port.platform().ok_or(NOT_APPLICABLE)?.id);
        /// It may carry RoCE, and its switch or its NIC is of no known platform.
        blind_spot: Flag = |port| bare(port.blind_spot().is_some());
        /// For a blind spot, what its switch or its NIC seems to be, such as `an Intel NIC`.
        seems_to_be: Text = |port| bare(port.blind_spot().ok_or(NOT_APPLICABLE)?);
        /// It may carry RoCE: it is not a management, virtual, InfiniBand or north-south port.
        in_fabric: Flag = |port| bare(port.data().in_fabric);
        /// It is in the fabric, is not a bond, and is not known to be down.
        live: Flag = |port| bare(port.is_live());
        /// Something of its own was read, beyond its name in a neighbour's output.
        collected: Flag = |port| bare(port.device().data().collected);
        /// Its link is up.
        up: Flag = |port| port.flag(Field::LinkUp, read::INTERFACES);
        /// It is administratively up.
        enabled: Flag = |port| port.flag(Field::AdminUp, read::INTERFACES);
        /// The other end of its cable is known.
        linked: Flag = |port| bare(port.linked().is_some());
        /// It leads to a switch of a higher tier.
        is_uplink: Flag = |port| bare(port.direction() == Direction::Up);
        /// It is the end by which a cable of the `--cabling` plan was read.
        planned: Flag = |port| bare(port.fabric.expected.planned.contains_key(&port.id));
        /// That cable could be checked. True or unknown; never false.
        plan_checked: Flag = |port| match port.fabric.expected.planned.get(&port.id) {
            Some(true) => bare(true),
            _ => Err(port.device().needs(read::INTERFACES)),
        };
        /// Its link speed.
        speed: Gbps = |port| port.speed();
        /// The commonest speed of its switch's uplinks, or of its ports to hosts, whichever it is.
        sibling_speed: Gbps = |port| Ok(port.sibling_speed()?.map(|(speed, _)| speed));
        /// How many of those ports run at `sibling_speed`.
        siblings_at_speed: Count = |port| Ok(port.sibling_speed()?.map(|(_, count)| count));
        /// How many others of those ports run at its own speed.
        siblings_as_fast: Count = |port| port.siblings_as_fast();
        /// Its MTU.
        mtu: Bytes = |port| port.mtu();
        /// The MTU that a fix gives a port of its platform.
        jumbo_mtu: Bytes = |port| bare(port.platform().and_then(|it| it.jumbo_mtu).ok_or(NOT_APPLICABLE)?);
        /// The MTU that a switch port needs for the RDMA packets of the hosts behind it.
        needed_mtu: Bytes = |port| port.needed_mtu();
        /// A NIC's RDMA payload size, as read or as its MTU implies.
        active_mtu: Bytes = |port| port.active_mtu();
        /// The largest active MTU among the NICs that this one exchanges traffic with.
        rail_active_mtu: Bytes = |port| port.rail_active_mtu();
        /// The bond that it is a member of.
        bond: Text = |port| port.text(Field::Bond, read::INTERFACES).map_err(|_| NOT_APPLICABLE);
        /// How many other members of its bond are up, on this device.
        bond_members_up: Count = |port| {
            let others = port.bond().ok_or(NOT_APPLICABLE)?.members().filter(|m| m.id != port.id);
            let up = others.filter_map(|member| member.readings().flag(Field::LinkUp));
            let up = up.filter(|up| up.value);
            Ok(up.fold(Proven::bare(0usize), |count, up| count.zip(up, |count, _| count + 1)))
        };
        /// The greatest load on the other members of its bond.
        bond_load: Share = |port| {
            greatest(bond_ends(port).filter_map(|end| end.load().ok())).ok_or(NOT_APPLICABLE)
        };
        /// `rs`, `baser` or `off`.
        fec: OneOf["rs", "baser", "off"] = |port| {
            port.readings().text(Field::Fec).ok_or(port.needs_either(read::OPTICS, read::LINK_SETTINGS))
        };
        /// The length that the module at either end reports. An optic reports its greatest reach.
        module_length: Metres = |port| port.module_length();
        /// The greatest such length among the ports of its switch that have the same PFC profile, or none.
        longest_shared_cable: Metres = |port| port.longest_shared_cable();
        /// The weakest lane's received power, above the module's own warning threshold, in dB.
        optical_margin: Number = |port| port.optical_margin();
    }
}
