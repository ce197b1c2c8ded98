//! Hosts whose generator takes its time and moves no data.

use std::process::Command;

use crate::lab::{BINARY, Device, Lab, Port};

/// `gpuN`, with `mlx5_0` and up.
pub fn host(number: usize, rails: usize) -> Device {
    let ports = (0..rails).map(|rail| Port::new(&format!("eth{rail}"), 10, 10)).collect();
    Device { ports, ..Device::host(&format!("gpu{number}")) }
        .on("*", "PATH=$STAND_INS/host/mesh:$PATH")
}

pub fn mesh(lab: &Lab, arguments: &str) -> Command {
    let _ = std::fs::remove_dir_all(lab.path("out"));
    let mut command = lab.command(BINARY);
    command.args(["mesh", "-F", "ssh_config", "--out", "out"]).args(arguments.split_whitespace());
    command
}
