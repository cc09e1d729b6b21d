//! Numbers that each describe one aspect of a cube, with tables of how turns change them. Solved is always 0.

use crate::cube::pieces::{MOVES, Pieces};

pub fn twist(pieces: &Pieces) -> u16 {
    pieces.twists[..7].iter().rev().fold(0, |number, &twist| 3 * number + u16::from(twist))
}

pub fn flip(pieces: &Pieces) -> u16 {
    pieces.flips[..11].iter().fold(0, |number, &flip| 2 * number + u16::from(flip))
}

/// Which four places hold the edges of the middle slice.
pub fn slice(pieces: &Pieces) -> u16 {
    let places = pieces.edges.iter().rev().zip(0..).filter(|&(&edge, _)| edge >= 8).map(|(_, place)| place);
    let choose = |n: u16, k: u16| (0..k).fold(1, |ways, at| ways * n.saturating_sub(at) / (at + 1));
    places.zip(1..).map(|(place, count)| choose(place, count)).sum()
}

/// The rank of an order of up to eight distinct numbers below 12.
#[inline]
pub fn order(pieces: &[u8]) -> u16 {
    // Four bits for each number, counting the smaller ones that are still unused.
    let mut smaller = pieces.iter().fold(0u64, |counts, &piece| counts + (0x1111_1111_1110 << (4 * piece)));
    let mut rank = 0;
    for (&piece, left) in pieces.iter().zip((1..=pieces.len() as u16).rev()) {
        rank = rank * left + (smaller >> (4 * piece) & 15) as u16;
        smaller -= 0x1111_1111_1110 << (4 * piece);
    }
    rank
}

/// For each value of a coordinate, its value after each of `moves`. The values are found by turning a solved cube.
pub fn turn_table<const N: usize>(values: usize, moves: [u8; N], coordinate: impl Fn(&Pieces) -> u16) -> Vec<[u16; N]> {
    let (mut table, mut seen, mut open) = (vec![[0; N]; values], vec![false; values], vec![(0, Pieces::SOLVED)]);
    let turns = moves.map(|index| MOVES[usize::from(index)]);
    seen[0] = true;
    while let Some((value, pieces)) = open.pop() {
        for (entry, turn) in table[value].iter_mut().zip(&turns) {
            let next = pieces.then(turn);
            *entry = coordinate(&next);
            if !std::mem::replace(&mut seen[usize::from(*entry)], true) {
                open.push((usize::from(*entry), next));
            }
        }
    }
    table
}

/// The fewest turns that bring two coordinates to 0 together, at `row * columns.len() + column`.
pub fn distances<const N: usize>(rows: &[[u16; N]], columns: &[[u16; N]]) -> Vec<u8> {
    const UNKNOWN: u8 = u8::MAX;
    let width = columns.len();
    let mut table = vec![UNKNOWN; rows.len() * width];
    table[0] = 0;
    let (mut found, mut wanted) = (1, Vec::new());
    for depth in 0.. {
        // Early on, the few known entries reach out. Later, each unknown one looks for a known neighbour.
        let (is_early, before) = (found * 10 < table.len(), found);
        for (row, turned_rows) in rows.iter().enumerate() {
            let sought = if is_early { depth } else { UNKNOWN };
            wanted.clear();
            wanted.extend(
                table[row * width..][..width].iter().zip(0u16..).filter(|(it, _)| **it == sought).map(|(_, at)| at),
            );
            // One turn at a time keeps the work within two rows, which fit in the cache.
            for (turn, &turned_row) in turned_rows.iter().enumerate() {
                let neighbour =
                    |column: u16| usize::from(turned_row) * width + usize::from(columns[usize::from(column)][turn]);
                if is_early {
                    for &column in &wanted {
                        let entry = &mut table[neighbour(column)];
                        found += usize::from(*entry == UNKNOWN);
                        *entry = (*entry).min(depth + 1);
                    }
                } else {
                    let mut kept = 0;
                    for at in 0..wanted.len() {
                        let (column, is_next) = (wanted[at], table[neighbour(wanted[at])] == depth);
                        table[row * width + usize::from(column)] = if is_next { depth + 1 } else { UNKNOWN };
                        wanted[kept] = column;
                        kept += usize::from(!is_next);
                    }
                    found += wanted.len() - kept;
                    wanted.truncate(kept);
                }
            }
        }
        if found == table.len() || found == before {
            break;
        }
    }
    table
}
