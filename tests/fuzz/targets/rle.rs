#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| conway_life_fuzz::rle(data));
