//! Which host names mean one device.
//!
//! `gpu01` and `gpu01.east.example` are one device, called `gpu01`. Once `gpu01.west.example`
//! appears too, each keeps its domain, and a bare `gpu01` is neither.

use std::collections::{BTreeSet, HashMap};

use rayon::prelude::*;

use super::names::{self, short};
use super::{Block, Capture, Source};

/// The names with a domain that were seen, in lower case. None is the start of another.
#[derive(Debug, Clone, Default)]
pub struct Hosts(BTreeSet<String>);

impl Hosts {
    pub fn add(&mut self, host: &str) {
        if names::domain(host).is_none() {
            return;
        }
        let host = normal(host);
        if self.starting(&host).next().is_none() {
            for (dot, _) in host.match_indices('.') {
                self.0.remove(&host[..dot]);
            }
            self.0.insert(host);
        }
    }

    /// The one whole name that `host` is, or is the start of.
    pub fn whole_name(&self, host: &str) -> Option<&str> {
        let mut found = self.starting(&normal(host));
        found.next().filter(|_| found.next().is_none())
    }

    /// Whether the short name of `host` was seen in several domains.
    pub fn has_namesakes(&self, host: &str) -> bool {
        self.0.len() > 1 && self.starting(&short(host).to_ascii_lowercase()).nth(1).is_some()
    }

    /// What to call the device.
    pub fn device_name<'a>(&'a self, host: &'a str) -> &'a str {
        if names::domain(host).is_some() && self.has_namesakes(host) {
            self.whole_name(host).unwrap_or(host)
        } else {
            short(host)
        }
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    fn starting<'a>(&'a self, labels: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        // `/` is the character after `.`.
        let longer = self.0.range(format!("{labels}.")..format!("{labels}/"));
        self.0.get(labels).into_iter().chain(longer).map(String::as_str)
    }
}

fn normal(host: &str) -> String {
    names::domain(host).map_or(short(host), |_| host.trim_end_matches('.')).to_ascii_lowercase()
}

/// Turns the host that each block names into the name of its device.
pub(super) fn name_devices(capture: &mut Capture) {
    let files = capture.blocks.chunk_by_mut(|a, b| a.source == b.source).collect::<Vec<_>>();
    let files = files.into_par_iter().with_min_len(64);
    files.for_each(|file| add_stated_domains(&capture.sources[file[0].source], file));
    let is_qualified = |block: &&mut Block| block.named && block.device.contains('.');
    let mut qualified: Vec<_> = capture.blocks.iter_mut().filter(is_qualified).collect();
    for run in qualified.chunk_by(|a, b| a.device == b.device) {
        capture.hosts.add(&run[0].device);
    }
    for run in qualified.chunk_by_mut(|a, b| a.device == b.device) {
        let name = capture.hosts.device_name(&run[0].device).to_owned();
        run.iter_mut().for_each(|block| block.device.clone_from(&name));
    }
}

/// Most prompts show no domain, but `hostname` may. It holds until the next `hostname`.
fn add_stated_domains(source: &Source, file: &mut [Block]) {
    let stated = |block: &Block| {
        block.command.as_ref().filter(|command| block.named && command.starts_with("hostname"))?;
        let host = source.output(block).lines().next()?.trim();
        let is_own = names::is_valid(host) && short(host).eq_ignore_ascii_case(&block.device);
        (is_own && names::domain(host).is_some()).then(|| (block.device.clone(), host.to_owned()))
    };
    // Read backwards, so that the blocks before any `hostname` go by the first.
    let mut in_force: HashMap<String, String> = file.iter().rev().filter_map(stated).collect();
    if in_force.is_empty() {
        return;
    }
    for block in file.iter_mut().filter(|block| block.named) {
        in_force.extend(stated(block));
        if let Some(host) = in_force.get(&block.device) {
            block.device.clone_from(host);
        }
    }
}
