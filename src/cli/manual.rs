//! `life completions` and `life man`, both made from the definitions that `--help` uses.

use std::io::{self, Write};

use clap::{Arg, Command};
use clap_complete::Shell;
use clap_mangen::Man;

const SYNOPSIS: &str = "\
.SH SYNOPSIS
\\fBlife\\fR
.br
\\fBlife\\fR \\fIBOARD\\fR \\fIN\\fR
.br
\\fBlife\\fR \\fICOMMAND\\fR ...
";

const FINAL_SECTIONS: &str = "\
.SH FILES
.TP
state.txt
The game's board, in the current folder.
.TP
players.json
The ledger of games, which may be edited by hand.
.SH ENVIRONMENT
.TP
LIFE_PLAYERS
The ledger, in place of players.json.
.TP
NO_COLOR, TERM=dumb
No colour; no escape codes at all.
.SH \"EXIT STATUS\"
0 if done, 1 if failed, 2 for wrong usage.
";

pub(super) fn print_completions(mut life: Command, shell: Shell) -> io::Result<()> {
    // clap_complete panics if a write fails, so it is not given standard output.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut life, "life", &mut script);
    io::stdout().write_all(&script)
}

/// Prints a single manual page that covers every command.
pub(super) fn print_page(life: Command) -> io::Result<()> {
    let mut life = life.disable_help_subcommand(true);
    life.build();
    let (page, mut roff) = (Man::new(life.clone().about("Conway's Game of Life")), Vec::new());
    page.render_title(&mut roff)?;
    page.render_name_section(&mut roff)?;
    roff.extend(SYNOPSIS.as_bytes());
    writeln!(roff, ".SH DESCRIPTION\n{}\n.PP\n.nf\n{}\n.fi", super::ABOUT, super::EXAMPLES)?;
    page.render_options_section(&mut roff)?;
    for command in life.get_subcommands() {
        write_command(&mut roff, command)?;
    }
    roff.extend(FINAL_SECTIONS.as_bytes());
    io::stdout().write_all(&roff)
}

fn write_command(roff: &mut Vec<u8>, command: &Command) -> io::Result<()> {
    let name = format!("life {}", command.get_name());
    let about = command.get_about().map(ToString::to_string).unwrap_or_default();
    writeln!(roff, ".SH \"{}\"\n{about}.", name.to_uppercase())?;
    // clap_mangen's own synopsis leaves out the options' values.
    let shown = || command.get_arguments().filter(|arg| !arg.is_hide_set());
    let options = shown().filter(|arg| !arg.is_positional());
    let arguments = options.chain(shown().filter(|arg| arg.is_positional()));
    let synopsis: Vec<_> = arguments.map(synopsis_of).collect();
    writeln!(roff, ".SS SYNOPSIS\n.nh\n.na\n\\fB{name}\\fR {}\n.ad\n.hy", synopsis.join(" "))?;
    let mut options = Vec::new();
    Man::new(command.clone()).render_options_section(&mut options)?;
    write!(roff, "{}", String::from_utf8_lossy(&options).replace("\n.SH ", "\n.SS "))
}

/// An argument as a synopsis shows it, such as `[--rule RULE]`, in roff.
fn synopsis_of(arg: &Arg) -> String {
    let long = arg.get_long().map(|long| format!("--{long}"));
    let flag = long.or(arg.get_short().map(|short| format!("-{short}")));
    let values = arg.get_value_names().filter(|_| arg.get_action().takes_values());
    let flag = flag.map(|flag| format!("\\fB{flag}\\fR"));
    let values = values.into_iter().flatten().map(|value| format!("\\fI{value}\\fR"));
    let text = flag.into_iter().chain(values).collect::<Vec<_>>().join("\\ ").replace('-', "\\-");
    if arg.is_required_set() { text } else { format!("[{text}]") }
}
