//! Host names to addresses.
//!
//! The packaged binary holds a static glibc, which cannot safely load another release's name
//! service modules (sss, resolve, myhostname). `getent` asks the machine's own.

use std::io;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::process::{Command, Stdio};

const GETENT_NOT_FOUND: i32 = 2;

pub fn addresses(host: &str, port: u16) -> io::Result<Vec<SocketAddr>> {
    let is_name = host.parse::<IpAddr>().is_err() && !host.contains(':') && !host.starts_with('-');
    if cfg!(target_os = "linux")
        && is_name
        && let Ok(answer) =
            Command::new("getent").args(["ahosts", host]).stdin(Stdio::null()).output()
    {
        if answer.status.code() == Some(GETENT_NOT_FOUND) {
            return Err(io::Error::other("the name does not resolve"));
        }
        let found = listed(&String::from_utf8_lossy(&answer.stdout), port);
        if !found.is_empty() {
            return Ok(found);
        }
    }
    Ok((host, port).to_socket_addrs()?.collect())
}

/// Each address is listed once for each kind of socket.
fn listed(answer: &str, port: u16) -> Vec<SocketAddr> {
    let streams = answer.lines().filter_map(|line| line.split_once(" STREAM"));
    streams.filter_map(|(ip, _)| Some(SocketAddr::new(ip.trim().parse().ok()?, port))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_address_is_tried_once_in_the_resolvers_order() {
        let answer = "2001:db8::1     STREAM leaf01\n2001:db8::1     DGRAM  \n\
                      192.0.2.1       STREAM \n192.0.2.1       RAW    \n";
        let found: Vec<_> = listed(answer, 22).iter().map(ToString::to_string).collect();
        assert_eq!(found, ["[2001:db8::1]:22", "192.0.2.1:22"]);
    }

    #[test]
    fn names_and_addresses_resolve() {
        for host in ["localhost", "127.0.0.1", "::1"] {
            let found = addresses(host, 22).unwrap();
            assert!(!found.is_empty() && found.iter().all(|it| it.ip().is_loopback()), "{host}");
        }
    }
}
