//! Sets of classes, as bits.

/// One bit for each class.
pub(crate) type ClassSet = u128;

pub(crate) const MOST_CLASSES: usize = ClassSet::BITS as usize;

/// Class 0 lies off the grid.
pub(crate) const OUTSIDE_CLASS: ClassSet = 1;

/// The classes in a set.
pub(crate) fn classes_in(mut set: ClassSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let class = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        class
    })
}
