//! Positions as text: `SHAPE GOAL [gravity] CELLS SIDE`.

use std::fmt;
use std::str::FromStr;

use super::{Goal, Mark, NamedShape, Placement, Position, PositionError, Rules, Shape, Side, excerpt, serde_as_text};
use crate::text::{comment, plain};

const DIGITS: [(Mark, char); 4] =
    [(Mark::Free, '0'), (Mark::Piece(Side::X), '1'), (Mark::Piece(Side::O), '2'), (Mark::Blocked, '3')];

impl Mark {
    pub(crate) fn digit(self) -> char {
        DIGITS.into_iter().find(|&(mark, _)| mark == self).map_or('0', |(_, digit)| digit)
    }

    pub(crate) fn letter(self) -> char {
        match self {
            Mark::Free => '.',
            Mark::Piece(Side::X) => 'x',
            Mark::Piece(Side::O) => 'o',
            Mark::Blocked => '#',
        }
    }
}

/// The parts of a position that were written, before they are known to fit together.
#[derive(Debug, Default)]
pub(crate) struct Draft {
    pub shape: Option<Shape>,
    pub goal: Option<Goal>,
    pub placement: Placement,
    pub marks: Vec<Mark>,
    pub to_move: Option<Side>,
}

impl Draft {
    /// `shape` is the board to expect if the text names none.
    pub fn read(text: &str, shape: Option<Shape>) -> Result<Draft, PositionError> {
        let text = plain(text);
        let groups: Vec<&str> = groups_of(&text).collect();
        let mut groups = &groups[..];
        let mut draft = Draft { shape, ..Draft::default() };
        let names_a_shape = groups.first().is_some_and(|first| looks_like_a_shape(first));
        if let [first, rest @ ..] = groups
            && names_a_shape
        {
            groups = rest;
            let NamedShape { shape, placement } = first.parse()?;
            (draft.shape, draft.placement) = (Some(shape), placement);
        }
        let usual_goal = draft.placement.falls().then_some(Goal::FirstLine);
        while let [first, rest @ ..] = groups
            && draft.read_rule(first)?
        {
            groups = rest;
        }
        // `score-four` names its goal too, unless another follows.
        draft.goal = draft.goal.or(usual_goal);
        if let Some((last, cells)) = groups.split_last()
            && let Some(side) = read_side(last)
            && draft.is_followed_by_side(cells)
        {
            draft.to_move = Some(side);
            groups = cells;
        }
        // Only a shape in the text itself stands for the empty board.
        if groups.is_empty() && !names_a_shape {
            return Err(PositionError::Empty);
        }
        draft.marks = read_marks(groups)?;
        Ok(draft)
    }

    /// Takes a goal, `gravity`, or the two as one word. Says whether the group was one of those.
    fn read_rule(&mut self, group: &str) -> Result<bool, PositionError> {
        if !looks_like_a_goal(group) {
            return Ok(false);
        }
        let word = group.to_ascii_lowercase();
        let goal = match word.strip_suffix(Placement::GRAVITY) {
            Some(goal) if goal.is_empty() || goal.ends_with('-') => {
                self.placement = Placement::Gravity;
                &group[..goal.len().saturating_sub(1)]
            }
            _ => group,
        };
        match self.goal {
            _ if goal.is_empty() => {}
            Some(_) => return Err(PositionError::AfterGoal(excerpt(group))),
            None => self.goal = Some(goal.parse()?),
        }
        Ok(true)
    }

    /// Whether a lone `x` or `o` after these groups is the side to move, and not one more cell.
    fn is_followed_by_side(&self, groups: &[&str]) -> bool {
        let Some(previous) = groups.last() else { return true };
        let count = groups.iter().map(|group| group.chars().count()).sum();
        let complete = self.shape.map_or(cube_of(count).is_some(), |shape| shape.cell_count() == count);
        let has_longer_group = groups.iter().any(|group| group.chars().count() > 1);
        complete || has_longer_group || previous.starts_with(|c: char| c.is_ascii_digit())
    }

    /// Whether it has as many cells as its board, or as some cube.
    pub(super) fn is_whole(&self) -> bool {
        let found = self.marks.len();
        self.shape.map_or(cube_of(found).is_some(), |shape| found == 0 || found == shape.cell_count())
    }

