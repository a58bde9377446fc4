//! The engine for the infinite plane.

mod hashlife;
mod leaves;
#[cfg(test)]
mod tests;

use super::{Progress, Resources, StepError};
use crate::board::{PlaneError, Quadtree, Rule};
use hashlife::{Halt, HashLife};

/// Garbage below this many bytes is not worth collecting.
const SMALL_HEAP: u64 = 4 << 20;

/// Steps a plane.
#[derive(Debug)]
pub(super) struct Stepper {
    max_memory: u64,
    live_bytes: Option<u64>,
}

impl Stepper {
    pub(super) fn new(resources: Resources) -> Self {
        Self { max_memory: resources.max_memory, live_bytes: None }
    }

    /// Steps `tree` until `done` is `count`, or less if cancelled or refused.
    pub(super) fn advance(
        &mut self,
        tree: &mut Quadtree,
        rule: Rule,
        count: u64,
        done: &mut u64,
        progress: &Progress,
    ) -> Result<(), StepError> {
        if rule.fills_the_void() {
            return Err(StepError::FillsThePlane(rule));
        }
        tree.set_max_memory(self.max_memory);
        let live_bytes = *self.live_bytes.get_or_insert(tree.heap_bytes());
        if tree.heap_bytes() > (SMALL_HEAP + 4 * live_bytes).saturating_mul(count.max(1)) {
            tree.collect_garbage();
            self.live_bytes = Some(tree.heap_bytes());
        }
        let (mut longest, mut is_clean) = (63, false);
        while *done < count && !progress.is_cancelled() {
            let jump = (count - *done).ilog2().min(longest);
            let (nodes, root) = tree.parts_mut();
            match HashLife::new(nodes, rule, progress).jump(root, jump) {
                Ok(root) => {
                    tree.set_root(root)?;
                    *done += 1 << jump;
                    progress.report(*done);
                    is_clean = false;
                }
                Err(Halt::Cancelled) => break,
                Err(Halt::Full) if is_clean && jump == 0 => {
                    return Err(PlaneError::OutOfMemory { limit: self.max_memory }.into());
                }
                Err(Halt::Full) => {
                    if is_clean {
                        longest = jump / 2;
                    }
                    tree.collect_garbage();
                    is_clean = true;
                }
            }
        }
        Ok(())
    }
}
