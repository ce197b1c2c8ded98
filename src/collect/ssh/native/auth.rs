//! Logging in: keys first, then one attempt with a password.

use std::os::fd::OwnedFd;

use ssh2::{KeyboardInteractivePrompt, Prompt, Session};

use super::keys;
use crate::collect::ssh::ConnectError;
use crate::collect::ssh::config::Settings;
use crate::collect::ssh::secrets::{self, Secrets, Turn};

#[derive(PartialEq, Eq)]
pub enum Login {
    Done,
    /// Before any password was sent, so it is safe to connect again.
    HungUp,
}

pub fn log_in(
    session: &Session,
    socket: &OwnedFd,
    settings: &Settings,
    secrets: &Secrets,
) -> Result<Login, ConnectError> {
    let user = &settings.user;
    let methods = || session.auth_methods(user).map(str::to_owned).ok();
    let Some(offered) = methods() else { return Ok(hung_up_or_done(session)) };
    let mut trouble = None;
    if offered.contains("publickey") && settings.is_on("pubkeyauthentication", true) {
        trouble = keys::offer(session, settings, secrets)?;
    }
    if session.authenticated() {
        return Ok(Login::Done);
    }

    let mut turn = secrets.turn()?;
    // Asked again: a key may have been the first of two factors, and the wait may have been long.
    let Some(offered) = methods() else { return Ok(Login::HungUp) };
    let usable = |method, option| {
        offered.contains(method)
            && settings.is_on(option, true)
            && settings.get("preferredauthentications").is_none_or(|list| list.contains(method))
            && !settings.is_on("batchmode", false)
    };
    if usable("keyboard-interactive", "kbdinteractiveauthentication") {
        let mut dialogue = Dialogue {
            socket,
            turn: &mut turn,
            settings,
            sent: 0,
            sent_password: false,
            halted: None,
        };
        let _ = session.userauth_keyboard_interactive(user, &mut dialogue);
        match (dialogue.halted, dialogue.sent) {
            _ if session.authenticated() => return Ok(Login::Done),
            (Some(why), 0) => return Err(why.to_owned().into()),
            (Some(secrets::EXPIRED), _) => return Err(secrets::EXPIRED.to_owned().into()),
            (None, 0) => {}
            _ => return Err(turn.refused(&settings.alias, user)),
        }
    }
    if usable("password", "passwordauthentication") {
        let password = turn.password(settings).ok_or_else(|| secrets::NO_ANSWER.to_owned())?;
        return match session.userauth_password(user, &password) {
            Ok(()) => Ok(Login::Done),
            Err(_) => Err(turn.refused(&settings.alias, user)),
        };
    }
    Err(trouble.unwrap_or_else(|| format!("it accepts no key of yours for {user}")).into())
}

fn hung_up_or_done(session: &Session) -> Login {
    if session.authenticated() { Login::Done } else { Login::HungUp }
}

struct Dialogue<'a, 'b> {
    socket: &'a OwnedFd,
    turn: &'a mut Turn<'b>,
    settings: &'a Settings,
    sent: usize,
    sent_password: bool,
    halted: Option<&'static str>,
}

impl KeyboardInteractivePrompt for Dialogue<'_, '_> {
    fn prompt(&mut self, _user: &str, _instructions: &str, prompts: &[Prompt<'_>]) -> Vec<String> {
        let answers = prompts.iter().map(|prompt| self.answer(&prompt.text)).collect();
        match answers {
            Ok(answers) => answers,
            Err(why) => {
                // libssh2 must reply, and an empty reply would count as a failed attempt.
                let _ = rustix::net::shutdown(self.socket, rustix::net::Shutdown::Both);
                self.halted = Some(why);
                Vec::new()
            }
        }
    }
}

impl Dialogue<'_, '_> {
    fn answer(&mut self, prompt: &str) -> Result<String, &'static str> {
        if secrets::asks_to_change_password(prompt) {
            return Err(secrets::EXPIRED);
        }
        if secrets::asks_for_password(prompt) && std::mem::replace(&mut self.sent_password, true) {
            return Err("it asked for the password again");
        }
        let answer = self.turn.answer(self.settings, prompt).ok_or(secrets::NO_ANSWER)?;
        self.sent += 1;
        Ok(answer)
    }
}
