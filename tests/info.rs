//! `life info`, through the real binary.

mod support;

use serde_json::{Value, json};
use support::Folder;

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
        "population": 116, "census": census, "other_cells": 0, "speed": null,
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

#[test]
fn the_gosper_gun_is_unsettled_at_the_limit() {
    let folder = Folder::new();
    assert_info(&folder, "gosper-glider-gun", json!({"fate": "unsettled", "generation": 100_000}));
    // It has 36 cells, and makes a glider of 5 every 30 generations.
    let expected = json!({"fate": "unsettled", "generation": 3000, "population": 536});
    assert_info(&folder, "gosper-glider-gun --limit 3e3", expected);
    let text = folder.run("info gosper-glider-gun --limit 3000").success();
    assert!(
        text.contains("unsettled after 3,000 generations") && text.contains("--limit"),
        "{text}"
    );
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
