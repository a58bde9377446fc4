//! What a board file holds besides its cells: comments, and the generation that it has reached.

use crate::support::Folder;

#[test]
fn a_long_comment_is_kept_whole_on_short_lines() {
    for (word, format) in [("zz ", "rle"), ("zzé", "cells"), ("zz", "life105"), ("zz ", "mc")] {
        let text = format!("#C {}\nx = 3, y = 1\n3o!", word.repeat(150_000));
        let saved = Folder::new().answer(&format!("convert - - --format {format}"), text).success();
        assert_eq!(saved.matches('z').count(), 300_000, "{format}");
        assert!(saved.lines().all(|line| line.len() <= 70), "{format}");
    }
}

#[test]
fn comments_among_the_cells_of_rle_are_kept() {
    let text = "x = 3, y = 2\n#C Top\n3o$ # Bottom\nobo!";
    let saved = Folder::new().answer("convert - -", text).success();
    assert_eq!(saved, "#C Top\n#C Bottom\nx = 3, y = 2, rule = B3/S23\n3o$obo!\n");
}

#[test]
fn dropping_comments_is_said() {
    let saved = Folder::new().answer("convert - - --format life106", "#C Mine\n3o!");
    assert!(saved.stderr.contains("leaves out the name and comments"), "{saved:?}");
    let saved = Folder::new().answer("convert - -", format!("#C {}\n3o!", "z".repeat(5 << 20)));
    assert!(saved.stderr.contains("first megabyte"), "{}", saved.stderr);
}

#[test]
fn a_description_is_not_passed_off_as_true_of_another_rule() {
    let run = |rule| Folder::new().run(&format!("run glider 3 --rule {rule}")).success();
    assert!(run("Life").contains("#C ") && !run("Seeds").contains("#C "));
    let own = Folder::new().answer("run - 1 --rule Seeds", "#C It blinks.\n3o!").success();
    assert!(own.contains("written for the rule B3/S23:\n#C It blinks.\n"), "{own}");
}

#[test]
fn a_file_goes_on_counting_its_generations() {
    let folder = Folder::with("a.rle", "#CXRLE Pos=0,0 Gen=700\nx = 3, y = 1\n3o!");
    assert!(folder.run("run a.rle 4").success().starts_with("#CXRLE Pos=0,0 Gen=704\n"));
    assert_eq!(folder.run("run a.rle 4 --json -o b.mc").json()["generation"], 4);
    assert!(folder.read("b.mc").contains("\n#G 704\n"));
    assert!(folder.run("run b.mc 2 --format rle").success().contains(" Gen=706\n"));

    folder.run("convert a.rle c.rle --size 5x8").success();
    let cells =
        |file| folder.run(&format!("convert {file} - --size 5x8 --format binary")).success();
    assert_eq!(cells("c.rle"), cells("a.rle"));
}

#[test]
fn a_rule_with_b0_gets_a_warning_that_names_golly() {
    let said = |rule| {
        Folder::new().answer("run - 1", format!("x = 1, y = 1, rule = {rule}:T4,4\no!")).stderr
    };
    assert!(said("B03/S23").contains("Golly"));
    assert_eq!(said("B3/S23"), "");
}
