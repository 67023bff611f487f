use std::path::Path;

use super::EditKind::*;
use super::*;
use crate::submission::Language;

fn source(language: Language, text: &str) -> SourceFile {
    SourceFile::mend(Path::new("a"), language, text.as_bytes()).unwrap()
}

fn edited(language: Language, text: &str, kind: EditKind) -> Vec<String> {
    let source = source(language, text);
    let edits = small_edits(&source);
    let of_kind = edits.iter().filter(|edit| edit.kind == kind);
    of_kind.map(|edit| edit.edited_line(&source)).collect()
}

#[test]
fn comparisons_are_told_from_types_shifts_and_includes() {
    let text = "#include <queue>\nqueue<pair<int, int>> q; cin >> a;\nif (a < b || p->c >= 1 << d)";
    assert_eq!(
        edited(Language::Cpp, text, Strictness),
        [
            "if (a <= b || p->c >= 1 << d)",
            "if (a < b || p->c > 1 << d)"
        ]
    );
    let text = "List<int[]> q = new ArrayList<>(); f(x -> N > x);";
    assert_eq!(
        edited(Language::Java, text, Strictness),
        ["List<int[]> q = new ArrayList<>(); f(x -> N >= x);"]
    );
}

#[test]
fn the_only_marking_of_an_array_stays() {
    let once = "seen[p[0]][c] = true;\ndone = true;";
    assert_eq!(edited(Language::Java, once, Word), ["done = false;"]);
    let twice = "seen[a] = True\nseen[b] = True";
    assert_eq!(
        edited(Language::Python, twice, Word),
        ["seen[a] = False", "seen[b] = False"]
    );
}

#[test]
fn a_chained_test_is_set_free() {
    let python = "if a: f()\nelif b: g()\nelse:\n  if c: h()";
    assert_eq!(edited(Language::Python, python, Word), ["if b: g()"]);
    let java = "if (a) f();\nelse if (b) g();\nelse h();";
    assert_eq!(edited(Language::Java, java, Word), [" if (b) g();"]);
}

#[test]
fn a_sign_is_told_from_a_subtraction() {
    assert_eq!(
        edited(Language::Python, "d = [1, -1, a[1] -1]", Sign),
        [
            "d = [1, -1, a[1] +1]",
            "d = [-1, -1, a[1] -1]",
            "d = [1, 1, a[1] -1]"
        ]
    );
}

#[test]
fn numbers_move_by_one_and_the_likely_way_first() {
    assert_eq!(
        edited(
            Language::Java,
            "a = new int[50][k]; b = c - 0 * 1.5;",
            Number
        ),
        [
            "a = new int[51][k]; b = c - 0 * 1.5;",
            "a = new int[50][k]; b = c - 1 * 1.5;",
            "a = new int[49][k]; b = c - 0 * 1.5;",
            "a = new int[50][k + 1]; b = c - 0 * 1.5;"
        ]
    );
}

#[test]
fn a_name_gives_way_only_to_a_sibling_that_the_source_has() {
    let text = "int N; int M; int numRows; int numCols; int nx; int ny;\nf(N, numRows, nx, h);";
    assert_eq!(
        edited(Language::C, text, Size),
        ["f(M, numRows, nx, h);", "f(N, numCols, nx, h);"]
    );
    assert_eq!(
        edited(Language::C, text, Coordinate),
        ["f(N, numRows, ny, h);"]
    );
}

#[test]
fn comments_and_texts_are_left_alone() {
    let text = "# 한글 a < 1\nprint('a < 1 and break')";
    assert_eq!(small_edits(&source(Language::Python, text)), []);
}

#[test]
fn an_edit_is_marked_in_its_own_line() {
    let source = source(Language::Python, "# 한글\n\tq.pop()  # 끝\n");
    let edits = small_edits(&source);
    let edit = edits.iter().find(|edit| edit.kind == Word).unwrap();
    let SourceMark { line, range, .. } = edit.mark_in(&source);
    assert_eq!((line.number, &line.text[range]), (2, "pop"));
    assert_eq!(edit.applied_to(&source), "# 한글\n\tq.popleft()  # 끝\n");
}

#[test]
fn streams_are_synchronised_only_where_they_are_mixed() {
    let edit = |text| resynchronising(&source(Language::Cpp, text));
    assert!(edit("ios::sync_with_stdio(0); cin >> a; scanf(f, b);").is_some());
    assert!(edit("ios::sync_with_stdio(0); cin >> a; printf(f, b);").is_none());
    assert!(edit("cin >> a; scanf(f, b);").is_none());
}
