//! Drawing a frame of the viewer, through a pseudo-terminal.

use std::{
    io::{Read, Write},
    thread,
    time::{Duration, Instant},
};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use super::Row;
use crate::{Result, bench::Bench, golly, outcome::Outcome, process::rounded};

pub(super) const ROWS: &[Row] = &[Row {
    name: "viewer",
    work: "Reading `metapixel-galaxy.mc.gz`; then whole 200×50 frames of `life view`",
    measure: frames,
}];

/// Ctrl-L has the whole frame worked out and sent again.
const REDRAW: &[u8] = b"\x0c";
const FRAME_ENDS: &[u8] = b"select\x1b[0m";
/// More than it takes to go from the whole galaxy to single cells.
const ZOOMS: usize = 12;
/// Long enough for the viewer to have stopped looking for the fate.
const UNTIL_IDLE: Duration = Duration::from_secs(1);

fn frames(bench: &Bench) -> Result<Outcome> {
    let file = golly::pattern(bench, "HashLife/metapixel-galaxy.mc.gz")?;
    let [reading] = bench.in_turn(5, [bench.life_run(file, 0)])?;
    let glider = milliseconds_by_zoom(bench, "glider", 1)?[0];
    let galaxy = milliseconds_by_zoom(bench, file, ZOOMS)?;
    let slowest = galaxy.iter().copied().fold(0.0, f64::max);
    let shown = |milliseconds| format!("{} ms", rounded(milliseconds));
    Ok(Outcome::new(&reading)
        .against("a frame of a glider", shown(glider))
        .against("of the galaxy", shown(galaxy[0]))
        .against("at its slowest zoom", shown(slowest))
        .at_most(5.0, galaxy[0] / glider, "× the glider's frame")
        .at_most(5.0, slowest / glider, "× at the slowest zoom"))
}

/// The median time from the key to the frame's last byte: as the board opens, then ever closer.
fn milliseconds_by_zoom(bench: &Bench, board: &str, zooms: usize) -> Result<Vec<f64>> {
    let pty = native_pty_system().openpty(PtySize { rows: 50, cols: 200, ..PtySize::default() })?;
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_life"));
    command.args(["view", board]);
    command.cwd(bench.path(""));
    command.env("TERM", "xterm-256color");
    command.env("LC_ALL", "C.UTF-8");
    let mut child = pty.slave.spawn_command(command)?;
    drop(pty.slave);
    let (mut screen, mut keyboard) = (pty.master.try_clone_reader()?, pty.master.take_writer()?);
    read_frame(&mut screen)?;
    thread::sleep(UNTIL_IDLE);

    let mut medians = Vec::new();
    for _ in 0..zooms {
        let mut times = Vec::new();
        for _ in 0..bench.rounds(51) {
            let start = Instant::now();
            keyboard.write_all(REDRAW)?;
            read_frame(&mut screen)?;
            times.push(start.elapsed().as_secs_f64() * 1e3);
        }
        times.sort_by(f64::total_cmp);
        medians.push(times[times.len() / 2]);
        keyboard.write_all(&[b"i", REDRAW].concat())?;
        read_frame(&mut screen)?;
    }
    keyboard.write_all(b"q")?;
    child.wait()?;
    Ok(medians)
}

fn read_frame(screen: &mut dyn Read) -> Result<()> {
    let (mut frame, mut piece) = (Vec::new(), [0; 1 << 14]);
    loop {
        let length = screen.read(&mut piece)?;
        if length == 0 {
            return Err(format!("the viewer ended: {}", String::from_utf8_lossy(&frame)).into());
        }
        let unsearched = frame.len().saturating_sub(FRAME_ENDS.len());
        frame.extend(&piece[..length]);
        if memchr::memmem::find(&frame[unsearched..], FRAME_ENDS).is_some() {
            return Ok(());
        }
    }
}