    /// Fills in what was left out, and checks the whole.
    pub fn finish(self) -> Result<Position, PositionError> {
        let found = self.marks.len();
        let shape = self.shape.or(cube_of(found)).ok_or(PositionError::NotACube { found })?;
        let (marks, rules) = (self.marks, Rules { goal: self.goal.unwrap_or_default(), placement: self.placement });
        if found == 0 {
            rules.placement.check_shape(shape)?;
            return Ok(Position::empty(shape, rules, self.to_move.unwrap_or(Side::X)));
        }
        let pieces = |side| marks.iter().filter(|&&mark| mark == Mark::Piece(side)).count();
        let behind = if pieces(Side::O) < pieces(Side::X) { Side::O } else { Side::X };
        match Position::under(shape, rules, marks.clone(), self.to_move.unwrap_or(behind)) {
            // With equal counts and a line for X, it was O who began.
            Err(error @ (PositionError::PlayedOn { .. } | PositionError::PlayedOnAfterLoss { .. }))
                if self.to_move.is_none() =>
            {
                Position::under(shape, rules, marks, !behind).map_err(|other| match other {
                    PositionError::OutOfTurn { .. } => error,
                    other => other,
                })
            }
            result => result,
        }
    }
}

fn groups_of(text: &str) -> impl Iterator<Item = &str> {
    let is_separator = |c: char| match c {
        '/' | ',' | ';' | '|' | '[' | ']' | '(' | ')' | '{' | '}' | '"' | '\'' | '“' | '”' => true,
        _ => c.is_whitespace(),
    };
    text.split(is_separator).filter(|group| !group.is_empty())
}

/// Cells never mix digits and letters, so a group that starts like a shape is meant as one.
fn looks_like_a_shape(group: &str) -> bool {
    let rest = group.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_part = |c: char| c.is_ascii_digit() || "xX×^".contains(c);
    NamedShape::is_score_four(group)
        || (!group.starts_with('0') && rest.len() < group.len() && !rest.is_empty() && rest.chars().all(is_part))
}

fn looks_like_a_goal(group: &str) -> bool {
    let is_word_letter = |c: char| c.is_ascii_alphabetic() && !"xXoO".contains(c);
    group.starts_with(is_word_letter) && group.chars().filter(|&c| is_word_letter(c)).count() > 2
}

pub fn read_side(group: &str) -> Option<Side> {
    Side::BOTH.into_iter().find(|side| group.eq_ignore_ascii_case(&side.to_string()))
}

pub fn read_marks(groups: &[&str]) -> Result<Vec<Mark>, PositionError> {
    let mut symbols = groups.iter().flat_map(|group| group.chars()).peekable();
    let in_digits = symbols.peek().is_some_and(char::is_ascii_digit);
    let dashes_are_cells = are_dashes_cells(groups);
    let read = |(found, number): (char, usize)| {
        let found = match found {
            '-' | '_' if dashes_are_cells => '.',
            '·' => '.',
            '█' => '#',
            found => found,
        };
        let is_spelled = |&(mark, digit): &(Mark, char)| found == digit || found.eq_ignore_ascii_case(&mark.letter());
        let (mark, _) = DIGITS.into_iter().find(is_spelled).ok_or(PositionError::UnknownMark { found, number })?;
        if found.is_ascii_digit() == in_digits { Ok(mark) } else { Err(PositionError::MixedMarks { number }) }
    };
    symbols.zip(1..).map(read).collect()
}

/// Among dots or digits, or in a run of a length of its own, they are more likely a rule between rows or layers.
fn are_dashes_cells(groups: &[&str]) -> bool {
    let has_run = groups.iter().any(|group| group.len() > 1 && group.chars().all(|c| c == '-' || c == '_'));
    let is_ruled = has_run && groups.iter().any(|group| group.len() != groups[0].len());
    !is_ruled && !groups.iter().any(|group| group.contains(|c: char| c == '.' || c.is_ascii_digit()))
}

fn cube_of(cells: usize) -> Option<Shape> {
    (2..=Shape::MAX_SIZE).find(|size| size.pow(3) == cells).and_then(|size| Shape::new(size, 3).ok())
}

impl FromStr for Position {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Position, PositionError> {
        Draft::read(text, None)?.finish()
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let layers = self.marks().chunks(self.shape().size().pow(2));
        let layers: Vec<String> = layers.map(|layer| layer.iter().map(|mark| mark.letter()).collect()).collect();
        write!(f, "{} {} {} {}", self.shape(), self.rules(), layers.join("/"), Mark::Piece(self.to_move()).letter())
    }
}

impl Position {
    /// Whether a line among positions is a comment. A blocked cell is `#` too, so one that is mostly cells is not, even
    /// if they are mistyped.
    pub(crate) fn is_comment(line: &str) -> bool {
        let is_rule = line.contains(['-', '_']) && line.chars().all(|c| "#-_ ".contains(c));
        let Some(rest) = comment(line).filter(|_| is_rule || line.parse::<Position>().is_err()) else { return false };
        let signs = || groups_of(rest).flat_map(str::chars).filter(|&c| c != '#');
        let marks = signs().filter(|&c| ".xoXO0123".contains(c)).count();
        groups_of(rest).next().is_some_and(looks_like_a_shape) || marks < 4 || 2 * marks <= signs().count()
    }

