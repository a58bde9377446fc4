//! `life run`, `life convert`, `life patterns` and the boards that need no file.

use crate::support::Folder;
use serde_json::json;

#[test]
fn a_glider_after_a_trillion_generations_has_gone_a_quarter_of_that_along_each_axis() {
    let folder = Folder::with("g.lif", "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n");
    let moved = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]
        .map(|(x, y): (i64, i64)| format!("{} {}\n", x + 250_000_000_000, y + 250_000_000_000));
    assert_eq!(folder.run("run g.lif 10^12").success(), format!("#Life 1.06\n{}", moved.concat()));
}

#[test]
fn the_gosper_gun_reaches_the_last_generation_but_cannot_be_listed_there() {
    let folder = Folder::new();
    // Each 30 generations add a glider of 5 cells, and 10^18 is 100 more than a multiple of 30.
    let population = 63 + 5 * ((10u64.pow(18) - 100) / 30);
    assert_eq!(
        folder.run("run gosper-glider-gun 10^18 --json -o x.mc").json(),
        json!({"generation": 10u64.pow(18), "population": population, "rule": "B3/S23", "edges": "none"})
    );
    assert_eq!(folder.run("run x.mc 0 --json").json()["population"], population);
    folder.write("x.rle", "3o!");
    folder.run("run gosper-glider-gun 10^18 -o x.rle").fails(1, &["2^32", "mc"]);
    assert_eq!(folder.read("x.rle"), "3o!");
}

#[test]
fn a_file_wins_over_a_name_and_a_typo_gets_a_suggestion() {
    let folder = Folder::with("glider", "11\n11\n");
    assert_eq!(folder.run("run glider 1").success(), "11\n11\n");
    folder.run("run pulsr 1").fails(1, &["did you mean pulsar?"]);
}

#[test]
fn a_pattern_is_shown_through_a_window_that_does_not_limit_it() {
    let folder = Folder::new();
    let frame = folder.run("glider 0").success();
    assert_eq!((frame.lines().count(), frame.lines().next().unwrap().len()), (23, 23));
    let game = folder.answer("play glider --window 3x4", "Ada\n\n40\nno\n").success();
    assert!(
        game.contains("Generation: 40\n- - - -\n- - - -\n- - - -\n\n")
            && !game.contains("inactive")
    );
    assert_eq!(folder.records()[0]["edges"], "none");
    folder.answer("play glider --size 8x8", "Ada\n\n").success();
    assert_eq!(folder.records()[1]["board"], "glider --size 8x8");
}

#[test]
fn the_seed_of_a_random_board_is_reported_and_gives_it_again() {
    let folder = Folder::new();
    let first = folder.run("run random 0");
    let again = first.stderr.trim().split_once("again: ").unwrap().1;
    assert!(first.stdout.starts_with("20 38\n"));
    assert_eq!(folder.run(&format!("run {again} 0")).success(), first.stdout);
    let sparse =
        folder.run("run random 0 --seed 1 --size 100x100 --density 0.1 --edges none --json").json();
    assert!(
        (850..1150).contains(&sparse["population"].as_u64().unwrap()) && sparse["edges"] == "none"
    );
}

#[test]
fn convert_follows_the_extension_and_compresses() {
    let folder = Folder::new();
    folder.run("convert glider g.cells.gz").success();
    assert!(std::fs::read(folder.path("g.cells.gz")).unwrap().starts_with(&[0x1f, 0x8b]));
    assert!(folder.run("convert g.cells.gz -").success().starts_with("!Name: glider\n"));
    folder.run("convert glider old.lif --format life105").success();
    folder.run("convert old.lif new.lif").success();
    assert_eq!(folder.read("new.lif"), folder.read("old.lif"));
    folder.run("convert glider no/such.rle").fails(1, &["folder does not exist"]);
}

#[test]
fn patterns_lists_and_searches_the_library_within_eighty_columns() {
    let folder = Folder::new();
    assert!(folder.run("patterns --json").json().as_array().unwrap().len() >= 40);
    assert!(folder.run("patterns").success().lines().all(|line| line.chars().count() <= 80));
    let found = folder.run("patterns pulsar --json").json();
    assert_eq!(json!([found[0]["name"], found[0]["kind"]]), json!(["pulsar", "oscillator"]));
    assert_eq!(folder.run("patterns zzz --json").json(), json!([]));
}

