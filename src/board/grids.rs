//! Reads a board as the commands and the terminal draw it, with its layers side by side:
//!
//! ```text
//!  Layer 1    Layer 2
//!    a b        a b
//!  1 X .      1 . .
//!  2 . .      2 . O
//! ```
//!
//! Any one kind of label shows that it is drawn so: titles, letters, rows' numbers, or free cells' own numbers.

use super::{Cell, Draft, Goal, Mark, Placement, Shape, Side, column_letter, counted, excerpt};
use crate::text::lines;

/// What the full screen puts round the cursor, the last move and a made line.
const RIMS: [char; 5] = ['[', ']', '(', ')', '='];
/// A free cell that shows nothing else.
const DOTS: [&str; 4] = [".", "·", "-", "_"];
/// Printed only under most-lines: in a game's title, its count of lines, and the key to an analysis.
const SIGNS_OF_MOST_LINES: [&str; 4] = ["most-lines", "most lines", "lines: x", "wins by 2 lines"];
/// Printed in a game's title and in its goal, and under an analysis.
const SIGNS_OF_AVOID_LINE: [&str; 2] = ["avoid-line", "whoever makes it loses"];
/// The words alone will not do: help and the keys name Score Four beside any board.
const SIGNS_OF_GRAVITY: [&str; 5] =
    [", gravity", "-line gravity", "-lines gravity", "(score four)", "pieces fall towards"];

/// Layers that stand side by side.
#[derive(Default)]
struct Band<'a> {
    titles: Vec<&'a str>,
    /// How many words a row has, if there are column letters to tell by.
    width: Option<usize>,
    rows: Vec<Vec<&'a str>>,
}

struct Drawing<'a> {
    bands: Vec<Band<'a>>,
    /// The other lines, and how many of them come before the last row.
    remarks: Vec<&'a str>,
    above: usize,
}

/// `None` if the text is no such drawing.
pub fn read(text: &str) -> Option<Result<Draft, String>> {
    let drawing = Drawing::of(text);
    let has_heading = drawing.bands.iter().any(|band| !band.titles.is_empty() || band.width.is_some());
    match drawing.draft(has_heading) {
        Err(_) if !has_heading => None,
        Err(_) if lines(text.trim()).count() == 1 => {
            Some(Err("a drawn board needs its lines: give it as one argument, in quotes".into()))
        }
        read => Some(read.map_err(|cause| format!("the drawn board cannot be read: {cause}"))),
    }
}

