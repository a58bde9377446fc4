//! Lists what a class's programs may read: the system's folders, their tools' own folders, and the
//! files that the command line names.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

const SYSTEM_FOLDERS: &str = "/bin /sbin /usr /lib /lib32 /lib64 /etc /proc /sys /nix/store";
const TOOLS: &str = "cc c++ gcc g++ clang make python3 java javac node rustc cargo";

/// Nothing in `submissions` is on the list, nor any copy in `workspace`.
pub(super) fn for_a_class(
    named: &[PathBuf],
    submissions: &[PathBuf],
    workspace: &Path,
) -> Vec<PathBuf> {
    let mut wanted: Vec<PathBuf> = SYSTEM_FOLDERS.split(' ').map(PathBuf::from).collect();
    wanted.extend([rustup_home(), cargo_home()]);
    let tools = TOOLS.split(' ').map(Path::new).chain(named.iter().map(PathBuf::as_path));
    for tool in tools.filter(|tool| tool.components().count() == 1) {
        wanted.extend(which::which(tool).iter().flat_map(|path| folders_of_tool(path)));
    }
    wanted.extend(named.iter().filter(|path| path.is_absolute()).cloned());

    let mut hidden = vec![workspace.into(), home().join(".local/share")];
    hidden.extend(["credentials", "credentials.toml"].map(|name| cargo_home().join(name)));
    hidden.extend_from_slice(submissions);
    let hidden = real_paths(&hidden);

    let mut readable = vec![workspace.join("bin")];
    for path in real_paths(&wanted) {
        add_without_hidden(path, &hidden, &mut readable);
    }
    readable
}

/// pyenv, nvm and the like keep a tool in `bin` or `shims`, and all that it needs beside that.
fn folders_of_tool(tool: &Path) -> Vec<PathBuf> {
    let real = tool.canonicalize().unwrap_or(tool.into());
    let folders = [tool, &real].into_iter().flat_map(|path| path.ancestors().skip(1).take(2));
    let private = [home(), env::current_dir().unwrap_or_default(), env::temp_dir()];
    let is_shared = |folder: &&Path| !private.iter().any(|path| path.starts_with(folder));
    folders.filter(is_shared).chain([&*real]).map(PathBuf::from).collect()
}

/// Adds `path` whole or, if something hidden lies in it, everything else in it.
fn add_without_hidden(path: PathBuf, hidden: &[PathBuf], readable: &mut Vec<PathBuf>) {
    if !hidden.iter().any(|hidden| hidden.starts_with(&path)) {
        readable.push(path);
    } else if !hidden.contains(&path) {
        let entries = fs::read_dir(&path).into_iter().flatten().flatten();
        for entry in entries.filter(|entry| !entry.path().is_symlink()) {
            add_without_hidden(entry.path(), hidden, readable);
        }
    }
}

/// Those of `paths` that exist, each once, and without links.
fn real_paths(paths: &[PathBuf]) -> Vec<PathBuf> {
    let mut real: Vec<PathBuf> = paths.iter().flat_map(fs::canonicalize).collect();
    real.sort();
    real.dedup();
    real
}

fn home() -> PathBuf {
    env::home_dir().unwrap_or_default()
}

pub(super) fn rustup_home() -> PathBuf {
    env::var_os("RUSTUP_HOME").map_or(home().join(".rustup"), PathBuf::from)
}

pub(super) fn cargo_home() -> PathBuf {
    env::var_os("CARGO_HOME").map_or(home().join(".cargo"), PathBuf::from)
}

/// Where Cargo keeps what it downloads. Its `bin` holds the person's own programs, and is left out.
pub(super) fn cargo_cache() -> impl Iterator<Item = PathBuf> {
    let names = "registry git .package-cache .package-cache-mutate .global-cache";
    names.split(' ').map(|name| cargo_home().join(name))
}
