//! One JSON message a line, each with a deadline.

use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const LONGEST_MESSAGE: usize = 64 << 10;

#[derive(Serialize, Deserialize)]
enum Envelope<T> {
    Message(T),
    Failed(String),
}

pub struct Channel {
    stream: BufReader<TcpStream>,
    /// What to call the other end in an error.
    pub peer: String,
}

impl Channel {
    pub fn new(stream: TcpStream, peer: String) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(Duration::from_secs(10)))?;
        Ok(Self { stream: BufReader::new(stream), peer })
    }

    pub fn send<T: Serialize>(&mut self, message: &T) -> Result<()> {
        self.write(&Envelope::Message(message))
    }

    /// Tells the peer why this end gives up, if it still listens.
    pub fn fail(&mut self, why: &anyhow::Error) {
        let _ = self.write(&Envelope::<()>::Failed(format!("{why:#}")));
    }

    fn write<T: Serialize>(&mut self, envelope: &Envelope<T>) -> Result<()> {
        let mut line = serde_json::to_vec(envelope)?;
        line.push(b'\n');
        self.stream.get_mut().write_all(&line).map_err(|_| self.gone())
    }

    pub fn receive<T: DeserializeOwned>(&mut self, patience: Duration) -> Result<T> {
        let line = self.read_line(patience)?;
        match serde_json::from_slice(&line) {
            Ok(Envelope::Message(message)) => Ok(message),
            Ok(Envelope::Failed(why)) => bail!("{} says: {why}", self.peer),
            Err(_) => bail!(
                "{} is not this release of roce-incast: check --port, and use the same release \
                 on every host",
                self.peer
            ),
        }
    }

    fn read_line(&mut self, patience: Duration) -> Result<Vec<u8>> {
        let deadline = Instant::now() + patience;
        let mut line = Vec::new();
        while line.last() != Some(&b'\n') && line.len() < LONGEST_MESSAGE {
            let left = deadline.saturating_duration_since(Instant::now());
            if left.is_zero() {
                bail!(
                    "{} said nothing for {} s: check that it is still up, and its output",
                    self.peer,
                    patience.as_secs()
                );
            }
            self.stream.get_ref().set_read_timeout(Some(left))?;
            let bytes = match self.stream.fill_buf() {
                Ok(bytes @ [_, ..]) => bytes,
                Err(error) if is_transient(&error) => continue,
                _ => return Err(self.gone()),
            };
            let used = bytes.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
            line.extend_from_slice(used);
            let used = used.len();
            self.stream.consume(used);
        }
        Ok(line)
    }

    /// Fails if the peer has hung up.
    pub fn still_there(&self) -> Result<()> {
        let mut watched = [PollFd::new(self.stream.get_ref(), PollFlags::RDHUP)];
        match poll(&mut watched, Some(&Timespec::default())) {
            Ok(1) => Err(self.gone()),
            _ => Ok(()),
        }
    }

    fn gone(&self) -> anyhow::Error {
        anyhow!("{} went away in mid-run: see its output for the reason, and run again", self.peer)
    }
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted)
}
