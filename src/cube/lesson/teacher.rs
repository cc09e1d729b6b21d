//! Writes down a lesson as it is worked out: each thing said, with its turns and what to look at.

use super::held::{Faces, Held, WHITE, piece_name, turns};
use super::{Named, Part, Sight, Step, Topic};
use crate::cube::Face::{B, D, F, L, R, U};
use crate::cube::{Algorithm, Cube, Face, Size};

const SPINS: [&str; 4] = ["", "y", "y'", "y2"];
const TOPS: [&str; 4] = ["", "U", "U'", "U2"];

/// Gives the place that a piece is bound for, or none.
pub type Goal = fn(&Held, &[Face]) -> Faces;
pub const NOWHERE: Goal = |_, _| Faces::new();

#[derive(Clone)]
pub struct Teacher {
    pub held: Held,
    pub topic: Topic,
    /// The pieces that the words are about.
    pub pieces: Vec<Faces>,
    /// Whether the bottom is to be seen, though they could be seen from above.
    pub shows_bottom: bool,
    goal: Goal,
    steps: Vec<Step>,
    /// How to take up the cube. It goes before the first step, in whichever stage that is.
    hold: Option<Step>,
}

impl Teacher {
    /// It takes up the cube with white at the bottom, and a 2x2x2 by the corner that leaves least to do.
    pub fn new(cube: &Cube) -> Option<Teacher> {
        let size = cube.size();
        let ways = Held::ways(size).filter_map(|way| Some((Held::new(cube.after(&way))?, way)));
        let to_do = |held: &Held| held.places().filter(|place| place[0] == D && !held.is_done(place)).count();
        let (held, way) = ways.filter(|(held, _)| held.centre(D) == WHITE).min_by_key(|(held, _)| to_do(held))?;
        let tilt = Algorithm(way.0.iter().copied().filter(|turn| turn.face != U).collect());
        let (anchor, words) = match size {
            Size::TWO => {
                let corner = held.piece_for(&[D, B, L]);
                let name = piece_name(&corner);
                (corner, format!("Hold the cube so that the {name} has white at the bottom. It is the first one home."))
            }
            _ => (held.piece_for(&[D]), "Hold the cube so that the white centre is at the bottom.".into()),
        };
        let mut teacher = Teacher {
            held: held.after(&way.inverse()),
            topic: Topic::BottomCross,
            pieces: Vec::new(),
            shows_bottom: false,
            goal: NOWHERE,
            steps: Vec::new(),
            hold: None,
        };
        if !cube.is_solved() {
            teacher.begin("White goes at the bottom".into(), &[anchor], NOWHERE);
            teacher.make(words, tilt);
            teacher.hold = teacher.steps.pop().filter(|step| !step.parts.is_empty());
        }
        Some(teacher)
    }

    pub fn take_steps(&mut self) -> Vec<Step> {
        self.steps.retain(|step| !step.parts.is_empty());
        let hold = self.hold.take_if(|_| !self.steps.is_empty());
        hold.into_iter().chain(self.steps.drain(..)).collect()
    }

    pub fn begin(&mut self, title: String, pieces: &[Faces], goal: Goal) {
        self.steps.push(Step { title, parts: Vec::new() });
        (self.pieces, self.goal, self.shows_bottom) = (pieces.into(), goal, false);
    }

    /// Nothing is said if there is nothing to turn.
    pub fn make(&mut self, words: String, turns: Algorithm) {
        let next = self.held.after(&turns);
        if !turns.0.is_empty() {
            let part = Part { words, sight: self.sight(), turns };
            self.steps.last_mut().expect("a step has been begun").parts.push(part);
        }
        self.held = next;
    }

    pub fn say(&mut self, words: String, text: &str) {
        self.make(words, turns(text, self.held.size()));
    }

    /// `before` is how the case is known, and `after` what comes of it.
    pub fn perform(&mut self, before: &str, Named { name, turns }: Named, after: &str) {
        self.say(format!("{before} Do the {name}: {turns}. {after}").trim().into(), turns);
    }

    /// The cube as it would be.
    pub fn after(&self, text: &str) -> Held {
        self.held.after(&turns(text, self.held.size()))
    }

    /// The cube after each turn of the top, the least first.
    pub fn tops(&self) -> impl Iterator<Item = Held> {
        TOPS.into_iter().map(|top| self.after(top))
    }

