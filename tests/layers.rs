//! Each folder of `src/` imports only from the folders that this table allows it.

use std::{collections::BTreeSet, fs, path::Path};

/// A folder may import only folders that come later, so there can be no circle.
const MAY_IMPORT: [(&str, &str); 9] = [
    ("cli", "viewer game puzzle analysis storage engine terminal text"),
    ("viewer", "game analysis storage engine terminal text"),
    ("game", "cli puzzle analysis storage engine terminal text"),
    ("puzzle", "storage engine text"),
    ("analysis", "storage engine text"),
    ("storage", "engine text"),
    ("engine", "text"),
    ("terminal", "text"),
    ("text", ""),
];

/// The words of every file under `path` that name the start of a path from `crate::`.
fn imports(path: &Path) -> BTreeSet<String> {
    if let Ok(entries) = fs::read_dir(path) {
        return entries.flat_map(|entry| imports(&entry.unwrap().path())).collect();
    }
    let first_word = |text: &str| -> String {
        text.trim_start().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect()
    };
    let mut names = BTreeSet::new();
    for rest in fs::read_to_string(path).unwrap().split("crate::").skip(1) {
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
    // The oracle is for tests, and lies outside `src/`.
    names.retain(|name| !["", "oracle"].contains(&name.as_str()));
    names
}

#[test]
fn each_folder_imports_what_the_table_says() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    assert_eq!(fs::read_dir(&src).unwrap().count(), MAY_IMPORT.len() + ["lib.rs", "main.rs"].len());
    for (folder, allowed) in MAY_IMPORT {
        let allowed = allowed.split_whitespace().map(String::from).collect();
        assert_eq!(
            &imports(&src.join(folder)) - &BTreeSet::from([folder.into()]),
            allowed,
            "{folder}"
        );
    }
}
