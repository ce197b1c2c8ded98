//! A handle on a part that bad runs share.

use std::collections::BTreeSet;

use super::blame::Blame;
use super::{Grade, Mesh, Outing, Part, Spot};
use crate::evidence::{DeviceId, PortId, natural_key};
use crate::fabric::Fabric;

#[derive(Clone, Copy)]
pub struct Suspect<'a> {
    pub fabric: &'a Fabric<'a>,
    pub id: usize,
}

impl<'a> Suspect<'a> {
    fn mesh(self) -> &'a Mesh {
        self.fabric.mesh()
    }

    fn blame(self) -> &'a Blame {
        let Mesh { blames, cleared, .. } = self.mesh();
        blames.get(self.id).unwrap_or_else(|| &cleared[self.id - blames.len()])
    }

    pub fn part(self) -> Part {
        self.blame().part
    }

    pub fn is_firm(self) -> bool {
        self.blame().is_firm
    }

    /// The bad runs that it accounts for.
    pub fn runs(self) -> impl Iterator<Item = &'a Outing> + Clone {
        self.blame().trials.iter().map(move |&at| &self.mesh().runs[at])
    }

    pub fn good_runs(self) -> usize {
        self.blame().good
    }

    /// Itself, and then whatever else would account for the same runs.
    pub fn candidates(self) -> impl Iterator<Item = Part> {
        [self.part()].into_iter().chain(self.blame().rivals.iter().copied())
    }

    fn host_of(self, part: Part) -> Option<usize> {
        match part {
            Part::Nic(nic, _) => Some(self.mesh().ends.nics[nic].host),
            Part::Host(host, _) | Part::Path(Spot { host, .. }, _) => Some(host),
            Part::Leaf(_) | Part::Uplinks(_) => None,
        }
    }

    /// The name of its host, where the evidence holds nothing of that but the name.
    pub fn unread_host(self) -> Option<&'a str> {
        let host = &self.mesh().ends.hosts[self.host_of(self.part())?];
        host.device.is_none().then_some(&host.name)
    }

    pub fn device(self) -> Option<DeviceId> {
        self.part().leaf().or_else(|| self.mesh().ends.hosts[self.host_of(self.part())?].device)
    }

    pub fn port(self) -> Option<PortId> {
        let Part::Nic(nic, _) = self.part() else { return None };
        self.mesh().ends.nics[nic].port
    }

    pub fn name_of(self, part: Part) -> String {
        let ends = &self.mesh().ends;
        let spot = |host: usize, nic: Option<usize>| match nic {
            Some(nic) => format!("{} {}", ends.hosts[host].name, ends.nics[nic].name),
            None => ends.hosts[host].name.clone(),
        };
        match part {
            Part::Nic(nic, _) => spot(ends.nics[nic].host, Some(nic)),
            Part::Host(host, _) => spot(host, None),
            Part::Leaf(leaf) => self.fabric.device(leaf).name().to_owned(),
            Part::Uplinks(leaf) => format!("the uplinks of {}", self.fabric.device(leaf).name()),
            Part::Path(a, b) => {
                format!("the path between {} and {}", spot(a.host, a.nic), spot(b.host, b.nic))
            }
        }
    }

    /// The other hosts of its runs.
    pub fn partners(self) -> Vec<&'a str> {
        let ends = self.runs().flat_map(|run| &run.ends).filter(|&&end| !self.part().holds(end));
        let hosts: BTreeSet<_> = ends.map(|end| end.host).collect();
        let mut names: Vec<_> =
            hosts.iter().map(|&it| self.mesh().ends.hosts[it].name.as_str()).collect();
        names.sort_by_cached_key(|name| natural_key(name));
        names
    }

    /// A host that ran well, and that none of its runs had in it.
    pub fn good_stranger(self) -> Option<&'a str> {
        let bad = self.mesh().runs.iter().filter(|run| run.blame == Some(self.id));
        let met: BTreeSet<_> = bad.flat_map(|run| &run.ends).map(|end| end.host).collect();
        let good = self.mesh().runs.iter().filter(|run| run.is_judged && run.grade == Grade::Good);
        let mut ends = good.flat_map(|run| &run.ends);
        let stranger =
            ends.find(|&&end| !met.contains(&end.host) && !self.is_accused_elsewhere(end))?;
        Some(&self.mesh().ends.hosts[stranger.host].name)
    }

    /// Another suspect has this end, so what shows there is not this one's to explain.
    pub fn is_accused_elsewhere(self, end: Spot) -> bool {
        let accuses = |other: Suspect| match other.part() {
            // With no port to tell its NICs apart, findings are placed at the host.
            Part::Nic(..) if other.port().is_none() => {
                other.host_of(other.part()) == Some(end.host)
            }
            Part::Leaf(_) => false,
            part => part.holds(end),
        };
        !self.part().holds(end)
            && self
                .fabric
                .suspects()
                .any(|other| other.id != self.id && other.is_firm() && accuses(other))
    }
}
