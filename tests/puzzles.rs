//! Puzzles through a pipe, and their standings.

mod support;

use serde_json::{Value, json};
use support::{
    Folder,
    oracle::{self, Cells, LIFE, World},
};

const ADA: &str = "Ada\n2026-12-25\n";

fn record(name: &str, flips: Value, more: Value) -> Value {
    let mut record = json!({"name": name, "date": "2026-12-01", "generations": 1, "puzzle": "blinker", "flips": flips});
    record.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    record
}

fn ledger(records: &[Value]) -> Folder {
    let lines: Vec<_> = records.iter().map(Value::to_string).collect();
    Folder::with("players.json", format!("[\n{}\n]", lines.join(",\n")))
}

/// Each choice of one flip or none, with its generations up to the last that is new.
fn every_single_flip(puzzle: &Value) -> Vec<(Option<(i64, i64)>, Vec<Cells>)> {
    let lines: Vec<_> = puzzle["rows"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
    let (rows, cols) = (lines.len() as i64, lines[0].len() as i64);
    let cells = (0..rows).flat_map(|row| (0..cols).map(move |col| Some((row, col))));
    let run = |flip: Option<(i64, i64)>| {
        let mut next = &oracle::cells(&lines.join("/")) ^ &Cells::from_iter(flip);
        let mut seen = Vec::new();
        while !seen.contains(&next) {
            seen.push(next.clone());
            next = oracle::step(&next, World::Dead(rows, cols), LIFE);
        }
        (flip, seen)
    };
    [None].into_iter().chain(cells).map(run).collect()
}

#[test]
fn a_whole_puzzle_reads_exactly_like_this() {
    let folder = Folder::new();
    assert_eq!(
        folder.answer("puzzle blinker", format!("{ADA}3 3\n")).success(),
        "\
Puzzle: blinker (snuff, par 1)
Flip one cell so that the board empties as soon as possible.
A cell lives on with two or three neighbours, and is born with three. So a pair
alone is doomed.

  1 2 3 4 5
1 - - - - -
2 - - - - -
3 - X X X -
4 - - - - -
5 - - - - -

Initial state
- - - - -
- - - - -
- X - X -
- - - - -
- - - - -

Generation: 1
- - - - -
- - - - -
- - - - -
- - - - -
- - - - -

The board is empty at generation 1.
Score 1. That is par: it cannot be beaten!

Puzzle   Par  Place  Name  Score  Date
blinker    1      1  Ada       1  2026-12-25  <- this game
"
    );
    let record = json!({"name": "Ada", "date": "2026-12-25", "generations": 1, "puzzle": "blinker", "flips": [[3, 3]], "score": 1, "hinted": false});
    assert_eq!(folder.records(), [record]);
}

#[test]
fn a_flip_off_the_board_or_one_too_many_is_explained_and_costs_nothing() {
    let folder = Folder::new();
    let game = folder
        .answer("puzzle blinker", format!("{ADA}0 1\n6 1\n-1 2\nthree\n1 1\n1 1\n3,2\n3 3\n\n"));
    let count = |text| game.stderr.matches(text).count();
    assert_eq!(
        ["off the board", "please type a row", "taken back", "too many"].map(count),
        [3, 1, 1, 1]
    );
    assert_eq!(folder.records()[0]["flips"], json!([[3, 2]]));
}

#[test]
fn only_the_best_attempt_of_a_session_is_recorded() {
    let folder = Folder::new();
    folder
        .answer("puzzle blinker", format!("{ADA}\nyes\n3 3\n\nyes\nhint\n3 2\n\nyes\n\nno\n"))
        .success();
    folder.answer("puzzle blinker", format!("{ADA}hint\n3 2\n")).success();
    assert!(folder.answer("puzzle blinker", ADA).success().contains("Not solved"));
    let kept = |r: &Value| json!([r["flips"], r["score"], r["hinted"], r["generations"]]);
    assert_eq!(
        folder.records().iter().map(kept).collect::<Value>(),
        json!([
            [[[3, 3]], 1, false, 1],
            [null, null, true, 0],
            [[[3, 2]], 1, true, 1],
            [[], null, true, 2]
        ])
    );
}

#[test]
fn the_course_grows_from_one_flip_to_three_with_both_goals() {
    let course = Folder::new().run("puzzle --list --json").json();
    let course = course.as_array().unwrap();
    assert!(course.len() >= 20 && course[..5].iter().all(|puzzle| puzzle["flips"] == 1));
    for (goal, flips) in
        [("snuff", 1), ("snuff", 2), ("snuff", 3), ("outlast", 1), ("outlast", 2), ("outlast", 3)]
    {
        assert!(course.iter().any(|puzzle| puzzle["goal"] == goal && puzzle["flips"] == flips));
    }
    assert_eq!(course[0]["rows"][2], "-XXX-");
}

#[test]
fn with_no_name_the_first_unsolved_puzzle_is_played_and_the_list_shows_what_is_solved() {
    let folder = ledger(&[record("Ada", json!([[3, 2]]), json!({}))]);
    assert!(folder.run("puzzle --list").success().contains("1  solved at par\n"));
    assert!(folder.answer("puzzle", ADA).success().starts_with("Puzzle: diagonal"));
    folder.answer("puzzle blinkr", ADA).fails(1, &["did you mean blinker?"]);
}

#[test]
fn a_daily_is_recorded_under_its_own_date_and_replays() {
    let folder = Folder::new();
    folder.answer("puzzle daily --date 1/31/2027", format!("{ADA}4 4\n")).success();
    assert_eq!(folder.records()[0]["puzzle"], "daily-2027-01-31");
    assert!(folder.run("players --verify").success().contains("1 checked"));
}

#[test]
fn standings_replay_the_flips_and_verify_lists_what_disagrees() {
    let folder = ledger(&[
        json!({"name": "Classic", "date": "2026-12-01", "generations": 9}),
        record("Cheat", json!([]), json!({"score": 1})),
        record("Helped", json!([[3, 2]]), json!({"score": 1, "hinted": true})),
        record("Honest", json!([["3", 4]]), json!({"score": "1"})),
        record("Greedy", json!([[3, 2], [3, 3], [3, 4]]), json!({"score": 0})),
        record("Astray", json!([[9, 9]]), json!({})),
        record("Vague", json!("some"), json!({})),
        record("Lost", json!([]), json!({"puzzle": "nope"})),
    ]);
    let players = folder.run("players").success();
    let (games, standings) = players.split_once("Puzzle ").unwrap();
    assert!(games.contains("Classic") && !games.contains("Honest"));
    assert_eq!(
        standings.lines().skip(1).collect::<Vec<_>>(),
        [
            "blinker    1      1  Honest         1  2026-12-01",
            "blinker    1      2  Helped         1  2026-12-01  hinted",
            "blinker    1      -  Cheat   unsolved  2026-12-01",
            "Puzzle records that disagree with their replay: 5. See `life players --verify`.",
        ]
    );
    let verify = folder.run("players --verify");
    verify.fails(1, &["5 of 7"]);
    let listed: Vec<_> =
        verify.stdout.lines().map(|line| line.split(',').nth(1).unwrap().trim()).collect();
    assert_eq!(
        listed,
        ["line 3: Cheat", "line 6: Greedy", "line 7: Astray", "line 8: Vague", "line 9: Lost"]
    );
}

#[test]
fn the_summary_shows_the_leader_and_the_rows_around_yours() {
    let rival =
        |n| record(&format!("P{n}"), json!(if n < 6 { vec![[3, 2]] } else { vec![] }), json!({}));
    let summary = ledger(&(0..12).map(rival).collect::<Vec<_>>())
        .answer("puzzle blinker", format!("{ADA}3 3\n"))
        .success();
    let rows = summary.lines().filter(|line| line.starts_with("blinker"));
    let names: Vec<_> = rows.map(|line| line.split_whitespace().nth(3).unwrap()).collect();
    assert_eq!(names, ["P0", "P4", "P5", "Ada", "P6", "P7"]);
}

#[test]
fn a_hint_is_remembered_in_the_next_session() {
    let folder = ledger(&[record("Ada", json!([]), json!({"hinted": true}))]);
    assert!(
        folder
            .answer("puzzle blinker", format!("{ADA}3 3\n"))
            .success()
            .ends_with("hinted <- this game\n")
    );
}

#[test]
fn a_hint_after_the_best_attempt_is_remembered_and_leaves_that_attempt_unaided() {
    let folder = Folder::new();
    let first = folder.answer("puzzle block", format!("{ADA}\nyes\nhint\n\nno\n")).success();
    assert!(first.ends_with("unsolved  2026-12-25  <- this game\n"), "{first}");
    let hint = json!({"name": "Ada", "date": "2026-12-25", "generations": 0, "puzzle": "block", "hinted": true});
    assert_eq!(folder.records()[1], hint);
    folder.answer("puzzle block", format!("{ADA}hint\n")).success();
    let hinted: Value = folder.records().iter().map(|record| record["hinted"].clone()).collect();
    assert_eq!(hinted, json!([false, true, true]));
    assert!(folder.run("players --verify").success().contains("3 checked"));
}

#[test]
fn a_name_in_another_case_is_the_same_player() {
    let folder = ledger(&[record("ADA", json!([]), json!({"hinted": true}))]);
    folder.answer("puzzle blinker", format!("{ADA}3 3\n")).success();
    assert_eq!(folder.records()[1]["hinted"], true);
    assert_eq!(folder.run("players").success().matches("blinker").count(), 1);
}

#[test]
fn an_outlast_board_that_dies_says_so_and_keeps_its_score() {
    let puzzle = &Folder::new().run("puzzle spark --list --json").json()[0];
    let runs = every_single_flip(puzzle);
    let (cell, run) =
        runs.iter().find(|(_, run)| run.len() > 2 && run.last().unwrap().is_empty()).unwrap();
    let (row, col) = cell.unwrap();
    let game =
        Folder::new().answer("puzzle spark", format!("{ADA}{} {}\n", row + 1, col + 1)).success();
    let (empty, score) = (run.len() - 1, run.len());
    let verdict = format!(
        "dies out at generation {empty}, so the run ends at generation {score}.\nScore {score}."
    );
    assert!(game.contains(&verdict) && !game.contains("repeats generation"), "{game}");
}

#[cfg(unix)]
mod on_a_terminal {
    use nix::sys::signal::Signal;

    use super::{
        support::terminal::{CTRL_C, End, LEFT, RIGHT, Terminal, UP},
        *,
    };

    fn begin(folder: &Folder, args: &str) -> Terminal {
        let mut game = folder.terminal(args);
        game.answer("name?", "Ada").answer("date?", "2026-12-25");
        game
    }

    /// The live cells of each board on the screen, from left to right.
    fn boards(game: &Terminal) -> Vec<Cells> {
        let mut boards = Vec::new();
        let text = game.text();
        for (row, line) in (0..).zip(text.lines().filter(|line| line.contains('│'))) {
            for (index, cells) in line.split('│').skip(1).step_by(2).enumerate() {
                boards.resize(boards.len().max(index + 1), Cells::new());
                let columns = (0..).zip(cells.chars().step_by(2));
                boards[index].extend(columns.filter(|&(_, c)| c == '█').map(|(col, _)| (row, col)));
            }
        }
        boards
    }

    fn runs_of(name: &str) -> Vec<(Option<(i64, i64)>, Vec<Cells>)> {
        every_single_flip(&Folder::new().run(&format!("puzzle {name} --list --json")).json()[0])
    }

    /// The keys that flip `cell`, when the cursor is at the top left.
    fn keys_to_flip((row, col): (i64, i64)) -> String {
        "j".repeat(row as usize) + &"l".repeat(col as usize) + "\r"
    }

    #[test]
    fn the_next_generations_stand_beside_the_board_and_follow_each_flip() {
        let (folder, runs) = (Folder::new(), runs_of("beehive"));
        let (flip, run) = runs.iter().max_by_key(|(_, run)| run.len()).unwrap();
        let mut game = begin(&folder, "puzzle beehive");
        game.wait_for("Generation 3")
            .wait_until("the still life", |game| boards(game) == vec![runs[0].1[0].clone(); 4]);
        game.send(&keys_to_flip(flip.unwrap()))
            .wait_until("the previews", |game| boards(game).get(1..) == Some(&run[1..4]));
        game.resize(24, 40)
            .wait_until("one preview", |game| boards(game).get(1..) == Some(&run[1..2]));
        game.send("q").end();
        assert!(folder.records().is_empty());
    }

    #[test]
    fn a_click_flips_a_cell_of_the_board_and_not_of_a_preview() {
        let folder = Folder::new();
        let mut game = begin(&folder, "puzzle blinker");
        let text = game.wait_for("q quit").text();
        let (y, line) = text.lines().enumerate().find(|(_, line)| line.contains("██████")).unwrap();
        let live: Vec<_> = line.chars().enumerate().filter(|&(_, c)| c == '█').collect();
        for (x, _) in [live[live.len() - 1], live[0]] {
            game.send(&format!("\x1b[<0;{};{}M", x + 1, y + 1));
        }
        game.send("s").wait_for("That is par").send("q").end();
        assert_eq!(folder.records()[0]["flips"], json!([[3, 2]]));
    }

    #[test]
    fn a_run_can_be_stepped_both_ways_and_is_ranked_among_all_choices() {
        let (folder, mut runs) = (Folder::new(), runs_of("take-off"));
        runs.sort_by_key(|(_, run)| run.len());
        let par = runs.last().unwrap().1.len();
        let (flip, run) = runs.iter().rfind(|(_, run)| run.len() < par).unwrap();
        let mut game = begin(&folder, "puzzle take-off");
        game.wait_for("q quit").send(&keys_to_flip(flip.unwrap()));
        for (keys, generation) in [("s", 1), ("ss", 3), ("b", 2), (RIGHT, 3), (LEFT, 2)] {
            game.send(keys)
                .wait_for(&format!("Generation {generation}"))
                .wait_until("its cells", |game| boards(game) == [run[generation].clone()]);
        }
        assert!(!game.text().contains("Score"));
        let better = runs.iter().filter(|(_, other)| other.len() > run.len()).count();
        let worse = runs.iter().filter(|(_, other)| other.len() < run.len()).count();
        game.send("  ")
            .wait_for(&format!("Of all 50 possible choices, {better} "))
            .wait_for(&format!("better than yours, and {worse} worse."));
        game.send("bb").wait_for("Space run on").send("q").end();
        assert_eq!(folder.records()[0]["generations"], run.len());
    }

    #[test]
    fn a_hint_taken_just_before_leaving_marks_the_next_attempt() {
        for leave in ["q", CTRL_C] {
            let folder = Folder::new();
            let mut game = begin(&folder, "puzzle blinker");
            game.wait_for("q quit").send("t").wait_for("Hint: ").send(leave).end();
            assert!(!folder.run("players").success().contains("Ada"));
            let mut game = begin(&folder, "puzzle blinker");
            game.wait_for("Hint taken").send("jjll\rs").wait_for("3 make par").send("q").end();
            assert!(game.text().ends_with("hinted <- this game"), "{}", game.text());
        }
    }

    #[test]
    fn flip_run_try_again_take_a_hint_and_go_on_to_the_next() {
        let folder = Folder::new();
        let mut game = begin(&folder, "puzzle");
        game.wait_for("❯ blinker")
            .send("\r")
            .wait_for("Puzzle 1 of")
            .send("  ")
            .wait_for("Not solved");
        game.send(" jjll\r").wait_for("1 of 1").send(LEFT).send("\r").wait_for("No flips are left");
        game.send("  ").wait_for("Score 1. That is par").send("n").wait_for("Puzzle 2 of");
        game.send("t").wait_for("flips row 4, column 4").send("jjjlll\r  ").wait_for("That is par");
        assert_eq!(game.send("q").end(), End::Status(0));
        assert!(game.text().ends_with("hinted <- this game"), "{}", game.text());
        let kept = |r: &Value| json!([r["puzzle"], r["flips"], r["generations"], r["hinted"]]);
        assert_eq!(
            folder.records().iter().map(kept).collect::<Value>(),
            json!([["blinker", [[3, 3]], 1, false], ["diagonal", [[4, 4]], 1, true]])
        );
    }

    #[test]
    fn ctrl_c_records_the_best_attempt_if_there_was_one() {
        let folder = Folder::new();
        begin(&folder, "puzzle blinker").wait_for("Puzzle 1 of").send("\r").send(CTRL_C).end();
        assert!(folder.records().is_empty());
        let mut game = begin(&folder, "puzzle blinker");
        game.wait_for("Puzzle 1 of").send("jjll\r  ").wait_for("That is par");
        assert_eq!(game.send(CTRL_C).end(), End::Signal(Signal::SIGINT));
        assert_eq!(folder.records()[0]["score"], 1);
    }

    #[test]
    fn the_menu_leads_to_the_puzzles_and_back_at_any_size() {
        let folder = Folder::new();
        let mut game = begin(&folder, "");
        game.wait_for("Quit")
            .send(&UP.repeat(3))
            .wait_for("❯ Solve")
            .send("\r")
            .wait_for("❯ blinker")
            .send("\r");
        for (rows, cols) in [(1, 1), (3, 200), (9, 7)] {
            let seen = game
                .wait_until("the screen", |game| game.screen().alternate_screen())
                .received
                .len();
            game.resize(rows, cols).wait_until("a new frame", |game| game.received.len() > seen);
        }
        game.resize(24, 80).wait_for("Puzzle 1 of").send("q").wait_for("❯ Solve");
        assert_eq!(game.resize(30, 90).send("q").end(), End::Status(0));
    }
}
