//! Arrays of zeros, all of which will be used.

/// So many zeros, written out at once.
///
/// A page that is zeroed lazily is a small one. It faults once when it is read and again when it is
/// written, and the second fault stalls other threads too.
pub(crate) fn zeros<T: Clone + Default>(len: usize) -> Vec<T> {
    // The compiler would turn an allocation that it sees being cleared into a lazy one.
    let mut zeros = std::hint::black_box(Vec::with_capacity(len));
    zeros.resize(len, T::default());
    zeros
}