    /// `None` if no turn of the whole cube about its upright makes the claim true.
    pub fn hold(&mut self, claim: &str, is_true: &dyn Fn(&Held) -> bool) -> Option<()> {
        let spin = SPINS.into_iter().find(|spin| is_true(&self.after(spin)))?;
        self.say(format!("Hold the cube so that {claim}."), spin);
        Some(())
    }

    /// `None` if no turn of the top makes the claim true.
    pub fn turn_top(&mut self, claim: &str, is_true: &dyn Fn(&Held) -> bool) -> Option<()> {
        let top = TOPS.into_iter().find(|top| is_true(&self.after(top)))?;
        self.say(format!("Turn the top until {claim}."), top);
        Some(())
    }

    /// Until there is none left, works on the piece that takes the fewest turns.
    pub fn easiest_first(
        &mut self,
        waiting: &dyn Fn(&Held) -> Vec<Faces>,
        work_on: fn(&mut Teacher, &Faces) -> Option<()>,
    ) -> Option<()> {
        for _ in 0..8 {
            let tried = |piece: Faces| {
                let mut trial = Teacher { steps: Vec::new(), hold: None, pieces: Vec::new(), ..self.clone() };
                work_on(&mut trial, &piece).map(|()| trial)
            };
            let trials: Vec<Teacher> = waiting(&self.held).into_iter().map(tried).collect::<Option<_>>()?;
            let Some(easiest) = trials.into_iter().min_by_key(Teacher::effort) else { return Some(()) };
            self.held = easiest.held;
            self.steps.extend(easiest.steps);
        }
        None
    }

    /// The turns so far, and then the turns of the whole cube.
    pub fn effort(&self) -> (usize, usize) {
        let turns = || self.steps.iter().flat_map(|step| &step.parts).flat_map(|part| &part.turns.0);
        (turns().filter(|turn| !turn.is_rotation()).count(), turns().count())
    }

    fn sight(&self) -> Sight {
        let held = &self.held;
        let mut marks = vec!['-'; held.size().stickers()];
        for place in held.places() {
            let piece = held.piece_at(place);
            for (at, &colour) in held.stickers(place).into_iter().zip(&piece) {
                marks[at] = if self.matters(&piece, colour) { '-' } else { '.' };
            }
        }
        let places: Vec<Faces> = self.pieces.iter().map(|piece| held.find(piece)).collect();
        let homes: Vec<Faces> = self.pieces.iter().map(|piece| (self.goal)(held, piece)).collect();
        places.iter().flat_map(|place| held.stickers(place)).for_each(|at| marks[at] = '*');
        // To see something of each counts for most, then to see the first colour of a piece, and then the usual side.
        let merit = |&(from_left, from_below): &(bool, bool)| {
            let seen = [F, if from_left { L } else { R }, if from_below { D } else { U }];
            let is_seen = |place: &&Faces| place.iter().any(|face| seen.contains(face));
            let firsts = places.iter().filter(|place| seen.contains(&place[0])).count();
            (places.iter().chain(&homes).filter(is_seen).count(), from_below == self.shows_bottom, firsts, !from_left)
        };
        let sides = [(false, false), (true, false), (false, true), (true, true)];
        let (from_left, from_below) = sides.into_iter().max_by_key(merit).unwrap_or_default();
        let homes = homes.iter().flat_map(|home| held.stickers(home)).collect();
        Sight { marks: marks.into_iter().collect(), homes, from_left, from_below }
    }

    /// Whether this stage or an earlier one is about one colour of a piece.
    fn matters(&self, piece: &[Face], colour: Face) -> bool {
        let (top, is_edge) = (self.held.centre(U), piece.len() == 2);
        let is_lower = !piece.contains(&top);
        match self.topic {
            Topic::BottomCross | Topic::Cross => piece.contains(&WHITE) && (is_edge || self.held.size() == Size::TWO),
            Topic::BottomCorners => piece.contains(&WHITE),
            Topic::MiddleLayer | Topic::Pairs => is_lower,
            Topic::TopCross => is_lower || (colour == top && is_edge),
            Topic::TopFace | Topic::Oll => is_lower || colour == top,
            Topic::TopCorners => is_lower || colour == top || !is_edge,
            Topic::TopEdges | Topic::Pll => true,
        }
    }
}
