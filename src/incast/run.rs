//! One run: a receiver, and senders that start together.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

use super::running::Running;
use super::{End, Tool, TrafficArgs, commands};
use crate::collect::{Sink, Stop};
use crate::platform::is_safe_name;

const POLL: Duration = Duration::from_millis(50);
/// One packet, which every Ethernet hop carries.
pub const SMALL_MESSAGE: &str = "1024";

#[derive(Clone, Copy)]
pub struct Manner {
    /// How long a program may take to start, or go on after its time.
    pub patience: Duration,
    /// perftest's test of latency, in place of the load.
    pub latency: bool,
}

/// What a program prints once it listens, and once it sends.
struct Cues {
    listening: &'static str,
    sending: &'static str,
}

const GENERATOR: Cues = Cues { listening: "\nlistening ", sending: "\nstart " };
const PERFTEST: Cues = Cues { listening: "Waiting for client", sending: "#bytes" };

pub struct Load<'a> {
    receivers: Vec<Running>,
    senders: Vec<Running>,
    sink: &'a dyn Sink,
    stop: &'a Stop,
}

/// How a run went for one sender.
pub struct Sent {
    pub failure: Option<String>,
    /// `ib_write_bw` moved nothing, and cannot itself say why.
    pub wants_small_messages: bool,
}

impl<'a> Load<'a> {
    /// Returns once every sender is sending, and fails with the reason of whoever could not.
    pub fn start(
        tool: &Tool,
        ends: (&End, &[End]),
        load: &TrafficArgs,
        sink: &'a dyn Sink,
        stop: &'a Stop,
    ) -> Result<Self> {
        // Later than the programs' own deadlines, so that they can say what went wrong.
        let manner = Manner { patience: 3 * commands::SLACK, latency: false };
        Self::start_as(manner, tool, ends, load, sink, stop)
    }

    pub fn start_as(
        Manner { patience, latency }: Manner,
        tool: &Tool,
        (receiver, senders): (&End, &[End]),
        load: &TrafficArgs,
        sink: &'a dyn Sink,
        stop: &'a Stop,
    ) -> Result<Self> {
        let address = receiver.address.map(|address| address.to_string());
        let hostnames = receiver.hostnames.iter().filter(|name| is_safe_name(name)).cloned();
        let names: Vec<_> = address.into_iter().chain(hostnames).collect();
        let first_name = names.first().with_context(|| {
            format!("{receiver} has no IP address and its host no name: give the NIC an address")
        })?;
        let random = || getrandom::u64().map_err(|error| anyhow!(error));
        let token = format!("{:016x}{:016x}", random()?, random()?);
        let (cues, token) =
            if tool.is_perftest() { (PERFTEST, None) } else { (GENERATOR, Some(token.as_str())) };
        let start = |end: &End, command| {
            let mut one = Running::start(tool.login(&end.host), command, token, load.duration);
            one.allow(load.duration + patience);
            one
        };
        let perftest = if latency { commands::perftest_latency } else { commands::perftest };

        let receive = if tool.is_perftest() {
            // Its acknowledgements travel in the sender's class, as the generator's do.
            let server = |(pair, sender): (_, &End)| {
                let End { tclass, service_level, .. } = *sender;
                let end = End { tclass, service_level, ..receiver.clone() };
                perftest(&end, pair, None, load)
            };
            senders.iter().enumerate().map(server).collect()
        } else {
            vec![commands::receive(
                tool.generator_on(&receiver.host),
                receiver,
                senders.len(),
                load,
            )]
        };
        let receivers = receive.into_iter().map(|command| start(receiver, command)).collect();
        let mut run = Self { receivers, senders: Vec::new(), sink, stop };
        run.reach(|run| &run.receivers, cues.listening)?;
        // A receiver outlasts its senders, so that one that hangs is seen to.
        run.receivers.iter_mut().for_each(|one| one.allow(load.duration + 2 * patience));

        let send = |(pair, end): (_, &End)| match tool.is_perftest() {
            true => start(end, perftest(end, pair, Some(first_name), load)),
            false => start(end, commands::send(tool.generator_on(&end.host), end, &names, load)),
        };
        run.senders = senders.iter().enumerate().map(send).collect();
        run.reach(|run| &run.senders, cues.sending)?;
        Ok(run)
    }

    /// Waits until each of a group has printed the cue.
    fn reach(&mut self, group: fn(&Self) -> &[Running], cue: &str) -> Result<()> {
        let is_ready = |one: &Running| one.output().contains(cue);
        let has_quit = |one: &&Running| one.is_over() && !is_ready(one);
        self.wait(|run| {
            group(run).iter().all(is_ready) || group(run).iter().any(|one| has_quit(&one))
        });
        // A peer may only repeat what it heard from the one that failed.
        let complaints = group(self).iter().filter(has_quit).map(Running::complaint);
        complaints.min_by_key(|why| why.contains(" says: ")).map_or(Ok(()), |why| Err(anyhow!(why)))
    }

    fn wait(&mut self, is_done: impl Fn(&Self) -> bool) {
        loop {
            for one in self.receivers.iter_mut().chain(&mut self.senders) {
                one.poll();
                if self.stop.is_requested() {
                    one.abandon("interrupted");
                }
            }
            if is_done(self) {
                return;
            }
            self.stop.sleep_until(Instant::now() + POLL);
        }
    }

    pub fn finish(mut self) -> Vec<Sent> {
        self.wait(|run| run.senders.iter().all(Running::is_over));
        // A server whose client died would wait for it until its deadline.
        let patience = Instant::now() + Duration::from_secs(10);
        self.wait(|run| run.receivers.iter().all(Running::is_over) || Instant::now() > patience);
        let sent = |sender: &Running| {
            let stalled =
                sender.output().contains(PERFTEST.sending) && !has_iterations(sender.output());
            let failure = match (sender.has_failed(), stalled) {
                (true, _) => Some(sender.complaint()),
                (false, true) => Some(format!("{}: no message was acknowledged", sender.host)),
                (false, false) => None,
            };
            Sent { failure, wants_small_messages: stalled }
        };
        self.senders.iter().map(sent).collect()
    }
}

/// Whether perftest's table has a row with a count above zero.
fn has_iterations(output: &str) -> bool {
    let rows = output.lines().skip_while(|line| !line.contains(PERFTEST.sending));
    let mut counts = rows.filter_map(|row| {
        let mut cells = row.split_whitespace().map(str::parse::<u64>);
        cells.next()?.and(cells.next()?).ok()
    });
    counts.any(|count| count > 0)
}

/// However the run ends, its processes are told to stop and their output is saved.
impl Drop for Load<'_> {
    fn drop(&mut self) {
        for mut one in self.receivers.drain(..).chain(self.senders.drain(..)) {
            one.poll();
            one.abandon("stopped, as its peers had ended");
            self.sink.save(&one.host.clone(), one.into_ran());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_with_no_iterations_is_a_stall() {
        let table = |row| format!(" TX depth : 128\n #bytes #iterations BW peak\n{row}\n----\n");
        assert!(has_iterations(&table(" 65536  500  0.00  0.09")));
        assert!(!has_iterations(&table(" 65536  0  0.00  0.00")));
        assert!(!has_iterations(&table(" Failed status 12: wr_id 0")));
    }
}
