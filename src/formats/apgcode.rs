//! Apgcodes, such as `xq4_153`: Catagolue's names for still lifes, oscillators and spaceships.

/// The cells that `code` spells, as RLE, or `None` if it is no apgcode.
///
/// After the `_`, each digit in base 32 is a column of five cells, with its lowest bit at the top.
/// `w` and `x` are two and three empty columns, `y` and a digit four or more, and `z` starts the
/// next five rows.
pub(crate) fn apgcode_as_rle(code: &str) -> Option<String> {
    let (kind, strips) = code.strip_prefix('x')?.split_once('_')?;
    kind.strip_prefix(['s', 'p', 'q'])?.parse::<u32>().ok()?;
    let (mut strips, mut digits) = (vec![Vec::<u32>::new()], strips.chars());
    while let Some(digit) = digits.next() {
        let columns = strips.last_mut()?;
        match digit {
            'w' => columns.extend([0; 2]),
            'x' => columns.extend([0; 3]),
            'y' => columns.extend((0..4 + digits.next()?.to_digit(36)?).map(|_| 0)),
            'z' => strips.push(Vec::new()),
            _ => columns.push(digit.to_digit(32)?),
        }
    }
    let mut rle = String::from("x = 0, y = 0\n");
    for (columns, row) in strips.iter().flat_map(|columns| (0..5).map(move |row| (columns, row))) {
        rle.extend(columns.iter().map(|column| if column >> row & 1 == 1 { 'o' } else { 'b' }));
        rle.push('$');
    }
    rle.contains('o').then(|| rle + "!")
}
