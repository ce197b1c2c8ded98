//! Folds what is missing into a few lists of commands, each for the devices that share it.

use std::collections::HashMap;
use std::time::Duration;

use super::{Confidence, Missing, Report, Verdict};
use crate::clock;
use crate::phrases::{one_line, some_of};

/// As a request's device: every switch on the path, or every host of the slow job.
pub const EVERY_DEVICE: &str = "*";

/// How two readings are taken on a platform.
#[derive(Debug, Clone, PartialEq)]
pub struct Terminal {
    /// The command that prints the time.
    pub clock: String,
    /// What starts a comment, in a CLI that is no shell.
    pub cli_comment: Option<String>,
    /// The shortest window that suits its polling.
    pub least_window: Duration,
}

impl Default for Terminal {
    fn default() -> Self {
        Self { clock: "date".to_owned(), cli_comment: None, least_window: Duration::ZERO }
    }
}

impl Terminal {
    pub fn comment(&self, text: &str) -> String {
        format!("{} {text}", self.cli_comment.as_deref().unwrap_or("#"))
    }

    fn seconds(&self, asked: Duration) -> f64 {
        clock::lengthened(asked, self.least_window).as_secs_f64().ceil()
    }
}

/// What to ask of one or more devices.
#[derive(Debug, Default, PartialEq)]
pub struct Request<'r> {
    /// With `every`, some of those that it stands for.
    devices: Vec<&'r str>,
    every: Option<String>,
    pub terminal: Terminal,
    /// It is the list for the whole path, to which any other request adds.
    pub is_sweep: bool,
    once: Vec<&'r str>,
    twice: Vec<&'r str>,
    pub why: Vec<&'r str>,
}

impl<'r> Request<'r> {
    pub fn on(terminal: Terminal) -> Self {
        Self { terminal, ..Self::default() }
    }

    pub fn add(&mut self, command: &'r str, twice: bool) {
        self.once.retain(|once| !twice || *once != command);
        let twice = twice || self.twice.contains(&command);
        let commands = if twice { &mut self.twice } else { &mut self.once };
        if command != self.terminal.clock && !commands.contains(&command) {
            // When a terminal shows no prompt between pasted commands, a loop's headings part them.
            let at = commands.partition_point(|other| is_loop(command) || !is_loop(other));
            commands.insert(at, command);
        }
    }

    /// Where to type it, with at most about this many names.
    pub fn place(&self, most: usize) -> String {
        let names = some_of(self.devices.iter().map(|name| one_line(name)), most);
        match &self.every {
            Some(every) if names.is_empty() => every.to_owned(),
            Some(every) => format!("{every} (including {names})"),
            None => names,
        }
    }

    /// Each command once, with a comment before those that are needed twice.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let seconds = self.terminal.seconds(Duration::from_secs(30));
        let when =
            self.terminal.comment(&format!("Twice, {seconds} s apart, while the job is slow:"));
        let window =
            [when, self.terminal.clock.clone()].into_iter().filter(|_| !self.twice.is_empty());
        let owned =
            |commands: &[&str]| commands.iter().map(ToString::to_string).collect::<Vec<_>>();
        owned(&self.once).into_iter().chain(window).chain(owned(&self.twice))
    }

    /// The lines that take both readings when they are pasted together.
    pub fn pasted(&self, window: Duration) -> Vec<String> {
        let seconds = self.terminal.seconds(window);
        let sleep = match self.terminal.cli_comment {
            Some(_) => {
                self.terminal.comment(&format!("Wait {seconds} s before you paste the rest."))
            }
            None => format!("sleep {seconds}"),
        };
        let reading = [&[&*self.terminal.clock][..], &self.twice].concat();
        let lines = match self.twice.is_empty() {
            true => [&reading[..], &self.once].concat(),
            false => [&self.once[..], &reading, &[sleep.as_str()], &reading].concat(),
        };
        // A password prompt would take the pasted lines after it for guesses.
        lines.into_iter().map(|line| one_line(line).replace("sudo ", "sudo -n ")).collect()
    }

    pub fn sudo_hint(&self) -> Option<&'static str> {
        let needs_root = self.lines().any(|line| line.contains("sudo "));
        needs_root.then_some("If sudo needs a password, run `sudo -v` first.")
    }

    pub fn reads_counters(&self) -> bool {
        !self.twice.is_empty()
    }

    fn of(missing: &[&'r Missing]) -> Self {
        let mut request = Self::on(missing[0].terminal.clone());
        request.is_sweep = missing[0].in_sweep;
        missing.iter().for_each(|missing| request.add(&missing.command, missing.twice));
        request
    }
}

fn is_loop(command: &str) -> bool {
    command.starts_with("for ")
}

/// The lists for the whole path come first.
pub fn requests(missing: &[Missing]) -> Vec<Request<'_>> {
    let mut sorted: Vec<&Missing> = missing.iter().collect();
    sorted.sort_by_key(|it| (!it.in_sweep, it.device != EVERY_DEVICE));
    let mut requests: Vec<Request> = Vec::new();
    let (mut alike, mut everywhere) = (HashMap::new(), HashMap::new());
    // Each switch OS has a list of its own. A host may have NICs of several makes.
    fn part(it: &Missing) -> (Option<&str>, bool) {
        (it.on_switch.then_some(&it.platform), it.in_sweep)
    }
    let mut systems = missing.iter().filter_map(|it| part(it).0);
    let is_mixed = systems.next().is_some_and(|first| systems.any(|other| other != first));
    for of_device in sorted.chunk_by(|a, b| a.device == b.device && part(a) == part(b)) {
        let (first, own) = (of_device[0], Request::of(of_device));
        let at = everywhere.get(&part(first)).copied().unwrap_or_else(|| {
            *alike.entry((own.once.clone(), own.twice.clone(), part(first))).or_insert_with(|| {
                requests.push(own);
                requests.len() - 1
            })
        });
        let request = &mut requests[at];
        match (&*first.device, first.on_switch) {
            (EVERY_DEVICE, true) if is_mixed => {
                request.every = Some(format!("every {} switch on the path", first.platform));
            }
            (EVERY_DEVICE, true) => request.every = Some("every switch on the path".into()),
            (EVERY_DEVICE, false) => request.every = Some("every host of the slow job".into()),
            (name, _) => request.devices.push(name),
        }
        if first.device == EVERY_DEVICE {
            everywhere.insert(part(first), at);
        }
        for missing in of_device {
            if !request.why.contains(&missing.why.as_str()) {
                request.why.push(&missing.why);
            }
        }
    }
    requests
}

impl Report {
    /// It neither shows health nor names a fault that is more than possible.
    pub fn lacks_cause(&self) -> bool {
        self.verdict != Verdict::Healthy
            && self.diagnosis().is_none_or(|first| first.confidence == Confidence::Possible)
    }
}
