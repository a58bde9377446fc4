//! `life info`, through the real binary.

use crate::support::Folder;
use serde_json::{Value, json};

/// Asserts the keys of `expected`, among those that `life info ARGS --json` prints.
#[track_caller]
fn assert_info(folder: &Folder, args: &str, expected: Value) {
    let report = folder.run(&format!("info {args} --json")).json();
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(report.get(key), Some(value), "{key} in {report}");
    }
}

#[test]
fn the_r_pentomino_settles_as_published() {
    let census = json!({
        "block": 8, "glider": 6, "beehive": 4, "blinker": 4, "boat": 1, "loaf": 1, "ship": 1,
    });
    let expected = json!({
        "fate": "settled", "generation": 1103, "period": null, "dx": null, "dy": null,
        "population": 116, "census": census, "other_cells": 0, "speed": null, "growth": null,
        "rows": 3, "cols": 3, "edges": "none", "rule": "B3/S23", "initial_population": 5,
    });
    assert_eq!(Folder::new().run("info r-pentomino --json").json(), expected);
}

#[test]
fn diehard_is_extinct_at_130() {
    let expected = json!({"fate": "extinct", "generation": 130, "period": null, "population": 0, "census": {}});
    assert_info(&Folder::new(), "diehard", expected);
}

#[test]
fn a_row_of_ten_is_a_pentadecathlon_from_generation_2() {
    let expected = json!({"fate": "oscillator", "generation": 2, "period": 15, "census": {"pentadecathlon": 1}});
    assert_info(&Folder::with("ten.rle", "x = 10, y = 1\n10o!"), "ten.rle", expected);
}

#[test]
fn a_still_board_has_period_1() {
    assert_info(&Folder::new(), "block", json!({"fate": "still", "generation": 0, "period": 1}));
}

#[test]
fn a_glider_is_a_spaceship_on_the_plane_and_an_oscillator_on_a_torus() {
    let folder = Folder::with("south-west.cells", ".O.\nO..\nOOO\n");
    let expected = json!({"fate": "spaceship", "generation": 0, "period": 4, "dx": -1, "dy": 1});
    assert_info(&folder, "south-west.cells", expected);
    let text = folder.run("info south-west.cells").success();
    assert!(text.contains("spaceship, c/4 diagonal, from the start"), "{text}");
    assert!(text.contains("It moves 1 cell left and 1 cell down every 4 generations."), "{text}");

    let expected = json!({"fate": "oscillator", "period": 24, "dx": null, "census": {"glider": 1}});
    assert_info(&folder, "south-west.cells --size 6x6 --edges wrap", expected);
}

/// The report for people, on one line.
fn report(folder: &Folder, args: &str) -> String {
    Vec::from_iter(folder.run(&format!("info {args}")).success().split_whitespace()).join(" ")
}

#[test]
fn guns_puffers_and_rakes_have_their_published_periods() {
    let folder = Folder::new();
    for (name, kind, period, cells, words) in [
        ("gosper-glider-gun", "gun", 30, 5, "a gun of period 30, which emits a glider each period"),
        ("simkin-glider-gun", "gun", 120, 5, "a gun of period 120, which emits a glider"),
        ("new-gun", "gun", 46, 5, "a gun of period 46, which emits a glider"),
        ("b-52-bomber", "gun", 104, 10, "a gun of period 104, which emits 2 gliders"),
        (
            "blinker-puffer",
            "puffer",
            8,
            3,
            "c/2 orthogonal puffer of period 8, which leaves a blinker",
        ),
        ("space-rake", "puffer", 20, 5, "c/2 orthogonal rake of period 20, which emits a glider"),
        // Its population grows evenly every 144 generations.
        (
            "block-laying-switch-engine",
            "puffer",
            288,
            32,
            "c/12 diagonal puffer of period 288, which leaves 8 blocks",
        ),
    ] {
        let growth = json!({"kind": kind, "period": period, "cells": cells});
        let expected = json!({"fate": "unsettled", "period": null, "growth": growth});
        assert_info(&folder, &format!("{name} --limit 10^18"), expected);
        let text = report(&folder, name);
        assert!(text.contains(words) && !text.contains("--limit"), "{text}");
    }
}

#[test]
fn a_gun_is_unsettled_at_a_limit_that_is_too_early_for_a_proof() {
    // It has 36 cells, and makes a glider of 5 every 30 generations.
    let expected = json!({"fate": "unsettled", "generation": 60, "population": 46, "growth": null});
    assert_info(&Folder::new(), "gosper-glider-gun --limit 60", expected);
    let text = report(&Folder::new(), "gosper-glider-gun --limit 60");
    assert!(text.contains("unsettled after 60 generations") && text.contains("--limit"), "{text}");
}

