//! From the path of a solution to the problems that it may be for.
//!
//! A number alone does not say which site it is from: 1012 is one problem on Baekjoon and another on
//! LeetCode. So a path that names a site fits only that site's problems.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::entry::{ENTRIES, Entry};
use crate::rules::tree::Site;

/// What people call each site in a name. The first is how the catalogue's names begin.
const SITE_WORDS: [(Site, &[&str]); 10] = [
    (Site::AdventOfCode, &["aoc", "advent"]),
    (Site::AtCoder, &["atcoder"]),
    (
        Site::Baekjoon,
        &["boj", "baekjoon", "bj", "acmicpc", "백준"],
    ),
    (Site::Codeforces, &["codeforces", "cf", "코드포스"]),
    (Site::Cses, &["cses"]),
    (Site::Jungol, &["jungol", "정올"]),
    (Site::LeetCode, &["leetcode", "lc", "리트코드"]),
    (Site::Programmers, &["programmers", "pgs", "프로그래머스"]),
    (Site::Swea, &["swea"]),
    (Site::Uva, &["uva"]),
];

/// The file's own name and so many folders are searched, as in `7576/src/Main.java`.
const MOST_FOLDERS: usize = 2;
/// A shorter number, as in `try2.py`, is not taken for a problem's.
const LEAST_DIGITS: usize = 3;

pub(crate) struct PathMatcher {
    numbered: Vec<Numbered>,
    /// LeetCode's problems, with the last part of their address.
    slugs: Vec<(String, &'static Entry)>,
}

/// One name of an entry, such as `codeforces-1063b`.
struct Numbered {
    site: Site,
    words: Vec<String>,
    entry: &'static Entry,
}

impl PathMatcher {
    pub(crate) fn new() -> Self {
        let with_slug = |entry| Some((leetcode_slug(entry)?, entry));
        Self {
            numbered: ENTRIES.iter().flat_map(numbered_names).collect(),
            slugs: ENTRIES.iter().filter_map(with_slug).collect(),
        }
    }

    pub(crate) fn entries_for(&self, path: &Path) -> Vec<&'static Entry> {
        // The nearest first. macOS keeps Hangul in names as separate letters.
        let bare = path.with_extension("");
        let names: Vec<String> = bare
            .iter()
            .rev()
            .map(|name| {
                name.to_string_lossy()
                    .nfc()
                    .collect::<String>()
                    .to_lowercase()
            })
            .collect();
        let site = names
            .iter()
            .flat_map(|name| words(name))
            .find_map(|word| site_called(&word));

        if let [file, folder, ..] = &names[..] {
            // BaekjoonHub: `7576. 토마토/토마토.java`. The title may hold a number of its own.
            if let Some((number, title)) = folder.split_once('.')
                && is_number(number)
                && title.starts_with(char::is_whitespace)
            {
                return self.with_number(&words(number), site);
            }
            // LeetHub: `0864-a-title/0864-a-title.py`. Its number is not always the one on the site.
            if file == folder
                && site.is_none_or(|site| site == Site::LeetCode)
                && let Some((number, slug)) = file.split_once('-')
                && is_number(number)
                && slug.is_ascii()
            {
                return self.with_slug(slug);
            }
        }
        for name in names.iter().take(1 + MOST_FOLDERS) {
            let words = words(name);
            let found = [self.with_slug(name), self.with_number(&words, site)].concat();
            let has_number = words
                .iter()
                .any(|word| is_number(word) && word.len() >= LEAST_DIGITS);
            if has_number || !found.is_empty() {
                return found;
            }
        }
        Vec::new()
    }

