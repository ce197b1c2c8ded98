//! Passwords and passphrases: asked once, kept in memory only, and tried one login at a time.

use std::collections::HashMap;
use std::process::{Command, Stdio};
use std::sync::{Mutex, MutexGuard, OnceLock};

use super::config::Settings;
use super::{ConnectError, lock, printable};

#[derive(Default)]
pub struct Secrets {
    answers: Mutex<HashMap<String, Option<String>>>,
    refusal: OnceLock<ConnectError>,
}

/// The sole right to ask the user and to try a password. Hold it until the server has answered,
/// so that a wrong password is never in flight twice.
pub struct Turn<'a> {
    answers: MutexGuard<'a, HashMap<String, Option<String>>>,
    refusal: &'a OnceLock<ConnectError>,
}

impl Secrets {
    /// Fails once any password has been refused.
    pub fn check(&self) -> Result<(), ConnectError> {
        self.refusal.get().cloned().map_or(Ok(()), Err)
    }

    pub fn turn(&self) -> Result<Turn<'_>, ConnectError> {
        let answers = lock(&self.answers);
        self.check().map(|()| Turn { answers, refusal: &self.refusal })
    }
}

impl Turn<'_> {
    /// Devices share a user's password. A jump host has its own.
    pub fn password(&mut self, settings: &Settings) -> Option<String> {
        let Settings { user, alias, .. } = settings;
        let prompt = match settings.is_jump {
            true => format!("Password for {user} on the jump host {alias}: "),
            false => format!("Password for {user}: "),
        };
        self.ask_once(&prompt)
    }

    /// Answers a server's question. A one-time code is asked for each time.
    pub fn answer(&mut self, settings: &Settings, prompt: &str) -> Option<String> {
        if asks_for_password(prompt) {
            return self.password(settings);
        }
        ask(&format!("({}@{}) {} ", settings.user, settings.alias, printable(prompt)))
    }

    pub fn ask_once(&mut self, prompt: &str) -> Option<String> {
        self.answers.entry(prompt.to_owned()).or_insert_with(|| ask(prompt)).clone()
    }

    /// Stops every later login.
    pub fn refused(&self, device: &str, user: &str) -> ConnectError {
        let error = ConnectError::PasswordRefused { device: device.into(), user: user.into() };
        self.refusal.get_or_init(|| error).clone()
    }
}

pub fn asks_for_password(prompt: &str) -> bool {
    let prompt = prompt.to_lowercase();
    prompt.contains("password")
        && !["one-time", "one time", "otp"].iter().any(|w| prompt.contains(w))
}

/// An expired account asks for a new password. Giving one would change the device.
pub fn asks_to_change_password(prompt: &str) -> bool {
    let prompt = prompt.to_lowercase();
    let words: Vec<_> = prompt.split(|c: char| c.is_whitespace() || c == '(' || c == ')').collect();
    prompt.contains("password") && ["new", "current", "old"].iter().any(|w| words.contains(w))
}

pub const NO_ANSWER: &str =
    "it asks for a password, and there is no terminal or SSH_ASKPASS to ask";
pub const EXPIRED: &str = "the password has expired; change it with ssh first";

/// On the terminal, or through `SSH_ASKPASS` by OpenSSH's rules.
pub fn ask(prompt: &str) -> Option<String> {
    let through_program = || {
        let mut program = Command::new(std::env::var_os("SSH_ASKPASS")?);
        let output = program.arg(prompt).stdin(Stdio::null()).output().ok()?;
        let text = String::from_utf8(output.stdout).ok().filter(|_| output.status.success())?;
        Some(text.lines().next().unwrap_or_default().to_owned())
    };
    let on_terminal = || rpassword::prompt_password(prompt).ok();
    match std::env::var("SSH_ASKPASS_REQUIRE").as_deref() {
        Ok("force") => through_program(),
        Ok("prefer") => through_program().or_else(on_terminal),
        Ok("never") => on_terminal(),
        _ => on_terminal().or_else(through_program),
    }
}
