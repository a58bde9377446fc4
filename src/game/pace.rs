//! Slows the generations down on a terminal, so that a person can see the board evolve, and
//! listens for the key that stops them.

use std::{
    ops::ControlFlow,
    time::{Duration, Instant},
};

use crate::terminal::{self, Prompter, keys};

/// The wait between the first two generations of a batch.
const FIRST_WAIT: Duration = Duration::from_millis(250);
/// After this many generations the waits are a quarter as long. However long the batch, they add up
/// to at most this many times the first, which is five seconds.
const SPEED_UP: u32 = 20;
const SHORTEST_WAIT: Duration = Duration::from_millis(1);
/// Looking at the keyboard takes longer than showing a small generation.
const LOOK_EVERY: Duration = Duration::from_millis(20);

/// The waits of one batch of generations.
pub(super) struct Pace {
    is_watched: bool,
    /// Whether the player has asked for no more waits.
    is_hurried: bool,
    shown: u32,
    looked_at: Instant,
}

impl Pace {
    /// Nobody waits for a pipe. Answers that were typed ahead must not be taken for keys.
    pub(super) fn new(prompter: &Prompter) -> Self {
        let is_watched = prompter.is_interactive()
            && terminal::screen_size().is_some()
            && !keys::has_typed_ahead();
        Self { is_watched, is_hurried: false, shown: 0, looked_at: Instant::now() }
    }

    /// Call this before each generation. Esc or `q` stops the batch, and any other key hurries it.
    pub(super) fn wait(&mut self) -> ControlFlow<()> {
        let shown = self.shown;
        self.shown = shown.saturating_add(1);
        if !self.is_watched || shown == 0 {
            return ControlFlow::Continue(());
        }
        let wait = wait_after(shown).filter(|_| !self.is_hurried);
        if wait.is_none() && self.looked_at.elapsed() < LOOK_EVERY {
            return ControlFlow::Continue(());
        }
        let pressed = keys::wait_for_keys(wait.unwrap_or_default());
        self.looked_at = Instant::now();
        self.is_hurried |= !pressed.is_empty();
        if pressed.into_iter().any(keys::is_stop) {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }
}

fn wait_after(shown: u32) -> Option<Duration> {
    let wait = FIRST_WAIT * SPEED_UP.pow(2) / SPEED_UP.saturating_add(shown).saturating_pow(2);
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
