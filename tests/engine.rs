//! Rules that are not Life-like: their notations against Golly's, and every command under them.

use crate::support::{
    Folder,
    oracle::{self, Cells, World},
};
use conway_life::{Board, Rule, generations};
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::json;

/// The arrangements of neighbours that bgolly 3.3 gives each letter, found by running all 256 under
/// a rule with that letter alone. The north-west is 256, and so on in reading order down to 1.
const LETTERS: [(&str, &[usize]); 49] = [
    ("1c", &[1, 4, 64, 256]),
    ("1e", &[2, 8, 32, 128]),
    ("2a", &[3, 6, 9, 36, 72, 192, 288, 384]),
    ("2c", &[5, 65, 260, 320]),
    ("2e", &[10, 34, 136, 160]),
    ("2i", &[40, 130]),
    ("2k", &[12, 33, 66, 96, 129, 132, 258, 264]),
    ("2n", &[68, 257]),
    ("3a", &[11, 38, 200, 416]),
    ("3c", &[69, 261, 321, 324]),
    ("3e", &[42, 138, 162, 168]),
    ("3i", &[7, 73, 292, 448]),
    ("3j", &[14, 35, 74, 137, 164, 224, 290, 392]),
    ("3k", &[98, 140, 161, 266]),
    ("3n", &[13, 37, 67, 193, 262, 328, 352, 388]),
    ("3q", &[70, 76, 100, 196, 259, 265, 289, 385]),
    ("3r", &[41, 44, 104, 131, 134, 194, 296, 386]),
    ("3y", &[97, 133, 268, 322]),
    ("4a", &[15, 39, 75, 201, 294, 420, 456, 480]),
    ("4c", &[325]),
    ("4e", &[170]),
    ("4i", &[45, 195, 360, 390]),
    ("4j", &[106, 142, 163, 169, 172, 226, 298, 394]),
    ("4k", &[99, 141, 165, 225, 270, 330, 354, 396]),
    ("4n", &[71, 77, 263, 293, 329, 356, 449, 452]),
    ("4q", &[102, 204, 267, 417]),
    ("4r", &[43, 46, 139, 166, 202, 232, 418, 424]),
    ("4t", &[105, 135, 300, 450]),
    ("4w", &[78, 228, 291, 393]),
    ("4y", &[101, 197, 269, 323, 326, 332, 353, 389]),
    ("4z", &[108, 198, 297, 387]),
    ("5a", &[79, 295, 457, 484]),
    ("5c", &[171, 174, 234, 426]),
    ("5e", &[327, 333, 357, 453]),
    ("5i", &[47, 203, 422, 488]),
    ("5j", &[103, 205, 271, 331, 358, 421, 460, 481]),
    ("5k", &[229, 334, 355, 397]),
    ("5n", &[107, 143, 167, 233, 302, 428, 458, 482]),
    ("5q", &[110, 206, 230, 236, 299, 395, 419, 425]),
    ("5r", &[109, 199, 301, 361, 364, 391, 451, 454]),
    ("5y", &[173, 227, 362, 398]),
    ("6a", &[111, 207, 303, 423, 459, 486, 489, 492]),
    ("6c", &[175, 235, 430, 490]),
    ("6e", &[335, 359, 461, 485]),
    ("6i", &[365, 455]),
    ("6k", &[231, 237, 363, 366, 399, 429, 462, 483]),
    ("6n", &[238, 427]),
    ("7c", &[239, 431, 491, 494]),
    ("7e", &[367, 463, 487, 493]),
];

/// The cells of a 3×3 block, numbered in reading order, that each family looks at. Their order is
/// that of the digits in bgolly 3.3's `MAP` rules, found by running a rule for each digit.
const MOORE: &[usize] = &[0, 1, 2, 3, 4, 5, 6, 7, 8];
const HEXAGONAL: &[usize] = &[7, 8, 3, 4, 5, 0, 1];
const VON_NEUMANN: &[usize] = &[1, 3, 4, 5, 7];

type Lives = Box<dyn Fn([bool; 9]) -> bool>;

fn number(block: [bool; 9], places: &[usize]) -> usize {
    places.iter().fold(0, |number, &place| 2 * number + usize::from(block[place]))
}

/// A rule's text and its meaning, both made from `choices` without the library's help.
fn random_rule(family: usize, choices: Vec<bool>) -> (String, Lives) {
    let text = |names: Vec<String>, suffix| {
        let [birth, survival] = [0, 1].map(|alive| {
            let chosen = names.iter().enumerate().filter(|(index, _)| choices[2 * index + alive]);
            String::from_iter(chosen.map(|(_, name)| name.as_str()))
        });
        format!("B{birth}/S{survival}{suffix}")
    };
    match family {
        0 => {
            let classes = [&[("0", &[0][..])][..], &LETTERS, &[("8", &[495])]].concat();
            let text = text(classes.iter().map(|(name, _)| name.to_string()).collect(), "");
            let lives = move |block| {
                let neighbours = number(block, MOORE) & !16;
                let class = classes.iter().position(|(_, all)| all.contains(&neighbours)).unwrap();
                choices[2 * class + usize::from(block[4])]
            };
            (text, Box::new(lives))
        }
        1 | 2 => {
            let (places, suffix) = [(HEXAGONAL, "H"), (VON_NEUMANN, "V")][family - 1];
            let text = text((0..places.len()).map(|count| count.to_string()).collect(), suffix);
            let lives = move |block: [bool; 9]| {
                let count = places.iter().filter(|&&place| place != 4 && block[place]).count();
                choices[2 * count + usize::from(block[4])]
            };
            (text, Box::new(lives))
        }
        _ => {
            let places = [MOORE, HEXAGONAL, VON_NEUMANN][family - 3];
            let base64 =
                Vec::from_iter(('A'..='Z').chain('a'..='z').chain('0'..='9').chain(['+', '/']));
            let digit = |bits: &[bool]| {
                base64[(0..bits.len()).map(|i| usize::from(bits[i]) << (5 - i)).sum::<usize>()]
            };
            let text = format!(
                "MAP{}",
                String::from_iter(choices[..1 << places.len()].chunks(6).map(digit))
            );
            (text, Box::new(move |block| choices[number(block, places)]))
        }
    }
}

