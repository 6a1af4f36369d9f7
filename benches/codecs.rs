//! The tagged formats on their own: payloads, and the three pointer layouts.

use std::hint::black_box;

use criterion::Criterion;
use objrt::tagged::{Codec, Layout, Tag, date, number, string};

mod support;

/// Times both directions of a format, once it has given `value` back.
fn both_ways<T: Copy + PartialEq<U>, U>(
    criterion: &mut Criterion,
    name: &str,
    value: T,
    encode: impl Fn(T) -> Option<u64>,
    decode: impl Fn(u64) -> U,
) {
    let bits = encode(value).expect("the sample fits");
    assert!(value == decode(bits), "{name} loses its value");
    criterion
        .benchmark_group(name)
        .bench_function("encode", |timer| timer.iter(|| encode(black_box(value))))
        .bench_function("decode", |timer| timer.iter(|| decode(black_box(bits))));
}

/// Text that compares equal to its decoded form.
#[derive(Clone, Copy)]
struct Sample(&'static [u8]);

impl PartialEq<string::Text> for Sample {
    fn eq(&self, decoded: &string::Text) -> bool {
        self.0 == &**decoded
    }
}

fn main() {
    let criterion = &mut support::quick_criterion();

    let encode_long = |value| number::encode(number::Type::Long, value);
    both_ways(criterion, "integer", -123_456, encode_long, number::value);
    both_ways(criterion, "date", 7.5e8, date::encode, date::decode);
    for text in ["abc", "selector", "translation"] {
        let name = format!("string of {}", text.len());
        let encode = |sample: Sample| string::encode(sample.0);
        both_ways(
            criterion,
            &name,
            Sample(text.as_bytes()),
            encode,
            string::decode,
        );
    }
    for layout in Layout::ALL {
        let codec = black_box(Codec::new(layout, 0x5eed_1234_abcd_0f00));
        let encode = |payload| codec.encode(Tag::NUMBER, payload);
        let decode = |bits| codec.decode(bits).map_or(0, |(_, payload)| payload);
        both_ways(criterion, layout.name(), 0x1e_2403, encode, decode);
    }
    criterion.final_summary();
}
