//! SSH as the engineer already has it: one login per device, and a policy on every command.
#![cfg_attr(not(unix), allow(dead_code))]

mod args;
mod config;
mod connection;
mod known_hosts;
#[cfg(unix)]
mod native;
#[cfg(unix)]
mod openssh;
mod process;
mod secrets;
mod target;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use args::{SshArgs, Transport};
pub use connection::{Connection, Limits, Ran};
pub use process::{Event, Process};
pub use target::Target;

use super::allow::Policy;
use crate::phrases::one_line;
use connection::Link;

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

/// Logs in to devices. Threads share one, so that secrets and jump hosts are asked for once.
pub struct Client {
    args: SshArgs,
    secrets: secrets::Secrets,
    /// The program that OpenSSH calls back: this one, unless a test is the caller.
    helper: PathBuf,
    #[cfg(unix)]
    jumps: native::Jumps,
    #[cfg(unix)]
    turns: openssh::Turns,
}

impl Client {
    pub fn new(args: &SshArgs) -> Result<Self, ConnectError> {
        config::check(args)?;
        #[cfg(unix)]
        native::raise_open_file_limit();
        Ok(Self {
            args: args.clone(),
            secrets: secrets::Secrets::default(),
            helper: std::env::current_exe().unwrap_or_else(|_| "roce-triage".into()),
            #[cfg(unix)]
            jumps: native::Jumps::default(),
            #[cfg(unix)]
            turns: openssh::Turns::default(),
        })
    }

    pub fn with_helper(self, helper: PathBuf) -> Self {
        Self { helper, ..self }
    }

    /// Logs in. The connection sends only what `policy` allows.
    pub fn connect(
        &self,
        target: &Target,
        policy: Arc<dyn Policy>,
    ) -> Result<Connection, ConnectError> {
        self.secrets.check()?;
        let settings = config::for_device(&self.args, target)?;
        Ok(Connection::new(self.link(target, &settings)?, policy, settings.user))
    }

    #[cfg(unix)]
    fn link(
        &self,
        target: &Target,
        settings: &config::Settings,
    ) -> Result<Arc<dyn Link>, ConnectError> {
        Ok(match self.args.transport {
            Transport::Builtin => native::connect(self, settings)?,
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
