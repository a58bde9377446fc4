//! Names an object after the built-in pattern that it matches, or else by its apgcode.

use std::{collections::HashMap, sync::OnceLock};

use super::apgcode::apgcode;
use crate::{
    analysis::objects::Cycle,
    board::{Boundary, Point, Rule},
    formats::{
        Overrides,
        patterns::{self, Kind},
    },
};

const KINDS: [Kind; 3] = [Kind::StillLife, Kind::Oscillator, Kind::Spaceship];

pub(super) fn name(cycle: &Cycle, rule: Rule) -> String {
    // An apgcode stands for all eight orientations, which only an isotropic rule treats alike.
    let code = if rule.is_isotropic() { apgcode(cycle) } else { kind_of(cycle) };
    match cycle.boundary {
        Boundary::Dead(_) => format!("{code} at the edge"),
        Boundary::Torus(_) => format!("{code} on this torus"),
        Boundary::Plane if rule == Rule::LIFE => {
            let kind =
                if cycle.shift == Point::ORIGIN { usize::from(cycle.period() > 1) } else { 2 };
            built_in_names(kind).get(&code).map_or(code, |&name| name.into())
        }
        Boundary::Plane => code,
    }
}

fn kind_of(cycle: &Cycle) -> String {
    match (cycle.period(), cycle.shift) {
        (1, Point::ORIGIN) => "still life".into(),
        (period, Point::ORIGIN) => format!("period-{period} oscillator"),
        (period, _) => format!("period-{period} spaceship"),
    }
}

/// The built-in patterns' names for one of the [`KINDS`], by apgcode, computed on first use.
fn built_in_names(kind: usize) -> &'static HashMap<String, &'static str> {
    static NAMES: [OnceLock<HashMap<String, &str>>; 3] = [const { OnceLock::new() }; 3];
    NAMES[kind].get_or_init(|| {
        let patterns = patterns::all().iter().filter(|pattern| pattern.kind == KINDS[kind]);
        let named = patterns.filter_map(|pattern| {
            let board = pattern.read(&Overrides::default()).ok()?.board;
            let cycle = Cycle::on_plane(&Vec::from_iter(board.live_points()), Rule::LIFE, 1024)?;
            Some((apgcode(&cycle), pattern.name))
        });
        named.collect()
    })
}
