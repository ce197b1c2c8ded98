//! The receiver: admits the senders, starts them together and checks what they wrote.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use crate::cli::ReceiveArgs;
use crate::control::{Channel, Done, Door, Go, Grant, Offer, Ready, Welcome, random_hex};
use crate::deadline::{GRACE, Watchdog};
use crate::layout::Check;
use crate::nic::Nic;
use crate::output::{self, Line};
use crate::verbs::{CompletionQueue, Memory, QueuePair, Region};
use crate::{Ending, gid, ports};

const SETUP_PATIENCE: Duration = Duration::from_secs(30);

pub fn run(args: &ReceiveArgs) -> Result<Ending> {
    let watchdog = Watchdog::start(args.common.wait);
    let given_token = args.common.token()?;
    output::banner("receiver");
    let ports = ports::active(args.common.device.as_deref())?;
    let (port, gid) = gid::choose(&ports, args.common.gid_index, None)?;
    let nic = Nic::open(port, gid)?;
    let token = given_token.clone().map_or_else(random_hex, Ok)?;
    let door = Door::open(args.listen, args.common.port, &token)?;
    Line::new("listening")
        .with("port", door.port)
        .with("senders", args.senders)
        .with_known("token", given_token.is_none().then_some(&token))
        .print();

    let mut senders = Vec::new();
    if let Err(error) = gather(&nic, door, args, &mut senders) {
        senders.iter_mut().for_each(|(channel, _)| channel.fail(&error));
        return Err(error);
    }
    let longest = senders.iter().map(|(_, inbox)| inbox.offer.duration).max().unwrap_or_default();
    watchdog.allow(longest);
    for (channel, _) in &mut senders {
        channel.send(&Go)?;
    }
    Line::new("start").print();

    let arrivals: Vec<_> = thread::scope(|scope| {
        let finish = |(channel, inbox): (_, Inbox)| scope.spawn(|| inbox.finish(channel));
        let threads: Vec<_> = senders.into_iter().map(finish).collect();
        threads.into_iter().map(|thread| thread.join().unwrap_or_default()).collect()
    });
    let bytes = arrivals.iter().map(|arrival| arrival.bytes).fold(0, u64::saturating_add);
    let seconds = arrivals.iter().map(|arrival| arrival.seconds).fold(0.0, f64::max);
    Line::new("total")
        .with("bytes", bytes)
        .with_seconds("seconds", seconds)
        .with_bandwidth(bytes, seconds)
        .print();
    let verified = arrivals.iter().all(|arrival| arrival.verified);
    Ok(if verified { Ending::Verified } else { Ending::Failed })
}

fn gather(
    nic: &Nic,
    door: Door,
    args: &ReceiveArgs,
    senders: &mut Vec<(Channel, Inbox)>,
) -> Result<()> {
    let deadline = Instant::now() + args.common.wait;
    while senders.len() < args.senders.into() {
        let Some(mut channel) = door.next(deadline) else {
            bail!(
                "{} of {} senders joined within {}: start `roce-incast send` on each, and check \
                 that they can reach TCP port {}",
                senders.len(),
                args.senders,
                humantime::format_duration(args.common.wait),
                door.port
            );
        };
        let inbox =
            Inbox::agree(nic, &mut channel, args.senders).inspect_err(|why| channel.fail(why))?;
        senders.push((channel, inbox));
    }
    Ok(())
}

/// One sender's queue pairs and the memory that it writes to.
struct Inbox {
    offer: Offer,
    queue_pairs: Vec<QueuePair>,
    target: Region,
}

#[derive(Default)]
struct Arrival {
    bytes: u64,
    seconds: f64,
    verified: bool,
}

impl Inbox {
    fn agree(nic: &Nic, channel: &mut Channel, senders: u16) -> Result<Self> {
        channel.send(&Welcome { host: output::host(), senders, endpoint: nic.endpoint })?;
        let offer: Offer = channel.receive(SETUP_PATIENCE)?;
        channel.peer.clone_from(&offer.host);
        offer.validate()?;

        let inbox = Self::new(nic, offer).map_err(|error| nic.exhausted(error))?;
        let Self { offer, queue_pairs, target } = &inbox;
        nic.connect(queue_pairs, &offer.queue_pairs, &offer.endpoint, &offer.path)?;
        channel.send(&Grant {
            queue_pairs: queue_pairs.iter().map(QueuePair::number).collect(),
            address: target.address(),
            key: target.remote_key(),
        })?;
        let Ready = channel.receive(SETUP_PATIENCE)?;
        Ok(inbox)
    }

    fn new(nic: &Nic, offer: Offer) -> std::io::Result<Self> {
        let target = Region::target(&nic.device, Memory::new(offer.layout.target_length())?)?;
        // RDMA WRITE raises no completion at its target.
        let unused = CompletionQueue::new(&nic.device, 1)?;
        let queue_pairs = offer.queue_pairs.iter().map(|_| QueuePair::new(&unused, 1));
        Ok(Self { queue_pairs: queue_pairs.collect::<Result<_, _>>()?, offer, target })
    }

    fn finish(self, mut channel: Channel) -> Arrival {
        let Self { offer, queue_pairs, target } = self;
        let line = Line::new("sender").with("host", &offer.host);
        let done: Done = match channel.receive(offer.duration + GRACE - Duration::from_secs(5)) {
            Ok(done) => done,
            Err(error) => {
                line.with("failure", &error).print();
                output::complain(&error.to_string());
                return Arrival::default();
            }
        };
        drop(queue_pairs);
        let check: Check = offer.layout.check(target.release().bytes(), &done.messages);
        let _ = channel.send(&check);

        let messages = done.messages.iter().copied().fold(0, u64::saturating_add);
        let bytes = messages.saturating_mul(offer.layout.size.into());
        line.with("bytes", bytes)
            .with_bandwidth(bytes, done.seconds)
            .with("check", check.word())
            .with_known("failure", done.failure.as_ref())
            .print();
        Arrival { bytes, seconds: done.seconds, verified: check.passed() && done.failure.is_none() }
    }
}
