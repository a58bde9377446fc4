//! `life run -o x.png` and `-o x.gif`, decoded again and compared with the oracle.

use std::{fs::File, io::BufReader};

use crate::support::{
    Folder,
    oracle::{self, Cells, LIFE, World},
};

const GLIDER: &str = "0100000\n0010000\n1110000\n0000000\n0000000\n";

struct Image {
    size: (usize, usize),
    /// The green of each pixel, which is over 128 in a live cell.
    green: Vec<u8>,
}

impl Image {
    fn new(width: usize, indices: &[u8], palette: &[u8]) -> Self {
        let green =
            Vec::from_iter(indices.iter().map(|&index| palette[usize::from(index) * 3 + 1]));
        Self { size: (width, green.len() / width), green }
    }

    fn cells(&self, scale: usize) -> Cells {
        let lit = (0..self.green.len()).filter(|&index| self.green[index] > 128);
        lit.map(|index| {
            ((index / self.size.0 / scale) as i64, (index % self.size.0 / scale) as i64)
        })
        .collect()
    }
}

fn png(folder: &Folder, name: &str) -> Image {
    let mut png = png::Decoder::new(BufReader::new(File::open(folder.path(name)).unwrap()))
        .read_info()
        .unwrap();
    let mut indices = vec![0; png.output_buffer_size().unwrap()];
    png.next_frame(&mut indices).unwrap();
    Image::new(png.info().width as usize, &indices, png.info().palette.as_ref().unwrap())
}

/// Each frame, and its delay.
fn gif(folder: &Folder, name: &str) -> Vec<(Image, u16)> {
    let gif = gif::Decoder::new(File::open(folder.path(name)).unwrap()).unwrap();
    assert_eq!(gif.repeat(), gif::Repeat::Infinite);
    let palette = gif.global_palette().unwrap().to_vec();
    let width = usize::from(gif.width());
    let mut screen = vec![0; width * usize::from(gif.height())];
    let lay_over = |frame: gif::Frame| {
        assert_eq!(frame.dispose, gif::DisposalMethod::Keep);
        let (top, left, across) =
            (usize::from(frame.top), usize::from(frame.left), usize::from(frame.width));
        for (n, &index) in
            frame.buffer.iter().enumerate().filter(|&(_, &index)| Some(index) != frame.transparent)
        {
            screen[(top + n / across) * width + left + n % across] = index;
        }
        (Image::new(width, &screen, &palette), frame.delay)
    };
    gif.into_iter().map(Result::unwrap).map(lay_over).collect()
}

#[test]
fn a_png_shows_generation_n() {
    let folder = Folder::with("glider.txt", GLIDER);
    folder.run("run glider.txt 5 -o g.PNG --scale 10").success();
    let image = png(&folder, "g.PNG");
    assert_eq!(image.size, (70, 50));
    assert_eq!(image.cells(10), oracle::run(&oracle::cells(GLIDER), World::Dead(5, 7), LIFE, 5));
}

#[test]
fn a_gif_loops_over_every_kth_generation_and_ends_on_n() {
    let folder = Folder::with("glider.txt", GLIDER);
    folder.run("run glider.txt 7 -o g.gif --scale 3 --every 3 --delay 250 --edges wrap").success();
    let frames: Vec<_> =
        gif(&folder, "g.gif").iter().map(|(image, delay)| (image.cells(3), *delay)).collect();
    let generation = |n| (oracle::run(&oracle::cells(GLIDER), World::Torus(5, 7), LIFE, n), 25);
    assert_eq!(frames, [0, 3, 6, 7].map(generation));
}

#[test]
fn a_lone_spaceship_stays_in_the_image() {
    let folder = Folder::with("glider.txt", GLIDER);
    folder.run("run glider.txt 1000 --edges none -o g.gif --scale 1 --every 50").success();
    let populations: Vec<_> =
        gif(&folder, "g.gif").iter().map(|(image, _)| image.cells(1).len()).collect();
    assert_eq!(populations, [5; 21]);
}