impl<'a> Drawing<'a> {
    fn of(text: &'a str) -> Drawing<'a> {
        // The full screen's wire frame is in Braille dots, beside the layers or below them.
        let has_picture = text.contains(|c| matches!(c, '\u{2800}'..='\u{28ff}'));
        let (mut bands, mut band, mut remarks, mut above) = (Vec::new(), Band::default(), Vec::new(), 0);
        let mut lines = lines(text).map(|line| (line, words_of(line))).filter(|(_, it)| !it.is_empty()).peekable();
        while let Some((line, mut words)) = lines.next() {
            let is_over_letters = lines.peek().is_some_and(|(_, next)| width_under(next).is_some());
            let (titles, width) = (titles_in(&words, is_over_letters && band.rows.len() != 1), width_under(&words));
            if !titles.is_empty() || width.is_some() {
                bands.extend((!band.rows.is_empty()).then(|| std::mem::take(&mut band)));
                band.titles.extend(titles);
                band.width = width;
                continue;
            }
            if has_picture {
                let is_due = words[0].parse() == Ok(band.rows.len() + 1);
                words.truncate(band.width.filter(|_| is_due).unwrap_or(0));
            }
            if words.len() > 1 && words.iter().all(|word| mark_of(word).is_some()) {
                band.rows.push(words);
                above = remarks.len();
            } else {
                remarks.push(line);
            }
        }
        bands.extend((!band.rows.is_empty() || !band.titles.is_empty()).then_some(band));
        Drawing { bands, remarks, above }
    }

    fn draft(&self, has_heading: bool) -> Result<Draft, String> {
        let size = self.bands.first().map(|band| band.rows.len()).filter(|&rows| rows > 1).ok_or("it has no rows")?;
        let has_row_numbers = self.bands.iter().all(|band| band.has_row_numbers(size));
        let mut words = Vec::new();
        for band in &self.bands {
            words.extend(band.cells(size, has_row_numbers)?);
        }
        let shape = self.shape(size, words.len())?;
        let numbers = || words.iter().zip(1..).filter_map(|(word, own)| Some((word.parse::<usize>().ok()?, own)));
        let are_own_numbers = numbers().count() > 0 && numbers().all(|(number, own)| number == own);
        // One square needs no label, unless other cells stand round it.
        let has_more = self.remarks.iter().flat_map(|line| words_of(line)).any(|word| DOTS.contains(&word));
        let is_one_square = shape.dimensions() == 2 && numbers().count() == 0 && !has_more;
        if !(has_heading || has_row_numbers || are_own_numbers || is_one_square) {
            return Err("it has no labels".into());
        }
        let is_in_digits = numbers().count() == words.len() && numbers().any(|(number, _)| number < 4);
        let marks = match () {
            _ if are_own_numbers => words.iter().filter_map(|word| mark_of(word)).collect(),
            _ if is_in_digits => super::notation::read_marks(&words).map_err(|error| error.to_string())?,
            _ if numbers().count() > 0 && words.iter().any(|word| DOTS.contains(word)) => {
                return Err("its cells mix dots and numbers: use . X O #".into());
            }
            // Any numbers are the priority bot's.
            _ => words.iter().filter_map(|word| mark_of(word)).collect(),
        };
        // Only under gravity does a game number some free cells and not others.
        let numbers_landings = are_own_numbers && words.iter().any(|word| DOTS.contains(word));
        let placement = Placement::from(numbers_landings || self.has_gravity());
        Ok(Draft { shape: Some(shape), goal: self.goal(), placement, marks, to_move: self.to_move() })
    }

    /// It must agree with the titles, so that a part of a board, or several, cannot pass for another board.
    fn shape(&self, size: usize, cells: usize) -> Result<Shape, String> {
        let titles: Vec<&str> = self.bands.iter().flat_map(|band| band.titles.clone()).collect();
        let is_titled_so = |shape: &Shape| {
            let names: Vec<String> =
                (0..cells).step_by(size * size).map(|at| shape.layer_name(Cell::new(at))).collect();
            // The first line is easily left out of a selection.
            names.iter().map(String::as_str).collect::<Vec<_>>().ends_with(&titles)
                && self.bands[1..].iter().all(|band| !band.titles.is_empty())
        };
        let mut shapes = (2..=Shape::MAX_DIMENSIONS).filter_map(|dimensions| Shape::new(size, dimensions).ok());
        let shape = shapes.find(|shape| shape.cell_count() == cells).filter(is_titled_so).ok_or_else(|| {
            format!(
                "it has {} of {size} rows: give all of one board's, in order",
                counted(cells / size / size, "layer")
            )
        })?;
        let first_words = self.remarks.iter().filter_map(|line| line.split([' ', ':', ',']).find(|it| !it.is_empty()));
        match first_words.filter_map(|word| word.parse::<Shape>().ok()).find(|&named| named != shape) {
            Some(named) => Err(format!("it is {shape}, but the text says {named}")),
            None => Ok(shape),
        }
    }

    fn mentions(&self, signs: &[&str]) -> bool {
        self.remarks.iter().map(|line| line.to_lowercase()).any(|line| signs.iter().any(|sign| line.contains(sign)))
    }

    /// By what is printed round it, or by a line such as `score-four` or `3x3 gravity`.
    fn has_gravity(&self) -> bool {
        let says_so = |line: &&str| {
            line.trim_start().starts_with("Score Four")
                || line.trim().eq_ignore_ascii_case(Placement::GRAVITY)
                || Draft::read(line, None).is_ok_and(|draft| draft.placement.falls())
        };
        self.mentions(&SIGNS_OF_GRAVITY) || self.remarks.iter().any(says_so)
    }

    fn goal(&self) -> Option<Goal> {
        let is_named = |goal: &Goal| match goal {
            Goal::FirstLine => self.mentions(&["first-line"]),
            Goal::MostLines => self.mentions(&SIGNS_OF_MOST_LINES),
            Goal::AvoidLine => self.mentions(&SIGNS_OF_AVOID_LINE),
        };
        Goal::all().filter(is_named).last()
    }

    /// What stands above the board is from an earlier move.
    fn to_move(&self) -> Option<Side> {
        self.remarks[self.above..].iter().find_map(|line| {
            let mut words = line.split_whitespace();
            let side = super::notation::read_side(words.next()?)?;
            matches!(words.next(), None | Some("to" | "is")).then_some(side)
        })
    }
}

impl<'a> Band<'a> {
    fn has_row_numbers(&self, size: usize) -> bool {
        let is_numbered = |(row, number): (&Vec<&str>, usize)| {
            row.len().is_multiple_of(size + 1) && row.iter().step_by(size + 1).all(|word| word.parse() == Ok(number))
        };
        self.rows.iter().zip(1..).all(is_numbered)
    }

