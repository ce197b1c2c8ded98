//! `bundle`: pack an escalation.

mod args;
mod contents;
mod map_file;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, ensure};

pub use self::args::Args;
use self::map_file::MapFile;
use super::output;
use crate::bundle::redact::Options;
use crate::bundle::staged::Staged;
use crate::ticket::pack;

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let text = match (&args.output, &args.map) {
        (Some(output), _) => pack(&args, output)?,
        (None, map) => map_file::restore(map.as_ref().context("--map is needed")?, &args.paths)?,
    };
    output::print_plain(&text)?;
    Ok(ExitCode::SUCCESS)
}

/// Returns what to tell the user.
fn pack(args: &Args, output: &Path) -> anyhow::Result<String> {
    check_destination(args, output)?;
    let map_file = args.redact.then(|| MapFile::open(args.map.as_deref(), output)).transpose()?;
    // Another `bundle` may have written the output during a wait for the map.
    check_destination(args, output)?;
    let rules = args.rules.load()?;
    let contents = contents::gather(args)?;
    contents.check(&rules)?;
    pack::skipped(&contents.capture).for_each(|line| output::complain(&line));
    let Args { keep_serials, keep_unrecognised, .. } = *args;
    let map = map_file.as_ref().map(MapFile::map).transpose()?;
    let packed =
        contents.pack(&rules, map.map(|map| (map, Options { keep_serials, keep_unrecognised })))?;

    let cannot_write = || format!("cannot write {}", output.display());
    let staged = Staged::write(output, |to| packed.write(to)).with_context(cannot_write)?;
    if let Some((file, map)) = map_file.as_ref().zip(packed.map()) {
        // First, so that no bundle exists whose names cannot be turned back.
        file.save(map)?;
    }
    staged.publish(args.force).with_context(cannot_write)?;
    let map_name = map_file.map(|file| file.path.display().to_string()).unwrap_or_default();
    Ok(packed.receipt(&format!("Wrote {}.", output.display()), &map_name))
}

fn check_destination(args: &Args, output: &Path) -> anyhow::Result<()> {
    let name = output.display();
    ensure!(args.map.as_deref() != Some(output), "--map and -o are both {name}");
    let Ok(existing) = output.canonicalize() else { return Ok(()) };
    ensure!(existing.is_file(), "{name} is not a file: -o names the tar.gz to write");
    ensure!(args.force, "{name} exists. Choose another name, or add --force to replace it");
    let mut inputs =
        args.paths.iter().chain(&args.attachments).flat_map(|path| path.canonicalize());
    ensure!(
        !inputs.any(|input| existing.starts_with(input)),
        "{name} is among the inputs. Write the bundle somewhere else"
    );
    Ok(())
}
