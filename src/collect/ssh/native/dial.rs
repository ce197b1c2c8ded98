//! A byte stream to a host: direct, through jump hosts, or through a ProxyCommand.

use std::collections::HashMap;
use std::io;
use std::net::TcpStream;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::{Command, Stdio};
use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::pump::Pump;
use crate::collect::ssh::config::{self, Settings};
use crate::collect::ssh::connection::Link;
use crate::collect::ssh::{Client, ConnectError, Target, lock};

const MOST_HOPS: u8 = 8;
/// libssh2 opens one channel at a time, so a device that is down would hold up all the others.
/// After this long they get a new login to the jump host.
const PATIENCE: Duration = Duration::from_secs(3);

type Slot = Option<Result<Arc<Pump>, ConnectError>>;

/// Logins to jump hosts by route, shared by the devices behind them.
#[derive(Default)]
pub struct Jumps(Mutex<HashMap<String, Arc<Mutex<Slot>>>>);

pub fn dial(client: &Client, settings: &Settings, hops: u8) -> Result<OwnedFd, ConnectError> {
    if let Some(route) = settings.get("proxyjump") {
        return through_jump(client, settings, &settings.expand(route), hops);
    }
    let stream = match settings.get("proxycommand") {
        Some(command) => through_command(&settings.expand(command)),
        None => direct(settings),
    };
    let Settings { host, port, .. } = settings;
    Ok(stream.map_err(|error| format!("cannot reach {host} port {port}: {error}"))?)
}

fn direct(settings: &Settings) -> io::Result<OwnedFd> {
    let mut failure = io::Error::other("the name has no address");
    for address in super::resolve::addresses(&settings.host, settings.port)? {
        match TcpStream::connect_timeout(&address, settings.timeout) {
            // Nagle's algorithm would add 40 ms to every command.
            Ok(stream) => return stream.set_nodelay(true).map(|()| stream.into()),
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

fn through_command(command: &str) -> io::Result<OwnedFd> {
    let (ours, theirs) = UnixStream::pair()?;
    let mut child = Command::new("sh")
        .args(["-c", &format!("exec {command}")])
        .stdin(Stdio::from(OwnedFd::from(theirs.try_clone()?)))
        .stdout(Stdio::from(OwnedFd::from(theirs)))
        .spawn()?;
    std::thread::spawn(move || child.wait());
    Ok(ours.into())
}

fn through_jump(
    client: &Client,
    settings: &Settings,
    route: &str,
    hops: u8,
) -> Result<OwnedFd, ConnectError> {
    if hops >= MOST_HOPS {
        return Err("ProxyJump goes round in a loop".to_owned().into());
    }
    // The depth is in the key, so that a loop ends above instead of waiting for its own lock.
    let shared = lock(&client.jumps.0).entry(format!("{hops} {route}")).or_default().clone();
    let mut slot = lock(&shared);
    slot.take_if(|login| login.as_ref().is_ok_and(|pump| pump.is_lost()));
    let pump = slot.get_or_insert_with(|| log_in_to_last(client, route, hops)).clone()?;

    let opened = pump.tunnel(&settings.host, settings.port);
    let mut answer = opened.recv_timeout(PATIENCE.min(settings.timeout));
    if matches!(answer, Err(RecvTimeoutError::Timeout)) {
        *slot = None;
        drop(slot);
        answer = opened.recv_timeout(settings.timeout.saturating_sub(PATIENCE));
    }
    let Settings { host, port, .. } = settings;
    let stream = answer.unwrap_or_else(|_| Err("no answer".into()));
    Ok(stream.map_err(|why| format!("{route} cannot reach {host} port {port}: {why}"))?.into())
}

fn log_in_to_last(client: &Client, route: &str, hops: u8) -> Result<Arc<Pump>, ConnectError> {
    let (earlier, last) = route.rsplit_once(',').map_or((None, route), |(e, l)| (Some(e), l));
    let hop = Target { jump: earlier.map(str::to_owned), ..last.parse()? };
    let settings = config::for_jump(&client.args, &hop)?;
    super::connect_at(client, &settings, hops + 1).map_err(|error| match error {
        ConnectError::Failed(why) if !why.starts_with("jump host") => {
            format!("jump host {last}: {why}").into()
        }
        other => other,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::collect::ssh::SshArgs;

    #[test]
    fn nagles_algorithm_is_off() {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let target = listener.local_addr().unwrap().to_string().parse().unwrap();
        let args = SshArgs { ssh_config: Some("/dev/null".into()), ..SshArgs::default() };
        let stream = direct(&config::for_device(&args, &target).unwrap()).unwrap();
        assert!(TcpStream::from(stream).nodelay().unwrap());
    }
}
