//! The subjects that signatures judge, and every fact about them, each declared once.
//!
//! Their names are a contract with people who write signatures.

mod check;
mod departure;
mod device;
mod fabric;
pub mod named;
mod ovs;
mod port;
mod rdma_devices;
mod schema;
mod setting;
mod subnet;
mod texts;
mod workload;

pub(crate) use schema::facts;
pub use schema::{Datum, Fact, Follow, Handle, Place, Relation, SubjectKind, Unit};

pub use fabric::KIND as FABRIC;
pub use port::KIND as PORT;
pub use workload::benchmark::share_of_line;
pub use workload::suspect::KIND as SUSPECT;

pub fn kinds() -> impl Iterator<Item = &'static SubjectKind> {
    let of_switches = [&fabric::KIND, &device::KIND, &port::KIND, &setting::KIND, &check::KIND];
    let of_hosts = [
        &workload::KIND,
        &workload::binding::KIND,
        &workload::suspect::KIND,
        &ovs::KIND,
        &subnet::KIND,
    ];
    of_switches.into_iter().chain(of_hosts).chain([&departure::KIND])
}

pub fn kind(name: &str) -> Option<&'static SubjectKind> {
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
