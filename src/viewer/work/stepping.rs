//! Brings the generation that the viewer wants, and gives up on one that it no longer wants.

use std::{
    io,
    sync::Arc,
    time::{Duration, Instant},
};

use super::{
    task::Task,
    timeline::{Journey, Timeline},
};
use crate::{
    engine::{Resources, StepError},
    viewer::{snapshot::Snapshot, state::Viewer},
};

/// How long a jump takes before its progress is shown, and how often that is then renewed.
const REPORT_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Debug, Default)]
pub(super) struct Stepping {
    /// `None` while a job has it.
    timeline: Option<Timeline>,
    job: Option<Job>,
}

#[derive(Debug)]
struct Job {
    origin: Snapshot,
    target: u64,
    journey: Arc<Journey>,
    last_report: Instant,
    task: Task<(Timeline, Result<Option<Snapshot>, StepError>)>,
}

impl Stepping {
    pub(super) fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// Waits up to `patience` for the engine. Says whether the viewer has changed.
    pub(super) fn serve(
        &mut self,
        viewer: &mut Viewer,
        resources: Resources,
        patience: Duration,
    ) -> io::Result<bool> {
        if let (None, Some(target)) = (&self.job, viewer.target) {
            self.job = Some(Job::start(viewer, target, self.timeline.take(), resources)?);
        }
        let Some(job) = &mut self.job else { return Ok(false) };
        if !job.leads_where_wanted(viewer) {
            job.journey.cancel();
        }
        let Some((timeline, outcome)) = job.task.result(patience) else {
            return Ok(job.report(viewer));
        };
        match outcome {
            _ if job.journey.is_cancelled() => {}
            Ok(snapshot) => snapshot.into_iter().for_each(|snapshot| viewer.arrive(snapshot)),
            Err(error) => {
                viewer.stop();
                viewer.complain(error);
            }
        }
        (self.timeline, self.job) = (Some(timeline), None);
        Ok(true)
    }
}

impl Job {
    fn start(
        viewer: &Viewer,
        target: u64,
        timeline: Option<Timeline>,
        resources: Resources,
    ) -> io::Result<Self> {
        let (origin, shown) = (viewer.version.origin.clone(), viewer.shown().clone());
        let (journey, with_changes) = (Arc::<Journey>::default(), viewer.wants_changes());
        let (start, watched) = (origin.clone(), Arc::clone(&journey));
        let task = Task::start(move || {
            let timeline = timeline.filter(|timeline| timeline.origin.is(&start));
            let mut timeline = timeline.unwrap_or_else(|| Timeline::new(start, resources));
            if !shown.is(&timeline.origin) {
                timeline.checkpoints.insert(shown.generation, shown.board);
            }
            let outcome = timeline.reach(target, with_changes, &watched);
            (timeline, outcome)
        })?;
        Ok(Self { origin, target, journey, last_report: Instant::now(), task })
    }

    /// A job on the way to the target is left to finish, so that a held key shows progress.
    fn leads_where_wanted(&self, viewer: &Viewer) -> bool {
        let shown = viewer.shown().generation;
        let is_on_the_way = |to: u64| (shown.min(to)..=shown.max(to)).contains(&self.target);
        self.origin.is(&viewer.version.origin) && viewer.target.is_some_and(is_on_the_way)
    }

    fn report(&mut self, viewer: &mut Viewer) -> bool {
        let is_due = self.last_report.elapsed() >= REPORT_INTERVAL && !self.journey.is_cancelled();
        if is_due {
            (self.last_report, viewer.reached) = (Instant::now(), Some(self.journey.reached()));
        }
        is_due
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.journey.cancel();
    }
}
