//! SONiC: the community's commands and databases, and Enterprise SONiC's `sonic-cli`.

mod config_db;
mod counters_db;
pub mod profiles;
pub mod qos;
pub mod tables;

use super::ports::Os;
use super::table::{self, Column};
use super::{name_view, views};
use crate::command::Command;
use crate::host::loose::Loose;
use crate::json::Document;
use crate::output::Output;
use crate::text::Line;
use crate::tree::Node;
use crate::{Entry, Field, FieldKind, Subject, Value};

pub const PROGRAMS: [&str; 8] = [
    "sonic-cfggen",
    "sonic-db-dump",
    "counterpoll",
    "portstat",
    "pfcstat",
    "queuestat",
    "wredstat",
    "intfutil",
];

const CACHED: &str = "Last cached time was ";

pub fn is_cache_line(line: &str) -> bool {
    line.len() > CACHED.len() && line.contains("cached") && line.loose_contains(CACHED)
}

/// `sonic-clear` only saves a snapshot for its user, and later outputs count from that. So two
/// readings compare only if they count from the same one.
pub fn note_cache<'a>(out: &mut Output<'a, '_>, lines: &[Line<'a>]) {
    let is_counter = |entry: &mut Entry| entry.field.kind() == FieldKind::Counter;
    if !out.view.starts_with("sonic-") || !out.entries_mut().any(is_counter) {
        return;
    }
    // With a period, the command prints what moved in it, and no totals.
    if out.command().is_some_and(|command| command.has(&["-p", "--period"])) {
        out.entries_mut()
            .filter(|it| it.field.kind() == FieldKind::Counter)
            .for_each(|it| it.field = Field::Other);
        return;
    }
    let cached =
        lines.iter().find_map(|line| Some((line.text.loose_split_once(CACHED)?.1, line.number)));
    let (since, line) = cached.unwrap_or(("", Entry::TYPED));
    out.about(Subject::Switch);
    out.add_checked(Entry::new(
        Field::CountedSince,
        "Last cached time",
        Value::Text(since.into()),
        line,
    ));
}

/// An output with no heading: rows that `grep` let through, or a table that the switch lacks.
pub fn read_by_command<'a>(out: &mut Output<'a, '_>, lines: &[Line<'a>]) {
    let Some(command) = out.command() else { return };
    if lines.is_empty() {
        return config_db::note_absent(out, command);
    }
    let is_queue = command.has(&["queue"]);
    let (views, heading) = match () {
        () if is_queue && command.has(&["wredcounters"]) => (
            views!("ecn-counters"),
            "Port TxQ WredDrp/pkts WredDrp/bytes EcnMarked/pkts EcnMarked/bytes",
        ),
        () if is_queue && command.has(&["counters"]) && super::asks(command, "queue") => {
            (views!("queue-counters"), "Port TxQ Counter/pkts Counter/bytes Drop/pkts Drop/bytes")
        }
        () => return,
    };
    if lines.iter().any(|line| Os::Sonic.port(crate::text::first_word(line.text)).is_some()) {
        name_view(out, &views, Os::Sonic);
        tables::QUEUES.read_under(out, heading, lines, Os::Sonic);
        note_cache(out, lines);
    }
}

/// An output that is known, and in which nothing bears on the diagnosis.
pub fn keep<'a>(out: &mut Output<'a, '_>, lines: &[Line<'a>], _: Os) {
    out.about(Subject::Switch);
    out.recognise();
    for line in lines.iter().skip(1).filter(|line| !line.text.starts_with('-')) {
        let Some((key, value)) = line.pair(':').or_else(|| line.pair(' ')) else { continue };
        out.other(key, value.trim_start_matches([':', ' ']), line.number);
    }
}

pub fn is_json(head: &str) -> bool {
    let marks = [
        "\"expireat\"",
        "\"dropbytes\"",
        "\"ecnmarkedpacket\"",
        "\"RX_OK\"",
        "\"wred_profile\"",
        "\"pfc_enable\"",
        "_to_tc_map\"",
        "\"green_min_threshold\"",
        "\"lanes\": \"",
        "\"detection_time\"",
        "\"scheduler\": \"",
        "\"DEVICE_METADATA\"",
        "\"BUFFER_P",
        "\"ingress_lossless_pool\"",
    ];
    let mut strings = head.split('"').skip(1).step_by(2).skip(1);
    let is_map = strings.next().zip(strings.next()).is_some_and(|(key, value)| {
        key.parse::<u8>().is_ok() && value.parse::<u8>().is_ok()
            || key.starts_with("Ethernet") && config_db::metres(value).is_some()
    });
    is_map || marks.iter().any(|mark| head.contains(mark))
}

pub fn read_json<'a>(out: &mut Output<'a, '_>, document: &Document<'a>) -> bool {
    let root = document.tree.root();
    let has = |names: &[&str]| root.descendants().take(16).any(|node| names.contains(&node.name()));
    if root.children().any(|child| child.name().starts_with("COUNTERS")) {
        name_view(out, &views!("counters-db"), Os::Sonic);
        counters_db::read(out, root);
    } else if has(&["dropbytes", "ecnmarkedpacket", "RX_OK"]) {
        let views = match (has(&["dropbytes"]), has(&["RX_OK"])) {
            (true, _) => views!("queue-counters"),
            (_, true) => views!("port-counters"),
            _ => views!("ecn-counters"),
        };
        name_view(out, &views, Os::Sonic);
        counters_as_json(out, root);
    } else {
        config_db::read(out, document);
    }
    out.is_recognised()
}

/// What `--json` makes of the tables of ports and of queues.
fn counters_as_json<'a>(out: &mut Output<'a, '_>, root: Node<'_, 'a>) {
    let mut since = None;
    for port in root.children().filter(|port| Os::Sonic.port(port.name()).is_some()) {
        out.about_port(port.key.clone(), port.line);
        since = since.or(port.get("cached_time"));
        let of_queues = port.children().filter_map(|it| Some((it, table::queue(it.name())?)));
        let of_queues = of_queues
            .flat_map(|(queue, number)| queue.children().map(move |it| (it, Some(number))));
        for (cell, index) in port.children().map(|it| (it, None)).chain(of_queues) {
            let mut columns = tables::PORTS.columns.iter().chain(tables::QUEUES.columns);
            let column =
                columns.find(|(name, _)| *name == cell.name()).map_or(Column::Kept, |it| it.1);
            if let Some((field, value)) =
                cell.text().and_then(|it| table::value(Os::Sonic, column, it))
            {
                cell.put(out, field, index, value.into_owned());
            }
        }
        port.keep_rest(out);
    }
    out.about(Subject::Switch);
    let since = since.and_then(Node::word).unwrap_or_default();
    out.add_checked(Entry::new(
        Field::CountedSince,
        "cached_time",
        Value::Text(since),
        Entry::TYPED,
    ));
}

/// The table that `sonic-cfggen -d --var-json TABLE` prints.
fn typed_table<'a>(command: &Command<'a>) -> Option<crate::command::Word<'a>> {
    command.value_of(&["--var-json"])
}
