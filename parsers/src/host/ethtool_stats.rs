//! `ethtool -S`, on a NIC or a switch port.

use std::cell::LazyCell;

use super::ethtool::{Counter, counter};
use super::loose::Loose;
use super::wrapping::{self, Margin, NOT_A_COUNT};
use super::{broadcom, counter_names, names};
use crate::output::Output;
use crate::reader::{LineContext, Match, Reader};
use crate::text::{self, Line};
use crate::{Entry, Field, Subject, Value};

const HEADING: &str = "NIC statistics:";

pub static READER: Reader = Reader {
    view: "ethtool-stats",
    command: |command| command.is(&["ethtool"]) && command.has(&["-S", "--statistics"]),
    detect,
    read,
};

fn detect(context: &LineContext) -> Match {
    match counter(context.line) {
        None => Match::None,
        Some(Counter { count: None, .. }) => {
            Match::Opens.when(context.line.loose_starts_with(HEADING))
        }
        Some(Counter { name, .. }) if counter_names::is_distinctive(name) => Match::Belongs,
        Some(Counter { name, is_plain, .. }) => {
            Match::Fits.when(!name.starts_with('/') && (is_plain || counter_names::is_name(name)))
        }
    }
}

fn read(out: &mut Output) {
    let target = names::ethtool_target(out);
    out.about(names::interface(target.clone()));
    let text = out.text();
    let counts_symbols = LazyCell::new(|| text.contains("rx_pcs_symbol_err"));
    let is_broadcoms = LazyCell::new(|| broadcom::is_ethtool_dump(text));
    let (mut pfc, mut margin) = (PfcEvidence::default(), Margin::default());
    let mut end_of_name = None;
    for line in out.lines() {
        let found = counter(line.trimmed());
        let Some(Counter { name, value, count: Some(count), is_plain }) = found else {
            if line.trimmed().loose_starts_with(HEADING) {
                pfc.heading = Some(line.number);
            } else {
                let is_unfit = note_if_unfit(out, &mut margin, line, found.as_ref());
                end_of_name = (is_unfit && found.is_none()).then_some(line.number + 1);
                pfc.elided |= is_unfit || text::is_elision(line.text);
            }
            continue;
        };
        let is_prose = !is_plain && !counter_names::is_name(name);
        if is_prose || end_of_name == Some(line.number) && line.indent() == 0 {
            continue;
        }
        if is_plain {
            margin.note(line, value);
        }
        if name.starts_with("HwIf") && !matches!(out.record().subject, Subject::Port(_)) {
            out.record().subject = Subject::Port(target.clone().unwrap_or_default());
        }
        let (field, index) = match name {
            // Frames lost to bad symbols stand in where the symbols themselves are not counted.
            "rx_symbol_err_phy" if !*counts_symbols => (Field::SymbolErrors, None),
            _ if let Some(field) = broadcom::whole_port(name).filter(|_| *is_broadcoms) => {
                (field, None)
            }
            _ => counter_names::ethtool(name),
        };
        let entry = Entry { index, ..Entry::new(field, name, Value::Count(count), line.number) };
        pfc.note(&entry);
        out.add(entry);
    }
    margin.close(out);
    if let Some(entry) = pfc.priorities().filter(|_| !out.is_filtered()) {
        out.add(entry);
    }
}

/// Whether a line that gave no count is a damaged counter, rather than prose.
fn note_if_unfit(
    out: &mut Output,
    margin: &mut Margin,
    line: Line,
    found: Option<&Counter>,
) -> bool {
    let name = found.map_or(line.trimmed(), |found| found.name);
    match found.map_or("", |found| found.value) {
        "" if counter_names::is_digits(name) => {
            wrapping::doubt_last_value(out, line);
            return false;
        }
        _ if !counter_names::is_name(name) => return false,
        // An interface's name, echoed before its counters.
        "" if line.indent() == 0 && !counter_names::is_distinctive(name) => return false,
        "" => margin.cut_short(out, line),
        _ => out.misfit(line.number, NOT_A_COUNT),
    }
    true
}

/// mlx5 lists a priority's pause counters only while PFC is on for it. They come after the
/// traffic counters of all eight priorities and before the storm and module counters, so a
/// dump shows their absence only if it holds both of those.
#[derive(Default)]
struct PfcEvidence {
    heading: Option<u32>,
    elided: bool,
    with_traffic: u8,
    with_pause: u8,
    first_pause_line: Option<u32>,
    passed_pause: bool,
}

impl PfcEvidence {
    #[inline]
    fn note(&mut self, entry: &Entry) {
        match (entry.field, entry.index) {
            (Field::RxClassBytes, Some(priority)) => self.with_traffic |= 1 << priority,
            (Field::RxPauseFrames, Some(priority)) => {
                self.with_pause |= 1 << priority;
                self.first_pause_line.get_or_insert(entry.line);
            }
            _ if self.with_traffic == u8::MAX && !self.passed_pause => {
                let later = ["tx_pause_storm", "module_", "ch0_"];
                self.passed_pause = later.iter().any(|start| entry.label.starts_with(start));
            }
            _ => {}
        }
    }

    fn priorities(&self) -> Option<Entry<'static>> {
        let heading = self.heading.filter(|_| self.passed_pause && !self.elided)?;
        // With no pause counter to cite, the proof is the whole dump.
        let line = self.first_pause_line.unwrap_or(heading);
        let set = Value::Set(self.with_pause.into());
        Some(Entry::new(Field::PfcPriorities, "priorities with pause counters", set, line))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Status;
    use crate::testing::{count, read, read_all, set};

