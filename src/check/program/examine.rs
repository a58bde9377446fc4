//! Finds the way in which a program takes a board, and then runs it on every board.

use super::{
    Fault, Program, Submission,
    attempt::{Attempt, Run},
    combine::{Outcome, combine},
    memory,
    questions::Topic,
    sources::Sources,
    ways::{self, Way},
};
use crate::{
    board::{Size, SizeError},
    check::{
        CheckError,
        judge::{Start, Terms},
        mistakes::{RESTARTS, WRONG_COUNT},
        probe::{self, PROBE_GENERATIONS, Purpose, Trial},
        report::{Ending, Report, Shortfall, Verdict},
    },
};

/// What a program is told, if it asks, when it has a board of its own.
const OWN_BOARD: (u64, u64, u64) = (18, 30, 20);

/// The first run in some way.
pub(super) struct Try<'a> {
    pub(super) way: &'a Way,
    pub(super) trial: Trial,
    pub(super) run: Run,
    /// With its frames taken for those of our board.
    pub(super) report: Report,
}

impl Try<'_> {
    fn reads_board_rightly(&self) -> bool {
        self.report.shows_board() && self.report.wrong_generation() != Some(0)
    }
}

impl Submission<'_> {
    pub(super) fn examine(
        &self,
        program: &Program,
        sources: Option<&Sources>,
    ) -> Result<Report, Fault> {
        let ways = ways::candidates(self.settings, &program.listing);
        let mut tries = self.each_at_once(&ways[..1], |way| self.try_way(program, way))?;
        if !tries.iter().any(Try::reads_board_rightly) {
            tries.extend(self.each_at_once(&ways[1..], |way| self.try_way(program, way))?);
        }
        let shown = tries.iter().filter(|it| it.report.shows_board());
        match shown.min_by_key(|it| !it.reads_board_rightly()) {
            Some(first) => self.examine_way(program, sources, first),
            None => self.examine_without_way(program, sources, &tries),
        }
    }

    fn try_way<'a>(&self, program: &Program, way: &'a Way) -> Result<Try<'a>, Fault> {
        let trial = self.first_trial(way).map_err(CheckError::Size)?;
        let attempt = Attempt::new(program, way, &trial);
        let run = self.attempt(attempt)?;
        let report = match way.file {
            Some(_) => self.judge_frames(&attempt, &run, true),
            None => Report::without_frames(&trial.assignment, Verdict::Unreadable),
        };
        Ok(Try { way, trial, run, report })
    }

    fn first_trial(&self, way: &Way) -> Result<Trial, SizeError> {
        let mut trial = self.settings.trials[0].clone();
        if way.size.is_some() {
            trial.assignment.start = probe::first_board(way.size)?;
        } else if way.file.is_none() {
            let (rows, cols, count) = OWN_BOARD;
            if !self.settings.is_size_stated {
                trial.assignment.start = crate::board::Grid::new(Size::new(rows, cols)?)?;
            }
            trial = trial.with_count(self.settings.count.unwrap_or(count));
        }
        Ok(trial)
    }

    /// The boards for a way that works, starting with the one that showed it.
    fn trials(&self, first: &Try) -> Result<Vec<Trial>, SizeError> {
        let mut trials = match first.way.size {
            Some(size) => probe::trials(self.settings.rules(), Some(size))?,
            None => self.settings.trials.clone(),
        };
        // A program that hangs on one board would only hang on the others.
        if matches!(first.run.facts.ending, Ending::Stuck(_)) && !first.report.is_right() {
            trials.truncate(1);
        }
        let most =
            if first.run.was_stopped_while_printing() { PROBE_GENERATIONS } else { u64::MAX };
        let count = |trial: &Trial| self.settings.count.unwrap_or(trial.count().min(most));
        Ok(trials.iter().map(|trial| trial.with_count(count(trial))).collect())
    }

    fn examine_way(
        &self,
        program: &Program,
        sources: Option<&Sources>,
        first: &Try,
    ) -> Result<Report, Fault> {
        let is_endless = first.run.was_stopped_while_printing();
        let base = Attempt { is_endless, ..Attempt::new(program, first.way, &first.trial) };
        let trials = self.trials(first).map_err(CheckError::Size)?;
        let runs =
            self.each_at_once(&trials[1..], |trial| self.attempt(Attempt { trial, ..base }))?;
        let runs: Vec<&Run> = [&first.run].into_iter().chain(&runs).collect();
        let takes_count = self.takes_count(base, &first.run)?;
        let mut outcomes: Vec<Outcome> = Vec::new();
        for (trial, run) in trials.iter().zip(&runs) {
            let report = self.judge_run(&Attempt { trial, ..base }, run, takes_count);
            outcomes.push((trial.purpose, report));
        }
        let suspect = outcomes.iter().position(|(_, report)| may_be_memory_fault(report));
        let skips = outcomes[0].1.skips();
        let mut report = if skips {
            self.judge_last_frames(base, &trials, outcomes, takes_count)?
        } else {
            self.combine(base.way, &outcomes)?
        };

        let more = self.ask_for_more(base, &first.run, skips)?;
        if let Some(more) = &more {
            report.keep_worse(more);
        }
        if let (Some(index), Some(sources)) = (suspect, sources) {
            let attempt = Attempt { trial: &trials[index], ..base };
            self.look_for_memory_fault(attempt, sources, &mut report)?;
        }
        let extinction =
            trials.iter().zip(runs).find(|(trial, _)| trial.purpose == Purpose::Extinction);
        self.examine_game(base, &first.run, more.as_ref(), extinction, &mut report)?;
        Ok(report)
    }

    fn combine(&self, way: &Way, outcomes: &[Outcome]) -> Result<Report, Fault> {
        combine(outcomes, self.settings.is_size_stated || way.size.is_some()).ok_or(Fault::NoSource)
    }

    /// For a program that prints only its last frame. A mistake can fade before that, so it may be
    /// asked for single steps too.
    fn judge_last_frames(
        &self,
        base: Attempt,
        trials: &[Trial],
        mut outcomes: Vec<Outcome>,
        takes_count: bool,
    ) -> Result<Report, Fault> {
        // Where dead cells are blank, an empty board is no text at all.
        outcomes.retain(|(purpose, report)| *purpose != Purpose::Extinction || report.frames() > 0);
        let report = self.combine(base.way, &outcomes)?;
        let is_open = matches!(report.verdict, Verdict::Incomplete(Shortfall::NotRuledOut));
        if !is_open || !takes_count || self.settings.count.is_some() {
            return Ok(report);
        }
        let ordinary = trials.iter().filter(|trial| trial.purpose == Purpose::Cells);
        let steps: Vec<Trial> = ordinary.map(|trial| trial.with_count(1)).collect();
        outcomes.extend(self.each_at_once(&steps, |trial| {
            let attempt = Attempt { trial, ..base };
            Ok((trial.purpose, self.judge_run(&attempt, &self.attempt(attempt)?, takes_count)))
        })?);
        self.combine(base.way, &outcomes)
    }

    /// The count is demanded where `{n}` was stated, or where the output changes with it.
    fn takes_count(&self, first: Attempt, run: &Run) -> Result<bool, Fault> {
        if self.settings.mentions("{n}") || run.told.is_none() || first.is_endless {
            return Ok(self.settings.mentions("{n}"));
        }
        let trial = first.trial.with_count(first.trial.count().saturating_add(3));
        let second = Attempt { trial: &trial, ..first };
        let other = self.attempt(second)?;
        let shown = |attempt: &Attempt, run: &Run| {
            let report = self.judge_frames(attempt, run, false);
            (
                report.frames(),
                report.last_generation(),
                report.difference().map(|it| it.found.clone()),
            )
        };
        Ok(!other.was_stopped_while_printing() && shown(&first, run) != shown(&second, &other))
    }

    pub(super) fn judge_frames(&self, attempt: &Attempt, run: &Run, takes_count: bool) -> Report {
        let was_slow = matches!(run.facts.ending, Ending::OutOfTime(_));
        let asked = run.told.filter(|_| takes_count && !was_slow).or(self.settings.count);
        // How far an endless program got before it was stopped is chance, and must not show.
        let is_cut = matches!(run.facts.ending, Ending::Enough);
        let terms = Terms {
            start: Start::Given,
            is_count_stated: self.settings.mentions("{n}") || self.settings.count.is_some(),
            last_generation: if is_cut { attempt.enough_generations() } else { u64::MAX },
        };
        attempt.judge(&run.recording, asked, terms)
    }

    fn judge_run(&self, attempt: &Attempt, run: &Run, takes_count: bool) -> Report {
        let mut report = self.judge_frames(attempt, run, takes_count);
        if takes_count && let Some(detail) = too_many_generations(run, &report) {
            report.verdict = Verdict::Wrong(None);
            report.name_cause(&WRONG_COUNT, detail);
        }
        if attempt.trial.purpose == Purpose::SizeLimit && report.frames() == 0 {
            return self.judge_cut_down_board(run, report);
        }
        run.with_blame(report)
    }

    /// The report of a run that says yes to more generations. `None` if no more were offered.
    fn ask_for_more(
        &self,
        first: Attempt,
        run: &Run,
        skips: bool,
    ) -> Result<Option<Report>, Fault> {
        if run.person.times(Topic::Count) == 0 || run.person.times(Topic::Stop) == 0 || skips {
            return Ok(None);
        }
        let attempt = Attempt { wants_more: true, ..first };
        let run = self.attempt(attempt)?;
        let mut report = self.judge_frames(&attempt, &run, false);
        if let Some(wrong) = report.difference()
            && wrong.generation == first.trial.count() + 1
            && (0..2).any(|number| wrong.found == report.assignment.generation(number))
        {
            report.name_cause(&RESTARTS, String::new());
        }
        Ok(Some(run.with_blame(report)))
    }

    fn look_for_memory_fault(
        &self,
        attempt: Attempt,
        sources: &Sources,
        report: &mut Report,
    ) -> Result<(), Fault> {
        let Some(program) = self.build_with_sanitizers(attempt.program, sources) else {
            return Ok(());
        };
        let run = self.attempt(Attempt { program: &program, ..attempt })?;
        if let Some(fault) = memory::find(&run.recording.error_lines(), &sources.files) {
            if !report.is_wrong() {
                (report.verdict, report.lookalikes) = (Verdict::Crashed, Vec::new());
            }
            report.causes.push(fault.diagnosis());
        }
        Ok(())
    }
}

/// Says by how much right frames went past the count, if they did so unasked and it can be seen.
fn too_many_generations(run: &Run, report: &Report) -> Option<String> {
    let (asked, shown) = (run.told?, report.last_generation()?);
    let was_urged_on = run.person.times(Topic::GoOn) + run.person.times(Topic::Enter) > 0;
    if !report.is_right() || shown <= asked || was_urged_on || run.person.has_guessed() {
        return None;
    }
    let is_moving = report.assignment.generation(asked) != report.assignment.generation(asked + 1);
    let more = if run.was_stopped_while_printing() { " and more" } else { "" };
    is_moving.then(|| format!("Asked for {asked}, it showed {shown}{more}."))
}

/// Whether the program was killed, or went wrong in no known way.
fn may_be_memory_fault(report: &Report) -> bool {
    let is_unexplained = report.is_wrong() && report.causes.is_empty();
    is_unexplained || report.run.as_ref().is_some_and(|run| run.ending.was_killed())
}
