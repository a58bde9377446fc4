//! Guns, puffers and rakes: machines that repeat, and add the same objects in every period.

use std::{fmt, ops::RangeInclusive};

use super::{
    Census, common_period,
    compare::extent,
    objects::{Budget, OBSERVE_EVERY, Object, OverBudget, Streams, busiest_place},
    replay::{Replay, Stopped, prime_factors},
    speed,
};
use crate::{
    board::{Board, Edges, Grid, Motion, Point, Rectangle, Rule},
    engine::{Progress, Resources},
    text::number::grouped,
};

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

// Guesses a machine's period and shift, and has each good guess proved.
//
// It takes the cells around the busiest place on the board, and steps on until they appear again.
// Part of a machine may repeat sooner than the whole, so a guess is tried only if it accounts for
// more of the board than any before it.

const MAX_PERIOD: u64 = 1024;
const FIRST_SEARCH: u64 = 128;
const MAX_POPULATION: u128 = 1 << 17;
/// The cells that are looked for: how far around the busiest place, and how many at most.
const LANDMARK_MARGIN: u64 = 8;
const MAX_LANDMARK_CELLS: usize = 200;
/// A guess is first tried on about this many cells, and may miss this many more than the best did.
const SAMPLE: usize = 256;
const SAMPLE_SLACK: usize = 8;
/// For all the guesses and proofs of one search.
const BUDGET: u64 = 1 << 26;

/// Follows a run, and searches it for a machine each time that the generation doubles.
#[derive(Default)]
pub(in crate::analysis) struct GrowthWatch {
    /// The population and the extent at the last power of two.
    earlier: (u128, u64),
}

impl GrowthWatch {
    /// Call this at every power of two, and at the last generation.
    pub(in crate::analysis) fn check(
        &mut self,
        replay: Replay,
        generation: u64,
        board: &Board,
        is_last: bool,
    ) -> Result<Option<Growth>, Stopped> {
        if board.edges() != Edges::None || !(is_last || generation.is_power_of_two()) {
            return Ok(None);
        }
        let now = (board.population(), extent(board));
        let (population, extent) = std::mem::replace(&mut self.earlier, now);
        // A machine's population at most doubles with the generation, where a breeder's quadruples.
        let may_be_machine = (now.0 > population || now.1 > extent) && now.0 / 3 < population;
        if generation < FIRST_SEARCH || now.0 > MAX_POPULATION || !(may_be_machine || is_last) {
            return Ok(None);
        }
        let cells = &board.live_points().collect::<Vec<_>>();
        let mut search =
            Search { replay, board, cells, budget: Budget::new(BUDGET, replay.engines) };
        match search.run(MAX_PERIOD.min(if is_last { generation } else { generation / 4 })) {
            Ok(growth) => Ok(growth),
            Err(Halt::OverBudget) => Ok(None),
            Err(Halt::Stopped(stopped)) => Err(stopped),
        }
    }
}

/// The machine that `start` becomes within `limit` generations, if that can be proved.
/// This is quicker than finding its whole fate.
pub(crate) fn find_growth(start: &Board, limit: u64, resources: Resources) -> Option<Growth> {
    let (engines, mut watch) = (&Progress::default(), GrowthWatch::default());
    let replay = Replay::new(start, resources, engines);
    let mut run = replay.run_from(start).ok()?;
    while run.number() < limit {
        let count = run.number().max(FIRST_SEARCH / 2).min(limit - run.number());
        run.advance(count).ok()?;
        let growth =
            watch.check(replay.holding(1), run.number(), run.board(), run.number() == limit);
        if let Some(growth) = growth.ok()? {
            return Some(growth);
        }
    }
    None
}

/// Why a search ended with no answer.
enum Halt {
    OverBudget,
    Stopped(Stopped),
}

impl From<OverBudget> for Halt {
    fn from(_: OverBudget) -> Self {
        Self::OverBudget
    }
}

impl From<Stopped> for Halt {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

struct Search<'a> {
    replay: Replay<'a>,
    board: &'a Board,
    cells: &'a [Point],
    budget: Budget<'a>,
}

