//! The checker's sets of cells and of lines, as rows of bits.

/// In the text each hexadecimal digit holds four members, the first in its highest bit. So does each word here.
#[derive(Clone, Debug)]
pub struct Members(Box<[u64]>);

impl Members {
    /// Those below `count` that pass a test.
    pub fn such_that(count: usize, is_member: impl Fn(usize) -> bool) -> Members {
        let mut members = Members::none(count);
        (0..count).filter(|&at| is_member(at)).for_each(|at| members.insert(at));
        members
    }

    pub fn none(count: usize) -> Members {
        Members(vec![0; count.div_ceil(64)].into())
    }

    /// `None` unless it has just the digits for `count` members.
    pub fn read(digits: &str, count: usize) -> Option<Members> {
        let mut members = (digits.len() == count.div_ceil(4)).then(|| Members::none(count))?;
        for (at, digit) in digits.bytes().enumerate() {
            members.0[at / 16] |= u64::from(char::from(digit).to_digit(16)?) << (60 - at % 16 * 4);
        }
        (count..4 * digits.len()).all(|spare| !members.has(spare)).then_some(members)
    }

    pub fn has(&self, member: usize) -> bool {
        self.0[member / 64] << (member % 64) >> 63 == 1
    }

    pub fn insert(&mut self, member: usize) {
        self.0[member / 64] |= 1 << 63 >> (member % 64);
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(place, &word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| 64 * place + 63 - rest.trailing_zeros() as usize)
        })
    }

    pub fn add(&mut self, other: &Members) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word |= other);
    }

    pub fn keep(&mut self, other: &Members) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= other);
    }

    pub fn meets(&self, other: &Members) -> bool {
        self.0.iter().zip(&other.0).any(|(word, other)| word & other != 0)
    }

    pub fn is_within(&self, other: &Members) -> bool {
        self.0.iter().zip(&other.0).all(|(word, other)| word & !other == 0)
    }

    /// Where a rearrangement takes them.
    pub fn image(&self, images: &[u16]) -> Members {
        let mut image = Members::none(images.len());
        self.iter().for_each(|member| image.insert(images[member].into()));
        image
    }
}
