//! Asks questions: with dialoguer on a terminal, and a line at a time anywhere else.

use std::{
    fmt::{self, Display},
    io::{self, BufRead, BufReader, ErrorKind, IsTerminal, Read, Write},
};

use dialoguer::{
    console::{Key, Term},
    theme::{ColorfulTheme, Theme},
};
use encoding_rs::UTF_8;

use super::{
    CLEAR_TO_LINE_END, Stream, TerminalGuard, is_ansi_terminal, is_disconnected, line_editor,
    platform, signals,
};
use crate::text::{io_reason, printable, shortened};

/// Anything past this length in a line of input is skipped.
const MAX_LINE_BYTES: u64 = 8192;

/// Asks a person questions until the answers make sense.
pub struct Prompter {
    answers: Answers,
    questions: Box<dyn Write>,
    is_interactive: bool,
}

enum Answers {
    /// Keys are read one at a time by `line_editor`.
    Keys { _guard: TerminalGuard },
    /// Whole lines are read. `echoed` means from a terminal, which prints the newline itself.
    Lines { lines: Box<dyn BufRead>, echoed: bool },
}

/// Why there is no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it all")]
pub enum PromptError {
    #[error("the input ended before the game began")]
    EndOfInput,
    #[error("the terminal was closed")]
    Disconnected,
    #[error("cannot read the answer: {}", io_reason(.0))]
    Unreadable(io::Error),
}

impl From<io::Error> for PromptError {
    fn from(error: io::Error) -> Self {
        if is_disconnected(&error) || error.kind() == ErrorKind::UnexpectedEof {
            Self::Disconnected
        } else {
            Self::Unreadable(error)
        }
    }
}

impl Prompter {
    /// Asks on standard error and reads standard input.
    ///
    /// On a terminal this installs signal handlers, which restore the terminal before the signal
    /// takes its usual effect.
    pub fn stdio() -> Self {
        let has_keyboard = is_ansi_terminal(&io::stdin()) && platform::can_read_keys();
        let is_interactive = has_keyboard && is_ansi_terminal(&io::stderr());
        // A pager reading our output would save our keyboard settings, and restore them on exit.
        let answers = if is_interactive && io::stdout().is_terminal() {
            Answers::Keys { _guard: TerminalGuard::begin(Stream::Error, "", "") }
        } else {
            Answers::Lines {
                lines: Box::new(io::stdin().lock()),
                echoed: io::stdin().is_terminal(),
            }
        };
        Self { answers, questions: Box::new(io::stderr()), is_interactive }
    }

    /// Writes each question to `questions`, and takes each line of `answers` as an answer.
    pub fn lines(answers: impl Read + 'static, questions: impl Write + 'static) -> Self {
        let answers = Answers::Lines { lines: Box::new(BufReader::new(answers)), echoed: false };
        Self { answers, questions: Box::new(questions), is_interactive: false }
    }

    /// Whether a person is at a terminal that can show defaults and lists.
    pub(crate) fn is_interactive(&self) -> bool {
        self.is_interactive
    }

