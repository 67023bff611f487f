//! The app's page, and the policy that lets it run nothing but its own code.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::report::{PageParts, ROUNDS_PARTS, ROUTE_PARTS};
use crate::text::Locale;

/// The modules become one, so their names must differ. `main.js` runs all the others.
const PARTS: PageParts = PageParts {
    template: include_str!("web/page.html"),
    styles: &[
        include_str!("../report/viewer/theme.css"),
        include_str!("web/style.css"),
    ],
    modules: &[
        include_str!("../report/viewer/dom.js"),
        include_str!("web/words-en.js"),
        include_str!("web/words-ko.js"),
        include_str!("web/words.js"),
        include_str!("web/server.js"),
        include_str!("web/widgets.js"),
        include_str!("web/editor.js"),
        include_str!("web/draft.js"),
        include_str!("web/replay.js"),
        include_str!("web/list.js"),
        include_str!("web/statement.js"),
        include_str!("web/verdict.js"),
        include_str!("web/solution.js"),
        include_str!("web/painter.js"),
        include_str!("web/trial.js"),
        include_str!("web/rules.js"),
        include_str!("web/desk.js"),
        include_str!("web/main.js"),
    ],
};

pub(super) fn html(data: &impl Serialize, locale: Locale) -> String {
    PARTS.assemble(data, locale)
}

/// A replay stands in a frame that inherits this policy, so its script and style are listed too.
pub(super) fn content_security_policy() -> String {
    let hashes = |text_of: fn(&PageParts) -> String| {
        let hash = |parts| STANDARD.encode(Sha256::digest(text_of(parts)));
        let hashes = [&PARTS, &ROUTE_PARTS, &ROUNDS_PARTS].map(hash);
        hashes.map(|hash| format!("'sha256-{hash}'")).join(" ")
    };
    format!(
        "default-src 'none'; script-src {}; style-src {}; connect-src 'self'; img-src data:; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
        hashes(PageParts::script),
        hashes(PageParts::style),
    )
}
