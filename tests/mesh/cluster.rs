//! A simulated cluster, on which the real planner plays its rounds and whose capture is diagnosed.

use std::fmt::Write;
use std::sync::LazyLock;

use roce_triage::app::diagnose::diagnose;
use roce_triage::capture::{self, Capture, Entry, Outcome, phase, writer};
use roce_triage::clock::Timestamp;
use roce_triage::fabric::incast::mesh::{Planner, Seat};
use roce_triage::report::{Report, Severity};
use roce_triage::rules::Rules;

pub static RULES: LazyLock<Rules> = LazyLock::new(|| Rules::load(&[], &[]).unwrap());

pub const HOSTS_PER_LEAF: usize = 16;
const UPLINKS: u64 = 4;
const SOUND_GBPS: f64 = 388.0;
const NOISE: f64 = 0.03;
const MARKER: &str = "@@cluster";

/// Hosts and rails count from 0. A leaf is a rail and a group of hosts.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Fault {
    Host(usize),
    Nic(usize, usize),
    /// Every transfer to the NIC stalls on large packets.
    Mtu(usize, usize),
    /// At full rate, with packets lost on the way in.
    Lossy(usize, usize),
    Leaf(usize, usize),
    Uplinks(usize, usize),
    /// One of four, which a run crosses by chance.
    OneUplink(usize, usize),
    Rail(usize),
}

impl Fault {
    /// Where its finding belongs.
    pub fn place(self) -> String {
        match self {
            Self::Host(host) => name(host),
            Self::Nic(host, rail) | Self::Mtu(host, rail) | Self::Lossy(host, rail) => {
                format!("{} eth{rail}", name(host))
            }
            Self::Leaf(rail, group) | Self::Uplinks(rail, group) | Self::OneUplink(rail, group) => {
                format!("leaf{rail}-{group}")
            }
            Self::Rail(_) => unreachable!("a rail is no device"),
        }
    }
}

pub fn name(host: usize) -> String {
    format!("gpu{:03}", host + 1)
}

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: u64) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % bound) as usize
    }

    /// Near enough to normal, with a deviation of one.
    fn normal(&mut self) -> f64 {
        (0..12).map(|_| self.below(1_000_000) as f64 / 1e6).sum::<f64>() - 6.0
    }
}

#[derive(Clone, Default)]
pub struct Cluster {
    pub hosts: usize,
    pub rails: usize,
    pub faults: Vec<Fault>,
    pub seed: u64,
    pub hides_cabling: bool,
    /// Further commands and their outputs, by device.
    pub extras: Vec<(String, &'static str, String)>,
}

struct Logs {
    texts: std::collections::BTreeMap<String, String>,
    clock: i64,
}

impl Logs {
    fn add(&mut self, device: &str, phase: &str, command: &str, output: &str) {
        let text =
            self.texts.entry(device.into()).or_insert_with(|| writer::header(MARKER, device, true));
        let (time, outcome) = (Some(Timestamp(self.clock)), Outcome::Exit(0));
        let entry = Entry {
            device,
            command: Some(command),
            time,
            duration: None,
            outcome,
            phase: Some(phase),
            output,
        };
        writer::write_entry(text, MARKER, &entry, false);
    }
}

impl Cluster {
    pub fn of(hosts: usize, rails: usize, faults: &[Fault]) -> Self {
        Self { hosts, rails, faults: faults.into(), ..Self::default() }
    }

    pub fn seats(&self) -> Vec<Seat> {
        let leaf =
            |host, rail| (!self.hides_cabling).then_some(host / HOSTS_PER_LEAF * self.rails + rail);
        let seat = |nic| Seat {
            host: nic / self.rails,
            rail: nic % self.rails,
            leaf: leaf(nic / self.rails, nic % self.rails),
        };
        (0..self.hosts * self.rails).map(seat).collect()
    }

    fn rate(&self, from: usize, to: usize, rail: usize, random: &mut Random) -> f64 {
        let groups = [from, to].map(|host| host / HOSTS_PER_LEAF);
        let leaves_by =
            |on: usize, group| on == rail && groups.contains(&group) && groups[0] != groups[1];
        let mut factor = |fault: &Fault| match *fault {
            Fault::Host(host) if [from, to].contains(&host) => 0.7,
            Fault::Nic(host, on) if on == rail && [from, to].contains(&host) => 0.5,
            Fault::Mtu(host, on) if (host, on) == (to, rail) => 0.0,
            Fault::Leaf(on, group) if on == rail && groups.contains(&group) => 0.65,
            Fault::Uplinks(on, group) if leaves_by(on, group) => 0.6,
            Fault::OneUplink(on, group) if leaves_by(on, group) && random.below(UPLINKS) == 0 => {
                0.4
            }
            Fault::Rail(on) if on == rail => 0.5,
            _ => 1.0,
        };
        let slowest = self.faults.iter().map(&mut factor).fold(1.0, f64::min);
        (SOUND_GBPS * slowest * (1.0 + NOISE * random.normal())).min(400.0)
    }

