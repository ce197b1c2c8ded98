//! What an `nv show` is about, from its words.

use std::sync::LazyLock;

use super::ports;
use crate::Subject;
use crate::command::{Command, Word, literal};

#[derive(Debug, Clone, PartialEq)]
pub struct Topic<'a> {
    pub view: &'static str,
    /// The key that the output lies under, which says what a bare `state` or `rx` means.
    pub key: Word<'a>,
    pub subject: Subject<'a>,
    /// It covers several ports, so its JSON is keyed by port.
    pub many: bool,
}

/// The words after `show`, the view, and its key. `*` is a port and `+` a profile. A typed word
/// may be any prefix, and the first row that fits is taken.
const PATHS: &[(&str, &str, &str)] = &[
    ("interface qos-roce-status", "nv-port-roce-status", "status"),
    ("interface qos-roce-status-pool-map", "nv-port-roce-status", "pool-map"),
    ("interface qos-roce-counters", "nv-port-roce-counters", "counters"),
    ("interface qos-congestion-control", "nv-ecn", "congestion-control"),
    ("interface * qos roce counters", "nv-port-roce-counters", "counters"),
    ("interface * qos roce status", "nv-port-roce-status", "status"),
    ("interface * qos roce", "nv-port-roce-status", "status"),
    ("interface * qos counters", "nv-port-counters", "counters"),
    ("interface * qos congestion-control", "nv-ecn", "congestion-control"),
    ("interface * qos pfc", "nv-pfc", "pfc"),
    ("interface * qos pfc-watchdog", "nv-watchdog", "pfc-watchdog"),
    ("interface * qos link-pause", "nv-link-pause", "link-pause"),
    ("interface * qos mapping", "nv-mapping", "mapping"),
    ("interface * qos buffer", "nv-port-buffer", "buffer"),
    ("interface * qos", QOS, "qos"),
    ("interface * qos-roce-status", "nv-port-roce-status", "status"),
    ("interface * qos-roce-counters", "nv-port-roce-counters", "counters"),
    ("interface * counters", "nv-port-counters", "counters"),
    ("interface * packet-trim", "nv-port-counters", "counters"),
    ("interface * link", "nv-link", "link"),
    ("interface * lldp", "nv-lldp", "lldp"),
    ("interface * transceiver", "nv-transceiver", "transceiver"),
    ("interface * router adaptive-routing", "nv-adaptive-routing", "adaptive-routing"),
    ("interface *", "nv-interface", "interface"),
    ("interface", INTERFACES, "interface"),
    ("qos roce", ROCE, "roce"),
    ("qos buffer", "nv-qos-buffer", "buffer"),
    ("qos pfc +", "nv-pfc", "pfc"),
    ("qos congestion-control +", "nv-ecn", "congestion-control"),
    ("qos link-pause +", "nv-link-pause", "link-pause"),
    ("qos mapping +", "nv-mapping", "mapping"),
    ("qos", QOS, "qos"),
    ("router adaptive-routing", "nv-adaptive-routing", "adaptive-routing"),
    ("platform transceiver *", "nv-transceiver", "transceiver"),
    ("platform transceiver", "nv-transceivers", "transceiver"),
    ("platform hardware", "nv-platform", "platform"),
    ("platform", "nv-platform", "platform"),
    ("system forwarding packet-trim", "nv-packet-trim", "packet-trim"),
    ("system version", "nv-system", "version"),
    ("system", "nv-system", "system"),
];

pub const QOS: &str = "nv-qos";
pub const ROCE: &str = "nv-qos-roce";
pub const INTERFACES: &str = "nv-interfaces";

/// Words that stand where a port could, and choose the columns or rows of a list of ports.
const LISTINGS: &[&str] = &[
    "brief",
    "small",
    "status",
    "detail",
    "details",
    "description",
    "mac",
    "physical",
    "lldp",
    "lldp-detail",
    "counters",
    "carrier-stats",
    "qos-profile",
    "up",
    "down",
    "swps",
    "bonds",
    "bond-members",
    "svi",
    "vrf",
    "neighbor",
    "ber",
    "pluggables",
    "rates",
];

