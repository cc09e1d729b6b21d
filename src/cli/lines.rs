use std::io::{self, BufWriter, Write};

use anyhow::{anyhow, bail};
use clap::Args;

use super::output::Stdout;
use crate::board::{Aim, Cell, Line, LineCount, NamedShape, Placement, Shape, ShapeError, counted};

/// Lists or counts the winning lines of a board
#[derive(Args)]
#[command(after_help = "Examples:\n  qubik lines 4x4x4 --through 2b2\n  qubik lines 3^3 --axes 3 --coordinates\n  \
                        qubik lines 10^10 --count")]
pub struct Lines {
    /// The board, such as 4x4x4, 4^3 or score-four
    shape: String,
    /// Only counts them, which also works for boards too large to play
    #[arg(long)]
    count: bool,
    /// Only the lines through this cell: a name such as 2c1, an index such as 18, or coordinates such as [1,0,2]
    #[arg(long, value_name = "CELL")]
    through: Option<String>,
    /// Only the lines along which this many coordinates vary: 1 for rows, columns and pillars, more for diagonals
    #[arg(long, value_name = "K", visible_alias = "class")]
    axes: Option<usize>,
    /// Writes cells as coordinates counted from 0: layer, row, column
    #[arg(long, conflicts_with_all = ["count", "json"])]
    coordinates: bool,
    /// Prints one JSON object, with cells as indexes
    #[arg(long)]
    json: bool,
}

impl Lines {
    pub fn run(mut self) -> anyhow::Result<()> {
        // Gravity changes no line.
        if let Ok(NamedShape { shape, .. }) = self.shape.parse() {
            self.shape = shape.to_string();
        }
        let mut out = BufWriter::new(Stdout);
        let (mut count, listed) = if self.count && self.through.is_none() {
            (LineCount::of_shape(&self.shape)?, None)
        } else {
            let (shape, lines) = self.select()?;
            (LineCount::of_lines(shape.dimensions(), lines.iter().copied()), (!self.count).then_some((shape, lines)))
        };
        if let Some(axes) = self.axes {
            if !(1..=count.by_axes.len()).contains(&axes) {
                bail!("--axes is from 1 to {} on this board, not {axes}", count.by_axes.len());
            }
            count.keep(axes);
        }
        match listed {
            _ if self.json => write_json(&mut out, &count, listed.map(|(_, lines)| lines))?,
            Some((shape, lines)) => self.write_list(&mut out, shape, &lines)?,
            None => writeln!(out, "{}", count.total())?,
        }
        Ok(out.flush()?)
    }

    fn select(&self) -> anyhow::Result<(Shape, Vec<&'static Line>)> {
        let shape: Shape = self.shape.parse().map_err(|error| match error {
            ShapeError::Unplayable(_) if LineCount::of_shape(&self.shape).is_ok() => {
                anyhow!("{error}. --count, without --through, can still count its lines")
            }
            _ => error.into(),
        })?;
        let through = self.through.as_deref().map(|text| one_cell(shape, text)).transpose()?;
        let is_kept = |line: &&Line| {
            self.axes.is_none_or(|axes| line.axes() == axes) && through.is_none_or(|cell| line.cells().contains(&cell))
        };
        Ok((shape, shape.lines().iter().filter(is_kept).collect()))
    }

    fn write_list(&self, out: &mut impl Write, shape: Shape, lines: &[&Line]) -> io::Result<()> {
        for class in lines.chunk_by(|a, b| a.axes() == b.axes()) {
            match class[0].axes() {
                1 => writeln!(out, "1 coordinate varies: {}", counted(class.len(), "line"))?,
                axes => writeln!(out, "{axes} coordinates vary: {}", counted(class.len(), "line"))?,
            }
            for line in class {
                let spell = |&cell| match self.coordinates {
                    true => format!("{:?}", shape.coordinates(cell)).replace(' ', ""),
                    false => shape.cell_name(cell),
                };
                writeln!(out, "  {}", line.cells().iter().map(spell).collect::<Vec<_>>().join(" "))?;
            }
        }
        writeln!(out, "{} in all", counted(lines.len(), "line"))
    }
}

fn one_cell(shape: Shape, text: &str) -> anyhow::Result<Cell> {
    match <[_; 1]>::try_from(shape.read_moves(text, Placement::Anywhere)) {
        Ok([Ok(Aim::Cell(cell))]) => Ok(cell),
        Ok([Err(cause)]) => Err(anyhow!(cause)),
        _ => Ok(shape.parse_cell(text)?),
    }
}

/// Written by hand because the counts can be larger than any number that serde has.
fn write_json(out: &mut impl Write, count: &LineCount, lines: Option<Vec<&Line>>) -> anyhow::Result<()> {
    let by_axes: Vec<String> = count.by_axes.iter().map(ToString::to_string).collect();
    write!(out, "{{\"count\":{},\"by_axes\":[{}]", count.total(), by_axes.join(","))?;
    if let Some(lines) = lines {
        write!(out, ",\"lines\":{}", serde_json::to_string(&lines.into_iter().map(Line::cells).collect::<Vec<_>>())?)?;
    }
    Ok(writeln!(out, "}}")?)
}
