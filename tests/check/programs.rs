//! `life check` running programs. `life` itself is a student who has got it right.

use std::fs;

use crate::support::{Folder, LIFE, Outcome, finish};
use serde_json::Value;

/// `life check FLAGS -- PROGRAM`, with its temporary copies in `tmp`.
fn command(folder: &Folder, flags: &str, program: &[&str]) -> std::process::Command {
    fs::create_dir_all(folder.path("tmp")).unwrap();
    let mut command = folder.command(&format!("check {flags} --"));
    command.args(program).envs(["TMPDIR", "TMP"].map(|name| (name, folder.path("tmp"))));
    command
}

fn check(folder: &Folder, flags: &str, program: &[&str]) -> Outcome {
    let patience = if flags.contains("--timeout") { "" } else { "--timeout 120" };
    let mut command = command(folder, &format!("{flags} {patience}"), program);
    let outcome = finish(command.spawn().unwrap(), "");
    assert_eq!(fs::read_dir(folder.path("tmp")).unwrap().count(), 0, "a copy was left");
    outcome
}

/// Each verdict, with its cause if it has one.
fn verdicts(folder: &Folder, flags: &str, program: &[&str]) -> Vec<String> {
    let outcome = check(folder, &format!("--json {flags}"), program);
    let reports: Vec<Value> = serde_json::from_str(&outcome.stdout).expect(&outcome.stderr);
    let verdict = |report: &Value| format!("{} {}", report["verdict"], report["cause"]);
    reports.iter().map(|report| verdict(report).replace('"', "").replace(" null", "")).collect()
}

#[test]
fn both_classic_forms_need_no_flags_and_no_file_is_changed() {
    let folder = Folder::with("state.txt", "mine");
    check(&folder, "", &[LIFE, "{board}", "{n}"]).success();
    check(&folder, "", &[LIFE, "play"]).success();
    assert_eq!(folder.read("state.txt"), "mine");
    assert!(folder.records().is_empty() && !folder.path("board.txt").exists());
}

#[test]
fn a_board_can_be_given_by_any_name_or_typed() {
    let folder = Folder::new();
    check(&folder, "--as data/b.txt --format stars --size 7x9", &[LIFE, "data/b.txt", "{n}"])
        .success();
    check(&folder, "--as -", &[LIFE, "-", "{n}"]).success();
    check(&folder, "--input {cells} --generations 6", &[LIFE, "-", "{n}"]).success();
    check(&folder, "--as ../b.txt", &[LIFE]).fails(2, &["inside the program's folder"]);
}

#[test]
fn a_mistake_is_named_with_the_board_that_shows_it() {
    let folder = Folder::new();
    let with = |flag| [LIFE, "{board}", "{n}", flag];
    // Only one of the boards has a dead cell with eight live neighbours.
    assert_eq!(verdicts(&folder, "", &with("--rule=B38/S23")), ["wrong wrong-rule"]);
    let text = check(&folder, "", &with("--edges=wrap")).stdout;
    assert!(text.contains("11000101\n10010011\n") && text.contains("Cause: wraps."), "{text}");
    let from_verdict = text.lines().skip_while(|line| !line.contains("wrong at generation 1"));
    assert!((10..20).contains(&from_verdict.count()), "{text}");
}

#[test]
fn stopping_short_crashing_and_never_ending_are_told_apart() {
    let folder = Folder::new();
    assert_eq!(verdicts(&folder, "--generations 4", &[LIFE, "{board}", "2"]), ["incomplete"]);
    assert_eq!(verdicts(&folder, "--generations 4", &[LIFE, "{board}", "10^9"]), ["right"]);
    assert_eq!(verdicts(&folder, "", &[LIFE, "--version"]), ["unreadable"]);
    let silent = [LIFE, "run", "random", "10^15", "--size=999x999", "--rule=B2/S", "--threads=1"];
    assert_eq!(verdicts(&folder, "probe --timeout 0.3 --as -", &silent), ["timed-out"]);
    // Nothing says that it was run as it should be.
    assert_eq!(verdicts(&folder, "", &[LIFE, "gone.txt", "{n}"]), ["unreadable"]);
    let text = check(&folder, "--as here.txt", &[LIFE, "gone.txt", "{n}"]).stdout;
    assert!(text.contains(": crashed") && text.contains("gone.txt: no such file"), "{text}");
}

