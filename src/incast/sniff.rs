//! A short capture of a sender's RoCE packets, to show the class that really left.

use std::time::{Duration, Instant};

use super::running::Running;
use super::{End, Tool, commands};
use crate::collect::ssh::Ran;
use crate::collect::{Sink, Stop};

const START_PATIENCE: Duration = Duration::from_secs(20);

/// A NIC that offloads RoCE shows it only on its RDMA device, and Soft-RoCE only on its
/// interface, so both are watched.
pub struct Sniffer {
    attempts: Vec<Running>,
}

impl Sniffer {
    pub fn start(tool: &Tool, end: &End, sudo: bool, sink: &dyn Sink) -> Self {
        let login = tool.login(&end.host);
        let device = end.device().split('/').next().unwrap_or_default();
        let is_root = login.1.user() == "root";
        if !is_root && !sudo {
            let why = "not sent: it needs root, which --sudo allows";
            sink.save(&end.host, Ran::unsent(&commands::sniff(device), why.into()));
            return Self { attempts: Vec::new() };
        }
        let sudo = if is_root { "" } else { "sudo -n " };
        let watch = |interface| {
            let command = format!("{sudo}{}", commands::sniff(interface));
            Running::start(login, command, None, Duration::ZERO)
        };
        let interfaces = [device].into_iter().chain(end.nic.interface.as_deref());
        Self { attempts: interfaces.map(watch).collect() }
    }

    /// tcpdump can take longer to start than a short load lasts.
    pub fn wait_until_listening(&mut self, stop: &Stop) {
        let deadline = Instant::now() + START_PATIENCE;
        for attempt in &mut self.attempts {
            while !attempt.is_over()
                && !attempt.has_complained("listening on")
                && !stop.is_requested()
                && Instant::now() < deadline
            {
                stop.sleep_until(Instant::now() + Duration::from_millis(50));
                attempt.poll();
            }
        }
    }

    /// Saves the attempt that saw most.
    pub fn finish(mut self, sink: &dyn Sink) {
        for attempt in &mut self.attempts {
            attempt.poll();
            attempt.abandon("it saw too few packets during the load");
        }
        if let Some(best) = self.attempts.into_iter().max_by_key(|it| it.output().trim().len()) {
            sink.save(&best.host.clone(), best.into_ran());
        }
    }
}
