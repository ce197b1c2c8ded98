//! Writes a fabric's transcripts, one file for each device.

use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Parser;
use roce_simulator::{Fault, Log, Shape, samples};

#[derive(Parser)]
#[command(about)]
struct Args {
    /// Where to write
    folder: PathBuf,
    #[arg(long, value_enum, default_value_t = Fault::HighThreshold)]
    fault: Fault,
    /// Write the built-in samples instead, each in a folder of its own
    #[arg(long)]
    samples: bool,
    #[command(flatten)]
    shape: Shape,
}

fn write(folder: &Path, logs: &[Log]) -> anyhow::Result<()> {
    let written = std::fs::create_dir_all(folder).and_then(|()| {
        logs.iter().try_for_each(|log| std::fs::write(folder.join(log.file_name()), log.text()))
    });
    written.with_context(|| format!("cannot write to {}", folder.display()))
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    if args.samples {
        let one = |name| write(&args.folder.join(name), &samples::logs(name).unwrap_or_default());
        return samples::NAMES.into_iter().try_for_each(one);
    }
    let mut net = args.shape.cable();
    let nics = net.nics();
    anyhow::ensure!(nics.len() >= 4, "a fabric needs at least four NICs");
    net.suffer(args.fault, nics[nics.len() / 3]);
    write(&args.folder, &net.logs())
}
