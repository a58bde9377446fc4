//! The engine for the infinite plane: HashLife, which hands over to tiles where little repeats.
//!
//! | Module | Job |
//! |---|---|
//! | `jump` | The HashLife algorithm: one jump of a power of two generations |
//! | `leaf_stepper` | Its base case, in vector registers |
//! | `jump_policy` | How far to jump, what a jump may cost, and when to give up |
//! | `tile_round` | Stepping the plane with the tile engine instead |
//! | `growth_forecast` | Detecting chaos that is sure to outgrow the memory |
//!
//! A run is a series of jumps. Each has a budget, based on what the tiles would cost instead.
//! A jump that runs out of budget or memory is abandoned, which is safe because the cells change
//! only when a jump ends.

mod growth_forecast;
mod jump;
mod jump_policy;
mod leaf_stepper;
#[cfg(test)]
mod tests;
mod tile_round;

use fearless_simd::Level;

use self::{
    growth_forecast::{EARLY_GENERATIONS, GrowthForecast, TRIAL_WORK},
    jump::{HashLife, JumpError},
    jump_policy::{Budget, JumpPolicy},
    leaf_stepper::LeafStepper,
};
use super::{Cost, Progress, Resources, rules::CompiledRule};
use crate::board::{PlaneError, Quadtree, Rule};

/// Garbage of fewer bytes than this is never worth collecting.
const SMALL_HEAP: u64 = 4 << 20;

/// Steps a plane, keeping what it has learnt of the pattern from one call to the next.
#[derive(Debug)]
pub(super) struct Stepper {
    pub(super) resources: Resources,
    policy: JumpPolicy,
    budget: Budget,
    /// The size of the tree when it last had no garbage.
    live_bytes: Option<u64>,
    /// The work that is done before a forecast is trusted.
    trial_work: Cost,
}

impl Stepper {
    pub(super) fn new(resources: Resources) -> Self {
        Self {
            resources,
            policy: JumpPolicy::new(),
            budget: Budget::default(),
            live_bytes: None,
            trial_work: TRIAL_WORK,
        }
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
        let mut run = Stepping {
            stepper: self,
            tree,
            compiled: &CompiledRule::new(&rule),
            progress,
            count,
            done: 0,
            done_by_tiles: 0,
            may_use_tiles: true,
            has_shortened_jumps: false,
            growth: GrowthForecast::default(),
            work: 0,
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
struct Stepping<'a> {
    stepper: &'a mut Stepper,
    tree: &'a mut Quadtree,
    compiled: &'a CompiledRule,
    progress: &'a Progress,
    count: u64,
    done: u64,
    done_by_tiles: u64,
    /// False once a round has been dropped, for lack of memory or on cancelling.
    may_use_tiles: bool,
    /// True once a jump has been too long for the memory.
    has_shortened_jumps: bool,
    growth: GrowthForecast,
    /// What HashLife and the tiles have spent in this call.
    work: Cost,
}

impl Stepping<'_> {
    fn finish(&mut self) -> Result<(), PlaneError> {
        let mut collected_at = None;
        while self.left() > 0 && !self.progress.is_cancelled() {
            let is_behind = self.may_use_tiles && self.stepper.budget.is_behind();
            let jump = self.stepper.policy.next_jump(self.count, self.left(), is_behind);
            match self.jump(jump)? {
                None | Some(JumpError::Cancelled) => {}
                Some(JumpError::OverBudget) => self.try_tiles(jump)?,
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

    fn may_trust_forecast(&self) -> bool {
        self.work > self.stepper.trial_work
    }

    /// Goes on by 2^`jump` generations, or says why not.
    fn jump(&mut self, jump: u32) -> Result<Option<JumpError>, PlaneError> {
        let (max_memory, bytes_before) =
            (self.stepper.resources.max_memory, self.tree.heap_bytes());
        let budget = match self.may_use_tiles && self.left() >= tile_round::MIN_GENERATIONS {
            true => self.stepper.budget.for_jump(1 << jump, self.left()),
            false => Cost::MAX,
        };
        let leaves = LeafStepper::new(self.compiled, Level::new());
        let (nodes, root) = self.tree.parts_mut();
        let mut hashlife = HashLife::new(nodes, leaves, budget, self.progress);
        let (outcome, spent) = (hashlife.jump(root, jump), hashlife.spent);
        self.work += spent;
        self.stepper.policy.spend(spent);
        self.stepper.budget.spend(spent, if outcome.is_ok() { 1 << jump } else { 0 });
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
            self.stepper.policy.lengthen(jump);
        }
        Ok(None)
    }

    /// After a jump has run out of memory, tries in turn: collecting garbage, shorter jumps and the
    /// tiles. Fails if none helps, or on a forecast that the run cannot finish.
    fn recover_memory(&mut self, jump: u32, is_first_try: bool) -> Result<(), PlaneError> {
        let limit = self.stepper.resources.max_memory;
        self.tree.collect_garbage();
        if self.may_trust_forecast()
            && self.growth.refuses_once_full(self.tree, self.done, self.count, limit)
        {
            return Err(PlaneError::ForecastTooLarge { limit });
        }
        if self.stepper.policy.should_give_up_after_collecting(self.count - self.done) {
            return Err(PlaneError::ForecastTooSlow { limit });
        }
        self.has_shortened_jumps |= !is_first_try;
        if !is_first_try && !self.stepper.policy.shorten(jump) {
            if !self.may_use_tiles {
                return Err(PlaneError::OutOfMemory { limit });
            }
            self.use_tiles()?;
        }
        Ok(())
    }
}
