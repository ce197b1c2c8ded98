//! A switch may show a port under its name in one output, and under its alias in another.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};
use roce_parsers::{Field, NicName, Subject, Value};

use super::timeline::Sample;

/// Files under each port's name what was shown under its alias.
pub fn resolve<'a>(samples: &mut [Sample<'a>]) {
    let mut names: HashMap<Cow<'a, str>, Cow<'a, str>> = HashMap::default();
    for record in samples.iter().flat_map(|sample| &sample.records) {
        let Subject::Port(name) = &record.subject else { continue };
        // An alias is among a row's first few values.
        let alias =
            record.entries.iter().take(8).find(|it| it.field == Field::Alias && !it.partial);
        if let Some(Value::Text(alias)) = alias.map(|entry| &entry.value) {
            names.insert(alias.clone(), name.clone());
        }
    }
    // Where ports are numbered from 0 and aliases from 1, one's alias is another's name.
    let own: HashSet<_> = names.values().cloned().collect();
    names.retain(|alias, _| !own.contains(alias));
    for record in samples.iter_mut().filter(|_| !names.is_empty()).flat_map(|it| &mut it.records) {
        if let Subject::Port(name) | Subject::Nic(NicName { netdev: Some(name), .. }) =
            &mut record.subject
            && let Some(own) = names.get(name)
        {
            name.clone_from(own);
        }
    }
}
