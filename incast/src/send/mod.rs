//! A sender: agrees on the run, loads the path and reports.

mod failure;
mod pace;
mod probe;
mod pump;
mod setup;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::cli::SendArgs;
use crate::control::{self, Channel, Done, Go};
use crate::deadline::Watchdog;
use crate::layout::Check;
use crate::output::{self, Line};
use crate::{Ending, gid, ports};
use failure::Failure;
use pump::Pump;
use setup::{Load, Shape};

const CHECK_PATIENCE: Duration = Duration::from_secs(20);

pub fn run(args: &SendArgs) -> Result<Ending> {
    let launched = Instant::now();
    let watchdog = Watchdog::start(args.common.wait);
    let shape = Shape::new(args)?;
    let token = args.common.token()?.context("give --token the token that the receiver printed")?;
    output::banner("sender");
    let ports = ports::active(args.common.device.as_deref())?;
    if args.common.gid_index.is_some() {
        gid::choose(&ports, args.common.gid_index, None)?;
    }
    let mut channel = control::join(&args.receiver, args.common.port, &token)?;
    let mut load =
        Load::agree(args, &shape, &ports, &mut channel).inspect_err(|why| channel.fail(why))?;
    let Go = channel.receive(args.common.wait + Duration::from_secs(5))?;
    watchdog.allow(args.duration);
    Line::new("start").with_seconds("waited", launched.elapsed().as_secs_f64()).print();

    let failure = drive(&mut load, args, &channel).err();
    let mut done = summarise(&load, args, &shape);
    load.probe.print_latency();
    if let Some(failure) = failure {
        // A receiver that died looks like a dead path, but says more.
        let failure = channel.still_there().map_or_else(Failure::PeerGone, |()| failure);
        done.failure = Some(failure.explain(&mut load.probe, load.mtu));
    }

    let check = channel.send(&done).and_then(|()| match done.failure {
        Some(_) => Ok(None),
        None => channel.receive::<Check>(CHECK_PATIENCE).map(Some),
    });
    let problem = match check {
        Ok(Some(check)) => print_check(check),
        Ok(None) => done.failure,
        Err(error) => done.failure.or(Some(error.to_string())),
    };
    Ok(problem.map_or(Ending::Verified, |problem| {
        output::complain(&problem);
        Ending::Failed
    }))
}

/// Runs the pumps and the probe, and prints the bandwidth until they finish.
fn drive(load: &mut Load, args: &SendArgs, channel: &Channel) -> Result<(), Failure> {
    let progress: Vec<Progress> = load.pumps.iter().map(|_| Progress::default()).collect();
    let stop = &AtomicBool::new(false);
    let (finished, results) = mpsc::channel();
    let start = Instant::now();
    thread::scope(|scope| {
        for (pump, progress) in load.pumps.iter_mut().zip(&progress) {
            let finished = finished.clone();
            scope.spawn(move || finished.send(pump.run(start, &progress.0, stop)));
        }
        drop(finished);
        scope.spawn(|| load.probe.measure(start + args.duration, stop));

        let mut outcome = Ok(());
        let (mut reported_at, mut reported) = (Duration::ZERO, 0);
        let mut due = args.interval;
        while outcome.is_ok() {
            outcome = match results.recv_timeout(due.saturating_sub(start.elapsed())) {
                Ok(result) => result,
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => {
                    let now = start.elapsed();
                    let bytes: u64 = progress.iter().map(|progress| progress.0.load(Relaxed)).sum();
                    Line::new("interval")
                        .with_seconds("seconds", now.as_secs_f64())
                        .with_bandwidth(bytes - reported, (now - reported_at).as_secs_f64())
                        .print();
                    (reported_at, reported) = (now, bytes);
                    // After a late wake-up, skip the missed turns rather than print slivers.
                    due = (due + args.interval).max(now + args.interval / 2);
                    channel.still_there().map_err(Failure::PeerGone)
                }
            };
        }
        stop.store(true, Relaxed);
        outcome
    })
}

/// One pump's acknowledged bytes, on a cache line of its own.
#[derive(Default)]
#[repr(align(128))]
struct Progress(AtomicU64);

fn summarise(load: &Load, args: &SendArgs, shape: &Shape) -> Done {
    let messages: Vec<u64> = load.pumps.iter().flat_map(Pump::messages).collect();
    let total: u64 = messages.iter().sum();
    let bytes = total * u64::from(args.size);
    let seconds = load.pumps.iter().map(|pump| pump.ran_for.as_secs_f64()).fold(0.0, f64::max);
    Line::new("result")
        .with("bytes", bytes)
        .with_seconds("seconds", seconds)
        .with_bandwidth(bytes, seconds)
        .with("messages", total)
        .with("packets", total * u64::from(args.size.div_ceil(load.mtu)))
        .with("completions", total / u64::from(shape.batch))
        .print();
    Done { messages, seconds, failure: None }
}

/// Returns what is wrong, if anything.
fn print_check(check: Check) -> Option<String> {
    Line::new("check")
        .with("status", check.word())
        .with("compared_bytes", check.compared)
        .with("wrong_bytes", check.wrong)
        .print();
    match check {
        _ if check.passed() => None,
        Check { compared: 0, .. } => Some("nothing was sent: raise --duration".into()),
        Check { wrong, .. } => Some(format!(
            "{wrong} bytes differ in the receiver's memory though every write was acknowledged: \
             check both hosts' logs for PCIe, IOMMU and memory errors"
        )),
    }
}
