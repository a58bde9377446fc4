//! The engine for the infinite plane: HashLife, with the grid engine as a fallback for chaos.
//!
//! | Module | Job |
//! |---|---|
//! | `jump` | The HashLife algorithm: one jump of a power of two generations |
//! | `leaf_stepper` | Its base case, in vector registers |
//! | `jump_policy` | How far to jump, and at what cost to give up |
//! | `grid_fallback` | Stepping the plane with the grid engine instead |
//! | `active_tiles`, `tile_marks` | A way to do that which skips more, for rules that are not Life-like |
//! | `growth_forecast` | Detecting chaos that is sure to outgrow the memory |
//!
//! A run is a series of jumps. Each has a budget, based on what the grid engine would cost instead.
//! A jump that runs out of budget or memory is abandoned, which is safe because the cells change
//! only when a jump ends.

mod active_tiles;
mod grid_fallback;
mod growth_forecast;
mod jump;
mod jump_policy;
mod leaf_stepper;
#[cfg(test)]
mod tests;
mod tile_marks;

use fearless_simd::Level;

use super::grid::circuit::CompiledRule;
use super::{Progress, Resources};
use crate::engine::board::{PlaneError, Quadtree, Rectangle, Rule};
use growth_forecast::{EARLY_GENERATIONS, GrowthForecast};
use jump::{HashLife, JumpError};
use jump_policy::{FIRST_JUMP, JumpPolicy};
use leaf_stepper::LeafStepper;

/// Work, in the time that the grid engine takes to step 64 cells: about a nanosecond.
type Cost = u64;

/// Garbage of fewer bytes than this is never worth collecting.
const SMALL_HEAP: u64 = 4 << 20;

/// Steps a plane, keeping what it has learnt of the pattern from one call to the next.
#[derive(Debug)]
pub(super) struct Stepper {
    pub(super) resources: Resources,
    policy: JumpPolicy,
    /// The size of the tree when it last had no garbage.
    live_bytes: Option<u64>,
}

impl Stepper {
    pub(super) fn new(resources: Resources) -> Self {
        Self { resources, policy: JumpPolicy::new(), live_bytes: None }
    }

    /// Steps `tree` `count` times, or fewer if cancelled or refused, and returns how many.
    /// The rule must not have B0.
    pub(super) fn advance(
        &mut self,
        tree: &mut Quadtree,
        rule: Rule,
        count: u64,
        progress: &Progress,
    ) -> (u64, Result<(), PlaneError>) {
        tree.set_max_memory(self.resources.max_memory);
        self.collect_garbage_if_large(tree, count);
        self.policy.start_run();
        let mut run = Run {
            stepper: self,
            tree,
            rule,
            compiled: CompiledRule::new(&rule),
            progress,
            count,
            done: 0,
            may_use_grid: true,
            has_shortened_jumps: false,
            growth: GrowthForecast::default(),
        };
        let outcome = run.finish();
        (run.done, outcome)
    }

    /// Cached results make long jumps fast, but a caller that takes short steps, perhaps for hours,
    /// should not fill the memory with them.
    fn collect_garbage_if_large(&mut self, tree: &mut Quadtree, count: u64) {
        let live_bytes = *self.live_bytes.get_or_insert(tree.heap_bytes());
        if tree.heap_bytes() > (SMALL_HEAP + 16 * live_bytes).saturating_mul(count.max(1)) {
            tree.collect_garbage();
            self.live_bytes = Some(tree.heap_bytes());
        }
    }
}

/// One call to [`Stepper::advance`].
struct Run<'a> {
    stepper: &'a mut Stepper,
    tree: &'a mut Quadtree,
    rule: Rule,
    compiled: CompiledRule,
    progress: &'a Progress,
    count: u64,
    done: u64,
    /// False once the grid fallback has failed.
    may_use_grid: bool,
    /// True once a jump has been too long for the memory.
    has_shortened_jumps: bool,
    growth: GrowthForecast,
}

