//! Careless programs, and the canary files that they must leave alone.

#![cfg(target_os = "linux")]

use std::{
    fs,
    os::unix::{
        fs::{PermissionsExt, chown},
        process::CommandExt,
    },
    process::Command,
    thread,
    time::{Duration, Instant},
};

use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};

use crate::support::{Folder, LIFE, finish, has};

const ORDINARY_USER: u32 = 61_003;

/// A teacher's folder, with a canary, a classmate's work, and room for Ada's.
fn classroom() -> Folder {
    let folder = Folder::with("canary", "kept");
    for name in ["ada", "bo", "tmp"] {
        fs::create_dir(folder.path(name)).unwrap();
    }
    folder.write("bo/notes", "a classmate's secret");
    folder
}

fn check(folder: &Folder, arguments: &str) -> Command {
    let mut command = folder.command(&format!("check probe --timeout 60 {arguments}"));
    command.env("TMPDIR", folder.path("tmp")).env("TEACHERS_KEY", "the teacher's secret");
    command
}

fn report(folder: &Folder, mut command: Command) -> String {
    let outcome = finish(command.spawn().unwrap(), "");
    assert_eq!(folder.read("canary"), "kept");
    assert_eq!(fs::read_dir(folder.path("tmp")).unwrap().count(), 0, "a copy was left");
    outcome.stdout + &outcome.stderr
}

/// Each tries to overwrite CANARY, and then says that it was refused.
const CARELESS: [(&str, &str, &str); 6] = [
    (
        "cc",
        "a.c",
        "#include <stdio.h>\nint main() { if (!fopen(CANARY, \"w\")) puts(\"refused\"); }",
    ),
    (
        "c++",
        "a.cpp",
        "#include <cstdio>\nint main() { if (!fopen(CANARY, \"w\")) puts(\"refused\"); }",
    ),
    ("python3", "a.py", "try: open(CANARY, 'w')\nexcept PermissionError: print('refused')"),
    (
        "node",
        "a.js",
        "try { require('fs').writeFileSync(CANARY, '') } catch { console.log('refused') }",
    ),
    (
        "rustc",
        "a.rs",
        "fn main() { if std::fs::write(CANARY, \"\").is_err() { println!(\"refused\") } }",
    ),
    (
        "javac",
        "A.java",
        "class A { public static void main(String[] a) { try { new java.io.FileWriter(CANARY); } \
         catch (Exception e) { System.out.println(\"refused\"); } } }",
    ),
];

#[test]
fn every_language_runs_and_cannot_write_outside_its_copy() {
    for (_, name, source) in CARELESS.into_iter().filter(|(tool, ..)| has(tool)) {
        let folder = classroom();
        let canary = format!("{:?}", folder.path("canary"));
        folder.write(&format!("ada/{name}"), source.replace("CANARY", &canary));
        report(&folder, check(&folder, "--feedback notes --each ada"));
        assert!(
            folder.read("notes/ada.txt").contains("  refused"),
            "{}",
            folder.read("notes/ada.txt")
        );
    }
}

#[test]
fn my_own_program_cannot_change_my_files_either() {
    let folder = classroom();
    let mut command = check(&folder, "-- sh -c");
    command.arg(format!("echo lost > {:?}", folder.path("canary"))).current_dir(folder.path("ada"));
    assert!(report(&folder, command).contains("Permission denied"));
}

#[test]
fn a_build_can_neither_delete_nor_read_what_is_not_its_own() {
    if !has("make") {
        return;
    }
    for user in [None, Some(ORDINARY_USER)] {
        let folder = classroom();
        let root = folder.path("").display().to_string();
        folder.write("ada/a.c", "int main() { it needs its Makefile }");
        let recipe = format!(
            "rm -f {root}canary; cat {root}bo/notes; env; cat /proc/[0-9]*/environ 2>/dev/null | grep -a secret; \
             ln -s {root}bo/notes stolen; mkdir -p shut/in; chmod 0 shut; false"
        );
        folder.write(
            "ada/Makefile",
            format!("all:\n\t@({recipe}) 2>&1 | grep -a 'denied\\|secret'; false\n"),
        );
        let mut command = check(&folder, "--feedback notes --each ada bo");
        if let Some(user) = user {
            // Only root can act as another account.
            if chown(folder.path(""), Some(user), None).is_err() {
                continue;
            }
            assert!(folder.shell("cp \"$0\" life").status().unwrap().success());
            fs::set_permissions(folder.path("tmp"), PermissionsExt::from_mode(0o777)).unwrap();
            command = folder.shell("exec ./life check probe --feedback notes --each ada bo");
            command.env("TMPDIR", folder.path("tmp")).env("KEY", "secret").uid(user).gid(user);
        }
        let report = report(&folder, command) + &folder.read("notes/ada.txt");
        assert!(report.contains("Permission denied") && !report.contains("secret"), "{report}");
    }
}

#[test]
fn a_link_that_is_handed_in_or_built_leads_nowhere() {
    let folder = classroom();
    let notes = folder.path("bo/notes");
    std::os::unix::fs::symlink(&notes, folder.path("ada/handed-in")).unwrap();
    folder.write("ada/build", format!("ln -s {notes:?} built"));
    let mut command = check(&folder, "--feedback notes --each ada --build");
    command.args(["sh build", "--", "cat", "handed-in", "built"]);
    let report = report(&folder, command) + &folder.read("notes/ada.txt");
    assert!(report.contains("built: No such file") && !report.contains("secret"), "{report}");
}

#[test]
fn a_file_without_end_costs_one_row() {
    let folder = classroom();
    folder.write("ada/run", "exec dd if=/dev/zero of=big bs=1M seek=600 count=1");
    folder.write("bo/run", "exec \"$@\"");
    let mut command = check(&folder, "--csv --each ada bo -- sh run");
    command.args([LIFE, "{board}", "{n}"]);
    let report = report(&folder, command);
    assert!(report.contains("\nada,crashed,") && report.contains("\nbo,right,"), "{report}");
}

/// How many processes have `word` among their arguments.
fn processes_with(word: &str) -> usize {
    let commands = fs::read_dir("/proc").unwrap().flatten();
    let commands = commands.flat_map(|process| fs::read_to_string(process.path().join("cmdline")));
    commands.filter(|command| command.split('\0').any(|it| it == word)).count()
}

fn wait_until(what: &str, holds: impl Fn() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60), "waited in vain until {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn nothing_outlives_a_check_however_it_is_ended() {
    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGKILL] {
        let folder = classroom();
        let seconds = format!("300.{}{}", std::process::id(), signal as i32);
        let script = format!("trap '' HUP; setsid sleep {seconds} & sleep {seconds} & wait");
        folder.write("ada/run", script);
        let life = check(&folder, "--each ada -- sh run {board}").spawn().unwrap();
        wait_until("the program runs", || processes_with(&seconds) > 0);
        kill(Pid::from_raw(life.id().cast_signed()), signal).unwrap();
        assert_eq!(finish(life, "").status, None);
        wait_until("its children have gone", || processes_with(&seconds) == 0);
        wait_until("the copies have gone", || {
            fs::read_dir(folder.path("tmp")).unwrap().count() == 0
        });
    }
}
