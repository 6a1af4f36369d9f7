//! The core through its exported functions, which is what a caller without the inline headers gets.

use std::ffi::{c_char, c_void};
use std::hint::black_box;
use std::ptr;

use criterion::Criterion;
use objrt as _;

mod support;

type Id = *mut c_void;

unsafe extern "C-unwind" {
    fn objc_class_define(name: *const c_char, superclass: Id, size: usize, finalize: Id) -> Id;
    fn objc_object_new(class: Id) -> Id;
    fn objc_retain(value: Id) -> Id;
    fn objc_release(value: Id);
    fn objc_retain_count(value: Id) -> usize;
    fn objc_equal(first: Id, second: Id) -> bool;
    fn objc_hash(value: Id) -> usize;
    safe fn objc_number_from_int64(value: i64) -> Id;
    safe fn objc_date_from_seconds(since_2001: f64) -> Id;
    fn objc_string_from_utf8(bytes: *const u8, length: usize) -> Id;
}

/// One reference to a live value.
struct Value(Id);

impl Value {
    /// Takes over what a `new`, `from` or `retain` function returned.
    fn adopt(id: Id) -> Self {
        assert!(!id.is_null());
        Self(id)
    }

    fn string(text: &str) -> Self {
        // SAFETY: the pointer and the length are those of one slice.
        Self::adopt(unsafe { objc_string_from_utf8(text.as_ptr(), text.len()) })
    }
}

impl Drop for Value {
    fn drop(&mut self) {
        // SAFETY: this handle owns one reference.
        unsafe { objc_release(self.0) }
    }
}

fn objects(criterion: &mut Criterion) {
    let none = ptr::null_mut();
    // SAFETY: the name is a C string, and the superclass and finalizer may be null.
    let class = unsafe { objc_class_define(c"Item".as_ptr(), none, 16, none) };
    // SAFETY: classes live for ever.
    let new_item = || Value::adopt(unsafe { objc_object_new(class) });
    let item = new_item();
    // SAFETY: `item` keeps the object alive.
    let retain = || Value::adopt(unsafe { objc_retain(item.0) });
    criterion
        .benchmark_group("object")
        .bench_function("new + release", |timer| timer.iter(new_item))
        .bench_function("retain + release", |timer| timer.iter(retain));
    // SAFETY: `item` keeps the object alive.
    assert_eq!(unsafe { objc_retain_count(item.0) }, 1);
}

fn value(criterion: &mut Criterion, name: &str, make: impl Fn() -> Value) {
    let (first, second) = (make(), make());
    // SAFETY: both handles outlive the closure.
    let equal = || unsafe { objc_equal(black_box(first.0), second.0) };
    // SAFETY: a handle keeps its value alive.
    let hash = |value: &Value| unsafe { objc_hash(black_box(value.0)) };
    assert!(
        equal() && hash(&first) == hash(&second),
        "{name} differs from its twin"
    );
    criterion
        .benchmark_group(name)
        .bench_function("make + release", |timer| timer.iter(&make))
        .bench_function("equal", |timer| timer.iter(equal))
        .bench_function("hash", |timer| timer.iter(|| hash(&first)));
}

fn main() {
    let criterion = &mut support::quick_criterion();
    objects(criterion);
    for (name, integer) in [("tagged integer", 123_456), ("heap integer", i64::MAX)] {
        value(criterion, name, || {
            Value::adopt(objc_number_from_int64(black_box(integer)))
        });
    }
    value(criterion, "date", || {
        Value::adopt(objc_date_from_seconds(black_box(7.5e8)))
    });
    for text in ["abc", "Hello, 42", "The quick brown fox jumps over i"] {
        let name = format!("string of {} bytes", text.len());
        value(criterion, &name, || Value::string(black_box(text)));
    }
    criterion.final_summary();
}
