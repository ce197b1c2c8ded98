//! The first window, and then follow-up reads of whatever that window leaves open or points at.

use std::time::{Duration, Instant};

use super::Session;
use super::intervals::{self, Commands};
use crate::app::saved;
use crate::clock;
use crate::collect::ssh::Ran;
use crate::collect::{Disk, Fleet, Memory, Request, Sink, progress};
use crate::report::{Location, Report, Severity};

/// One answer may raise one more question. Each round can cost a window.
const ROUNDS: usize = 2;
/// For each read on each switch, in each round. The rest stay in the report's `missing`.
const MOST_PORTS: usize = 8;
/// On each switch, of the ports that findings name.
const MOST_SUSPECTS: usize = 4;

const FADED: &str = "Pause and drops had eased by the time of the follow-up reads, so their counters \
                     were left out. --watch suits a fault that comes and goes.";

/// Returns a note for the report, if there is one.
pub fn read(
    session: &mut Session,
    window: Duration,
    disk: &Disk,
) -> anyhow::Result<Option<String>> {
    let platforms = &session.rules.platforms;
    let window = clock::lengthened(window, session.fleet.least_window());
    let end = Instant::now() + window;
    let opening = reading(&mut session.fleet, disk);
    session.fleet.read_settings(disk);
    disk.check()?;
    progress::wait(end, &session.stop);
    let mut latest = reading(&mut session.fleet, disk);
    let trouble = intervals::between(&opening, &latest, platforms).weight();

    for _ in 0..ROUNDS {
        disk.check()?;
        let (counters, settings): (Vec<_>, Vec<_>) =
            requests(session)?.into_iter().partition(|request| session.fleet.is_counter(request));
        if counters.is_empty() && settings.is_empty() {
            break;
        }
        session.fleet.read_closely(&settings, window, disk);
        let counted = Memory::default();
        session.fleet.read_closely(&counters, window, &counted);
        let mut faded = false;
        // Counters from a calm window would seem to contradict those that showed the fault.
        if trouble > 0.0 && !counters.is_empty() {
            let sample = Memory::default();
            session.fleet.sample(&sample);
            let sample = sample.into_inner();
            faded = intervals::between(&latest, &sample, platforms).weight() < trouble / 2.0;
            save(sample.iter().filter(|saved| is_note(saved)).cloned(), disk);
            latest = sample;
        }
        save(counted.into_inner().into_iter().filter(|saved| !faded || is_note(saved)), disk);
        if faded {
            return Ok((!session.stop.is_requested()).then(|| FADED.to_owned()));
        }
    }
    Ok(None)
}

/// Of a device that was lost, as opposed to a command's output.
pub fn is_note((_, ran): &(String, Ran)) -> bool {
    ran.command.is_empty()
}

fn save(commands: impl Iterator<Item = (String, Ran)>, sink: &dyn Sink) {
    commands.for_each(|(device, ran)| sink.save(&device, ran));
}

fn reading(fleet: &mut Fleet, disk: &Disk) -> Commands {
    struct Both<'a>(&'a dyn Sink, Memory);
    impl Sink for Both<'_> {
        fn save(&self, device: &str, ran: Ran) {
            self.0.save(device, ran.clone());
            self.1.save(device, ran);
        }
    }
    let both = Both(disk, Memory::default());
    fleet.read_counters(&both);
    both.1.into_inner()
}

/// What a device at hand could add to the saved capture, and has not yet been asked for.
pub fn requests(session: &Session) -> anyhow::Result<Vec<Request>> {
    if session.stop.is_requested() {
        return Ok(Vec::new());
    }
    Ok(called_for(&session.fleet, &saved::replay(session.folder, session.rules, None)?))
}

/// The reads that a report lacks or points at, of those that this fleet can still answer.
pub fn called_for(fleet: &Fleet, report: &Report) -> Vec<Request> {
    let mut requests = Vec::new();
    for missing in &report.needs {
        let (device, read) = (&missing.device, &missing.read);
        let request = |unit| Request { device: device.clone(), read: read.clone(), unit };
        let interfaces = [None].into_iter().chain(missing.ports.iter().cloned().map(Some));
        requests.extend(interfaces.map(request).filter(|r| fleet.can_answer(r)).take(MOST_PORTS));
    }
    for Location { device, interface } in suspects(report) {
        let request = |id: &str| Request {
            device: device.clone(),
            read: id.to_owned(),
            unit: interface.clone(),
        };
        let reads = fleet.port_reads(device).into_iter();
        requests.extend(reads.map(request).filter(|r| fleet.can_answer(r)));
    }
    requests
}

/// The ports that get every step: causes first, then the ports that feel them.
fn suspects(report: &Report) -> Vec<&Location> {
    let findings = || report.findings.iter().filter(|finding| finding.severity == Severity::Fault);
    let hops = findings().flat_map(|f| &f.pause_path).flat_map(|hop| [&hop.from, &hop.to]);
    let effects = findings().flat_map(|finding| &finding.effects).map(|effect| &effect.at);
    let mut suspects: Vec<&Location> = Vec::new();
    for at in findings().map(|finding| &finding.at).chain(hops).chain(effects) {
        let others: Vec<_> = suspects.iter().filter(|other| other.device == at.device).collect();
        let is_new = others.iter().all(|other| other.interface != at.interface);
        if at.interface.is_some() && is_new && others.len() < MOST_SUSPECTS {
            suspects.push(at);
        }
    }
    suspects
}
