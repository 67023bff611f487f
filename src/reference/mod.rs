//! The meaning of the language: it interprets the checked tree, searches plainly and replays routes.
