//! What an `nv show` is about: from its words, or failing that from its keys.

use std::borrow::Cow;

use super::ports;
use crate::Subject;
use crate::command::{Command, Word, literal};
use crate::host::names::is_switch_port;
use crate::tree::Node;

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
    let revision = command.value_of(&["--rev", "-r"]);
    let current =
        revision.is_none_or(|revision| revision == "applied" || revision == "operational");
    if command.program != "nv"
        || !current
        || command.has(&["--pending", "--startup", "-h", "--help"])
    {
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
    !typed.is_empty() && full.starts_with(typed)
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
    PATHS.iter().find_map(|row| fit(row, words))
}

fn fit<'a>(
    &(path, view, key): &(&str, &'static str, &'static str),
    words: &[&Word<'a>],
) -> Option<Topic<'a>> {
    // Most rows differ from the first letter, and splitting them all would show in a large capture.
    if path.as_bytes().first() != words.first()?.as_bytes().first() {
        return None;
    }
    let many = path.starts_with("interface") || path.ends_with("transceiver");
    let subject = if many { Subject::Port("".into()) } else { Subject::Switch };
    let mut topic = Topic { view, key: key.into(), subject, many };
    let mut words = words.iter().copied();
    for step in path.split(' ') {
        let word = words.next()?;
        match step {
            "*" if LISTINGS.contains(&&**word) => return None,
            "*" => {
                topic.many = ports::expand(word).len() > 1;
                topic.subject =
                    Subject::Port(literal(word).filter(|_| !topic.many).unwrap_or_default());
            }
            "+" => topic.subject = profile(literal(word).unwrap_or_default()),
            _ if abbreviates(word, step) => {}
            _ => return None,
        }
    }
    match words.last() {
        Some(last) if LISTINGS.contains(&&**last) && topic.many => {
            let complete = ["brief", "small", "status", "description", "mac"].contains(&&**last);
            topic.view = if view == INTERFACES && !complete { "nv-some-interfaces" } else { view };
        }
        Some(last) if key != "lldp" => topic.key = last.clone(),
        _ => {}
    }
    Some(topic)
}

pub fn profile(name: Word<'_>) -> Subject<'_> {
    if name == "default-global" { Subject::Switch } else { Subject::Profile(name) }
}

/// A key that gives an output away, then its view, its key and whether it describes a port.
const TELLTALES: &[(&str, &str, &str, bool)] = &[
    ("rx-stats", "nv-port-roce-counters", "counters", true),
    ("tx-stats", "nv-port-roce-counters", "counters", true),
    ("rx-roce-stats", "nv-port-roce-counters", "counters", true),
    ("oper-status", "nv-link", "link", true),
    ("auto-negotiate", "nv-link", "link", true),
    ("deadlock-count", "nv-watchdog", "pfc-watchdog", true),
    ("rx-pause-frames", "nv-port-counters", "counters", true),
    ("tx-frames", "nv-port-counters", "counters", true),
    ("rx-frames", "nv-port-counters", "counters", true),
    ("receive", "nv-port-counters", "counters", true),
    ("pool-type", "nv-qos-buffer", "buffer", false),
    ("shared-max", "nv-port-buffer", "buffer", true),
    ("xoff-threshold", "nv-pfc", "pfc", true),
    ("min-th", "nv-ecn", "congestion-control", true),
    ("vendor-pn", "nv-transceiver", "transceiver", true),
    ("remote-port", "nv-lldp", "lldp", true),
    ("asic-model", "nv-platform", "platform", false),
    ("hostname", "nv-system", "system", false),
    ("build-date", "nv-system", "version", false),
];

/// The topic of an output with no command. `many` says that the root's children are ports.
pub fn of_keys<'a>(root: Node<'_, 'a>, many: bool) -> Option<Topic<'a>> {
    let has = |name: &str| root.descendants().any(|node| node.is(name));
    let (view, key, of_port) = if has("congestion-mode")
        || has("switch-prio")
        || has("switch-priorities")
    {
        // Only a port's view names the rows of its maps, and says yes and no.
        let says_yes = root
            .at(&["pfc", "rx-enabled"])
            .and_then(Node::text)
            .is_some_and(|word| word.len() <= 3);
        let lower_case = root.at(&["congestion-control", "congestion-mode"]).and_then(Node::text);
        let of_port = many
            || has("cnp")
            || says_yes
            || lower_case.is_some_and(|mode| mode.starts_with("ecn"));
        if of_port { ("nv-port-roce-status", "status", true) } else { (ROCE, "roce", false) }
    } else if has("type") && (many || root.get("link").is_some()) {
        (if many { INTERFACES } else { "nv-interface" }, "interface", true)
    } else {
        TELLTALES.iter().find(|row| has(row.0)).map(|&(_, view, key, port)| (view, key, port))?
    };
    let subject = if of_port { Subject::Port(Cow::Borrowed("")) } else { Subject::Switch };
    Some(Topic { view, key: key.into(), subject, many })
}

pub fn is_keyed_by_port(root: Node) -> bool {
    let is_port = |node: Node| {
        is_switch_port(&node.key) || node.get("link").is_some() && node.get("type").is_some()
    };
    root.children().all(|node| !node.is_leaf()) && root.children().any(is_port)
}
