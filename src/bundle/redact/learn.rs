//! Collects the names that identify a site: from parsed records first, then from the text.

use std::collections::{BTreeMap, HashSet};
use std::net::IpAddr;
use std::sync::LazyLock;

use regex::Regex;
use roce_parsers::{Field, Parsed, Subject, Value};

use crate::capture::{Capture, names};

/// Where a word was taken for several things, the first of these decides.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Host,
    Serial,
    /// The label of a domain that names its owner.
    Organisation,
    /// Any other label of a domain.
    Subdomain,
    User,
    /// The name of a file that stands for a device.
    Stem,
}

/// Words that identify nobody, and that outputs use for other things.
#[rustfmt::skip]
const GENERIC: &[&str] = &[
    "admin", "applied", "auto", "client", "compute", "cumulus", "default", "device", "gateway",
    "gpu", "host", "hostname", "leaf", "linux", "local", "localdomain", "localhost", "master",
    "mellanox", "mgmt", "node", "none", "nvidia", "operational", "rdma", "receiver", "remote",
    "roce", "root", "sender", "server", "spine", "stdin", "switch", "test", "ubuntu", "unknown",
    "user", "worker",
];

#[rustfmt::skip]
const TOP_LEVEL: &[&str] = &[
    "com", "net", "org", "edu", "gov", "mil", "io", "ai", "cloud", "corp", "internal", "lan",
    "local", "localdomain", "example", "au", "ca", "ch", "cn", "de", "eu", "fi", "fr", "il", "jp",
    "kr", "nl", "se", "sg", "tw", "uk", "us",
];

fn pattern(text: &str) -> Regex {
    Regex::new(&format!("(?im-u){text}")).expect("a valid pattern")
}

static ACCOUNT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"([a-z][\w.+-]*)@([a-z0-9][\w.-]*)(:[~/]|:\w+:[~/]| [~/])?"));
static DOTTED: LazyLock<Regex> = LazyLock::new(|| pattern(r"[a-z0-9][\w-]*(?:\.[a-z0-9][\w-]*)+"));
static NUMBERED: LazyLock<Regex> = LazyLock::new(|| pattern(r"[a-z][a-z0-9-]*\d[a-z0-9]*"));
static LABELLED: LazyLock<[(Kind, Regex); 3]> = LazyLock::new(|| {
    let host = r#"(?:(?:hostname|fqdn|sys(?:tem)?[ -]?name|node_?name)"?[:=] *"?|(?-i:fqdn|system-name)  +|system hostname |MF0;)([\w.-]+) *(?:$|[",:]|  )"#;
    let serial = r#"(?:(?:serial[ _-]?(?:number|num|no)?|vendor[ _-]sn|service tag|asset tag)"?[ \t:=]+"?([\w-]{5,})|\b(MT\d{4}[a-z][a-z0-9]{5,})\b)"#;
    let user = r"(?:/home/|/users/|\b(?:user|logname|sudo_user)=|login as: |password for |aaa user )([a-z][\w.-]*)";
    [(Kind::Host, pattern(host)), (Kind::Serial, pattern(serial)), (Kind::User, pattern(user))]
});

/// By name in lower case, except for serial numbers.
#[derive(Default)]
pub(super) struct Identifiers(pub BTreeMap<String, Kind>);

