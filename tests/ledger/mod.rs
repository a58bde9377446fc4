//! The ledger's promises, through the real binary.

mod editing;
mod lost_games;
mod odd_machines;

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    process::Child,
    time::{Duration, Instant},
};

use crate::support::{Folder, finish};
use serde_json::json;

const GAME: &str = "Ada\n2026-12-25\n1\nno\n";
const BO: &str = r#"{ "name": "Bo", "date": "2026-01-02", "generations": 9 }"#;

fn ledger_of(records: usize) -> String {
    format!("[\n  {}\n]\n", vec![BO; records].join(",\n  "))
}

/// A game that has shown the board, and will end when its input does.
fn game_in_progress(folder: &Folder, name: &str) -> Child {
    let mut game = folder.command("").spawn().unwrap();
    writeln!(game.stdin.as_ref().unwrap(), "{name}\n").unwrap();
    BufReader::new(game.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    game
}

#[test]
fn players_shows_every_game_and_each_players_games_total_and_best() {
    let folder = Folder::with(
        "players.json",
        r#"[{"name":"李小龍","date":"25 Dec 2026","generations":"1,200"},
            {"name":"Ada\u001b[2J","date":"someday","generations":3},
            {"date":"2026-12-25","generations":4},
            {"Name":"李小龍","date":"2026/12/26","generations":7},]"#,
    );
    let players = folder.run("players");
    assert_eq!(
        players.stderr,
        "warning: players.json, line 3: this record is not counted, because it has no \"name\"\n"
    );
    assert_eq!(
        players.success(),
        "\
Name          Date        Generations
李小龍        2026-12-25         1200
Ada\\u{1b}[2J  someday               3
李小龍        2026-12-26            7

Player        Games  Total  Best
李小龍            2   1207  1200
Ada\\u{1b}[2J      1      3     3
"
    );
    assert_eq!(
        folder.run("players --json").json()[0],
        json!({"name": "李小龍", "date": "2026-12-25", "generations": 1200})
    );
    let csv = folder.run("players --csv").success();
    assert!(csv.starts_with("name,date,generations,") && csv.contains("\n李小龍,2026-12-26,7,"));
}

#[test]
fn ada_and_ada_are_one_player_whose_games_can_be_shown_alone() {
    let folder = Folder::with(
        "players.json",
        r#"[{"name":"Ada","date":"2026-01-01","generations":3},
            {"name":"Bo","date":"2026-01-02","generations":9},
            {"name":"Bo","generations":1,"puzzle":"blinker","flips":[]},
            {"name":"ada","date":"2026-01-03","generations":4}]"#,
    );
    assert!(folder.run("players").success().contains("\nAda         2      7     4\n"));
    assert_eq!(
        folder.run("players ADA").success(),
        "\
Name  Date        Generations
Ada   2026-01-01            3
ada   2026-01-03            4

Player  Games  Total  Best
Ada         2      7     4
"
    );
    assert!(folder.run("players bo").success().contains("\nblinker "));
    assert_eq!(folder.run("players ADA --json").json().as_array().unwrap().len(), 2);
    assert_eq!(folder.run("players --csv ADA").success().lines().count(), 3);
    folder.run("players Adda").fails(1, &["no player named Adda", "did you mean Ada?"]);
}

#[test]
fn csv_holds_no_formula_and_starts_with_a_byte_order_mark_only_for_excel() {
    let record = r#"[{"name":"Zoë","generations":1,"board":"a;\"=1+1;.rle"}]"#;
    let folder = Folder::with("players.json", record);
    let csv = folder.run("players --csv").success();
    assert!(csv.starts_with("name,") && csv.contains(r#"Zoë,,1,"a;'""=1+1;.rle","#), "{csv}");
    assert_eq!(folder.run("players --excel").success(), format!("\u{feff}{csv}"));
}

#[test]
fn comments_are_kept_and_a_stray_byte_becomes_utf8() {
    let start =
        ["// 3b\n[{\"name\":\"Zoë\",\"generations\":1}, /* ".as_bytes(), b"\xe9 */"].concat();
    let folder = Folder::with("players.json", [&start[..], b"\n]"].concat());
    assert!(folder.answer("", GAME).success().contains("\nZoë "));
    assert!(folder.read("players.json").contains(r#""Zoë","generations":1}, /* é */"#));
    assert_eq!(folder.run("players --json").json()[1]["name"], "Ada");
}

#[test]
fn a_missing_ledger_has_no_games_and_is_not_created_by_looking() {
    let folder = Folder::new();
    assert_eq!(folder.run("players --json").success(), "[]\n");
    assert!(folder.run("players").success().contains("No games"));
    assert!(!folder.path("players.json").exists());
}

#[test]
fn the_flag_wins_over_the_environment_which_wins_over_the_default() {
    let folder = Folder::new();
    for args in ["", "--players flag.json", "--players flag.json play", "play --players flag.json"]
    {
        finish(folder.command(args).env("LIFE_PLAYERS", "env.json").spawn().unwrap(), GAME)
            .success();
    }
    assert_eq!(
        ["env.json", "flag.json"].map(|file| folder.read(file).matches("Ada").count()),
        [1, 3]
    );
    assert!(folder.records().is_empty());
}

#[test]
fn a_ledger_that_cannot_be_used_is_reported_before_the_first_question_and_left_alone() {
    let folder = Folder::with("broken.json", "[\n  {\"name\": Ada}\n]");
    folder.write("locked.json", "[]");
    let mut permissions = fs::metadata(folder.path("locked.json")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("locked.json"), permissions).unwrap();
    fs::File::create(folder.path("huge.json")).unwrap().set_len((256 << 20) + 1).unwrap();
    for (file, cause) in [
        ("broken.json", "line 2, column 12"),
        ("locked.json", "read-only"),
        ("huge.json", "256 MiB"),
        ("no/such.json", "folder does not exist"),
    ] {
        let game = folder.answer(&format!("--players {file}"), GAME);
        game.fails(1, &[file, cause]);
        assert!(!game.stderr.contains("name?"));
    }
    assert_eq!(folder.read("locked.json"), "[]");
}

#[test]
fn an_edit_made_during_a_game_survives_it() {
    let folder = Folder::new();
    let game = game_in_progress(&folder, "Ada");
    folder.write("players.json", ledger_of(1));
    assert!(finish(game, "").success().contains("\nBo "));
    assert!(
        folder.read("players.json").starts_with(&format!("[\n  {BO},\n  {{ \"name\": \"Ada\""))
    );
}

#[test]
fn a_ledger_broken_during_a_game_is_kept_and_the_record_is_printed() {
    let folder = Folder::new();
    let game = game_in_progress(&folder, "Ada");
    folder.write("players.json", "[oops");
    finish(game, "3\nno\n")
        .fails(1, &["line 1, column 2", "{ \"name\": \"Ada\"", "\"generations\": 3"]);
    assert_eq!(folder.read("players.json"), "[oops");
}

#[test]
fn games_ending_at_once_are_all_recorded() {
    // Under Wine, each process is costly.
    const GAMES: usize = if cfg!(windows) { 8 } else { 64 };
    let folder = Folder::with("players.json", ledger_of(50));
    let mut games: Vec<_> =
        (0..GAMES).map(|n| game_in_progress(&folder, &format!("P{n:02}"))).collect();
    games.iter_mut().for_each(|game| drop(game.stdin.take()));
    for game in games {
        let end = game.wait_with_output().unwrap();
        assert!(end.status.success(), "{}", String::from_utf8_lossy(&end.stderr));
    }
    let mut names: Vec<_> = folder.records()[50..].iter().map(|r| r["name"].to_string()).collect();
    names.sort();
    assert_eq!(names, (0..GAMES).map(|n| format!("\"P{n:02}\"")).collect::<Vec<_>>());
}

#[test]
fn a_kill_at_any_instant_of_a_save_leaves_the_old_file_or_the_new() {
    const MIN_STEP: Duration = Duration::from_micros(100);
    const MAX_DELAY: Duration = Duration::from_secs(2);
    let old = ledger_of(5000);
    let folder = Folder::with("players.json", &old);
    folder.write("state.txt", "XX\nXX\n");
    let (game, start) = (game_in_progress(&folder, "Ada"), Instant::now());
    finish(game, "").success();
    let (time_to_end, new) = (start.elapsed(), folder.read("players.json"));
    // Returns whether the game was saved.
    let kill_after = |delay| {
        folder.write("players.json", &old);
        let mut game = game_in_progress(&folder, "Ada");
        drop(game.stdin.take());
        std::thread::sleep(delay);
        game.kill().unwrap();
        game.wait().unwrap();
        let found = folder.read("players.json");
        assert!(found == old || (found.len() == new.len() && folder.records().len() == 5001));
        found != old
    };
    // Wait less after a kill that came too late, and longer after one that came too early. The
    // kills then gather around the moment of saving, however busy the machine is.
    let (mut delay, mut old_files, mut new_files) = (time_to_end / 2, 0, 0);
    while old_files.min(new_files) < 10 {
        assert!(old_files + new_files < 400, "saw {old_files} old and {new_files} new files");
        if kill_after(delay) {
            (delay, new_files) = (delay.mul_f64(0.8), new_files + 1);
        } else {
            (delay, old_files) = ((delay.mul_f64(1.2) + MIN_STEP).min(MAX_DELAY), old_files + 1);
        }
    }
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_old_file_whole() {
    let folder = Folder::with("players.json", ledger_of(200));
    let game = finish(folder.limited("-f 4", "").spawn().unwrap(), GAME);
    game.fails(1, &["cannot write players.json", "{ \"name\": \"Ada\""]);
    assert_eq!(folder.read("players.json"), ledger_of(200));
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_permissions_stay_as_they_were() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new();
    fs::create_dir(folder.path("class")).unwrap();
    symlink("class/real.json", folder.path("players.json")).unwrap();
    folder.answer("", GAME).success();
    fs::set_permissions(folder.path("class/real.json"), fs::Permissions::from_mode(0o660)).unwrap();
    folder.answer("", GAME).success();
    assert!(folder.path("players.json").is_symlink());
    assert_eq!(
        fs::metadata(folder.path("class/real.json")).unwrap().permissions().mode() & 0o777,
        0o660
    );
    assert_eq!(folder.records().len(), 2);
}
