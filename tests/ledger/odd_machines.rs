//! Saving where the file system, the limits or the file itself are unusual.

use crate::support::{Folder, finish};

const GAME: &str = "Ada\n2026-12-25\n1\nno\n";
const LEDGER: &str = r#"[{"name": "Bo", "date": "2026-12-24", "generations": 3}]"#;

#[cfg(target_os = "linux")]
#[test]
fn a_folder_that_cannot_be_synced_is_no_obstacle() {
    let folder = Folder::with(
        "shim.c",
        "#include <errno.h>\n#include <sys/stat.h>\n\
         int fsync(int file) { struct stat it; fstat(file, &it); errno = EINVAL; return -S_ISDIR(it.st_mode); }\n",
    );
    // Rust links with `cc` on Linux, so it is there.
    assert!(folder.shell("cc -shared -fPIC -o shim.so shim.c").status().unwrap().success());
    for arguments in ["play", "run glider 4 -o saved.rle"] {
        let mut life = folder.command(arguments);
        finish(life.env("LD_PRELOAD", folder.path("shim.so")).spawn().unwrap(), GAME).success();
    }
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
        outcome.stderr.lines().count() == 21 && outcome.stderr.contains("999,980 more"),
        "{outcome:?}"
    );
}

#[test]
fn a_save_removes_what_a_killed_one_left_and_nothing_else() {
    let folder = Folder::new();
    let names = [".players.json.x7KqZ2", ".players.json.backup", ".players.json.261225"];
    names.iter().for_each(|name| folder.write(name, LEDGER));
    folder.answer("play", GAME).success();
    assert_eq!(names.map(|name| folder.path(name).exists()), [false, true, true]);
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
