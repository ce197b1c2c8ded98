//! Reads files, folders and standard input.

use std::path::{Path, PathBuf};

use super::{Block, Capture, Outcome, Output, Skipped, Source};

#[derive(Debug, Clone, Default)]
pub struct LoadOptions {
    /// `(FILE, NAME)`: the device behind the output in FILE that names none.
    pub devices: Vec<(String, String)>,
}

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("--device {0}=...: no input has that name")]
    NoSuchInput(String),
}

/// Reads every path. One that cannot be used is listed in [`Capture::skipped`].
pub fn load(paths: &[PathBuf], _options: &LoadOptions) -> Result<Capture, LoadError> {
    let mut capture = Capture::default();
    let found = paths.iter().flat_map(|path| walkdir::WalkDir::new(path).sort_by_file_name());
    for entry in found.flatten().filter(|entry| !entry.file_type().is_dir()) {
        let path = entry.path().display().to_string();
        match std::fs::read_to_string(entry.path()) {
            Ok(text) => capture.extend(from_text(&path, &text)),
            Err(error) => capture.skipped.push(Skipped { path, line: 1, cause: error.to_string() }),
        }
    }
    Ok(capture)
}

/// Reads text as if it were the file at `path`.
pub fn from_text(path: &str, text: &str) -> Capture {
    let stem = Path::new(path).file_stem().unwrap_or_default().to_string_lossy();
    let mut blocks: Vec<Block> = Vec::new();
    let mut end = 0;
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        let start = end;
        end += line.len();
        let prompt = line.split_once("$ ").or_else(|| line.split_once("~# "));
        if prompt.is_some() || blocks.is_empty() {
            let host = prompt.and_then(|(left, _)| left.split_once('@')?.1.split(':').next());
            let (from, first_line) = if prompt.is_some() { (end, number + 1) } else { (start, 1) };
            blocks.push(Block {
                source: 0,
                line: number,
                device: host.unwrap_or(&stem).to_owned(),
                named: host.is_some(),
                command: prompt.map(|(_, command)| command.trim().to_owned()),
                time: None,
                duration: None,
                outcome: Outcome::Unknown,
                phase: None,
                output: Output::Span { bytes: from..end, first_line },
                cut: false,
            });
        } else if let Some(Block { output: Output::Span { bytes, .. }, .. }) = blocks.last_mut() {
            bytes.end = end;
        }
    }
    let sources = vec![Source { path: path.to_owned(), text: text.to_owned() }];
    Capture { sources, blocks, ..Capture::default() }
}
