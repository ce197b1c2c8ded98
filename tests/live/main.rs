//! Collection, against real OpenSSH servers on loopback.
#![cfg(target_os = "linux")]

mod fabric;
mod folders;
mod host_audit;
mod host_keys;
mod incast;
mod lab;
mod login;
mod open_files;
mod platforms;
mod run;
mod scripts;
mod signals;
mod sonic;
mod transport;
mod trouble;
mod watch;
