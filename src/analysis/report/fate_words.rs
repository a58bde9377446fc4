//! A fate in words: a headline, and a sentence or two that explain it.

use crate::{
    analysis::{Analysis, DEFAULT_LIMIT, Fate, Growth, Sample},
    board::{Motion, Point},
    text::number::{counted, grouped},
};

pub(super) fn headline(analysis: &Analysis) -> String {
    let Analysis { fate, generation, .. } = *analysis;
    if let Some(growth) = &analysis.growth {
        let verb = if growth.emits_only_spaceships { "emits" } else { "leaves" };
        return format!(
            "{growth}, which {verb} {} each period",
            super::list(&growth.output).join(" ")
        );
    }
    match (fate, generation) {
        (Fate::Unsettled, _) => format!("{fate} after {}", counted(generation, "generation")),
        (_, 0) => format!("{fate}, from the start"),
        (Fate::Extinct | Fate::Settled, _) => {
            format!("{fate} at generation {}", grouped(generation))
        }
        _ => format!("{fate}, from generation {}", grouped(generation)),
    }
}

pub(super) fn explanation(analysis: &Analysis) -> String {
    match analysis.fate {
        Fate::Extinct => "No cell is alive.".into(),
        Fate::Still => "No cell will ever change.".into(),
        Fate::Oscillator { period } => format!("The whole board repeats {}.", every(period)),
        Fate::Spaceship { period, dx, dy, .. } => {
            format!("It moves {} {}.", moves(Point::new(dy, dx)), every(period))
        }
        Fate::Settled => "Only objects that will never meet are left.".into(),
        Fate::Unsettled => analysis.growth.as_ref().map_or_else(|| unsettled(analysis), machine),
    }
}

fn machine(growth: &Growth) -> String {
    let Motion { shift, period } = growth.motion;
    let moves =
        if growth.is_gun() { String::new() } else { format!("moves {} and ", moves(shift)) };
    let (least, most) = growth.cells.clone().into_inner();
    let least = if least < most { format!("{} to ", grouped(least)) } else { String::new() };
    format!("It {moves}gains {least}{} {}, for ever.", counted(most, "cell"), every(period))
}

fn unsettled(analysis: &Analysis) -> String {
    let advice = match analysis.periods_ruled_out {
        None => "A higher --limit looks further.".into(),
        Some(period) => format!(
            "It is so large that the search was cut short, and may have missed a period over \
             {period}. A --limit over {} searches in full, which is slower.",
            grouped(DEFAULT_LIMIT)
        ),
    };
    let observed = observed_growth(&analysis.samples).unwrap_or_default();
    format!("{observed}It may settle later, or never. {advice}")
}

/// What the population did in the last two doublings of the generation, if it rose in both.
fn observed_growth(samples: &[Sample]) -> Option<String> {
    let last = samples.last()?;
    let at = |generation| samples.iter().rfind(|sample| sample.generation <= generation);
    let (quarter, half) = (at(last.generation / 4)?, at(last.generation / 2)?);
    // Less than a tenth more could be no more than a flicker.
    let gain = |from: &Sample, to: &Sample| {
        let gain = to.population.checked_sub(from.population)?;
        (gain > from.population / 10).then_some(gain as f64)
    };
    let manner = match gain(half, last)? / gain(quarter, half)? {
        1.8..2.2 => " at a steady rate",
        3.4..4.6 => " with the square of the generation",
        _ => "",
    };
    Some(format!(
        "It was seen to grow{manner}, from {} at generation {} to {}, but that is no proof. ",
        counted(quarter.population, "cell"),
        grouped(quarter.generation),
        grouped(last.population),
    ))
}

fn every(period: u64) -> String {
    match period {
        1 => "every generation".into(),
        _ => format!("every {} generations", grouped(period)),
    }
}

/// Such as `1 cell left and 1 cell down`.
fn moves(shift: Point) -> String {
    let along = |cells: i64, back, forth| {
        let way = if cells < 0 { back } else { forth };
        (cells != 0).then(|| format!("{} {way}", counted(cells.unsigned_abs(), "cell")))
    };
    let moves = [along(shift.col, "left", "right"), along(shift.row, "up", "down")];
    Vec::from_iter(moves.into_iter().flatten()).join(" and ")
}
