//! How senders find the receiver and prove that they hold its token, which never crosses the wire.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail, ensure};
use hmac::{Hmac, KeyInit, Mac};
use serde::{Deserialize, Serialize};
use sha2::Sha256;
use socket2::{Domain, Socket, Type};

use super::Channel;
use crate::output::Line;

const PROTOCOL: u32 = 1;
const CONNECT_PATIENCE: Duration = Duration::from_secs(5);
const PROOF_PATIENCE: Duration = Duration::from_secs(10);
const MOST_UNPROVEN: usize = 512;
/// Keeps the control connection alive across the MTU black hole that a run may be there to find.
const SEGMENT: u32 = 1024;

#[derive(Serialize, Deserialize)]
struct Challenge {
    protocol: u32,
    nonce: String,
}

#[derive(Serialize, Deserialize)]
struct Proof(Vec<u8>);

pub fn random_hex() -> Result<String> {
    let random = || getrandom::u64().map_err(io::Error::other);
    Ok(format!("{:016x}{:016x}", random()?, random()?))
}

fn signature(token: &str, nonce: &str) -> Hmac<Sha256> {
    let mac = Hmac::<Sha256>::new_from_slice(token.as_bytes()).expect("HMAC takes any key");
    mac.chain_update(nonce)
}

/// The receiver's listening socket. Only peers that hold the token come through it.
pub struct Door {
    pub port: u16,
    admitted: mpsc::Receiver<Channel>,
}

impl Door {
    pub fn open(address: Option<IpAddr>, port: u16, token: &str) -> Result<Self> {
        let listener = match address {
            Some(address) => listen(address, port),
            None => listen(Ipv6Addr::UNSPECIFIED.into(), port)
                .or_else(|_| listen(Ipv4Addr::UNSPECIFIED.into(), port)),
        };
        let listener = listener.map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => {
                anyhow!("TCP port {port} is busy: stop what holds it, or choose another --port")
            }
            _ => anyhow!("cannot listen on TCP port {port} ({error}): check --listen and --port"),
        })?;
        let port = listener.local_addr()?.port();
        let (admit, admitted) = mpsc::channel();
        let token = Arc::<str>::from(token);
        thread::spawn(move || {
            // A thread each, so that a silent stranger delays nobody.
            for stream in listener.incoming().flatten() {
                let (token, admit) = (token.clone(), admit.clone());
                if Arc::strong_count(&token) < MOST_UNPROVEN {
                    thread::spawn(move || challenge(stream, &token, &admit));
                }
            }
        });
        Ok(Self { port, admitted })
    }

    pub fn next(&self, deadline: Instant) -> Option<Channel> {
        self.admitted.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
    }
}

fn listen(address: IpAddr, port: u16) -> io::Result<TcpListener> {
    let address = SocketAddr::new(address, port);
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    socket.set_reuse_address(true)?;
    socket.set_tcp_mss(SEGMENT)?;
    socket.bind(&address.into())?;
    socket.listen(MOST_UNPROVEN as i32)?;
    Ok(socket.into())
}

fn challenge(stream: TcpStream, token: &str, admit: &mpsc::Sender<Channel>) -> Result<()> {
    let address = stream.peer_addr()?.ip().to_canonical();
    let mut channel = Channel::new(stream, address.to_string())?;
    let nonce = random_hex()?;
    channel.send(&Challenge { protocol: PROTOCOL, nonce: nonce.clone() })?;
    let Proof(proof) = channel.receive(PROOF_PATIENCE)?;
    if signature(token, &nonce).verify_slice(&proof).is_err() {
        Line::new("refused").with("address", address).with("why", "wrong token").print();
        channel.fail(&anyhow!("wrong token: give --token the receiver's"));
    } else if let Err(mpsc::SendError(mut channel)) = admit.send(channel) {
        channel.fail(&anyhow!("the run has all its senders: raise the receiver's --senders"));
    }
    Ok(())
}

/// Connects to the receiver by the first of its names that works, and answers its challenge.
pub fn join(names: &[impl AsRef<str>], port: u16, token: &str) -> Result<Channel> {
    let mut first_error = None;
    for host in names.iter().map(AsRef::as_ref) {
        match connect(host, port) {
            Ok(stream) => return prove(stream, host, token),
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    Err(first_error.unwrap_or_else(|| anyhow!("name the receiver")))
}

fn prove(stream: TcpStream, host: &str, token: &str) -> Result<Channel> {
    let mut channel = Channel::new(stream, format!("the receiver {host}"))?;
    let Challenge { protocol, nonce } = channel.receive(PROOF_PATIENCE)?;
    ensure!(protocol == PROTOCOL, "{host} runs another release of roce-incast: install the same");
    channel.send(&Proof(signature(token, &nonce).finalize().into_bytes().to_vec()))?;
    Ok(channel)
}

/// Tries again for a few seconds, as the receiver may be just starting.
fn connect(host: &str, port: u16) -> Result<TcpStream> {
    let addresses: Vec<_> = (host, port).to_socket_addrs().into_iter().flatten().collect();
    ensure!(!addresses.is_empty(), "cannot resolve {host}: give the receiver's IP address");
    let deadline = Instant::now() + CONNECT_PATIENCE;
    let mut refused = false;
    while Instant::now() < deadline {
        for address in &addresses {
            match TcpStream::connect_timeout(address, CONNECT_PATIENCE / addresses.len() as u32) {
                Ok(stream) => return Ok(stream),
                Err(error) => refused |= error.kind() == ErrorKind::ConnectionRefused,
            }
        }
        thread::sleep(Duration::from_millis(200));
    }
    if refused {
        bail!("nothing listens on {host} port {port}: start `roce-incast receive` there first");
    }
    bail!(
        "{host} does not answer on TCP port {port}: check that it is up and no firewall blocks it"
    )
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    const HERE: &str = "127.0.0.1";
    const PATIENCE: Duration = Duration::from_secs(30);

    fn door() -> Door {
        Door::open(Some(HERE.parse().unwrap()), 0, "secret").unwrap()
    }

    #[test]
    fn only_the_holder_of_the_token_is_admitted() {
        let door = door();
        let _silent = TcpStream::connect((HERE, door.port)).unwrap();
        let mut babbler = TcpStream::connect((HERE, door.port)).unwrap();
        babbler.write_all(b"GET / HTTP/1.0\r\n\r\n").unwrap();
        let refusal = join(&[HERE], door.port, "mistyped").unwrap().receive::<u8>(PATIENCE);
        assert!(refusal.unwrap_err().to_string().contains("wrong token"));

        join(&[HERE], door.port, "secret").unwrap().send(&7).unwrap();
        let mut admitted = door.next(Instant::now() + PATIENCE).unwrap();
        assert_eq!(admitted.receive::<u8>(PATIENCE).unwrap(), 7);
        assert!(admitted.receive::<u8>(PATIENCE).unwrap_err().to_string().contains("went away"));
        assert!(admitted.still_there().is_err());
        assert!(door.next(Instant::now()).is_none());
    }

    #[test]
    fn a_sender_too_many_is_told_so() {
        let port = door().port;
        let refusal = join(&[HERE], port, "secret").unwrap().receive::<u8>(PATIENCE);
        assert!(refusal.unwrap_err().to_string().contains("all its senders"));
    }

    #[test]
    fn a_busy_port_is_named() {
        let door = door();
        let error = Door::open(Some(HERE.parse().unwrap()), door.port, "").err().unwrap();
        assert!(error.to_string().starts_with(&format!("TCP port {} is busy", door.port)));
    }
}
