//! Renaming a player, editing the ledger, and sharing it between accounts.

use crate::support::Folder;

const LEDGER: &str = "[\n  { \"name\": \"Adda\", \"generations\": 5 } // first\n]\n";

#[test]
fn a_rename_changes_the_name_and_no_other_byte() {
    let ledger = "\u{feff}[ {\"Name\" :\"Adda\",\"generations\":5.0,\"note\":\"Adda\"}, // Adda\r\n\
                  {\"name\":\"adda\",\"generations\":1},]";
    let folder = Folder::with("players.json", ledger);
    folder.run("players --rename Ada Bo").fails(1, &["no player named Ada", "did you mean Adda?"]);
    folder.run("players --rename Adda \x07").fails(1, &["control character"]);
    folder.run("players --rename Adda Ada --json").fails(2, &["--json"]);
    assert_eq!(folder.read("players.json"), ledger);
    folder.run("players --rename ADDA Ada").fails(0, &["2 records"]);
    assert_eq!(
        folder.read("players.json"),
        ledger.replacen("Adda", "Ada", 1).replace("adda", "Ada")
    );
}

#[test]
fn visual_comes_before_editor_and_an_editor_that_fails_changes_nothing() {
    let folder = Folder::with("players.json", LEDGER);
    let edit = |visual| {
        let mut command = folder.command("players --edit");
        crate::support::finish(
            command.env("VISUAL", visual).env("EDITOR", "echo").spawn().unwrap(),
            "",
        )
    };
    edit("no-such-editor").fails(1, &["`no-such-editor` failed"]);
    edit("").fails(0, &["Nothing was changed"]);
    assert_eq!(folder.read("players.json"), LEDGER);
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[cfg(unix)]
mod unix {
    use std::{
        fs::{self, Permissions},
        os::unix::{
            fs::{MetadataExt, PermissionsExt, chown, symlink},
            process::CommandExt,
        },
        process::Command,
    };

    use super::{Folder, LEDGER};
    use crate::support::{
        LIFE, Outcome, finish,
        terminal::{DOWN, End, UP},
    };

    const MEND: &str = r#"sed s/Adda/Ada/ "$file" > new && cat new > "$file""#;

    /// Installs `script` as an editor called `vi`, in a folder with a space in its name, and
    /// returns the value for `VISUAL`. The script's `$file` is its last argument.
    fn editor(folder: &Folder, script: &str) -> String {
        fs::create_dir(folder.path("my bin")).unwrap();
        // The shell runs the file `vi`, since a program that was only just written may be busy.
        symlink("/bin/sh", folder.path("my bin/vi")).unwrap();
        folder.write("script", format!("for file; do :; done; echo \"$@\" >> calls\n{script}"));
        "'my bin/vi' script".into()
    }

    fn edit(folder: &Folder, script: &str, answers: &str) -> Outcome {
        let mut command = folder.command("players --edit");
        command.env("VISUAL", editor(folder, script)).env("LIFE", LIFE);
        finish(command.spawn().unwrap(), answers)
    }

    /// What the copies that were left behind hold.
    fn copies(folder: &Folder) -> Vec<String> {
        let names = fs::read_dir(folder.path("")).unwrap().map(|entry| entry.unwrap().file_name());
        let names = names.map(|name| name.into_string().unwrap());
        names.filter(|name| name.contains(".edit-")).map(|name| folder.read(&name)).collect()
    }

    #[test]
    fn games_that_end_during_an_edit_are_kept() {
        let folder = Folder::with("players.json", LEDGER);
        let script =
            format!("for name in Bo Cy; do printf '%s\\n\\n' $name | \"$LIFE\"; done; {MEND}");
        edit(&folder, &script, "").fails(0, &["2 games that ended meanwhile"]);
        let records = folder.run("players --json").json();
        assert_eq!([0, 1, 2].map(|n| records[n]["name"].as_str().unwrap()), ["Ada", "Bo", "Cy"]);
        assert!(folder.read("players.json").contains("// first") && copies(&folder).is_empty());
    }

    #[test]
    fn a_game_that_is_removed_in_the_editor_is_not_missed_later() {
        let folder = Folder::new();
        folder.answer("", "Ada\n\n").success();
        edit(&folder, r#"echo '[]' > "$file""#, "").success();
        assert_eq!(folder.run("players").stderr, "");
    }

    #[test]
    fn of_two_edits_at_once_neither_is_lost() {
        let folder = Folder::with("players.json", LEDGER);
        let script = format!("\"$LIFE\" players --rename Adda Bo; {MEND}");
        edit(&folder, &script, "").fails(1, &["someone else", "kept in players.edit-"]);
        assert_eq!(folder.read("players.json"), LEDGER.replace("Adda", "Bo"));
        assert_eq!(copies(&folder), [LEDGER.replace("Adda", "Ada")]);
    }

    #[test]
    fn a_faulty_edit_is_reopened_or_else_kept_aside() {
        let script =
            r#"grep -q oops "$file" && echo '[]' > "$file" || printf '[\n\noops]' > "$file""#;
        let folder = Folder::with("players.json", LEDGER);
        edit(&folder, script, "yes\n").fails(0, &["line 3, column 1", "\n  oops]\n  ^", "again?"]);
        assert_eq!((folder.read("players.json"), copies(&folder)), ("[]\n".into(), vec![]));

        let folder = Folder::with("players.json", LEDGER);
        edit(&folder, script, "no\n").fails(1, &["not saved", "kept in players.edit-"]);
        assert_eq!(folder.read("players.json"), LEDGER);
        assert_eq!(copies(&folder), ["[\n\noops]"]);
    }

    #[test]
    fn an_emptied_copy_does_not_erase_the_ledger() {
        for left in ["", r"\n", r"\357\273\277\r\n", r"\377\376"] {
            let folder = Folder::with("players.json", LEDGER);
            edit(&folder, &format!(r#"printf '{left}' > "$file""#), "").fails(1, &["empty", "[]"]);
            assert_eq!((folder.read("players.json"), copies(&folder)), (LEDGER.into(), vec![]));
        }
    }

    #[test]
    fn the_menu_opens_the_editor_with_the_keyboard_as_it_was_found() {
        let folder = Folder::with("players.json", LEDGER);
        let visual = editor(&folder, &format!("echo editing; read key; {MEND}"));
        let mut game = folder.terminal_with("", (24, 80), &[("VISUAL", &visual)]);
        game.answer("name?", "Bo")
            .answer("date?", "")
            .wait_for("Quit")
            .send(UP)
            .send(UP)
            .send("\r");
        game.wait_for("in my editor").send(UP).send("\r");
        assert!(game.wait_for("editing").is_as_found());
        game.send("\r").wait_for("❯ Show the players").send("q");
        assert_eq!(game.end(), End::Status(0));
        assert!(game.text().contains("\nAda "), "{}", game.text());
    }

    #[test]
    fn a_broken_ledger_can_be_mended_in_the_editor_before_a_game() {
        let folder = Folder::with("players.json", "[\noops]");
        let visual = editor(&folder, r#"echo '[]' > "$file""#);
        let mut game = folder.terminal_with("play", (24, 80), &[("VISUAL", &visual)]);
        game.wait_for("Open it in my editor").send(DOWN).send(DOWN).send("\r");
        game.wait_for_question("name?");
        assert_eq!(folder.read("players.json"), "[]\n");
    }

    const CLASS: u32 = 61_000;
    const ADA: u32 = 61_001;
    const BO: u32 = 61_002;

    /// A folder with this mode, Ada's ledger, which the class may write, and a copy of `life`.
    /// `None` unless the tests run as root, since nobody else can act as two accounts.
    fn shared_folder(mode: u32) -> Option<Folder> {
        let folder = Folder::with("players.json", "[]");
        chown(folder.path("players.json"), Some(ADA), Some(CLASS)).ok()?;
        assert!(Command::new("cp").arg(LIFE).arg(folder.path("life")).status().unwrap().success());
        for (name, mode) in [("", mode), ("players.json", 0o660), ("life", 0o755)] {
            fs::set_permissions(folder.path(name), Permissions::from_mode(mode)).unwrap();
        }
        Some(folder)
    }

    fn play_as(account: u32, folder: &Folder) -> Outcome {
        let mut game = folder.shell("umask 077; exec ./life");
        finish(game.uid(account).gid(CLASS).spawn().unwrap(), "Ada\n\n")
    }

    #[test]
    fn accounts_share_a_ledger_whatever_their_umask_and_the_group_of_their_new_files() {
        // In a setgid folder, a new file gets the folder's group, which here is not the class.
        let Some(folder) = shared_folder(0o2777) else { return };
        for account in [BO, ADA, BO] {
            play_as(account, &folder).success();
            for name in ["players.json", ".players.json.log"] {
                let file = fs::metadata(folder.path(name)).unwrap();
                assert_eq!((file.gid(), file.mode() & 0o777), (CLASS, 0o660));
            }
        }
        assert_eq!(folder.records().len(), 3);
    }

    #[test]
    fn a_private_lock_file_is_named_before_the_game_and_mended_by_its_owner() {
        let Some(folder) = shared_folder(0o777) else { return };
        play_as(ADA, &folder).success();
        let lock = folder.path(".players.json.lock");
        fs::set_permissions(lock, Permissions::from_mode(0o600)).unwrap();
        let refused = play_as(BO, &folder);
        refused.fails(1, &["its lock, .players.json.lock"]);
        assert!(!refused.stderr.contains("name?"));
        play_as(ADA, &folder).success();
        play_as(BO, &folder).success();
    }

    #[test]
    fn a_sticky_folder_is_reported_before_the_game_and_nothing_is_left_in_it() {
        let Some(folder) = shared_folder(0o1777) else { return };
        let refused = play_as(BO, &folder);
        refused.fails(1, &["players.json", "sticky"]);
        assert!(!refused.stderr.contains("name?"));
        assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
        play_as(ADA, &folder).success();
        folder.answer("", "Root\n\n").success();
    }
}
