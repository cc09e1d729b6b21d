//! A learner who knows only the stickers and the words. It shares nothing with the lessons' own idea of a cube, and
//! fails on any sentence that it does not know.

use std::collections::BTreeSet;

use glam::IVec3;

use crate::cube::Face::{self, B, D, F, L, R, U};
use crate::cube::lesson::{Part, Step};
use crate::cube::{Cube, Size};

const SIDES: [Face; 4] = [F, R, B, L];
const DEEDS: [&str; 4] = ["Make the cross", "Join them", "Put them in", "Join them as they go in"];

pub struct Reader {
    pub cube: Cube,
    /// Each with its turns.
    pub algorithms: BTreeSet<String>,
    /// The colours of the pieces that have been named in this step, and of the one that "it" means.
    named: Vec<Vec<Face>>,
    it: Vec<Face>,
    /// For a 2x2x2: a white corner that is known to be home.
    anchor: Vec<Face>,
}

fn colour(word: &str) -> Face {
    Face::ALL.into_iter().find(|face| face.colour() == word).unwrap_or_else(|| panic!("{word} is no colour"))
}

fn face(word: &str) -> Face {
    let ways = ["up", "right", "you", "down", "left", "away"];
    Face::ALL.into_iter().find(|&face| [face.name(), ways[face as usize]].contains(&word)).expect(word)
}

fn place(words: &[&str]) -> IVec3 {
    words.iter().map(|word| face(word).normal()).sum()
}

fn count(word: &str) -> usize {
    ["no", "one", "two", "three", "every"].iter().position(|it| *it == word).expect(word)
}

impl Reader {
    pub fn new(cube: Cube) -> Reader {
        Reader { cube, algorithms: BTreeSet::new(), named: Vec::new(), it: Vec::new(), anchor: Vec::new() }
    }

    pub fn follow(&mut self, step: &Step) {
        self.named.clear();
        if self.cube.size() == Size::TWO && self.anchor.is_empty() {
            self.anchor = self.best_anchor();
        }
        if let Some(name) = step.title.split(' ').find(|word| word.contains('-')) {
            self.name(name);
        }
        for part in &step.parts {
            let about = format!("{}: {} ({}) on {}", step.title, part.words, part.turns, self.cube);
            self.check_sight(part, &about);
            self.read(part, &about);
        }
    }

    /// A lesson that begins with white at the bottom builds on a corner there with the most right neighbours.
    fn best_anchor(&mut self) -> Vec<Face> {
        let bottom = Vec::from_iter([[B, L], [F, L], [B, R], [F, R]].map(|[a, b]| a.normal() + b.normal() - IVec3::Y));
        let whites = Vec::from_iter(bottom.iter().filter(|&&at| self.at(D, at) == U).map(|&at| self.colours(at)));
        let unsolved = |corner: &Vec<Face>| {
            self.anchor.clone_from(corner);
            bottom.iter().filter(|&&at| !self.is_solved(at)).count()
        };
        whites.into_iter().min_by_key(unsolved).unwrap_or_default()
    }

    /// The pieces that have been named are marked, with their homes, and something of each is in view.
    fn check_sight(&self, Part { sight, .. }: &Part, about: &str) {
        let seen = [F, if sight.from_left { L } else { R }, if sight.from_below { D } else { U }];
        let marked: Vec<usize> = sight.marks.match_indices('*').map(|(at, _)| at).collect();
        assert_eq!(sight.marks.len(), self.cube.stickers().len());
        let Some(piece) = self.named.first() else { return };
        assert!(self.stickers(self.find(piece)).iter().all(|(at, _)| marked.contains(at)), "{about}");
        let home = self.stickers(self.home(piece));
        assert!(about.contains("daisy") || home.iter().all(|(at, _)| sight.homes.contains(at)), "{about}");
        let is_seen = |stickers: &[usize]| stickers.iter().any(|&at| seen.contains(&self.cube.size().place(at).0));
        // Until the cube has been turned round, the two may lie at the back, above and below.
        assert!(about.contains("Hold") || (is_seen(&marked) && is_seen(&sight.homes)), "{about}");
    }