    /// Runs `work` with the keyboard's settings as they were found, for another program to use.
    pub(crate) fn with_terminal_restored<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let Answers::Keys { .. } = self.answers else { return work() };
        self.answers = Answers::Lines { lines: Box::new(io::empty()), echoed: false };
        let result = work();
        self.answers = Answers::Keys { _guard: TerminalGuard::begin(Stream::Error, "", "") };
        result
    }

    /// Asks until `parse` accepts the trimmed answer. An empty one stands for `default`.
    pub fn ask<T, E: Display>(
        &mut self,
        question: &str,
        default: Option<&str>,
        mut parse: impl FnMut(&str) -> Result<T, E>,
    ) -> Result<T, PromptError> {
        loop {
            let Some(typed) = self.read(question, default)? else {
                self.write("\n");
                return Err(PromptError::EndOfInput);
            };
            let typed =
                Some(typed.trim()).filter(|typed| !typed.is_empty()).or(default).unwrap_or("");
            match parse(typed) {
                Ok(answer) => {
                    self.accept(question, typed);
                    return Ok(answer);
                }
                Err(reason) => self.reject(&printable(&reason.to_string())),
            }
        }
    }

    /// Asks for a typed yes or no. The end of input counts as no.
    pub fn confirm(&mut self, question: &str) -> Result<bool, PromptError> {
        match self.yes_or_no(question) {
            Err(PromptError::EndOfInput) => Ok(false),
            answer => answer,
        }
    }

    /// Asks for a typed yes or no, where the end of input is no answer.
    pub(crate) fn yes_or_no(&mut self, question: &str) -> Result<bool, PromptError> {
        self.ask(&format!("{question} (yes/no)"), None, |typed| match &*typed.to_lowercase() {
            "y" | "yes" => Ok(true),
            "n" | "no" => Ok(false),
            _ => Err("please type yes or no"),
        })
    }

    /// Shows `offer` until a key is pressed. Says whether that was Enter, or else one that means leaving.
    pub(crate) fn wait_for_key(&mut self, offer: &str) -> Result<bool, PromptError> {
        let Answers::Keys { .. } = self.answers else {
            return Ok(self.read(offer, None)?.is_none_or(|typed| typed.trim().is_empty()));
        };
        let term = Term::stderr();
        self.write(&shortened(offer, usize::from(term.size().1).saturating_sub(1)));
        let key = signals::read_keys(|| term.read_key_raw())?;
        self.write(&format!("\r{CLEAR_TO_LINE_END}"));
        match key {
            Key::CtrlC => signals::interrupt(),
            key => Ok(matches!(key, Key::Enter | Key::Char('q' | '\x04' | '\0'))),
        }
    }

    /// `None` at the end of input.
    fn read(&mut self, question: &str, default: Option<&str>) -> io::Result<Option<String>> {
        match &mut self.answers {
            Answers::Keys { .. } => {
                let prompt = themed(|theme, f| theme.format_input_prompt(f, question, default));
                line_editor::read_line(&Term::stderr(), &prompt)
            }
            Answers::Lines { lines, .. } => {
                let hint = default.map(|default| format!(" ({default})")).unwrap_or_default();
                let _ = self.questions.write_all(format!("{question}{hint} ").as_bytes());
                read_line(lines)
            }
        }
    }

    fn accept(&mut self, question: &str, answer: &str) {
        if let Answers::Keys { .. } = self.answers {
            let line = themed(|theme, f| theme.format_input_prompt_selection(f, question, answer));
            self.write(&format!("\r{CLEAR_TO_LINE_END}{line}"));
        }
        self.end_line();
    }

    fn reject(&mut self, reason: &str) {
        self.end_line();
        let line = match self.answers {
            Answers::Keys { .. } => themed(|theme, f| theme.format_error(f, reason)),
            Answers::Lines { .. } => reason.into(),
        };
        self.write(&(line + "\n"));
    }

    fn end_line(&mut self) {
        if !matches!(self.answers, Answers::Lines { echoed: true, .. }) {
            self.write("\n");
        }
    }

    /// Write errors are ignored, since the game can go on without its questions being seen.
    pub(super) fn write(&mut self, text: &str) {
        let _ = self.questions.write_all(text.as_bytes());
    }
}

impl fmt::Debug for Prompter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prompter").field("is_interactive", &self.is_interactive).finish()
    }
}

fn themed(format: impl FnOnce(&ColorfulTheme, &mut String) -> fmt::Result) -> String {
    let mut text = String::new();
    let _ = format(&ColorfulTheme::default(), &mut text);
    text
}

fn read_line(answers: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    let length = answers.take(MAX_LINE_BYTES).read_until(b'\n', &mut line)?;
    if length as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        answers.skip_until(b'\n')?;
    }
    Ok((length > 0).then(|| UTF_8.decode_with_bom_removal(&line).0.into()))
}
