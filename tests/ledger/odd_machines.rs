//! Saving where the file system, the limits or the file itself are unusual.

use crate::support::{Folder, finish};

#[cfg(target_os = "linux")]
const GAME: &str = "Ada\n2026-12-25\n1\nno\n";
#[cfg(unix)]
const LEDGER: &str = r#"[{"name": "Bo", "date": "2026-12-24", "generations": 3}]"#;

/// Plays a game and saves a board, with the C library's functions that `source` defines replaced.
#[cfg(target_os = "linux")]
fn save_with(folder: &Folder, source: &str) -> [Option<i32>; 2] {
    folder.write("shim.c", source);
    // Rust links with `cc` on Linux, so it is there.
    assert!(folder.shell("cc -w -shared -fPIC -o shim.so shim.c").status().unwrap().success());
    ["play", "run glider 4 -o saved.rle"].map(|arguments| {
        let mut life = folder.command(arguments);
        finish(life.env("LD_PRELOAD", folder.path("shim.so")).spawn().unwrap(), GAME).status
    })
}

#[cfg(target_os = "linux")]
#[test]
fn a_folder_that_cannot_be_synced_is_no_obstacle() {
    let folder = Folder::new();
    let source = "#include <errno.h>\n#include <sys/stat.h>\n\
        int fsync(int file) { struct stat it; fstat(file, &it); errno = EINVAL; return -S_ISDIR(it.st_mode); }";
    assert_eq!(save_with(&folder, source), [Some(0); 2]);
    assert!(folder.records().len() == 1 && folder.read("saved.rle").contains('!'));
}

#[test]
fn a_million_faulty_entries_get_a_few_warnings_and_a_count() {
    let folder = Folder::with("players.json", format!("[{}0]", "0,".repeat(999_999)));
    // Room for a record for each entry would not fit in this.
    let mut life = if cfg!(target_os = "linux") {
        folder.limited("-d 100000", "players")
    } else {
        folder.command("players")
    };
    let outcome = finish(life.spawn().unwrap(), "");
    assert!(
        outcome.stderr.lines().count() == 11 && outcome.stderr.contains("999,990 more"),
        "{outcome:?}"
    );
}

#[cfg(unix)]
#[test]
fn a_limit_on_file_size_is_an_error_in_every_command() {
    let ledger = format!("{LEDGER}{}", " ".repeat(9000));
    let folder = Folder::with("players.json", &ledger);
    for arguments in
        ["players --rename Bo Cy", "players --edit", "run random 0 --size 99x99 -o big.txt"]
    {
        let mut life = folder.limited("-f 4", arguments);
        finish(life.env("VISUAL", "true").spawn().unwrap(), "").fails(1, &["too large"]);
    }
    let names = std::fs::read_dir(folder.path("")).unwrap().map(|file| file.unwrap().file_name());
    assert_eq!(Vec::from_iter(names.filter(|name| name != ".players.json.lock")), ["players.json"]);
    assert_eq!(folder.read("players.json"), ledger);
}
