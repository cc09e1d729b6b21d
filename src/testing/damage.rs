//! Damages a valid sample a little, so that much of it still gets past a parser's first checks.

use std::ops::Range;

use proptest::prelude::*;
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;

use super::rng;

/// Where counts and indices go wrong.
const NUMBERS: &str = "0 1 2 3 4 7 8 64 255 256 65535 65536 2147483647 4294967295 4294967296 9223372036854775807 \
                       18446744073709551615 99999999999999999999 -1 0.5 1e38 1e308";
const ODD_LETTERS: &str = "\r\n\t\0\u{a0}\u{200b}éİ“’🂡";

pub fn damaged(text: &str) -> BoxedStrategy<String> {
    damaged_among(&[text])
}

/// One of the samples, damaged. It may get words of the others.
pub fn damaged_among(samples: &[impl AsRef<str>]) -> BoxedStrategy<String> {
    let samples = samples.iter().map(|text| text.as_ref().into()).collect();
    damaged_bytes(samples).prop_map(|bytes| String::from_utf8_lossy(&bytes).into()).boxed()
}

pub fn damaged_bytes(samples: Vec<Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    let words_of = |sample: &Vec<u8>| runs(sample, is_in_word).into_iter().map(|at| sample[at].to_vec()).collect();
    let mut words: Vec<Vec<u8>> = samples.iter().flat_map::<Vec<_>, _>(words_of).collect();
    words.sort();
    words.dedup();
    // A smaller seed is no simpler a case.
    any::<u64>().no_shrink().prop_map(move |seed| {
        let rng = &mut rng(seed);
        let mut bytes = samples.choose(rng).unwrap().clone();
        for _ in 0..*[1, 1, 2, 4].choose(rng).unwrap() {
            if let Some((old, new)) = change(rng, &bytes, &words) {
                bytes.splice(old, new);
            }
        }
        bytes
    })
}

/// A stretch, and what takes its place.
fn change(rng: &mut ChaCha8Rng, bytes: &[u8], words: &[Vec<u8>]) -> Option<(Range<usize>, Vec<u8>)> {
    let at = rng.random_range(0..=bytes.len());
    let short = at..bytes.len().min(at + rng.random_range(0..4));
    let run = |rng: &mut ChaCha8Rng, is_in| runs(bytes, is_in).choose(rng).cloned();
    Some(match rng.random_range(0..12) {
        0 => (short, Vec::new()),
        1 => (short, vec![rng.random_range(b' '..=b'~')]),
        2 => (short, ODD_LETTERS.chars().choose(rng)?.to_string().into()),
        3 => (at..at + 1, vec![bytes.get(at)? ^ 1 << rng.random_range(0..8)]),
        4 => (at..bytes.len().min(at + 1), vec![*bytes.choose(rng)?]),
        5 => (at..bytes.len(), Vec::new()),
        6 | 7 => (run(rng, u8::is_ascii_digit)?, NUMBERS.split_whitespace().choose(rng)?.into()),
        8 => (run(rng, is_in_word)?, words.choose(rng)?.clone()),
        9 => {
            let word = run(rng, is_in_word)?;
            let with_gap = word.start..bytes.len().min(word.end + 1);
            (with_gap.clone(), bytes[with_gap].repeat(*[0, 2, 70].choose(rng)?))
        }
        10 => (run(rng, is_in_line)?, Vec::new()),
        _ => {
            let (before, line) = (run(rng, is_in_line)?.start, run(rng, is_in_line)?);
            (before..before, [&bytes[line], b"\n"].concat())
        }
    })
}

fn is_in_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'-'
}

fn is_in_line(byte: &u8) -> bool {
    *byte != b'\n'
}

fn runs(bytes: &[u8], is_in: fn(&u8) -> bool) -> Vec<Range<usize>> {
    let places = bytes.split(|byte| !is_in(byte)).scan(0, |start, run| {
        let place = *start..*start + run.len();
        *start = place.end + 1;
        Some(place)
    });
    places.filter(|place| !place.is_empty()).collect()
}
