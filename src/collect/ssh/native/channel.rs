//! One channel of a session: a command, or a connection onward from a jump host.

use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::net::UnixStream;
use std::sync::mpsc::{Receiver, Sender};

use rustix::event::{PollFd, PollFlags};
use ssh2::Channel;

use super::wire::Wire;
use crate::capture::Outcome;
use crate::collect::ssh::process::Input;
use crate::collect::ssh::{Event, printable};

const CHUNK: usize = 32 * 1024;

pub enum Request {
    Command { command: String, events: Sender<Event>, input: Receiver<Input> },
    Tunnel { host: String, port: u16, reply: Sender<Result<UnixStream, String>> },
}

#[derive(PartialEq, Eq)]
pub enum Step {
    Waiting,
    Moved,
    Finished,
}

pub struct Job {
    channel: Channel,
    /// `None` once abandoned, while the channel closes.
    peer: Option<Peer>,
    outgoing: Outgoing,
}

enum Peer {
    Command { unsent: Option<String>, events: Sender<Event>, input: Receiver<Input>, ends: bool },
    Tunnel { stream: UnixStream, incoming: Vec<u8> },
}

#[derive(Default)]
struct Outgoing {
    bytes: Vec<u8>,
    sent: usize,
}

impl Request {
    /// `None` until the server has answered; then the channel, or why it was refused.
    pub fn try_open(&self, wire: &Wire) -> io::Result<Option<Result<Channel, String>>> {
        wire.request(|| match self {
            Self::Command { .. } => wire.session.channel_session(),
            Self::Tunnel { host, port, .. } => wire.session.channel_direct_tcpip(host, *port, None),
        })
    }

    pub fn into_job(self, opened: Result<Channel, String>) -> Option<Job> {
        let (channel, peer) = match (self, opened) {
            (Self::Command { events, .. }, Err(why)) => {
                let _ = events.send(Event::Ended(Outcome::Failed(why)));
                return None;
            }
            (Self::Tunnel { reply, .. }, Err(why)) => {
                let _ = reply.send(Err(why));
                return None;
            }
            (Self::Command { command, events, input }, Ok(channel)) => {
                (channel, Peer::Command { unsent: Some(command), events, input, ends: false })
            }
            (Self::Tunnel { reply, .. }, Ok(channel)) => {
                let (stream, theirs) = UnixStream::pair().ok()?;
                stream.set_nonblocking(true).ok()?;
                let _ = reply.send(Ok(theirs));
                (channel, Peer::Tunnel { stream, incoming: Vec::new() })
            }
        };
        Some(Job { channel, peer: Some(peer), outgoing: Outgoing::default() })
    }
}

impl Job {
    pub fn is_abandoned(&self) -> bool {
        self.peer.is_none()
    }

    /// A tunnel whose reader is behind leaves the session alone, which slows the sender.
    pub fn reads_session(&self) -> bool {
        !matches!(&self.peer, Some(Peer::Tunnel { incoming, .. }) if !incoming.is_empty())
    }

    pub fn has_queued_output(&self) -> bool {
        let started = !matches!(self.peer, None | Some(Peer::Command { unsent: Some(_), .. }));
        started && self.reads_session() && self.channel.read_window().available > 0
    }

