//! Games that vanish from the ledger, and the log that brings them back.

use super::GAME;
use crate::support::Folder;

/// Ada plays, an editor opens the ledger, Bo plays, and the editor saves what it had opened.
fn after_a_stale_save() -> Folder {
    let folder = Folder::new();
    folder.answer("", GAME).success();
    let opened = folder.read("players.json");
    folder.answer("", GAME.replace("Ada", "Bo")).success();
    folder.write("players.json", opened);
    folder
}

#[test]
fn a_pipe_gets_one_line_that_names_the_lost_game() {
    let folder = after_a_stale_save();
    for outcome in [folder.run("players --json"), folder.answer("", GAME)] {
        let warnings: Vec<_> = outcome.stderr.lines().filter(|it| it.contains("warning")).collect();
        assert_eq!(warnings.len(), 1);
        assert!(warnings[0].contains("Bo, 2026-12-25, 1 generation"), "{warnings:?}");
        outcome.success();
    }
}

#[test]
fn a_record_that_is_corrected_mistyped_or_commented_out_is_not_lost() {
    for (old, new) in [("Ada", "Ava"), (": 1,", ": -1,"), ("  {", "  // {")] {
        let folder = Folder::new();
        folder.answer("", GAME).success();
        folder.write("players.json", folder.read("players.json").replace(old, new));
        assert!(!folder.run("players").stderr.contains("missing"), "{new}");
    }
}

#[cfg(unix)]
mod on_a_terminal {
    use super::*;
    use crate::support::terminal::CTRL_D;

    fn names(folder: &Folder) -> Vec<String> {
        folder.records().iter().map(|record| record["name"].as_str().unwrap().into()).collect()
    }

    #[test]
    fn the_question_is_asked_until_it_is_answered_and_then_never_again() {
        for (answer, expected) in [("yes", &["Ada", "Bo"][..]), ("no", &["Ada"])] {
            let folder = after_a_stale_save();
            folder.terminal("players").wait_for_question("Put it back?").send(CTRL_D).end();
            let mut game = folder.terminal("");
            game.wait_for("Bo, 2026-12-25").answer("Put it back?", answer);
            game.wait_for_question("name?");
            assert_eq!(names(&folder), expected);
            assert_eq!(folder.run("players").stderr, "");
        }
    }

    #[test]
    fn a_game_comes_back_under_the_name_that_it_was_last_given() {
        let folder = Folder::new();
        folder.answer("", GAME).success();
        folder.run("players --rename Ada Ava").success();
        folder.write("players.json", "[]");
        folder.terminal("players").answer("Put it back?", "yes").end();
        assert_eq!(names(&folder), ["Ava"]);
    }

    #[test]
    fn a_game_outlives_a_closed_terminal_and_a_broken_ledger() {
        let folder = Folder::new();
        let mut game = folder.terminal("play");
        game.answer("name?", "Ada").answer("date?", "").answer("How many", "2");
        game.wait_for_question("Display more");
        folder.write("players.json", "[oops");
        game.close().end();
        folder.write("players.json", "[]");
        folder.terminal("players").answer("Put it back?", "yes").end();
        assert_eq!(folder.records()[0]["generations"], 2);
    }

    #[test]
    fn a_link_in_place_of_the_log_is_not_written_through() {
        let folder = Folder::with("diary", "private");
        std::os::unix::fs::symlink("diary", folder.path(".players.json.log")).unwrap();
        folder.answer("", GAME).success();
        assert_eq!(folder.read("diary"), "private");
    }
}
