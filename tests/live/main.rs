//! Collection, against real OpenSSH servers on loopback.
#![cfg(target_os = "linux")]

mod fabric;
mod host_audit;
mod host_keys;
mod lab;
mod login;
mod manual;
mod run;
mod scripts;
mod transport;
mod trouble;
mod watch;
