//! The flags of `incast`.

use std::path::PathBuf;

use crate::app::diagnose::ReportArgs;
use crate::collect::ssh::SshArgs;
use crate::collect::{Device, JobPid};
use crate::incast::TrafficArgs;
use crate::platform::is_safe_name;

const EXAMPLES: &str = "\
Examples:
  roce-triage incast --receiver gpu-1 --senders gpu-2,gpu-3 --upload
  roce-triage incast --receiver gpu-1:mlx5_2 --senders 'gpu-[2-9]' --switch cumulus@leaf01
  roce-triage incast --receiver gpu-1 --senders gpu-2,gpu-3 --job-pid gpu-2=4711 --each-rail";

/// Load the fabric from many hosts to one, and diagnose what that shows
///
/// It shows its plan and asks first. It changes no setting.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The host to write to, as [USER@]HOST[:PORT][:DEVICE]
    #[arg(long, value_name = "HOST")]
    pub receiver: String,

    /// The hosts that write, with ranges such as gpu-[2-9]
    #[arg(long, value_name = "HOST,...", required = true, num_args = 1..)]
    pub senders: Vec<String>,

    /// Repeat the run for each NIC of the receiver
    #[arg(long)]
    pub each_rail: bool,

    #[command(flatten)]
    pub load: LoadArgs,
}

// The flags that `mesh` has too.
#[derive(clap::Args)]
pub struct LoadArgs {
    /// Also take these switches through the nine steps during the load
    #[arg(long = "switch", value_name = "SWITCH,...", num_args = 1..)]
    pub switches: Vec<String>,

    /// Take the class, GID and devices from this process. Give HOST=PID once for each host
    #[arg(long, value_name = "[HOST=]PID", value_delimiter = ',')]
    pub job_pid: Vec<JobPid>,

    /// The whole ToS byte [default: the job's, or the fabric's lossless class, or 106]
    #[arg(long, value_name = "TOS")]
    pub tclass: Option<u8>,

    /// The VLAN priority on RoCE [default: the job's, or the fabric's lossless priority, or 0]
    #[arg(long, value_name = "SL", value_parser = clap::value_parser!(u8).range(..16))]
    pub service_level: Option<u8>,

    /// Index in each port's GID table [default: the job's, or a routable RoCE v2 GID]
    #[arg(long, value_name = "INDEX")]
    pub gid_index: Option<u8>,

    /// Copy roce-incast to the hosts, and remove it afterwards [default: the one installed here]
    #[arg(long, value_name = "FILE")]
    pub upload: Option<Option<PathBuf>>,

    /// Drive ib_write_bw, even where roce-incast is installed
    #[arg(long, conflicts_with = "upload")]
    pub perftest: bool,

    /// On hosts, use `sudo -n` for tcpdump and the reads that need root
    #[arg(long)]
    pub sudo: bool,

    /// Do not ask before loading the network
    #[arg(short, long)]
    pub yes: bool,

    /// A new or empty folder for the capture [default: roce-capture-DATE-TIME]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,

    #[command(flatten)]
    pub report: ReportArgs,

    #[command(flatten)]
    pub workload: TrafficArgs,

    #[command(flatten)]
    pub ssh: SshArgs,
}

/// A host, and the NIC that it was given with.
#[derive(Debug)]
pub struct Host {
    pub device: Device,
    pub nic: Option<String>,
}

impl Host {
    /// One word of a list. Its NIC follows the last colon, unless that is a port or an address.
    pub fn parse(word: &str) -> Result<Vec<Self>, String> {
        let is_nic = |name: &str| {
            name.starts_with(char::is_alphabetic) && name.splitn(2, '/').all(is_safe_name)
        };
        let (hosts, nic) = match (Device::parse(word), word.rsplit_once(':')) {
            (Err(_), Some((hosts, nic))) if is_nic(nic) => (Device::parse(hosts)?, Some(nic)),
            (hosts, _) => (hosts?, None),
        };
        Ok(hosts.into_iter().map(|device| Self { device, nic: nic.map(str::to_owned) }).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_nic_is_told_from_a_port_and_from_an_ipv6_address() {
        for (word, host, port, nic) in [
            ("gpu-1", "gpu-1", None, None),
            ("gpu-1:mlx5_2", "gpu-1", None, Some("mlx5_2")),
            ("me@gpu-1:2222:mlx4_0/2", "gpu-1", Some(2222), Some("mlx4_0/2")),
            ("gpu-1:2222", "gpu-1", Some(2222), None),
            ("2001:db8::abcd", "2001:db8::abcd", None, None),
            ("[2001:db8::1]:ens1", "2001:db8::1", None, Some("ens1")),
            ("gpu-[1-2]:mlx5_0", "gpu-1", None, Some("mlx5_0")),
        ] {
            let Host { device, nic: found } = Host::parse(word).unwrap().remove(0);
            let found = (&*device.target.host, device.target.port, found.as_deref());
            assert_eq!(found, (host, port, nic), "{word}");
        }
        assert!(Host::parse("gpu-1:mlx5_0;id").is_err());
    }
}
