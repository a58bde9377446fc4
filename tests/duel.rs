//! `life duel`, through a pipe and on a terminal.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::support::{
    Folder,
    two_colours::{Grid, count, turn},
};

const ADA: &str = "Ada\n2026-12-25\n";

fn boards(stdout: &str) -> Vec<Grid> {
    let is_row = |line: &&str| line.len() == 19 && line.chars().all(|c| "XO- ".contains(c));
    let rows = stdout.lines().filter(is_row).map(|row| row.chars().step_by(2).collect());
    rows.collect::<Grid>().chunks(10).map(Vec::from).collect()
}

fn flips(record: &Value) -> Vec<(usize, usize)> {
    let pairs: Vec<(usize, usize)> = serde_json::from_value(record["flips"].clone()).unwrap();
    pairs.into_iter().map(|(row, col)| (row - 1, col - 1)).collect()
}

/// The flip that leaves X furthest ahead in the next generation.
fn greedy_flip(grid: &Grid) -> (usize, usize) {
    let lead = |&flip: &_| {
        let next = turn(grid, 'X', flip);
        count(&next, 'X') as i32 - count(&next, 'O') as i32
    };
    (0..100).map(|cell| (cell / 10, cell % 10)).max_by_key(lead).unwrap()
}

/// Plays the computer through a pipe, answering each board as it comes. Returns the record.
fn play_greedily(folder: &Folder, flags: &str) -> Value {
    let mut life = folder.command(&format!("duel {flags}")).spawn().unwrap();
    let mut keyboard = life.stdin.take().unwrap();
    keyboard.write_all(ADA.as_bytes()).unwrap();
    let mut shown = String::new();
    for line in BufReader::new(life.stdout.take().unwrap()).lines().map(Result::unwrap) {
        shown += &format!("{line}\n");
        let boards = boards(&shown);
        if line.is_empty() && boards.len() % 2 == 1 {
            let (row, col) = greedy_flip(boards.last().unwrap());
            let _ = writeln!(keyboard, "{} {}", row + 1, col + 1);
        }
    }
    assert!(life.wait().unwrap().success());
    folder.records().pop().unwrap()
}

#[test]
fn every_turn_and_result_agrees_with_the_plain_rules() {
    let mut results = std::collections::BTreeSet::new();
    for seed in 0..24 {
        let typed = (0..30)
            .map(|n| format!("{} {}\n", (seed + n * 7) % 10 + 1, (seed * n + n / 3) % 10 + 1));
        let flags = if seed % 2 == 0 { "--against Bo" } else { "--level 2" };
        let folder = Folder::new();
        let answers = ADA.to_owned() + &typed.collect::<String>();
        let shown =
            boards(&folder.answer(&format!("duel --seed {seed} {flags}"), answers).success());
        let [record] = &folder.records()[..] else { panic!() };
        assert_eq!(shown.len(), flips(record).len() + 1);
        for (number, flip) in flips(record).into_iter().enumerate() {
            assert!(count(&shown[number], 'X') > 0 && count(&shown[number], 'O') > 0);
            assert_eq!(turn(&shown[number], ['X', 'O'][number % 2], flip), shown[number + 1]);
        }
        let [x, o] = ['X', 'O'].map(|side| count(shown.last().unwrap(), side));
        assert!(x == 0 || o == 0 || shown.len() == 31);
        let result = ["lost", "drawn", "won"][(x.cmp(&o) as i32 + 1) as usize];
        assert_eq!(record["result"], result);
        results.insert((result, shown.len() == 31));
        folder.run("players --verify").success();
    }
    assert!(results.len() >= 3, "{results:?}");
}

#[test]
fn a_seed_fixes_everything_and_a_bad_flip_is_asked_again() {
    let play =
        |flips: &str| Folder::new().answer("duel --seed 5 --level 4", format!("{ADA}{flips}"));
    let (clean, slips) = (play("3 4\n5 5\n"), play("0 1\n3 4\n11 2\nx\n\n-1 1\n5,5\n"));
    assert_eq!(slips.stderr.matches("please type a row").count(), 5);
    assert_eq!(boards(&clean.stdout).len(), 5);
    assert_eq!(clean.success(), slips.success());
    Folder::new().run("duel --level 8").fails(2, &["1..=7"]);
    Folder::new().answer("duel --against ADA", ADA).fails(2, &["two players"]);
}

#[test]
fn a_win_raises_the_next_level_and_leads_the_standings() {
    let puzzles = r#"[{"name":"Bo","generations":1,"puzzle":"blinker","flips":[[3,3]]}]"#;
    let folder = Folder::with("players.json", puzzles);
    let first = play_greedily(&folder, "--seed 1");
    assert_eq!(json!([first["level"], first["result"]]), json!([1, "won"]));
    assert_eq!(play_greedily(&folder, "--seed 1")["level"], 2);
    let players = folder.run("players").success();
    assert!(players.contains("    1  Ada ") && players.contains("    2  Bo "), "{players}");
    assert!(!players.contains("Generations"), "a duel is no classic game");
}

