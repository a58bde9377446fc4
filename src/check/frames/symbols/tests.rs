use super::{Split, is_border, live_symbol, plain_text};

#[test]
fn a_line_splits_into_the_symbols_of_its_cells() {
    for (layout, line, symbols) in [
        (Split::Characters, "  X – X ", "X/-/X"),
        (Split::Characters, " [0, 1, 0],", "0/1/0"),
        (Split::Characters, ": 1 : 0 : 1 :", "1/0/1"),
        (Split::Characters, "⬜\u{fe0f}🟩⬜", "⬜/🟩/⬜"),
        (Split::Characters, "\x1b[H\x1b[2J\x1b[1;31m1 \x1b(B\x1b[m0\x1b]0;title\x07", "1/0"),
        (Split::Words, "[True, False]", "True/False"),
        (Split::Words, "1.000e+00 0. -0.0 0.5", "1/0/0/0.5"),
        (Split::Fields, "X,,\"X\",", "X/ /X/ "),
        (Split::Fields, "| X |   | X |", "X/ /X"),
        (Split::Fields, "[X][ ][X]", "X/ /X"),
        (Split::Fields, " [' ', '*', ' '],", " /*/ "),
        (Split::Columns, " │ X  │", " /X/ / "),
        (Split::Columns, "🟩  🟩", "🟩/ /🟩"),
        (Split::DoubleColumns, "X   X", "X/ /X"),
        (Split::DoubleColumns, "##  ..", "#/ /."),
        (Split::DoubleColumns, "\x1b[47m  \x1b[0m  \x1b[48;5;231m  \x1b[40m  ", "█/ /█/ "),
    ] {
        assert_eq!(layout.split(&plain_text(line)).join("/"), symbols, "{line:?}");
    }
}

#[test]
fn borders_are_told_from_rows() {
    for line in ["+----+", "+-+-+", " ┌──┬──┐", "=====", "```text", "|---|:-:|", "[", "]];"]
    {
        assert!(is_border(line), "{line}");
    }
    for line in ["", "-----", "- - -", "+++", "|---|", "| - | - |", "│  │", "[ ][ ]", "***"] {
        assert!(!is_border(line), "{line}");
    }
}

#[test]
fn the_table_says_which_of_two_symbols_is_alive() {
    let pairs = [(".", "0"), ("0", "1"), ("o", "*"), ("b", "o"), (" ", "&"), ("False", "True")];
    for (dead, alive) in pairs {
        assert_eq!([live_symbol(dead, alive), live_symbol(alive, dead)], [Some(alive); 2]);
    }
    for (a, b) in [("x", "o"), ("O", "X"), (".", " "), ("#", "@"), ("⬛", "⬜"), ("q", "w")] {
        assert_eq!([live_symbol(a, b), live_symbol(b, a)], [None; 2], "{a} {b}");
    }
}