impl Identifiers {
    /// `prose` is whatever else will be redacted, such as notes.
    pub fn of(capture: &Capture, parses: &[Vec<Parsed<'_>>], prose: &[&str]) -> Self {
        let mut found = Self::default();
        for (block, parses) in capture.blocks.iter().zip(parses) {
            if block.named {
                found.host(&block.device);
            } else {
                found.add(&block.device, Kind::Stem);
            }
            parses.iter().for_each(|parsed| found.read_records(parsed));
        }
        let texts = capture.sources.iter().map(|source| source.text.as_str());
        let texts: Vec<&str> = texts.chain(prose.iter().copied()).collect();
        texts.iter().for_each(|text| found.read_labels(text));
        texts.iter().for_each(|text| found.read_domains(text));
        found.add_siblings(&texts, prose);
        found
    }

    fn add(&mut self, word: &str, kind: Kind) {
        let lower = word.to_ascii_lowercase();
        let is_serial = word.contains(|c: char| c.is_ascii_digit()) && word.len() >= 5;
        if word.is_empty() || GENERIC.contains(&&*lower) || kind == Kind::Serial && !is_serial {
            return;
        }
        let known = self.0.entry(if kind == Kind::Serial { word.to_owned() } else { lower });
        known.and_modify(|known| *known = kind.min(*known)).or_insert(kind);
    }

    fn is_host(&self, name: &str) -> bool {
        self.0.get(&names::short(name).to_ascii_lowercase()) == Some(&Kind::Host)
    }

    fn host(&mut self, name: &str) {
        let name = name.trim_end_matches(['.', '…']);
        if names::is_valid(name) && name.parse::<IpAddr>().is_err() {
            let (short, domain) = name.split_once('.').unwrap_or((name, ""));
            self.add(short, Kind::Host);
            self.domain(domain);
        }
    }

    fn domain(&mut self, domain: &str) {
        let is_suffix = |label: &&str| TOP_LEVEL.contains(&&*label.to_ascii_lowercase());
        let mut labels = domain.rsplit('.').skip_while(|label| is_suffix(label) || label.len() < 3);
        self.add(labels.next().unwrap_or_default(), Kind::Organisation);
        labels.for_each(|label| self.add(label, Kind::Subdomain));
    }

    fn read_records(&mut self, parsed: &Parsed<'_>) {
        for record in &parsed.records {
            self.host(record.device.as_deref().unwrap_or_default());
            for entry in &record.entries {
                let Value::Text(text) = &entry.value else { continue };
                match entry.field {
                    Field::Hostname | Field::NeighbourName | Field::CheckPeer | Field::TestPeer => {
                        self.host(text);
                    }
                    Field::Description if matches!(record.subject, Subject::IbNode(_)) => {
                        self.host(text.split(' ').next().unwrap_or_default());
                    }
                    Field::Serial => self.add(text, Kind::Serial),
                    Field::Other if entry.label.ends_with("domain") => self.domain(text),
                    _ => {}
                }
            }
        }
    }

    fn read_labels(&mut self, text: &str) {
        for (kind, pattern) in LABELLED.iter() {
            for word in
                pattern.captures_iter(text).filter_map(|found| found.iter().flatten().nth(1))
            {
                match kind {
                    Kind::Host => self.host(word.as_str()),
                    _ => self.add(word.as_str(), *kind),
                }
            }
        }
        for found in ACCOUNT.captures_iter(text) {
            let (user, place) = (&found[1], found[2].trim_end_matches('.'));
            // `vlan10@bond0` is an interface.
            if found.get(3).is_some() || self.is_host(place) {
                self.host(place);
            } else if place.parse::<IpAddr>().is_err() && !has_top_level(place) {
                continue;
            }
            self.add(user, Kind::User);
        }
    }

    fn read_domains(&mut self, text: &str) {
        for name in DOTTED.find_iter(text).map(|found| found.as_str()) {
            let labels = name.split('.').count();
            let is_file = [".log", ".txt", ".json", ".gz", ".xz"].iter().any(|e| name.ends_with(e));
            if labels > 2 && (has_top_level(name) || self.is_host(name) && !is_file) {
                let is_vendor = name.ends_with(".nvidia.com") || name.ends_with(".mellanox.com");
                if !is_vendor {
                    self.host(name);
                }
            } else if has_top_level(name) {
                self.domain(name);
            }
        }
    }

    /// `gpu0999` is a host if `gpu0101` is, though nothing in the evidence says so.
    fn add_siblings(&mut self, texts: &[&str], prose: &[&str]) {
        let shape =
            |name: &str| name.to_ascii_lowercase().replace(|c: char| c.is_ascii_digit(), "0");
        let hosts = self.0.iter().filter(|(name, kind)| **kind == Kind::Host && name.len() > 3);
        let shapes: HashSet<String> = hosts.map(|(name, _)| shape(name)).collect();
        let words: HashSet<&str> =
            texts.iter().flat_map(|text| NUMBERED.find_iter(text)).map(|m| m.as_str()).collect();
        for word in words {
            let starts = word.match_indices('-').map(|(at, _)| at + 1).chain([0]);
            let ends = || word.match_indices('-').map(|(at, _)| at).chain([word.len()]);
            let parts = starts.take(8).flat_map(|at| ends().filter_map(move |to| word.get(at..to)));
            for part in parts.take(64).filter(|part| shapes.contains(&shape(part))) {
                self.add(part, Kind::Host);
            }
        }
        for word in prose.iter().flat_map(|text| NUMBERED.find_iter(text)).map(|m| m.as_str()) {
            if names::is_evident(word) && !word.split('-').any(|part| self.is_host(part)) {
                self.add(word, Kind::Host);
            }
        }
    }
}

fn has_top_level(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, last)| TOP_LEVEL.contains(&&*last.to_ascii_lowercase()))
}
