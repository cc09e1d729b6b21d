//! The orders in which programs list a cube's stickers, and which of them some text is in.

use std::fmt;

use super::Face::{self, B, D, F, L, R, U};
use super::state::is_gap;
use super::{Cube, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Face by face, each as it stands in the net.
    Faces([Face; 6]),
    /// The net, over several lines.
    Net,
    /// The same, with its rows run together.
    NetRows,
    /// The piece in each of [`CUBIES`], which is Michael Reid's form.
    Cubies,
}

const OTHERS: [Layout; 6] = [
    Layout::Faces([U, L, F, R, B, D]),
    Layout::NetRows,
    Layout::Faces([U, F, R, B, L, D]),
    Layout::Faces([F, R, B, L, U, D]),
    Layout::Faces([U, D, F, B, L, R]),
    Layout::Faces([U, D, L, R, F, B]),
];
pub const CUBIES: &str = "UF UR UB UL DF DR DB DL FR FL BR BL UFR URB UBL ULF DRF DFL DLB DBR";

impl Layout {
    pub const OURS: Layout = Layout::Faces(Face::ALL);

    /// Where in the list a sticker comes, on a cube with `n` along an edge.
    pub fn place(self, n: usize, sticker: usize) -> usize {
        let (face, within) = (Face::ALL[sticker / (n * n)], sticker % (n * n));
        match (self, face.place_in_net()) {
            (Layout::Faces(order), _) => order.iter().take_while(|&&other| other != face).count() * n * n + within,
            (_, (1, column)) => n * n + within / n * 4 * n + column * n + within % n,
            (_, (0, _)) => within,
            _ => 5 * n * n + within,
        }
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Layout::Faces(order) => {
                write!(f, "with its faces in the order {}", order.map(|face| face.letter().to_string()).join(" "))
            }
            Layout::Net => f.write_str("as the net"),
            Layout::NetRows => f.write_str("as the net's rows run together"),
            Layout::Cubies => write!(f, "as the cubies in the places {CUBIES}"),
        }
    }
}

/// The layout of some listed stickers, and the cube that they then make. The error names the layouts that would all do.
///
/// Our own is kept whenever it makes a real cube. `has_names` is whether the colours say on which faces they belong,
/// as digits do not. If so, the centres may show the layout, even of a cube that cannot be solved.
pub fn choose(listed: &Cube, has_names: bool) -> Result<(Layout, Cube), String> {
    let ours = (Layout::OURS, listed.clone());
    let is_shown = |cube: &Cube| has_names && has_centres_at_home(cube);
    if listed.check().is_ok() || is_shown(listed) {
        return Ok(ours);
    }
    let n = listed.size().get();
    let readings = OTHERS.map(|layout| (layout, listed.recoloured(|at| listed.stickers()[layout.place(n, at)])));
    let (mut real, impossible): (Vec<_>, Vec<_>) = readings.into_iter().partition(|(_, cube)| cube.check().is_ok());
    if real.iter().any(|(_, cube)| is_shown(cube)) {
        real.retain(|(_, cube)| is_shown(cube));
    }
    match &real[..] {
        [] => {
            let shown = impossible.iter().find(|(_, cube)| is_shown(cube));
            let cornered = || [&ours].into_iter().chain(&impossible).find(|(_, cube)| has_real_corners(cube));
            Ok(shown.or_else(cornered).unwrap_or(&ours).clone())
        }
        [first, others @ ..] if others.iter().all(|other| other.1 == first.1) => Ok(first.clone()),
        _ => Err(real.iter().map(|(layout, _)| layout.to_string()).collect::<Vec<_>>().join(", and also ")),
    }
}

fn has_centres_at_home(cube: &Cube) -> bool {
    cube.size().is_odd() && cube.size().middles().map(|at| cube.stickers()[at]) == Face::ALL
}

/// A large cube's corners make a 2x2x2, which tells the layouts apart even if its other pieces are wrong.
fn has_real_corners(cube: &Cube) -> bool {
    let corner = |at| {
        let (face, cubie) = Size::TWO.place(at);
        cube.stickers()[cube.size().sticker(face, cubie * (cube.size().get() as i32 - 1))]
    };
    cube.size().get() > 3 && Cube::solved(Size::TWO).recoloured(corner).check().is_ok()
}

/// `None` unless the text is twelve edges and eight corners.
pub fn read_cubies(text: &str) -> Option<Cube> {
    let faces =
        |name: &str| name.chars().map(|c| Face::from_letter(c.to_ascii_uppercase())).collect::<Option<Vec<_>>>();
    let mut pieces = text.split(is_gap).filter(|piece| !piece.is_empty());
    let mut stickers = Cube::solved(Size::THREE).stickers().to_vec();
    for place in CUBIES.split(' ') {
        let place = faces(place)?;
        let piece = faces(pieces.next()?).filter(|piece| piece.len() == place.len())?;
        let cubie = 2 * place.iter().map(|face| face.normal()).sum::<glam::IVec3>();
        for (face, colour) in place.into_iter().zip(piece) {
            stickers[Size::THREE.sticker(face, cubie)] = colour;
        }
    }
    Cube::from_stickers(stickers).ok().filter(|_| pieces.next().is_none())
}
