//! Asks questions: with dialoguer on a terminal, and a line at a time anywhere else.

use std::{
    fmt::{self, Display},
    io::{self, BufRead, BufReader, ErrorKind, IsTerminal, Read, Write},
};

use dialoguer::{
    FuzzySelect, Select,
    console::Term,
    theme::{ColorfulTheme, Theme},
};

use super::{SHOW_CURSOR, Stream, Takeover, has_gone, is_screen, line_editor, platform, signals};
use crate::text::{cause, decode_line, printable, shortened};

/// No answer is nearly this long, so the rest of such a line is passed over.
const MOST_LINE_BYTES: u64 = 8192;

/// Asks a person questions until the answers make sense.
pub struct Prompter(Mode);

enum Mode {
    Terminal { term: Term, _takeover: Takeover },
    Lines { answers: Box<dyn BufRead>, questions: Box<dyn Write>, echoes: bool },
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
    #[error("cannot read the answer: {}", cause(.0))]
    Unreadable(io::Error),
}

impl From<io::Error> for PromptError {
    fn from(error: io::Error) -> Self {
        if has_gone(&error) || error.kind() == ErrorKind::UnexpectedEof {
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
        Self(if is_screen(&io::stdin()) && is_screen(&io::stderr()) {
            let _takeover = Takeover::begin(Stream::Error, "", SHOW_CURSOR);
            Mode::Terminal { term: Term::stderr(), _takeover }
        } else {
            let (answers, questions) = (Box::new(io::stdin().lock()), Box::new(io::stderr()));
            Mode::Lines { answers, questions, echoes: io::stdin().is_terminal() }
        })
    }

    /// Writes each question to `questions`, and takes each line of `answers` as an answer.
    pub fn lines(answers: impl Read + 'static, questions: impl Write + 'static) -> Self {
        let (answers, questions) = (Box::new(BufReader::new(answers)), Box::new(questions));
        Self(Mode::Lines { answers, questions, echoes: false })
    }

    /// Whether a person is at a terminal that can show defaults and lists.
    pub(crate) fn is_interactive(&self) -> bool {
        matches!(self.0, Mode::Terminal { .. })
    }

    /// Asks until `understand` accepts the trimmed answer. An empty one stands for `default`.
    pub(crate) fn ask<T, E: Display>(
        &mut self,
        question: &str,
        default: Option<&str>,
        understand: impl Fn(&str) -> Result<T, E>,
    ) -> Result<T, PromptError> {
        loop {
            let typed = self.read_answer(question, default)?;
            match understand(&typed) {
                Ok(answer) => return Ok(answer),
                Err(reason) => self.object(reason),
            }
        }
    }

    /// Asks for a typed yes or no. The end of input counts as no.
    pub(crate) fn confirm(&mut self, question: &str) -> Result<bool, PromptError> {
        let yes_or_no = |typed: &str| match typed.to_lowercase().as_str() {
            "y" | "yes" => Ok(true),
            "n" | "no" => Ok(false),
            _ => Err("please type yes or no"),
        };
        match self.ask(&format!("{question} (yes/no)"), None, yes_or_no) {
            Err(PromptError::EndOfInput) => Ok(false),
            answer => answer,
        }
    }

    /// The index of the item chosen, or `None` if the person backs out.
    pub(crate) fn choose(
        &mut self,
        question: &str,
        items: &[impl Display],
        preselected: usize,
    ) -> Result<Option<usize>, PromptError> {
        self.pick(question, items, preselected, |term, question, items| {
            let theme = ColorfulTheme::default();
            let list = Select::with_theme(&theme).with_prompt(question).items(items);
            list.default(preselected).interact_on_opt(term)
        })
    }

    /// Like [`choose`](Self::choose), for a long list that typing narrows.
    pub(crate) fn search(
        &mut self,
        question: &str,
        items: &[impl Display],
    ) -> Result<Option<usize>, PromptError> {
        self.pick(question, items, 0, |term, question, items| {
            let theme = ColorfulTheme::default();
            let list = FuzzySelect::with_theme(&theme).with_prompt(question).items(items);
            list.default(0).max_length(12).report(false).interact_on_opt(term)
        })
    }

    fn pick(
        &mut self,
        question: &str,
        items: &[impl Display],
        preselected: usize,
        show: impl FnOnce(&Term, &str, &[String]) -> dialoguer::Result<Option<usize>>,
    ) -> Result<Option<usize>, PromptError> {
        let items = items.iter().map(|item| printable(&item.to_string()).into_owned());
        // dialoguer panics on a very short terminal, and leaves debris where a line wraps.
        let (term, cols) = match &self.0 {
            Mode::Terminal { term, .. } if term.size().0 >= 5 && term.size().1 >= 20 => {
                (term, usize::from(term.size().1))
            }
            _ => return self.pick_by_number(question, &items.collect::<Vec<_>>(), preselected),
        };
        let items: Vec<_> = items.map(|item| shortened(&item, cols - 3).into_owned()).collect();
        match platform::undisturbed(|| show(term, &shortened(question, cols - 7), &items)) {
            Ok(choice) => Ok(choice),
            Err(dialoguer::Error::IO(e)) if e.kind() == ErrorKind::Interrupted => {
                signals::interrupt()
            }
            Err(dialoguer::Error::IO(error)) => Err(error.into()),
        }
    }

    fn pick_by_number(
        &mut self,
        question: &str,
        items: &[String],
        preselected: usize,
    ) -> Result<Option<usize>, PromptError> {
        let numbered = (1..).zip(items).map(|(number, item)| format!("{number}. {item}\n"));
        self.write(&numbered.collect::<String>());
        let listed = |typed: &str| match typed.parse::<usize>() {
            Ok(number) if (1..=items.len()).contains(&number) => Ok(Some(number - 1)),
            _ => Err(format!("please type a number from 1 to {}", items.len())),
        };
        match self.ask(question, Some(&(preselected + 1).to_string()), listed) {
            Err(PromptError::EndOfInput) => Ok(None),
            choice => choice,
        }
    }

    /// One answer, trimmed, whether or not it makes sense.
    pub(crate) fn read_answer(
        &mut self,
        question: &str,
        default: Option<&str>,
    ) -> Result<String, PromptError> {
        let typed = match &mut self.0 {
            Mode::Terminal { term, .. } => {
                let prompt = themed(|theme, f| theme.format_input_prompt(f, question, default));
                line_editor::read_line(term, &prompt)?
            }
            Mode::Lines { answers, questions, .. } => {
                let hint = default.map(|default| format!(" [{default}]")).unwrap_or_default();
                let _ = questions.write_all(format!("{question}{hint} ").as_bytes());
                read_line(answers)?
            }
        };
        let Some(typed) = typed else {
            self.write("\n");
            return Err(PromptError::EndOfInput);
        };
        let answer = Some(typed.trim()).filter(|typed| !typed.is_empty()).or(default).unwrap_or("");
        match self.0 {
            Mode::Terminal { .. } => {
                let answered =
                    themed(|theme, f| theme.format_input_prompt_selection(f, question, answer));
                self.write(&format!("\r{}{answered}\n", super::CLEAR_TO_LINE_END));
            }
            Mode::Lines { echoes: false, .. } => self.write("\n"),
            Mode::Lines { echoes: true, .. } => {}
        }
        Ok(answer.into())
    }

    /// Says in one line why an answer makes no sense.
    pub(crate) fn object(&mut self, reason: impl Display) {
        let reason = printable(&reason.to_string()).into_owned();
        let line = match self.0 {
            Mode::Terminal { .. } => themed(|theme, f| theme.format_error(f, &reason)),
            Mode::Lines { .. } => reason,
        };
        self.write(&(line + "\n"));
    }

    /// The game can go on without its questions being seen, so errors are of no interest.
    fn write(&mut self, text: &str) {
        let _ = match &mut self.0 {
            Mode::Terminal { term, .. } => term.write_str(text),
            Mode::Lines { questions, .. } => questions.write_all(text.as_bytes()),
        };
    }
}

impl fmt::Debug for Prompter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prompter").field("interactive", &self.is_interactive()).finish()
    }
}

fn themed(format: impl FnOnce(&ColorfulTheme, &mut String) -> fmt::Result) -> String {
    let mut text = String::new();
    let _ = format(&ColorfulTheme::default(), &mut text);
    text
}

fn read_line(answers: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    let length = answers.take(MOST_LINE_BYTES).read_until(b'\n', &mut line)?;
    if length as u64 == MOST_LINE_BYTES && !line.ends_with(b"\n") {
        answers.skip_until(b'\n')?;
    }
    Ok((length > 0).then(|| decode_line(&line)))
}
