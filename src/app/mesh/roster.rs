//! Which NICs take part, on which rails, and what the user is asked to agree to.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail, ensure};

use super::Args;
use crate::app::incast::consent;
use crate::app::incast::rails::{Member, usable_ends};
use crate::evidence::natural_key;
use crate::fabric::Fabric;
use crate::fabric::incast::mesh::{MOST_RETESTS, Seat, leaf_of};
use crate::incast::{End, Tool};
use crate::phrases::{one_line, plural, some_of};

pub struct Roster {
    pub hosts: Vec<String>,
    pub rails: Vec<String>,
    /// One of each for every NIC.
    pub ends: Vec<End>,
    pub seats: Vec<Seat>,
    /// The hosts that take no part, and why.
    pub left_out: BTreeMap<String, String>,
}

impl Roster {
    pub fn of<'a>(
        fabric: &'a Fabric<'a>,
        members: &[Member],
        args: &Args,
        tool: &Tool,
        mut left_out: BTreeMap<String, String>,
    ) -> Result<Self> {
        let mut by_host = Vec::new();
        for member in members {
            let is_wanted = |end: &End| {
                args.rails.is_empty() || args.rails.iter().any(|it| end.nic.is_called(it))
            };
            let ends = usable_ends(fabric, member, &args.load.wishes(tool)).and_then(|mut ends| {
                ends.retain(is_wanted);
                ensure!(!ends.is_empty(), "it has no usable device of those under --rails");
                Ok(ends)
            });
            match ends {
                Ok(ends) if !left_out.contains_key(&member.name) => by_host.push(ends),
                Ok(_) => {}
                Err(why) => drop(
                    left_out.entry(member.name.clone()).or_insert(one_line(&format!("{why:#}"))),
                ),
            }
        }
        let reasons = left_out.iter().take(3).map(|(host, why)| format!("\n  {host}: {why}"));
        ensure!(
            by_host.len() > 1,
            "no load was sent, as fewer than two hosts can take part{}",
            reasons.collect::<String>()
        );

        // Hosts with one NIC each are one rail, whatever they call it.
        let only = by_host.iter().all(|ends| ends.len() == 1).then(|| by_host[0][0].device());
        let rail_of = |end: &End| only.unwrap_or(end.device()).to_owned();
        let rails: BTreeSet<_> = by_host.iter().flatten().map(rail_of).collect();
        let mut rails = Vec::from_iter(rails);
        rails.sort_by_cached_key(|rail| natural_key(rail));
        let mut seats = Vec::new();
        for (host, ends) in by_host.iter().enumerate() {
            let device = fabric.device_named(&ends[0].host);
            for end in ends {
                let port =
                    device.and_then(|it| it.ports().find(|port| port.rdma() == Some(end.device())));
                let rail = rails.iter().position(|rail| *rail == rail_of(end)).unwrap_or_default();
                seats.push(Seat { host, rail, leaf: port.and_then(leaf_of) });
            }
        }
        let is_absent =
            |name: &&String| !by_host.iter().flatten().any(|end| end.nic.is_called(name));
        if let Some(name) = args.rails.iter().find(is_absent) {
            bail!("--rails: no host has a usable device `{}`", one_line(name));
        }
        let hosts = by_host.iter().map(|ends| ends[0].host.clone()).collect();
        Ok(Self { hosts, rails, ends: by_host.concat(), seats, left_out })
    }

    pub fn plan<'a>(
        &self,
        fabric: &'a Fabric<'a>,
        args: &Args,
        tool: &Tool,
        rounds: usize,
        switches: &[&str],
    ) -> String {
        let load = &args.load.workload;
        let mut lines = vec!["Plan".to_owned()];
        let mut say =
            |label: &str, text: String| lines.push(format!("  {label:9} {}", one_line(&text)));
        say("Hosts", some_of(self.hosts.iter().cloned(), 8));
        self.left_out.iter().for_each(|(host, why)| say("Left out", format!("{host}: {why}")));
        for (rail, name) in self.rails.iter().enumerate() {
            let own = || self.seats.iter().zip(&self.ends).filter(|(seat, _)| seat.rail == rail);
            let leaves: BTreeSet<_> = own().filter_map(|(seat, _)| seat.leaf).collect();
            let cabling = match leaves.len() {
                0 => "cabling not known".to_owned(),
                1 => "on 1 leaf".to_owned(),
                count => format!("on {count} leaves"),
            };
            let classes: BTreeMap<_, _> =
                own().map(|(_, end)| ((end.tclass, end.service_level), end)).collect();
            let classes: Vec<_> = classes.values().map(|end| consent::class(fabric, end)).collect();
            say(
                "Rail",
                format!(
                    "{name}: {}, {cabling}, {}",
                    plural(own().count(), "NIC"),
                    classes.join(" or ")
                ),
            );
        }
        say("Load", consent::shape(load));
        let seconds = load.duration.as_secs();
        say(
            "Rounds",
            format!(
                "{rounds} of pairs at once, {seconds} s each way, then up to {MOST_RETESTS} of retests"
            ),
        );
        say(
            "Program",
            if tool.times_latency_apart() {
                "ib_write_bw and ib_write_lat, which have no token or check of the bytes"
            } else {
                tool.describe()
            }
            .into(),
        );
        if !switches.is_empty() {
            say(
                "Switches",
                format!("{}, only read", some_of(switches.iter().map(|&it| it.to_owned()), 8)),
            );
        }
        let round = self.round_seconds(args);
        lines.push(format!(
            "This loads the network for {} s, or {} s with retests, and may slow other traffic in its class. It changes no setting.",
            round * rounds as u64,
            round * (rounds + MOST_RETESTS) as u64,
        ));
        lines.join("\n")
    }

    pub fn round_seconds(&self, args: &Args) -> u64 {
        let batches = self.rails.len().div_ceil(args.rails_at_once.into());
        2 * batches as u64 * args.load.workload.duration.as_secs()
    }
}