    fn read(&mut self, Part { words, turns, .. }: &Part, about: &str) {
        let (mut is_made, written) = (false, turns.to_string());
        for sentence in words.trim_end_matches('.').split(". ") {
            self.it = self.named.first().cloned().unwrap_or_default();
            let is_only = |face| matches!(turns.0[..], [turn] if turn.face == face && turn.last == 0);
            let (is_asked, claims) = if let Some(claims) = sentence.strip_prefix("Hold the cube so that ") {
                (Some(turns.0.iter().all(|turn| turn.is_rotation())), claims)
            } else if let Some(claims) = sentence.strip_prefix("Turn the top until ") {
                (Some(is_only(U)), claims)
            } else if let Some((name, text)) = sentence.strip_prefix("Do the ").and_then(|it| it.split_once(": ")) {
                let once = if name.ends_with(" twice") { &text[..text.len() / 2] } else { text };
                self.algorithms.insert(format!("{}: {once}", name.trim_end_matches(" twice")));
                (Some(text == written), "")
            } else if let Some((_, text)) = sentence.split_once(": ").filter(|(deed, _)| DEEDS.contains(deed)) {
                (Some(text == written), "")
            } else {
                match sentence {
                    "Turn the front face" => (Some(written == "F" || written == "F'"), ""),
                    "Turn the front face twice" => (Some(written == "F2"), ""),
                    "Turn the right face up" => (Some(written == "R"), ""),
                    "Turn the left face up" => (Some(written == "L'"), ""),
                    _ => (None, sentence),
                }
            };
            if let Some(is_asked) = is_asked {
                assert!(is_asked && !is_made, "{about}");
                (self.cube, is_made) = (self.cube.after(turns), true);
            }
            assert!(is_made || !claims.starts_with("Then"), "{about}");
            let claims = claims.trim_start_matches("Then ").trim_start_matches("On top, ").to_lowercase();
            for claim in claims.split(", and ").flat_map(|claims| claims.split("; ")).filter(|claim| !claim.is_empty())
            {
                assert!(self.is_true(claim), "\"{claim}\" is false in {about}");
            }
        }
        assert!(is_made, "nothing asks for the turns in {about}");
    }

    fn name(&mut self, name: &str) {
        self.it = name.split('-').map(colour).collect();
        self.named.push(self.it.clone());
    }

    fn is_true(&mut self, claim: &str) -> bool {
        let words: Vec<&str> = claim.split(' ').collect();
        let rest = match words[..] {
            ["the", name, "corner" | "edge", ref rest @ ..] if name.contains('-') => {
                self.name(name);
                rest
            }
            ["the", kind @ ("corner" | "edge"), ref rest @ ..] => {
                let colours = if kind == "edge" { 2 } else { 3 };
                self.it = self.named.iter().rfind(|piece| piece.len() == colours).expect(claim).clone();
                rest
            }
            ["the", "pair's", "slot", "is", "at", "the", ref slot @ ..] => return self.home(&self.it) == place(slot),
            ["the", "pair", "is", "home"] => return self.pair().iter().all(|piece| self.is_solved(self.find(piece))),
            ["they", "are", "joined"] => {
                let [edge, corner] = self.pair();
                return edge.iter().all(|&colour| self.face_of(&edge, colour) == self.face_of(&corner, colour));
            }
            ["it", ref rest @ ..] => rest,
            ["its", ..] => &words,
            _ => return self.is_true_of_cube(&words),
        };
        let (it, at) = (self.it.clone(), self.find(&self.it));
        match *rest {
            ["has", "white", "at", "the", "bottom"] => self.face_of(&it, U) == D,
            ["is", "the", "first", "one", "home"] => {
                self.anchor.clone_from(&it);
                self.is_solved(at)
            }
            ["is", "home"] => self.home(&it) == at && self.is_solved(at),
            ["is", "not", "solved"] => !self.is_solved(at),
            ["is", "at", "the", ref words @ ..] => at == place(words),
            ["is", "above", "its", "home"] => at == self.home(&it) + 2 * IVec3::Y,
            ["is", "in", "the", "top", "layer"] => at.y == 1,
            ["is", "in", "the", "middle", "layer"] => at.y == 0,
            ["is", "a", "petal:", "at", "the", "top,", "with", "white", "up"] => self.face_of(&it, U) == U,
            ["its", "home", "is", "at", "the", ref words @ ..] => self.home(&it) == place(words),
            ["its", side, "side", "faces", "sideways"] => SIDES.contains(&self.face_of(&it, colour(side))),
            ["its", side, "side", "faces", way] => self.face_of(&it, colour(side)) == face(way),
            ["its", side, "side", "is", "above", "the", centre, "centre"] => {
                at.y == 1 && self.centre(self.face_of(&it, colour(side))) == colour(centre) && side == centre
            }
            _ => panic!("\"{claim}\" is not understood"),
        }
    }

