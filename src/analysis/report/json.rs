//! The report of `life info --json`.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use crate::{
    analysis::{Analysis, Fate},
    board::{Board, Rectangle},
};

#[derive(Serialize)]
struct Report<'a> {
    fate: &'static str,
    generation: u64,
    period: Option<u64>,
    dx: Option<i64>,
    dy: Option<i64>,
    population: u128,
    #[serde(serialize_with = "as_object")]
    census: &'a [(String, u64)],
    /// The live cells that the census leaves out.
    other_cells: u128,
    speed: Option<String>,
    growth: Option<GrowthReport>,
    rows: u64,
    cols: u64,
    edges: &'static str,
    rule: String,
    initial_population: u128,
}

#[derive(Serialize)]
struct GrowthReport {
    kind: &'static str,
    period: u64,
    cells: u64,
}

/// Writes one line of JSON. On the plane, the size is that of the pattern at the start.
pub(crate) fn write_fate_json(
    mut out: impl Write,
    start: &Board,
    analysis: &Analysis,
) -> io::Result<()> {
    let Analysis { fate, generation, population, ref census, .. } = *analysis;
    let (dx, dy) = match fate {
        Fate::Spaceship { dx, dy, .. } => (Some(dx), Some(dy)),
        _ => (None, None),
    };
    let extent = start.boundary().rectangle().or_else(|| start.bounds());
    let report = Report {
        fate: fate.name(),
        generation,
        period: fate.period(),
        dx,
        dy,
        population,
        census: &census.objects,
        other_cells: census.changing + census.unnamed,
        speed: fate.speed(),
        growth: analysis.growth.as_ref().map(|growth| GrowthReport {
            kind: growth.kind(),
            period: growth.motion.period,
            cells: *growth.cells.start(),
        }),
        rows: extent.map_or(0, Rectangle::rows),
        cols: extent.map_or(0, Rectangle::cols),
        edges: start.edges().name(),
        rule: start.rule().to_string(),
        initial_population: start.population(),
    };
    writeln!(out, "{}", serde_json::to_string(&report)?)
}

fn as_object<S: Serializer>(counts: &[(String, u64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(counts.iter().map(|(name, count)| (name, count)))
}
