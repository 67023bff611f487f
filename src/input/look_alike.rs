//! Characters that web pages, word processors and Asian keyboards put in place of ASCII.

/// Each ASCII text, and the characters that are drawn like it. The letters are Cyrillic and Greek.
const LOOK_ALIKES: [(&str, &str); 37] = [
    ("|", "ㅣᅵ│┃∣¦ǀ丨￨"),
    ("-", "‐‑‒–—―−─"),
    (".", "·․∙⋅・ㆍ。"),
    ("..", "‥"),
    ("...", "…⋯"),
    ("\\", "₩￦¥∖⧵╲"),
    ("/", "∕⁄╱"),
    ("*", "∗⁎✱"),
    ("#", "♯"),
    ("^", "ˆ∧˄"),
    ("v", "∨˅ν"),
    ("<", "‹〈⟨˂"),
    (">", "›〉⟩˃"),
    ("~", "∼˜〜"),
    ("\"", "“”„″"),
    ("'", "‘’‚′"),
    ("a", "а"),
    ("c", "с"),
    ("e", "е"),
    ("o", "оο"),
    ("p", "р"),
    ("x", "х×"),
    ("y", "у"),
    ("A", "АΑ"),
    ("B", "ВΒ"),
    ("C", "С"),
    ("E", "ЕΕ"),
    ("H", "НΗ"),
    ("K", "КΚ"),
    ("M", "МΜ"),
    ("N", "Ν"),
    ("O", "ОΟ"),
    ("P", "РΡ"),
    ("S", "Ѕ"),
    ("T", "ТΤ"),
    ("X", "ХΧ"),
    ("Z", "Ζ"),
];

/// Appends the ASCII that a character stands for, and tells whether there is any.
pub(super) fn push_ascii_for(character: char, text: &mut String) -> bool {
    if let '！'..='～' = character {
        text.push(char::from((character as u32 - '！' as u32) as u8 + b'!'));
        return true;
    }
    let found = LOOK_ALIKES.iter().find(|(_, others)| others.contains(character));
    found.map(|(ascii, _)| text.push_str(ascii)).is_some()
}

/// White space, and the blanks that Korean users type where a page would swallow a space.
pub(super) fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{3164}' | '\u{2800}')
}

/// Zero-width spaces and joiners, soft hyphens, marks of direction and variation selectors.
pub(super) fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(character, '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}
