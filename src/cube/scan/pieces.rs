//! Gives every sticker a colour, at the least cost, so that they make real pieces. A colour is the index of the face
//! that it belongs on.

use std::sync::LazyLock;

use super::assignment::{Placed, assign, assign_turned};
use crate::cube::orbit::{Kind, Orbit, SLOTS, Slot};
use crate::cube::permutation::{parity, permutations};
use crate::cube::pieces::{faces_at, places};
use crate::cube::{Face, Size};

/// How badly each colour suits one sticker.
pub type Costs = [f32; 6];
/// A cost that nothing makes up for.
const BARRED: f32 = 1e4;

/// For each of the 24 ways to hold a cube, the colour on each face.
static HOLDS: LazyLock<Vec<[usize; 6]>> = LazyLock::new(|| {
    let is_rotation = |order: &[usize; 6]| {
        let normal = |face: Face| Face::ALL[order[face as usize]].normal();
        Face::ALL.into_iter().all(|face| normal(face) == -normal(face.opposite()))
            && normal(Face::R).cross(normal(Face::U)) == normal(Face::F)
    };
    permutations([0, 1, 2, 3, 4, 5]).filter(is_rotation).collect()
});

/// The 30 ways to put six colours on a cube, each as the colour on each face.
pub fn schemes() -> impl Iterator<Item = [usize; 6]> {
    permutations([0, 1, 2, 3, 4, 5])
        .filter(|order| order[0] == 0 && [2, 4, 5].iter().all(|&side| order[1] < order[side]))
}

/// Whether these colours, face by face, are those of a usual cube that is held some way.
pub fn is_rotation(order: &[usize]) -> bool {
    HOLDS.iter().any(|hold| hold == order)
}

/// The places of one orbit, and the pieces that share them.
struct Group {
    /// The stickers of each place.
    places: Vec<Vec<usize>>,
    /// The colours of each piece.
    pieces: Vec<Vec<usize>>,
    /// How many ways round a piece can lie.
    ways: usize,
}

/// Colours for some stickers.
#[derive(Clone, Default)]
struct Filling {
    cost: f32,
    colours: Vec<(usize, usize)>,
}

impl Filling {
    fn new(colours: impl Iterator<Item = (usize, usize)>, costs: &[Costs]) -> Filling {
        let colours: Vec<_> = colours.collect();
        Filling { cost: colours.iter().map(|&(sticker, colour)| costs[sticker][colour]).sum(), colours }
    }
}

impl Group {
    fn of(orbit: Orbit) -> Group {
        let (kind, slots) = (orbit.kind(), places(orbit.kind()));
        Group {
            places: slots.iter().map(|&slot| orbit.piece(slot).to_vec()).collect(),
            pieces: slots
                .iter()
                .map(|&slot| faces_at(kind, slot).iter().map(|&face| face as usize).collect())
                .collect(),
            ways: SLOTS / slots.len(),
        }
    }

    fn colours(&self, place: usize, (piece, way): Placed) -> impl Iterator<Item = (usize, usize)> {
        let (first, rest) = self.pieces[piece].split_at(way);
        self.places[place].iter().copied().zip(rest.iter().chain(first).copied())
    }

    fn cost(&self, place: usize, placed: Placed, costs: &[Costs]) -> f32 {
        self.colours(place, placed).map(|(sticker, colour)| costs[sticker][colour]).sum()
    }

    fn filling(&self, placed: &[Placed], costs: &[Costs]) -> Filling {
        Filling::new(placed.iter().enumerate().flat_map(|(place, &placed)| self.colours(place, placed)), costs)
    }

    /// With no thought for twist, flip or parity.
    fn fill_loosely(&self, costs: &[Costs]) -> Filling {
        let best_way = |place, piece| {
            let ways = (0..self.ways).map(|way| (self.cost(place, (piece, way), costs), way));
            ways.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
        };
        let pieces = assign(self.places.len(), |place, piece| best_way(place, piece).0);
        let placed = pieces.into_iter().enumerate().map(|(place, piece)| (piece, best_way(place, piece).1));
        self.filling(&Vec::from_iter(placed), costs)
    }
}

/// What a cube's colours must obey.
enum Rule {
    /// Wings and centres can be in any order.
    Free(Group),
    /// Corners and middle edges.
    Turned(Group),
    /// The stickers at the middles of an odd cube's faces, which can only be held another way.
    Middles([usize; 6]),
}

