//! The double cosets: what is left of a cube that may be turned freely on the axis of U before it is scrambled, and on
//! any one axis after.
//!
//! Turns of U and D before change only which piece is which within those layers. So a piece is known by a *label*: its
//! layer, or its name if it is a middle edge, with its twist or flip. Turns after are divided out together with the 16
//! upright symmetries: the corners' class says what takes them to its chosen member, and the edges follow.

use std::array;
use std::sync::LazyLock;

use super::axial::{Axial, image_of_axis, other_axes, sum};
use super::classes::{CORNER_VALUES, Classed, Classes};
use super::cube::{EdgeMove, Move, ROW, Vectors, corner, edge};
use crate::cube::pieces::Pieces;
use crate::cube::solve::pruning::coordinates::layered_twist_part;
use crate::cube::symmetry::{Placed, SYMMETRIES, Symmetry, UPRIGHT};
use crate::memory::prefetch;
use crate::memory::vector::{Shuffler, Vector};

pub static COSETS: LazyLock<Cosets> = LazyLock::new(Cosets::new);

/// An edge's label. Only those of the middle edges have the bit of value 8.
fn label(piece: u8, flip: u8) -> u8 {
    2 * if piece < 8 { piece / 4 } else { piece - 4 } + flip
}

/// In a word, the first eight edges' labels are the low halves of the bytes, and the other four are high halves.
fn edge_part(edge: Placed) -> u64 {
    u64::from(label(edge.piece, edge.turned)) << (edge.place % 8 * 8 + edge.place / 8 * 4)
}

#[inline(always)]
fn labels_of(word: u64) -> Vector {
    const LOW_HALVES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
    Vector::of_words([word & LOW_HALVES, word >> 4 & LOW_HALVES])
}

#[inline(always)]
fn word_of(labels: Vector) -> u64 {
    let [low, high] = labels.words();
    low | u64::from(high as u32) << 4
}

#[inline(always)]
fn hash(class: usize, edges: u64) -> u64 {
    let product = u128::from(edges ^ 0x2d35_8dcc_aa6c_78a5) * u128::from(class as u64 ^ 0x9e37_79b9_7f4a_7c15);
    (product >> 64) as u64 ^ product as u64
}

/// A cube's labels, with the axis on which it may be turned.
#[derive(Clone, Copy, Default)]
pub struct View {
    corners: usize,
    edges: u64,
}

/// For each place and what it holds, its part of a view.
struct Parts {
    corners: [[u32; ROW]; 8],
    edges: [[u64; ROW]; 12],
}

impl Parts {
    /// `seen` is given a piece and the number of ways round that it has.
    fn new(symmetry: &Symmetry, seen: fn(Placed, u8) -> Placed) -> Parts {
        let corner = |place, held| layered_twist_part(symmetry.corner(seen(corner(place, held), 3)));
        let edge = |place, held| edge_part(symmetry.edge(seen(edge(place, held), 2)));
        Parts {
            corners: array::from_fn(|place| array::from_fn(|held| corner(place, held))),
            edges: array::from_fn(|place| array::from_fn(|held| edge(place, held))),
        }
    }
}

/// A coset, and where in it a cube is.
#[derive(Clone, Copy, Default)]
pub struct Coset {
    /// Their labels, as they are when the corners are the chosen member.
    edges: Vector,
    classed: Classed,
}

pub struct Cosets {
    shuffler: Shuffler,
    classes: Classes,
    forward: Parts,
    /// By the axis that is raised to take the part of U's, and with the axis that U's then becomes.
    inverse: [(Parts, u8); 3],
    /// By [`Axial::number`].
    moves: [Move; Axial::NUMBERS],
    /// By [`Classed::way`], what takes the edges along to the chosen member.
    settlings: [EdgeMove; Classed::WAYS],
    relabellings: [Vector; UPRIGHT],
    /// By a middle edge's label, the roll that gives it the first name, with its relabelling.
    rolls: [(EdgeMove, Vector); 8],
    /// By symmetry and [`Axial::number`], the turn of which that is the image.
    originals: [[Axial; Axial::NUMBERS]; UPRIGHT],
}

