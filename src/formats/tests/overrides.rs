//! Rules, grids and the options that override them.

use super::*;
use crate::board::{Edges, Rule};

fn options(rule: &str, edges: Option<Edges>, size: &str) -> Overrides {
    Overrides { rule: rule.parse().ok(), edges, size: size.parse().ok(), ..Overrides::default() }
}

/// The board as RLE, without line ends.
fn rle(text: &str, overrides: Overrides) -> String {
    saved(&load_with(text, &overrides), Format::Rle).trim_end().replace('\n', " ")
}

#[test]
fn a_grid_in_the_rule_has_its_width_first() {
    for (suffix, size, edges) in
        [("P5,3", "3x5", Edges::Dead), ("t5, 3", "3x5", Edges::Wrap), ("T4", "4x4", Edges::Wrap)]
    {
        let board = load(&format!("x = 1, y = 1, rule = B3/S23:{suffix}\no!")).board;
        assert_eq!((board.size(), board.edges()), (size.parse().ok(), edges));
    }
}

#[test]
fn a_pattern_is_placed_on_its_grid_as_golly_places_it() {
    let header = |size: &str| format!("{size}, rule = B3/S23:P7,4\no!");
    assert_eq!(cells(&header("x = 2, y = 3")), [(1, 2)]);
    assert_eq!(cells(&header("x = 8, y = 3")), [(0, 0)]);
    assert_eq!(cells(&header("x = 0, y = 0")), [(0, 0)]);
    assert_eq!(cells(&header("#CXRLE Pos=3,-2 Gen=9\nx = 1, y = 1")), [(0, 6)]);
    assert_eq!(cells("[M2]\n#R B3/S23:P7,4\n*$\n4 0 0 0 1"), [(3, 3)]);
}

#[test]
fn a_cell_outside_the_grid_is_an_error() {
    assert_refused("x = 3, y = 3, rule = Life:T3,3\n3o$4o!", "line 2, column 5: a live cell falls");
    assert_refused("x = 3, y = 3, rule = Life:T3,3\n3$o!", "outside");
    assert_refused("#CXRLE Pos=-2,0\nx = 1, y = 1, rule = Life:T3,3\no!", "outside");
    assert_refused(&format!("rule = Life:T21,1\n{}!", "bo".repeat(20)), "line 2, column 22");
    assert_refused("[M2]\n#R B3/S23:P2,2\n*$\n4 0 0 0 1", "outside");
    assert_eq!(cells("x = 3, y = 3, rule = Life:T3,3\no9b9$!"), [(0, 0)]);
}

#[test]
fn other_rules_and_grids_are_quoted_and_named() {
    for (rule, family) in [
        ("R3,C2,S13-25,B8-9:T9,9", "is a Larger than Life"),
        ("B2n3/S23-xHistory", "has `x` at character 10"),
        ("WireWorld", "is a rule table"),
        ("MyRule-2:T9,9", "is a rule table or a misspelt name"),
        ("B3/S23:K9*,9", "names a Klein bottle"),
        ("B3/S23:C9,9", "names a cross-surface"),
        ("B3/S23:S9", "names a sphere"),
        ("LifeHistory:T9+1,9", "names a shifted"),
        ("B3/S23:T0,9", "names a half-infinite"),
        ("b03/s23", "has B0"),
    ] {
        let message = format!("line 1, column 22: the rule `{rule}` {family}");
        assert_refused(&format!("x = 1, y = 1, rule = {rule}\no!"), &message);
    }
    assert_refused("#Life 1.05\n#R 345/2/4\n*", "line 2, column 4: the rule `345/2/4`");
    assert_refused("x = 1, y = 1, rule = B3/S23:P99999,99999\no!", "limit of 2^32 cells");
}

#[test]
fn the_rule_option_replaces_even_a_rule_that_is_refused() {
    let seeds = options("B2/S", None, "");
    assert_eq!(rle("rule = W22:T2,1\no!", seeds), "x = 2, y = 1, rule = B2/S:T2,1 o!");
    assert_eq!(rle("rule = /2/3\nAB2pA!", seeds), "x = 4, y = 1, rule = B2/S 4o!");
    assert!(load_with("rule = Life:S9\no!", &seeds).warnings[0].contains("sphere"));
}

#[test]
fn a_size_centres_the_cells_within_dead_edges() {
    let blinker = "#CXRLE Pos=50,-9\n3o!";
    assert_eq!(rle(blinker, options("", None, "3x5")), "x = 5, y = 3, rule = B3/S23:P5,3 $b3o!");
    assert!(rle(blinker, options("B0/S", Some(Edges::Wrap), "1x3")).ends_with("B0/S:T3,1 3o!"));
    assert!(rle("100\n000", options("", None, "2x3")).ends_with(" o!"));
    let error = read(blinker.as_bytes(), None, &options("", None, "9x2")).unwrap_err();
    assert!(error.to_string().contains("span 1x3") && !error.is_usage());
}

#[test]
fn the_edges_option_changes_a_grids_edges_or_moves_it_to_the_plane() {
    assert!(rle("01", options("", Some(Edges::Wrap), "")).ends_with(":T2,1 bo!"));
    let free = options("", Some(Edges::None), "");
    assert_eq!(rle("01", free), "#CXRLE Pos=1,0 x = 1, y = 1, rule = B3/S23 o!");
    let void = Overrides { rule: Some(Rule::from_masks(1, 0)), ..free };
    assert!(read(&b"01"[..], None, &void).unwrap_err().to_string().contains("B0"));
}

#[test]
fn edges_and_size_that_disagree_are_wrong_usage() {
    for overrides in [options("", Some(Edges::Dead), ""), options("", Some(Edges::None), "9x9")] {
        let error = read(&b"3o!"[..], None, &overrides).unwrap_err();
        assert!(error.is_usage() && error.to_string().contains("--size"));
    }
}

#[test]
fn a_format_says_what_it_leaves_out() {
    let notices = |text, format| load(text).board.write(Vec::new(), format).unwrap().join("; ");
    let moved = "#CXRLE Pos=5,7\nrule = B2/S\no!";
    for mention in ["the rule, B2/S", "no edges", "the position, x = 5, y = 7"] {
        assert!(notices(moved, Format::State).contains(mention));
    }
    assert_eq!(notices(moved, Format::Life105), "");
    assert_eq!(notices("01", Format::Stars), "");
    assert!(notices("rule = Life:T3,2\no!", Format::Life106).ends_with("the edges, a 2x3 torus"));
}
