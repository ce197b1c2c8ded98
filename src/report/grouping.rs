//! Folds like findings together, so that a large fabric reads as a small one.

use super::Finding;

/// Findings with one id, title and severity. The first stands for them all.
pub struct Group<'r> {
    pub first: &'r Finding,
    pub others: Vec<&'r Finding>,
}

pub fn groups(findings: &[Finding]) -> Vec<Group<'_>> {
    let alike =
        gathered(findings, |finding| (&finding.id, &finding.title, finding.severity)).into_iter();
    alike.map(|mut others| Group { first: others.remove(0), others }).collect()
}

/// Groups by key, in the order of first appearance.
pub(super) fn gathered<'r, T, K: PartialEq>(
    all: impl IntoIterator<Item = &'r T>,
    key: impl Fn(&'r T) -> K,
) -> Vec<Vec<&'r T>> {
    let mut groups: Vec<Vec<&T>> = Vec::new();
    for one in all {
        match groups.iter_mut().find(|group| key(group[0]) == key(one)) {
            Some(group) => group.push(one),
            None => groups.push(vec![one]),
        }
    }
    groups
}
