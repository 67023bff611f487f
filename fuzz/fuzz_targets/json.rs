//! The reader, on every layout of JSON.

#![no_main]

use gridproof_fuzz::{PROBLEMS, check_reading};

libfuzzer_sys::fuzz_target!(|data: &[u8]| check_reading(&PROBLEMS[1], data));
