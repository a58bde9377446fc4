//! Each folder of `src/` imports only from the folders that this table allows it.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

/// A folder may import only folders that come later, so there can be no cycle.
const MAY_IMPORT: [(&str, &str); 10] = [
    ("cli", "viewer game check puzzle analysis storage engine terminal text"),
    ("viewer", "game analysis storage engine terminal text"),
    ("game", "check puzzle analysis storage engine terminal text"),
    ("check", "storage engine text"),
    ("puzzle", "storage engine text"),
    ("analysis", "storage engine text"),
    ("storage", "engine text"),
    ("engine", "text"),
    ("terminal", "text"),
    ("text", ""),
];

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
fn each_folder_imports_what_the_table_says_and_only_from_below() {
    assert_eq!(
        fs::read_dir(src()).unwrap().count(),
        MAY_IMPORT.len() + ["lib.rs", "main.rs"].len()
    );
    for (row, (folder, allowed)) in MAY_IMPORT.into_iter().enumerate() {
        let allowed: BTreeSet<_> = allowed.split_whitespace().collect();
        let below = MAY_IMPORT[row + 1..].iter().map(|&(name, _)| name).collect();
        assert!(allowed.is_subset(&below), "the table lets {folder} import a folder above it");
        let source = source(&src().join(folder));
        // The oracle is for tests, and lies outside `src/`.
        assert_eq!(
            &imports(&source) - &BTreeSet::from([folder, "oracle", ""]),
            allowed,
            "{folder}"
        );
    }
}

#[test]
fn only_the_date_module_uses_chrono() {
    let uses = |path: PathBuf| source(&path).matches("chrono::").count();
    assert_eq!(uses(src()), uses(src().join("text/date")));
}
