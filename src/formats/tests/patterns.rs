//! Tests each pattern format with the variations that real files have.

use super::*;

const GLIDER: [(i64, i64); 5] = [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)];

#[test]
fn every_format_is_recognised_by_its_content() {
    for (text, format) in [
        ("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!", Format::Rle),
        (
            "Copied from a forum:\n\n  X=3,Y=3,Rule=Life\n  bob $ 2bo\n  $3o!\nThanks! 3o!",
            Format::Rle,
        ),
        ("#C Wow!\nx = 0, y = 0\n#C more!\nbo$2b\n#C and more!\no$3o!", Format::Rle),
        ("x = 99999999999999999999999, y = 1,\nrule = 23/3\n.A$2.A$3A!", Format::Rle),
        ("x = 3, y = 3\nbx$2by$\nxyz!", Format::Rle),
        ("x = 3, y = 3, rule = LifeHistory\nBA$BDC$ACE!", Format::Rle),
        ("bo$2bo$3o!", Format::Rle),
        ("!Name: Glider\n.O\n..O\nOOO", Format::Cells),
        ("!\r\n\t.O. \r\n\t..o\r\n\tOOO\r\n\r\n", Format::Cells),
        ("!\n.*\n! a comment is not a row\n..*\n***", Format::Cells),
        ("#Life 1.05\n#N\n#P\n.*\n\n..*\n#P -1 1\n.\n.***", Format::Life105),
        ("#P 0 0\n.*\n..*\n***", Format::Life105),
        ("#Life 1.06\n#N\n2 2\n1\t0\n\n# comment\n2  1\n0 2\n1 2\n1 2", Format::Life106),
        ("[M2] (golly 4.0)\n#G 7\n$.*$..*$***$\n4 0 0 0 1\n5 0 0 0 2", Format::Macrocell),
    ] {
        let down = i64::from(format == Format::Macrocell) * 10;
        let expected = GLIDER.map(|(row, col)| (row + down, col + down.min(8)));
        assert_eq!((load(text).format, cells(text)), (format, expected.into()), "{text:?}");
        assert_eq!(load(text).warnings, [""; 0]);
    }
}

#[test]
fn the_extension_only_breaks_ties() {
    let format = |text: &str, hint| {
        read(text.as_bytes(), hint, &Overrides::default()).map(|file| file.format).unwrap()
    };
    assert_eq!(format(".*\n*.", None), Format::Stars);
    assert_eq!(format(".*\n*.", Some(Format::Cells)), Format::Cells);
    assert_eq!(format("01\n10", Some(Format::Life106)), Format::Binary);
    assert_eq!(format("3o!", Some(Format::Cells)), Format::Rle);
    assert_eq!(format("01\n10", Some(Format::Rle)), Format::Binary);
    for (path, format) in [("a.RLE.gz", Some(Format::Rle)), ("a.txt", None), ("mc", None)] {
        assert_eq!(Format::from_path(path.as_ref()), format);
    }
}

#[test]
fn rle_ignores_line_breaks_even_inside_a_count() {
    assert_eq!(cells("x = 1, y = 1\n1\n2bo1\r\n0\n$o!"), [(0, 12), (10, 0)]);
}

#[test]
fn an_empty_line_is_a_dead_row_in_plaintext_only() {
    assert_eq!(cells("!c\n\nO\n\nO"), [(1, 0), (3, 0)]);
    assert_eq!(cells("#Life 1.05\n\n*\n\n*"), [(0, 0), (1, 0)]);
}

#[test]
fn what_had_to_be_assumed_is_a_warning() {
    for (text, warning) in
        [("x = 3, y = 1\n3o", "cut short"), ("0o!", "start of a count"), ("!\nO.O\n O", "indented")]
    {
        assert!(load(text).warnings.concat().contains(warning), "{text:?}");
    }
}

#[test]
fn a_pattern_may_be_empty() {
    for text in ["x = 0, y = 0\n!", "!Name: Nothing", "#Life 1.05", "#Life 1.06\n", "[M2]\n#R Life"]
    {
        assert_eq!(cells(text), []);
    }
}

#[test]
fn a_macrocell_with_states_goes_down_to_single_cells() {
    let text = "[M2]\n#R LifeHistory\n1 1 2 0 3\n2 0 0 0 1";
    assert_eq!(cells(text), [(1, 0), (2, 1)]);
    assert_eq!(cells(&format!("{text}\n3 2 0 0 0\n4 0 0 0 3")), [(3, 2), (4, 3)]);
}

#[test]
fn a_macrocell_is_never_expanded() {
    let nodes: String = (4..=40).map(|k| format!("{k} {0} {0} {0} {0}\n", k - 3)).collect();
    let file = load(&format!("[M2]\n**$**$\n{nodes}"));
    assert_eq!(file.board.population(), 4 << (2 * 37));
    assert_eq!(load(&saved(&file, Format::Macrocell)).board, file.board);
    for format in Format::ALL.into_iter().filter(|&format| format != Format::Macrocell) {
        let mut text = Vec::new();
        let message = write(&mut text, &file, format).unwrap_err().to_string();
        assert!(text.is_empty() && message.contains("2^32"));
    }
}

