//! Brings the generation that the viewer wants, and gives up on one that it no longer wants.

use std::{
    io,
    sync::Arc,
    time::{Duration, Instant},
};

use super::{
    checkpoints::{Checkpoints, JumpProgress},
    task::Task,
};
use crate::{
    engine::{Resources, StepError},
    viewer::{snapshot::Snapshot, state::Viewer},
};

/// How long a jump takes before its progress is shown, and how often that is then renewed.
const REPORT_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Debug, Default)]
pub(super) struct StepWorker {
    /// `None` while a job has it.
    checkpoints: Option<Checkpoints>,
    job: Option<Job>,
}

#[derive(Debug)]
struct Job {
    origin: Snapshot,
    target: u64,
    progress: Arc<JumpProgress>,
    last_report: Instant,
    task: Task<(Checkpoints, Result<Option<Snapshot>, StepError>)>,
}

impl StepWorker {
    pub(super) fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// Waits up to `patience` for the engine. Says whether the viewer has changed.
    pub(super) fn poll(
        &mut self,
        viewer: &mut Viewer,
        resources: Resources,
        timeout: Duration,
    ) -> io::Result<bool> {
        if let (None, Some(target)) = (&self.job, viewer.target) {
            self.job = Some(Job::start(viewer, target, self.checkpoints.take(), resources)?);
        }
        let Some(job) = &mut self.job else { return Ok(false) };
        if !job.is_still_wanted(viewer) {
            job.progress.cancel();
        }
        let Some((checkpoints, outcome)) = job.task.result(timeout) else {
            return Ok(job.report(viewer));
        };
        match outcome {
            _ if job.progress.is_cancelled() => {}
            Ok(snapshot) => {
                snapshot.into_iter().for_each(|snapshot| viewer.show_generation(snapshot))
            }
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
        checkpoints: Option<Checkpoints>,
        resources: Resources,
    ) -> io::Result<Self> {
        let (origin, shown) = (viewer.revision.start.clone(), viewer.current().clone());
        let (progress, with_previous) = (Arc::<JumpProgress>::default(), viewer.wants_previous());
        let (start, watched) = (origin.clone(), Arc::clone(&progress));
        let task = Task::start(move || {
            let checkpoints = checkpoints.filter(|checkpoints| checkpoints.origin.is(&start));
            let mut checkpoints = checkpoints.unwrap_or_else(|| Checkpoints::new(start, resources));
            if !shown.is(&checkpoints.origin) {
                checkpoints.boards.insert(shown.generation, shown.board);
            }
            let outcome = checkpoints.snapshot_at(target, with_previous, &watched);
            (checkpoints, outcome)
        })?;
        Ok(Self { origin, target, progress, last_report: Instant::now(), task })
    }

    /// A job on the way to the target is left to finish, so that a held key shows progress.
    fn is_still_wanted(&self, viewer: &Viewer) -> bool {
        let shown = viewer.current().generation;
        let is_on_the_way = |to: u64| (shown.min(to)..=shown.max(to)).contains(&self.target);
        self.origin.is(&viewer.revision.start) && viewer.target.is_some_and(is_on_the_way)
    }

    fn report(&mut self, viewer: &mut Viewer) -> bool {
        let is_due = self.last_report.elapsed() >= REPORT_INTERVAL && !self.progress.is_cancelled();
        if is_due {
            (self.last_report, viewer.jump_progress) =
                (Instant::now(), Some(self.progress.reached()));
        }
        is_due
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