#[test]
fn the_r_pentominos_six_escaping_gliders_are_cropped() {
    let folder = Folder::with("r.txt", "011\n110\n010\n");
    folder.run("run r.txt 1500 --edges none -o r.gif --scale 1 --every 25").success();
    assert_eq!(gif(&folder, "r.gif").last().unwrap().0.cells(1).len(), 116 - 6 * 5);
    let still = folder.run("run r.txt 10^15 --edges none -o r.png --scale 1");
    assert!(still.stderr.contains("far-flung"), "{still:?}");
    assert_eq!(png(&folder, "r.png").cells(1).len(), 116 - 6 * 5);
}

#[test]
fn a_vast_pattern_on_the_plane_is_shrunk_and_says_so() {
    let folder = Folder::new();
    let run = folder.run("run gosper-glider-gun 10^15 -o gun.png");
    assert!(run.stderr.contains("Each pixel stands for"), "{run:?}");
    let image = png(&folder, "gun.png");
    assert!((800..2000).contains(&image.size.0) && image.cells(1).len() >= image.size.0 - 2);
}

/// The live cells of each frame of a loop, at a pixel to a cell, and the rows and columns.
fn loop_frames(folder: &Folder, args: &str) -> (Vec<Cells>, (i64, i64)) {
    folder.run(&format!("run {args} --loop -o loop.gif --force --scale 1")).success();
    let frames = gif(folder, "loop.gif");
    let (cols, rows) = frames[0].0.size;
    (frames.iter().map(|(image, _)| image.cells(1)).collect(), (rows as i64, cols as i64))
}

#[test]
fn each_frame_of_a_loop_follows_from_the_last_and_the_first_from_the_final_one() {
    for (name, period, speed) in [
        ("block", 1, (0, 0)),
        ("pentadecathlon", 15, (0, 0)),
        ("glider", 4, (1, 1)),
        ("copperhead", 10, (1, 0)),
        ("gosper-glider-gun", 30, (0, 0)),
        ("b-52-bomber", 104, (0, 0)),
        ("gosper-glider-gun --window 200x200", 30, (0, 0)),
        ("space-rake", 20, (10, 0)),
        ("block-laying-switch-engine", 288, (24, 24)),
    ] {
        let (frames, (rows, cols)) = loop_frames(&Folder::new(), name);
        assert_eq!(frames.len(), period, "{name}");
        // Cells at the border have neighbours that are out of the picture.
        let is_inside =
            |&(row, col): &(i64, i64)| row.min(col).min(rows - 1 - row).min(cols - 1 - col) >= 2;
        let inside = |cells: &Cells, (down, across): (i64, i64)| -> Cells {
            cells.iter().map(|(row, col)| (row - down, col - across)).filter(is_inside).collect()
        };
        let mut travelled = (0, 0);
        for (frame, next) in frames.iter().zip(frames.iter().cycle().skip(1)) {
            let stepped = oracle::step(frame, World::Plane, LIFE);
            let mut moves = (0..9).map(|way| (way / 3 - 1, way % 3 - 1));
            let camera =
                moves.find(|&by| inside(&stepped, by) == inside(next, (0, 0))).expect(name);
            travelled = (travelled.0 + camera.0, travelled.1 + camera.1);
        }
        let (down, across) = (travelled.0.abs(), travelled.1.abs());
        assert_eq!((down.max(across), down.min(across)), speed, "{name}");
        assert!(frames.iter().all(|frame| !inside(frame, (0, 0)).is_empty()), "{name}");
    }
}

#[test]
fn a_followed_ship_is_whole_in_every_frame_as_the_grid_slides_past() {
    let folder = Folder::new();
    folder.run("run glider --loop -o g.gif --scale 8").success();
    for (image, _) in gif(&folder, "g.gif") {
        // A cell is 7 pixels across, and its grid line 1.
        assert_eq!(image.cells(1).len(), 5 * 7 * 7);
    }
}

#[test]
fn a_board_with_edges_loops_from_where_it_first_repeats() {
    let folder = Folder::with("glider.txt", GLIDER);
    assert_eq!(loop_frames(&folder, "glider.txt --edges wrap").0.len(), 4 * 5 * 7);
    assert_eq!(loop_frames(&folder, "glider.txt --edges wrap --every 4").0.len(), 5 * 7);
    let end = oracle::run(&oracle::cells(GLIDER), World::Dead(5, 7), LIFE, 100);
    assert_eq!(loop_frames(&folder, "glider.txt").0, [end]);
}

