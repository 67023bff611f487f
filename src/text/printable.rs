//! Somebody's text, made safe for a terminal.

use std::borrow::Cow;

/// `␀`. Unicode has a picture of each ASCII control character, in the same order.
const FIRST_CONTROL_PICTURE: u32 = 0x2400;

/// The text with a visible stand-in for each character that could steer a terminal. Line breaks and
/// tabs stay.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if text.chars().all(|character| stand_in(character).is_none()) {
        return text.into();
    }
    text.chars()
        .map(|character| stand_in(character).unwrap_or(character))
        .collect()
}

/// JSON with an escape for each such character that stands raw in it. It still means the same.
pub(crate) fn printable_json(json: String) -> String {
    if json.chars().all(|character| stand_in(character).is_none()) {
        return json;
    }
    let spell = |character| match stand_in(character) {
        Some(_) => format!("\\u{:04x}", character as u32),
        None => character.to_string(),
    };
    json.chars().map(spell).collect()
}

/// What is shown in place of a control character, or of a mark that turns the direction of text.
fn stand_in(character: char) -> Option<char> {
    match character {
        '\n' | '\t' => None,
        '\0'..='\x1f' => char::from_u32(FIRST_CONTROL_PICTURE + character as u32),
        '\x7f'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            Some(char::REPLACEMENT_CHARACTER)
        }
        _ => None,
    }
}
