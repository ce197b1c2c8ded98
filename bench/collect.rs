//! `run` on 64 stand-in switches, against its bound and against parallel-ssh.
//!
//! `cargo bench --bench collect`. It needs sshd and parallel-ssh. Every command sleeps for a fixed
//! time first, so the figures depend little on the machine. `-- mesh` measures `mesh` alone.

#[cfg(target_os = "linux")]
#[path = "../tests/live/lab/mod.rs"]
#[allow(dead_code, unused_imports)]
mod lab;

#[cfg(target_os = "linux")]
#[path = "../tests/mesh/cluster.rs"]
#[allow(dead_code)]
mod cluster;
#[cfg(target_os = "linux")]
mod mesh;
#[cfg(target_os = "linux")]
#[path = "../tests/mesh/stand_ins.rs"]
mod stand_ins;

fn main() {
    // `cargo test --all-targets` also starts benchmarks, but without this flag.
    #[cfg(target_os = "linux")]
    if std::env::args().any(|argument| argument == "--bench") {
        if std::env::args().all(|argument| argument != "mesh") {
            linux::main();
        }
        mesh::main();
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::time::Instant;

    use crate::lab::{Device, Lab, everything, program, succeed};

    const DEVICES: usize = 64;
    const DELAY_SECONDS: f64 = 2.0;
    /// The usual window, and one too short to hide any command in.
    const WINDOWS: [f64; 2] = [30.0, 1.0];
    const PAIRS: usize = 3;
    const COUNTERS: &str = "nv show interface qos-roce-counters";

    pub fn main() {
        let names: Vec<_> = (1..=DEVICES).map(|number| format!("leaf{number}")).collect();
        let delay = format!("sleep {DELAY_SECONDS}");
        let switch = |name: &String| Device::switch(name, 4).on("nv*|netq*|date", &delay);
        let lab = Lab::with(names.iter().map(switch)).expect("sshd is not installed");
        lab.write("names", &names.join("\n"));
        WINDOWS.into_iter().for_each(|window| measure(&lab, &names, window));
    }

    fn measure(lab: &Lab, names: &[String], window: f64) {
        let peer = program("parallel-ssh").expect("parallel-ssh (Debian's pssh) is not installed");
        let mut ratios = (Vec::new(), Vec::new());
        println!("\n{DEVICES} switches, {DELAY_SECONDS} s a command, a window of {window} s");
        println!("pair  commands  bound s  run s  parallel-ssh s");
        for pair in 1..=PAIRS {
            names.iter().for_each(|name| lab.write(&format!("{name}/commands"), ""));
            let started = Instant::now();
            let output = lab.run(&format!("-i names --window {window}s")).output().unwrap();
            let ours = started.elapsed().as_secs_f64();
            assert_eq!(output.status.code(), Some(0), "{}", everything(&output));

            let sent: Vec<_> = names.iter().map(|name| lab.commands(name)).collect();
            let most = sent.iter().map(Vec::len).max().unwrap();
            let bound = most as f64 * DELAY_SECONDS + window;
            for (name, commands) in names.iter().zip(&sent) {
                lab.write(&format!("{name}/script"), &as_script(commands, window));
            }
            let started = Instant::now();
            let options =
                ["-h", "names", "-p", "64", "-t", "0", "-o", "peer", "-x", "-F ssh_config"];
            succeed(lab.command(&peer).args(options).arg(". \"$DEVICE/script\""));
            let theirs = started.elapsed().as_secs_f64();
            assert_eq!(lab.read("peer/leaf64").matches("Interface: swp4").count(), 3);

            println!("{pair:4}  {most:8}  {bound:7.1}  {ours:5.1}  {theirs:14.1}");
            ratios.0.push(ours / bound);
            ratios.1.push(ours / theirs);
        }
        for (label, mut ratios) in [("bound", ratios.0), ("parallel-ssh", ratios.1)] {
            ratios.sort_by(f64::total_cmp);
            let (least, median, most) = (ratios[0], ratios[PAIRS / 2], ratios[PAIRS - 1]);
            println!("run / {label}: median {median:.2} ({least:.2} to {most:.2})");
        }
    }

    /// The device's own commands in one login, each after the same delay, and the window's sleep
    /// before the last reading.
    fn as_script(commands: &[String], window: f64) -> String {
        let last_reading = commands.iter().rposition(|command| command == COUNTERS).unwrap();
        let line = |(index, command)| {
            let wait = if index == last_reading { window } else { 0.0 };
            format!("sleep {}; {command}\n", DELAY_SECONDS + wait)
        };
        commands.iter().enumerate().map(line).collect::<String>() + "true\n"
    }
}
