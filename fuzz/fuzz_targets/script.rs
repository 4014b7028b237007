#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    shiver_fuzz::script(input);
});
