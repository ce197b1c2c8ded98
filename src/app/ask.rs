//! `ask`: the next reply of a ticket.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;

use super::diagnose::{DeviceArgs, PlatformArgs, RuleArgs, pair, reply};
use super::output;
use crate::collect::parse_duration;
use crate::platform::{DeviceKind, PlatformKind};
use crate::report::Reply;
use crate::rules::Rules;

/// Print a reply to send: what is known so far, and what to run next
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  roce-triage ask                                 the first reply to \"RoCE is slow\"
  roce-triage ask ticket/                         the next one, from all that was sent
  roce-triage ask ticket/ --between gpu01,gpu17   keep to the path between two hosts")]
pub struct Args {
    /// What was sent so far: files, folders or archives, or `-` for standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The two hosts that the complaint is about: ask only for the devices between them
    #[arg(long, value_name = "A,B", value_parser = pair, requires = "paths")]
    between: Option<(String, String)>,
    /// The time between the two readings of the counters
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = parse_duration)]
    window: Duration,
    #[command(flatten)]
    platforms: PlatformArgs,
    #[command(flatten)]
    devices: DeviceArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let rules = args.platforms.assumed_in(args.rules.load()?)?;
    let reply = reply_to(&args.paths, &args.devices, &rules, args.between.as_ref())?;
    output::print_plain(&reply.text(args.window))?;
    if reply.offers_collector() {
        output::complain("attach the collector to this reply: roce-triage script > collect.sh");
    }
    if args.paths.is_empty() && args.platforms.platforms.is_empty() {
        let switches = rules.platforms.iter().filter(|it| it.kind == PlatformKind::Switch);
        let ids: Vec<_> = switches.map(|it| it.id.as_str()).collect();
        let assumed = &rules.platforms.assumed(DeviceKind::Switch).name;
        output::complain(&format!(
            "the switch commands are for {assumed}; --platform takes {}",
            ids.join(", ")
        ));
    }
    Ok(ExitCode::SUCCESS)
}

pub(super) fn reply_to(
    paths: &[PathBuf],
    devices: &DeviceArgs,
    rules: &Rules,
    between: Option<&(String, String)>,
) -> anyhow::Result<Reply> {
    // A mistyped path is no fault of the customer's, so it has no place in the reply.
    for path in paths.iter().filter(|path| path.as_os_str() != "-") {
        path.metadata().with_context(|| format!("{}: cannot be opened", path.display()))?;
    }
    reply(&devices.load(paths)?, rules, between)
}
