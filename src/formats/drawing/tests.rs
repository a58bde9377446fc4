use crate::{
    board::{Grid, Size},
    formats::{Alphabet, Format, Overrides, read, write},
};

/// The grid as rows of `1` and `0` between slashes, or the error.
fn cells(file: impl AsRef<[u8]>) -> String {
    match read(file.as_ref(), None, &Overrides::default()) {
        Ok(file) => {
            let mut text = Vec::new();
            write(&mut text, &file, Format::Binary).unwrap();
            assert!(file.board.size().is_some());
            String::from_utf8(text).unwrap().trim_end().replace('\n', "/")
        }
        Err(error) => error.to_string(),
    }
}

#[test]
fn a_grid_reads_the_same_however_it_was_typed() {
    for file in [
        "2 3\nX - X\n- - X\n",
        "2 3\r\nX - X \r\n- - X ",
        "2 3\rX - X\r- - X\r\x1a",
        "\u{feff}2x3\nx-x\n--x",
        "2 × 3\nX\u{a0}–\u{a0}X\n— − X",
        "2, 3\n101\n001",
        "2\n\n3\n*.*\n..*",
        "My board\n========\n\n  2 3 # rows, columns\n\n# top\n  X - X\n\n  - - X # last\n\n",
        "2 3\nInitial state\nX - X\n- - X",
        "Generation: 1\nX - X\n- - X",
        "1 0 1\n0 0 1",
        "\t101\n\t001",
        "\tX\t-\tX\t\n\t-\t-\tX\n\t\n",
        "2,3,\nX,,X\n,,X",
        "2;3;;\nX;-;X;\n;;;\n-;-;X;\n;;;",
        "sep=,\nTitle,,\n,,\n\"2\",\"3\",\"\"\n\"X\",\"\",\"X\"\n\"-\",\"-\",\"X\"",
        "2\t3\t\nX\t\tX\n\t\tX",
        "1,,1\n,,1",
        "Level 1,,\n,,\n1,0,1\n,,\n#1,1,1\n0,0,1",
        "1\t\t1\n\t\t1",
    ] {
        assert_eq!(cells(file), "101/001", "{file:?}");
    }
}

#[test]
fn any_encoding_reads_the_same() {
    let text = "Café\r\n2 3\r\nX – X\r\n– – X";
    let utf16 = |mark: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("{mark}{text}").encode_utf16().flat_map(bytes).collect()
    };
    for file in [
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
        utf16("", u16::to_le_bytes),
        b"Caf\xe9\r\n2 3\r\nX \x96 X\r\n\x96\xa0\x96 X".to_vec(),
    ] {
        assert_eq!(cells(&file), "101/001");
        assert_eq!(read(&file[..], None, &Overrides::default()).unwrap().name.unwrap(), "Café");
    }
}

#[test]
fn characters_and_line_ends_survive_being_split_between_chunks() {
    for indent in 0..6 {
        let file = " ".repeat(indent) + &"X–\r\n".repeat(50_000) + "X?";
        assert!(cells(file).starts_with("line 50001, column 2: found `?`"));
    }
}

#[test]
fn a_row_may_be_longer_than_the_window() {
    let row = "1001101".repeat(200_001);
    assert_eq!(cells(format!("{row}\n{row}")), format!("{row}/{row}"));
}

#[test]
fn rows_of_empty_fields_are_dead_rows() {
    assert_eq!(cells(",,\nX,X,X\n,,"), "000/111/000");
    assert_eq!(cells("\t\t\nX\tX\tX\n\t\t"), "000/111/000");
    assert_eq!(cells("3,3,\n,,\nX,X,X\n,,\n,,"), "000/111/000");
    assert_eq!(cells("2,1\nX,\n,"), "1/0");
}

#[test]
fn a_rectangle_of_bits_has_no_header() {
    assert_eq!(cells("1 1\n0 1"), "11/01");
    assert_eq!(cells("11\n11"), "11/11");
    assert_eq!(cells("1\n1\n1"), "1/1/1");
    assert_eq!(cells("10 10"), "1010");
}

#[test]
fn a_header_may_be_written_in_ones_and_zeros() {
    assert_eq!(cells("1 1\n1"), "1");
    assert_eq!(cells("1x1\n1"), "1");
    assert_eq!(cells("1 1\nX"), "1");
    assert_eq!(cells("1 10\n0000011111"), "0000011111");
    assert_eq!(cells("1\n10\n0000011111"), "0000011111");
    assert_eq!(cells("1,10,,,,,,,,\n,,,,,1,1,1,1,1"), "0000011111");
}

#[test]
fn errors_give_their_line_and_column() {
    for (file, message) in [
        ("0001O000\n00000000", "line 1, column 5: found `O`; expected `1` (alive) or `0` (dead)"),
        ("1120\n1100\n1000", "line 1, column 3: found `2`"),
        ("M B C - -\n- - X - -", "line 1, column 1: found `M`"),
        ("NaN,1\n0,1", "line 1, column 1: found `N`"),
        ("dead - -\nX - -", "line 1, column 1: found `d`"),
        ("#N/A,1,0\n0,1,0", "line 1, column 1: found `#`"),
        ("0,1,0\n0,1,#REF!", "line 2, column 5: found `#`"),
        ("– é\nX -", "line 1, column 3: found `é`"),
        ("X-\nX\x1b", "line 2, column 2: found `\\u{1b}`"),
        ("101\n11\n010", "line 2, column 1: row 2 has 2 cells, but the first row has 3"),
        ("2 3\nX-\nX--", "line 2, column 1: row 1 has 2 cells, but the header says 3 columns"),
        ("2 3\nX--\nX", "line 3, column 1: row 2 has 1 cell, but the header says 3 columns"),
        ("3 2\nX-\nX-", "line 1, column 1: the header says 3 rows, but the grid has 2"),
        ("3 0\n", "line 1, column 1: a 3x0 grid has no cells"),
        ("-3 3\nX--", "line 1, column 1: found `-3`; expected a header"),
        ("99999 99999\nX", "limit of 2^32 cells"),
        ("99999999999999999999999 2\nX", "limit of 2^32 cells"),
        ("Dear Ada,\nhello", "line 1, column 1: found `Dear Ada`; expected a board"),
        ("\n# nothing\n", "read as a comment"),
        (" \n", "empty"),
        ("\0\0\0\0", "line 1, column 1: found a NUL byte"),
    ] {
        assert!(cells(file).contains(message), "{file:?} gave {}", cells(file));
    }
}

#[test]
fn rows_are_written_without_trailing_blanks() {
    let mut grid = Grid::new(Size::new(3, 65).unwrap()).unwrap();
    grid.set(1, 0, true);
    grid.set(1, 64, true);
    for (alphabet, row) in [
        (Alphabet::State, format!("X {}X\n", "- ".repeat(63))),
        (Alphabet::Binary, format!("1{}1\n", "0".repeat(63))),
        (Alphabet::Stars, format!("*{}*\n", ".".repeat(63))),
    ] {
        let mut text = b"before\n".to_vec();
        let board = crate::Board::bounded(grid.clone(), false, crate::Rule::LIFE);
        let mut viewport = crate::RowWriter::new(&board, Size::new(1, 65).ok()).unwrap();
        viewport.write(&mut text, &board, alphabet, [format_args!(""); 2]).unwrap();
        assert_eq!(String::from_utf8(text).unwrap(), format!("before\n{row}"));
    }
}
