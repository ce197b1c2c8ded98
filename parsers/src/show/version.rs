//! `show version` and `show hostname`.

use super::ports::Os;
use crate::output::Output;
use crate::text::Line;
use crate::{Field, Subject};

/// Enterprise SONiC's shell has the community's `show version` too.
pub fn system(os: Os, lines: &[Line]) -> Os {
    if os == Os::Sonic && lines[0].text.contains("Enterprise") { Os::Enterprise } else { os }
}

pub fn read<'a>(out: &mut Output<'a, '_>, lines: &[Line<'a>], _: Os) {
    out.about(Subject::Switch);
    out.recognise();
    for line in lines {
        let (text, number) = (line.trimmed(), line.number);
        let whole = [
            ("Arista ", Field::Model),
            ("cisco ", Field::Model),
            ("Processor Board ID ", Field::Serial),
        ];
        if let Some((start, field)) = whole.into_iter().find(|(start, _)| text.starts_with(start)) {
            let value = &text[start.len()..];
            out.put_text(
                field,
                start.trim_end(),
                value.split(" Chassis").next().unwrap_or(value),
                number,
            );
            continue;
        }
        let Some((key, value)) = line.pair(':') else { continue };
        match key {
            "SONiC Software Version"
            | "Software Version"
            | "Software image version"
            | "NXOS"
            | "system" => {
                out.put_text(Field::Release, key, release(value), number);
            }
            "Hostname" | "Device name" => out.put_text(Field::Hostname, key, value, number),
            "Serial Number" | "Serial number" => out.put_text(Field::Serial, key, value, number),
            "HwSKU" => out.put_text(Field::Model, key, value, number),
            "ASIC" => out.put_text(Field::Asic, key, value, number),
            "Kernel" => out.put_text(Field::Kernel, key, value, number),
            _ => out.keep(key, value, number),
        }
    }
}

/// `202411.803117-9c4b` from `SONiC.202411.803117-9c4b`, and `10.4(5)` from `version 10.4(5) [M]`.
fn release(text: &str) -> &str {
    let starts = ["SONiC.", "SONiC-OS-", "version "];
    let bare = starts.iter().find_map(|start| text.strip_prefix(start)).unwrap_or(text);
    crate::text::first_word(bare)
}