/// Where an upright symmetry takes a sticker of an edge: the place, and which face of that.
fn sticker_image(symmetry: &Symmetry, place: u8, face: u8) -> (u8, u8) {
    // The first piece's first sticker stays on the top or bottom, so it stays a first sticker.
    let image = symmetry.edge(Placed { place, piece: 0, turned: face });
    (image.place, image.turned)
}

/// The move that takes the edges along when the corners go to their class's chosen member. Its corners mean nothing.
fn settling(classed: Classed) -> Pieces {
    let mut moved = Pieces::SOLVED;
    for from in 0..12 {
        let (to, face) = sticker_image(&SYMMETRIES[classed.symmetry()], from, 0);
        (moved.edges[usize::from(to)], moved.flips[usize::from(to)]) = (from, face);
    }
    moved.then(&classed.axial().pieces().inverse())
}

fn relabelling(symmetry: &Symmetry) -> Vector {
    let mut labels = [0; 16];
    for (piece, face) in (0..24).map(|sticker| (sticker / 2, sticker % 2)) {
        let image = sticker_image(symmetry, piece, face);
        labels[usize::from(label(piece, face))] = label(image.0, image.1);
    }
    Vector::new(labels)
}

fn roll(middle_label: usize) -> (EdgeMove, Vector) {
    let names_first = |way: &Classed| sticker_image(&SYMMETRIES[way.symmetry()], 8 + middle_label as u8 / 2, 0).0 == 8;
    let mut ways = (0..Classed::WAYS).map(Classed::of_way).filter(names_first);
    let way =
        ways.find(|&way| settling(way).edges[..8] == Pieces::SOLVED.edges[..8]).expect("four rolls give four names");
    (EdgeMove::new(&settling(way)), relabelling(&SYMMETRIES[way.symmetry()]))
}

impl Cosets {
    fn new() -> Cosets {
        let inverted = |Placed { place, piece, turned }, ways| Placed {
            place: piece,
            piece: place,
            turned: (ways - turned) % ways,
        };
        let originals = |back: &Symmetry| array::from_fn(|number| Axial::numbered(number).image(back));
        Cosets {
            shuffler: Shuffler::detect(),
            classes: Classes::new(),
            forward: Parts::new(&SYMMETRIES[0], |placed, _| placed),
            inverse: array::from_fn(Symmetry::raising).map(|it| (Parts::new(it, inverted), image_of_axis(it, 0))),
            moves: array::from_fn(|number| Move::new(&Axial::numbered(number).pieces())),
            settlings: array::from_fn(|way| EdgeMove::new(&settling(Classed::of_way(way)))),
            relabellings: array::from_fn(|at| relabelling(&SYMMETRIES[at])),
            rolls: array::from_fn(roll),
            originals: array::from_fn(|at| originals(&SYMMETRIES[SYMMETRIES[at].inverse()])),
        }
    }

    #[inline(always)]
    pub fn turned(&self, cube: &Vectors, axial: Axial) -> Vectors {
        self.moves[axial.number()].applied_to(cube, self.shuffler)
    }

    /// The view of a cube whose solution begins on `axis` and ends on U's.
    #[inline(always)]
    pub fn view(&self, cube: &Vectors, axis: u8) -> View {
        self.view_by(&self.forward, cube, axis)
    }

    /// The view of the inverse of such a cube, whose solution does the reverse.
    #[inline(always)]
    pub fn inverse_view(&self, cube: &Vectors, axis: u8) -> View {
        let (parts, axis) = &self.inverse[usize::from(axis)];
        self.view_by(parts, cube, *axis)
    }

    /// Also starts to fetch what [`Cosets::coset`] will read.
    #[inline(always)]
    fn view_by(&self, parts: &Parts, cube: &Vectors, axis: u8) -> View {
        let mut view = View { corners: usize::from(axis) * CORNER_VALUES, edges: 0 };
        for (parts, &held) in parts.corners.iter().zip(cube.corners.bytes()) {
            view.corners += parts[usize::from(held) % ROW] as usize;
        }
        for (parts, &held) in parts.edges.iter().zip(cube.edges.bytes()) {
            view.edges += parts[usize::from(held) % ROW];
        }
        prefetch(&self.classes.class_of[view.corners]);
        view
    }

