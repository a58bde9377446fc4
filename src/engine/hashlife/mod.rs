//! The engine for the infinite plane: HashLife, which hands chaos over to the packed engine.
//!
//! | Module | Job |
//! |---|---|
//! | `hashlife` | One jump of a power of two generations |
//! | `leaves` | The smallest squares of a jump, in vector registers |
//! | `burst` | Some generations on a grid, by the packed engine |
//! | `growth` | Noticing chaos that must outgrow the memory |
//! | `pace` | How far to jump, and how hard to try |
//!
//! A run is a series of jumps. Each has a budget, set by what bursts would cost instead, and a jump
//! that runs out of budget or memory is simply given up: until it ends, the cells are untouched.

mod burst;
mod growth;
mod hashlife;
mod leaves;
mod pace;
#[cfg(test)]
mod tests;

use fearless_simd::Level;

use super::{Progress, Resources, StepError};
use crate::engine::board::{PlaneError, Quadtree, Rectangle, Rule};
use growth::{Growth, YOUNG};
use hashlife::{Halt, HashLife};
use leaves::LeafStepper;
use pace::{FIRST_JUMP, Pace};

/// Work, in the time that the packed engine takes to step 64 cells: about a nanosecond.
type Cost = u64;

/// Garbage of fewer bytes than this is never worth collecting.
const SMALL_HEAP: u64 = 4 << 20;

/// Steps a plane, keeping what it has learnt of the pattern from one call to the next.
#[derive(Debug)]
pub(super) struct Stepper {
    resources: Resources,
    pace: Pace,
    /// The size of the tree when it last had no garbage.
    live_bytes: Option<u64>,
}

impl Stepper {
    pub(super) fn new(resources: Resources) -> Self {
        Self { resources, pace: Pace::new(), live_bytes: None }
    }

    /// Steps `tree` `count` times, or fewer if cancelled or refused, and returns how many.
    pub(super) fn advance(
        &mut self,
        tree: &mut Quadtree,
        rule: Rule,
        count: u64,
        progress: &Progress,
    ) -> (u64, Result<(), StepError>) {
        if rule.has_b0() {
            return (0, Err(StepError::FillsThePlane(rule)));
        }
        tree.set_max_memory(self.resources.max_memory);
        self.tidy(tree, count);
        self.pace.start_run();
        let mut run = Run {
            stepper: self,
            tree,
            rule,
            progress,
            count,
            done: 0,
            may_burst: true,
            growth: Growth::default(),
        };
        let outcome = run.finish();
        (run.done, outcome.map_err(StepError::from))
    }

    /// Remembered futures make long jumps fast, but whoever takes short steps, perhaps for hours,
    /// should not fill the memory with them.
    fn tidy(&mut self, tree: &mut Quadtree, count: u64) {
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
    progress: &'a Progress,
    count: u64,
    done: u64,
    /// False once a burst has failed.
    may_burst: bool,
    growth: Growth,
}

impl Run<'_> {
    fn finish(&mut self) -> Result<(), PlaneError> {
        let mut collected_at = None;
        while self.left() > 0 && !self.progress.is_cancelled() {
            let jump = self.stepper.pace.next_jump(self.count, self.left());
            match self.jump(jump)? {
                None | Some(Halt::Cancelled) => {}
                Some(Halt::OverBudget) => self.bursts(jump)?,
                Some(Halt::Full) => {
                    let is_first_try = collected_at.replace(self.done) != Some(self.done);
                    self.make_room(jump, is_first_try)?;
                }
            }
            self.progress.report(self.done);
        }
        Ok(())
    }

    fn left(&self) -> u64 {
        self.count - self.done
    }

    /// The bounds of the cells, if bursts could step them.
    fn area_for_bursts(&self) -> Option<Rectangle> {
        let fits =
            |&area: &Rectangle| burst::length(area, self.stepper.resources.max_memory).is_some();
        self.tree.bounds().filter(|area| self.may_burst && fits(area))
    }

    /// Goes on by 2^`jump` generations, or says why not.
    fn jump(&mut self, jump: u32) -> Result<Option<Halt>, PlaneError> {
        let (max_memory, bytes_before) =
            (self.stepper.resources.max_memory, self.tree.heap_bytes());
        let budget = self.area_for_bursts().map_or(Cost::MAX, |area| {
            self.stepper.pace.budget(burst::cost(area, 1 << jump), burst::cost(area, self.left()))
        });

        let leaves = LeafStepper::new(self.rule, Level::new());
        let (nodes, root) = self.tree.parts_mut();
        let mut hashlife = HashLife::new(nodes, leaves, budget, self.progress);
        let (outcome, spent) = (hashlife.jump(root, jump), hashlife.spent());
        self.stepper.pace.spend(spent, budget);
        match outcome {
            Ok(root) => self.tree.set_root(root)?,
            Err(halt) => return Ok(Some(halt)),
        }
        self.done += 1 << jump;
        if self.done > YOUNG {
            self.growth = Growth::default();
        } else if self.left() > 16 * YOUNG {
            self.growth.note(self.done, self.tree.population());
        }
        if self.tree.heap_bytes() - bytes_before < max_memory / 4 {
            self.stepper.pace.lengthen(jump, 1);
        }
        Ok(None)
    }

    /// Goes on by bursts instead of a jump, and far enough to make up for having tried it.
    fn bursts(&mut self, jump: u32) -> Result<(), PlaneError> {
        let end = self.done + self.left().min(4 << jump);
        while self.done < end && self.may_burst {
            let Self { rule, progress, done, .. } = *self;
            let resources = self.stepper.resources;
            let burst = || burst::advance(self.tree, rule, end - done, resources, progress);
            match progress.counting_from(done, burst) {
                Some(generations) => self.done += generations,
                None => self.may_burst = false,
            }
            if self.left() > self.done {
                let (population, limit) = (self.tree.population(), resources.max_memory);
                self.growth.note(self.done, population);
                if self.growth.is_hopeless(population, self.count, limit) {
                    return Err(PlaneError::OutOfMemory { limit });
                }
            }
        }
        self.stepper.pace.lengthen(jump, 2);
        Ok(())
    }

    /// After a jump has run out of memory: collects the garbage, or else takes shorter jumps, or
    /// else bursts. Refuses when none of that helps, or the end could never be reached.
    fn make_room(&mut self, jump: u32, is_first_try: bool) -> Result<(), PlaneError> {
        let refusal = Err(PlaneError::OutOfMemory { limit: self.stepper.resources.max_memory });
        self.tree.collect_garbage();
        if self.stepper.pace.is_hopeless_after_collecting(self.count - self.done) {
            return refusal;
        }
        if !is_first_try && !self.stepper.pace.shorten(jump) {
            if self.area_for_bursts().is_none() {
                return refusal;
            }
            self.bursts(FIRST_JUMP)?;
        }
        Ok(())
    }
}
