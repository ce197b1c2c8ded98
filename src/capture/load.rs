//! Reads files, folders, archives and standard input.

use std::collections::BTreeMap;
use std::path::Path;

use rayon::prelude::*;

use super::files::archive::{self, Budget};
use super::files::kind::{self, Kind};
use super::files::support::Support;
use super::files::{self, Content, Item, Opener, dump, html, mail, manifest, order};
use super::limits::NESTING;
use super::source::{EMPTY, lost, note_flaw, read_bytes, read_text, unrelated};
use super::{Block, Capture, hosts, names, saved};
use crate::encoding::{self, Unreadable};
use crate::phrases::inert;
use crate::platform::vocabulary;

#[derive(Debug, Clone, Default)]
pub struct LoadOptions {
    /// `(FILE, NAME)`: the device behind the output in FILE that names none.
    pub devices: Vec<(String, String)>,
}

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("--device {0}=...: no input has that name")]
    NoSuchInput(String),
}

/// Reads every path. One that cannot be used is listed in [`Capture::skipped`].
#[cfg(not(target_family = "wasm"))]
pub fn load(paths: &[std::path::PathBuf], options: &LoadOptions) -> Result<Capture, LoadError> {
    read_named(files::disk::list_all(paths), options)
}

/// As `load`, for files that are not on a disk. Each comes with its path, which has `/` for folders.
pub fn from_files(
    files: Vec<(String, Opener)>,
    options: &LoadOptions,
) -> Result<Capture, LoadError> {
    read_named(files::sift(files), options)
}

fn read_named(items: Vec<Item>, options: &LoadOptions) -> Result<Capture, LoadError> {
    let mut capture = read_all(items, Within::default());
    for (file, name) in &options.devices {
        name_device(&mut capture, file, name)?;
    }
    hosts::name_devices(&mut capture);
    Ok(capture)
}

/// Reads text as if it were the file at `path`.
pub fn from_text(path: &str, text: &str) -> Capture {
    let mut capture = read_text(&inert(path), text.to_owned());
    // The name in a saved file was chosen among all devices, and one file cannot better it.
    if !saved::is_saved(text) {
        hosts::name_devices(&mut capture);
    }
    capture
}

/// Reads bytes, which may be an archive, as if they were the file at `path`.
pub fn from_bytes(path: &str, bytes: Vec<u8>) -> Capture {
    let mut capture = read_one(Item::in_memory(inert(path), bytes), Within::default());
    hosts::name_devices(&mut capture);
    capture
}

/// The archives around an item.
#[derive(Clone, Copy, Default)]
struct Within<'a> {
    depth: usize,
    budget: Option<&'a Budget>,
}

fn read_all(items: Vec<Item>, within: Within<'_>) -> Capture {
    let bundles = manifest::roots(&items);
    let mut roots = dump::roots(items.iter().map(|item| item.path.as_str()));
    roots.extend(bundles.iter().cloned());
    let mut groups: BTreeMap<_, (Option<&str>, Vec<Item>)> = BTreeMap::new();
    for item in items {
        let folders = item.path.rmatch_indices('/').map(|(at, _)| &item.path[..=at]);
        let root = folders.chain([""]).find_map(|folder| roots.get(folder)).map(String::as_str);
        let group = groups.entry(order::key(root.unwrap_or(&item.path)));
        group.or_insert((root, Vec::new())).1.push(item);
    }
    let read = |(root, items): (Option<&str>, Vec<Item>)| match root {
        Some(root) if bundles.contains(root) => {
            let members = manifest::verified(root, items).into_par_iter();
            join(members.map(|item| read_one(item, within)).collect::<Vec<_>>())
        }
        Some(root) => read_dump(root, items),
        None => join(items.into_iter().map(|item| read_one(item, within))),
    };
    let groups: Vec<_> = groups.into_values().collect();
    if groups.len() == 1 {
        // Not worth starting threads for.
        return join(groups.into_iter().map(read));
    }
    join(groups.into_par_iter().with_max_len(1).map(read).collect::<Vec<_>>())
}

fn join(parts: impl IntoIterator<Item = Capture>) -> Capture {
    let parts: Vec<Capture> = parts.into_iter().collect();
    let later_sources = parts.iter().skip(1).map(|part| part.sources.len()).sum();
    let later_blocks = parts.iter().skip(1).map(|part| part.blocks.len()).sum();
    let mut parts = parts.into_iter();
    let mut whole = parts.next().unwrap_or_default();
    whole.sources.reserve_exact(later_sources);
    whole.blocks.reserve_exact(later_blocks);
    parts.for_each(|part| whole.extend(part));
    whole
}

