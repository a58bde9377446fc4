//! Guns, puffers and rakes: machines that repeat, and add the same objects in every period.

mod search;

use std::{fmt, ops::RangeInclusive};

use super::{
    Census,
    fate::{common_period, speed},
    objects::{Object, Streams},
};
use crate::{
    board::{Motion, Point, Rectangle, Rule},
    text::number::grouped,
};
pub(super) use search::GrowthWatch;
pub(crate) use search::find_growth;

/// The least and the most of a stream that a picture shows, in cells.
const STREAM_SHOWN: (u64, u64) = (16, 128);
const VIEW_MARGIN: u64 = 4;

/// A machine that is proved to run for ever. It displays as `a gun of period 30`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Growth {
    /// The machine's least period, and how far it moves in that time.
    pub(crate) motion: Motion,
    /// Such as `c/2 orthogonal`, if it moves and the rule treats all directions alike.
    speed: Option<String>,
    /// The cells gained in a period, which can depend on the objects' phases.
    pub(crate) cells: RangeInclusive<u64>,
    /// The objects added in a period.
    pub(crate) output: Census,
    /// Whether those are all spaceships.
    pub(crate) emits_only_spaceships: bool,
    /// The machine and the start of its streams, at the generation of the proof.
    pub(crate) view: Rectangle,
    /// The period of the machine together with any oscillators beside it.
    pub(crate) full_period: u64,
}

impl Growth {
    fn of(streams: &Streams, motion: Motion, rule: Rule) -> Option<Self> {
        let (machine, objects) = (streams.machine?, &streams.newest);
        let shown = (machine.longer_side() / 2).clamp(STREAM_SHOWN.0, STREAM_SHOWN.1) as i64;
        let view = objects.iter().fold(machine, |view, object| {
            let Point { row, col } = streams.direction_of(object);
            let length = row.abs().max(col.abs());
            view.union(machine.moved(Point::new(row * shown / length, col * shown / length)))
        });
        let periods = streams.companion_periods().chain([motion.period]);
        Some(Self {
            motion,
            speed: (motion.shift != Point::ORIGIN && rule.is_isotropic()).then(|| speed(motion)),
            cells: populations(objects),
            output: Census::of_objects(objects, rule),
            emits_only_spaceships: objects.iter().all(Object::is_spaceship),
            view: view.grown(VIEW_MARGIN),
            full_period: common_period(periods).unwrap_or(motion.period),
        })
    }

    pub(crate) fn is_gun(&self) -> bool {
        self.motion.shift == Point::ORIGIN
    }

    /// The word for this in JSON, where a rake is a puffer.
    pub(crate) fn kind(&self) -> &'static str {
        if self.is_gun() { "gun" } else { "puffer" }
    }
}

impl fmt::Display for Growth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let speed = self.speed.as_ref().map(|speed| format!("{speed} ")).unwrap_or_default();
        let kind = if self.emits_only_spaceships && !self.is_gun() { "rake" } else { self.kind() };
        write!(f, "a {speed}{kind} of period {}", grouped(self.motion.period))
    }
}

/// The fewest and the most cells that these objects have at one time.
fn populations(objects: &[Object]) -> RangeInclusive<u64> {
    const MAX_TIMES: u64 = 1 << 12;
    let period = common_period(objects.iter().map(|object| object.cycle.period()));
    let population = |time: u64| objects.iter().map(|o| o.population_at(time) as u64).sum();
    let times = 0..period.unwrap_or(MAX_TIMES).min(MAX_TIMES);
    let all: Vec<u64> = times.map(population).collect();
    all.iter().copied().min().unwrap_or(0)..=all.iter().copied().max().unwrap_or(0)
}
