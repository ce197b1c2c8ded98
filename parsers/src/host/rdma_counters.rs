//! RDMA hardware counters by name alone: `rdma statistic`, `show_counters`, and `grep` run in
//! `hw_counters`.

mod pairs;

use self::pairs::Pairs;
use super::counter_names::{self, ONLY_VPORT};
use super::loose::Loose;
use super::{names, rdma_link};
use crate::command::{Command, literal};
use crate::json;
use crate::output::Output;
use crate::reader::{LineContext, Match, Reader};
use crate::tree::Node;

pub static READER: Reader = Reader {
    view: "rdma-counters",
    command: |command| rdma_link::asks(command, "statistic") || command.is(&["show_counters"]),
    detect,
    read,
};

/// The port in `link mlx5_0/1 ...`. A line with `cntn` counts some queue pairs only.
fn link(line: &str) -> Option<(&str, &str)> {
    let rest = line
        .loose_strip_prefix("link ")
        .filter(|rest| !rest.loose_contains(" state ") && !rest.loose_contains(" cntn "))?;
    Some(rest.loose_split_once(" ").unwrap_or((rest, ""))).filter(|(link, _)| link.contains('/'))
}

/// The number in `Port 1 hw counters:`.
fn port_heading(line: &str) -> Option<&str> {
    line.loose_strip_prefix("Port ")
        .filter(|rest| rest.loose_ends_with(" counters:"))?
        .split_ascii_whitespace()
        .next()
}

fn detect(context: &LineContext) -> Match {
    if link(context.line).is_some() || port_heading(context.line).is_some() {
        return Match::Item;
    }
    if context.json().is_some_and(|head| head.contains("\"duplicate_request\"")) {
        return Match::Opens;
    }
    match pairs::first_name(context.line) {
        Some(name) if counter_names::rdma(name).is_some() => Match::Belongs,
        found => Match::Fits.when(found.is_some()),
    }
}

fn read(out: &mut Output) {
    if counter_names::only_vport(out.text()) {
        return out.misfit(out.first_line(), ONLY_VPORT);
    }
    if let Some(document) = json::read(out) {
        return document.tree.root().children().for_each(|link| read_json(out, link));
    }
    let device = out.argument(|command: &Command| {
        literal(command.operands().last().filter(|_| command.is(&["show_counters"]))?)
    });
    let typed = out.argument(|command| {
        Some(names::rdma_link(&command.value_of(&["link"])?)?.into_owned().into())
    });
    out.about(names::rdma(typed.or(device.clone())));
    let mut pairs = Pairs::default();
    for line in out.lines().filter(|line| !line.text.is_empty()) {
        let text = line.trimmed();
        if let Some((link, rest)) = link(text) {
            pairs.lacks_count(out);
            out.about(names::rdma(names::rdma_link(link)));
            pairs.read(out, line, rest);
        } else if let Some(port) = port_heading(text) {
            out.about(names::rdma(device.clone().map(|device| names::rdma_port(device, port))));
        } else if text.loose_starts_with("link ") {
            break;
        } else {
            pairs.read(out, line, text);
        }
    }
    pairs.close(out);
}

fn read_json<'a>(out: &mut Output<'a, '_>, link: Node<'_, 'a>) {
    let Some(rdma) = rdma_link::json_port(link).filter(|_| link.get("cntn").is_none()) else {
        return;
    };
    out.about(names::rdma(Some(rdma)));
    for counter in link.children() {
        if let Some(field) = counter_names::rdma_in(out.text(), counter.name()) {
            counter.put_quantity(out, field);
        }
    }
    link.keep_rest(out);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{count, read};
    use crate::{Field, Status};

    #[test]
    fn every_layout_gives_the_same_counters() {
        for (command, printed) in [
            ("rdma statistic", "link mlx5_0/1 out_of_buffer 0 packet_seq_err 9 np_cnp_sent 4 \n"),
            ("", "link mlx5_0/1 out_of_buffer 0 packet_seq_err\n9 np_cnp_sent 4\n"),
            ("", "link mlx5_0/1 \n    packet_seq_err 9 \n    np_cnp_sent 4 \n"),
            (
                "rdma stat show link mlx5_0/1 | grep -E 'seq|cnp'",
                "    packet_seq_err 9\n    np_cnp_sent 4\n",
            ),
            ("show_counters mlx5_0", "Port 1 hw counters:\npacket_seq_err: 9\nnp_cnp_sent: 4\n"),
            (
                "rdma -j statistic",
                r#"[{"ifname":"mlx5_0","port":1,"rcvd_seq_err":9,"np_cnp_sent":4}]"#,
            ),
        ] {
            let record = &read(command, printed).records[0];
            assert_eq!(record.subject, names::rdma(Some("mlx5_0".into())), "{printed}");
            assert_eq!(
                (record.get(Field::SequenceNaks), record.get(Field::CnpsSent)),
                (count(9), count(4))
            );
        }
    }

    #[test]
    fn unknown_counters_keep_their_names_and_their_adapter() {
        let record =
            &read("rdma statistic", "link irdma0/1 ip4InDiscards 3 cnpHandled 1,250\n").records[0];
        let kept: Vec<_> = record.entries.iter().map(|e| (&*e.label, e.value.number())).collect();
        assert_eq!(kept, [("ip4InDiscards", Some(3.0)), ("cnpHandled", Some(1250.0))]);
        assert_eq!(record.subject, names::rdma(Some("irdma0".into())));
    }

    #[test]
    fn a_count_split_over_two_lines_is_not_firm() {
        let parsed = read("rdma statistic", "link mlx5_0/1 packet_seq_err 12\n345 np_cnp_sent 4\n");
        assert!(parsed.records[0].entry(Field::SequenceNaks, None).unwrap().partial);
        assert_eq!(
            (parsed.status, parsed.records[0].get(Field::CnpsSent)),
            (Status::Partial, count(4))
        );
    }

    #[test]
    fn vport_counters_alone_are_not_understood() {
        let parsed = read("rdma statistic", "link mlx5_0/1 vport_packet_seq_err 0\n");
        assert_eq!(parsed.status, Status::Unrecognised);
    }
}