impl Search<'_> {
    fn run(&mut self, max_period: u64) -> Result<Option<Growth>, Halt> {
        let Some(place) = busiest_place(self.cells, self.board.rule(), &mut self.budget)? else {
            return Ok(None);
        };
        let around = place.grown(LANDMARK_MARGIN);
        let landmark = self.cells.iter().copied().filter(|&cell| around.contains(cell));
        let landmark: Vec<Point> = landmark.take(MAX_LANDMARK_CELLS).collect();

        let mut run = self.replay.run_from(self.board)?;
        self.replay = self.replay.holding(1);
        let sample = self.cells.iter().copied().step_by(self.cells.len().div_ceil(SAMPLE));
        let sample: Vec<Point> = sample.collect();
        // Leftovers may be most of the board, but a guess that fits under a quarter of it is chance.
        let (mut fewest_missing, mut missing_of_sample) =
            (self.cells.len() * 3 / 4, sample.len() * 3 / 4);
        for period in 1..=max_period {
            self.replay.advance(&mut run, 1)?;
            let (later, mut best) = (run.board(), None);
            for shift in sightings(&landmark, later, period) {
                let mut count_missing = |cells: &[Point]| {
                    let moved = cells.iter().map(|&cell| cell + shift);
                    let missing = moved.filter(|cell| !later.is_alive(cell.row, cell.col));
                    self.budget.spend(cells.len()).map(|()| missing.count())
                };
                let of_sample = count_missing(&sample)?;
                if of_sample <= missing_of_sample + SAMPLE_SLACK {
                    let missing = count_missing(self.cells)?;
                    if missing < fewest_missing {
                        (fewest_missing, missing_of_sample) = (missing, of_sample);
                        best = Some(Motion { shift, period });
                    }
                }
            }
            if let Some(growth) =
                best.map(|motion| self.prove(motion, later)).transpose()?.flatten()
            {
                return self.with_least_period(growth).map(Some);
            }
        }
        Ok(None)
    }

    /// `later` is the board after one period.
    fn prove(&mut self, motion: Motion, later: &Board) -> Result<Option<Growth>, Halt> {
        let next: Vec<Point> = later.live_points().map(|cell| cell - motion.shift).collect();
        let rule = self.board.rule();
        let Some(mut streams) = Streams::find(self.cells, &next, motion, rule, &mut self.budget)?
        else {
            return Ok(None);
        };
        let mut run = self.replay.run_from(self.board)?;
        while run.number() < motion.period {
            self.budget.spend(self.cells.len())?;
            streams.observe(run.number(), run.board().live_points());
            self.replay.advance(&mut run, OBSERVE_EVERY)?;
        }
        let is_endless = streams.is_endless(&mut self.budget)?;
        Ok(is_endless.then(|| Growth::of(&streams, motion, rule)).flatten())
    }

    /// A multiple of the period can be guessed first, when leftovers happen to match it better.
    fn with_least_period(&mut self, mut growth: Growth) -> Result<Growth, Halt> {
        self.budget = Budget::new(u64::MAX, self.replay.engines);
        for factor in prime_factors(growth.motion.period) {
            let Motion { shift, period } = growth.motion;
            if shift.row % factor as i64 == 0 && shift.col % factor as i64 == 0 {
                let period = period / factor;
                let shorter = Motion { shift: growth.motion.after(period), period };
                let later = self.replay.later(self.board, period)?;
                growth = self.prove(shorter, &later)?.unwrap_or(growth);
            }
        }
        Ok(growth)
    }
}

/// The shifts, of up to `reach` cells, at which every cell of `landmark` is alive on `board`.
fn sightings(landmark: &[Point], board: &Board, reach: u64) -> Vec<Point> {
    let first = landmark[0];
    let area = Rectangle::from(first).grown(reach);
    let area = board.bounds().and_then(|bounds| bounds.intersection(area));
    let grid = area.and_then(|area| Grid::new(area.size().ok()?).ok());
    let (Some(area), Some(mut grid)) = (area, grid) else { return Vec::new() };
    board.copy_window(area.top, area.left, &mut grid);
    let window = Board::bounded(grid, false, board.rule());
    let is_alive = |cell: Point| match area.contains(cell) {
        true => window.is_alive(cell.row - area.top, cell.col - area.left),
        false => board.is_alive(cell.row, cell.col),
    };
    let shifts = window.live_points().map(|cell| cell + area.top_left() - first);
    shifts.filter(|&shift| landmark[1..].iter().all(|&cell| is_alive(cell + shift))).collect()
}