#[test]
fn leaving_after_ones_first_flip_is_a_loss() {
    for (flags, flips, result) in [
        ("--level 1", "", Value::Null),
        ("--level 1", "1 1\n", json!("lost")),
        ("--against Bo", "1 1\n", json!("abandoned")),
        ("--against Bo", "1 1\n1 1\n", json!("lost")),
        ("--against Bo", "1 1\n1 1\n1 1\n", json!("won")),
    ] {
        let folder = Folder::new();
        folder.answer(&format!("duel --seed 1 {flags}"), format!("{ADA}{flips}")).success();
        assert_eq!(folder.records().pop().unwrap_or_default()["result"], result);
    }
}

#[test]
fn the_standings_replay_a_duel_and_a_rename_reaches_the_opponent() {
    let folder = Folder::new();
    folder.answer("duel --seed 1 --against Bo", format!("{ADA}1 1\n1 1\n")).success();
    folder.write("players.json", folder.read("players.json").replace("lost", "won"));
    folder.run("players --rename bo Cy").success();
    let row = |name: &str| {
        let players = folder.run(&format!("players {name}")).success();
        players.lines().nth(1).unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert_eq!([row("Ada"), row("Cy")], ["- Ada - 0/25 0 0 1", "1 Cy - 0/25 0 1 0"]);
    folder.run("players --rename Cy ada").fails(1, &["against each other"]);
    assert!(folder.run("players").stderr.contains("in this duel, its result is won"));
    assert!(folder.run("players --verify").stdout.contains("by its flips it is lost"));
}

#[cfg(unix)]
mod on_a_terminal {
    use super::*;
    use crate::support::terminal::{DOWN, End, Terminal};

    fn begin(folder: &Folder, flags: &str) -> Terminal {
        let mut game = folder.terminal_with(flags, (24, 80), &[("NO_COLOR", "1")]);
        game.answer("name?", "Ada").answer("date?", "2026-12-25");
        game
    }

    fn keys(from: (usize, usize), to: (usize, usize)) -> String {
        let moves = |less: &str, more: &str, from: usize, to: usize| {
            if to < from { less } else { more }.repeat(from.abs_diff(to))
        };
        moves("k", "j", from.0, to.0) + &moves("h", "l", from.1, to.1)
    }

    #[test]
    fn a_whole_duel_is_won_and_leads_to_the_next_level() {
        let won = flips(&play_greedily(&Folder::new(), "--seed 1"));
        let folder = Folder::new();
        let mut game = begin(&folder, "duel --seed 1");
        insta::assert_snapshot!("start", game.wait_for("q quit").text());
        let mut cursor = (4, 4);
        for (number, &flip) in won.iter().enumerate().step_by(2) {
            game.wait_for(&format!("Turn {} of", number + 1)).wait_for("Ada's turn");
            if number == 2 {
                insta::assert_snapshot!("third_turn", game.wait_for("give up").text());
                game.send("q").wait_for("Give up? Level 1 wins").send("z").wait_for("Enter flip");
            }
            game.send(&keys(cursor, flip));
            if number == won.len() - 1 {
                game.wait_for("This flip wins");
            }
            game.send("\r");
            cursor = flip;
        }
        insta::assert_snapshot!("won", game.wait_for("n next level  r rematch  q quit").text());
        assert_eq!(game.send("n").wait_for("Level 2 (O)").send("q").end(), End::Status(0));
        assert_eq!(folder.records().iter().map(flips).collect::<Vec<_>>(), [won]);
    }

    #[test]
    fn two_people_play_from_the_menu_at_any_size_and_a_closed_terminal_saves_the_duel() {
        let folder = Folder::new();
        let mut game = begin(&folder, "");
        game.wait_for("Quit").send(&DOWN.repeat(2)).send("\r").wait_for("❯ The computer, level 1");
        game.send("k\r").answer("their name?", "Bo").wait_for("Ada's turn. Enter");
        // The first click moves the cursor, and the second flips.
        let text = game.wait_for("[").wait_for("q quit").text();
        let (y, line) = text.lines().enumerate().find(|(_, line)| line.contains('[')).unwrap();
        let x = line.chars().position(|c| c == '[').unwrap();
        game.send(&format!("\x1b[<0;{};{}M", x + 4, y).repeat(2)).wait_for("Bo's turn. Enter");
        for (rows, cols) in [(1, 1), (3, 200), (12, 21), (16, 50), (24, 80)] {
            let seen = game.received.len();
            game.resize(rows, cols).wait_until("a new frame", |game| game.received.len() > seen);
        }
        game.send("\r").wait_for("Turn 3").close().end();
        let record = &folder.records()[0];
        assert_eq!(json!([record["opponent"], record["flips"]]), json!(["Bo", [[4, 6], [4, 6]]]));
    }
}
