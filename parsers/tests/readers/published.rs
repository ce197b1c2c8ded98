//! Outputs of real devices, which are kept beside the checkout and not in it.

use std::fs;
use std::path::{Path, PathBuf};

use roce_parsers::{Input, Status, parse};

use crate::cuts::wrong_after_cut;
use crate::transcript::{entries, inputs, values};

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// Each output's path and text, or none when the folder is absent.
fn outputs() -> Vec<(PathBuf, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/outputs");
    if !folder.is_dir() {
        eprintln!("skipped: {} is absent", folder.display());
        return Vec::new();
    }
    let is_output =
        |path: &PathBuf| !path.ends_with("expected.json") && !path.ends_with("SOURCES.tsv");
    let paths = files_under(&folder).into_iter().filter(is_output);
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// The numbers that the set's `expected.json` lists for this output.
fn expected_numbers(path: &Path) -> Vec<f64> {
    let set = path.parent().and_then(Path::parent).unwrap();
    let Ok(json) = fs::read_to_string(set.join("expected.json")) else { return Vec::new() };
    let expected: serde_json::Value = serde_json::from_str(&json).unwrap();
    let name = path.strip_prefix(set).unwrap().to_str().unwrap().replace('\\', "/");
    let numbers = expected[name]["values"].as_array().into_iter().flatten();
    numbers.map(|number| number.as_f64().unwrap()).collect()
}

#[test]
fn each_is_recognised_and_yields_its_expected_numbers() {
    let mut faults = Vec::new();
    for (path, text) in outputs() {
        let all: Vec<_> = inputs(&text).iter().flat_map(parse).collect();
        if all.iter().all(|parsed| parsed.status == Status::Unrecognised) {
            faults.push(format!("{}: unrecognised", path.display()));
        }
        for number in expected_numbers(&path) {
            let is_close = |found: f64| (found - number).abs() <= number * 1e-3;
            if !entries(&all).any(|(_, entry)| entry.value.number().is_some_and(is_close)) {
                faults.push(format!("{}: no {number}", path.display()));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_switch_output_says_nothing_different_without_its_command() {
    for (path, text) in
        outputs().iter().filter(|(path, _)| path.iter().any(|part| part == "switch"))
    {
        for input in inputs(text) {
            let (named, bare) =
                (values(&parse(&input)), values(&parse(&Input { command: None, ..input })));
            assert!(
                bare.iter().all(|value| named.contains(value)),
                "{}: {bare:#?}",
                path.display()
            );
        }
    }
}

#[test]
fn no_cut_yields_a_wrong_whole_value() {
    let stride = if std::env::var_os("EVERY_CUT").is_some() { 1 } else { 97 };
    let mut faults = Vec::new();
    for (path, text) in outputs() {
        for input in inputs(&text) {
            let whole = parse(&input);
            let wrong = (0..input.text.len())
                .step_by(stride)
                .find_map(|end| wrong_after_cut(&input, &whole, end));
            faults.extend(wrong.map(|wrong| format!("{}: {wrong}", path.display())));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}
