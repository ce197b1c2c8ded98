//! The fixes of like findings as one procedure, in the order in which it is followed.

use std::collections::HashMap;

use serde::Serialize;

use super::{Finding, Fix};
use crate::phrases::{capitalised, plural, some_of};

/// Past these, the JSON report has the rest.
const MOST_VARIANTS: usize = 32;
const MOST_NAMES: usize = 128;

/// Checks and advice differ only in names and numbers from one device to the next.
const MOST_EXAMPLES: usize = 3;

/// For a fix whose rules name nothing to look at.
const BY_COMPARISON: &str = "Collect the same evidence again under the same load, and expect \
                             `roce-triage diff BEFORE AFTER` to call it fixed.";

/// Such as "Fix" or "Rollback".
#[derive(Debug, PartialEq, Serialize)]
pub struct Stage {
    pub label: &'static str,
    pub blocks: Vec<Block>,
}

/// A sentence, and the commands that it introduces.
#[derive(Debug, PartialEq, Serialize)]
pub struct Block {
    pub text: String,
    pub commands: Vec<String>,
}

fn block(text: String, commands: &[&str]) -> Block {
    Block { text, commands: commands.iter().flat_map(|it| it.lines()).map(String::from).collect() }
}

/// The fix in words. A command here would be copied without those that make it safe.
pub fn headline(findings: &[Finding]) -> Option<String> {
    let first = findings.first()?;
    let fix = first.fix.as_ref()?;
    if fix.commands.is_empty() {
        let advice = fix.advice.as_ref()?;
        return Some(advice.find(". ").map_or(&advice[..], |end| &advice[..=end]).to_owned());
    }
    let alike = findings.iter().filter(|it| (&it.id, it.severity) == (&first.id, first.severity));
    let alike = alike.filter_map(|it| it.fix.as_ref()).filter(|it| !it.commands.is_empty());
    let (same, other): (Vec<_>, Vec<_>) = alike.partition(|it| it.summary == fix.summary);
    let devices = gather(same.into_iter().map(|it| (&it.device, ()))).into_iter();
    let devices = some_of(devices.map(|(name, _)| name.clone()), 2);
    let window = if fix.needs_window { ", in a maintenance window" } else { "" };
    let change = fix.summary.as_deref().unwrap_or("change the configuration");
    let more = match other.len() {
        0 => String::new(),
        count => format!(", with {} like it", plural(count, "more change")),
    };
    Some(format!("On {devices}{window}: {change}. The steps are below{more}."))
}

/// `findings` are alike, and the first stands for them all in what is not a command.
pub fn stages(findings: &[&Finding]) -> Vec<Stage> {
    let fixes: Vec<&Fix> = findings.iter().filter_map(|finding| finding.fix.as_ref()).collect();
    let confirm = &findings[0].confirm;
    let by_device = gather(fixes.iter().map(|fix| (fix.device.as_str(), *fix)));
    let on_each = |of: fn(&Fix) -> &Vec<String>| {
        let own = by_device.iter().map(|(device, fixes)| (merged(fixes, of), *device));
        gather(own.filter(|(commands, _)| !commands.is_empty()))
    };
    let changes = on_each(|fix| &fix.commands);
    // One fix of each kind speaks for the others.
    let kinds = gather(fixes.iter().map(|fix| ((&fix.summary, fix.commands.is_empty()), *fix)));
    let examples: Vec<&Fix> = kinds.iter().take(MOST_EXAMPLES).map(|(_, like)| like[0]).collect();

    let window = match fixes.iter().any(|fix| fix.needs_window) {
        true => ", in a maintenance window",
        false => "; no maintenance window is needed",
    };
    let mut fix = sentences(&fixes, |fix| &fix.caution);
    fix.extend(per_device(&changes, window));
    fix.extend(sentences(&examples, |fix| &fix.advice));

    let checks = examples.iter().flat_map(|fix| fix.verify.iter().map(|it| (it, &fix.device)));
    let mut verify: Vec<Block> = (gather(checks).into_iter())
        .map(|(check, devices)| {
            let lead = match by_device.len() {
                1 => "expect".to_owned(),
                _ => format!("on {} and the others alike, expect", devices[0]),
            };
            block(capitalised(&format!("{lead} {}", check.expect)), &[&check.command])
        })
        .collect();
    let confirm = Some(confirm.as_str()).filter(|confirm| !confirm.is_empty());
    if fixes.is_empty() {
        verify.extend(confirm.map(|confirm| block(String::new(), &[confirm])));
    } else if verify.is_empty() {
        verify.push(block(BY_COMPARISON.to_owned(), &[]));
    }

    let mut keep = sentences(&fixes, |fix| &fix.keep_note);
    let accepts = on_each(|fix| &fix.keep);
    match (keep.last_mut(), &accepts[..]) {
        (Some(note), [(commands, _)]) => *note = block(std::mem::take(&mut note.text), commands),
        _ => keep.extend(per_device(&accepts, "")),
    }
    let rollback = match &on_each(|fix| &fix.rollback)[..] {
        [(commands, _)] if changes.len() == 1 => vec![block(String::new(), commands)],
        all => per_device(all, ""),
    };
    let verify = (if fixes.is_empty() { "See it" } else { "Verify" }, verify);
    let all = [("Fix", fix), verify, ("Keep", keep), ("Rollback", rollback)].into_iter();
    all.filter(|(_, blocks)| !blocks.is_empty())
        .map(|(label, blocks)| Stage { label, blocks })
        .collect()
}

