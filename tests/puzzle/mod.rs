//! Puzzles through a pipe, and their standings.

#[cfg(unix)]
mod on_a_terminal;

use crate::support::{
    Folder,
    oracle::{self, Cells, LIFE, World},
};
use serde_json::{Value, json};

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

/// One flip or none, with its generations up to the last that is new.
type Choice = (Option<(i64, i64)>, Vec<Cells>);

fn every_single_flip(puzzle: &Value) -> Vec<Choice> {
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
            [[[3, 2]], 1, true, 1],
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
    folder.answer("puzzle daily --date 1/31/2026", format!("{ADA}4 4\n")).success();
    assert_eq!(folder.records()[0]["puzzle"], "daily-2026-01-31");
    assert!(folder.run("players --verify").success().contains("1 checked"));
    for future in ["daily --date 2999-01-31", "daily-2999-01-31"] {
        folder.answer(&format!("puzzle {future}"), ADA).fails(1, &["before its day"]);
    }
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
    let (games, standings) = players.split_once("Puzzle  ").unwrap();
    let (games, totals) = games.split_once("Player ").unwrap();
    assert!(games.contains("Classic") && !games.contains("Honest") && totals.contains("Honest"));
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
    assert!(first.ends_with("unsolved  2026-12-25  <- your best\n"), "{first}");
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

/// One flip that does better than flipping nothing.
fn solved_daily(name: &str, date: &str) -> Value {
    let puzzle = &Folder::new().run(&format!("puzzle daily --date {date} --list --json")).json()[0];
    let runs = every_single_flip(puzzle);
    let solves = |(_, run): &&Choice| match puzzle["goal"] == "outlast" {
        true => run.len() > runs[0].1.len(),
        false => run.last().unwrap().is_empty(),
    };
    let (row, col) = runs.iter().find(solves).unwrap().0.unwrap();
    record(
        name,
        json!([[row + 1, col + 1]]),
        json!({"date": date, "puzzle": format!("daily-{date}")}),
    )
}

/// Ada has solved the two dailies before the 25th, and one after a gap. Bo has also done the 25th.
fn two_friends() -> Folder {
    let played = [("Ada", 21), ("Ada", 23), ("Bo", 23), ("Ada", 24), ("Bo", 24), ("Bo", 25)];
    let mut records =
        played.map(|(name, day)| solved_daily(name, &format!("2026-12-{day}"))).to_vec();
    records.push(record("Bo", json!([[3, 3]]), json!({})));
    ledger(&records)
}

#[test]
fn a_daily_ends_with_a_place_a_streak_and_a_line_to_share() {
    let flip = &solved_daily("Ada", "2026-12-25")["flips"][0];
    let answers = format!("{ADA}{} {}\n", flip[0], flip[1]);
    let shown = two_friends().answer("puzzle daily --date 2026-12-25", answers).success();
    let summary = &shown[shown.find("You are").unwrap()..];
    assert!(
        summary.starts_with("You are 1st of 2 at this daily. Your streak is 3 days."),
        "{summary}"
    );
    assert!(summary.contains("\nLife daily 2026-12-25: ") && summary.contains("streak 3\n"));
    assert!(!summary.contains("daily-2026-12-24") && !summary.contains("blinker"), "{summary}");
}

#[test]
fn every_daily_has_its_par_in_the_full_standings() {
    let folder = two_friends();
    let shown = folder.run("players").success();
    let rows = shown.lines().filter(|line| line.starts_with("daily-"));
    let rows = Vec::from_iter(rows.map(|line| Vec::from_iter(line.split_whitespace())));
    assert_eq!(rows.len(), 6);
    for row in rows {
        let listed = folder.run(&format!("puzzle {} --list --json", row[0])).json();
        assert_eq!(row[1], listed[0]["par"].to_string());
    }
}

#[test]
fn an_attempt_after_a_hint_is_never_at_par_and_ranks_below_a_worse_unaided_one() {
    let puzzle = &Folder::new().run("puzzle take-off --list --json").json()[0];
    let runs = every_single_flip(puzzle);
    let (row, col) = runs.iter().max_by_key(|(_, run)| run.len()).unwrap().0.unwrap();
    let folder = ledger(&[record("Bo", json!([]), json!({"puzzle": "take-off"}))]);
    let game = folder.answer("puzzle take-off", format!("{ADA}hint\n{} {}\n", row + 1, col + 1));
    assert!(game.success().contains("but with a hint"));
    assert_eq!(folder.records()[1]["score"], puzzle["par"]);
    let players = folder.run("players").success();
    assert!(players.contains("1  Bo ") && players.contains("2  Ada "), "{players}");
    assert!(!players.contains("1/25"), "{players}");
}

#[test]
fn only_an_unaided_daily_that_beats_flipping_nothing_counts_toward_a_streak() {
    let listed = Folder::new().run("puzzle daily --list --json").json();
    let today = listed[0]["name"].as_str().unwrap().trim_start_matches("daily-");
    let [earned, mut idle, mut hinted] = ["Ada", "Bo", "Cy"].map(|name| solved_daily(name, today));
    (idle["flips"], hinted["hinted"]) = (json!([]), json!(true));
    let folder = ledger(&[idle, hinted, solved_daily("Di", "2999-01-01"), earned]);
    let players = folder.run("players").success();
    let rows = players.lines().skip(1).take(4).map(|row| row.split_whitespace().collect());
    let streaks = rows.map(|row: Vec<&str>| [row[0], row[1], row[4]].join(" "));
    assert_eq!(streaks.collect::<Vec<_>>(), ["1 Ada 1", "- Bo 0", "- Cy 0", "- Di 0"]);
}
