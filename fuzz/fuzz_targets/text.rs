//! The reader, on every layout of text.

#![no_main]

use gridproof_fuzz::{PROBLEMS, check_reading};

libfuzzer_sys::fuzz_target!(|data: &[u8]| check_reading(&PROBLEMS[0], data));
