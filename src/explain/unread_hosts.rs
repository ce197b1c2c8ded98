//! A host that runs only name has no place in the fabric, and its finding must not stay with a partner.

use crate::engine::folding::Cause;
use crate::fabric::Fabric;
use crate::facts;
use crate::report::{Finding, Location};

pub fn relocate<'a>(fabric: &'a Fabric<'a>, causes: &[Cause], findings: &mut [Finding]) {
    for (lead, finding) in causes.iter().map(Cause::lead).zip(findings) {
        let suspect =
            (lead.pattern.each == facts::SUSPECT.name).then(|| fabric.suspect(lead.subject));
        if let Some(host) = suspect.and_then(|suspect| suspect.unread_host()) {
            finding.at = Location { device: host.to_owned(), interface: None };
            finding.fix.iter_mut().for_each(|fix| fix.device = host.to_owned());
        }
    }
}
