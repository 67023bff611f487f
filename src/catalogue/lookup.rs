//! From a name to an entry.

use super::{ENTRIES, Entry};
use crate::rules::{Diagnostic, suggest};

const MOST_SUGGESTIONS: usize = 5;

/// The entry with this id or alias, or the only one with this number at its judge.
pub(crate) fn lookup(name: &str) -> Result<&'static Entry, Diagnostic> {
    lookup_among(ENTRIES, name)
}

fn lookup_among<'a>(entries: &'a [Entry], name: &str) -> Result<&'a Entry, Diagnostic> {
    if let Some(entry) = entries.iter().find(|entry| entry.names().any(|known| known.eq_ignore_ascii_case(name))) {
        return Ok(entry);
    }
    let has_number = |known: &str| known.split_once('-').is_some_and(|(_, number)| number.eq_ignore_ascii_case(name));
    let is_number = name.contains(|character: char| character.is_ascii_digit());
    let numbered: Vec<_> = entries.iter().filter(|entry| is_number && entry.names().any(has_number)).collect();
    match numbered[..] {
        [entry] => Ok(entry),
        [] => Err(unknown(entries, name)),
        _ => {
            let names: Vec<_> =
                numbered.iter().flat_map(|entry| entry.names()).filter(|name| has_number(name)).collect();
            Err(Diagnostic::error(format!("more than one problem has the number {name}")).help(did_you_mean(&names)))
        }
    }
}

fn unknown(entries: &[Entry], name: &str) -> Diagnostic {
    let error = Diagnostic::error(format!("no problem in the catalogue is called `{name}`"));
    let names = || entries.iter().flat_map(Entry::names);
    let word = name.to_lowercase();
    let mut near: Vec<_> = suggest(name, names()).into_iter().collect();
    for entry in entries.iter().filter(|_| word.len() > 1) {
        let titled = || entry.parse().is_ok_and(|problem| super::is_titled(&problem, &word)).then_some(entry.id);
        let found = entry.names().find(|known| known.contains(&word)).or_else(titled);
        if !entry.names().any(|known| near.contains(&known)) {
            near.extend(found);
        }
    }
    near.truncate(MOST_SUGGESTIONS);
    if near.is_empty() { error } else { error.help(did_you_mean(&near)) }
}

fn did_you_mean(names: &[&str]) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => format!("did you mean `{}` or `{last}`?", others.join("`, `")),
        _ => format!("did you mean `{}`?", names.concat()),
    }
}
