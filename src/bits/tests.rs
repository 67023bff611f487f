//! Bitmaps against vectors of booleans, and the search on blocks against one with a queue.

use std::collections::VecDeque;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::{Bitmap, spread_by_compass};

const ROUNDS: u64 = 400;

fn random_flags(random: &mut Pcg64, len: usize) -> Vec<bool> {
    let share = random.random_range(0.0..=1.0);
    (0..len).map(|_| random.random_bool(share)).collect()
}

fn bitmap(flags: &[bool]) -> Bitmap {
    Bitmap::with_ones(flags.len(), (0..flags.len()).filter(|&at| flags[at]))
}

#[test]
fn a_bitmap_behaves_as_a_vector_of_booleans() {
    for seed in 0..ROUNDS {
        let random = &mut Pcg64::seed_from_u64(seed);
        let [len, more_len] = [(); 2].map(|()| random.random_range(0..200));
        let (flags, more) = (random_flags(random, len), random_flags(random, more_len));
        let bits = Bitmap::of(&flags, |flag| flag);
        assert_eq!(bits, bitmap(&flags));
        assert!(bits.ones().eq((0..len).filter(|&at| flags[at])));
        assert!(bits.ones().map(|at| at as u32).eq(bits.list_ones()));
        assert_eq!(bits.count() + bits.clone().inverted().count(), len);

        let start = random.random_range(-100..250) as isize;
        let flag_at = |at: isize| usize::try_from(at).is_ok_and(|at| at < len && flags[at]);
        let window: Vec<bool> = (start..start + more_len as isize).map(flag_at).collect();
        assert_eq!(bits.window(start, more_len), bitmap(&window));

        let mut joined = bits.clone();
        joined.append(&bitmap(&more));
        assert_eq!(joined, bitmap(&[&flags[..], &more].concat()));

        let first = random.random_range(0..=len);
        let range = first..random.random_range(first..=len);
        let mut copied = Bitmap::filled(more_len + len, false);
        copied.insert_part(more_len, &bits, range.clone());
        let moved = range.clone().filter(|&at| flags[at]);
        assert!(copied.ones().eq(moved.map(|at| at - first + more_len)));

        let (mut filled, mut flags) = (bits, flags);
        filled.insert_range(range.clone());
        flags[range].fill(true);
        assert_eq!(filled, bitmap(&flags));
    }
}

#[test]
fn rings_give_the_distances_that_a_queue_does() {
    for seed in 0..ROUNDS {
        let random = &mut Pcg64::seed_from_u64(seed);
        let widest = [3, 16, 140][seed as usize % 3];
        let (rows, cols) = (random.random_range(1..30), random.random_range(1..widest));
        let area: usize = rows * cols;
        let open = random_flags(random, area);
        let sources: Vec<usize> = (0..seed % 4)
            .map(|_| random.random_range(0..area))
            .collect();

        let mut expected = vec![-1; area];
        sources.iter().for_each(|&source| expected[source] = 0);
        let mut queue = VecDeque::from(sources.clone());
        while let Some(from) = queue.pop_front() {
            let beside = [
                from.checked_sub(cols),
                (from + cols < area).then_some(from + cols),
                (from % cols > 0).then(|| from - 1),
                (from % cols + 1 < cols).then_some(from + 1),
            ];
            for to in beside.into_iter().flatten() {
                if open[to] && expected[to] < 0 {
                    expected[to] = expected[from] + 1;
                    queue.push_back(to);
                }
            }
        }

        let sources: Vec<u32> = sources.iter().map(|&source| source as u32).collect();
        let mut found = vec![-1; area];
        let mut reached = 0;
        let note_ring = |distance, cells| {
            assert_eq!(cells, expected.iter().filter(|&&it| it == distance).count());
            reached += cells;
            Ok::<(), ()>(())
        };
        spread_by_compass(cols, &bitmap(&open), &sources, &mut found, note_ring).unwrap();
        assert_eq!(reached, expected.iter().filter(|&&it| it >= 0).count());
        assert_eq!(found, expected, "seed {seed}");
    }
}
