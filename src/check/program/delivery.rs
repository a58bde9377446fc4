//! The ways in which a program may take its board, the likeliest first.

use std::path::{Path, PathBuf};

use super::{Settings, languages::Sources, listing::Listing, questions::GAME_INPUT};
use crate::{
    check::probe::Trial,
    formats::{FileLayout, Format},
};

const STATE_FILE: &str = "state.txt";
const BOARD_FILE: &str = "board.txt";
/// How many of the folder's files are tried.
const MAX_FILES: usize = 3;
/// Examples of other layouts that assignments often have.
const USUAL_LAYOUTS: [&str; 4] = [
    "0 1 0 0\n0 1 0 0\n0 1 0 0\n",
    "3 4\n0 1 0 0\n0 1 0 0\n0 1 0 0\n",
    ".*..\n.*..\n.*..\n",
    ".O..\n.O..\n.O..\n",
];

/// What a program with a board of its own may take.
const OWN_BOARD_ARGUMENTS: [&[&str]; 2] = [&["{n}"], &["{rows}", "{cols}", "{n}"]];

/// One way to give a program its board.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Delivery {
    /// What is added to the command.
    pub(super) arguments: &'static [&'static str],
    pub(super) file: PathBuf,
    pub(super) writing: Writing,
    /// What is typed ahead. With `None`, each question is answered when it is asked.
    pub(super) input: Option<String>,
    pub(super) has_terminal: bool,
}

/// How the board's file is written.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Writing {
    Format(Format),
    Like(FileLayout),
    /// The bytes of the BOARD that was named.
    Verbatim(Vec<u8>),
    /// No board is given, so that the program shows its own.
    Nothing,
}

impl Writing {
    pub(super) fn bytes(&self, trial: &Trial) -> Vec<u8> {
        let mut bytes = Vec::new();
        match self {
            // A board that is small enough to check is within the limits of every format.
            Self::Format(format) => _ = trial.assignment.board().write(&mut bytes, *format),
            Self::Like(layout) => bytes = layout.write(&trial.assignment.start).into(),
            Self::Verbatim(verbatim) => bytes.clone_from(verbatim),
            Self::Nothing => {}
        }
        bytes.pop_if(|last| *last == b'\n' && !trial.has_last_newline);
        bytes
    }
}

