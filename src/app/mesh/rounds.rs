//! Plays the rounds, reads the counters around each, and drops the hosts that hang.

use std::collections::{BTreeMap, BTreeSet};
use std::thread;
use std::time::Instant;

use anyhow::Result;
use roce_parsers::Field;

use super::roster::Roster;
use crate::app::incast::fleets::Fleets;
use crate::app::interpret;
use crate::capture::Outcome;
use crate::collect::progress::say;
use crate::collect::ssh::Ran;
use crate::collect::{Disk, Fleet, Sink};
use crate::fabric::incast::mesh::{Planner, Round};
use crate::incast::{Ended, Pair, Pairs};
use crate::phrases::plural;

/// A broken rail fails every pair, and the report has them all.
const FAILURES_TOLD: usize = 5;

pub struct Rounds<'a> {
    pub fleets: &'a mut Fleets,
    pub roster: &'a Roster,
    pub planner: Planner,
    pub pairs: Pairs<'a>,
    pub disk: &'a Disk<'a>,
    pub rails_at_once: usize,
    pub present: BTreeSet<usize>,
    /// By host, the hosts with which a run of its hung.
    pub hung_with: BTreeMap<usize, BTreeSet<usize>>,
}

/// A line for the diagnosis, saved as if it were a command's output.
fn note(lines: String) -> Ran {
    Ran {
        output: lines,
        outcome: Outcome::Exit(0),
        ..Ran::unsent("roce-triage mesh", String::new())
    }
}

pub fn note_left_out(sink: &dyn Sink, host: &str, why: &str) {
    sink.save(host, Ran::unsent("", format!("left out of the mesh: {why}")));
}

