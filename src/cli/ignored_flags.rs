//! Warns of a flag that a command accepts, but that has no effect as the command was typed.
//!
//! Every such case is a row of [`CASES`]. They are warnings and not errors, because scripts that
//! pass these flags must keep working.

use std::{ffi::OsStr, path::Path, sync::OnceLock};

use clap::{ArgMatches, parser::ValueSource};

use crate::{board::Board, game::board_init::STATE_FILE, pictures::ImageFormat, terminal};

/// Stands for a command's name in `life BOARD N`, and in `life` alone.
const NO_COMMAND: &str = "";

struct Case {
    /// clap's ids, which have `_` where the flag has `-`.
    flags: &'static [&'static str],
    when: When,
    reason: &'static str,
}

enum When {
    Arguments(fn(&CommandLine) -> bool),
    /// This can be told only once the board is loaded.
    Board(fn(&CommandLine, &Board) -> bool),
}

const CASES: &[Case] = &[
    Case {
        flags: &["players"],
        when: When::Arguments(|line| match line.command() {
            NO_COMMAND => line.has("board"),
            "puzzle" => line.has("json"),
            command => !["play", "players"].contains(&command),
        }),
        reason: "this command does not use the ledger",
    },
    Case {
        flags: &["players"],
        when: When::Arguments(|line| line.values("players").count() > 1),
        reason: "before the command, it gives way to the one after",
    },
    Case {
        flags: &["delay"],
        when: When::Arguments(|line| {
            line.command() == NO_COMMAND && terminal::screen_size().is_none()
        }),
        reason: "frames are delayed only on a terminal",
    },
    Case {
        flags: &["delay", "every"],
        when: When::Arguments(CommandLine::writes_one_frame),
        reason: "a GIF of generation 0 has one frame; `life run BOARD N` makes more",
    },
    Case {
        flags: &["format"],
        when: When::Arguments(|line| {
            line.command() == "run" && line.has("json") && !line.has("output")
        }),
        reason: "with --json, the cells are written only if -o names a file",
    },
    Case {
        flags: &["alive", "from"],
        when: When::Arguments(|line| !line.reads_a_board()),
        reason: "the board is not read from a file",
    },
    Case {
        flags: &["timeout"],
        when: When::Arguments(|line| {
            !line.has("program") && !line.values("outputs").any(|path| path == "-")
        }),
        reason: "no program is run, and no output comes from standard input",
    },
    Case {
        flags: &["max_memory"],
        // `info` and `--loop` count their copies of any board against it. So do the game and the
        // viewer, which do not ask.
        when: When::Board(|line, board| {
            let makes_copies = line.command() == "info" || line.has("is_loop");
            board.size().is_some() && !makes_copies
        }),
        reason: "it limits the infinite plane, and this board has edges",
    },
];

/// Kept for [`warn_about_board`], which is called from inside the commands.
static COMMAND_LINE: OnceLock<CommandLine> = OnceLock::new();

/// Call this once, before the command runs.
pub(super) fn warn_about_arguments(matches: ArgMatches) {
    let line = COMMAND_LINE.get_or_init(|| CommandLine(matches));
    line.warn(|when| matches!(when, When::Arguments(applies) if applies(line)));
}

pub(super) fn warn_about_board(board: &Board) {
    if let Some(line) = COMMAND_LINE.get() {
        line.warn(|when| matches!(when, When::Board(applies) if applies(line, board)));
    }
}

struct CommandLine(ArgMatches);

impl CommandLine {
    fn warn(&self, applies: impl Fn(&When) -> bool) {
        for Case { flags, when, reason } in CASES {
            for flag in flags.iter().filter(|flag| self.has(flag) && applies(when)) {
                let flag = flag.replace('_', "-");
                terminal::warning(format_args!("--{flag} has no effect here: {reason}"));
            }
        }
    }

    fn command(&self) -> &str {
        self.0.subcommand_name().unwrap_or(NO_COMMAND)
    }

    /// What was typed for an argument, after the command and before it. Defaults are left out.
    fn values(&self, id: &str) -> impl Iterator<Item = &OsStr> {
        let levels = self.0.subcommand().map(|(_, after)| after).into_iter().chain([&self.0]);
        let typed = levels.filter(move |level| {
            level.ids().any(|known| known == id)
                && level.value_source(id) == Some(ValueSource::CommandLine)
        });
        typed.flat_map(move |level| level.get_raw(id).into_iter().flatten())
    }

    fn has(&self, id: &str) -> bool {
        self.values(id).next().is_some()
    }

    /// Whether the board comes from a file or standard input, and so is not built in or random.
    fn reads_a_board(&self) -> bool {
        match self.values("board").next() {
            Some(board) => board == "-" || Path::new(board).exists(),
            None if self.command() == "check" => false,
            // The menu can open any file.
            None => self.command() == NO_COMMAND || Path::new(STATE_FILE).exists(),
        }
    }

    fn writes_one_frame(&self) -> bool {
        let is_gif = |path| ImageFormat::from_path(Path::new(path)) == Some(ImageFormat::Gif);
        let count = self.0.subcommand_matches("run").and_then(|run| run.get_one::<u64>("count"));
        self.values("out").any(is_gif) || (count == Some(&0) && self.values("output").any(is_gif))
    }
}
