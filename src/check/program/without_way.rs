//! Judges a program that took none of our boards.

use super::{
    Fault, Program, Submission,
    attempt::{Attempt, Run},
    examine::Try,
    memory,
    questions::Topic,
    recording::Recording,
    sources::Sources,
    ways::{Way, Writing},
};
use crate::{
    check::{
        confinement::Authors,
        judge::judge_own_board,
        mistakes::IGNORES_BOARD,
        probe::Trial,
        report::{Report, Shortfall, Verdict},
    },
    formats::Format,
};

impl Submission<'_> {
    /// There is at least one of `tries`.
    pub(super) fn examine_without_way(
        &self,
        program: &Program,
        sources: Option<&Sources>,
        tries: &[Try],
    ) -> Result<Report, Fault> {
        let first = &tries[0];
        let plain = tries.iter().find(|it| it.way.file.is_none()).unwrap_or(first);
        for it in [plain, first] {
            if let Some(report) = self.judge_own_frames(&it.run.recording) {
                return self.conclude_own_board(program, it, report);
            }
        }
        let mut report = Report::without_frames(&first.trial.assignment, Verdict::Unreadable);
        if let Some(sources) = sources
            && let Some(fault) = self.sure_memory_fault(program, sources, first)?
        {
            (report.verdict, report.causes) = (Verdict::Crashed, vec![fault.diagnosis()]);
            return Ok(first.run.without_blame(report));
        } else if self.settings.states_way() {
            return Ok(first.run.with_blame(report));
        }
        // The run to show is the one that got furthest.
        let usual = if plain.run.facts.ending.has_failed() { first } else { plain };
        let furthest = tries.iter().chain([usual]).max_by_key(|it| it.run.person.answers.len());
        Ok(furthest.unwrap_or(usual).run.without_blame(report))
    }

    pub(super) fn judge_own_frames(&self, recording: &Recording) -> Option<Report> {
        judge_own_board(&recording.lines(), self.settings.rules(), self.settings.are_edges_stated)
    }

    fn conclude_own_board(
        &self,
        program: &Program,
        it: &Try,
        mut report: Report,
    ) -> Result<Report, Fault> {
        let settings = self.settings;
        let has_steps = report.last_generation() > Some(0);
        if settings.states_way() && self.shows_same_start_for_another_board(program, it, &report)? {
            report.verdict = Verdict::Wrong(None);
            report.name_cause(&IGNORES_BOARD, String::new());
        }
        let must_take_board =
            settings.is_board_named || settings.states_way() || settings.authors == Authors::Class;
        let is_unproven = matches!(report.verdict, Verdict::Incomplete(Shortfall::NotRuledOut));
        if must_take_board && (report.is_right() || is_unproven) {
            report.verdict = Verdict::Incomplete(Shortfall::OwnBoard);
        }
        // It may have choked on an argument or an answer of ours, or be waiting for a key.
        let is_unprompted = it.way.file.is_none()
            && it.run.person.times(Topic::Enter) == it.run.person.answers.len() as u64;
        let is_own_fault = has_steps && is_unprompted && it.run.facts.has_complained();
        let mut report =
            if is_own_fault { it.run.with_blame(report) } else { it.run.without_blame(report) };
        if let Some(run) = &mut report.run {
            (run.has_own_board, run.file, run.way) = (true, None, String::new());
        }
        Ok(report)
    }

    fn shows_same_start_for_another_board(
        &self,
        program: &Program,
        it: &Try,
        own: &Report,
    ) -> Result<bool, Fault> {
        let mut trial: Trial = it.trial.clone();
        trial.assignment.start = trial.assignment.generation(1);
        let is_another = it.way.file_bytes(&trial) != it.way.file_bytes(&it.trial);
        if !is_another || own.last_generation() == Some(0) {
            return Ok(false);
        }
        let run = self.attempt(Attempt::new(program, it.way, &trial))?;
        let other = self.judge_own_frames(&run.recording);
        Ok(other.is_some_and(|other| other.assignment.start == own.assignment.start))
    }

    /// A file in a layout that the program does not expect can cause a fault too. So it must be no
    /// overrun, and be at the same line for two layouts.
    fn sure_memory_fault(
        &self,
        program: &Program,
        sources: &Sources,
        first: &Try,
    ) -> Result<Option<memory::Finding>, Fault> {
        if !first.run.facts.ending.was_killed() {
            return Ok(None);
        }
        let watched = self.build_with_sanitizers(program, sources);
        let (Some(program), Some((name, _))) = (watched, &first.way.file) else { return Ok(None) };
        let mut findings = Vec::new();
        for format in [Format::Binary, Format::State] {
            let way =
                Way { file: Some((name.clone(), Writing::Format(format))), ..first.way.clone() };
            let run = self.attempt(Attempt::new(&program, &way, &first.trial))?;
            findings.push(memory::find(&run.recording.error_lines(), &sources.files));
        }
        let is_same = findings[0] == findings[1];
        Ok(findings.pop().flatten().filter(|finding| is_same && finding.is_in_own_code()))
    }

    /// For the large board, of which no whole frame was found. Frames of a smaller one prove a limit.
    pub(super) fn judge_cut_down_board(&self, run: &Run, mut report: Report) -> Report {
        let size = report.assignment.start.size();
        let shown = self.judge_own_frames(&run.recording).map(|own| own.assignment.start.size());
        if shown.is_some_and(|shown| shown.rows() < size.rows() || shown.cols() < size.cols()) {
            report.verdict = Verdict::Wrong(None);
        }
        // To refuse a large board is no crash.
        if run.facts.ending.was_killed() {
            run.with_blame(report)
        } else {
            run.without_blame(report)
        }
    }
}