    fn with_slug(&self, name: &str) -> Vec<&'static Entry> {
        let fitting = self.slugs.iter().filter(|(slug, _)| slug == name);
        fitting.map(|(_, entry)| *entry).collect()
    }

    /// Of `2023-17` and `2023-17b`, the longer one that fits is meant.
    fn with_number(&self, words: &[String], site: Option<Site>) -> Vec<&'static Entry> {
        let fits = |name: &&Numbered| {
            site.is_none_or(|site| site == name.site)
                && words
                    .windows(name.words.len())
                    .any(|part| part == name.words)
        };
        let fitting: Vec<&Numbered> = self.numbered.iter().filter(fits).collect();
        let longest = fitting.iter().map(|name| name.words.len()).max();
        let mut entries: Vec<&Entry> = fitting
            .iter()
            .filter(|name| Some(name.words.len()) == longest)
            .map(|name| name.entry)
            .collect();
        entries.dedup_by_key(|entry| entry.id);
        entries
    }
}

fn numbered_names(entry: &'static Entry) -> impl Iterator<Item = Numbered> {
    entry.names().filter_map(move |name| {
        let (site, number) = name.split_once('-')?;
        Some(Numbered {
            site: site_called(site)?,
            words: words(number),
            entry,
        })
    })
}

fn leetcode_slug(entry: &Entry) -> Option<String> {
    if !entry.id.starts_with("leetcode-") {
        return None;
    }
    let problem = entry.parse().ok()?;
    let address = problem.about.address.as_deref()?;
    let slug = address.trim_end_matches('/').rsplit('/').next()?;
    Some(slug.to_owned())
}

fn site_called(word: &str) -> Option<Site> {
    let called = SITE_WORDS.iter().find(|(_, words)| words.contains(&word));
    called.map(|(site, _)| *site)
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The runs of letters, and those of digits without their leading zeros.
fn words(name: &str) -> Vec<String> {
    let characters: Vec<char> = name.chars().collect();
    let kind = |character: &char| (character.is_ascii_digit(), character.is_alphabetic());
    characters
        .chunk_by(|a, b| kind(a) == kind(b))
        .filter(|run| run[0].is_alphanumeric())
        .map(|run| String::from_iter(run).trim_start_matches('0').to_owned())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_fit(table: &[(&str, &str)]) {
        let matcher = PathMatcher::new();
        for (path, expected) in table {
            let entries = matcher.entries_for(Path::new(path));
            let ids: Vec<&str> = entries.iter().map(|entry| entry.id).collect();
            assert_eq!(ids.join(" "), *expected, "{path}");
        }
    }

    #[test]
    fn a_number_in_the_name_or_a_near_folder_finds_the_problem() {
        assert_fit(&[
            ("7576.py", "boj-7576"),
            ("2025/BOJ_07576_토마토.java", "boj-7576"),
            ("Main7576.java", "boj-7576"),
            ("7576/src/Main.java", "boj-7576"),
            ("7576/try2.cpp", "boj-7576"),
            ("boj1726.c", "jungol-1006"),
            ("cf/1063B.cpp", "codeforces-1063b"),
            ("aoc_2023_17.rs", "aoc-2023-17"),
            ("aoc_2023_17b.rs", "aoc-2023-17b"),
            ("1194.py", "boj-1194 cses-1194"),
            ("cses/1194.py", "cses-1194"),
        ]);
    }

    #[test]
    fn the_folders_of_baekjoonhub_and_leethub_find_the_problem() {
        let decomposed: String = "백준/1194.py".nfd().collect();
        assert_fit(&[
            ("백준/Gold/7576.\u{2005}토마토/토마토.java", "boj-7576"),
            ("백준/Gold/1194. 달/2178 달.cc", "boj-1194"),
            (
                "boj/프로그래머스/2/1844.\u{2005}게임/게임.js",
                "programmers-1844",
            ),
            (&decomposed, "boj-1194"),
            (
                "0895-shortest-path-to-get-all-keys/0895-shortest-path-to-get-all-keys.py",
                "leetcode-864",
            ),
        ]);
    }

    #[test]
    fn the_same_number_at_another_site_is_another_problem() {
        assert_fit(&[
            ("백준/Gold/1091. 카드/카드.py", ""),
            ("SWEA/D2/1926. 게임/게임.py", ""),
            ("1012-some-numbers/1012-some-numbers.py", ""),
            ("7576/9999.py", ""),
            ("75760.py", ""),
            ("Main.java", ""),
        ]);
    }
}