    fn dump(pause: &str) -> String {
        let traffic: String = (0..8).map(|p| format!("     rx_prio{p}_bytes: {p}0\n")).collect();
        format!("NIC statistics:\n{traffic}{pause}     tx_pause_storm_error_events: 0\n")
    }

    #[test]
    fn a_whole_dump_shows_which_priorities_have_pfc() {
        let with = dump("     rx_prio5_pause: 7\n     rx_prio5_pause_duration: 90\n");
        let record = &read("ethtool -S eth2", &with).records[0];
        assert_eq!(record.get(Field::PfcPriorities), set(&[5]));
        assert_eq!(record.get_at(Field::RxPauseTime, 5), count(90));
        assert_eq!(read("", &dump("")).records[0].get(Field::PfcPriorities), set(&[]));
    }

    #[test]
    fn a_dump_with_no_pause_counters_is_cited_by_its_heading() {
        let text = dump("");
        let entries = &read("ethtool -S eth2", &text).records[0].entries;
        assert_eq!(entries.iter().find(|e| e.field == Field::PfcPriorities).unwrap().line, 0);
    }

    #[test]
    fn a_filtered_or_shortened_dump_does_not() {
        let pfc = |command, text: &str| {
            read(command, text).records[0].get(Field::PfcPriorities).is_some()
        };
        assert!(!pfc("ethtool -S eth2 | grep -v pause:", &dump("")));
        assert!(!pfc("ethtool -S eth2", &dump("...\n")));
        assert!(!pfc("ethtool -S eth2", dump("").split("     tx_pause").next().unwrap()));
    }

    #[test]
    fn a_loop_names_each_interface_in_turn() {
        let text =
            "  rx_prio3_pause: 1\n  tx_prio3_pause: 2\n  rx_prio3_pause: 3\n  tx_prio3_pause: 4\n";
        let all = read_all("for i in eth0 eth1; do ethtool -S $i | grep pause; done", text);
        assert_eq!(all[1].records[0].subject, names::interface(Some("eth1".into())));
        assert_eq!(all[1].records[0].get_at(Field::TxPauseFrames, 3), count(4));

        let short = read_all("for i in eth0 eth1 eth2; do ethtool -S $i | grep pause; done", text);
        assert_eq!(short[1].records[0].subject, names::interface(None));
    }

    #[test]
    fn a_switch_port_is_known_by_its_counters() {
        let record = &read("", "HwIfInOctets: 5\nHwIfOutPfc3Pkt: 9\n").records[0];
        assert_eq!(record.subject, Subject::Port("".into()));
        assert_eq!(record.get_at(Field::TxPauseFrames, 3), count(9));
    }

    #[test]
    fn separators_and_remarks_leave_the_count_as_it_is() {
        for value in
            ["90,000", "90.000", "90'000", "90 000", "90000  <-- note: rising", "90000 (was 4)"]
        {
            let text = format!("NIC statistics:\n\trx_crc_errors_phy :\t{value}\n");
            let parsed = read("ethtool -S eth2", &text);
            let found = (parsed.status, parsed.records[0].get(Field::CrcErrors));
            assert_eq!(found, (Status::Read, count(90_000)), "{value}");
        }
    }

    #[test]
    fn a_value_that_is_no_count_is_named() {
        let parsed = read("ethtool -S eth2", "  rx_prio3_pause: 4\n  rx_crc_errors_phy: 1.2M\n");
        assert_eq!(
            (parsed.status, parsed.records[0].get(Field::CrcErrors)),
            (Status::Partial, None)
        );
        assert!(parsed.message.unwrap().contains(NOT_A_COUNT));
    }

    #[test]
    fn a_wrapped_or_clipped_number_is_not_firm() {
        for text in [
            "  rx_prio3_pause: 4\n  rx_prio3_bytes: 123456\n789\n",
            "  rx_prio3_pause: 4\n  rx_prio3_bytes: 123456\n  rx_vport_rdma_unicast_\n",
            "  rx_prio3_pause: 4\n  rx_prio3_bytes: 123456\n  rx_prio3_packets: 1234\n  rx_packets_phy1: 12345\n",
        ] {
            let parsed = read("ethtool -S eth2", text);
            let partial = |field| parsed.records[0].entry(field, Some(3)).unwrap().partial;
            let found =
                (parsed.status, partial(Field::RxPauseFrames), partial(Field::RxClassBytes));
            assert_eq!(found, (Status::Partial, false, true), "{text}");
        }
    }

    #[test]
    fn zeros_that_end_at_the_edge_are_no_sign_of_clipping() {
        let text = "  outbound_pci_stalled_wr_events: 0\n  rx_prio3_pause_duration: 51234567\n  rx_prio3_pause_transition: 712345\n";
        assert_eq!(read("ethtool -S eth2", text).status, Status::Read);
    }

    #[test]
    fn the_counters_of_any_driver_are_kept_under_their_names() {
        let text = "NIC statistics:\n  [0]: rx_ucast_packets: 7\n  rx_fcs_err_frames: 12\n  TSO pkts tx: 3\n";
        let parsed = read("ethtool -S eth2", text);
        let kept: Vec<_> =
            parsed.records[0].entries.iter().map(|e| (&*e.label, e.value.number())).collect();
        let printed =
            [("[0]: rx_ucast_packets", 7.0), ("rx_fcs_err_frames", 12.0), ("TSO pkts tx", 3.0)];
        assert_eq!(kept, printed.map(|(name, count)| (name, Some(count))));
        assert_eq!(parsed.records[0].subject, names::interface(Some("eth2".into())));
    }
}
