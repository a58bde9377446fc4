//! Works out the frames of `life run --loop`: one period, after which the picture is as it began.

use super::{GifCamera, ImageError};
use crate::{
    analysis::{AnalysisError, DEFAULT_LIMIT, Fate, Growth, analyse_while_small},
    board::{Board, Motion, Point, Rectangle, Size},
    engine::{Generations, Resources},
    terminal::progress_bar::with_progress_bar,
    text::number::grouped,
};

/// A pattern on the plane is given up on when it has doubled and gained this many cells besides.
/// It is then too large to be proved a gun or a puffer, and chaos would take hours to run.
const MAX_CELLS_GAINED: u128 = 1 << 17;

/// Why a board makes no loop.
#[derive(Debug, thiserror::Error)]
pub(crate) enum LoopError {
    #[error("the board dies out at generation {0}, so it has no loop. Give N in place of --loop")]
    Extinct(u64),
    #[error(
        "the board settles at generation {0} into objects that fly apart, so it has no loop. Give N in place of --loop"
    )]
    Settled(u64),
    #[error(
        "the board was not found to repeat, or to be a gun or a puffer, in {} generations. Give N in place of --loop",
        grouped(*.0)
    )]
    Unsettled(u64),
    #[error("what the pattern left at its start never leaves the picture. Use a smaller --window")]
    NeverClear,
    #[error("--every must divide the period, which is {0}, or the loop would jump")]
    Uneven(u64),
}

/// One period of a board.
pub(super) struct Loop {
    /// At the first frame.
    pub(super) run: Generations,
    pub(super) period: u64,
    pub(super) camera: GifCamera,
}

impl Loop {
    pub(super) fn of(
        start: Board,
        window: Option<Size>,
        resources: Resources,
    ) -> Result<Self, ImageError> {
        let max_population = match start.size() {
            None => 2 * start.population() + MAX_CELLS_GAINED,
            Some(_) => u128::MAX,
        };
        let analysis = with_progress_bar(DEFAULT_LIMIT, |progress| {
            analyse_while_small(&start, DEFAULT_LIMIT, max_population, resources, progress)
        })?;
        let motion = match (analysis.fate, &analysis.growth) {
            (_, Some(growth)) => growth.motion,
            (Fate::Still, _) => Motion::STILL,
            (Fate::Oscillator { period }, _) => Motion { shift: Point::ORIGIN, period },
            (Fate::Spaceship { period, dx, dy, .. }, _) => {
                Motion { shift: Point::new(dy, dx), period }
            }
            (Fate::Extinct, _) => return Err(LoopError::Extinct(analysis.generation).into()),
            (Fate::Settled, _) => return Err(LoopError::Settled(analysis.generation).into()),
            (Fate::Unsettled, _) => return Err(LoopError::Unsettled(analysis.generation).into()),
        };
        let mut run = Generations::new(start, resources);
        run.advance(analysis.generation)?;
        match analysis.growth {
            Some(growth) => Self::of_machine(run, &growth, window, resources),
            None => {
                Ok(Self { run, period: motion.period, camera: GifCamera { view: None, motion } })
            }
        }
    }

    /// Runs a gun or a puffer on until its streams reach out of the picture, and its leftovers
    /// have gone.
    fn of_machine(
        mut run: Generations,
        growth: &Growth,
        window: Option<Size>,
        resources: Resources,
    ) -> Result<Self, ImageError> {
        const MAX_DOUBLINGS: u32 = 20;
        let (motion, proved) = (growth.motion, run.number());
        let view = window.map_or(growth.view, |size| growth.view.resized(size));
        for doublings in 0..MAX_DOUBLINGS {
            let view = view.moved(motion.after(run.number() - proved));
            // An oscillator beside the machine lengthens the loop only if it is in the picture.
            for period in [motion.period, growth.full_period] {
                let copy = run.board().try_clone(resources.max_memory, 0);
                let mut later = Generations::new(copy.map_err(AnalysisError::from)?, resources);
                later.advance(period)?;
                let next = view.moved(motion.after(period));
                if cells_in(run.board(), view).eq(cells_in(later.board(), next)) {
                    return Ok(Self {
                        run,
                        period,
                        camera: GifCamera { view: Some(view), motion },
                    });
                }
            }
            run.advance(motion.period << doublings)?;
        }
        Err(LoopError::NeverClear.into())
    }
}

/// The live cells in `view` or at its border, where a moving camera shows a part of them.
fn cells_in(board: &Board, view: Rectangle) -> impl Iterator<Item = Point> {
    let shown = board.live_points().filter(move |&cell| view.grown(1).contains(cell));
    shown.map(move |cell| cell - view.top_left())
}
