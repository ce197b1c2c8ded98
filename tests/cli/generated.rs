//! What is made from the types and the rules.

use std::fs;

use crate::{Desk, files_under, project_file, verbs};

#[test]
fn the_schemas_and_the_generated_pages_are_current() {
    let desk = Desk::new();
    desk.triage("generate reference .").exits(0);
    let mut files = files_under(desk.0.path(), "");
    assert!(files.iter().any(|file| file.ends_with("schemas/report.json")));
    files
        .retain(|file| fs::read_to_string(desk.0.path().join(file)).unwrap() != project_file(file));
    assert!(files.is_empty(), "stale: {files:?}. Run scripts/generate");
}

#[test]
fn every_verb_has_a_man_page_with_examples() {
    let desk = Desk::new();
    desk.triage("generate man .").exits(0);
    for verb in verbs() {
        let page = fs::read_to_string(desk.0.path().join(format!("roce-triage-{verb}.1"))).unwrap();
        assert!(page.contains(".SH EXAMPLES"), "{page}");
    }
}