/// `cells` must lie in the first `rows` and `cols`.
fn rle(cells: &Cells, (rows, cols): (i64, i64), rule: &str) -> String {
    let symbol = |row, col| if cells.contains(&(row, col)) { 'o' } else { 'b' };
    let line = |row| String::from_iter((0..cols).map(|col| symbol(row, col)));
    format!(
        "x = {cols}, y = {rows}, rule = {rule}\n{}!",
        Vec::from_iter((0..rows).map(line)).join("$")
    )
}

fn after(rle: &str, count: u64) -> Cells {
    let mut life = generations(Board::read(rle.as_bytes()).unwrap());
    life.advance(count).unwrap();
    life.board().live_cells().collect()
}

#[test]
fn each_letter_means_the_arrangements_that_it_means_to_golly() {
    // Every block with a dead cell in the middle, four columns apart.
    let blocks = (0..512).filter(|block| block & 16 == 0);
    let cells_of = |block: i64| {
        (0..9)
            .filter(move |place| block >> (8 - place) & 1 == 1)
            .map(move |place| (place / 3, 4 * block + place % 3))
    };
    let cells = blocks.clone().flat_map(cells_of).collect();
    for (letter, expected) in LETTERS {
        let next = after(&rle(&cells, (3, 2048), &format!("B{letter}/S")), 1);
        let born = blocks.clone().filter(|block| next.contains(&(1, 4 * block + 1)));
        assert_eq!(Vec::from_iter(born.map(|block| block as usize)), expected, "{letter}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 72,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_rules_of_each_family_follow_the_oracle_in_every_world(
        (family, mut choices) in (0..6_usize, prop::collection::vec(any::<bool>(), 512)),
        cells in prop::collection::btree_set((0..33_i64, 0..67_i64), 0..700),
        (world, count) in (0..3_usize, 1..10_u64),
    ) {
        let worlds = [(World::Plane, ""), (World::Dead(33, 67), ":P67,33"), (World::Torus(33, 67), ":T67,33")];
        let (world, grid) = worlds[world];
        // The first choice is B0, which needs edges.
        choices[0] &= !grid.is_empty();
        let (rule, lives) = random_rule(family, choices);
        let expected = oracle::run_any_rule(&cells, world, lives, count);
        prop_assert_eq!(after(&rle(&cells, (33, 67), &format!("{rule}{grid}")), count), expected);
        let rule: Rule = rule.parse().unwrap();
        prop_assert_eq!(rule.to_string().parse(), Ok(rule));
    }
}

/// Each cell takes the state of the one to its north, so everything moves down.
const FALLING: &str = "MAPAAD//w";

#[test]
fn a_rule_without_symmetry_gets_no_apgcode_and_no_speed() {
    let folder = Folder::with("a.rle", format!("rule = {FALLING}\n2o$o!"));
    let info = folder.run("info a.rle --json").json();
    let facts = json!([info["fate"], info["dx"], info["dy"], info["speed"], info["census"]]);
    assert_eq!(facts, json!(["spaceship", 0, 1, null, {"period-1 spaceship": 1}]));
}

/// Two cells with one between them are stable only because of their arrangement, not their number.
#[test]
fn a_proof_looks_at_where_the_neighbours_are() {
    let fate = |cells: &str| {
        let folder = Folder::with("a.rle", format!("rule = B2i/S012345678\n{cells}!"));
        let info = folder.run("info a.rle --json").json();
        json!([info["fate"], info["generation"], info["census"]])
    };
    assert_eq!(fate("o2$2bo"), json!(["still", 0, {"xs1_1": 2}]));
    assert_eq!(fate("obo"), json!(["still", 1, {"xs3_7": 1}]));
}

#[test]
fn a_format_that_cannot_hold_the_rule_says_so() {
    for format in ["life105", "life106", "cells", "binary"] {
        let outcome = Folder::new().run(&format!("run block 0 --rule tlife --format {format}"));
        outcome.fails(0, &["leaves out the rule, B3/S2-i34q"]);
        assert!(!outcome.stdout.lines().any(|line| line == "#N" || line.starts_with("#R")));
    }
}

#[test]
fn a_board_under_b0_opens_again_from_every_format() {
    for format in ["rle", "mc", "life105", "life106", "cells", "state", "binary", "stars"] {
        let folder = Folder::new();
        let saved = folder.run(&format!("run block 0 --size 4x4 --rule B0/S --format {format}"));
        let holds_rule = ["rle", "mc"].contains(&format);
        assert_eq!(saved.stderr.contains("leaves out the rule, B0/S"), !holds_rule, "{format}");
        let again = folder.answer("run - 0 --json", &saved.stdout).success();
        assert!(again.contains("\"population\":4"), "{format}");
    }
}

#[test]
fn the_ledger_keeps_a_long_rule_whole_and_its_table_stays_narrow() {
    let rule = format!("MAP{}A", "A".repeat(40) + &"Bc".repeat(22) + "/");
    let folder = Folder::new();
    folder.answer(&format!("play block --rule {rule}"), "Ada\n\n1\nn\n").success();
    assert_eq!(folder.records()[0]["rule"], rule);
    let table = folder.run("players").success();
    assert!(table.contains("MAPAAA") && table.lines().all(|line| line.len() <= 80), "{table}");
}