fn read_one(Item { path, content }: Item, within: Within<'_>) -> Capture {
    let refuse = |cause| lost(&path, Unreadable { line: 1, cause });
    if let Content::Unrelated(cause) = content {
        return unrelated(&path, cause);
    }
    let bytes = match content.read() {
        Ok(bytes) => bytes,
        Err(cause) => return refuse(cause),
    };
    let own = Budget::default();
    let budget = within.budget.unwrap_or(&own);
    let members = match kind::of(&bytes) {
        Kind::Text => return read_bytes(&path, bytes),
        Kind::Html => return read_page(&path, bytes),
        Kind::Unrelated(cause) => return unrelated(&path, cause),
        Kind::Closed(cause) => return refuse(cause.to_owned()),
        _ if within.depth == NESTING => {
            return refuse(format!("archives are nested over the limit of {NESTING} deep"));
        }
        Kind::Mail => mail::open(&path, &bytes),
        Kind::Archive(packing) => archive::open(&path, packing, &bytes, budget),
    };
    drop(bytes);
    read_all(members, Within { depth: within.depth + 1, budget: Some(budget) })
}

/// The lines of a page are not those of its file, so its text has a path of its own.
fn read_page(path: &str, bytes: Vec<u8>) -> Capture {
    let (page, flaw) = match encoding::decode_lossy(bytes) {
        Ok(decoded) => decoded,
        Err(error) => return lost(path, error),
    };
    let text_path = files::member_path(path, &files::text_name(path));
    let mut capture = read_text(&text_path, html::to_text(&page));
    note_flaw(&mut capture, path, flaw);
    capture
}

fn read_dump(root: &str, mut items: Vec<Item>) -> Capture {
    let support = Support::around(root).filter(|support| support.root == root);
    let command_of = |item: &Item| match support {
        Some(support) => support.command(&item.path),
        None => dump::command(&item.path[root.len()..]),
    };
    items.retain(|item| command_of(item).is_some());
    items.sort_by_cached_key(|item| order::key(&item.path));
    let mut capture = join(items.into_iter().map(|item| {
        let command = command_of(&item).filter(|text| !text.is_empty());
        let mut file = read_one(item, Within { depth: NESTING, budget: None });
        // A command that printed nothing is usual here, and so is a heading above other commands.
        file.skipped.retain(|skipped| skipped.cause != EMPTY);
        file.blocks.retain(|block| !file.sources[0].output(block).is_empty());
        if let Some(block) = file.blocks.first_mut().filter(|block| block.command.is_none()) {
            block.command = command;
        }
        support.inspect(|support| support.attribute(&mut file));
        file
    }));
    if support.is_none() {
        dump::attribute(root, &mut capture);
    }
    if capture.blocks.is_empty() {
        let cause = "the support dump holds no output that bears on RoCE";
        capture.extend(unrelated(root.trim_end_matches('/'), cause));
    }
    capture
}

/// Whether `file`, as a user gave it, is `path`, its last components, or a folder or archive
/// that holds it.
pub fn path_matches(file: &str, path: &str) -> bool {
    let file = inert(file);
    Path::new(path).ancestors().any(|path| path.ends_with(file.trim_start_matches("./")))
}

fn name_device(capture: &mut Capture, file: &str, name: &str) -> Result<(), LoadError> {
    let matches = |path: &str| path_matches(file, path);
    let chosen: Vec<bool> = capture.sources.iter().map(|source| matches(&source.path)).collect();
    if !chosen.contains(&true) && !capture.skipped.iter().any(|skipped| matches(&skipped.path)) {
        return Err(LoadError::NoSuchInput(inert(file)));
    }
    // Every switch has the same name until someone sets one.
    let is_factory_name = |name: &str| name == "switch" || vocabulary::is_factory_name(name);
    let nameless = |block: &&mut Block| {
        chosen[block.source] && (!block.named || is_factory_name(names::short(&block.device)))
    };
    for block in capture.blocks.iter_mut().filter(nameless) {
        (block.device, block.named) = (name.to_owned(), true);
    }
    Ok(())
}
