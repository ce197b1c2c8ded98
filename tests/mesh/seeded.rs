//! Clusters of 64 hosts by 8 rails, whose runs have noise with a deviation of 3%.

use roce_triage::report::Acceptance;

use crate::cluster::{Cluster, Fault, Random, blamed, name};

/// `MESH_SEEDS=200` tries more.
fn seeds(usually: u64) -> std::ops::Range<u64> {
    0..std::env::var("MESH_SEEDS").map_or(usually, |count| count.parse().unwrap())
}

#[track_caller]
fn assert_found(cluster: &Cluster) {
    let report = cluster.report();
    let mut expected: Vec<_> =
        cluster.faults.iter().map(|it| format!("fault straggler at {}", it.place())).collect();
    expected.sort();
    assert_eq!(blamed(&report), expected, "seed {}: {:?}", cluster.seed, cluster.faults);

    let is_at_fault = |host: &str| expected.iter().any(|it| it.contains(host));
    let hosts = report.sign_off.unwrap().hosts;
    let has_bad_leaf = cluster.faults.iter().any(|it| matches!(it, Fault::Leaf(..)));
    for host in hosts.iter().filter(|_| !has_bad_leaf) {
        assert_eq!(
            host.result == Acceptance::Fail,
            is_at_fault(&host.name),
            "seed {}: {host:?}",
            cluster.seed
        );
    }
}

#[test]
fn a_sound_cluster_blames_nothing_and_is_signed_off() {
    for seed in seeds(2) {
        let report =
            Cluster { seed, hides_cabling: seed % 2 == 1, ..Cluster::of(64, 8, &[]) }.report();
        assert_eq!(blamed(&report), [""; 0], "seed {seed}");
        let sign_off = report.sign_off.unwrap();
        assert_eq!(sign_off.summary, "64 of 64 hosts passed. 8 of 8 rails passed.", "seed {seed}");
        assert_eq!(sign_off.result, Acceptance::Pass);
    }
}

#[test]
fn one_to_three_bad_hosts_nics_or_uplinks_are_found_and_nothing_else() {
    for seed in seeds(9) {
        let mut random = Random(!seed);
        let (first_host, first_rail) = (random.below(64), random.below(8));
        let fault = |at: usize| {
            // On different hosts and leaves, which may still meet in a run.
            let (host, group) =
                ((first_host + at * (1 + seed as usize % 21)) % 64, (first_host + at) % 4);
            let rail = (first_rail + at / 2) % 8;
            match (seed as usize / 3 + at * random.below(4)) % 4 {
                0 => Fault::Nic(host, rail),
                1 => Fault::Host(host),
                2 => Fault::OneUplink(rail, group),
                _ => Fault::Uplinks(rail, group),
            }
        };
        let faults: Vec<_> = (0..=seed as usize % 3).map(fault).collect();
        assert_found(&Cluster { seed, ..Cluster::of(64, 8, &faults) });
    }
}

#[test]
fn bad_nics_on_one_leaf_are_not_its_uplinks_and_a_bad_leaf_is_not_its_nics() {
    let nics = [Fault::Nic(1, 0), Fault::Nic(2, 0), Fault::Nic(3, 0)];
    assert_found(&Cluster::of(64, 2, &nics));
    assert_found(&Cluster::of(64, 2, &[Fault::Leaf(1, 2)]));
    assert_found(&Cluster::of(64, 2, &[Fault::Uplinks(0, 1), Fault::Nic(20, 0)]));
}

#[test]
fn hosts_and_nics_are_found_with_no_cabling() {
    assert_found(&Cluster {
        hides_cabling: true,
        ..Cluster::of(33, 4, &[Fault::Host(9), Fault::Nic(30, 2)])
    });
}

#[test]
fn loss_at_full_rate_names_the_shared_nic_and_not_the_partners_that_count_it() {
    assert_found(&Cluster::of(8, 2, &[Fault::Lossy(5, 1)]));
}

#[test]
fn a_small_mtu_on_the_way_to_one_nic_is_reported_there_alone() {
    let report = Cluster::of(8, 2, &[Fault::Mtu(2, 1)]).report();
    assert_eq!(blamed(&report), [format!("fault mtu-mismatch at {} eth1", name(2))]);
    assert!(report.findings[0].summary.ends_with("on this host's own link."));
}

#[test]
fn two_leaves_cannot_tell_whose_uplinks_are_bad() {
    let report = Cluster::of(32, 2, &[Fault::Uplinks(0, 1)]).report();
    let named: Vec<_> = report.findings.iter().filter(|it| it.id == "straggler").collect();
    let [only] = named[..] else { panic!("{named:#?}") };
    assert!(
        only.summary.contains("any one of the uplinks of leaf0-0, the uplinks of leaf0-1"),
        "{}",
        only.summary
    );
    assert!(report.diagnosis().is_none());
    assert_eq!(report.sign_off.unwrap().rails[0].result, Acceptance::Fail);
}
