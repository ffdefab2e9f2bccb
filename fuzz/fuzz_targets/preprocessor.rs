//! Bytes to tokens.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| litlab_fuzz::on_deep_stack(|| _ = litlab_fuzz::preprocess(bytes)));
