//! Bytes to a ShaderLab tree.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| drop(litlab_syntax::shaderlab::parse(&litlab_fuzz::file(bytes))));
