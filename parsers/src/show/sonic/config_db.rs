//! The tables of CONFIG_DB: one from `sonic-cfggen`, all as nested JSON, or a dump of the database.

use std::borrow::Cow;

use super::profiles::{self, Pair};
use super::qos::{self, Bindings};
use super::typed_table;
use crate::command::Command;
use crate::json::Document;
use crate::output::Output;
use crate::show::config::{DscpMap, small};
use crate::show::ports::Os;
use crate::show::{name_view, views};
use crate::text::narrow;
use crate::tree::Node;
use crate::{Entry, Field, Subject, Value, number};

struct Row<'t, 'a> {
    name: Cow<'a, str>,
    line: u32,
    fields: Node<'t, 'a>,
}

/// A field that only one table's rows have.
const TELLING: [(&str, &str); 10] = [
    ("wred_profile", "QUEUE"),
    ("scheduler", "QUEUE"),
    ("pfc_enable", "PORT_QOS_MAP"),
    ("dscp_to_tc_map", "PORT_QOS_MAP"),
    ("green_min_threshold", "WRED_PROFILE"),
    ("lanes", "PORT"),
    ("detection_time", "PFC_WD"),
    ("hwsku", "DEVICE_METADATA"),
    ("mode", "BUFFER_POOL"),
    ("26", "DSCP_TO_TC_MAP"),
];

pub fn metres(text: &str) -> Option<Value<'static>> {
    text.strip_suffix('m').and_then(number::count).map(Value::Count)
}

/// Each table that the document holds, with its rows.
fn tables<'t, 'a>(
    out: &Output<'a, '_>,
    root: Node<'t, 'a>,
) -> Vec<(Cow<'t, str>, Vec<Row<'t, 'a>>)> {
    let rows = |table: Node<'t, 'a>| {
        let row =
            |fields: Node<'t, 'a>| Row { name: fields.key.clone(), line: fields.line, fields };
        table.children().map(row).collect()
    };
    let is_table = |name: &str| {
        name.bytes().all(|it| it.is_ascii_uppercase() || it.is_ascii_digit() || it == b'_')
    };
    if root.children().any(|key| key.get("expireat").or(key.get("ttl")).is_some()) {
        let mut tables: Vec<(Cow<str>, Vec<Row>)> = Vec::new();
        for key in root.children() {
            let name = narrow(&key.key, |key| Some(key.split_once('|')?.1));
            let (Some(name), Some(fields)) = (name, key.get("value")) else { continue };
            let table = key.name().split('|').next().unwrap_or_default();
            let row = Row { name, line: key.line, fields };
            match tables.iter_mut().rfind(|(known, _)| known == table) {
                Some((_, rows)) => rows.push(row),
                None => tables.push((table.into(), vec![row])),
            }
        }
        return tables;
    }
    if let Some(typed) = out.argument(typed_table) {
        return vec![(typed.into_owned().into(), rows(root))];
    }
    let is_nested =
        |table: Node| is_table(table.name()) && table.children().any(|row| !row.is_leaf());
    if root.children().any(is_nested) {
        return root.children().map(|table| (table.name().into(), rows(table))).collect();
    }
    let by_field = |field: Node| {
        let told = TELLING.iter().find(|(name, _)| *name == field.name()).map(|(_, table)| *table);
        told.or_else(|| field.text().and_then(metres).map(|_| "CABLE_LENGTH"))
    };
    let told = root.children().flat_map(Node::children).find_map(by_field);
    Vec::from_iter(told.map(|table| (table.into(), rows(root))))
}

