//! The entries of `words` and of `korean words`.

use hashbrown::HashSet;

use crate::rules::Source;
use crate::rules::syntax::WrittenAction;
use crate::rules::tree::NameWord;
use crate::text::{Diagnostic, message};

/// Only an action, its parameters and the `declared` names can be given a word, and each only one.
pub(super) fn check_words(
    source: &Source,
    entries: &[NameWord],
    declared: &[&str],
    actions: &[WrittenAction],
) -> Result<(), Diagnostic> {
    if entries.is_empty() {
        return Ok(());
    }
    let mut names = declared.to_vec();
    for action in actions {
        names.push(action.name.text);
        names.extend(
            action
                .parameters
                .iter()
                .map(|parameter| parameter.name.text),
        );
    }
    let known: HashSet<&str> = names.iter().copied().collect();
    let mut given = HashSet::new();
    for entry in entries {
        let name = entry.name.as_str();
        if !known.contains(name) {
            return Err(undeclared(source, entry).suggesting(name, names));
        }
        if !given.insert(name) {
            let message = message!(
                "`{name}` already has a word",
                "`{name}`에는 이미 단어가 있습니다"
            );
            return Err(source.error(entry.name_span, message));
        }
        if let Some(complaint) = NameWord::complaint(&entry.word) {
            return Err(source.error(entry.word_span, complaint));
        }
    }
    Ok(())
}

fn undeclared(source: &Source, entry: &NameWord) -> Diagnostic {
    let name = &entry.name;
    let message = message!(
        "there is no `{name}` to give a word to",
        "단어를 붙일 `{name}` 이름이 규칙에 없습니다"
    );
    source.error(entry.name_span, message).note(message!(
        "a `state`, an action, its parameters, \
         a field and a `let` outside any block can have one",
        "`state` 변수, 행동과 그 매개변수, 입력 필드, \
         블록 밖의 `let`에만 붙일 수 있습니다"
    ))
}
