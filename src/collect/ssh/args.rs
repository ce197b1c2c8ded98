//! The SSH flags of every verb that connects.

use std::path::PathBuf;
use std::time::Duration;

#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "SSH")]
pub struct SshArgs {
    /// Use this file instead of ~/.ssh/config
    #[arg(short = 'F', long, value_name = "FILE")]
    pub ssh_config: Option<PathBuf>,

    /// Log in as this user where the target names none
    #[arg(short = 'l', long, value_name = "NAME")]
    pub user: Option<String>,

    /// Also try this private key
    #[arg(long, value_name = "FILE")]
    pub identity: Vec<PathBuf>,

    /// Connect through these jump hosts, as with `ssh -J`
    #[arg(short = 'J', long, value_name = "HOST,...")]
    pub jump: Option<String>,

    /// Trust and record the key of a host not seen before; a changed key is still refused
    #[arg(long)]
    pub accept_new: bool,

    /// Which SSH client to use
    #[arg(long, value_enum, default_value_t)]
    pub transport: Transport,

    /// Give up on a device that does not answer in this time [default: ConnectTimeout, or 15s]
    #[arg(long, value_name = "TIME", value_parser = crate::collect::parse_duration)]
    pub connect_timeout: Option<Duration>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Transport {
    /// libssh2, inside this program
    #[cfg_attr(feature = "ssh2", default)]
    #[value(name = "ssh2")]
    Builtin,
    /// The system's ssh: for host certificates, Kerberos, security keys and old algorithms
    #[cfg_attr(not(feature = "ssh2"), default)]
    Openssh,
}
