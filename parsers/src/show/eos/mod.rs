//! Arista EOS.

pub mod config;
mod json;
pub mod tables;

pub use json::{is_json, read_json};

use super::config::small;
use super::ports::Os;
use crate::output::Output;
use crate::text::{self, Line};
use crate::{Field, Subject, Value, number};

/// `show qos interfaces`. A queue's row ends in `L` for ECN, `W` for WRED or `D` for neither.
pub fn port_qos<'a>(out: &mut Output<'a, '_>, lines: &[Line<'a>], os: Os) {
    for line in lines {
        let (text, at) = (line.trimmed(), line.number);
        if let Some(port) = text.strip_suffix(':').and_then(|name| os.port(name)) {
            out.about_port(port, at);
        } else if let Some(("Trust Mode", mode)) = line.pair(':') {
            out.put_text(Field::Trust, "Trust Mode", config::trust(&text::lower(mode)), at);
        } else if let (Some(queue), Some(mode @ ("L" | "W" | "D"))) =
            (small(text::first_word(text)), text.rsplit(' ').next())
        {
            out.put_at((Field::EcnEnabled, queue), "ECN/WRED", Value::Flag(mode == "L"), at);
            out.put_at((Field::RedEnabled, queue), "ECN/WRED", Value::Flag(mode == "W"), at);
        }
    }
}

/// `show interfaces transceiver`. Each lane has a row, named as if it were a port, so only the
/// command can say whose they are.
pub fn optics<'a>(out: &mut Output<'a, '_>, lines: &[Line<'a>], os: Os) {
    let port = out.argument(|command| os.typed_port(command));
    let field = if port.is_some() { Field::RxPower } else { Field::Other };
    out.about(port.map_or(Subject::Switch, Subject::Port));
    out.recognise();
    let rows = lines.iter().filter(|line| os.port(text::first_word(line.text)).is_some());
    for (lane, line) in (0..u16::MAX).zip(rows) {
        if let Some((power, _)) =
            line.text.split_ascii_whitespace().nth(5).and_then(number::leading)
        {
            out.put_at((field, lane), "Rx Power", Value::Number(power), line.number);
        }
    }
}