pub(super) fn candidates(
    settings: &Settings,
    listing: &Listing,
    sources: Option<&Sources>,
) -> Vec<Delivery> {
    let is_bare = settings.command.is_empty();
    // What the source never does need not be tried.
    let source_has =
        |words: &[&str]| sources.is_none_or(|it| words.iter().any(|word| it.text.contains(word)));
    // In C and Java, `main` names its arguments whether or not it uses them.
    let is_used = |name| sources.is_some_and(|it| it.text.matches(name).count() > 1);
    let takes_arguments = is_bare
        && (is_used("argv")
            || is_used("args")
            || source_has(&[".argv", "argparse", "getopt", "args()"]));
    // In C the arguments can have any name.
    let has_other_name = |text: &str| {
        !text.contains("argv")
            && text
                .split("main(")
                .skip(1)
                .any(|rest| rest.split(')').next().is_some_and(|it| it.contains(',')))
    };
    let takes_arguments =
        takes_arguments || is_bare && sources.is_some_and(|it| has_other_name(&it.text));
    let opens_files = !is_bare || source_has(&["open", "File", "stream", "fs", "Path"]);

    let examples = example_files(listing, sources);
    let layout_of = |file: &Path| FileLayout::of(&listing.text(file)).map(Writing::Like);
    let writings = |file: &Path, usual: Format| -> Vec<Writing> {
        if let Some(format) = settings.format {
            return vec![Writing::Format(format)];
        }
        let own = layout_of(file).into_iter().chain(
            examples
                .iter()
                .filter(|_| is_bare && !listing.root.join(file).exists())
                .filter_map(|it| layout_of(it)),
        );
        let verbatim = settings.verbatim.clone().map(Writing::Verbatim);
        let mut writings = Vec::from_iter(verbatim.into_iter().chain(own));
        let is_guess = is_bare && writings.is_empty();
        writings.push(Writing::Format(Format::from_path(file).unwrap_or(usual)));
        if is_guess {
            writings.push(Writing::Format(if usual == Format::State {
                Format::Binary
            } else {
                Format::State
            }));
            writings
                .extend(USUAL_LAYOUTS.into_iter().filter_map(FileLayout::of).map(Writing::Like));
        }
        writings
    };
    let mut all = Vec::new();
    let mut add = |arguments, file: &Path, writings: Vec<Writing>| {
        all.extend(writings.into_iter().map(|writing| Delivery {
            arguments,
            file: file.into(),
            writing,
            input: settings.input.clone(),
            has_terminal: true,
        }));
    };
    let has_name = settings.mentions("{board}");
    let (usual_file, usual_format) =
        if has_name { (BOARD_FILE, Format::Binary) } else { (STATE_FILE, Format::State) };
    let file = settings.file_name.as_deref().unwrap_or(usual_file.as_ref());
    if takes_arguments {
        let file = settings.file_name.as_deref().unwrap_or(BOARD_FILE.as_ref());
        let writings = writings(file, Format::Binary);
        add(&["{board}", "{n}"], file, writings.clone());
        add(&["{board}"], file, writings.clone());
        add(&["{n}", "{board}"], file, writings[..1].into());
        add(&["{rows}", "{cols}", "{board}", "{n}"], file, writings[..1].into());
    }
    if settings.gives_board() || !is_bare {
        add(&[], file, writings(file, usual_format));
    }
    if !settings.names_file() && opens_files {
        examples.iter().for_each(|file| add(&[], file, writings(file, Format::State)));
        if examples.is_empty() && is_bare {
            add(&[], file, writings(file, usual_format));
        }
    }
    if !settings.gives_board() {
        let example = examples.first().map_or(file, PathBuf::as_path);
        add(&[], example, vec![Writing::Nothing]);
        if takes_arguments && listing.root.join(example).exists() {
            add(&["{board}", "{n}"], example, vec![Writing::Nothing]);
        }
        for arguments in OWN_BOARD_ARGUMENTS.into_iter().filter(|_| takes_arguments) {
            add(arguments, example, vec![Writing::Nothing]);
        }
    }
    // Some programs draw differently on a terminal.
    if !is_bare {
        let input = settings.input.clone().unwrap_or(
            if settings.names_file() && (has_name || settings.mentions("{cells}")) {
                ""
            } else {
                GAME_INPUT
            }
            .into(),
        );
        let writing = Writing::Format(settings.format.unwrap_or(usual_format));
        all.push(Delivery {
            arguments: &[],
            file: file.into(),
            writing,
            input: Some(input),
            has_terminal: false,
        });
    }
    (0..all.len())
        .filter(|&index| !all[..index].contains(&all[index]))
        .map(|index| all[index].clone())
        .collect()
}

/// The files that the program may read its board from: those that its source names, `state.txt`,
/// and other drawings in its folder.
fn example_files(listing: &Listing, sources: Option<&Sources>) -> Vec<PathBuf> {
    let strings = sources.into_iter().flat_map(|sources| sources.text.lines());
    let writes = |line: &str| {
        ["\"w", "'w", "ofstream", "Writer", "writeFile"].iter().any(|it| line.contains(it))
    };
    let strings = strings.filter(|line| !writes(line)).flat_map(|line| line.split(['"', '\'']));
    let is_input = |name: &&str| {
        name.chars().all(|c| c.is_alphanumeric() || "._-/".contains(c))
            && !name.starts_with(['.', '/'])
            && !name.contains("..")
            && [".txt", ".dat", ".in", ".csv", ".life", ".cells"]
                .iter()
                .any(|end| name.ends_with(end))
    };
    let named =
        strings.map(|name| name.trim_start_matches("./")).filter(is_input).map(PathBuf::from);
    let is_drawing = |file: &&Path| FileLayout::of(&listing.text(file)).is_some();
    let drawings = listing
        .own_files()
        .filter(|file| super::Language::of(file).is_none())
        .take(100)
        .filter(is_drawing);
    let state = listing.own_files().filter(|file| *file == STATE_FILE);
    let mut files = Vec::new();
    for file in named.chain(state.chain(drawings).map(PathBuf::from)) {
        if !files.contains(&file) {
            files.push(file);
        }
        if files.len() == MAX_FILES {
            break;
        }
    }
    files
}
