//! Computes the generation that the viewer wants, and cancels a job that is no longer wanted.

use std::{
    io,
    sync::Arc,
    time::{Duration, Instant},
};

use super::{
    checkpoints::{Checkpoints, JumpProgress},
    task::Task,
};
use crate::viewer::{
    snapshot::Snapshot,
    state::{ActionError, Viewer},
};

/// How long a jump runs before its progress is shown, and how often that is updated.
const REPORT_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Debug, Default)]
pub(super) struct StepWorker {
    /// `None` while a job is using them.
    checkpoints: Option<Checkpoints>,
    pub(super) job: Option<Job>,
}

#[derive(Debug)]
pub(super) struct Job {
    start: Snapshot,
    target: u64,
    progress: Arc<JumpProgress>,
    last_report: Instant,
    task: Task<(Checkpoints, Result<Option<Snapshot>, ActionError>)>,
}

impl StepWorker {
    /// Waits up to `timeout` for the engine. Returns whether the viewer has changed.
    ///
    /// Other workers may be using `reserved` bytes.
    pub(super) fn poll(
        &mut self,
        viewer: &mut Viewer,
        reserved: u64,
        timeout: Duration,
    ) -> io::Result<bool> {
        self.checkpoints.take_if(|checkpoints| !checkpoints.start.is(&viewer.revision.start));
        if let (None, Some(target)) = (&self.job, viewer.playback.target) {
            self.job = Some(Job::start(viewer, target, reserved, self.checkpoints.take())?);
        }
        let Some(job) = &mut self.job else { return Ok(false) };
        if !job.is_still_wanted(viewer) {
            job.task.cancel.cancel();
        }
        let Some((checkpoints, outcome)) = job.task.result(timeout) else {
            return Ok(job.report(viewer));
        };
        match outcome {
            _ if job.task.cancel.is_cancelled() => {}
            Ok(Some(snapshot)) => viewer.show_generation(snapshot),
            Ok(None) => {}
            Err(error) => {
                viewer.stop();
                viewer.show_error(error);
            }
        }
        (self.checkpoints, self.job) = (Some(checkpoints), None);
        Ok(true)
    }
}

impl Job {
    fn start(
        viewer: &Viewer,
        target: u64,
        reserved: u64,
        checkpoints: Option<Checkpoints>,
    ) -> io::Result<Self> {
        let (start, current) = (viewer.revision.start.clone(), viewer.current().clone());
        let (resources, with_previous) = (viewer.resources, viewer.playback.wants_previous());
        let held = viewer.bytes_held() + reserved;
        let progress = Arc::<JumpProgress>::default();
        let shared = Arc::clone(&progress);
        let task = Task::start(move |cancel| {
            let mut checkpoints = checkpoints.unwrap_or_else(|| Checkpoints::new(start, resources));
            checkpoints.set_shown(current, held);
            let outcome = checkpoints.snapshot_at(target, with_previous, &cancel, &shared);
            (checkpoints, outcome)
        })?;
        let start = viewer.revision.start.clone();
        Ok(Self { start, target, progress, last_report: Instant::now(), task })
    }

    /// A job that stops short of the target may finish, so that holding a key still shows frames.
    fn is_still_wanted(&self, viewer: &Viewer) -> bool {
        let current = viewer.current().generation;
        let is_on_the_way = |to: u64| (current.min(to)..=current.max(to)).contains(&self.target);
        self.start.is(&viewer.revision.start) && viewer.playback.target.is_some_and(is_on_the_way)
    }

    fn report(&mut self, viewer: &mut Viewer) -> bool {
        let is_due =
            self.last_report.elapsed() >= REPORT_INTERVAL && !self.task.cancel.is_cancelled();
        if is_due {
            self.last_report = Instant::now();
            viewer.playback.jump_progress = Some(self.progress.reached());
        }
        is_due
    }
}