pub fn read<'a>(out: &mut Output<'a, '_>, document: &Document<'a>) {
    let root = document.tree.root();
    let tables = tables(out, root);
    let has = |name: &str| tables.iter().any(|(table, _)| table == name);
    let chooses_keys = out.command().is_some_and(|command| command.has(&["-k", "--keys", "-K"]));
    let is_whole = document.complete && !out.is_filtered() && !chooses_keys;
    for (table, rows) in &tables {
        match &**table {
            "QUEUE" => queues(out, rows, is_whole),
            "PORT_QOS_MAP" => port_maps(out, rows, is_whole),
            table => rows.iter().for_each(|row| read_row(out, table, row, is_whole)),
        }
    }
    let is_database = has("PORT") && has("DEVICE_METADATA");
    for table in ["QUEUE", "PORT_QOS_MAP", "PFC_WD"] {
        let global = tables.iter().filter(|(name, _)| name == table).flat_map(|(_, rows)| rows);
        let has_global_map = global.clone().any(|row| row.name == "global");
        if is_whole && (has(table) || is_database && has("BUFFER_POOL")) {
            put_defaults(out, table, has_global_map, root.line);
        }
    }
    let is_typed = out.argument(typed_table).is_some();
    if out.is_recognised() || is_typed || super::is_json(out.text()) {
        name_view(out, &views!("config-db"), Os::Sonic);
        out.recognise();
    }
}

/// `sonic-cfggen` prints nothing for a table that the switch lacks.
pub fn note_absent(out: &mut Output, command: &Command) {
    if let Some(table) = typed_table(command).filter(|_| out.is_whole()) {
        name_view(out, &views!("config-db"), Os::Sonic);
        out.recognise();
        put_defaults(out, &table, false, Entry::TYPED);
    }
}

/// What holds on a port that has no row in the table.
fn put_defaults(out: &mut Output, table: &str, has_global_map: bool, line: u32) {
    out.about(Subject::Switch);
    match table {
        "QUEUE" => out.put(Field::EcnEnabled, "no wred_profile", Value::Flag(false), line),
        "PFC_WD" => out.put(Field::WatchdogEnabled, "no PFC_WD", Value::Flag(false), line),
        "PORT_QOS_MAP" => {
            out.put(Field::PfcPriorities, "no pfc_enable", Value::Set(0), line);
            let trust = if has_global_map { "" } else { "port" };
            out.put_text(Field::Trust, "no dscp_to_tc_map", trust, line);
        }
        _ => {}
    }
}

/// The name in a field that refers to another table. Older releases write `[TABLE|NAME]`.
fn reference<'a>(row: &Row<'_, 'a>, field: &str) -> Option<(Cow<'a, str>, u32)> {
    let node = row.fields.get(field)?;
    let name = narrow(&node.word()?, |text| text.trim_matches(['[', ']']).rsplit('|').next())?;
    Some((name, node.line))
}

/// The ports of a key, which older releases list with commas.
fn ports<'a>(names: &str) -> Vec<Cow<'a, str>> {
    names.split(',').filter_map(|name| Some(Os::Sonic.port(name)?.into_owned().into())).collect()
}

fn queues<'a>(out: &mut Output<'a, '_>, rows: &[Row<'_, 'a>], is_whole: bool) {
    let mut by_port: std::collections::BTreeMap<Cow<str>, (u32, Bindings)> = Default::default();
    for row in rows {
        let mut parts = row.name.rsplit('|');
        let (Some(queues), Some(names)) = (parts.next().and_then(number::set), parts.next()) else {
            continue;
        };
        let bound = reference(row, "wred_profile").or(is_whole.then(|| ("".into(), row.line)));
        for port in ports(names) {
            let (_, bindings) = by_port.entry(port).or_insert((row.line, Bindings::default()));
            (0..8)
                .filter(|queue| queues >> queue & 1 == 1)
                .for_each(|it| bindings[it] = bound.clone());
        }
    }
    for (port, (line, bindings)) in by_port {
        out.about_port(port, line);
        qos::put_bindings(out, bindings, is_whole.then_some(line));
    }
}

fn port_maps<'a>(out: &mut Output<'a, '_>, rows: &[Row<'_, 'a>], is_whole: bool) {
    let has_global = rows.iter().any(|row| row.name == "global");
    for row in rows {
        let is_global = row.name == "global";
        let subjects = ports(&row.name).into_iter().map(Subject::Port);
        for subject in subjects.chain(is_global.then_some(Subject::Switch)) {
            out.about(subject);
            let dscp = reference(row, "dscp_to_tc_map");
            let trust_line = (is_whole && !has_global).then_some(row.line);
            qos::put_maps(out, dscp, reference(row, "dot1p_to_tc_map").map(|it| it.1), trust_line);
            if let Some((name, line)) = reference(row, "tc_to_queue_map") {
                out.put_text(Field::QueueProfile, "tc_to_queue_map", name, line);
            }
            match row.fields.get("pfc_enable") {
                Some(node) => {
                    let set = node
                        .text()
                        .and_then(|it| if it.is_empty() { Some(0) } else { number::set(it) });
                    set.into_iter()
                        .for_each(|set| node.put(out, Field::PfcPriorities, None, Value::Set(set)));
                }
                None if is_whole && !is_global => {
                    out.put(Field::PfcPriorities, "no pfc_enable", Value::Set(0), row.line);
                }
                None => {}
            }
        }
    }
}