    pub fn poll_fd(&self) -> Option<PollFd<'_>> {
        let Some(Peer::Tunnel { stream, incoming }) = &self.peer else { return None };
        let mut flags = PollFlags::empty();
        flags.set(PollFlags::IN, self.outgoing.bytes.is_empty());
        flags.set(PollFlags::OUT, !incoming.is_empty());
        (!flags.is_empty()).then(|| PollFd::new(stream, flags))
    }

    /// An error means that the session is lost.
    pub fn step(&mut self, wire: &Wire) -> io::Result<Step> {
        match self.peer {
            Some(Peer::Command { .. }) => self.step_command(wire),
            Some(Peer::Tunnel { .. }) => self.step_tunnel(wire),
            None => {
                let closed = wire.attempt(|| self.channel.close())?.is_some();
                Ok(if closed { Step::Finished } else { Step::Waiting })
            }
        }
    }

    fn step_command(&mut self, wire: &Wire) -> io::Result<Step> {
        let Self { channel, peer, outgoing } = self;
        let Some(Peer::Command { unsent, events, input, ends }) = peer else {
            return Ok(Step::Waiting);
        };
        for input in input.try_iter().collect::<Vec<_>>() {
            match input {
                Input::Data(bytes) => outgoing.bytes.extend(bytes),
                Input::End => *ends = true,
                Input::Abandon => return Ok(self.abandon()),
            }
        }
        if let Some(command) = unsent {
            match wire.request(|| channel.exec(command))? {
                None => return Ok(Step::Waiting),
                Some(Ok(())) => *unsent = None,
                Some(Err(why)) => {
                    let _ = events.send(Event::Ended(Outcome::Failed(why)));
                    return Ok(self.abandon());
                }
            }
        }
        // Both are drained, or a full standard error would stall standard output.
        let stdout = receive(wire, channel, 0)?.map(Event::Stdout);
        let stderr = receive(wire, channel, ssh2::EXTENDED_DATA_STDERR)?.map(Event::Stderr);
        let mut moved = stdout.is_some() || stderr.is_some();
        stdout.into_iter().chain(stderr).for_each(|event| drop(events.send(event)));
        if channel.eof() && wire.attempt(|| channel.wait_close())?.is_some() {
            let _ = events.send(Event::Ended(outcome(channel)));
            return Ok(self.abandon());
        }
        moved |= outgoing.send(wire, channel)?;
        if *ends && outgoing.bytes.is_empty() {
            *ends = wire.attempt(|| channel.send_eof())?.is_none();
        }
        Ok(if moved { Step::Moved } else { Step::Waiting })
    }

    fn step_tunnel(&mut self, wire: &Wire) -> io::Result<Step> {
        let Self { channel, peer, outgoing } = self;
        let Some(Peer::Tunnel { stream, incoming }) = peer else { return Ok(Step::Waiting) };
        let mut moved = false;
        if outgoing.bytes.is_empty() {
            let mut buffer = [0; CHUNK];
            match stream.read(&mut buffer) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Ok(0) | Err(_) => return Ok(self.abandon()),
                Ok(count) => outgoing.bytes.extend(&buffer[..count]),
            }
        }
        moved |= outgoing.send(wire, channel)?;
        if incoming.is_empty() {
            match receive(wire, channel, 0)? {
                Some(bytes) => *incoming = bytes,
                None if channel.eof() => return Ok(self.abandon()),
                None => return Ok(if moved { Step::Moved } else { Step::Waiting }),
            }
        }
        match stream.write(incoming) {
            Ok(count) => drop(incoming.drain(..count)),
            Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(Step::Waiting),
            Err(_) => return Ok(self.abandon()),
        }
        Ok(Step::Moved)
    }

    fn abandon(&mut self) -> Step {
        self.peer = None;
        Step::Moved
    }
}

impl Outgoing {
    fn send(&mut self, wire: &Wire, channel: &mut Channel) -> io::Result<bool> {
        if self.bytes.is_empty() {
            return Ok(false);
        }
        let count = wire.attempt(|| channel.write(&self.bytes[self.sent..]))?.unwrap_or(0);
        self.sent += count;
        if self.sent == self.bytes.len() {
            *self = Self::default();
        }
        Ok(count > 0)
    }
}

fn receive(wire: &Wire, channel: &Channel, stream: i32) -> io::Result<Option<Vec<u8>>> {
    let mut buffer = [0; CHUNK];
    let count = wire.attempt(|| channel.stream(stream).read(&mut buffer))?;
    Ok(count.filter(|&count| count > 0).map(|count| buffer[..count].to_vec()))
}

/// libssh2 gives status 0 for a command that a signal killed.
fn outcome(channel: &Channel) -> Outcome {
    match channel.exit_signal().ok().and_then(|signal| signal.exit_signal) {
        Some(signal) => Outcome::Failed(format!("killed by SIG{}", printable(&signal))),
        None => channel.exit_status().map_or(Outcome::Unknown, Outcome::Exit),
    }
}
