//! `script`: the playbook as plain commands, for someone else to run.

mod list;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;

use super::ask::reply_to;
use super::diagnose::{DeviceArgs, PlatformArgs, RuleArgs};
use super::output;
use super::plan::PlanArgs;
use crate::collect::{Interface, script};
use crate::platform::{DeviceKind, Release, is_safe_name, is_safe_port};

const EXAMPLES: &str = "\
Examples:
  roce-triage script > collect.sh
  roce-triage script --list --for host --platform linux
  roce-triage script --list --for switch --release 5.9 --port swp1,swp49
  roce-triage script --missing ticket/
  roce-triage script --ansible > collect.yml";

/// Print a collector, or a list of commands, for someone else to run
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Only for this kind of device [default: both]
    #[arg(long = "for", value_name = "KIND", value_parser = ["switch", "host"])]
    kind: Option<String>,

    /// Print bare commands to paste, and not a script
    #[arg(long, group = "form")]
    list: bool,

    /// Print an Ansible playbook that runs the script and fetches its output
    #[arg(long, group = "form")]
    ansible: bool,

    /// Print the commands that would settle what these logs leave open
    #[arg(long, group = "form", value_name = "CAPTURE", num_args = 1..)]
    missing: Vec<PathBuf>,

    /// With --list: the switch OS's release, which may have shorter commands
    #[arg(long, value_name = "RELEASE", requires = "list", value_parser = release)]
    release: Option<String>,

    /// With --list and --for: make every step's reads on these ports, or NICs as NETDEV[=RDMA_DEVICE]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_parser = unit)]
    #[arg(requires = "list", requires = "kind")]
    port: Vec<Interface>,

    #[command(flatten)]
    plan: PlanArgs,
    #[command(flatten)]
    platforms: PlatformArgs,
    #[command(flatten)]
    devices: DeviceArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

fn release(text: &str) -> Result<String, String> {
    Release::try_from(text.to_owned()).map(|_| text.to_owned())
}

fn unit(text: &str) -> Result<Interface, &'static str> {
    let (interface, rdma) = text.split_once('=').map_or((text, None), |(i, r)| (i, Some(r)));
    match is_safe_port(interface) && rdma.is_none_or(is_safe_name) {
        true => Ok(Interface { rdma: rdma.map(str::to_owned), ..Interface::named(interface) }),
        false => Err("a name may hold only letters, digits and . _ : -"),
    }
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let rules = args.platforms.assumed_in(args.rules.load()?)?;
    let plan = args.plan.plan(&rules)?;
    let one_pid = plan.job_pids.iter().all(|job| job.host.is_none());
    ensure!(one_pid, "--job-pid: a script serves every host alike, so give the PID alone");
    let kinds: &[DeviceKind] = match args.kind.as_deref() {
        Some("switch") => &[DeviceKind::Switch],
        Some(_) => &[DeviceKind::Host],
        None => &DeviceKind::ALL,
    };
    let window = args.plan.window;
    let text = if !args.missing.is_empty() {
        list::missing(reply_to(&args.missing, &args.devices, &rules, None)?.report, kinds, window)
    } else if args.list {
        let lists = kinds.iter().map(|&kind| list::of_kind(&args, &rules, &plan, kind));
        lists.collect::<Vec<_>>().join("\n")
    } else if args.ansible {
        script::ansible(&script::shell(&plan, kinds, window))
    } else {
        script::shell(&plan, kinds, window)
    };
    output::print_plain(&text)?;
    Ok(ExitCode::SUCCESS)
}
