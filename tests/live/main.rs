//! Collection, against real OpenSSH servers on loopback.
#![cfg(target_os = "linux")]

#[allow(dead_code, unused_imports)]
mod lab;
mod transport;
