//! Writes a fabric's transcripts, one file for each device.

use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Parser;
use roce_simulator::{Everywhere, Fault, Log, Recording, Shape, samples};

#[derive(Parser)]
#[command(about)]
struct Args {
    /// Where to write
    folder: PathBuf,
    #[arg(long, value_enum, default_value_t = Fault::HighThreshold)]
    fault: Fault,
    /// Put this fault on every port instead
    #[arg(long, value_enum, conflicts_with = "fault")]
    everywhere: Option<Everywhere>,
    /// Read the counters this many times
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u16).range(2..))]
    readings: u16,
    /// The fault shows in this many of the windows between those readings, evenly spread
    #[arg(long, default_value_t = 1)]
    episodes: u16,
    /// The fault's traffic runs in bursts, for this part of a window
    #[arg(long, default_value_t = 1.0)]
    duty: f64,
    /// Every third device's clock is this many seconds ahead
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(i64).range(0..=86_400))]
    skew: i64,
    /// Every third port keeps a watermark of this many bytes from long ago
    #[arg(long, default_value_t = 0)]
    old_watermark: u64,
    /// Every NIC sends pause for this share of the time
    #[arg(long, default_value_t = 0.0)]
    nic_pause: f64,
    /// The switches whose names start so run SONiC: `leaf`, or `` for all
    #[arg(long, value_name = "NAME")]
    sonic: Option<String>,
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
    args.sonic.iter().for_each(|names| net.run_sonic(names));
    let nics = net.nics();
    anyhow::ensure!(nics.len() >= 4, "a fabric needs at least four NICs");
    match args.everywhere {
        Some(fault) => net.suffer_everywhere(fault),
        None => drop(net.suffer(args.fault, nics[nics.len() / 3])),
    }
    let mut quiet = args.shape.cable();
    quiet.light_load();
    net.in_bursts(args.duty, &quiet);
    net.skew_clocks([0, 0, args.skew].into_iter().cycle());
    net.leave_watermarks([0, 0, args.old_watermark].into_iter().cycle());
    net.pause_a_little(std::iter::repeat(args.nic_pause));
    quiet.pause_a_little(std::iter::repeat(args.nic_pause));
    let (windows, episodes) = (usize::from(args.readings) - 1, usize::from(args.episodes));
    if windows == 1 {
        return write(&args.folder, &net.logs());
    }
    let starts = (0..episodes).map(|number| (2 * number + 1) * (windows - 1) / (2 * episodes));
    let bursts: Vec<_> = starts.map(|start| (start..start + 1, &net)).collect();
    let recording =
        Recording { configured: &net, ..Recording::of_bursts(&quiet, windows, &bursts) };
    write(&args.folder, &recording.logs())
}
