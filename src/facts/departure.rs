//! A cable or a setting that is not as expected.

use super::{Follow, Place, Relation, SubjectKind, facts};
use crate::evidence::known::{NOT_APPLICABLE, bare};
use crate::fabric::Fabric;
use crate::fabric::expected::{Departs, Departure};

fn at<'a>(fabric: &'a Fabric<'a>, id: usize) -> &'a Departure {
    &fabric.expected.departures[id]
}

impl<'a> super::Handle<'a> for &'a Departure {
    fn at(fabric: &'a Fabric<'a>, id: usize) -> Self {
        at(fabric, id)
    }
}

pub static KIND: SubjectKind = SubjectKind {
    name: "departure",
    doc: "One cable or setting that departs from its peers' pattern, from `--cabling` or from `--baseline`.",
    all: |fabric| (0..fabric.expected.departures.len()).collect(),
    place: |fabric, id| Some(Place { device: at(fabric, id).device, port: at(fabric, id).port }),
    facts: || vec![FACTS],
    relations: &[
        Relation {
            name: "device",
            doc: "The switch or host that has it.",
            to: "device",
            follow: Follow::One(|fabric, id| bare(at(fabric, id).device)),
        },
        Relation {
            name: "port",
            doc: "The port or NIC that has it, unless it is the whole device's.",
            to: "port",
            follow: Follow::One(|fabric, id| bare(at(fabric, id).port.ok_or(NOT_APPLICABLE)?)),
        },
    ],
};

facts! {
    static FACTS for &'a Departure {
        /// By the pattern: `rail` or `uplinks`. By the plan: `peer`, `peer-port` (of the right switch),
        /// `down`, `absent` or `speed`. Or else `baseline`.
        kind: OneOf["rail", "uplinks", "peer", "peer-port", "down", "absent", "speed", "baseline"] = |it| bare(match it.kind {
            Departs::Rail => "rail",
            Departs::Uplinks => "uplinks",
            Departs::Peer => "peer",
            Departs::PeerPort => "peer-port",
            Departs::Down => "down",
            Departs::Absent => "absent",
            Departs::Speed => "speed",
            Departs::Baseline => "baseline",
        });
        /// For a baseline, the setting's id, such as `ecn-min`, `mtu`, `firmware` or `pcie-width`.
        name: Text = |it| bare(it.setting.0);
        /// That setting's name in words.
        label: Text = |it| bare(it.setting.1);
        /// What the evidence shows.
        value: Any = |it| Ok(it.value.clone());
        /// What was expected.
        expected: Any = |it| bare(it.expected.clone());
        /// Who expects it: the plan's file and line, the baseline's device, or how many peers.
        source: Text = |it| bare(it.source.as_str());
        /// The design may account for it: a host has only two NICs, a leaf has fewer hosts or no
        /// uplink port that is down, or a switch's role is not known.
        may_be_meant: Flag = |it| bare(it.may_be_meant);
    }
}