    /// The word for each of its cells, in index order.
    fn cells(&self, size: usize, has_row_numbers: bool) -> Result<Vec<&'a str>, String> {
        let (margin, width) = (usize::from(has_row_numbers), self.rows.first().map_or(0, Vec::len));
        if let Some(row) = self.rows.iter().find(|row| row.len() != width) {
            return Err(format!("the row '{}' is not as long as the first", excerpt(&row.join(" "))));
        }
        if self.rows.len() != size || !width.is_multiple_of(margin + size) {
            return Err("its layers are not square, so a row is missing or has something that is no cell".into());
        }
        let starts = (margin..width).step_by(margin + size);
        Ok(starts.flat_map(|start| self.rows.iter().flat_map(move |row| &row[start..start + size])).copied().collect())
    }
}

/// Cells that touch, as in `x..o`, are a word each.
fn words_of(line: &str) -> Vec<&str> {
    let words = line.split(|c: char| c.is_whitespace() || c == '|' || RIMS.contains(&c)).filter(|it| !it.is_empty());
    let are_cells = |word: &str| word.chars().all(|c| ".xXoO#".contains(c));
    words.flat_map(|word| word.split_inclusive(move |_| are_cells(word))).collect()
}

/// Where a layer is narrow, the full screen gives its name alone, over the letters.
fn titles_in<'a>(words: &[&'a str], may_be_bare: bool) -> Vec<&'a str> {
    let is_name = |word: &&str| word.split('.').all(|part| matches!(part.as_bytes(), [b'1'..=b'8']));
    let titled = words.chunks_exact(2).take_while(|pair| pair[0].eq_ignore_ascii_case("layer"));
    let titles: Vec<&str> = titled.map(|pair| pair[1].trim_end_matches(':')).collect();
    if titles.is_empty() && may_be_bare { words.iter().copied().take_while(is_name).collect() } else { titles }
}

/// The words in a row under these column letters, with each layer's row number.
fn width_under(words: &[&str]) -> Option<usize> {
    let is_letter = |word: &str, column| word.chars().eq([column_letter(column)]);
    let size = words.iter().zip(0..Shape::MAX_SIZE).take_while(|&(word, column)| is_letter(word, column)).count();
    (size > 1).then(|| words.chunks_exact(size).take_while(|letters| *letters == &words[..size]).count() * (size + 1))
}

/// A free cell may show its number, a hint, or a value such as `W3`, `L-1`, `D` or `~62`.
fn mark_of(word: &str) -> Option<Mark> {
    let figure = word.strip_prefix(['W', 'L', 'D', '~']).unwrap_or(word);
    match word {
        "x" | "X" => Some(Mark::Piece(Side::X)),
        "o" | "O" => Some(Mark::Piece(Side::O)),
        "#" | "█" => Some(Mark::Blocked),
        "·" | "_" | "*" => Some(Mark::Free),
        _ => figure.chars().all(|c| c.is_ascii_digit() || "+-.".contains(c)).then_some(Mark::Free),
    }
}
