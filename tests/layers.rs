//! The folders of `src/` import each other in no cycle, and those at the bottom know no terminal.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

/// A folder may import only folders that come later.
const ORDER: &str = "cli game standings duel puzzle viewer check pictures ledger analysis terminal formats engine board files text";

fn src() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The text of every file under `path`.
fn source(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

/// The first name of each path from `crate::`, such as `a` and `c` in `crate::{a::b, c}`.
fn imports(source: &str) -> BTreeSet<&str> {
    fn first_word(text: &str) -> &str {
        text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
    }
    let mut names = BTreeSet::new();
    for rest in source.split("crate::").skip(1) {
        names.insert(first_word(rest));
        let mut depth = 0;
        for (offset, c) in rest.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (depth, c) {
                (0, _) => break,
                (1, '{' | ',') => drop(names.insert(first_word(&rest[offset + 1..]))),
                _ => {}
            }
        }
    }
    names
}

#[test]
fn each_folder_imports_only_those_after_it() {
    let folders = Vec::from_iter(ORDER.split(' '));
    assert_eq!(fs::read_dir(src()).unwrap().count(), folders.len() + ["lib.rs", "main.rs"].len());
    for (index, folder) in folders.iter().enumerate() {
        let source = source(&src().join(folder));
        let earlier = BTreeSet::from_iter(folders[..index].iter().copied());
        assert_eq!(&imports(&source) & &earlier, BTreeSet::new(), "{folder}");
    }
}

#[test]
fn only_the_date_module_uses_chrono() {
    let uses = |path: PathBuf| source(&path).matches("chrono::").count();
    assert_eq!(uses(src()), uses(src().join("text/date")));
}
