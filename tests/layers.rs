//! Imports run one way: down the layers that `src/lib.rs` lists, and never in a circle.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

/// From this layer down, nothing touches files, the clock or the terminal.
const FIRST_PURE_LAYER: &str = "Views";

struct Module {
    /// From 0 at the top.
    layer: usize,
    is_pure: bool,
    code: String,
}

fn modules() -> BTreeMap<String, Module> {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let lib = fs::read_to_string(src.join("lib.rs")).unwrap();
    let (mut modules, mut layer, mut is_pure) = (BTreeMap::new(), 0, false);
    for line in lib.lines().take_while(|&line| line != "#[cfg(test)]") {
        if let Some(heading) = line.strip_prefix("// ") {
            (layer, is_pure) = (layer + 1, is_pure || heading.starts_with(FIRST_PURE_LAYER));
        } else if let Some(name) = line.strip_prefix("mod ").and_then(|rest| rest.strip_suffix(';'))
        {
            let code = code_in(&src.join(name)) + &code_in(&src.join(name).with_extension("rs"));
            modules.insert(name.to_owned(), Module { layer, is_pure, code });
        }
    }
    modules
}

/// A file, or every file of a folder, without comments, tests and their rigs.
fn code_in(path: &Path) -> String {
    if path.file_stem().is_some_and(|stem| stem == "tests" || stem == "rig") {
        return String::new();
    }
    if let Ok(entries) = fs::read_dir(path) {
        return entries.map(|entry| code_in(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap_or_default();
    let lines = text.lines().take_while(|line| !line.starts_with("mod tests {"));
    lines
        .filter(|line| !line.trim_start().starts_with("//"))
        .map(|line| format!("{line}\n"))
        .collect()
}

/// The first word of each path that starts at `root`, as in `root::a::b` and `root::{a::b, c}`.
fn imports(code: &str, root: &str) -> BTreeSet<String> {
    let first_word = |path: &str| {
        path.trim_start().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect()
    };
    let mut names = BTreeSet::<String>::new();
    for path in code.split(&format!("{root}::")).skip(1) {
        names.insert(first_word(path));
        let mut depth = 0;
        for (offset, c) in path.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (depth, c) {
                (0, _) => break,
                (1, '{' | ',') => drop(names.insert(first_word(&path[offset + 1..]))),
                _ => {}
            }
        }
    }
    names.remove("");
    names
}

#[test]
fn both_shapes_of_import_are_seen() {
    let code = "use crate::{\n a::{x, y},\n b,\n};\nfn f() { crate::c::g(z, w) }";
    assert_eq!(Vec::from_iter(imports(code, "crate")), ["a", "b", "c"]);
}

#[test]
fn a_module_imports_only_from_its_own_layer_or_below() {
    let modules = modules();
    assert!(
        modules["game"].layer < modules["board"].layer
            && imports(&modules["game"].code, "crate").contains("board")
    );
    for (name, module) in &modules {
        for import in imports(&module.code, "crate") {
            let imported = modules
                .get(&import)
                .unwrap_or_else(|| panic!("{name} imports {import} through the crate's root"));
            assert!(imported.layer >= module.layer, "{name} imports {import}, which is above it");
        }
    }
}

#[test]
fn imports_form_no_cycle() {
    let mut left: BTreeMap<_, _> = modules()
        .into_iter()
        .map(|(name, module)| (name, imports(&module.code, "crate")))
        .collect();
    while !left.is_empty() {
        let is_leaf = |name: &&String| {
            left[*name].iter().all(|import| import == *name || !left.contains_key(import))
        };
        let leaf = left
            .keys()
            .find(is_leaf)
            .unwrap_or_else(|| panic!("a cycle among {:?}", left.keys()))
            .clone();
        left.remove(&leaf);
    }
}

#[test]
fn the_lower_layers_touch_no_file_or_terminal_and_only_dates_know_chrono() {
    for (name, module) in modules() {
        assert_eq!(module.code.contains("chrono"), name == "date", "{name}");
        if module.is_pure {
            let from_std = imports(&module.code, "std");
            assert!(
                ["fs", "env", "process"].iter().all(|&device| !from_std.contains(device)),
                "{name}: {from_std:?}"
            );
            assert!(
                ["stdin(", "stdout(", "stderr("].iter().all(|call| !module.code.contains(call)),
                "{name}"
            );
        }
    }
}
