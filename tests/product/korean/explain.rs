//! Explanations, in Korean.

use super::{assert_korean, in_korean};
use crate::support::Folder;

const CELLAR: &str = r##"problem "Cellar"
korean "지하실"
input { grid of ".#@>kD" }
state keys: set of "k" = {}
start at '@'
goal tile == '>'
action walk(d in compass) { step d }
enter '#' { block }
enter 'k' { keys += tile }
enter 'D' { if 'k' not in keys { block } }
korean words { keys: "열쇠", walk: "걷기" }
"##;

const LEVEL_WITH_A_TRAP: &str = "2 6\n.Aa0A1\n######\n";

fn explained(problem: &str, input: &str) -> String {
    let folder = Folder::new();
    in_korean(
        folder.write("cellar.rules", CELLAR),
        &["explain", problem],
        input,
    )
    .success()
}

#[test]
fn a_table_has_the_rules_own_words_and_lines_up() {
    let expected = "\
행동 3회 만에 목표에 도달합니다.
정답: 3

     1 2 3 4
  1  @→k→D→>

  #  행동       행  열  비용  열쇠
  0  시작        1   1     0  {}
  1  동쪽 걷기   1   2     1  {k}   k 획득
  2  동쪽 걷기   1   3     2  {k}   D 문 통과
  3  동쪽 걷기   1   4     3  {k}

함정: 없습니다. 도중에 어떻게 움직여도 목표로 가는 길이 남아 있습니다.
";
    assert_eq!(explained("cellar.rules", "@kD>\n"), expected);
}

#[test]
fn says_what_stops_the_agent() {
    let text = explained("cellar.rules", "k#@D>\n");
    let lines = [
        "목표에 도달하는 경로가 없습니다.",
        "  █ 타일 #   • 도달한 칸   × 열지 못한 문",
        "도달 영역: 캐릭터는 전체 5칸 중 1칸에 도달할 수 있지만, \
         `tile == '>'` 조건은 한 번도 참이 되지 않습니다.",
        "  - 1행 4열의 D 문에는 k 열쇠가 필요한데, 얻을 수 없습니다",
        "  - 1행 2열의 벽(#)에 막힙니다",
    ];
    for line in lines {
        assert!(
            text.lines().any(|found| found == line),
            "no `{line}` in:\n{text}"
        );
    }
}

#[test]
fn every_kind_of_finding_is_korean() {
    let samples = [
        (
            "keys-once",
            LEVEL_WITH_A_TRAP,
            "목표에 도달할 수 없는 상태에 행동 2회 만에",
        ),
        ("keys", "3 7\na..0.A.\n###.##.\n1B..##b\n", "구간 2/3"),
        (
            "halt",
            "1\n2 3\n3>v\n@^<\n",
            "행동 4회마다 1행 3열에 되돌아오는 루프에",
        ),
        ("halt", "1\n3 3\n??.\n??.\n..@\n", "갇힙니다"),
        (
            "halt",
            "1\n3 4\n.?><\n.@..\n....\n",
            "목표에 도달할 확률은 0.5입니다",
        ),
        (
            "boj-3055",
            "2 4\nS..D\nXX*X\n",
            "물보다 먼저 도착할 수 없습니다",
        ),
        (
            "boj-3055",
            "1 3\nSD*\n",
            "함정: 계산하지 못했습니다. `deadline` 규칙이",
        ),
        (
            "boj-1600",
            "1\n5 2\n0 0 1 1 1\n1 1 1 0 0\n",
            "○¹ 점프 전후의 칸",
        ),
        (
            "programmers-159993",
            "[\"SOEXL\"]\n",
            "레버에는 갈 수 없습니다",
        ),
        (
            "leetcode-1091",
            "[[1,0],[0,0]]\n",
            "모든 시작점이 규칙에 막혀",
        ),
        ("aoc-2023-16", "..\\.\n.-/.\n....\n", "전체 12칸 중"),
    ];
    for (problem, input, phrase) in samples {
        let text = explained(problem, input);
        assert_korean(&text);
        assert!(text.contains(phrase), "no `{phrase}` in:\n{text}");
    }
}

#[test]
fn json_is_the_same_in_both_languages() {
    let folder = Folder::new();
    folder.write("cellar.rules", CELLAR);
    let samples = [
        ("cellar.rules", "@kD>\n"),
        ("cellar.rules", "k#@D>\n"),
        ("boj-3055", "1 3\nSD*\n"),
    ];
    for (problem, input) in samples {
        let arguments = ["explain", problem, "--json"];
        let english = folder.run(&arguments, input).success();
        assert_eq!(in_korean(&folder, &arguments, input).success(), english);
    }
}

#[test]
fn fail_on_names_every_bad_level() {
    let folder = Folder::new();
    folder
        .write("trap", LEVEL_WITH_A_TRAP)
        .write("shut", "1 3\n0A1\n");
    let arguments = ["explain", "keys-once", "--fail-on", "trap", "trap", "shut"];
    let errors = "오류: trap: 시작점에서 행동 2회 만에 빠지는 함정이 있습니다\n\
                  오류: shut: 목표에 도달하는 경로가 없습니다\n";
    assert_eq!(in_korean(&folder, &arguments, "").failure(1), errors);
}

#[test]
fn errors_are_korean() {
    let folder = Folder::new();
    folder.write("level", "1 2\n01\n");
    let samples: [(&[&str], &str, i32); 4] = [
        (&["explain", "keys", "level", "--case", "2"], "", 2),
        (&["explain", "keys", "level", "--html", "level"], "", 2),
        (&["explain", "aoc-2023-16", "--fail-on", "trap"], "..\n", 2),
        (
            &["explain", "boj-3055", "--fail-on", "trap"],
            "1 3\nSD*\n",
            3,
        ),
    ];
    for (arguments, input, status) in samples {
        assert_korean(&in_korean(&folder, arguments, input).failure(status));
    }
}

#[test]
fn help_describes_options_and_flaws() {
    let help = in_korean(&Folder::new(), &["explain", "--help"], "").success();
    for phrase in [
        "케이스마다 JSON 객체를",
        "목표에 도달할 수 없습니다",
        "예:\n  gridproof explain",
    ] {
        assert!(help.contains(phrase), "no `{phrase}` in:\n{help}");
    }
}

#[test]
fn the_page_is_written_in_the_language_of_the_command() {
    let folder = Folder::new();
    folder.write("cellar.rules", CELLAR);
    let run = in_korean(
        &folder,
        &["explain", "cellar.rules", "--html", "out.html"],
        "@kD>\n",
    );
    assert_eq!(run.stderr, "out.html 파일을 만들었습니다\n");
    let page = folder.read("out.html");
    let parts = [
        r#"<html lang="ko">"#,
        "<noscript>이 페이지를",
        r#""title":"지하실","subtitle":"Cellar · cellar""#,
        r#""variables":["열쇠"]"#,
    ];
    for part in parts {
        assert!(page.contains(part), "no `{part}` in the page");
    }
}
