//! A plane that holds nothing but objects which will never meet.

use super::{
    Habitat, Object,
    cells::Cell,
    effort::Effort,
    grouping::Grouping,
    inventory::Search,
    laboratory::Laboratory,
    meeting::{FOR_EVER, Traffic},
};
use crate::{
    analysis::fate::common_period,
    engine::{
        Progress,
        board::{Board, Rule},
    },
};

/// The periods that an object is tried for, at least and at most.
const PERIODS: (u64, u64) = (16, 1024);
const EFFORT: u64 = 1 << 30;

/// The objects of a settled plane, which tell every later generation of it.
pub(in crate::analysis) struct Settlement {
    objects: Vec<Object>,
    rule: Rule,
}

impl Settlement {
    /// `None` unless it is proved, with objects of about `longest_period` at most.
    pub(in crate::analysis) fn of(
        board: &Board,
        longest_period: u64,
        progress: &Progress,
    ) -> Option<Self> {
        if board.population() > Search::THOROUGH.most_cells {
            return None;
        }
        let cells: Vec<Cell> = board.live_cells().collect();
        let laboratory =
            Laboratory::new(board.rule(), Habitat::Open, Effort::new(EFFORT, progress));
        let longest_period = longest_period.clamp(PERIODS.0, PERIODS.1);
        let mut grouping = Grouping::new(&cells, laboratory, longest_period).ok()?;
        let is_settled = grouping.is_all_objects(&FOR_EVER).ok()?;
        is_settled.then(|| Self { objects: grouping.undisturbed_objects(), rule: board.rule() })
    }

    pub(in crate::analysis) fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// If all the objects keep pace, the generations in which they come round together.
    pub(in crate::analysis) fn shared_period(&self) -> Option<u64> {
        let keeps_pace = |pair: &[Object]| pair[0].relative_velocity(&pair[1]) == (0, 0);
        let periods = self.objects.iter().map(|object| object.cycle.period());
        common_period(periods).filter(|_| self.objects.windows(2).all(keeps_pace))
    }

    /// How many generations, up to `most`, the objects can be run backwards without meeting.
    ///
    /// `None` if cancelled.
    pub(in crate::analysis) fn peace(&self, most: u64, progress: &Progress) -> Option<u64> {
        let mut effort = Effort::new(u64::MAX, progress);
        let traffic = Traffic::new(&self.objects, self.rule, Habitat::Open);
        (0..self.objects.len()).try_fold(most, |peace, number| {
            let meeting = traffic.in_passing(number, -i128::from(peace)..=-1, &mut effort).ok()?;
            Some(meeting.map_or(peace, |meeting| (-meeting.time - 1) as u64))
        })
    }

    /// Whether `board` is these objects as they were so many generations `ago`.
    pub(in crate::analysis) fn was(&self, board: &Board, ago: u64) -> bool {
        let then = self.objects.iter().flat_map(|object| object.cells_at(-i128::from(ago)));
        let mut cells: Vec<Cell> = then.collect();
        cells.len() as u128 == board.population() && {
            cells.sort_unstable();
            board.live_cells().eq(cells)
        }
    }
}