impl Run<'_> {
    fn finish(&mut self) -> Result<(), PlaneError> {
        let mut collected_at = None;
        while self.left() > 0 && !self.progress.is_cancelled() {
            let jump = self.stepper.policy.next_jump(self.count, self.left());
            match self.jump(jump)? {
                None | Some(JumpError::Cancelled) => {}
                Some(JumpError::OverBudget) => self.step_on_grid(jump)?,
                Some(JumpError::OutOfMemory) => {
                    let is_first_try = collected_at.replace(self.done) != Some(self.done);
                    self.recover_memory(jump, is_first_try)?;
                }
            }
            self.progress.report(self.done);
        }
        Ok(())
    }

    fn left(&self) -> u64 {
        self.count - self.done
    }

    /// The bounds of the live cells, if the grid fallback could step them.
    fn area_for_grid(&self) -> Option<Rectangle> {
        let fits = |&area: &Rectangle| {
            grid_fallback::round_length(area, self.stepper.resources.max_memory).is_some()
        };
        self.tree.bounds().filter(|area| self.may_use_grid && fits(area))
    }

    /// Goes on by 2^`jump` generations, or says why not.
    fn jump(&mut self, jump: u32) -> Result<Option<JumpError>, PlaneError> {
        let (max_memory, bytes_before) =
            (self.stepper.resources.max_memory, self.tree.heap_bytes());
        let budget = self.area_for_grid().map_or(Cost::MAX, |area| {
            // A costly rule slows HashLife, while the fallback makes up for it by skipping more.
            let factor = self.compiled.relative_cost();
            let cost = |generations| grid_fallback::cost(area, generations) / factor;
            self.stepper.policy.budget(cost(1 << jump), cost(self.left()))
        });

        let leaves = LeafStepper::new(&self.compiled, Level::new());
        let (nodes, root) = self.tree.parts_mut();
        let mut hashlife = HashLife::new(nodes, leaves, budget, self.progress);
        let (outcome, spent) = (hashlife.jump(root, jump), hashlife.spent);
        self.stepper.policy.spend(spent, budget);
        match outcome {
            Ok(root) => self.tree.set_root(root)?,
            Err(halt) => return Ok(Some(halt)),
        }
        self.done += 1 << jump;
        // A late jump shows that the pattern is orderly, unless it had to be short to succeed.
        if self.done > EARLY_GENERATIONS && !self.has_shortened_jumps {
            self.growth = GrowthForecast::default();
        } else if self.left() > 16 * EARLY_GENERATIONS {
            self.growth.record(self.done, self.tree);
        }
        if self.tree.heap_bytes() - bytes_before < max_memory / 4 {
            self.stepper.policy.lengthen(jump, 1);
        }
        Ok(None)
    }

    /// Uses the grid engine instead of a jump, for long enough to repay the failed attempt.
    fn step_on_grid(&mut self, jump: u32) -> Result<(), PlaneError> {
        let end = self.done + self.left().min(4 << jump);
        while self.done < end && self.may_use_grid {
            let Self { rule, progress, done, .. } = *self;
            let resources = self.stepper.resources;
            let round = || grid_fallback::advance(self.tree, rule, end - done, resources, progress);
            match progress.counting_from(done, round) {
                Some(generations) => self.done += generations,
                None => self.may_use_grid = false,
            }
            if self.left() > self.done {
                let limit = resources.max_memory;
                self.growth.record(self.done, self.tree);
                if self.growth.refuses_early(self.tree, self.count, limit) {
                    return Err(PlaneError::ForecastTooLarge { limit });
                }
            }
        }
        self.stepper.policy.lengthen(jump, 2);
        Ok(())
    }

    /// After a jump has run out of memory, tries in turn: collecting garbage, shorter jumps and the
    /// grid engine. Fails if none helps, or on a forecast that the run cannot finish.
    fn recover_memory(&mut self, jump: u32, is_first_try: bool) -> Result<(), PlaneError> {
        let limit = self.stepper.resources.max_memory;
        self.tree.collect_garbage();
        if self.growth.refuses_once_full(self.tree, self.done, self.count, limit) {
            return Err(PlaneError::ForecastTooLarge { limit });
        }
        if self.stepper.policy.should_give_up_after_collecting(self.count - self.done) {
            return Err(PlaneError::ForecastTooSlow { limit });
        }
        self.has_shortened_jumps |= !is_first_try;
        if !is_first_try && !self.stepper.policy.shorten(jump) {
            if self.area_for_grid().is_none() {
                return Err(PlaneError::OutOfMemory { limit });
            }
            self.step_on_grid(FIRST_JUMP)?;
        }
        Ok(())
    }
}
