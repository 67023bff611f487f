//! Seeded random numbers, and the ways in which a choice is made with them.
//!
//! Which inputs a seed gives depends on the order, the number and even the integer types of the
//! draws. So those are part of the behaviour of all code that takes a [`Random`].

use rand::{RngExt, SeedableRng};

pub(crate) type Random = rand_pcg::Pcg64Mcg;

/// The random numbers for one job. Jobs with different streams do not disturb each other.
pub(crate) fn random(seed: u64, stream: u64) -> Random {
    /// 2⁶⁴ over the golden ratio, which spreads neighbouring streams far apart.
    const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mixed: u64 = Random::seed_from_u64(seed).random();
    Random::seed_from_u64(mixed ^ stream.wrapping_mul(SPREAD))
}

/// A member of a list that is not empty.
pub(crate) fn one_of<'a, T>(members: &'a [T], random: &mut Random) -> &'a T {
    &members[random.random_range(0..members.len())]
}

/// One of the choices, each as likely as the weight beside it says.
pub(super) fn weighted<T: Copy>(choices: &[(T, i32)], random: &mut Random) -> T {
    let total: i32 = choices.iter().map(|(_, weight)| weight).sum();
    let mut roll = random.random_range(0..total);
    for &(choice, weight) in choices {
        if roll < weight {
            return choice;
        }
        roll -= weight;
    }
    unreachable!("the roll is less than the sum of the weights")
}

/// True with this chance in a hundred.
pub(super) fn percent(chance: u32, random: &mut Random) -> bool {
    random.random_ratio(chance, 100)
}

/// A number up to `most`, with every length in bits as likely.
pub(super) fn any_magnitude(most: u64, random: &mut Random) -> u64 {
    let bits = random.random_range(0..=u64::BITS - most.leading_zeros());
    if bits == 0 {
        return 0;
    }
    let least_of_length = 1 << (bits - 1);
    let most_of_length = u64::MAX >> (u64::BITS - bits);
    random.random_range(least_of_length..=most.min(most_of_length))
}

/// Where in its range a number should lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Amount {
    Least,
    /// At most [`Self::LOW_WIDTH`] above the least.
    Low,
    /// Uniform in a narrow range, and of any magnitude in a wide one.
    Any,
    Most,
}

impl Amount {
    const LOW_WIDTH: u64 = 3;
    const WIDE_RANGE: u64 = 16;

    pub(super) fn pick(self, least: i64, most: i64, random: &mut Random) -> i64 {
        let width = if most > least {
            most.abs_diff(least)
        } else {
            0
        };
        let above_least = match self {
            Self::Least => 0,
            Self::Low => random.random_range(0..=width.min(Self::LOW_WIDTH)),
            Self::Any if width < Self::WIDE_RANGE => random.random_range(0..=width),
            Self::Any => any_magnitude(width, random),
            Self::Most => width,
        };
        least.wrapping_add_unsigned(above_least)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_choice_takes_as_many_faces_of_one_die_as_its_weight() {
        let mut choosing = random(1, 0);
        let mut rolling = random(1, 0);
        for _ in 0..100 {
            let choice = weighted(&[('a', 2), ('b', 0), ('c', 3), ('d', 1)], &mut choosing);
            let face: i32 = rolling.random_range(0..6);
            assert_eq!(choice, ['a', 'a', 'c', 'c', 'c', 'd'][face as usize]);
        }
    }
}
