//! `gridproof list`.

use anstyle::Style;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::columns::{column_width, padded};
use super::failure::{Failure, Status};
use super::terminal::{self, say};
use crate::catalogue;
use crate::native::locale;
use crate::report::words::words;
use crate::rules::tree::{About, Site};

const ID: Style = Style::new().bold();
const HEADING: Style = Style::new().underline();

const EXAMPLES: &str = "
  gridproof list
  gridproof list --site programmers
  gridproof list 로봇
  gridproof list break wall";

#[derive(Args)]
#[command(after_help = say!("Examples:{EXAMPLES}", "예:{EXAMPLES}"))]
pub(super) struct List {
    #[arg(value_name = "WORD", help = say!(
        "List only the problems that have every one of these words in a name or a title",
        "이름이나 제목에 이 단어가 모두 들어 있는 문제만 보여 줍니다"
    ))]
    words: Vec<String>,

    #[arg(long, ignore_case = true, value_parser = site_parser(), help = say!(
        "List only the problems of this site",
        "이 채점 사이트의 문제만 보여 줍니다"
    ))]
    site: Option<Site>,
}

impl List {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let problems = catalogue::search(&self.words, self.site)?;
        let mut abouts: Vec<&About> = problems.iter().map(|problem| &*problem.about).collect();
        abouts.sort_by_key(|about| about.family);
        let id_width = column_width(abouts.iter().map(|about| about.id.as_str()));
        let korean_width = column_width(abouts.iter().map(|about| korean_title(about)));

        let mut groups = Vec::new();
        for group in abouts.chunk_by(|a, b| a.family == b.family) {
            let heading = |family| words(locale::current()).family_heading(family);
            let heading = group[0].family.map(heading).unwrap_or_default();
            let mut text = format!("{HEADING}{heading}{HEADING:#}\n");
            for about in group {
                let id = padded(&about.id, id_width);
                let korean = padded(korean_title(about), korean_width);
                text += &format!("{ID}{id}{ID:#}{korean}{}\n", title_and_aliases(about));
            }
            groups.push(text);
        }
        terminal::print_styled(&groups.join("\n"))?;
        Ok(Status::Done)
    }
}

fn korean_title(about: &About) -> &str {
    about.korean_title.as_deref().unwrap_or_default()
}

fn title_and_aliases(about: &About) -> String {
    let title = about.title.clone().unwrap_or_default();
    if about.aliases.is_empty() {
        return title;
    }
    let aliases = about.aliases.join(", ");
    say!("{title} (also {aliases})", "{title} (별칭: {aliases})")
}

fn site_parser() -> impl TypedValueParser<Value = Site> {
    PossibleValuesParser::new(Site::NAMED.map(|(name, _)| name)).try_map(|name| {
        let mut sites = Site::NAMED.into_iter();
        let named = sites.find(|(known, _)| known.eq_ignore_ascii_case(&name));
        named.map(|(_, site)| site).ok_or(name)
    })
}
