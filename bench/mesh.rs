//! `mesh`: how its rounds grow with the hosts, and what its driver adds to their time.

use std::time::Instant;

use crate::cluster::{Cluster, Fault};
use crate::lab::{Lab, everything};
use crate::stand_ins::{host, mesh};

const SIZES: [usize; 8] = [8, 16, 32, 64, 128, 256, 512, 1024];
const HOSTS: usize = 8;
const RAILS: usize = 2;
/// The default for each direction.
const SECONDS: f64 = 5.0;
const REPEATS: usize = 3;
const MOST_OVERHEAD: f64 = 1.2;

pub fn main() {
    growth();
    overhead();
}

fn growth() {
    println!("\nRounds, retests included, on 8 simulated rails");
    println!("hosts  sound  3 faults  per log2(hosts)  all pairs");
    let per_doubling = SIZES.map(|hosts| {
        let faults = [Fault::Host(1), Fault::Nic(hosts - 1, 2), Fault::Uplinks(5, 0)];
        let [sound, faulty] =
            [&[][..], &faults].map(|faults| Cluster::of(hosts, 8, faults).play(drop));
        let ratio = sound.max(faulty) as f64 / (hosts as f64).log2();
        println!("{hosts:5}  {sound:5}  {faulty:8}  {ratio:15.2}  {:9}", hosts - 1);
        ratio
    });
    assert!(
        per_doubling.iter().all(|&ratio| ratio <= per_doubling[0]),
        "faster than the logarithm"
    );
}

fn overhead() {
    let lab =
        Lab::with((1..=HOSTS).map(|number| host(number, RAILS))).expect("sshd is not installed");
    println!("\n{HOSTS} stand-in hosts with {RAILS} rails, {SECONDS} s each way");
    println!("rounds  own s  with the driver s  with logins and report s");
    let mut ratios: Vec<_> = (0..REPEATS).map(|_| once(&lab)).collect();
    ratios.sort_by(f64::total_cmp);
    let (least, median, most) = (ratios[0], ratios[REPEATS / 2], ratios[REPEATS - 1]);
    println!("whole command / rounds' own time: median {median:.2} ({least:.2} to {most:.2})");
    assert!(median <= MOST_OVERHEAD, "over {MOST_OVERHEAD}");
}

fn once(lab: &Lab) -> f64 {
    let started = Instant::now();
    let output =
        mesh(lab, &format!("gpu[1-{HOSTS}] --yes --duration {SECONDS}s")).output().unwrap();
    let (whole, said) = (started.elapsed().as_secs_f64(), everything(&output));
    assert!(said.contains("Sign-off: pass"), "{said}");
    let (rounds, seconds) =
        said.lines().find_map(|line| line.strip_suffix(" s")?.split_once(" rounds took ")).unwrap();
    let own = rounds.parse::<f64>().unwrap() * 2.0 * SECONDS;
    println!("{rounds:>6}  {own:5.1}  {seconds:>17}  {whole:24.1}");
    whole / own
}
