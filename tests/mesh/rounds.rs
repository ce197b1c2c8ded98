//! What the planner promises of its rounds.

use std::collections::BTreeSet;

use roce_triage::fabric::incast::mesh::Planner;

use crate::cluster::{Cluster, Fault, HOSTS_PER_LEAF};

#[test]
fn all_pairs_is_every_pair_once_in_rounds_that_share_no_nic() {
    for hosts in 2..12 {
        let mut planner = Planner::new(Cluster::of(hosts, 1, &[]).seats(), true);
        let mut met = BTreeSet::new();
        while let Some(round) = planner.next_round() {
            let nics: BTreeSet<_> = round.pairs.iter().flat_map(|&(a, b)| [a, b]).collect();
            assert_eq!((nics.len(), round.is_retest), (2 * round.pairs.len(), false));
            for (a, b) in round.pairs {
                assert!(met.insert((a.min(b), a.max(b))));
                planner.record(a, b, 97.0);
                planner.record(b, a, 97.0);
            }
        }
        assert_eq!(met.len(), hosts * (hosts - 1) / 2);
    }
}

#[test]
fn the_first_round_stays_within_leaves_and_the_next_three_cross_them() {
    let mut crossing = Vec::new();
    Cluster::of(64, 1, &[]).play(|runs| {
        let crosses =
            |run: &&(usize, usize, usize, f64)| run.0 / HOSTS_PER_LEAF != run.1 / HOSTS_PER_LEAF;
        crossing.push(runs.iter().filter(crosses).count());
    });
    assert!(crossing[0] == 0 && crossing[1..4].iter().all(|&runs| runs >= 56), "{crossing:?}");
}

#[test]
fn every_nic_meets_three_others_or_all_and_is_in_one_pair_a_round() {
    for hosts in 2..40 {
        let mut partners = vec![BTreeSet::new(); hosts];
        let rounds = Cluster::of(hosts, 1, &[Fault::Nic(0, 0)]).play(|runs| {
            let senders: BTreeSet<_> = runs.iter().map(|run| run.0).collect();
            assert_eq!(senders.len(), runs.len());
            runs.iter().for_each(|run| partners[run.0].extend([run.1]));
        });
        assert!(
            rounds <= 7 && partners.iter().all(|it| it.len() >= 3.min(hosts - 1)),
            "{hosts}: {partners:?}"
        );
    }
}
