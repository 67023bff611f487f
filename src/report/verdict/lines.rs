//! A line of the user's source, with a caret and what is known of it.

use crate::judge::{Proof, ProvenLine};
use crate::report::words::judging::ReportHeading;
use crate::report::words::words;
use crate::text::{Diagnostic, Locale, Message};

/// With a terminal's colours, and a line break at its end.
pub(super) fn line_text(line: &ProvenLine, shows_repair: bool, locale: Locale) -> String {
    let words = words(locale);
    let ProvenLine { file, mark, proof } = line;
    let heading = words.report_heading(ReportHeading::Line);
    // An editor counts a tab as one column, and so does the place above the excerpt.
    let text = " ".repeat(mark.indentation) + &mark.line.text;
    let range = mark.range.start + mark.indentation..mark.range.end + mark.indentation;
    let proof_in_words = Message::verbatim(&words.proof(proof));
    let mut excerpt =
        Diagnostic::information(heading, proof_in_words).at(file, mark.line.number, &text, range);
    if let Proof::Edit { edited_line, .. } = proof {
        let repaired = shows_repair.then_some(edited_line.as_str());
        excerpt = excerpt.help(Message::verbatim(&words.repaired_line(repaired)));
    }
    excerpt.styled_in(locale) + "\n"
}