#[test]
fn a_relative_program_is_found_in_each_folder() {
    let folder = Folder::new();
    for name in ["ada", "bo"] {
        fs::create_dir(folder.path(name)).unwrap();
    }
    fs::copy(LIFE, folder.path(&format!("ada/mine{}", std::env::consts::EXE_SUFFIX))).unwrap();
    let program = ["./mine", "{board}", "{n}"];
    assert_eq!(
        verdicts(&folder, "probe --unconfined --each ada bo", &program),
        ["right", "crashed"]
    );
}

#[test]
fn a_program_named_life_is_never_the_one_in_the_path() {
    let folder = Folder::new();
    let mut command = command(&folder, "probe", &["life", "{board}", "{n}"]);
    command.env("PATH", std::path::Path::new(LIFE).parent().unwrap());
    let text = finish(command.spawn().unwrap(), "").stdout;
    assert!(text.contains(": crashed") && text.contains("life cannot be started"), "{text}");
}

#[test]
fn output_without_frames_is_quoted() {
    let text = check(&Folder::new(), "probe", &[LIFE, "--version"]).stdout;
    assert!(text.contains("The start of its output:\n  life "), "{text}");
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn a_bad_program_costs_one_row_and_nothing_else() {
        let folder = Folder::with("notes", "kept");
        let right = "$3 board.txt 4";
        let scripts = [
            format!("echo lost >notes; {right}"),
            format!("{right}; kill -KILL $$"),
            format!("{right}; yes 'More?'"),
            format!("{right} --edges wrap; exit 3"),
        ];
        for (name, script) in ["a", "b", "c", "d"].into_iter().zip(scripts) {
            fs::create_dir(folder.path(name)).unwrap();
            folder.write(&format!("{name}/run"), script);
        }
        symlink(folder.path("notes"), folder.path("a/notes")).unwrap();
        symlink("..", folder.path("a/up")).unwrap();
        assert_eq!(
            verdicts(
                &folder,
                "probe --unconfined --each a b c d",
                &["sh", "run", "{board}", "{n}", LIFE]
            ),
            ["right", "crashed", "timed-out", "wrong wraps"]
        );
        assert_eq!(folder.read("notes"), "kept");
    }

    #[test]
    fn a_script_that_is_named_by_its_full_path_runs_in_the_copy() {
        let script = format!("cd \"${{0%/*}}\"; echo lost >notes; '{LIFE}' state.txt 4");
        let folder = Folder::with("run", &script);
        folder.write("notes", "kept");
        check(&folder, "probe", &["sh", folder.path("run").to_str().unwrap()]).success();
        assert_eq!(folder.read("notes"), "kept");
    }

    #[test]
    fn a_last_frame_may_be_nothing_but_spaces() {
        let script = format!("'{LIFE}' run {{board}} {{n}} --format binary | tr 0 ' '");
        check(&Folder::new(), "", &["sh", "-c", &script]).success();
    }

    #[test]
    fn a_programs_text_cannot_command_the_terminal() {
        let script = r"printf 'a\033]0;b\007\033[2J\010c' >&2; exit 1";
        let text = check(&Folder::new(), "probe", &["sh", "-c", script]).stdout;
        assert!(text.contains("error:\n  ") && !text.contains(['\x1b', '\x07', '\x08']), "{text}");
    }
}

#[test]
fn the_help_shows_the_placeholders_as_they_are_typed() {
    let help = Folder::new().run("check --help").success();
    assert!(help.contains("  life check -- ./life {board} {n}  "), "{help}");
    assert!(!(help + &Folder::new().run("man").success()).contains('\x1b'));
}