impl Rule {
    /// The best for each parity of its permutation. One that is free has no parity, and so gives only the first.
    fn fill(&self, costs: &[Costs]) -> Vec<Filling> {
        match self {
            Rule::Free(group) => vec![group.fill_loosely(costs)],
            Rule::Turned(group) => {
                let cost = |place, placed| group.cost(place, placed, costs);
                assign_turned(group.places.len(), group.ways, cost).map(|placed| group.filling(&placed, costs)).into()
            }
            Rule::Middles(stickers) => Vec::from([0, 1].map(|wanted| {
                let holds = HOLDS.iter().filter(|hold| parity(*hold) == wanted);
                let fillings = holds.map(|hold| Filling::new(stickers.iter().copied().zip(*hold), costs));
                fillings.min_by(|a, b| a.cost.total_cmp(&b.cost)).unwrap_or_default()
            })),
        }
    }

    fn least_cost(&self, costs: &[Costs]) -> f32 {
        match self {
            Rule::Free(group) | Rule::Turned(group) => group.fill_loosely(costs).cost,
            Rule::Middles(_) => self.fill(costs).iter().map(|it| it.cost).fold(f32::INFINITY, f32::min),
        }
    }
}

pub struct Rules {
    size: Size,
    rules: Vec<Rule>,
}

impl Rules {
    /// The rules of a cube that can be solved.
    pub fn of_pieces(size: Size) -> Rules {
        let rule = |orbit: Orbit| match orbit.kind() {
            Kind::Corner | Kind::MiddleEdge => Rule::Turned(Group::of(orbit)),
            Kind::Wing | Kind::Centre => Rule::Free(Group::of(orbit)),
        };
        Rules { size, rules: Orbit::all(size).map(rule).chain(middles(size).map(Rule::Middles)).collect() }
    }

    /// Only that the stickers which can change places have each colour equally often. That holds whatever the scheme, and
    /// whichever way up each face was seen.
    pub fn of_counts(size: Size) -> Rules {
        let n = size.get() as u8;
        let orbits = (0..n / 2).flat_map(|row| (row..n - 1 - row).map(move |column| Orbit::new(size, row, column)));
        let sets = orbits.map(|orbit| Slot::all().map(|slot| orbit.sticker(slot)).to_vec());
        let rule = |stickers: Vec<usize>| {
            let pieces = (0..stickers.len()).map(|at| vec![at % 6]).collect();
            Rule::Free(Group { places: stickers.into_iter().map(|sticker| vec![sticker]).collect(), pieces, ways: 1 })
        };
        Rules { size, rules: sets.chain(middles(size).map(Vec::from)).map(rule).collect() }
    }

    /// A quick bound on the cost of [`Rules::colour`].
    pub fn least_cost(&self, costs: &[Costs]) -> f32 {
        self.rules.iter().map(|rule| rule.least_cost(costs)).sum()
    }

    pub fn colour(&self, costs: &[Costs]) -> Vec<usize> {
        let fillings: Vec<_> = self.rules.iter().map(|rule| rule.fill(costs)).collect();
        let mut colours = vec![0; costs.len()];
        for &(sticker, colour) in self.combine(&fillings).iter().flat_map(|filling| &filling.colours) {
            colours[sticker] = colour;
        }
        colours
    }

    /// For each sticker, how much more the best cube costs in which it has another colour.
    pub fn margins(&self, costs: &[Costs]) -> Vec<f32> {
        let total = |fillings: &[Vec<Filling>]| self.combine(fillings).iter().map(|it| it.cost).sum::<f32>();
        let best: Vec<_> = self.rules.iter().map(|rule| rule.fill(costs)).collect();
        let (mut margins, mut costs) = (vec![0.0; costs.len()], costs.to_vec());
        for (at, (rule, chosen)) in self.rules.iter().zip(self.combine(&best)).enumerate() {
            let mut others = best.clone();
            for &(sticker, colour) in &chosen.colours {
                let cost = std::mem::replace(&mut costs[sticker][colour], BARRED);
                others[at] = rule.fill(&costs);
                margins[sticker] = total(&others) - total(&best);
                costs[sticker][colour] = cost;
            }
        }
        margins
    }

    /// One filling for each rule. On an odd cube their parities must add up to even.
    fn combine<'a>(&self, fillings: &'a [Vec<Filling>]) -> Vec<&'a Filling> {
        let extra = |at: usize| fillings[at].get(1).map(|odd| odd.cost - fillings[at][0].cost);
        let mut parities: Vec<usize> =
            (0..fillings.len()).map(|at| usize::from(extra(at).unwrap_or(0.0) < 0.0)).collect();
        if self.size.is_odd() && parities.iter().sum::<usize>() % 2 == 1 {
            let changes = (0..fillings.len()).filter_map(|at| Some((extra(at)?.abs(), at)));
            changes.min_by(|a, b| a.0.total_cmp(&b.0)).into_iter().for_each(|(_, at)| parities[at] ^= 1);
        }
        fillings.iter().zip(parities).map(|(fillings, parity)| &fillings[parity]).collect()
    }
}

pub fn middles(size: Size) -> Option<[usize; 6]> {
    size.is_odd().then(|| size.middles())
}
