//! A problem and a case in a fast form: packed states, tile classes and transition tables.
