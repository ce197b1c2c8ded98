//! Folds like findings and like requests together, so that a large fabric reads as a small one.

use super::{Finding, Missing};

/// Findings with one id and severity. The first stands for them all.
pub struct Group<'r> {
    pub first: &'r Finding,
    pub others: Vec<&'r Finding>,
}

pub fn groups(findings: &[Finding]) -> Vec<Group<'_>> {
    let mut groups: Vec<Group> = Vec::new();
    for finding in findings {
        let like = |group: &&mut Group| {
            (&group.first.id, group.first.severity) == (&finding.id, finding.severity)
        };
        match groups.iter_mut().find(like) {
            Some(group) => group.others.push(finding),
            None => groups.push(Group { first: finding, others: Vec::new() }),
        }
    }
    groups
}

/// What to ask of one or more devices, ready to paste into a reply.
#[derive(Debug, PartialEq)]
pub struct Request<'r> {
    pub devices: Vec<&'r str>,
    pub once: Vec<&'r str>,
    pub twice: Vec<&'r str>,
    pub why: Vec<&'r str>,
}

pub fn requests(missing: &[Missing]) -> Vec<Request<'_>> {
    let mut requests: Vec<Request> = Vec::new();
    for of_device in missing.chunk_by(|a, b| a.device == b.device) {
        let commands = |twice| {
            of_device.iter().filter(|m| m.twice == twice).map(|m| m.command.as_str()).collect()
        };
        let (once, twice): (Vec<_>, Vec<_>) = (commands(false), commands(true));
        let at = requests.iter().position(|request| request.once == once && request.twice == twice);
        let at = at.unwrap_or_else(|| {
            requests.push(Request { devices: Vec::new(), once, twice, why: Vec::new() });
            requests.len() - 1
        });
        requests[at].devices.push(&of_device[0].device);
        for why in of_device.iter().map(|missing| missing.why.as_str()) {
            if !requests[at].why.contains(&why) {
                requests[at].why.push(why);
            }
        }
    }
    requests
}