#[test]
fn what_cannot_loop_is_refused() {
    let folder = Folder::new();
    folder.run("run diehard --loop -o x.gif").fails(1, &["dies out at generation 130"]);
    folder.run("run r-pentomino --loop -o x.gif").fails(1, &["fly apart", "Give N"]);
    let exploding = "run glider --rule B1/S012345678 --loop -o x.gif";
    let refusal = folder.run(exploding);
    assert!(!refusal.stderr.contains("100,000"), "{refusal:?}");
    refusal.fails(1, &["not found to repeat"]);
    folder.run("run pulsar --loop -o x.gif --every 2").fails(1, &["divide the period, which is 3"]);
    folder.run("run pulsar 3 --loop -o x.gif").fails(2, &["--loop"]);
    folder.run("run pulsar --loop -o x.png").fails(2, &["life.gif"]);
    folder.run("run pulsar --loop").fails(2, &["life.gif"]);
    folder.run("run pulsar -o x.gif").fails(2, &["N"]);
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 0);
}

#[test]
fn a_gun_is_held_however_long_it_fires() {
    let folder = Folder::new();
    let [short, long] = [1000, 3000].map(|count| {
        folder
            .run(&format!("run gosper-glider-gun {count} -o g.gif --force --scale 1 --every 500"))
            .success();
        gif(&folder, "g.gif").remove(0).0
    });
    assert_eq!(short.size, long.size);
    assert!(long.size.0.max(long.size.1) < 80 && long.cells(1).len() == 36);
}

#[test]
fn width_is_exact_and_shades_by_density() {
    // Three bands of 40 columns: full, one cell in 16, and empty.
    let row = |row| {
        format!(
            "{}{}{}\n",
            "1".repeat(40),
            ["1000", "0000"][usize::from(row % 4 > 0)].repeat(10),
            "0".repeat(40)
        )
    };
    let folder = Folder::with("bands.txt", String::from_iter((0..60).map(row)));
    for (width, height) in [(1, 1), (15, 8), (30, 15), (77, 39), (120, 60), (250, 125), (1001, 500)]
    {
        folder.run(&format!("convert bands.txt b.png --force --width {width}")).success();
        let image = png(&folder, "b.png");
        assert_eq!(image.size, (width, height));
        if let 15 | 30 = width {
            let [full, sparse, empty] = [0, width / 2, width - 1].map(|x| image.green[x]);
            assert!(full > sparse && sparse > empty + 60, "{full} {sparse} {empty}");
        }
    }
    folder.run("run glider --loop -o g.gif --width 333").success();
    assert_eq!(gif(&folder, "g.gif")[0].0.size.0, 333);
    folder.run("run glider 1 -o g.png --width 9 --scale 9").fails(2, &["--width", "--scale"]);
}

#[test]
fn a_refused_scale_is_told_the_true_size_and_the_largest_that_fits() {
    // A block has a margin of 3 cells. In 100 generations, a glider covers 28.
    for (args, size, advice) in [
        ("block 1 -o x.png --scale 200000", "1600000 by 1600000", "--scale 8192 or less"),
        ("glider 100 -o x.gif --scale 200000", "6800000 by 6800000", "--scale 481 or less"),
        ("block 1 -o x.gif --width 200000", "200000 by 200000", "--width 16384 or less"),
    ] {
        Folder::new().run(&format!("run {args}")).fails(1, &[size, advice]);
    }
}

#[test]
fn an_oversized_image_is_refused_before_any_work_with_advice() {
    let folder = Folder::new();
    for (flags, remedy) in [
        ("10^18 --size 200x70000 -o x.gif --every 10^18", "--window"),
        ("10^18 --size 2000x2000 -o x.png --scale 99", "--scale 32 or less"),
        ("10^18 -o x.gif", "--every"),
    ] {
        folder.run(&format!("run random {flags}")).fails(1, &[remedy]);
    }
    folder.run("run random 1 -o x.JPG").fails(2, &[".png or .gif"]);
    folder.run("run random 1 -o x.png --every 2").fails(2, &["life.gif"]);
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 0);
}
