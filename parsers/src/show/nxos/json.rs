//! What NX-OS prints with `| json`. A `ROW_x` is an object for one row, and a list for several.

use super::queuing;
use crate::output::Output;
use crate::show::config::small;
use crate::show::ports::Os;
use crate::show::{name_view, views};
use crate::tree::Node;
use crate::{Field, Subject, Value, number, text};

pub fn is_json(head: &str) -> bool {
    head.contains("\"TABLE_") || head.contains("\"header_str\"")
}

pub fn read_json<'a>(out: &mut Output<'a, '_>, root: Node<'_, 'a>) -> bool {
    if root.get("header_str").is_some() {
        name_view(out, &views!("version"), Os::Nxos);
        out.about(Subject::Switch);
        let fields = [
            ("nxos_ver_str", Field::Release),
            ("chassis_id", Field::Model),
            ("proc_board_id", Field::Serial),
            ("host_name", Field::Hostname),
        ];
        for (key, field) in fields {
            match root.get(key) {
                Some(node) => node.put_text(out, field, None),
                None => by_line(out, key, field),
            }
        }
    } else if root.children().any(|table| table.name().starts_with("TABLE_")) {
        root.descendants().for_each(|row| port(out, row));
    }
    out.is_recognised()
}

/// The licence comes first, in a string so long that a terminal breaks it, and the JSON with it.
fn by_line(out: &mut Output, key: &'static str, field: Field) {
    for line in out.lines() {
        if let ["", own, _, value, _] = line.trimmed().split('"').collect::<Vec<_>>()[..]
            && own == key
        {
            out.put_text(field, key, value, line.number);
        }
    }
}

fn port<'a>(out: &mut Output<'a, '_>, row: Node<'_, 'a>) {
    let Some(name) = row.get("if_name_str").or(row.get("interface")) else { return };
    let views = match () {
        () if row.get("rx-stats").is_some() => views!("pfc-detail"),
        () if row.get("send_oper").is_some() => views!("link-pause"),
        () if row.get("dir").is_some() => views!("queuing"),
        () => return,
    };
    let Some(port) = name.text().and_then(|name| Os::Nxos.port(name)) else { return };
    name_view(out, &views, Os::Nxos);
    out.about_port(port.into_owned().into(), name.line);
    for node in row.children() {
        let (key, word) = (node.name(), node.text().unwrap_or_default());
        let counted = |field| node.quantity().map(|count| (field, count));
        let flag = |field| node.flag().map(|on| (field, Value::Flag(on)));
        let found = match key.split_once("_ppp_cos_").map_or(key, |(way, _)| way) {
            "rx" | "rx-stats" => counted(Field::RxPauseFrames),
            "tx" | "tx-stats" => counted(Field::TxPauseFrames),
            "rxpause" => counted(Field::RxLinkPauseFrames),
            "txpause" => counted(Field::TxLinkPauseFrames),
            "recv_oper" => flag(Field::LinkPauseRx),
            "send_oper" => flag(Field::LinkPauseTx),
            "admin" => {
                node.word().map(|mode| (Field::PfcMode, Value::Text(text::into_lower(mode))))
            }
            "oper" if word == "Off" => Some((Field::PfcPriorities, Value::Set(0))),
            "cos-list" => number::set(word).map(|set| (Field::PfcPriorities, Value::Set(set))),
            _ => None,
        };
        let index = key.rsplit('_').next().and_then(small);
        found.into_iter().for_each(|(field, value)| node.put(out, field, index, value));
    }
    row.descendants().for_each(|group| queue(out, group));
    row.keep_rest(out);
}

fn queue<'a>(out: &mut Output<'a, '_>, group: Node<'_, 'a>) {
    let Some(index) = group.get("eq-qosgrp").and_then(|it| small(&it.word()?)) else { return };
    for entry in group.descendants() {
        let word = |key| entry.get(key).and_then(Node::text);
        let Some((kind, units)) = word("eq-stat-type").zip(word("eq-stat-units")) else { continue };
        let field = queuing::of_group(&kind.split(' ').chain([units]).collect::<Vec<_>>());
        let value = entry.get("eq-uc-stat-value").and_then(|node| Some((node, node.quantity()?)));
        if let Some((field, (node, count))) = field.zip(value) {
            node.put(out, field, Some(index), count);
        }
    }
}
