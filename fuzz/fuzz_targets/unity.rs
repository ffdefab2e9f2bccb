//! Bytes to Unity's objects, from text or binary.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| drop(litlab_unity::read_bytes(bytes)));
