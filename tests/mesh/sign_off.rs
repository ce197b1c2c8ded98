//! The pass marks, and the sign-off in each form.

use roce_triage::app::diagnose::diagnose;
use roce_triage::report::{self, Acceptance, Format, SignOff, Verdict};
use roce_triage::rules::Rules;

use crate::cluster::{Cluster, Fault, blamed, name};
use Acceptance::{Fail, Pass, Untested};

fn hosts(sign_off: &SignOff) -> Vec<Acceptance> {
    sign_off.hosts.iter().map(|host| host.result).collect()
}

fn rails(sign_off: &SignOff) -> Vec<Acceptance> {
    sign_off.rails.iter().map(|rail| rail.result).collect()
}

#[test]
fn each_pass_mark_can_be_set() {
    let capture = Cluster::of(4, 1, &[]).capture();
    for (limit, value) in [
        ("accept_line_rate", 1.01),
        ("accept_peers", 1.2),
        ("accept_gbps", 401.0),
        ("accept_latency", 10.0),
    ] {
        let rules = Rules::load(&[], &[(limit.into(), value)]).unwrap();
        let report = diagnose(&capture, &rules, None).unwrap();
        assert_eq!(report.verdict, Verdict::Inconclusive);
        assert!(report.summary.starts_with("The cluster is not signed off"), "{}", report.summary);
        let sign_off = report.sign_off.unwrap();
        let missed = sign_off.criteria.iter().filter(|it| it.result == Some(Fail));
        assert_eq!(missed.map(|it| it.limit.as_deref()).collect::<Vec<_>>(), [Some(limit)]);
        assert_eq!((hosts(&sign_off), sign_off.result), (vec![Fail; 4], Fail));
    }
}

#[test]
fn a_fault_of_any_kind_fails_its_host_though_the_runs_are_quick() {
    let mtu = |mtu| {
        format!(
            "hca_id:\tmlx5_1\n\ttransport:\tInfiniBand (0)\n\t\tport:\t1\n\t\t\tstate:\tPORT_ACTIVE (4)\n\t\t\tactive_mtu:\t{mtu}\n\t\t\tlink_layer:\tEthernet\n"
        )
    };
    let read = |host| {
        (name(host), "ibv_devinfo -d mlx5_1", mtu(if host == 2 { "1024 (3)" } else { "4096 (5)" }))
    };
    let report = Cluster { extras: (0..4).map(read).collect(), ..Cluster::of(4, 2, &[]) }.report();
    assert!(blamed(&report).contains(&"fault mtu-mismatch at gpu003 eth1".into()));
    let sign_off = report.sign_off.unwrap();
    assert_eq!(
        (hosts(&sign_off), rails(&sign_off)),
        (vec![Pass, Pass, Fail, Pass], vec![Pass, Fail])
    );
}

#[test]
fn a_fault_on_a_leaf_fails_its_rail_and_no_host() {
    let sign_off = Cluster::of(48, 2, &[Fault::Uplinks(1, 0)]).report().sign_off.unwrap();
    assert_eq!((hosts(&sign_off), rails(&sign_off)), (vec![Pass; 48], vec![Pass, Fail]));
}

#[test]
fn a_rail_that_is_slow_throughout_fails_and_has_no_straggler() {
    let report = Cluster::of(6, 2, &[Fault::Rail(0)]).report();
    assert!(
        report.findings.iter().all(|it| it.id == "below-line-rate") && report.diagnosis().is_some()
    );
    assert_eq!(rails(&report.sign_off.unwrap()), [Fail, Pass]);
}

#[test]
fn what_was_not_measured_does_not_pass() {
    let without = |is_dropped: &dyn Fn(&str, &str) -> bool| {
        let whole = Cluster { hides_cabling: true, ..Cluster::of(4, 2, &[]) };
        let mut capture = whole.capture();
        let blocks = std::mem::take(&mut capture.blocks).into_iter();
        capture.blocks = blocks.filter(|it| !is_dropped(&it.device, capture.output(it))).collect();
        diagnose(&capture, &crate::cluster::RULES, None).unwrap().sign_off.unwrap()
    };
    let one_way = without(&|host, output| host == "gpu002" && output.contains("nic device=mlx5_1"));
    assert_eq!(
        (hosts(&one_way), rails(&one_way)),
        (vec![Pass, Untested, Pass, Pass], vec![Pass, Untested])
    );
    let idle_rail = without(&|_, output| output.contains("nic device=mlx5_0"));
    assert_eq!((hosts(&idle_rail), rails(&idle_rail)), (vec![Untested; 4], vec![Untested, Pass]));
    for lacking in ["rate:400", " done"] {
        let sign_off = without(&|_, output| output.contains(lacking));
        assert_eq!((hosts(&sign_off), sign_off.result), (vec![Untested; 4], Untested), "{lacking}");
    }
}

#[test]
fn every_form_has_the_criteria_and_the_host_that_fails_and_keeps_its_name_as_text() {
    let mut report = Cluster::of(40, 2, &[Fault::Nic(37, 1)]).report();
    report.sign_off.as_mut().unwrap().hosts[37].name = "gpu038<b>|\u{1b}[2J".into();
    for format in [Format::Text, Format::Json, Format::Markdown, Format::Html] {
        let page = report::render(&report, format);
        for words in [
            "39 of 40 hosts passed, 1 failed",
            "at least 90% of the link",
            "accept_latency",
            "mlx5_1: straggler",
        ] {
            assert!(page.contains(words), "{format:?} lacks {words}:\n{page}");
        }
        assert!(!page.contains('\u{1b}'));
        assert_eq!(page.contains("gpu038<b>"), matches!(format, Format::Text | Format::Json));
    }
    let page = report::render(&report, Format::Html);
    assert_eq!(
        (page.matches("<td class=\"shade-").count(), page.matches(">✕</td>").count()),
        (80, 1)
    );
}

/// `MESH_PAGES=DIR cargo test --test mesh pages -- --ignored`
#[test]
#[ignore = "writes pages to look at"]
fn pages_have_a_cell_for_every_nic() {
    let faults = [
        Fault::Nic(2, 1),
        Fault::Mtu(5, 6),
        Fault::Host(300),
        Fault::Leaf(3, 9),
        Fault::Nic(471, 7),
    ];
    for hosts in [8, 512] {
        let page = report::render(&Cluster::of(hosts, 8, &faults).report(), Format::Html);
        assert_eq!(page.matches("\" title=\"mlx5_").count(), hosts * 8);
        if let Some(folder) = std::env::var_os("MESH_PAGES") {
            std::fs::write(std::path::Path::new(&folder).join(format!("{hosts}.html")), page)
                .unwrap();
        }
    }
}