#[test]
fn other_growth_is_only_observed() {
    assert_info(&Folder::new(), "max --limit 4096", json!({"growth": null}));
    let text = report(&Folder::new(), "max --limit 4096");
    assert!(text.contains("grow with the square") && text.contains("no proof"), "{text}");
}

#[test]
fn a_files_name_author_and_description_are_shown_as_text() {
    let long = "#C and on\n".repeat(500);
    let file = format!("#N Row\n#O Zo\x1b[2Je\n#C Three\n#C cells {long}x = 3, y = 1\n3o!");
    let text = report(&Folder::with("row.rle", file), "row.rle");
    assert!(text.contains("Name Row Author Zo\\u{1b}[2Je Description Three cells"), "{text}");
    assert!(text.contains(" ... Size") && text.len() < 2000, "{text}");
}

#[test]
fn an_apgcode_is_shown_whole() {
    // Under this rule, which does not disturb it, a pulsar is known only by its published code.
    let text = report(&Folder::new(), "pulsar --rule B3/S238");
    assert!(text.contains("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"), "{text}");
}

#[test]
fn forty_thousand_gliders_that_pass_as_many_blocks_are_settled() {
    let mut cells = String::from("#Life 1.06\n");
    for lane in 0..40_000 {
        let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
        for (x, y) in glider.into_iter().chain([(62, 50), (63, 50), (62, 51), (63, 51)]) {
            cells += &format!("{} {y}\n", 24 * lane + x);
        }
    }
    let expected = json!({"fate": "settled", "census": {"block": 40_000, "glider": 40_000}});
    assert_info(&Folder::with("fleet.lif", cells), "fleet.lif --limit 0", expected);
}

#[test]
fn the_copies_of_a_board_count_against_max_memory() {
    // The board takes half a megabyte.
    let (folder, board) = (Folder::new(), "blinker --size 2048x2048 --edges dead");
    folder.run(&format!("info {board} --max-memory 1M")).fails(1, &["copy", "--max-memory"]);
    assert_info(&folder, &format!("{board} --max-memory 3M"), json!({"period": 2}));
}

#[test]
fn an_empty_board_that_comes_alive_is_not_extinct() {
    let folder = Folder::with("empty.txt", "2 2\n- -\n- -\n");
    assert_info(&folder, "empty.txt", json!({"fate": "extinct", "generation": 0}));
    assert_info(&folder, "empty.txt --rule B0/S", json!({"fate": "oscillator", "period": 2}));
}

#[test]
fn a_bad_limit_is_wrong_usage() {
    Folder::new().run("info glider --limit -1").fails(2, &["--limit", "not a whole number"]);
    Folder::new().run("info glider --limit 10^19").fails(2, &["10^18"]);
}

#[test]
fn in_a_pipe_the_report_is_plain_ascii_and_fits_a_screen() {
    let text = Folder::new().run("info r-pentomino").success();
    assert!(text.bytes().all(|byte| byte == b'\n' || (b' '..=b'~').contains(&byte)), "{text}");
    assert!(text.lines().count() < 24 && text.lines().all(|line| line.len() <= 80), "{text}");
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains("settled at generation 1,103"), "{text}");
    assert!(
        words.contains("8 blocks, 6 gliders, 4 beehives, 4 blinkers, a boat, a loaf and a ship")
    );
}

#[test]
fn the_chart_shows_each_generation_of_a_short_life() {
    // A diagonal loses its two ends each generation: 8, 6, 4, 2 and 0 cells.
    let diagonal: String = (0..8).map(|at| format!("{}O\n", ".".repeat(at))).collect();
    let text = Folder::with("diagonal.cells", diagonal).run("info diagonal.cells").success();
    let rows = text.lines().skip_while(|&line| line != "Population by generation").skip(1).take(8);
    let widths: Vec<usize> = rows.map(|row| row.matches('#').count()).collect();
    assert_eq!(widths, [15, 15, 30, 30, 45, 45, 60, 60], "{text}");
}

#[cfg(unix)]
#[test]
fn a_terminal_gets_a_chart_of_its_own_width_in_characters_that_it_has() {
    for (locale, bar) in [("C.UTF-8", '█'), ("C", '#')] {
        let folder = Folder::new();
        let mut terminal = folder.terminal_with("info diehard", (24, 50), &[("LC_ALL", locale)]);
        terminal.end();
        let text = terminal.text();
        assert!(text.starts_with("Board") && text.contains(bar), "{text}");
        assert!((0..24).all(|row| !terminal.screen().row_wrapped(row)), "{text}");
    }
}

#[test]
fn an_object_at_the_edge_has_its_plural_and_a_history_rule_can_be_named() {
    let folder = Folder::with("b", "1 8\nX X - - - - X X\n");
    assert!(folder.run("info b --rule B2/S1H").success().contains("2 still lifes at the edge"));
    assert_eq!(folder.run("run glider 4 --rule LifeHistory --json").json()["rule"], "B3/S23");
}
