//! The summaries of port channels, in which a bond's members may run on over several lines.

use super::ports::Os;
use crate::output::Output;
use crate::text::Line;
use crate::{Field, Value};

pub fn read<'a>(out: &mut Output<'a, '_>, lines: &[Line<'a>], os: Os) {
    out.recognise();
    let mut bond = None;
    for line in lines {
        for word in line.text.split_ascii_whitespace() {
            let (name, flags) = word.split_once('(').unwrap_or((word, ""));
            if let Some(name) = os.bond(name) {
                out.about_port(name.clone(), line.number);
                bond = Some(name);
            } else if let Some((member, bond)) = os.port(name).zip(bond.clone()) {
                out.about_port(member, line.number);
                out.put(Field::Bond, "Ports", Value::Text(bond), line.number);
                out.other("flags", flags.trim_end_matches(')'), line.number);
            }
        }
    }
}