    /// Plays every round, and gives how many there were. `ran` has each sender, receiver, rail and rate.
    pub fn play(&self, mut ran: impl FnMut(Vec<(usize, usize, usize, f64)>)) -> usize {
        let (seats, mut random) = (self.seats(), Random(self.seed));
        let (mut planner, mut rounds) = (Planner::new(seats.clone(), false), 0);
        while let Some(round) = planner.next_round() {
            let runs = round.pairs.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]).map(|(a, b)| {
                let (from, to, rail) = (seats[a].host, seats[b].host, seats[a].rail);
                let gbps = self.rate(from, to, rail, &mut random);
                planner.record(a, b, gbps);
                (from, to, rail, gbps)
            });
            ran(runs.collect());
            rounds += 1;
        }
        rounds
    }

    fn survey(&self, logs: &mut Logs) {
        let lines = |line: &dyn Fn(usize) -> String| (0..self.rails).map(line).collect::<String>();
        let links = lines(&|rail| {
            format!("link mlx5_{rail}/1 state ACTIVE physical_state LINK_UP netdev eth{rail}\n")
        });
        let rates = lines(&|rail| {
            format!("/sys/class/infiniband/mlx5_{rail}/ports/1/rate:400 Gb/sec (4X NDR)\n")
        });
        let rails = lines(&|rail| format!("mesh: device mlx5_{rail} rail mlx5_{rail}\n"));
        for host in (0..self.hosts).map(name) {
            logs.add(&host, phase::PREFLIGHT, "rdma link", &links);
            logs.add(
                &host,
                phase::PREFLIGHT,
                "grep . /sys/class/infiniband/*/ports/1/rate",
                &rates,
            );
            logs.add(&host, phase::MESH, "roce-triage mesh", &rails);
        }
        let hosts: Vec<_> = (0..self.hosts).filter(|_| !self.hides_cabling).collect();
        for (group, hosts) in hosts.chunks(HOSTS_PER_LEAF).enumerate() {
            for rail in 0..self.rails {
                let port = |&host: &usize| {
                    let link = r#"{"admin-status": "up", "oper-status": "up", "mtu": 9216, "speed": "400G"}"#;
                    let far = format!(
                        r#"{{"chassis": {{"system-name": "{}"}}, "port": {{"name": "eth{rail}"}}}}"#,
                        name(host)
                    );
                    let number = host % HOSTS_PER_LEAF + 1;
                    format!(
                        r#""swp{number}": {{"type": "swp", "link": {link}, "lldp": {{"neighbor": {{"{}": {far}}}}}}}"#,
                        name(host)
                    )
                };
                let ports = hosts.iter().map(port).collect::<Vec<_>>().join(",\n");
                logs.add(
                    &format!("leaf{rail}-{group}"),
                    phase::PREFLIGHT,
                    "nv show interface -o json",
                    &format!("{{{ports}}}\n"),
                );
            }
        }
        self.extras.iter().for_each(|(device, command, output)| {
            logs.add(device, phase::PREFLIGHT, command, output)
        });
    }

    pub fn capture(&self) -> Capture {
        let mut logs = Logs { texts: Default::default(), clock: 1_800_000_000_000 };
        self.survey(&mut logs);
        let is_lossy = |fault: &Fault| matches!(fault, Fault::Lossy(..));
        let mut gaps =
            vec![0; if self.faults.iter().any(is_lossy) { self.hosts * self.rails } else { 0 }];
        let read_counters = |logs: &mut Logs, gaps: &[u64]| {
            for (nic, gaps) in gaps.iter().enumerate() {
                let link = format!("link mlx5_{}/1", nic % self.rails);
                let output = format!(
                    "{link} out_of_sequence {gaps} packet_seq_err 0 local_ack_timeout_err 0\n"
                );
                logs.add(
                    &name(nic / self.rails),
                    phase::MESH,
                    &format!("rdma statistic show {link}"),
                    &output,
                );
            }
            logs.clock += 1000;
        };
        read_counters(&mut logs, &gaps);
        let rounds = self.play(|runs| {
            for (from, to, rail, gbps) in runs {
                let gid = |host: usize| format!("198.18.{}.{}", rail * 8 + host / 200, host % 200 + 1);
                let nic = |host, role| {
                    format!("roce-incast version=0.1.0 role={role} host={}\nnic device=mlx5_{rail} gid={}\n", name(host), gid(host))
                };
                let (mut output, bytes) = (nic(from, "sender"), gbps * 5e9 / 8.0);
                writeln!(output, "load receiver={} receiver_gid={} senders=1 size=65536 mtu=4096", name(to), gid(to)).unwrap();
                writeln!(output, "result bytes={bytes:.0} gbps={gbps:.3}\nlatency probes=500 p50_us=12.0").unwrap();
                if gbps == 0.0 {
                    output += "error status=12 text=\"no answer\"\nstall cause=mtu passed_bytes=1024 failed_bytes=2048\n";
                    logs.add(&name(to), phase::MESH, "roce-incast receive", &nic(to, "receiver"));
                }
                logs.add(&name(from), phase::MESH, "roce-incast send", &output);
                if [from, to].iter().any(|&host| self.faults.contains(&Fault::Lossy(host, rail))) {
                    gaps[to * self.rails + rail] += 40_000;
                }
            }
            logs.clock += 10_000;
            read_counters(&mut logs, &gaps);
        });
        for host in (0..self.hosts).map(name) {
            logs.add(
                &host,
                phase::MESH,
                "roce-triage mesh",
                &format!("mesh: rounds {rounds} done\n"),
            );
        }
        let mut capture = Capture::default();
        logs.texts.iter().for_each(|(device, text)| {
            capture.extend(capture::from_text(&format!("{device}.log"), text))
        });
        capture
    }

    pub fn report(&self) -> Report {
        diagnose(&self.capture(), &RULES, None).unwrap()
    }
}

/// Every fault and warning, as its id and place, in order.
pub fn blamed(report: &Report) -> Vec<String> {
    let findings = report.findings.iter().filter(|it| it.severity != Severity::Info);
    let mut blamed: Vec<_> =
        findings.map(|it| format!("{} {} at {}", it.severity, it.id, it.at)).collect();
    blamed.sort();
    blamed
}
