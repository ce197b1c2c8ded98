//! `show queuing interface`, `show queuing pfc-queue` and `show policy-map interface`.

use crate::output::Output;
use crate::show::config::small;
use crate::show::ports::Os;
use crate::text::Line;
use crate::{Entry, Field, Value, grammar};

/// A row of a QoS group's box, by its words. `Byts` is the switch's spelling.
pub fn of_group(words: &[&str]) -> Option<Field> {
    Some(match words {
        ["Tx", "Pkts"] => Field::TxClassPackets,
        ["Tx", "Byts"] => Field::TxClassBytes,
        ["WRED/AFD" | "WRED", "&", "Tail", "Drop", "Pkts"] | ["Dropped", "Pkts"] => {
            Field::TxClassDrops
        }
        ["ECN", "Pkts"] => Field::TxClassMarked,
        ["Q", "Depth", "Byts"] => Field::QueueUsage,
        ["Shutdown"] => Field::WatchdogEvents,
        _ => return None,
    })
}

pub fn read<'a>(out: &mut Output<'a, '_>, lines: &[Line<'a>], os: Os) {
    let typed = out.argument(|command| os.typed_port(command));
    out.about_port(typed.unwrap_or_default(), lines[0].number);
    // A slice's drops are those of many ports together.
    let (mut group, mut is_of_slice) = (None, false);
    for line in lines {
        let at = line.number;
        let words: Vec<&str> =
            line.text.split([' ', '\t', '|']).filter(|it| !it.is_empty()).collect();
        match words[..] {
            ["Egress" | "Ingress", "Queuing", "for", name, ..] | [name] => {
                os.port(name).into_iter().for_each(|port| out.about_port(port, at));
            }
            [name, "Interface", "PFC", "watchdog:", state] if let Some(port) = os.port(name) => {
                out.about_port(port, at);
                out.put(
                    Field::WatchdogEnabled,
                    "PFC watchdog",
                    Value::Flag(state == "[Enabled]"),
                    at,
                );
            }
            ["QOS", "GROUP", number, ref state @ ..] => {
                group = small(number);
                if let Some((group, state)) = group.zip(state.first()) {
                    out.put_at(
                        (Field::WatchdogTripped, group),
                        "QOS GROUP",
                        Value::Flag(*state == "[Shutdown]"),
                        at,
                    );
                }
            }
            [_, "QOS", "GROUP", ..] => group = None,
            ["Per", scope, "Ingress", "Statistics"] => is_of_slice = scope != "Port",
            ["Ingress", "Overflow" | "MMU", "Drop", "Pkts", count] if !is_of_slice => {
                out.put_count(Field::RxBufferDrops, "Ingress Drop Pkts", count, at);
            }
            [cos, _, "Active" | "Inactive", sent, _, received] if let Some(cos) = small(cos) => {
                for (field, label, count) in [
                    (Field::TxPauseFrames, "TxCount", sent),
                    (Field::RxPauseFrames, "RxCount", received),
                ] {
                    put(out, (field, Some(cos)), label, count, at);
                }
            }
            ["Service-policy", "(queuing)", "output:", name] => {
                out.put_text(Field::EcnProfile, "Service-policy", name, at)
            }
            _ if line.trimmed().starts_with('|') => boxed(out, *line, group),
            _ => out.keep("queuing", line.trimmed(), at),
        }
    }
}

/// A row of a box: its label, the unicast count, and the multicast one.
fn boxed<'a>(out: &mut Output<'a, '_>, line: Line<'a>, group: Option<u16>) {
    let mut cells = line.trimmed().split('|').skip(1).map(str::trim_ascii);
    let Some((label, count)) = cells.next().zip(cells.next()) else { return };
    let field = group.and_then(|_| of_group(&label.split_ascii_whitespace().collect::<Vec<_>>()));
    put(out, (field.unwrap_or(Field::Other), group), label, count, line.number);
}

fn put<'a>(
    out: &mut Output<'a, '_>,
    (field, index): (Field, Option<u16>),
    label: &'a str,
    digits: &str,
    line: u32,
) {
    if let Some(count) = grammar::counter(digits) {
        out.add_from(
            digits,
            Entry { index, ..Entry::new(field, label, Value::Count(count), line) },
        );
    }
}
