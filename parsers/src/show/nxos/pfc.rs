//! `show interface priority-flow-control`, in brief and in detail.

use crate::output::Output;
use crate::show::ports::Os;
use crate::text::{self, Line};
use crate::{Field, Value, grammar};

/// The bitmap is hexadecimal: `(8)` is priority 3, and `(20)` priority 5.
fn priorities(bitmap: &str) -> Option<Value<'static>> {
    let digits = bitmap.strip_prefix('(')?.strip_suffix(')')?;
    Some(Value::Set(u8::from_str_radix(digits, 16).ok()?.into()))
}

/// A row that `| include` has parted from its heading.
pub fn is_row(line: &str) -> bool {
    let mut words = line.split_ascii_whitespace().skip(1);
    matches!((words.next(), words.next()), (Some("Auto" | "On" | "Off"), Some("On" | "Off")))
}

/// `Auto Off` is PFC off: only the operational state counts.
pub fn summary<'a>(out: &mut Output<'a, '_>, lines: &[Line<'a>], os: Os) {
    out.recognise();
    for line in lines {
        let words = line.text.split_ascii_whitespace().collect::<Vec<_>>();
        let Some(port) = os.port(words[0]) else { continue };
        let (mode, set, received, sent) = match words[1..] {
            [mode, "Off", received, sent] => (mode, Some(Value::Set(0)), received, sent),
            [mode, "On", bitmap, received, sent] => (mode, priorities(bitmap), received, sent),
            _ => {
                out.misfit(line.number, "a port's row lacks its PFC state or a count");
                continue;
            }
        };
        out.about_port(port, line.number);
        out.put_text(Field::PfcMode, "Mode", text::lower(mode), line.number);
        out.put_expected(Field::PfcPriorities, "Oper(VL bmap)", set, line.number);
        out.put_count(Field::RxPauseFrames, "RxPPP", received, line.number);
        out.put_count(Field::TxPauseFrames, "TxPPP", sent, line.number);
    }
}

pub fn detail<'a>(out: &mut Output<'a, '_>, lines: &[Line<'a>], os: Os) {
    let mut is_ours = false;
    for [line, next] in
        lines.array_windows().map(|[a, b]| [a, b]).chain(lines.last().map(|it| [it, it]))
    {
        let at = line.number;
        if next.trimmed().starts_with("Admin Mode") && at != next.number {
            let port = os.port(line.trimmed());
            is_ours = port.is_some();
            port.into_iter().for_each(|port| out.about_port(port, at));
        }
        match line.pair(':').or_else(|| line.pair('|')).filter(|_| is_ours) {
            Some(("Admin Mode", mode)) => {
                out.put_text(Field::PfcMode, "Admin Mode", text::lower(mode), at)
            }
            Some(("Oper Mode", "Off")) => {
                out.put(Field::PfcPriorities, "Oper Mode", Value::Set(0), at)
            }
            Some(("VL bitmap", bitmap)) if let Some(set) = priorities(bitmap) => {
                out.put(Field::PfcPriorities, "VL bitmap", set, at);
            }
            Some((way @ ("Rx" | "Tx"), counts)) => {
                let field = if way == "Rx" { Field::RxPauseFrames } else { Field::TxPauseFrames };
                let counts: Vec<_> =
                    counts.split('|').filter_map(|it| grammar::counter(it.trim_ascii())).collect();
                match counts.len() {
                    8 => (0..).zip(counts).for_each(|(it, count)| {
                        out.put_at((field, it), way, Value::Count(count), at)
                    }),
                    _ => out.misfit(at, "the row does not give all eight priorities"),
                }
            }
            Some((key, value)) => out.keep(key, value, at),
            None => {}
        }
    }
}
