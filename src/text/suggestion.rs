//! What a mistyped word was meant to be.

/// A word may have one typo for so many characters, but never more than [`MOST_TYPOS`].
const CHARACTERS_PER_TYPO: usize = 3;
const MOST_TYPOS: usize = 3;
/// In UTF-8, for Hangul. One typo changes the length of a word by no more.
const BYTES_PER_CHARACTER: usize = 3;

/// The name closest to a word that is probably a slip for it.
pub(crate) fn suggest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let length = word.chars().count();
    let most = length.div_ceil(CHARACTERS_PER_TYPO).min(MOST_TYPOS);
    let near = names
        .into_iter()
        .filter(|name| name.len().abs_diff(word.len()) <= BYTES_PER_CHARACTER * most);
    let scored = near.map(|name| (strsim::osa_distance(&word, &name.to_lowercase()), name));
    let close =
        scored.filter(|&(distance, name)| distance <= most && distance < name.chars().count());
    close
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}
