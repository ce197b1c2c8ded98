//! Lays a capture out as plain text files, by device and phase.

use std::collections::{HashMap, HashSet};

use crate::capture::manifest::{RAW, sha256};
use crate::capture::writer::{header, safe_name, unused_file_name, write_entry};
use crate::capture::{self, Block, Capture, Entry};

/// The capture as it will be read from the bundle, each source being one member.
///
/// Files of the input stay apart and in order, since untimed readings have nothing else to go by.
pub fn lay_out(capture: &Capture) -> Capture {
    let mut files: Vec<Vec<&Block>> = Vec::new();
    let mut open: HashMap<(usize, &str, bool), usize> = HashMap::new();
    for block in &capture.blocks {
        let key = (block.source, block.device.as_str(), block.named);
        match open.get(&key).map(|&file| &mut files[file]) {
            Some(file) if file[0].phase == block.phase => file.push(block),
            _ => {
                open.insert(key, files.len());
                files.push(vec![block]);
            }
        }
    }
    let mut folders: HashMap<String, (String, usize)> = HashMap::new();
    let mut taken = HashSet::new();
    let mut laid_out = Capture::default();
    for blocks in files {
        let Block { device, phase, .. } = blocks[0];
        let (folder, count) = folders.entry(device.to_lowercase()).or_insert_with(|| {
            (unused_file_name(device, "", &mut taken).trim_end_matches('.').to_owned(), 0)
        });
        *count += 1;
        let phase = phase.as_deref().map_or(String::new(), |name| format!("_{}", safe_name(name)));
        let path = format!("{RAW}{folder}/{folder}_{count:02}{phase}.log");
        laid_out.extend(capture::from_text(&path, &text_of(capture, &blocks)));
    }
    laid_out
}

fn text_of(capture: &Capture, blocks: &[&Block]) -> String {
    let is_free = |marker: &String| !blocks.iter().any(|b| capture.output(b).contains(marker));
    // Not random, so that the same evidence gives the same bundle.
    let hashed = |text: &String| Some(format!("@@{}", &sha256(text.as_bytes())[..8]));
    let marker = std::iter::successors(Some("@@@@".to_owned()), hashed).find(is_free);
    let marker = marker.unwrap_or_default();
    let mut text = header(&marker, &blocks[0].device, blocks[0].named);
    for block in blocks {
        let entry = Entry {
            device: &block.device,
            command: block.command.as_deref(),
            time: block.time,
            duration: block.duration,
            outcome: block.outcome.clone(),
            phase: block.phase.as_deref(),
            output: capture.output(block),
        };
        write_entry(&mut text, &marker, &entry, block.cut);
    }
    text
}
