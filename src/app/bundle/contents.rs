//! Gathers what goes into a bundle.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::Args;
use crate::bundle::Ticket;
use crate::capture::limits::FILE_BYTES;
use crate::capture::manifest::is_map;
use crate::capture::{self, Capture};
use crate::ticket::pack::Contents;

/// Leaves room for the rest, so that `replay` can open the bundle.
const ATTACHED_BYTES: u64 = FILE_BYTES - (64 << 20);

pub(super) fn gather(args: &Args) -> anyhow::Result<Contents> {
    let attachments = read_attachments(&args.attachments)?;
    let mut capture = args.devices.load(&args.paths)?;
    label_phases(&mut capture, &args.phases)?;
    let ticket = Ticket {
        number: args.ticket.clone(),
        impact: args.impact.clone(),
        reproducer: args.reproducer.clone(),
        notes: args.notes.clone(),
    };
    Ok(Contents { capture, ticket, between: args.between.clone(), attachments })
}

fn read_attachments(paths: &[PathBuf]) -> anyhow::Result<Vec<(String, Vec<u8>)>> {
    let mut total = 0;
    let mut read = |path: &Path| {
        let about = std::fs::metadata(path)?;
        ensure!(about.is_file(), "it is not a file; pack a folder first");
        total += about.len();
        let limit = ATTACHED_BYTES >> 20;
        ensure!(
            total <= ATTACHED_BYTES,
            "attachments are over the limit of {limit} MiB; send it apart"
        );
        let bytes = std::fs::read(path)?;
        ensure!(!is_map(&bytes), "it is a redaction map, which must stay with you");
        Ok((path.file_name().unwrap_or_default().to_string_lossy().into_owned(), bytes))
    };
    let named = |path: &PathBuf| read(path).with_context(|| format!("--attach {}", path.display()));
    paths.iter().map(named).collect()
}

fn label_phases(capture: &mut Capture, phases: &[(Option<String>, String)]) -> anyhow::Result<()> {
    for (file, name) in phases {
        let matches =
            |path: &str| file.as_ref().is_none_or(|file| capture::path_matches(file, path));
        let chosen: Vec<bool> =
            capture.sources.iter().map(|source| matches(&source.path)).collect();
        if let Some(file) = file {
            ensure!(chosen.contains(&true), "--phase {file}={name}: no input has that name");
        }
        for block in &mut capture.blocks {
            if chosen[block.source] && (file.is_some() || block.phase.is_none()) {
                block.phase = Some(name.clone());
            }
        }
    }
    Ok(())
}