    #[inline(always)]
    pub fn coset(&self, view: View) -> Coset {
        self.settled(labels_of(view.edges), self.classes.class_of[view.corners])
    }

    #[inline(always)]
    fn settled(&self, edges: Vector, classed: Classed) -> Coset {
        let moved = self.settlings[classed.way()].applied_to(edges, self.shuffler);
        Coset { edges: self.shuffler.pick(self.relabellings[classed.symmetry()], moved), classed }
    }

    /// A well mixed number to look a coset up by.
    ///
    /// On U's axis, rolling the cube round it and turning U and D back renames the middle edges, and moves only the middle
    /// layer. Of those four forms, the one counts in which the first middle edge outside that layer has the first name.
    ///
    /// Symmetric corners leave the edges in one of several forms. If there are two, the table holds both, which is quicker.
    /// More would crowd it, since cubes near to solved often have such corners, and so the least form stands for all.
    #[inline(always)]
    pub fn key(&self, Coset { edges, classed }: Coset) -> u64 {
        let (class, [outside, _]) = (classed.class(), edges.words());
        let form = match outside & 0x0808_0808_0808_0808 {
            _ if classed.is_very_symmetric() => self.least_form(edges, class),
            _ if classed.axial().axis != 0 => word_of(edges),
            0 => self.least_form(edges, class),
            middles => {
                let (roll, relabelling) = &self.rolls[(outside >> (middles.trailing_zeros() - 3)) as usize % 8];
                word_of(self.shuffler.pick(*relabelling, roll.applied_to(edges, self.shuffler)))
            }
        };
        hash(class, form)
    }

    #[cold]
    #[inline(never)]
    fn least_form(&self, edges: Vector, class: usize) -> u64 {
        let mut least = word_of(edges);
        for &like in &self.classes.likenesses[class] {
            least = least.min(word_of(self.settled(edges, like).edges));
        }
        least
    }

    /// Visits every key that a coset may be looked up by.
    #[inline(always)]
    pub fn keys(&self, coset: Coset, mut visit: impl FnMut(u64)) {
        visit(self.key(coset));
        if coset.classed.is_slightly_symmetric() {
            for &like in &self.classes.likenesses[coset.classed.class()] {
                visit(self.key(self.settled(coset.edges, like)));
            }
        }
    }

    /// Starts to fetch what [`Cosets::neighbours`] will read.
    #[inline(always)]
    pub fn expect_neighbours(&self, coset: &Coset) {
        let row = &self.classes.neighbours[coset.classed.class()].0;
        prefetch(&row[0]);
        prefetch(&row[8]);
    }

    /// The cosets along the other two axes after a turn, whose `quarters` are as the chosen member sees them.
    #[inline(always)]
    pub fn neighbours(&self, coset: &Coset, quarters: u8) -> [Coset; 2] {
        let Axial { axis, quarters: so_far } = coset.classed.axial();
        let axial = Axial { axis, quarters: sum(so_far, quarters) };
        let edges = self.moves[axial.number()].edges.applied_to(coset.edges, self.shuffler);
        let [one, other] = self.classes.neighbours[coset.classed.class()].0[usize::from(axial.quarters)];
        [self.settled(edges, one), self.settled(edges, other)]
    }

    /// The way to one of [`Cosets::neighbours`] as the cube itself sees it: the turn, and the next axis.
    #[inline(always)]
    pub fn original(&self, coset: &Coset, quarters: u8, which: usize) -> (Axial, u8) {
        let (originals, axis) = (&self.originals[coset.classed.symmetry()], coset.classed.axial().axis);
        let next = Axial { axis: other_axes(axis)[which % 2], quarters: 0 };
        (originals[Axial { axis, quarters }.number()], originals[next.number()].axis)
    }
}