/// The words of an `nv` command, without options. None if it shows anything but the running state.
pub fn words<'c, 'a>(command: &'c Command<'a>) -> Option<Vec<&'c Word<'a>>> {
    if command.program != "nv" {
        return None;
    }
    if !command.args.iter().any(|arg| arg.starts_with('-')) {
        return Some(command.args.iter().collect());
    }
    let revision = command.value_of(&["--rev", "-r"]);
    let current =
        revision.is_none_or(|revision| revision == "applied" || revision == "operational");
    if !current || command.has(&["--pending", "--startup", "-h", "--help"]) {
        return None;
    }
    let valued = ["-o", "--output", "-r", "--rev", "-f", "--filter", "--color", "--paginate"];
    let mut args = command.args.iter();
    let mut words = Vec::with_capacity(command.args.len());
    while let Some(arg) = args.next() {
        if valued.contains(&&**arg) {
            args.next();
        } else if !arg.starts_with('-') {
            words.push(arg);
        }
    }
    Some(words)
}

pub fn abbreviates(typed: &str, full: &str) -> bool {
    // Most differ at once, which is quicker to see than to compare them.
    typed.bytes().next().is_some_and(|first| full.bytes().next() == Some(first))
        && full.starts_with(typed)
}

pub fn of_command<'a>(command: &Command<'a>) -> Option<Topic<'a>> {
    let mut words = words(command)?;
    let joined = command
        .args
        .iter()
        .find_map(|arg| arg.strip_prefix("--view="))
        .map(|view| Word::from(view.to_owned()));
    words.extend(&joined);
    let (verb, words) = words.split_first()?;
    if verb.len() < 2 || !abbreviates(verb, "show") {
        return None;
    }
    let (steps, view, key) = STEPS.iter().find(|(steps, ..)| fits(steps, words))?;
    Some(topic(steps, view, key, words))
}

type Steps = Vec<&'static str>;

static STEPS: LazyLock<Vec<(Steps, &str, &str)>> = LazyLock::new(|| {
    PATHS.iter().map(|&(path, view, key)| (path.split(' ').collect(), view, key)).collect()
});

fn fits(steps: &[&str], words: &[&Word]) -> bool {
    // Paths differ most at their ends.
    steps.len() <= words.len()
        && steps.iter().zip(words).rev().all(|(&step, word)| match step {
            "*" => !LISTINGS.contains(&&***word),
            "+" => true,
            _ => abbreviates(word, step),
        })
}

fn topic<'a>(
    steps: &[&str],
    view: &'static str,
    key: &'static str,
    words: &[&Word<'a>],
) -> Topic<'a> {
    let many = steps[0] == "interface" || key == "transceiver";
    let subject = if many { Subject::Port("".into()) } else { Subject::Switch };
    let mut topic = Topic { view, key: key.into(), subject, many };
    for (&step, word) in steps.iter().zip(words) {
        if step == "*" {
            topic.many = ports::expand(word).len() > 1;
            topic.subject =
                Subject::Port(literal(word).filter(|_| !topic.many).unwrap_or_default());
        } else if step == "+" {
            topic.subject = profile(literal(word).unwrap_or_default());
        }
    }
    match words[steps.len()..].last().copied() {
        Some(last) if LISTINGS.contains(&&**last) && topic.many => {
            let complete = ["brief", "small", "status", "description", "mac"].contains(&&**last);
            topic.view = if view == INTERFACES && !complete { "nv-some-interfaces" } else { view };
        }
        Some(last) if key != "lldp" => topic.key = last.clone(),
        _ => {}
    }
    topic
}

pub fn profile(name: Word<'_>) -> Subject<'_> {
    if name == "default-global" { Subject::Switch } else { Subject::Profile(name) }
}