    fn is_true_of_cube(&self, words: &[&str]) -> bool {
        let sides = |is: &dyn Fn(Face) -> bool| Vec::from_iter(SIDES.into_iter().filter(|&side| is(side)));
        let row = |side: Face, along: i32| self.at(side, side.normal() + IVec3::Y + along * side.right());
        let headlights = || sides(&|side| row(side, -1) == row(side, 1));
        let finished = || sides(&|side| (-1..=1).all(|along| row(side, along) == self.centre(side)));
        let corners = || SIDES.map(|side| side.normal() + IVec3::Y + side.right());
        match *words {
            ["the", "cube", "is", "solved"] => self.cube.is_solved(),
            ["the", centre, "centre", "faces", way] | ["the", centre, "centre", "is", "at", "the", way] => {
                self.centre(face(way)) == colour(centre)
            }
            ["no", "petal", "is", "at", "the", ref words @ ..] => self.at(U, place(words)) != U,
            [top, "makes", _, shape, ref how @ ..] => {
                let arms = sides(&|side| self.at(U, side.normal() + IVec3::Y) == colour(top));
                let is_line = arms.len() == 2 && arms[0] == arms[1].opposite();
                let ends = how.iter().filter(|word| ["left", "right", "back", "front"].contains(word));
                self.centre(U) == colour(top)
                    && ends.into_iter().all(|end| arms.contains(&face(end)))
                    && shape == [["dot", "", "l", "", "cross"][arms.len()], "line"][usize::from(is_line)]
            }
            [number, "corner" | "corners", "has" | "have", top, "up"] => {
                corners().into_iter().filter(|&at| self.at(U, at) == colour(top)).count() == count(number)
            }
            ["the", a, b, c, "corner", "has", top, "facing", way] => {
                self.at(face(way), place(&[a, b, c])) == colour(top)
            }
            ["every", "corner", "is", "home"] => corners().into_iter().all(|at| self.is_solved(at)),
            [number, "side", "has", "headlights"] => headlights().len() == count(number),
            ["the", "headlights", "are", "at", "the", side] => headlights() == [face(side)],
            [number, "side", "is", "finished"] => finished().len() == count(number),
            ["the", "finished", "side", "is", "at", "the", side] => finished() == [face(side)],
            ["the", "top", "front", "edge", "belongs", "on", "the", side] => row(F, 0) == self.centre(face(side)),
            ["every", "white", "edge", "is", "home"] => {
                self.centre(D) == U && SIDES.into_iter().all(|side| self.is_solved(place(&["bottom", side.name()])))
            }
            ["on", "the", "corners,", "clockwise", "from", "the", "back", "left,", top, "faces", ref ways @ ..] => {
                let corners = [[B, L], [B, R], [F, R], [F, L]].map(|[a, b]| a.normal() + b.normal() + IVec3::Y);
                let shows = |(way, at): (&&str, IVec3)| self.at(face(way.trim_end_matches(',')), at) == colour(top);
                ways.len() == 4 && ways.iter().zip(corners).all(shows)
            }
            ["the", "front", "edge's", "colour", "is", "on", ref which @ .., _, "beside", "it"] => {
                let has_it = |side: &&str| self.colours(place(&["top", "front", side])).contains(&row(F, 0));
                let sides = Vec::from_iter(["left", "right"].into_iter().filter(has_it));
                which.last() == [Some(&"neither"), sides.first(), Some(&"both")][sides.len()]
            }
            ["the", "top", "is", "all", top] => self.cube.stickers()[..9].iter().all(|&it| it == colour(top)),
            ["every", "side", "has", "a", "bar"] => {
                sides(&|side| row(side, -1) == row(side, 0)) == headlights() && headlights().len() == 4
            }
            ["the", side, "has", ref what @ ..] => {
                let [left, middle, right] = [-1, 0, 1].map(|along| row(face(side), along));
                let is_opposite =
                    SIDES.into_iter().any(|it| [it, it.opposite()].map(|it| self.centre(it)) == [left, middle]);
                match *what {
                    ["a", "bar"] => left == middle && middle == right,
                    ["headlights", "round", "their", "opposite"] => left == right && is_opposite,
                    ["headlights", "round", "a", "neighbour"] => left == right && left != middle && !is_opposite,
                    ["two", "alike", "at", "its", end, "end"] => {
                        left != right && middle == self.at(face(side), place(&["top", side, end]))
                    }
                    ["no", "two", "alike"] => left != middle && middle != right && left != right,
                    _ => panic!("{what:?} is not understood"),
                }
            }
            _ => panic!("{words:?} is not understood"),
        }
    }

