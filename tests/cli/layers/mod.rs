//! The source, against the table in `docs/architecture.md`.

mod source;
mod vendors;

use std::collections::{BTreeMap, BTreeSet};

use source::Source;

/// Any module may use these, and they use no stage.
const HELPERS: [&str; 7] = ["built_in", "clock", "encoding", "grade", "phrases", "units", "yaml"];

/// Each stage, and the others that it may name. `parsers` is the crate. `app` knows them all.
const STAGES: [(&str, &[&str]); 15] = [
    ("platform", &[]),
    ("capture", &["parsers", "platform"]),
    ("collect", &["capture", "platform"]),
    ("incast", &["capture", "collect", "platform"]),
    ("evidence", &["capture", "parsers", "platform"]),
    ("fabric", &["capture", "evidence", "parsers", "platform"]),
    ("facts", &["evidence", "fabric", "parsers", "platform"]),
    ("rules", &["capture", "evidence", "fabric", "facts", "platform"]),
    ("manual", &["facts", "platform", "rules"]),
    ("report", &[]),
    ("engine", &["capture", "evidence", "fabric", "facts", "parsers", "report", "rules"]),
    (
        "explain",
        &[
            "capture", "engine", "evidence", "fabric", "facts", "parsers", "platform", "report",
            "rules",
        ],
    ),
    ("diff", &["engine", "evidence", "explain", "fabric", "facts", "parsers", "report", "rules"]),
    ("bundle", &["capture", "evidence", "fabric", "parsers", "platform", "report", "rules"]),
    (
        "ticket",
        &[
            "bundle", "capture", "diff", "evidence", "explain", "fabric", "parsers", "report",
            "rules",
        ],
    ),
];

/// What each node names, besides itself.
type Graph = BTreeMap<String, BTreeSet<String>>;

#[test]
fn no_module_reaches_back() {
    let mut wrong = BTreeSet::new();
    for source in source::all() {
        let module = &*source.module()[0].clone();
        let stage = STAGES.iter().find(|(name, _)| *name == module);
        for used in source.paths().iter().filter_map(|path| path.first()).map(String::as_str) {
            let allowed = [used, "app"].contains(&module)
                || HELPERS.contains(&used)
                || stage.is_some_and(|(_, others)| others.contains(&used));
            wrong.extend((!allowed).then(|| format!("src/{} uses {used}", source.file.display())));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn no_stages_form_a_cycle() {
    let mut graph = Graph::new();
    for source in source::all() {
        let used = source.paths().into_iter().filter_map(|path| path.into_iter().next());
        graph.entry(source.module().swap_remove(0)).or_default().extend(used);
    }
    assert_eq!(cycle(&graph), None);
}

#[test]
fn no_folders_of_a_stage_form_a_cycle() {
    let graph = folder_graph(&source::all());
    assert!(graph["fabric/topology"].len() + graph["collect/fleet"].len() > 1, "{graph:#?}");
    assert_eq!(cycle(&graph), None);
}

#[test]
fn a_cycle_through_a_reexport_would_be_caught() {
    let sources = [
        Source::new("fabric/mod.rs", "pub use pause::{Hop, Ring};"),
        Source::new("fabric/peers/nics.rs", "use crate::fabric::{Hop, Port};"),
        Source::new("fabric/pause/mod.rs", "use super::peers::commonest;"),
    ];
    assert_eq!(cycle(&folder_graph(&sources[..2])), None);
    assert_eq!(
        cycle(&folder_graph(&sources)).unwrap(),
        "fabric/pause > fabric/peers > fabric/pause"
    );
}

/// From each folder directly under a stage, to the modules of that stage that it names.
fn folder_graph(sources: &[Source]) -> Graph {
    let roots = sources.iter().filter(|source| source.module().len() == 1);
    let homes: BTreeMap<_, BTreeMap<_, _>> = roots
        .map(|root| (root.module().swap_remove(0), root.reexports().into_iter().collect()))
        .collect();
    let mut graph = Graph::new();
    for source in sources.iter().filter(|source| source.file.iter().count() > 2) {
        let module = source.module();
        let stage = &module[0];
        let within = source.paths().into_iter().filter(|path| path.len() > 1 && path[0] == *stage);
        let used = within.map(|path| {
            let home = homes.get(stage).and_then(|homes| homes.get(&path[1]));
            format!("{stage}/{}", home.unwrap_or(&path[1]))
        });
        graph.entry(module[..2].join("/")).or_default().extend(used);
    }
    graph
}

fn cycle(graph: &Graph) -> Option<String> {
    fn walk<'g>(graph: &'g Graph, trail: &mut Vec<&'g str>, node: &'g str) -> Option<String> {
        if let Some(start) = trail.iter().position(|earlier| *earlier == node) {
            return Some(format!("{} > {node}", trail[start..].join(" > ")));
        }
        trail.push(node);
        let mut next = graph.get(node).into_iter().flatten().filter(|next| *next != node);
        let found = next.find_map(|next| walk(graph, trail, next));
        trail.pop();
        found
    }
    graph.keys().find_map(|node| walk(graph, &mut Vec::new(), node))
}
