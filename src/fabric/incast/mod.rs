//! The runs of an incast, grouped into rounds, and what they should have been run with.

mod class;
mod job;
pub mod mesh;
mod samples;

pub use class::{ClassSource, intended_class};
pub use job::JobSettings;
pub use samples::{Change, Samples};

use roce_parsers::{Field, Subject};

use super::{Device, Fabric, Item, Port};
use crate::capture::{Block, phase};
use crate::clock::Timestamp;

/// One sender's run of `roce-incast` or `ib_write_bw`.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub item: Item<'a>,
    pub block: &'a Block,
}

/// Runs to one NIC of one receiver.
#[derive(Default)]
pub struct Round<'a> {
    pub senders: Vec<Sender<'a>>,
}

#[derive(Default)]
pub struct Sender<'a> {
    pub control: Option<Run<'a>>,
    pub incast: Option<Run<'a>>,
    pub closing: Option<Run<'a>>,
}

impl<'a> Run<'a> {
    fn of(item: Item<'a>) -> Option<Self> {
        let client = item
            .readings()
            .get(Field::IsClient)
            .filter(|_| *item.subject() == Subject::Benchmark)?;
        let run = Self { item, block: &item.fabric.capture.blocks[client.block as usize] };
        let is_driven = matches!(run.block.phase.as_deref(), Some(phase::CONTROL | phase::INCAST));
        let sends = client.flag()?.value && run.text(Field::TestPeer).is_some();
        let sends = sends && run.block.phase.as_deref() != Some(phase::MESH);
        (sends && (is_driven || run.number(Field::Senders).is_some())).then_some(run)
    }

    pub fn number(self, field: Field) -> Option<f64> {
        let reading = self.item.readings().get(field).filter(|reading| !reading.entry.partial)?;
        reading.entry.value.number()
    }

    pub fn text(self, field: Field) -> Option<&'a str> {
        self.item.readings().text(field).map(|text| text.value)
    }

    pub fn flag(self, field: Field) -> Option<bool> {
        self.item.readings().flag(field).map(|flag| flag.value)
    }

    pub fn host(self) -> Device<'a> {
        self.item.device()
    }

    pub fn nic(self) -> Option<Port<'a>> {
        self.host()
            .ports()
            .find(|port| port.rdma().is_some() && port.rdma() == self.text(Field::TestDevice))
    }

    /// Whether other senders shared the receiver, so that the link's rate was not to be had.
    pub fn is_incast(self) -> bool {
        self.block.phase.as_deref() == Some(phase::INCAST)
            || self.number(Field::Senders) > Some(1.0)
    }

    /// When the load began.
    pub fn start(self) -> Option<Timestamp> {
        let delay = self.number(Field::StartDelay).unwrap_or_default().min(3600.0);
        Some(Timestamp(self.block.time?.0 + (delay * 1e3) as i64))
    }

    /// Seconds from its start, and Gb/s.
    pub fn intervals(self) -> impl Iterator<Item = (f64, f64)> {
        let readings = self.item.readings();
        let (ends, rates) =
            (readings.all(Field::IntervalEnd), readings.all(Field::IntervalBandwidth));
        ends.iter().zip(rates).filter_map(|(end, rate)| {
            let whole = end.entry.index == rate.entry.index && !rate.entry.partial;
            end.entry.value.number().zip(rate.entry.value.number()).filter(|_| whole)
        })
    }

    fn goes_where(self, other: Self) -> bool {
        let target = |run: Self| run.text(Field::RemoteAddress).or(run.text(Field::TestPeer));
        target(self) == target(other)
    }

    fn comes_from(self, other: Self) -> bool {
        self.host().id == other.host().id
            && self.text(Field::TestDevice) == other.text(Field::TestDevice)
    }
}

impl<'a> Sender<'a> {
    /// Its run that says most of the incast.
    pub fn run(&self) -> Run<'a> {
        self.incast.or(self.control).expect("a sender begins with one of these")
    }

    /// Takes the run if it is the next of control, incast and closing control.
    fn take(&mut self, run: Run<'a>) -> bool {
        let slot = match (run.is_incast(), self.incast) {
            (true, _) => &mut self.incast,
            (false, Some(_)) => &mut self.closing,
            (false, None) => &mut self.control,
        };
        slot.is_none() && slot.replace(run).is_none()
    }
}

impl<'a> Round<'a> {
    /// In order of time.
    pub fn all(fabric: &'a Fabric<'a>) -> Vec<Self> {
        let mut runs: Vec<_> = fabric.items().filter_map(Run::of).collect();
        runs.sort_by_key(|run| run.block.time);
        let mut rounds: Vec<Self> = Vec::new();
        for run in runs {
            let latest = rounds.iter_mut().rfind(|round| round.senders[0].run().goes_where(run));
            if !latest.is_some_and(|round| round.take(run)) {
                let mut round = Self::default();
                round.take(run);
                rounds.push(round);
            }
        }
        rounds
    }

    fn take(&mut self, run: Run<'a>) -> bool {
        let known = self.senders.iter().position(|sender| sender.run().comes_from(run));
        let at = known.unwrap_or_else(|| {
            self.senders.push(Sender::default());
            self.senders.len() - 1
        });
        self.senders[at].take(run)
    }

    pub fn incast_runs(&self) -> impl Iterator<Item = Run<'a>> + Clone {
        self.senders.iter().filter_map(|sender| sender.incast)
    }

    /// Each sender's Gb/s in the incast, if every one that took part reported.
    pub fn rates(&self) -> Option<Vec<f64>> {
        let rates: Vec<f64> =
            self.incast_runs().map(|run| run.number(Field::Bandwidth)).collect::<Option<_>>()?;
        let expected = self.incast_runs().find_map(|run| run.number(Field::Senders));
        let whole = expected.is_none_or(|expected| expected == rates.len() as f64);
        (whole && rates.iter().sum::<f64>() > 0.0).then_some(rates)
    }

    /// Jain's index: 1 when all got the same, and 1/N when one got everything.
    pub fn fairness(&self) -> Option<f64> {
        let rates = self.rates().filter(|rates| rates.len() > 1)?;
        let squares: f64 = rates.iter().map(|rate| rate * rate).sum();
        Some(rates.iter().sum::<f64>().powi(2) / (rates.len() as f64 * squares))
    }
}
