//! Says what is about to load the network, and asks.

use std::io::{self, IsTerminal};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::collect::Stop;
use crate::fabric::Fabric;
use crate::fabric::incast::{ClassSource, intended_class};
use crate::incast::{End, Experiment, Rail, Tool, TrafficArgs};

pub fn plan<'a>(
    fabric: &'a Fabric<'a>,
    rails: &[Rail],
    tool: &Tool,
    load: &TrafficArgs,
    switches: &[&str],
) -> String {
    let mut lines = vec!["Plan".to_owned()];
    let mut say = |label: &str, text: String| lines.push(format!("  {label:9} {text}"));
    for rail in rails {
        say("Receiver", place(&rail.receiver));
        for sender in &rail.senders {
            say("Sender", format!("{}, {}", place(sender), class(fabric, sender)));
        }
    }
    say("Load", shape(load));
    let (alone, together) = (load.control_duration().as_secs(), load.duration.as_secs());
    say(
        "Runs",
        format!("each alone for {alone} s, all together for {together} s, each alone again"),
    );
    say("Program", tool.describe().into());
    if !switches.is_empty() {
        say("Switches", format!("{}, only read", switches.join(", ")));
    }
    lines.push(format!(
        "This loads the network for {} s, and may slow other traffic in its class. It changes no setting.",
        Experiment::length(rails, load).as_secs()
    ));
    lines.join("\n")
}

pub fn shape(load: &TrafficArgs) -> String {
    let TrafficArgs { size, qps, .. } = load;
    let rate =
        load.rate.as_ref().map_or("as fast as it can".into(), |rate| format!("at {rate}b/s"));
    let burst =
        load.burst.as_ref().map(|burst| format!(", in bursts of {burst}")).unwrap_or_default();
    format!("each sender writes {size} messages {rate}{burst}; queue pairs: {qps}")
}

fn place(end: &End) -> String {
    let address = end.address.map(|address| format!(" {address}")).unwrap_or_default();
    let gid = end.gid_index.map(|index| format!(", GID {index}")).unwrap_or_default();
    format!("{end}{address}{gid}")
}

pub fn class<'a>(fabric: &'a Fabric<'a>, end: &End) -> String {
    let mut nics = fabric.device_named(&end.host).into_iter().flat_map(|host| host.ports());
    let class = intended_class(fabric, nics.find(|nic| nic.rdma() == Some(end.device())));
    let level = match (end.service_level, class.service_level) {
        (0, (0, _)) => String::new(),
        (used, intended) => format!("; service level {used}{}", why(used, intended)),
    };
    format!("ToS {}{}{level}", end.tclass, why(end.tclass, class.tos))
}

fn why(used: u8, (intended, source): (u8, ClassSource)) -> String {
    match (source, used == intended) {
        (ClassSource::Job, true) => ", as the job".into(),
        (ClassSource::JobTraffic, true) => ", in the priority of the job's traffic".into(),
        (ClassSource::JobDefault, true) => ", as the job sets none".into(),
        (ClassSource::Lossless, true) => ", the lossless class".into(),
        (ClassSource::Job, false) => format!(", though the job uses {intended}"),
        (ClassSource::JobTraffic, false) => {
            format!(", though the job's traffic suggests {intended}")
        }
        (ClassSource::JobDefault, false) => ", though the job sets none".into(),
        (ClassSource::Lossless, false) => format!(", though the lossless class has {intended}"),
        (ClassSource::Usual, _) => String::new(),
    }
}

/// Asks, unless the answer was given as a flag.
pub fn obtain(yes: bool, stop: &Stop) -> Result<()> {
    if !yes {
        ask(stop)?;
    }
    ensure!(!stop.is_requested(), "interrupted: no load was sent");
    Ok(())
}

fn ask(stop: &Stop) -> Result<()> {
    ensure!(
        io::stdin().is_terminal(),
        "no load was sent: there is no terminal to ask on, so add --yes"
    );
    eprint!("Go ahead? [y/N] ");
    // Ctrl-C only requests the stop, and would leave a plain read waiting.
    let reader = thread::spawn(|| io::stdin().lines().next());
    while !reader.is_finished() {
        ensure!(!stop.is_requested(), "no load was sent");
        stop.sleep_until(Instant::now() + Duration::from_millis(50));
    }
    let answer = reader.join().unwrap_or_default().transpose()?.unwrap_or_default();
    ensure!(["y", "yes"].contains(&&*answer.trim().to_lowercase()), "no load was sent");
    Ok(())
}
