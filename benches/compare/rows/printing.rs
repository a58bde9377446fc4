//! Writing every generation out.

use std::{
    fs::File,
    io::{self, Seek, SeekFrom},
};

use super::Row;
use crate::{Result, bench::Bench, golly::Golly, outcome::Outcome};

pub(super) const ROWS: &[Row] =
    &[Row { name: "printing", work: "`life BOARD 200` on 1024², to a pipe", measure: animation }];

const GENERATIONS: u64 = 200;
const FRAME_BYTES: i64 = 1024 * (1024 + 1);

fn animation(bench: &Bench) -> Result<Outcome> {
    let file = bench.soup("animated.rle", "--size 1024x1024")?;
    let animate = || bench.life(&format!("{file} {GENERATIONS}"));
    if !animate().stdout(File::create(bench.path("frames.txt"))?).status()?.success() {
        return Err("the animation failed".into());
    }
    save_the_last_frame(bench)?;
    Golly::quick_life(file, GENERATIONS).check_against(bench, "last.txt", 0)?;

    let [life, cat] = bench.in_turn(9, [animate(), bench.command("cat", "frames.txt")])?;
    let percent = 100.0 * life.speed_against(&cat);
    let outcome = Outcome::new(&life).against("`cat` of the same bytes", &cat);
    Ok(outcome.at_least(33.3, percent, "% of its rate"))
}

fn save_the_last_frame(bench: &Bench) -> io::Result<u64> {
    let mut frames = File::open(bench.path("frames.txt"))?;
    frames.seek(SeekFrom::End(-FRAME_BYTES))?;
    io::copy(&mut frames, &mut File::create(bench.path("last.txt"))?)
}
