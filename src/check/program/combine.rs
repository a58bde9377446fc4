//! Makes one report of a program's runs on several boards.

use crate::check::{
    mistakes::{OFF_BY_ONE, SIZE_LIMIT},
    probe::Purpose,
    report::{Report, Shortfall, Verdict},
};

/// What a board was for, and what came of it.
pub(super) type Outcome = (Purpose, Report);

/// `None` if there are no outcomes. With `is_size_stated`, all the boards had one size.
pub(super) fn combine(outcomes: &[Outcome], is_size_stated: bool) -> Option<Report> {
    let with = |purposes: &[Purpose]| -> Vec<&Report> {
        outcomes.iter().filter(|it| purposes.contains(&it.0)).map(|it| &it.1).collect()
    };
    // A missing newline or a large board may bring out a second mistake, so they are kept apart.
    let mut report = worst(&with(&[Purpose::Cells, Purpose::Extinction]))?;
    if let Some(other) = worst(&with(&[Purpose::LastNewline])) {
        if severity(&other) > severity(&report) {
            report = other;
        } else if other.cause() != report.cause() && other.wrong_generation() == Some(0) {
            report.causes.extend(other.causes);
        }
    }
    if let Some(large) = with(&[Purpose::SizeLimit]).pop()
        && report.is_right()
        && !large.is_right()
    {
        report = size_limit(large.clone());
    }
    if report.is_right() {
        rule_out(&mut report, outcomes, is_size_stated);
    }
    if let Some(run) = &mut report.run {
        run.boards = outcomes.len();
        run.right_boards = outcomes.iter().filter(|(_, report)| report.is_right()).count();
    }
    Some(Report { suspects: None, ..report })
}

fn severity(report: &Report) -> u8 {
    match report.verdict {
        Verdict::Right => 0,
        Verdict::Incomplete(_) => 1,
        Verdict::Unreadable | Verdict::NotRun(_) => 2,
        Verdict::TimedOut => 3,
        Verdict::Crashed | Verdict::NotStarted(_) | Verdict::NotBuilt(_) => 4,
        Verdict::Wrong(None) => 5,
        Verdict::Wrong(Some(_)) => 6,
    }
}

/// The first of the worst, with the causes that fit them all.
fn worst(reports: &[&Report]) -> Option<Report> {
    let mut worst = (*reports.iter().rev().max_by_key(|report| severity(report))?).clone();
    if worst.difference().is_some()
        && worst.cause() != Some(OFF_BY_ONE.name)
        && let Some(mut suspects) = worst.suspects.take()
    {
        for other in reports {
            let has_evidence = other.is_right() || other.difference().is_some();
            let is_another = other.assignment.start != worst.assignment.start;
            if let Some(others) = other.suspects.as_ref().filter(|_| has_evidence && is_another) {
                suspects.narrow(others);
            }
        }
        worst.explain(suspects.diagnoses(), suspects);
    }
    Some(worst)
}

/// For a program that is right on every board but the large one.
fn size_limit(mut large: Report) -> Report {
    if matches!(large.verdict, Verdict::Unreadable | Verdict::Incomplete(_) | Verdict::TimedOut) {
        large.verdict = Verdict::Incomplete(Shortfall::LargeBoard);
    }
    large.name_cause(&SIZE_LIMIT, String::new());
    large
}

/// Frames that are all right are not enough, while some mistake would have shown the same.
fn rule_out(report: &mut Report, outcomes: &[Outcome], is_size_stated: bool) {
    let Some(mut suspects) = report.suspects.take() else { return };
    for others in outcomes.iter().filter_map(|(_, report)| report.suspects.as_ref()) {
        suspects.narrow(others);
    }
    if is_size_stated {
        suspects.clear_those_hidden_by_size();
    }
    report.lookalikes = suspects.unrevealed();
    // One outcome is of a board that the person named, and every frame of it is right.
    if outcomes.len() > 1 && !report.lookalikes.is_empty() {
        report.verdict = Verdict::Incomplete(Shortfall::NotRuledOut);
    }
}