    /// The edge that the step is named for, and its white corner.
    fn pair(&self) -> [Vec<Face>; 2] {
        [self.named[0].clone(), [&self.named[0][..], &[U]].concat()]
    }

    /// A place is -1, 0 or 1 along each axis.
    fn stickers(&self, place: IVec3) -> Vec<(usize, Face)> {
        let (size, faces) = (self.cube.size(), Face::ALL.into_iter().filter(|face| face.normal().dot(place) == 1));
        faces.map(|face| (size.sticker(face, place * (size.get() as i32 - 1)), face)).collect()
    }

    fn at(&self, face: Face, place: IVec3) -> Face {
        self.cube.stickers()[self.stickers(place).into_iter().find(|it| it.1 == face).unwrap().0]
    }

    fn places(&self) -> impl Iterator<Item = IVec3> {
        let all = (0..27).map(|at| IVec3::new(at % 3, at / 3 % 3, at / 9) - 1);
        all.filter(|place| self.cube.size() == Size::THREE || place.element_product() != 0)
    }

    fn colours(&self, place: IVec3) -> Vec<Face> {
        self.stickers(place).into_iter().map(|(at, _)| self.cube.stickers()[at]).collect()
    }

    fn find(&self, piece: &[Face]) -> IVec3 {
        let is_it = |there: Vec<Face>| there.len() == piece.len() && there.iter().all(|it| piece.contains(it));
        self.places().find(|&place| is_it(self.colours(place))).unwrap()
    }

    fn face_of(&self, piece: &[Face], colour: Face) -> Face {
        self.stickers(self.find(piece)).into_iter().find(|&(at, _)| self.cube.stickers()[at] == colour).unwrap().1
    }

    fn centre(&self, face: Face) -> Face {
        if self.cube.size() == Size::THREE {
            return self.at(face, face.normal());
        }
        let shown = |face| self.anchor.iter().copied().find(|&colour| self.face_of(&self.anchor, colour) == face);
        let meet = |a, b| self.places().any(|place| [a, b].iter().all(|it| self.colours(place).contains(it)));
        shown(face).or_else(|| Face::ALL.into_iter().find(|&it| !meet(it, shown(face.opposite()).unwrap()))).unwrap()
    }

    fn home(&self, piece: &[Face]) -> IVec3 {
        Face::ALL.into_iter().filter(|&face| piece.contains(&self.centre(face))).map(Face::normal).sum()
    }

    fn is_solved(&self, place: IVec3) -> bool {
        self.stickers(place).into_iter().all(|(at, face)| self.cube.stickers()[at] == self.centre(face))
    }
}
