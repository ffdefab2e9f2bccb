//! Bytes to a typed HLSL tree.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    litlab_fuzz::on_deep_stack(|| {
        let code = litlab_fuzz::preprocess(bytes);
        let (unit, _) = litlab_syntax::hlsl::parse(&code.tokens, &code.source_map);
        litlab_hlsl::check(&unit, &code.source_map);
    });
});
