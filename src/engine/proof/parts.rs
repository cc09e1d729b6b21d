//! The checker of version 4, which joins proofs of the other versions by the moves that lead to them.
//!
//! It uses the rules in `board` and nothing of the search. A part may rest only on earlier ones, and all that is kept
//! of one is its position and its claim.

use std::collections::BTreeMap;

use super::claim::Claim;
use super::error::{ProofError, wrong_at};
use super::reading::{
    Heading, Lines, Reading, check_held, expect_number, read_cells, read_claim, read_field, read_heading, read_place,
    words,
};
use super::symmetry;
use crate::board::{Cell, Outcome, Position, Side, Symmetry, excerpt};

pub const VERSION: u32 = 4;

/// The places of a symmetry, and of the part to whose position it takes this one.
type Link = (usize, usize);

/// `verify_whole` checks a proof of another version, and counts its steps.
pub fn verify(whole: Heading, lines: Lines, verify_whole: impl Fn(Heading, Lines) -> Reading<usize>) -> Reading<usize> {
    let (shape, mut steps) = (whole.position.shape(), 0);
    let mut checker = Checker { whole: &whole.position, symmetries: Vec::new(), parts: Vec::new() };
    while let Some(line) = lines.next().transpose()? {
        check_held((2 * checker.symmetries.len() + checker.parts.len()) * (shape.cell_count() + 64))?;
        match &words(&line)[..] {
            ["symmetry", number, cells @ ..] => {
                expect_number("symmetry", number, checker.symmetries.len())?;
                checker.add_symmetry(read_cells(shape, cells)?).map_err(wrong_at(format!("symmetry {number}")))?;
            }
            ["part", number, kind @ ..] if matches!(kind, [] | ["split"]) => {
                expect_number("part", number, checker.parts.len())?;
                let body =
                    &mut (&mut *lines).take_while(|line| !line.as_ref().is_ok_and(|line| words(line) == ["end"]));
                let checked =
                    if kind.is_empty() { checker.add_proof(body, &verify_whole) } else { checker.add_split(body) };
                steps += checked.map_err(|fault| match fault.downcast_ref() {
                    Some(ProofError::Wrong { place, cause }) => {
                        wrong_at(format!("part {number}, {place}"))(cause.clone()).into()
                    }
                    _ => fault,
                })?;
            }
            _ => Err(format!("expected 'symmetry N CELLS', 'part N' or 'part N split': '{}'", excerpt(line.trim())))?,
        }
    }
    let needed = if whole.claim == Claim::Draw { Side::BOTH.map(Claim::CannotWin).to_vec() } else { vec![whole.claim] };
    for claim in needed {
        if !checker.parts.iter().any(|(position, known)| *position == whole.position && implies(*known, claim)) {
            Err(wrong_at("the end")(format!("no part shows that {claim} the proof's own position")))?;
        }
    }
    Ok(steps)
}

fn implies(known: Claim, claim: Claim) -> bool {
    known == claim || matches!(claim, Claim::CannotWin(side) if known.holds(side))
}

fn of_outcome(outcome: Outcome) -> Claim {
    match outcome {
        Outcome::Win(side) => Claim::Wins(side),
        Outcome::Draw => Claim::Draw,
    }
}

struct Checker<'a> {
    whole: &'a Position,
    symmetries: Vec<Symmetry>,
    /// What has been shown so far.
    parts: Vec<(Position, Claim)>,
}