impl Rounds<'_> {
    /// `unable` are the hosts that could not be given the generator.
    pub fn play(mut self, unable: BTreeMap<String, String>) -> Result<()> {
        let Roster { hosts, rails, ends, seats, left_out } = self.roster;
        for (host, name) in hosts.iter().enumerate() {
            let own = || seats.iter().zip(ends).filter(|(seat, _)| seat.host == host);
            let mut rail_of: BTreeMap<_, _> =
                own().map(|(seat, end)| (end.device(), &rails[seat.rail])).collect();
            // A NIC that is down or has no address still belongs to its rail.
            let profile = self.fleets.hosts.members().find(|member| member.0 == name);
            let has = |rail: &&String| {
                profile.is_some_and(|it| it.2.nics.iter().any(|nic| nic.is_called(rail)))
            };
            let idle =
                rails.iter().filter(has).filter(|rail| !rail_of.values().any(|it| it == rail));
            rail_of.extend(idle.map(|rail| (rail.as_str(), rail)).collect::<Vec<_>>());
            let lines =
                rail_of.iter().map(|(device, rail)| format!("mesh: device {device} rail {rail}\n"));
            self.disk.save(name, note(lines.collect()));
            self.fleets.hosts.limit_nics(name, own().map(|(_, end)| end.nic.clone()).collect());
            unable.get(name).into_iter().for_each(|why| self.leave_out(host, why));
        }
        for (name, why) in left_out {
            self.fleets.hosts.limit_nics(name, Vec::new());
            note_left_out(self.disk, name, why);
        }
        self.read(Fleet::read_counters);
        let (mut played, started) = (0, Instant::now());
        while let Some(round) =
            self.planner.next_round().filter(|_| !self.pairs.stop.is_requested())
        {
            played += 1;
            let kind = if round.is_retest { "a retest of " } else { "" };
            say(&format!("Round {played}: {kind}{}", plural(round.pairs.len(), "pair")));
            self.round(&round, played);
            self.read(Fleet::sample);
            self.disk.check()?;
        }
        say(&format!("{} took {:.1} s", plural(played, "round"), started.elapsed().as_secs_f64()));
        if !self.pairs.stop.is_requested() {
            self.fleets.switches.read_counters(self.disk);
            for &host in &self.present {
                self.disk.save(&hosts[host], note(format!("mesh: rounds {played} done\n")));
            }
        }
        Ok(self.disk.check()?)
    }

    fn read(&mut self, of_switches: fn(&mut Fleet, &dyn Sink)) {
        let (Fleets { hosts, switches, .. }, disk) = (&mut *self.fleets, self.disk);
        thread::scope(|scope| {
            scope.spawn(|| of_switches(switches, disk));
            hosts.sample(disk);
        });
    }

    fn round(&mut self, round: &Round, number: usize) {
        let (roster, width) = (self.roster, self.rails_at_once);
        for batch in 0..roster.rails.len().div_ceil(width) {
            for is_return in [false, true] {
                let own =
                    round.pairs.iter().filter(|pair| roster.seats[pair.0].rail / width == batch);
                let mut runs: Vec<_> =
                    own.map(|&(a, b)| if is_return { (b, a) } else { (a, b) }).collect();
                runs.retain(|&(a, b)| {
                    [a, b].iter().all(|&nic| self.present.contains(&roster.seats[nic].host))
                });
                if self.pairs.stop.is_requested() {
                    return;
                }
                let pair = |&(from, to): &(usize, usize)| Pair {
                    from: &roster.ends[from],
                    to: &roster.ends[to],
                    lane: roster.seats[from].rail as u16,
                    // A round trip times both ends, and two rounds give nearly every NIC a sound partner.
                    with_latency: is_return && (number <= 2 || round.is_retest),
                };
                let ended = self.pairs.run(&runs.iter().map(pair).collect::<Vec<_>>());
                self.take(&runs, &ended);
            }
        }
    }

    fn take(&mut self, runs: &[(usize, usize)], ended: &[Ended]) {
        let roster = self.roster;
        let failures =
            runs.iter().zip(ended).filter_map(|(run, ended)| Some((run, ended.failure.as_ref()?)));
        for (&(from, to), why) in failures.take(FAILURES_TOLD) {
            say(&format!("  {} to {}: {why}", roster.ends[from], roster.ends[to]));
        }
        for (&(from, to), ended) in runs.iter().zip(ended) {
            if let Some(gbps) = rate(ended) {
                self.planner.record(from, to, gbps);
            }
            let [from, to] = [from, to].map(|nic| roster.seats[nic].host);
            match (ended.hung, &ended.sent) {
                (true, None) => self.leave_out(to, "its receiver hung"),
                (true, Some(_)) => {
                    self.hung_with.entry(from).or_default().insert(to);
                    self.hung_with.entry(to).or_default().insert(from);
                }
                (false, _) => {}
            }
        }
        // Either end can hang a run, so it takes two partners to tell which.
        while let Some(host) = self.most_hung() {
            self.leave_out(host, "its runs hung with two partners");
        }
        for host in self.present.clone() {
            if self.fleets.hosts.connection(&roster.hosts[host]).is_some_and(|it| it.is_lost()) {
                self.leave_out(host, "the connection was lost");
            }
        }
    }

    fn most_hung(&self) -> Option<usize> {
        let partners = |host: &usize| {
            self.hung_with.get(host).map_or(0, |it| it.intersection(&self.present).count())
        };
        self.present.iter().copied().max_by_key(partners).filter(|host| partners(host) >= 2)
    }

    fn leave_out(&mut self, host: usize, why: &str) {
        if self.present.remove(&host) {
            let name = &self.roster.hosts[host];
            say(&format!("  {name} is left out from here on: {why}"));
            self.planner.leave_out(host);
            self.fleets.hosts.limit_nics(name, Vec::new());
            note_left_out(self.disk, name, why);
        }
    }
}

/// Zero for a transfer that failed, and nothing for a run that never began.
fn rate(ended: &Ended) -> Option<f64> {
    let outputs = interpret::parse(ended.sent.as_ref()?);
    let entries = || outputs.iter().flat_map(|it| &it.records).flat_map(|it| &it.entries);
    let failed = entries().any(|it| matches!(it.field, Field::TransferError | Field::NeverStarted));
    let rate = entries().find(|it| it.field == Field::Bandwidth).and_then(|it| it.value.number());
    if failed || ended.hung { Some(0.0) } else { rate }
}
