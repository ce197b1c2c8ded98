//! A command whose output is watched while it runs.

use std::time::{Duration, Instant};

use super::commands::{SLACK, TETHER};
use crate::capture::{Outcome, phase};
use crate::clock::Timestamp;
use crate::collect::ssh::{Connection, Event, Process, Ran};
use crate::phrases::one_line;

const MOST_OUTPUT: usize = 4 << 20;

pub struct Running {
    pub host: String,
    /// Its outcome is unknown until it ends.
    ran: Ran,
    complaints: String,
    process: Option<Process>,
    started: Instant,
    deadline: Instant,
}

impl Running {
    /// Starts a command that should take about `time`, and gives it one line of input, if any.
    /// One that takes none is tethered.
    pub fn start(
        (host, connection): (&str, &Connection),
        command: String,
        input: Option<&str>,
        time: Duration,
    ) -> Self {
        let tether = if input.is_some() { "" } else { TETHER };
        let process = connection.start(&format!("{tether}{command}"));
        if let (Ok(process), Some(line)) = (&process, input) {
            process.write(format!("{line}\n").as_bytes());
        }
        let outcome = process.as_ref().err().cloned().map_or(Outcome::Unknown, Outcome::Failed);
        let (output, duration) = (String::new(), Duration::ZERO);
        Self {
            host: host.to_owned(),
            ran: Ran { command, output, outcome, time: Timestamp::now(), duration },
            complaints: String::new(),
            process: process.ok(),
            started: Instant::now(),
            // Later than its own deadlines, so that it can say what went wrong.
            deadline: Instant::now() + time + 3 * SLACK,
        }
    }

    /// Gives it this long from now, and no longer.
    pub fn allow(&mut self, time: Duration) {
        self.deadline = Instant::now() + time;
    }

    /// Takes in what has arrived, without waiting.
    pub fn poll(&mut self) {
        while let Some(event) = self.process.as_mut().and_then(|it| it.next_event(Duration::ZERO)) {
            match event {
                Event::Stdout(bytes) => self.ran.output += &String::from_utf8_lossy(&bytes),
                Event::Stderr(bytes) => self.complaints += &String::from_utf8_lossy(&bytes),
                Event::Ended(outcome) => self.end(outcome),
            }
            if self.ran.output.len() + self.complaints.len() > MOST_OUTPUT {
                self.abandon("printed too much");
            }
        }
        if Instant::now() > self.deadline {
            self.abandon(phase::HUNG);
        }
    }

    /// Closes its pipes, which ends it, unless it has ended.
    pub fn abandon(&mut self, why: &str) {
        self.end(Outcome::Failed(why.to_owned()));
    }

    fn end(&mut self, outcome: Outcome) {
        if self.process.take().is_some() {
            (self.ran.outcome, self.ran.duration) = (outcome, self.started.elapsed());
        }
    }

    pub fn is_over(&self) -> bool {
        self.process.is_none()
    }

    pub fn has_failed(&self) -> bool {
        self.is_over() && !self.ran.succeeded()
    }

    pub fn has_complained(&self, words: &str) -> bool {
        self.complaints.contains(words)
    }

    pub fn output(&self) -> &str {
        &self.ran.output
    }

    /// Why it failed, in one line that is safe to print.
    pub fn complaint(&self) -> String {
        let said = self.complaints.lines().map(str::trim).find(|line| !line.is_empty());
        let why = match (&self.ran.outcome, said) {
            (_, Some(said)) => said.trim_start_matches("roce-incast: ").to_owned(),
            (Outcome::Failed(why), None) => why.clone(),
            _ => format!("`{}` ended and did not say why", self.ran.command),
        };
        format!("{}: {}", self.host, one_line(&why))
    }

    pub fn into_ran(mut self) -> Ran {
        if !self.complaints.is_empty()
            && !self.ran.output.ends_with('\n')
            && !self.ran.output.is_empty()
        {
            self.ran.output.push('\n');
        }
        self.ran.output += &self.complaints;
        self.ran
    }
}
