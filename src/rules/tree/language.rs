//! The languages in which solutions are written.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[derive(serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Language {
    C,
    #[cfg_attr(feature = "cli", value(aliases = ["c++", "cc", "cxx"]))]
    Cpp,
    Java,
    #[cfg_attr(feature = "cli", value(alias = "kt"))]
    Kotlin,
    #[cfg_attr(feature = "cli", value(aliases = ["py", "python3"]))]
    Python,
    #[cfg_attr(feature = "cli", value(name = "javascript", aliases = ["js", "cjs", "mjs", "node"]))]
    JavaScript,
    #[cfg_attr(feature = "cli", value(alias = "rs"))]
    Rust,
}

impl Language {
    /// What each is called in a rules file.
    pub(crate) const NAMED: [(&str, Self); 7] = [
        ("c", Self::C),
        ("cpp", Self::Cpp),
        ("java", Self::Java),
        ("kotlin", Self::Kotlin),
        ("python", Self::Python),
        ("javascript", Self::JavaScript),
        ("rust", Self::Rust),
    ];
}

impl fmt::Display for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::C => "C",
            Self::Cpp => "C++",
            Self::Java => "Java",
            Self::Kotlin => "Kotlin",
            Self::Python => "Python",
            Self::JavaScript => "JavaScript",
            Self::Rust => "Rust",
        })
    }
}