/// The first few that differ.
fn sentences(fixes: &[&Fix], of: fn(&Fix) -> &Option<String>) -> Vec<Block> {
    let distinct = gather(fixes.iter().filter_map(|fix| Some((of(fix).as_ref()?, ()))));
    distinct.into_iter().take(MOST_EXAMPLES).map(|(text, _)| block(text.clone(), &[])).collect()
}

/// One device's commands, each once. The last of like ones stands, so that the apply comes last.
fn merged<'r>(fixes: &[&'r Fix], of: fn(&Fix) -> &Vec<String>) -> Vec<&'r str> {
    if fixes.iter().any(|fix| fix.has_modes) {
        let distinct =
            gather(fixes.iter().filter(|fix| of(fix).len() > 1).map(|fix| (of(fix), ())));
        let Some((first, _)) = distinct.first() else {
            return fixes.iter().flat_map(|fix| of(fix)).take(1).map(String::as_str).collect();
        };
        let inner = distinct.iter().flat_map(|(all, _)| &all[1..all.len() - 1]);
        return first[..1].iter().chain(inner).chain(first.last()).map(String::as_str).collect();
    }
    let backwards = fixes.iter().flat_map(|fix| of(fix)).rev().map(|it| (it.as_str(), ()));
    gather(backwards).into_iter().rev().map(|(command, _)| command).collect()
}

fn per_device(variants: &[(Vec<&str>, Vec<&str>)], suffix: &str) -> Vec<Block> {
    let shown = variants.iter().take(MOST_VARIANTS).map(|(commands, devices)| {
        let names = some_of(devices.iter().map(ToString::to_string), MOST_NAMES);
        let each = if devices.len() > 1 { "each of " } else { "" };
        block(format!("On {each}{names}{suffix}"), commands)
    });
    let rest: usize = variants.iter().skip(MOST_VARIANTS).map(|(_, devices)| devices.len()).sum();
    let rest = (rest > 0).then(|| {
        block(format!("`--format json` has the commands for {}.", plural(rest, "more device")), &[])
    });
    shown.chain(rest).collect()
}

/// The values of each key, with the keys in the order of first appearance.
fn gather<K: Clone + Eq + std::hash::Hash, V>(
    all: impl Iterator<Item = (K, V)>,
) -> Vec<(K, Vec<V>)> {
    let (mut groups, mut places) = (Vec::new(), HashMap::new());
    for (key, value) in all {
        let at = *places.entry(key.clone()).or_insert_with(|| {
            groups.push((key, Vec::new()));
            groups.len() - 1
        });
        groups[at].1.push(value);
    }
    groups
}
