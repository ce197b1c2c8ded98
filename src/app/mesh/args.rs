//! The flags of `mesh`.

use std::time::Duration;

use crate::app::incast::args::LoadArgs;
use crate::collect::parse_duration;

const EXAMPLES: &str = "\
Examples:
  roce-triage mesh 'gpu-[01-64]' --upload
  roce-triage mesh 'gpu-[01-64]' --switch 'cumulus@leaf[01-16]' --format html > sign-off.html
  roce-triage mesh gpu-1 gpu-2 gpu-3 gpu-4 --all-pairs --limit accept_gbps=370";

/// Test pairs of hosts on every rail, name what is slow, and sign the cluster off
///
/// It shows its plan and asks first. It changes no setting. `explain limits` lists the pass marks,
/// which start with accept_.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("duration", |it| it.default_value("5s").help("How long each run lasts")))]
#[command(mut_arg("qps", |it| it.default_value("4")))]
#[command(mut_arg("port", |it| it.help("TCP port on which a pair meets. Each further rail takes the next")))]
#[command(mut_arg("switches", |it| it.help("Also read these switches, for the cabling and around each round")))]
#[command(mut_arg("sudo", |it| it.help("On hosts, use `sudo -n` for the reads that need root")))]
pub struct Args {
    /// The hosts, as [USER@]HOST[:PORT][:DEVICE], with ranges such as gpu-[01-64]
    #[arg(value_name = "HOST", required = true)]
    pub hosts: Vec<String>,

    /// Pair every host with every other [default: four rounds, and retests]
    #[arg(long)]
    pub all_pairs: bool,

    /// Test only these RDMA devices [default: the job's, or all]
    #[arg(long, value_name = "DEVICE,...", value_delimiter = ',')]
    pub rails: Vec<String>,

    // Each takes a session, and sshd allows ten.
    /// How many of a host's NICs are loaded together. Use 1 where ports share a PCIe link
    #[arg(long, default_value_t = 8, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=8))]
    pub rails_at_once: u8,

    /// How long a program may take to start, or go on after its time, before it counts as hung
    #[arg(long, default_value = "60s", value_name = "TIME", value_parser = parse_duration)]
    pub patience: Duration,

    #[command(flatten)]
    pub load: LoadArgs,
}