#[test]
fn cells_far_apart_are_refused_by_formats_that_write_every_cell() {
    let file = load("o999999999999bo!");
    for format in [Format::State, Format::Binary, Format::Stars, Format::Cells] {
        let mut text = Vec::new();
        let message = write(&mut text, &file, format).unwrap_err().to_string();
        assert!(text.is_empty() && message.contains("1x1000000000001"), "{message}");
    }
    assert_eq!(saved(&file, Format::Life105), "#Life 1.05\n#N\n#P 0 0\n*\n#P 1000000000000 0\n*\n");
}

#[test]
fn errors_give_their_line_and_column() {
    for (text, message) in [
        ("x = 3, y = 1\n2o?!", "line 2, column 3: found `?`; expected a count"),
        ("x = 3, y = 1\nbobobobobobobobobobobobobobo\nbobobobé", "line 3, column 8: found `é`"),
        ("x = 3, y = 1\n2B!", "line 2, column 2: found `B`"),
        ("x = 3, y = 1, rul = B2/S\n3o!", "line 1, column 15: found `rul = B2/S`"),
        ("x 3, y = 1, rule = B2/S\n3o!", "line 1, column 1"),
        ("#CXRLE Pos=1\n3o!", "line 1, column 12: found `1`; expected a position"),
        ("12345678901234567890123o!", "line 1, column 20: this count is over the limit"),
        ("4611686018427387905bo!", "limit of ±2^62"),
        ("x = 1, y = 1, rule = LifeHistory\nAF!", "line 2, column 2: found state 6"),
        ("!c\n.O.\n.Q.", "line 3, column 2: found `Q`; expected `O`"),
        ("#Life 1.05\n#P 1\n*", "line 2, column 4: found `1`"),
        ("#Life 1.06\n1 2\n 3 4 5", "line 3, column 2: found `3 4 5`"),
        ("#Life 1.06\n0 -99999999999999999999999", "line 2, column 1: a live cell would be past"),
        ("[M2]\n*$\n4 0 0 0 2", "line 3, column 1: node 2 refers to node 2"),
        ("[M2]\n*$\n5 0 0 0 1", "line 3, column 1: node 2 is of level 5"),
        ("[M2]\n*********$", "line 2, column 9: found `*`"),
        ("[M2]\n*$\n4 0 0 1", "line 3, column 1: found `4 0 0 1`"),
        (
            "#MCell 4.00\n#GAME Generations\n#RULE /2/3\n#L A",
            "(Generations, rule /2/3), which cannot be read; its rule has more states",
        ),
    ] {
        assert_refused(text, message);
    }
}

#[test]
fn the_name_and_comments_survive_conversions() {
    let text = "#N Café\n#O Ada\n#C   indented\n#C\n#C last\nx = 3, y = 1, rule = B3/S23\n3o!\n";
    let mut file = load(text);
    for format in [Format::Cells, Format::Life105, Format::Macrocell] {
        file = load(&saved(&file, format));
    }
    assert_eq!(saved(&file, Format::Rle), text);
}

#[test]
fn a_comment_cannot_break_out_of_its_line() {
    let file = BoardFile { name: Some("a\n9o!\x1b[2J".into()), ..load("3o!") };
    assert!(saved(&file, Format::Rle).starts_with("#N a\\n9o!\\u{1b}[2J\nx = 3"));
}

#[test]
fn what_may_have_changed_the_board_gets_a_warning() {
    for (text, warning) in [
        ("[M2]\n*$\n4 1 0 0 0\n**$\n4 0 3 0 0", "cut short"),
        ("#Life 1.05\n#P 0 0\n *\n  *\n***", "unevenly indented"),
        ("#Life 1.05\n#Rule 23/36\n***", "names the rule 23/36"),
        ("!Rule: B36/S23\nOOO", "names the rule B36/S23"),
    ] {
        let warnings = load(text).warnings;
        assert!(warnings.concat().contains(warning), "{text:?} gave {warnings:?}");
    }
    assert!(load("!Rule: Life\n!Rules are rules\nOOO").warnings.is_empty());
}

#[test]
fn a_mistyped_line_is_never_passed_over_as_a_comment_or_a_title() {
    assert_refused("#Life 1.05\n#R345/2/4\n***", "345/2/4");
    assert_refused("#Life 1.05\n#R 23,36\n***", "23,36");
    assert_refused("#Life 1.05\n#P10,x\n***", "line 2");
    assert_refused("…O……\n..O.\nOOO.", "line 1");
    assert_eq!(cells("#Life 1.05\n#p 10 20\n*"), [(20, 10)]);
}

#[test]
fn a_pattern_that_leaves_its_grid_for_the_plane_keeps_its_position() {
    let overrides = Overrides { edges: Some(crate::board::Edges::None), ..Overrides::default() };
    let file = load_with("#CXRLE Pos=1,2\nx = 1, y = 1, rule = B3/S23:T10,10\no!", &overrides);
    assert_eq!(file.board.live_cells().collect::<Vec<_>>(), [(2, 1)]);
}
