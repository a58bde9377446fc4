//! Shows a progress bar for work that turns out to take more than a second.

use std::{
    io,
    sync::mpsc::{self, Receiver, RecvTimeoutError::Timeout},
    thread,
    time::Duration,
};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::{engine::Progress, terminal};

const SHOW_AFTER: Duration = Duration::from_secs(1);
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);
/// The count may stand still through one long jump, so the spinner and the clock show the work.
const TEMPLATE: &str = "{spinner} {elapsed}  Generation {human_pos} [{wide_bar}] {percent}%{msg}";

/// Does `work`, which reports how many of `total` generations it has done.
pub(crate) fn with_progress_bar<T>(total: u64, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    if !terminal::is_ansi_terminal(&io::stderr()) {
        return work(progress);
    }
    thread::scope(|scope| {
        // Dropping the sender tells the bar that the work has finished.
        let (_sender, finished) = mpsc::channel();
        // If the thread cannot start, the work goes on without a bar.
        let _ =
            thread::Builder::new().spawn_scoped(scope, move || show(total, progress, &finished));
        work(progress)
    })
}

fn show(total: u64, progress: &Progress, finished: &Receiver<()>) {
    if finished.recv_timeout(SHOW_AFTER) != Err(Timeout) {
        return;
    }
    let style =
        ProgressStyle::with_template(TEMPLATE).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(total)
        .with_style(style.progress_chars("=> ").tick_chars("|/-\\ "))
        .with_elapsed(SHOW_AFTER)
        .with_position(progress.done());
    bar.reset_eta();
    while finished.recv_timeout(REDRAW_INTERVAL) == Err(Timeout) {
        bar.set_position(progress.done());
        if progress.done() > 0 {
            bar.set_message(format!(", about {} left", HumanDuration(bar.eta())));
        }
        bar.tick();
    }
    bar.finish_and_clear();
}
