//! SSH as the engineer already has it: one login per device, and a policy on every command.
#![cfg_attr(not(all(unix, feature = "ssh2")), allow(dead_code))]
#![cfg_attr(not(unix), allow(unused_imports))]

mod args;
mod config;
mod connection;
#[cfg(all(unix, feature = "ssh2"))]
mod known_hosts;
mod login;
#[cfg(all(unix, feature = "ssh2"))]
mod native;
mod open_files;
#[cfg(unix)]
mod openssh;
mod process;
mod sbin;
mod secrets;
mod target;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use args::{SshArgs, Transport};
pub use connection::{Connection, Limits, Ran};
pub use process::{Event, Process};
pub use target::{Target, port_number};

use super::allow::Policy;
use super::progress;
use crate::phrases::one_line;
use connection::Link;
use login::{Login, OpenLogins};
use open_files::{Budget, OpenFiles};

#[cfg(not(feature = "ssh2"))]
const NO_SSH2: &str = "this build has no SSH client of its own: use --transport openssh, or build with --features ssh2";

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ConnectError {
    /// Costs only this device.
    #[error("{0}")]
    Failed(String),
    /// Ends the run: another attempt could lock the account.
    #[error(
        "{device} refused the password for {user}; stopped after that one attempt, so that the \
         account is not locked"
    )]
    PasswordRefused { device: String, user: String },
}

impl From<String> for ConnectError {
    fn from(why: String) -> Self {
        Self::Failed(why)
    }
}

/// Logs in to devices. Threads and clones share one, so that secrets and jump hosts are asked
/// for once.
#[derive(Clone)]
pub struct Client {
    args: Arc<SshArgs>,
    secrets: Arc<secrets::Secrets>,
    /// The program that OpenSSH calls back: this one, unless a test is the caller.
    helper: PathBuf,
    files: OpenFiles,
    logins: Arc<OpenLogins>,
    #[cfg(all(unix, feature = "ssh2"))]
    jumps: Arc<native::Jumps>,
    #[cfg(unix)]
    turns: Arc<openssh::Turns>,
}

impl Client {
    pub fn new(args: &SshArgs) -> Result<Self, ConnectError> {
        config::check(args)?;
        Ok(Self {
            args: Arc::new(args.clone()),
            secrets: Arc::default(),
            helper: std::env::current_exe().unwrap_or_else(|_| "roce-triage".into()),
            files: OpenFiles::raise()?,
            logins: Arc::new(OpenLogins::unlimited()),
            #[cfg(all(unix, feature = "ssh2"))]
            jumps: Arc::default(),
            #[cfg(unix)]
            turns: Arc::default(),
        })
    }

    pub fn with_helper(self, helper: PathBuf) -> Self {
        Self { helper, ..self }
    }

    /// Keeps the logins within the limit on open files. Returns how many devices may be served
    /// at once, which is `wanted` or fewer.
    pub fn make_room(&self, devices: usize, wanted: usize) -> usize {
        let Budget { parallel, open_logins } = self.files.budget(devices, wanted);
        self.logins.limit_to(open_logins);
        if parallel < wanted.min(devices) || open_logins < devices {
            let again = if open_logins < devices { ", and some get several logins" } else { "" };
            progress::say(&format!(
                "With only {} open files (`ulimit -n`), devices are read {parallel} at a time{again}",
                self.files.limit
            ));
        }
        parallel
    }

    /// Logs in. The connection sends only what `policy` allows.
    pub fn connect(
        &self,
        target: &Target,
        policy: Arc<dyn Policy>,
    ) -> Result<Connection, ConnectError> {
        self.secrets.check()?;
        let settings = config::for_device(&self.args, target).map_err(ConnectError::from);
        match settings.and_then(|settings| Login::open(self, target, settings)) {
            Ok(login) => Ok(Connection::new(login, policy)),
            Err(ConnectError::Failed(why)) => Err(open_files::shortage().unwrap_or(why).into()),
            Err(refusal) => Err(refusal),
        }
    }

    #[cfg(unix)]
    fn link(
        &self,
        target: &Target,
        settings: &config::Settings,
    ) -> Result<Arc<dyn Link>, ConnectError> {
        self.secrets.check()?;
        Ok(match self.args.transport {
            #[cfg(feature = "ssh2")]
            Transport::Builtin => native::connect(self, settings)?,
            #[cfg(not(feature = "ssh2"))]
            Transport::Builtin => return Err(NO_SSH2.to_owned().into()),
            Transport::Openssh => Arc::new(openssh::connect(self, target, settings)?),
        })
    }

    #[cfg(not(unix))]
    fn link(&self, _: &Target, _: &config::Settings) -> Result<Arc<dyn Link>, ConnectError> {
        Err("live collection needs Linux or macOS: use `script`, then `replay`".to_owned().into())
    }
}

/// Does a helper's job when this process was started as one. `main` calls it first.
pub fn serve_as_helper() -> Option<std::process::ExitCode> {
    #[cfg(unix)]
    return openssh::helper::serve();
    #[cfg(not(unix))]
    None
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Text from a server, made safe for one line of a terminal.
fn printable(text: &str) -> String {
    one_line(text.trim())
}
