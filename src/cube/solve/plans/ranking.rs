//! Numbers the words of a sight from 0, for sights that have too many to list.

const HALF: usize = 1 << 12;

/// Words of 24 bits with so many set.
pub struct Masks {
    /// By the upper twelve bits, how many words come before the first with them.
    before: Box<[u32; HALF]>,
    /// By the lower twelve, their place among those with as many set.
    within: Box<[u16; HALF]>,
    lower: [Vec<u16>; 13],
    set: u32,
    pub count: usize,
}

impl Masks {
    pub fn with(set: u32) -> Masks {
        let (before, within) = (Box::new([0; HALF]), Box::new([0; HALF]));
        let mut masks = Masks { before, within, lower: Default::default(), set, count: 0 };
        for half in 0..HALF {
            let alike = &mut masks.lower[half.count_ones() as usize];
            masks.within[half] = alike.len() as u16;
            alike.push(half as u16);
        }
        for half in 0..HALF {
            masks.before[half] = masks.count as u32;
            masks.count += masks.completing(half).len();
        }
        masks
    }

    fn completing(&self, upper: usize) -> &[u16] {
        self.set.checked_sub(upper.count_ones()).map_or(&[], |left| &self.lower[left as usize])
    }

    #[inline]
    pub fn rank(&self, word: u64) -> u32 {
        self.before[(word >> 12) as usize % HALF] + u32::from(self.within[word as usize % HALF])
    }

    pub fn word(&self, rank: u32) -> u64 {
        let upper = self.before.partition_point(|&before| before <= rank) - 1;
        (upper as u64) << 12 | u64::from(self.completing(upper)[(rank - self.before[upper]) as usize])
    }
}

/// For each edge, its place among those that are not yet taken, in four bits. Edges count from 1.
const UNTAKEN: u64 = 0xba98_7654_3210 << 4;
const ONES: u64 = 0x1111_1111_1111 << 4;

/// Words that pair all twelve edges by an even permutation. The last two partners follow from the first ten.
pub struct Twelve;

impl Twelve {
    pub const COUNT: usize = 479_001_600 / 2;

    #[inline]
    pub fn rank(word: u64) -> u32 {
        let (mut untaken, mut rank) = (UNTAKEN, 0);
        for at in 0..10 {
            let shift = 4 * (word >> (4 * at) & 15);
            rank = rank * (12 - at) + (untaken >> shift & 15) as u32;
            untaken = untaken.wrapping_sub(ONES << shift);
        }
        rank
    }

    pub fn word(mut rank: u32) -> u64 {
        let mut digits = [0; 12];
        for at in (0..10).rev() {
            (digits[at], rank) = (rank % (12 - at as u32), rank / (12 - at as u32));
        }
        digits[10] = digits.iter().sum::<u32>() % 2;
        let mut left = 0xcba987654321u64;
        let take = |(at, digit): (usize, u32)| {
            let (edge, below) = (left >> (4 * digit) & 15, (1 << (4 * digit)) - 1);
            left = left & below | left >> 4 & !below;
            edge << (4 * at)
        };
        digits.into_iter().enumerate().map(take).sum()
    }
}

/// Words that pair four edges: where those are, and then their partners in order.
pub struct Fours {
    /// By which of the twelve places are filled: the rank's first part, and the shift to each.
    places: Box<[(u32, [u8; 4]); HALF]>,
    /// By the four partners side by side.
    partners: Vec<u16>,
    all_places: Vec<[u8; 4]>,
    all_partners: Vec<u16>,
}

impl Fours {
    const ORDERS: u32 = 12 * 11 * 10 * 9;
    pub const COUNT: usize = 495 * Fours::ORDERS as usize;

    pub fn new() -> Fours {
        let (places, partners) = (Box::new([(0, [0; 4]); HALF]), vec![0; 1 << 16]);
        let mut fours = Fours { places, partners, all_places: Vec::new(), all_partners: Vec::new() };
        for filled in (0..HALF).filter(|filled| filled.count_ones() == 4) {
            let mut shifts = (0..12).filter(|at| filled >> at & 1 == 1).map(|at| 4 * at);
            let shifts = [(); 4].map(|()| shifts.next().unwrap_or_default());
            fours.places[filled] = (fours.all_places.len() as u32 * Fours::ORDERS, shifts);
            fours.all_places.push(shifts);
        }
        for partners in 0..=u16::MAX {
            let seen = (0..4).fold(0u16, |seen, at| seen | 1 << (partners >> (4 * at) & 15));
            if (seen & 0x1ffe).count_ones() == 4 {
                fours.partners[usize::from(partners)] = fours.all_partners.len() as u16;
                fours.all_partners.push(partners);
            }
        }
        fours
    }

    #[inline]
    pub fn rank(&self, word: u64) -> u32 {
        // One bit for each filled place, gathered by pairs, fours and then all twelve.
        let filled = word | word >> 1;
        let filled = (filled | filled >> 2) & 0x1111_1111_1111;
        let filled = (filled | filled >> 3) & 0x0303_0303_0303;
        let filled = (filled | filled >> 6) & 0x000f_000f_000f;
        let (first, shifts) = self.places[(filled | filled >> 12 | filled >> 24) as usize % HALF];
        let partners = (0..4).fold(0, |partners, at| partners | (word >> shifts[at] & 15) << (4 * at));
        first + u32::from(self.partners[partners as usize])
    }

    pub fn word(&self, rank: u32) -> u64 {
        let shifts = self.all_places[(rank / Fours::ORDERS) as usize];
        let partners = u64::from(self.all_partners[(rank % Fours::ORDERS) as usize]);
        (0..4).map(|at| (partners >> (4 * at) & 15) << shifts[at]).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rank_gives_the_word_that_has_it() {
        let (masks, fours) = (Masks::with(8), Fours::new());
        let some = |count: usize| (0..count as u32).step_by(count / 997).chain([count as u32 - 1]);
        assert_eq!(masks.count, 735_471);
        assert!(
            some(masks.count).all(|rank| masks.word(rank).count_ones() == 8 && masks.rank(masks.word(rank)) == rank)
        );
        assert!(some(Fours::COUNT).all(|rank| fours.rank(fours.word(rank)) == rank));
        assert!(some(Twelve::COUNT).all(|rank| Twelve::rank(Twelve::word(rank)) == rank));
        assert_eq!([Twelve::word(0), Twelve::word(1)], [0xcba987654321, 0xacb987654321]);
    }
}
