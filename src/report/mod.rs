//! Results for the terminal, as JSON and as a page.
