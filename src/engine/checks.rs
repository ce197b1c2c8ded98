//! Counts how much of what a step or a verdict rests on was read.

use super::Subject;
use crate::fabric::Fabric;
use crate::fabric::known::Need;
use crate::rules::{Check, Facts, Truth};

#[derive(Default)]
pub struct Tally {
    pub met: usize,
    pub total: usize,
    pub skipped: usize,
    pub needs: Vec<Need>,
    /// What the check says of the first subject that falls short.
    pub complaint: Option<String>,
}

impl Tally {
    pub fn of<'a>(check: &Check, fabric: &'a Fabric<'a>) -> Self {
        let mut tally = Self::default();
        for id in (check.kind().all)(fabric) {
            let subject = Subject { fabric, id };
            if !Truth::of_all(&check.filter, &subject).is_true() {
                continue;
            }
            if Truth::of_any(&check.skip, &subject).is_true() {
                tally.skipped += 1;
                continue;
            }
            tally.total += 1;
            let mut met = true;
            for unknown in check.known.iter().filter_map(|fact| subject.get(fact).err()) {
                met = false;
                tally.needs.extend(unknown.0);
            }
            match Truth::of_all(&check.when, &subject) {
                Truth::True(_) => {}
                Truth::False => met = false,
                Truth::Unknown(needs) => {
                    met = false;
                    tally.needs.extend(needs);
                }
            }
            tally.met += usize::from(met);
            if !met && tally.complaint.is_none() {
                tally.complaint = check.otherwise.as_ref().map(|text| text.text(&subject));
            }
        }
        tally
    }

    pub fn is_complete(&self) -> bool {
        self.met == self.total
    }
}