impl Checker<'_> {
    fn add_symmetry(&mut self, map: Symmetry) -> Result<(), String> {
        let shape = self.whole.shape();
        symmetry::check(shape, &map)?;
        let keeps_column =
            |cell: Cell| shape.column(cell).map(|cell| map[cell.index()]).eq(shape.column(map[cell.index()]));
        if self.whole.has_gravity() && !shape.cells().all(keeps_column) {
            return Err("it does not keep the columns upright".into());
        }
        self.symmetries.push(map);
        Ok(())
    }

    fn check_game(&self, position: &Position) -> Reading<()> {
        let game = |position: &Position| (position.shape(), position.rules());
        if game(position) == game(self.whole) {
            Ok(())
        } else {
            Err("a part has the board and the rules of the whole".into())
        }
    }

    fn add_proof(&mut self, lines: Lines, verify_whole: impl Fn(Heading, Lines) -> Reading<usize>) -> Reading<usize> {
        let heading = read_heading(lines)?;
        self.check_game(&heading.position)?;
        if heading.version == VERSION {
            Err("a part cannot be a proof in parts")?;
        }
        let part = (heading.position.clone(), heading.claim);
        let steps = verify_whole(heading, lines)?;
        self.parts.push(part);
        Ok(steps)
    }

    fn add_split(&mut self, lines: Lines) -> Reading<usize> {
        let position: Position = read_field(lines, "position")?.parse()?;
        self.check_game(&position)?;
        let claim = read_claim(lines)?;
        let prover = match claim {
            Claim::Wins(side) => side,
            Claim::CannotWin(side) => !side,
            Claim::Draw => Err("a split is about one side: its winner is X, O, not X or not O")?,
        };
        let mut moves = BTreeMap::new();
        for line in lines {
            let line = line?;
            let (cell, link) = match words(&line)[..] {
                ["move", cell] => (cell, None),
                ["move", cell, "symmetry", map, "part", part] => (cell, Some((read_place(map)?, read_place(part)?))),
                _ => Err(format!("expected 'move CELL symmetry N part N' or 'end': '{}'", excerpt(line.trim())))?,
            };
            moves.insert(position.shape().parse_cell(cell)?, link);
        }
        self.check_split(&position, claim, prover, &moves).map_err(wrong_at("its split"))?;
        self.parts.push((position, claim));
        Ok(1)
    }

    /// `prover` is the side that the claim favours. It needs one good move, and the other side must have none.
    fn check_split(
        &self,
        position: &Position,
        claim: Claim,
        prover: Side,
        moves: &BTreeMap<Cell, Option<Link>>,
    ) -> Result<(), String> {
        position.check_unfinished().map_err(|error| error.to_string())?;
        let mut cells: Vec<Cell> = moves.keys().copied().collect();
        if position.to_move() != prover {
            cells.extend(position.legal_moves().filter(|cell| !moves.contains_key(cell)));
        } else if cells.is_empty() {
            return Err(format!("it gives no move for {prover}"));
        }
        cells.into_iter().try_for_each(|cell| {
            let mut next = position.clone();
            next.play(cell).map_err(|error| error.to_string())?;
            let known = self.known(&next, moves.get(&cell).copied().flatten());
            let shown = known.and_then(|known| match known {
                Some(known) if implies(known, claim) => Ok(()),
                _ => Err(format!("nothing shows that {claim}")),
            });
            shown.map_err(|cause| format!("after {}, {cause}", position.shape().cell_name(cell)))
        })
    }

    /// What a link shows of a position, or without one what the rules do.
    fn known(&self, position: &Position, link: Option<Link>) -> Result<Option<Claim>, String> {
        let Some((map, part)) = link else {
            let mover = position.to_move();
            let can_win = || position.rules().is_race() && position.completing_cell(mover).is_some();
            return Ok(position.outcome().map(of_outcome).or_else(|| can_win().then_some(Claim::Wins(mover))));
        };
        let images = self.symmetries.get(map).ok_or(format!("there is no earlier symmetry {}", map + 1))?;
        let (other, claim) = self.parts.get(part).ok_or(format!("there is no earlier part {}", part + 1))?;
        let is_same = other.to_move() == position.to_move()
            && position.marks().iter().zip(images).all(|(&mark, &image)| other.mark(image) == mark);
        if is_same { Ok(Some(*claim)) } else { Err(format!("the position reached is not that of part {}", part + 1)) }
    }
}