#[test]
fn completions_and_the_manual_page_list_the_commands() {
    let folder = Folder::new();
    for shell in ["bash", "zsh", "fish"] {
        assert!(folder.run(&format!("completions {shell}")).success().contains("max-memory"));
    }
    assert!(folder.run("man").success().contains(".SH \"LIFE CONVERT\""));
}

#[cfg(target_os = "linux")]
#[test]
fn each_limit_is_refused_by_name_within_a_gibibyte() {
    let folder = Folder::new();
    std::fs::File::create(folder.path("long.rle")).unwrap().set_len((1 << 30) + 1).unwrap();
    for (args, status, limit) in [
        ("run long.rle 1", 1, "1 GiB"),
        ("run random 1 --size 65537x65536", 2, "2^32"),
        ("run glider 1 --size 4294967296x1", 1, "does not fit"),
        ("run random 1 --size 4294967296x1", 1, "memory"),
        ("run glider 1000000000000000001", 2, "10^18"),
        ("run /dev/zero 1", 1, "not text"),
        ("run random 1 --size 4000x4000 --edges none --max-memory 1M", 1, "--max-memory"),
        ("players --players /dev/zero", 1, "256 MiB"),
    ] {
        crate::support::finish(folder.limited("-v 1048576", args).spawn().unwrap(), "")
            .fails(status, &[limit]);
    }
}

#[test]
fn a_run_that_fills_its_memory_is_not_said_to_stop_on_a_forecast() {
    let soup = "run random 10^18 --seed 1 --size 16x16 --edges none --rule Seeds --json";
    let full = Folder::new().run(&format!("{soup} --max-memory 16K"));
    full.fails(1, &["needs more memory than the limit of 16 KiB"]);
    assert!(!full.stderr.contains("forecast"));
}

/// Under this rule no cell dies, so the growth looks like chaos until HashLife has learnt it.
#[test]
fn a_forecast_does_not_refuse_an_easy_run() {
    let report = Folder::new().run("run acorn 1e6 --rule B2/S012345678 --json").json();
    assert_eq!(report["generation"], 1_000_000);
}

#[cfg(unix)]
mod on_a_terminal {
    use nix::sys::signal::Signal;

    use crate::support::{
        Folder,
        terminal::{CTRL_C, DOWN, End},
    };

    #[test]
    fn a_long_run_shows_a_bar_and_obeys_ctrl_c_leaving_no_file() {
        let folder = Folder::new();
        let mut run =
            folder.terminal("run random 10^15 --size 512x512 --rule B2/S --threads 1 -o x.rle");
        assert_eq!(run.wait_for("%, about").send(CTRL_C).end(), End::Signal(Signal::SIGINT));
        assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 0);
    }

    #[test]
    fn a_usage_error_shows_the_escape_codes_of_an_argument_as_text() {
        for args in [
            "@",
            "@ @",
            "--@",
            "info a.rle @.rle",
            "info glider --@=1",
            "info glider --json=@",
            "info @ --seed 1",
            "run glider @",
            "run glider 1 --rule @",
            "run glider 1 --size @",
            "run glider 1 --edges @",
            "run glider 1 --threads @",
            "puzzle @",
            "puzzle daily --date @",
            "completions @",
            "help @",
        ] {
            let folder = Folder::new();
            let mut life = folder.terminal(&args.replace('@', "x\x1b]0;title\x07\u{9b}2J\u{202e}"));
            assert_ne!(life.end(), End::Status(0), "{args}");
            let sent = String::from_utf8_lossy(&life.received);
            assert!(sent.contains(r"x\u{1b}]0;title\u{7}"), "{args}: {sent:?}");
            assert!(
                !sent.contains("\x1b]") && !sent.contains(['\x07', '\u{9b}', '\u{202e}']),
                "{args}"
            );
        }
    }

    #[test]
    fn the_menu_searches_the_library() {
        let folder = Folder::new();
        let mut game = folder.terminal("");
        game.answer("name?", "Ada").answer("date?", "").wait_for("Quit").send(DOWN).send("\r");
        game.wait_for("Which board?").send("pulsar\r").answer("How many", "1").answer("more", "no");
        game.wait_for("❯ Quit");
        assert_eq!(folder.records()[0]["board"], "pulsar");
    }
}
