//! One form for a position and all its images, so that they are one part.

use crate::board::{Mark, Position, Side, Symmetry};

/// The image whose list of pieces and blocks comes first, and the place of the symmetry that gives it.
///
/// It is not chosen by a hash, as the search's is, since saved parts are known by it.
pub fn least_image(position: &Position, symmetries: &[Symmetry]) -> (Position, usize) {
    let colours = [Mark::Piece(Side::X), Mark::Piece(Side::O), Mark::Blocked];
    let colour = |mark| colours.iter().position(|&colour| colour == mark);
    let taken: Vec<_> = position.marks().iter().zip(0..).filter_map(|(&mark, at)| Some((at, colour(mark)?))).collect();
    let (mut least, mut chosen, mut image) = (Vec::new(), 0, Vec::new());
    for (place, symmetry) in symmetries.iter().enumerate() {
        image.clear();
        image.extend(taken.iter().map(|&(at, colour): &(usize, usize)| colours.len() * symmetry[at].index() + colour));
        image.sort_unstable();
        if place == 0 || image < least {
            std::mem::swap(&mut least, &mut image);
            chosen = place;
        }
    }
    let mut marks = vec![Mark::Free; position.marks().len()];
    least.iter().for_each(|code| marks[code / colours.len()] = colours[code % colours.len()]);
    let image = Position::under(position.shape(), position.rules(), marks, position.to_move());
    (image.expect("the image of a legal position is legal"), chosen)
}