    /// Its text, but with no cells if the board is empty.
    pub(crate) fn brief(&self) -> String {
        match self.is_bare() {
            true => format!("{} {} {}", self.shape(), self.rules(), Mark::Piece(self.to_move()).letter()),
            false => self.to_string(),
        }
    }
}

serde_as_text!(Position);

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{property_config, random_position, rng};

    const EXAMPLE: &str = "3x3x3 first-line x......../....#..../......... o";

    fn read(text: &str) -> String {
        text.parse::<Position>().map_or_else(|error| error.to_string(), |position| position.to_string())
    }

    #[test]
    fn every_spelling_gives_the_same_position() {
        for text in [
            EXAMPLE,
            "3^3 FIRST-LINE X........ ....#.... ......... O",
            "x............#.............",
            "100000000000030000000000000",
            "x--------/----#----/--------- o",
            "X _ _ _ _ _ _ _ _ _ _ _ _ # _ _ _ _ _ _ _ _ _ _ _ _ _",
            "\u{feff}[[1,0,0],[0,0,0],[0,0,0]],\r\n[[0,0,0],[0,3,0],[0,0,0]],\r\n[[0,0,0],[0,0,0],[0,0,0]] o",
            "x . . . . . . . . . . . . # . . . . . . . . . . . . .",
            "x . . . . . . . . . . . . # . . . . . . . . . . . . . o",
            "\"3x3\u{200b}x3\";\"first-line\"\t'x........'\u{a0}....#....\u{2060}.........,“o”",
        ] {
            assert_eq!(read(text), EXAMPLE, "{text}");
        }
    }

    #[test]
    fn what_is_left_out_has_a_default() {
        assert_eq!(read("3x3"), "3x3 first-line ......... x");
        assert_eq!(read("3x3 most-lines o"), "3x3 most-lines ......... o");
        assert_eq!(read("3x3 o........"), "3x3 first-line o........ x");
        assert_eq!(read("3x3 . . . . . . . . x"), "3x3 first-line ........x o");
        assert_eq!(read("3x3 xxx oo. o.."), "3x3 first-line xxxoo.o.. o");
    }

    #[test]
    fn each_fault_is_named() {
        for (text, cause) in [
            (" ", "the position is empty"),
            ("3x3 ... ... .. x", "3x3 has 9 cells, but 8 were given"),
            ("3x3 xo. ... . . x", "3x3 has 9 cells, but 8 were given"),
            ("2x2 xo . x", "2x2 has 4 cells, but 3 were given"),
            ("most-lines o", "the position is empty"),
            (".........", "9 cells do not make a cube"),
            ("3x3 x0.......", "mix letters and digits (at cell 2)"),
            ("3x3 ..?......", "cell 3 is '?'"),
            ("3x3 x..-...-.", "cell 4 is '-'"),
            ("3x3 000040000", "cell 5 is '4'"),
            ("3x3 first_line", "'first_line' is not a goal"),
            ("3x4", "sides of different lengths"),
            ("9x9", "cannot be played"),
            ("3x3 xx.......", "has 2 pieces and O (player 2) has 0"),
            ("3x3 x........ x", "it cannot be X's turn"),
            ("3x3 xxx ooo ...", "both sides have a line"),
            ("3x3 xxx oo. oo.", "X has already won with a1 b1 c1"),
        ] {
            assert!(read(text).contains(cause), "{text}: {}", read(text));
        }
    }

    #[test]
    fn a_blocked_first_cell_is_no_comment() {
        for line in
            ["#", "# 2", "#### Openings ####", "# 1. Hard ones", "# 3x3 x........", "#4^3", "// hard", "#-------"]
        {
            assert!(Position::is_comment(line), "{line}");
        }
        for line in [
            "#x......",
            "#-x-----",
            "# . . . . . . .",
            "########",
            "#.?.....",
            "#x..o.",
            "#0000000",
            "#game=1~3x3",
            "3x3",
        ] {
            assert!(!Position::is_comment(line), "{line}");
        }
    }

    proptest! {
        #![proptest_config(property_config())]

        #[test]
        fn what_is_printed_is_read_back(seed: u64, shape in "[2-4]\\^[2-4]", rules in 0..6usize, pieces in 0..40usize) {
            let (shape, rules) = (shape.parse().unwrap(), Rules::all().nth(rules).unwrap());
            prop_assume!(rules.placement.check_shape(shape).is_ok());
            let position = random_position(&mut rng(seed), shape, rules, 2, pieces);
            prop_assert_eq!(position.brief().parse(), Ok(position.clone()));
            prop_assert_eq!(position.to_string().parse(), Ok(position));
        }

        #[test]
        fn any_text_is_refused_or_read_as_a_whole_board(text in "([23]x[23] |2\\^3 )?[.xo#0-3 /é^-]{0,12}|\\PC*") {
            if let Ok(position) = text.parse::<Position>() {
                prop_assert_eq!(position.marks().len(), position.shape().cell_count());
            }
        }
    }
}
