//! Finds the files behind the paths that the user gave.

use std::collections::HashSet;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{Content, Item, NO_FILES, STDIN, describe, is_clutter, too_many};
use crate::capture::limits::MEMBERS;
use crate::phrases::inert;

pub(in crate::capture) fn list_all(paths: &[PathBuf]) -> Vec<Item> {
    // A file named twice would look like two readings between which nothing moved.
    let mut seen = HashSet::new();
    let mut is_new = |path: &Path| {
        paths.len() == 1 || seen.insert(path.canonicalize().unwrap_or_else(|_| path.to_owned()))
    };
    let mut items: Vec<_> = paths.iter().flat_map(|path| list(path, &mut is_new)).collect();
    let mut named = HashSet::new();
    items.retain(|it| matches!(it.content, Content::Unread(_)) || named.insert(it.path.clone()));
    items
}

fn file(path: PathBuf) -> Item {
    let shown = inert(&path.display().to_string().replace(std::path::MAIN_SEPARATOR, "/"));
    let open = move || {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        Ok((Box::new(file) as _, size))
    };
    Item { path: shown, content: Content::Unread(Box::new(open)) }
}

/// The file at `path`, or every file under it.
fn list(path: &Path, is_new: &mut impl FnMut(&Path) -> bool) -> Vec<Item> {
    if path == Path::new(STDIN) {
        let open = Box::new(|| Ok((Box::new(io::stdin().lock()) as _, 0)));
        let item = Item { path: STDIN.to_owned(), content: Content::Unread(open) };
        return Vec::from_iter(is_new(path).then_some(item));
    }
    let mut on_disk = |path: &Path| is_new(path).then(|| file(path.to_owned()));
    if !path.is_dir() {
        return Vec::from_iter(on_disk(path));
    }
    let name = path.display().to_string();
    let walk = WalkDir::new(path).min_depth(1).into_iter();
    let mut items = Vec::new();
    for entry in walk.filter_entry(|entry| !is_clutter(&entry.file_name().to_string_lossy())) {
        match entry {
            // A pipe or a device would block or never end. Links to folders could loop.
            Ok(entry) if entry.file_type().is_file() => items.push(on_disk(entry.path())),
            Ok(entry) if entry.path_is_symlink() && entry.path().is_file() => {
                items.push(on_disk(entry.path()));
            }
            Ok(_) => {}
            Err(error) => {
                let path = error.path().map_or(name.clone(), |path| path.display().to_string());
                let cause = error.io_error().map_or_else(|| error.to_string(), describe);
                items.push(Some(Item::refused(&path, cause)));
            }
        }
        if items.len() > MEMBERS {
            return vec![too_many(&name)];
        }
    }
    if items.is_empty() {
        return vec![Item::unrelated(&name, NO_FILES)];
    }
    items.into_iter().flatten().collect()
}
