//! What a release saved must open, and come out, the same in every later release.
//!
//! Add files to `tests/released/` when a format grows, but never change one.

use std::{fs, path::Path};

use crate::support::{Folder, oracle};
use serde_json::{Value, json};

/// The cells of every saved board: a glider and a blinker.
const BOARD: &str = "0100000\n0010000\n1110001\n0000001\n0000001\n";

fn released(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(name))
        .unwrap()
}

#[test]
fn a_board_in_each_format_reads_and_writes_as_it_did() {
    for (name, rule, edges) in [
        ("state.txt", "B3/S23", "dead"),
        ("binary.txt", "B3/S23", "dead"),
        ("stars.txt", "B3/S23", "dead"),
        ("board.rle", "B3/S23", "none"),
        ("board.cells", "B3/S23", "none"),
        ("life105.lif", "B3/S23", "none"),
        ("life106.lif", "B3/S23", "none"),
        ("board.mc", "B3/S23", "none"),
        ("generation.rle", "B3/S23", "none"),
        ("generation.mc", "B3/S23", "none"),
        ("torus.rle", "B36/S23", "wrap"),
        ("torus.mc", "B36/S23", "wrap"),
        ("isotropic.rle", "B3/S2-i34q", "wrap"),
        ("hexagonal.mc", "B2/S34H", "wrap"),
        ("von-neumann.rle", "B13/S012V", "wrap"),
        ("map.rle", "MAPARYXfhZofugWaH7oaIDogA", "wrap"),
    ] {
        let folder = Folder::with(name, released(name));
        let report = json!({"generation": 0, "population": 8, "rule": rule, "edges": edges});
        assert_eq!(folder.run(&format!("run {name} 0 --json")).json(), report, "{name}");
        let cells = folder.run(&format!("run {name} 0 --format binary")).success();
        assert_eq!(oracle::cells(&cells), oracle::cells(BOARD), "{name}");
        // A macrocell file names the version that wrote it.
        let expected =
            released(name).replace("life 0.1.0", concat!("life ", env!("CARGO_PKG_VERSION")));
        assert_eq!(folder.run(&format!("run {name} 0")).success(), expected, "{name}");
    }
}

/// The ledger holds a par answer to every puzzle, so this also keeps their names and boards.
#[test]
fn a_ledger_with_every_kind_of_record_reads_replays_and_grows() {
    let ledger = released("players.json");
    let folder = Folder::with("players.json", &ledger);
    assert_eq!(folder.run("players --json").success(), ledger);
    folder.run("players --verify").success();
    folder.answer("", "Bo\n\n").success();
    assert!(folder.read("players.json").starts_with(ledger.trim_end_matches(['\n', ']'])));
    assert_eq!(folder.records().last().unwrap()["name"], "Bo");
}

#[test]
fn a_ledger_with_ids_reads_whole_and_serves_as_a_log() {
    let ledger = released("identified.json");
    let folder = Folder::with("players.json", &ledger);
    folder.write(".players.json.log", &ledger);
    assert_eq!(folder.run("players --json").success(), ledger);
    folder.write("players.json", "[]");
    folder.run("players").fails(0, &["missing 2 games", "Bo, 2026-12-30"]);
}

#[test]
fn a_saved_hint_still_counts_against_a_later_attempt() {
    let folder = Folder::with("players.json", released("hint.json"));
    folder.answer("puzzle corner", "Ada\n2026-12-26\n1 1\n\n").success();
    assert_eq!(folder.records()[1]["hinted"], true);
}

#[test]
fn a_seed_gives_the_board_that_it_gave() {
    let board =
        Folder::new().run("run random 0 --seed 2026 --size 4x70 --density 0.3 --format binary");
    assert_eq!(board.success(), released("random.txt"));
}

#[test]
fn a_date_gives_the_daily_puzzle_that_it_gave() {
    let dailies: Vec<Value> = serde_json::from_str(&released("dailies.json")).unwrap();
    for daily in dailies {
        let date = daily["name"].as_str().unwrap().trim_start_matches("daily-");
        let now = Folder::new().run(&format!("puzzle daily --date {date} --list --json")).json();
        for key in ["name", "goal", "flips", "par", "rows"] {
            assert_eq!(now[0][key], daily[key], "{date}");
        }
    }
}

#[test]
fn a_ledger_with_comments_is_filtered_exported_and_renamed() {
    let folder = Folder::with("players.json", released("commented.json"));
    let ada = json!([{"name": "Ada", "date": "2026-12-25", "generations": 5}]);
    assert_eq!(folder.run("players ada --json").json(), ada);
    assert!(folder.run("players --excel").success().starts_with("\u{feff}name,date,"));
    folder.run("players --rename Zoe Zoë").success();
    assert_eq!(folder.read("players.json"), released("commented.json").replace("Zoe", "Zoë"));
    // `echo` is an editor that changes nothing, in sh and in cmd.exe.
    let mut edit = folder.command("players --edit");
    assert!(edit.env("VISUAL", "echo").output().unwrap().status.success());
}

#[test]
fn growth_is_reported_and_pictures_take_loop_and_width() {
    let folder = Folder::new();
    let growth =
        |name: &str| folder.run(&format!("info {name} --json")).json().get("growth").cloned();
    assert_eq!(growth("gosper-glider-gun"), Some(json!({"kind": "gun", "period": 30, "cells": 5})));
    assert_eq!(growth("space-rake"), Some(json!({"kind": "puffer", "period": 20, "cells": 5})));
    assert_eq!(growth("glider"), Some(Value::Null));
    folder.run("run glider --loop -o x.gif --width 64").success();
    folder.run("convert glider x.png --width 64").success();
}

/// `tests/check/` holds the verdicts and causes that only a running program can get.
#[test]
fn a_check_gives_the_keys_verdicts_and_causes_that_it_gave() {
    let folder = Folder::with("b", "11000101\n10010011\n00111000\n10000101\n11001011\n");
    for case in serde_json::from_str::<Vec<Value>>(&released("checks.json")).unwrap() {
        let [flags, output] = ["flags", "output"].map(|key| case[key].as_str().unwrap());
        let json = folder.answer(&format!("check b - --json {flags}"), output).stdout;
        let reports: Value = serde_json::from_str(&json).unwrap();
        for (key, value) in case["report"].as_object().unwrap() {
            assert_eq!(reports[0].get(key), Some(value), "{key} of\n{output}");
        }
    }
}

#[test]
fn the_later_flags_and_keys_of_boards_and_checks_are_kept() {
    let folder = Folder::with("b", "0 1\n0 2\n0 3\n");
    assert_eq!(folder.run("convert b - --row-first --format binary").stdout, "111\n");
    assert_eq!(folder.run("run xq4_153 4 --json").json()["population"], 5);
    let frames = folder.run("probe 2 --format stars").success();
    let report =
        &folder.answer("check probe - --json --symbols .* --feedback notes", frames).json()[0];
    assert_eq!([&report["boards"], &report["boards_right"]], [1, 1]);
    assert!(report["summary"].is_string() && folder.path("notes/-.txt").exists());
}

#[test]
fn a_ledger_of_duels_reads_and_replays() {
    let folder = Folder::with("players.json", released("duels.json"));
    assert_eq!(
        folder.run("players --json").json(),
        serde_json::from_str::<Value>(&released("duels.json")).unwrap()
    );
    assert!(folder.run("players --verify").success().contains("(2 checked)"));
}
