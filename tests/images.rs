//! `life run -o x.png` and `-o x.gif`, decoded again and compared with the oracle.

mod support;

use std::{fs::File, io::BufReader};

use support::{
    Folder,
    oracle::{self, Cells, LIFE, World},
};

const GLIDER: &str = "0100000\n0010000\n1110000\n0000000\n0000000\n";

struct Image {
    size: (usize, usize),
    /// For each pixel, whether it is bright.
    lit: Vec<bool>,
}

impl Image {
    fn new(width: usize, indices: &[u8], palette: &[u8]) -> Self {
        let lit: Vec<_> =
            indices.iter().map(|&index| palette[usize::from(index) * 3 + 1] > 128).collect();
        Self { size: (width, lit.len() / width), lit }
    }

    fn cells(&self, scale: usize) -> Cells {
        let lit = (0..self.lit.len()).filter(|&index| self.lit[index]);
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
