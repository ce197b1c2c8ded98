//! The subjects that signatures judge, and every fact about them, each declared once.
//!
//! Their names are a contract with people who write signatures.

mod check;
mod device;
mod port;
mod port_counters;
mod port_pause;
mod port_qos;
mod schema;
mod setting;
mod whole;

pub(crate) use schema::facts;
pub use schema::{Datum, Fact, Follow, Handle, Kind, Place, Relation, Unit};

pub use port::KIND as PORT;
pub use whole::KIND as FABRIC;

pub fn kinds() -> impl Iterator<Item = &'static Kind> {
    let own = [&whole::KIND, &device::KIND, &port::KIND, &setting::KIND, &check::KIND];
    own.into_iter().chain(super::host::KINDS.iter().copied())
}

pub fn kind(name: &str) -> Option<&'static Kind> {
    kinds().find(|kind| kind.name == name)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    #[test]
    fn every_name_means_one_thing_and_every_relation_leads_somewhere() {
        for kind in super::kinds() {
            let mut names = HashSet::new();
            let relations = kind.relations.iter().map(|relation| relation.name);
            for name in kind.all_facts().map(|fact| fact.name).chain(relations) {
                assert!(names.insert(name), "{}.{name} is declared twice", kind.name);
            }
            for relation in kind.relations {
                assert!(super::kind(relation.to).is_some(), "{}", relation.to);
            }
        }
    }
}