fn read_row<'a>(out: &mut Output<'a, '_>, table: &str, row: &Row<'_, 'a>, is_whole: bool) {
    let pair = |node: Node<'_, 'a>| Some((node.key.clone(), node.word()?, node.line));
    let pairs = || -> Vec<Pair> { row.fields.children().filter_map(pair).collect() };
    let numbers = || {
        pairs()
            .into_iter()
            .filter_map(|(key, to, line)| Some((key.parse::<u16>().ok()?, small(&to)?, line)))
    };
    let port = Os::Sonic.port(&row.name).map(|_| row.name.clone());
    match (table, port) {
        ("WRED_PROFILE", _) => {
            profiles::wred(out, (row.name.clone(), row.line), &pairs(), is_whole)
        }
        ("BUFFER_POOL", _) => profiles::pool(out, row.name.clone(), &pairs()),
        ("DSCP_TO_TC_MAP", _) => {
            out.about(Subject::Profile(row.name.clone()));
            let mut map = DscpMap::empty(row.line);
            map.assign(if is_whole { u64::MAX } else { 0 }, 0, row.line);
            numbers()
                .filter(|it| it.0 < 64)
                .for_each(|(dscp, to, line)| map.assign(1 << dscp, to, line));
            map.put(out, "DSCP_TO_TC_MAP");
        }
        ("TC_TO_QUEUE_MAP", _) => {
            out.about(Subject::Profile(row.name.clone()));
            for (class, queue, line) in numbers() {
                out.put_at(
                    (Field::ClassMap, class),
                    "TC_TO_QUEUE_MAP",
                    Value::Count(queue.into()),
                    line,
                );
            }
        }
        ("CABLE_LENGTH", _) => {
            for (port, length, line) in
                pairs().into_iter().filter(|it| Os::Sonic.port(&it.0).is_some())
            {
                out.about_port(port, line);
                out.put_expected(Field::CableLength, "CABLE_LENGTH", metres(&length), line);
            }
        }
        ("DEVICE_METADATA", _) => {
            out.about(Subject::Switch);
            row.fields
                .get("hostname")
                .into_iter()
                .for_each(|it| it.put_text(out, Field::Hostname, None));
        }
        ("PFC_WD", Some(port)) => {
            out.about_port(port, row.line);
            out.put(Field::WatchdogEnabled, "PFC_WD", Value::Flag(true), row.line);
        }
        ("PORT", Some(port)) => port_row(out, port, row),
        ("PORTCHANNEL_MEMBER", _) => {
            let Some((bond, member)) = row.name.split_once('|') else { return };
            out.about_port(member.to_owned().into(), row.line);
            out.put_text(Field::Bond, "PORTCHANNEL_MEMBER", bond.to_owned(), row.line);
        }
        _ => {}
    }
}

fn port_row<'a>(out: &mut Output<'a, '_>, port: Cow<'a, str>, row: &Row<'_, 'a>) {
    out.about_port(port, row.line);
    for node in row.fields.children() {
        match node.name() {
            "alias" => node.put_text(out, Field::Alias, None),
            "mtu" => node.put_quantity(out, Field::Mtu),
            "admin_status" if node.flag() == Some(false) => {
                node.put(out, Field::LinkUp, None, Value::Flag(false))
            }
            "speed" => {
                let megabits = node.quantity().and_then(|it| it.number());
                megabits
                    .into_iter()
                    .for_each(|it| node.put(out, Field::Speed, None, number::plain(it / 1000.0)));
            }
            _ => {}
        }
    }
}
