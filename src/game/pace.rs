//! Slows the generations down on a terminal, so that a person can see the board evolve.

use std::time::Duration;

use crate::terminal::{self, Prompter};

/// The wait between the first two generations of a batch.
const FIRST_WAIT: Duration = Duration::from_millis(250);
/// After this many generations the waits are a quarter as long. However long the batch, they add up
/// to at most this many times the first, which is five seconds.
const SPEED_UP: u32 = 20;
const SHORTEST_WAIT: Duration = Duration::from_millis(1);

/// The waits of one batch of generations.
pub(super) struct Pace {
    /// How many generations have been shown, or `None` if there is no more waiting.
    shown: Option<u32>,
}

impl Pace {
    /// Nobody waits for a pipe. Answers that were typed ahead must not be taken for keys that skip.
    pub(super) fn new(prompter: &Prompter) -> Self {
        let is_watched = prompter.is_interactive() && terminal::screen_size().is_some();
        Self { shown: (is_watched && !terminal::has_typed_ahead()).then_some(0) }
    }

    /// Call this before each generation. Any key ends this wait and the rest of the batch's.
    pub(super) fn wait(&mut self) {
        self.shown = self.shown.and_then(|shown| {
            let goes_on = shown == 0 || wait_after(shown).is_some_and(terminal::wait_unless_key);
            goes_on.then_some(shown + 1)
        });
    }
}

fn wait_after(shown: u32) -> Option<Duration> {
    let wait = FIRST_WAIT * SPEED_UP.pow(2) / (SPEED_UP + shown).pow(2);
    (wait >= SHORTEST_WAIT).then_some(wait)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_batch_waits_for_a_few_seconds() {
        let total: Duration = (1..).map_while(wait_after).sum();
        assert!((3..5).contains(&total.as_secs()), "{total:?}");
    }
}
