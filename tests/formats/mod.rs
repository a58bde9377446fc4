//! Board files through the real binary: faults that other Life programs have shipped, conversions
//! and limits.

mod comments;
mod drawings;

use std::io::Write;

use crate::support::Folder;
use flate2::{Compression, write::GzEncoder};

/// What `life run` prints for `board` on standard input. `/` separates rows, in and out.
fn run(board: &str, args: &str) -> String {
    let text = Folder::new().answer(&format!("run - {args}"), board.replace('/', "\n")).success();
    text.trim_end().replace('\n', "/")
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn the_right_edge_does_not_see_the_next_row() {
    assert_eq!(run("1000/1000/1000", "1"), "0000/1100/0000");
}

#[test]
fn a_neighbour_at_index_zero_is_counted() {
    assert_eq!(run("010/010/010", "1"), "000/111/000");
}

#[test]
fn border_cells_are_computed() {
    assert_eq!(run("11/11", "1"), "11/11");
}

#[test]
fn eight_neighbours_do_not_overflow_the_count() {
    assert_eq!(run("111/111/111", "1"), "101/000/101");
}

#[test]
fn the_header_has_rows_first() {
    assert_eq!(run("2 3/XXX/-X-", "1"), "2 3/X X X/X X X");
}

#[test]
fn a_zero_size_is_an_error() {
    Folder::with("grid.txt", "3 0\n")
        .run("run grid.txt 1")
        .fails(1, &["grid.txt", "line 1", "3x0"]);
}

#[test]
fn a_negative_count_is_wrong_usage() {
    Folder::with("grid.txt", "11\n11").run("grid.txt -1").fails(2, &["-1"]);
}

#[test]
fn a_count_before_a_row_end_moves_down_that_far() {
    assert_eq!(run("o2$o!", "0 --format life106"), "#Life 1.06/0 0/0 2");
}

#[test]
fn rle_without_a_header_has_its_cells() {
    assert_eq!(run("3o!", "0 --format life106"), "#Life 1.06/0 0/1 0/2 0");
}

#[test]
fn life_106_is_not_recentred() {
    assert_eq!(run("#Life 1.06/5 7", "0"), "#Life 1.06/5 7");
}

#[test]
fn b0_runs_literally_within_edges_and_is_refused_on_the_plane() {
    assert_eq!(run("00/00", "1 --rule B0/S"), "11/11");
    assert_eq!(run("00/00", "2 --rule B0/S"), "00/00");
    Folder::new().answer("run - 1", "x = 1, y = 1, rule = B0/S\no!").fails(1, &["B0/S", "--size"]);
}

#[test]
fn on_a_tiny_torus_one_cell_is_several_neighbours() {
    assert_eq!(run("x = 3, y = 1, rule = Life:T3,3/3o!", "1 --format binary"), "111/111/111");
}

#[test]
fn a_pattern_survives_a_chain_of_conversions() {
    let rle = "#CXRLE Pos=-7,12\n#N Ada's\n#C Hello\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n";
    let folder = Folder::with("a.rle", rle);
    for args in ["a.rle b.mc", "b.mc c.lif --format life105", "c.lif d.rle"] {
        let outcome = folder.run(&format!("convert {args}"));
        assert_eq!(outcome.status, Some(0), "{outcome:?}");
        assert!(!outcome.stderr.contains("leaves out"), "{outcome:?}");
    }
    assert_eq!(folder.read("d.rle"), rle);
    folder.run("convert d.rle e.cells").fails(0, &["rule, B36/S23", "position, x = -7, y = 12"]);
    assert_eq!(folder.read("e.cells"), "!Name: Ada's\n!Hello\n.O.\n..O\nOOO\n");
}

#[test]
fn a_gzipped_file_is_read_unless_it_is_damaged() {
    let mut file = gzip(b"!Name: Block\n**\n**\n");
    assert_eq!(Folder::new().answer("run - 1 --json", &file).json()["population"], 4);
    Folder::new().answer("run - 1", &file[..file.len() - 3]).fails(1, &["gzip"]);

    // The checksum counts even where it lies far past the pattern's end.
    file = gzip(format!("3o!{}", " ".repeat(1 << 20)).as_bytes());
    let checksum = file.len() - 8;
    file[checksum] ^= 1;
    Folder::new().answer("run - 1", &file).fails(1, &["gzip"]);
}

#[test]
fn a_file_that_may_be_cut_short_runs_with_a_warning() {
    Folder::with("a.rle", "x = 3, y = 1\n3o").run("run a.rle 1").fails(0, &["a.rle", "cut short"]);
}

#[test]
fn edges_on_the_plane_need_a_size() {
    Folder::new().answer("run - 1 --edges wrap", "3o!").fails(2, &["--size"]);
}

#[test]
fn a_refusal_to_write_leaves_the_old_file() {
    let folder = Folder::with("out.cells", "old");
    folder.answer("convert - out.cells", "o999999999999bo!").fails(1, &["2^32"]);
    folder.answer("convert - out.cells", "9999999999o!").fails(1, &["2^32", "mc", "--json"]);
    assert_eq!(folder.read("out.cells"), "old");
}

#[cfg(target_os = "linux")]
mod within_a_gibibyte_of_memory {
    use super::{Folder, gzip};

    fn run(args: &str, input: impl AsRef<[u8]>) -> crate::support::Outcome {
        crate::support::finish(Folder::new().limited("-v 1048576", args).spawn().unwrap(), input)
    }

    #[test]
    fn dev_zero_is_refused_at_its_first_byte() {
        run("run /dev/zero 1", "").fails(1, &["not text"]);
    }

    #[test]
    fn a_gzip_bomb_is_refused() {
        let bomb = [gzip(b"3o!"), gzip(&vec![b' '; 1 << 20]).repeat(1025)].concat();
        run("run - 1", bomb).fails(1, &["1 GiB"]);
    }

    #[test]
    fn a_size_that_is_only_claimed_takes_no_memory() {
        let rle = "x = 4000000000, y = 4000000000\n3o!";
        assert_eq!(run("run - 1 --json", rle).json()["population"], 3);
        run("run - 1", "4294967296 1\nX").fails(1, &["4294967296x1"]);
    }

    #[test]
    fn what_is_past_a_limit_is_refused_by_name() {
        for (board, limit) in [
            ("65537 65536\nX", "2^32"),
            ("x = 1, y = 1, rule = B3/S23:T65537,65536\no!", "2^32"),
            ("x = 1, y = 1, rule = B3/S23:T1,4294967296\no!", "memory"),
            ("12345678901234567890123o!", "2^62"),
            ("#Life 1.06\n4611686018427387905 0", "2^62"),
            ("[M2]\n4 0 0 0 2\n*$", "refers to node 2"),
        ] {
            run("run - 1", board).fails(1, &[limit]);
        }
    }
}

/// Each row takes a whole word, so these few bytes describe 400 MB of dead cells.
#[cfg(target_os = "linux")]
#[test]
fn a_vast_empty_grid_is_opened_without_filling_the_memory() {
    use wait4::Wait4;

    let rule = "B3/S23:T1,50000000";
    for text in [
        format!("#Life 1.05\n#R {rule}\n*\n"),
        format!("#Life 1.06\n#R {rule}\n0 0\n"),
        format!("[M2]\n#R {rule}\n$$$$....*$\n"),
        format!("x = 1, y = 1, rule = {rule}\no!\n"),
    ] {
        let folder = Folder::with("thin", &text);
        let mut command = folder.command("run thin 0 --json");
        let end = command.stdout(std::process::Stdio::null()).spawn().unwrap().wait4().unwrap();
        assert!(end.status.success() && end.rusage.maxrss < 200 << 20, "{text}{end:?}");
    }
}

#[test]
fn a_board_with_too_many_cells_to_list_is_refused_with_the_flags_that_help() {
    let nodes: String = (4..=40).map(|k| format!("{k} {0} {0} {0} {0}\n", k - 3)).collect();
    let folder = Folder::with("vast.mc", format!("[M2]\n**$**$\n{nodes}"));
    folder.run("convert vast.mc vast.rle").fails(1, &["2^32", "--format mc", "--json"]);
}
