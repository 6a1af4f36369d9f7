//! Another Rust static library, with its own allocator, panics and copy of std.

#[unsafe(no_mangle)]
pub extern "C" fn other_sum(count: u32) -> u32 {
    assert!(std::panic::catch_unwind(|| panic!("caught")).is_err());
    std::hint::black_box((1..=count).collect::<Vec<_>>()).iter().sum()
}
