//! The orders that a few things can lie in.

/// Every order of some things.
pub fn permutations<T: Copy, const N: usize>(things: [T; N]) -> impl Iterator<Item = [T; N]> {
    (0..(1..=N).product()).map(move |mut code: usize| {
        let mut order = things;
        for at in 0..N {
            order.swap(at, at + code % (N - at));
            code /= N - at;
        }
        order
    })
}

/// 1 if it takes an odd number of swaps to sort these different numbers below 32, and otherwise 0.
pub fn parity<T: Copy + Into<usize>>(order: &[T]) -> usize {
    let (mut seen, mut inversions) = (0u32, 0);
    for &item in order {
        inversions ^= seen >> item.into();
        seen |= 1 << item.into();
    }
    inversions.count_ones() as usize % 2
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn each_order_comes_once_with_the_parity_of_its_inversions() {
        let orders: Vec<[usize; 5]> = permutations([0, 1, 7, 12, 23]).collect();
        assert_eq!((orders.len(), HashSet::<_>::from_iter(&orders).len()), (120, 120));
        for order in orders {
            let inversions = (0..5).map(|at| order[at..].iter().filter(|&&later| later < order[at]).count());
            assert_eq!(parity(&order), inversions.sum::<usize>() % 2);
        }
    }
}
