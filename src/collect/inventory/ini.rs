//! Ansible's INI inventory. A plain list of names, one a line, is one too.

use super::Source;
use super::ansible::{Inventory, Vars};
use crate::yaml::FileError;

pub fn read(source: &Source) -> Result<Inventory, FileError> {
    let mut inventory = Inventory::default();
    let mut section = "ungrouped";
    for (line, text) in (1..).zip(source.text.lines().map(str::trim)) {
        let header = text.strip_prefix('[').and_then(|rest| rest.split_once(']'));
        match header.filter(|(_, after)| after.is_empty() || after.trim().starts_with('#')) {
            Some((name, _)) => section = name,
            None if text.is_empty() || text.starts_with(['#', ';']) => {}
            None => add(&mut inventory, section, text).map_err(|cause| FileError {
                path: source.path.clone(),
                line,
                cause,
            })?,
        }
    }
    Ok(inventory)
}

/// Errors never quote a variable, which may be a password.
fn add(inventory: &mut Inventory, section: &str, text: &str) -> Result<(), String> {
    if let Some(group) = section.strip_suffix(":vars") {
        let (key, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
        let value = value.trim();
        let unquoted = ['"', '\''].iter().find_map(|&q| value.strip_prefix(q)?.strip_suffix(q));
        inventory.group(group).vars.insert(key.trim().into(), unquoted.unwrap_or(value).into());
        return Ok(());
    }
    let words = shlex::split(text).ok_or("a quote is not closed")?;
    let Some((name, settings)) = words.split_first() else { return Ok(()) };
    if let Some(parent) = section.strip_suffix(":children") {
        inventory.group(name).parents.insert(parent.to_owned());
        return Ok(());
    }
    let pair = |word: &String| word.split_once('=').map(|(k, v)| (k.to_owned(), v.to_owned()));
    let vars: Option<Vars> = settings.iter().map(pair).collect();
    inventory.add_host(name, section, vars.ok_or("expected a host, then only NAME=VALUE")?)
}
