//! The codecs against real pointers, against their edges, and against seeded random input.

use std::collections::{HashMap, HashSet};

use proptest::prelude::*;
use proptest::sample::select;

use super::number::Type;
use super::*;

/// The tag of a row's value, and its payload if it has one.
fn payload_of_row(kind: &str, ty: &str, value: &str) -> (Tag, Option<u64>) {
    if kind == "date" {
        assert_eq!(value, "1970-01-01T00:00:01Z");
        return (
            Tag::DATE,
            date::encode((1 - date::EPOCH_IN_UNIX_TIME) as f64),
        );
    }
    let payload = match Type::ALL.into_iter().find(|known| known.name() == ty) {
        None => return (Tag::STRING, string::encode(value.as_bytes())),
        Some(ty @ (Type::Float | Type::Double)) => number::encode_float(ty, value.parse().unwrap()),
        Some(ty) => value
            .parse()
            .ok()
            .and_then(|value| number::encode(ty, value)),
    };
    (Tag::NUMBER, payload)
}

#[test]
fn every_real_pointer_matches() {
    let mut processes = HashMap::new();
    let mut slots = HashMap::new();
    let rows = include_str!("vectors.tsv")
        .lines()
        .filter(|line| line.starts_with("0x"));
    assert_eq!(rows.clone().count(), 133);
    let hex = |text: &str| u64::from_str_radix(text.trim_start_matches("0x"), 16);
    for row in rows {
        let cells: Vec<_> = row.split('\t').collect();
        let [pointer, layout, key, kind, ty, value] = cells[..] else {
            panic!("{row}")
        };
        let bits = hex(pointer).unwrap();
        let layout = Layout::ALL
            .into_iter()
            .find(|known| known.name() == layout)
            .unwrap();
        let (tag, payload) = payload_of_row(kind, ty, value);
        if kind == "heap" {
            assert_eq!(
                (payload, Codec::new(layout, 0).decode(bits)),
                (None, None),
                "{row}"
            );
            continue;
        }
        let payload = payload.expect(row);
        let codec = hex(key)
            .map(|key| Codec::new(layout, key))
            .unwrap_or_else(|_| {
                let found = Codec::recover(layout, bits, tag, payload).expect(row);
                assert_eq!(
                    *processes.entry(key).or_insert(found.key()),
                    found.key(),
                    "{row}"
                );
                assert_eq!(
                    *slots.entry((key, layout.slot(bits))).or_insert(tag),
                    tag,
                    "{row}"
                );
                found
            });
        assert_eq!(codec.encode(tag, payload), Some(bits), "{row}");
        assert_eq!(codec.decode(bits), Some((tag, payload)), "{row}");
        match kind {
            "string" => assert_eq!(&*string::decode(payload), value.as_bytes()),
            "date" => assert_eq!(date::decode(payload), -978_307_199.0),
            _ => {
                let value = value.trim_end_matches(".0").parse().unwrap();
                assert_eq!(number::value(payload), value, "{row}");
                assert_eq!(number::type_of(payload).unwrap().name(), ty, "{row}");
            }
        }
    }
}

#[test]
fn extended_tags_lie_where_each_layout_says() {
    let encode = |layout, key, tag| Codec::new(layout, key).encode(Tag::new(tag).unwrap(), 0xabc);
    assert_eq!(encode(Layout::Lsb, 0, 19), Some(0xabc0bf));
    assert_eq!(encode(Layout::Msb, 0, 19), Some(0xf0b0_0000_0000_0abc));
    assert_eq!(encode(Layout::Split, 0, 19), Some(0x8580_0000_0000_55e7));
    assert_eq!(encode(Layout::Split, !0, 135), Some(0x807f_ffff_ffff_aa1f));
    assert_eq!(encode(Layout::Split, !0, 136), Some(0xc000_0000_0000_55e7));
}

#[test]
fn reserved_tags_and_false_permutations_are_refused() {
    assert_eq!([7, 264, u16::MAX].map(Tag::new), [None; 3]);
    assert_eq!(Tag::all().count(), 263);
    assert_eq!(Permutation::new([0, 1, 2, 3, 4, 5, 5]), None);
    assert_eq!(Permutation::new([0, 1, 2, 3, 4, 5, 7]), None);
}

#[test]
fn every_permutation_can_be_drawn() {
    let drawn: HashSet<_> = (0..5040)
        .map(|n| Permutation::from_random(n).entries())
        .collect();
    assert_eq!(drawn.len(), 5040);
    assert!(
        drawn
            .into_iter()
            .all(|entries| Permutation::new(entries).is_some())
    );
}

#[test]
fn numbers_stop_at_their_edges() {
    let limit = 1 << 55;
    for (value, fits) in [(limit - 1, true), (limit, false), (i64::MAX, false)] {
        for value in [value, -value] {
            let read_back = number::encode(Type::Long, value).map(number::value);
            assert_eq!(read_back, fits.then_some(value));
        }
    }
    assert_eq!(number::encode(Type::Long, i64::MIN), None);
    for value in [
        -0.0,
        0.5,
        f64::NAN,
        f64::INFINITY,
        f64::MIN,
        limit as f64,
        i64::MAX as f64,
    ] {
        assert_eq!(number::encode_float(Type::Double, value), None, "{value}");
    }
}

#[test]
fn dates_stop_at_their_edges() {
    let two_to = |power| 2f64.powi(power);
    for seconds in [
        0.0,
        two_to(-80),
        -two_to(-16),
        two_to(48).next_down(),
        -two_to(47),
    ] {
        assert_eq!(date::encode(seconds).map(date::decode), Some(seconds));
    }
    for seconds in [
        -0.0,
        two_to(-80).next_down(),
        two_to(-16),
        two_to(48),
        f64::NAN,
        f64::MAX,
    ] {
        assert_eq!(date::encode(seconds), None, "{seconds}");
    }
}

#[test]
fn every_byte_at_every_place_is_tagged_by_the_rule() {
    assert_eq!(string::encode(b""), None);
    for (len, place) in (1..=12).flat_map(|len| (0..len).map(move |place| (len, place))) {
        for byte in 0..=u8::MAX {
            let mut text = b"ilotrm.apdns"[..len].to_vec();
            text[place] = byte;
            let fits = match len {
                ..=7 => byte.is_ascii(),
                8..=9 => string::ALPHABET.contains(&byte),
                10..=11 => string::ALPHABET[..32].contains(&byte),
                _ => false,
            };
            let read_back = string::encode(&text).map(|payload| string::decode(payload).to_vec());
            assert_eq!(read_back, fits.then_some(text));
        }
    }
}

fn any_tag() -> impl Strategy<Value = Tag> {
    prop_oneof![0..7u16, 8..264u16].prop_map(|number| Tag::new(number).unwrap())
}

fn any_codec() -> impl Strategy<Value = Codec> {
    (select(&Layout::ALL[..]), any::<[u64; 2]>()).prop_map(|(layout, [key, shuffle])| {
        Codec::new(layout, key).with_permutation(Permutation::from_random(shuffle))
    })
}

/// Every magnitude is equally likely, so that both sides of each limit are reached.
fn any_width() -> impl Strategy<Value = i64> {
    (any::<i64>(), 0..16).prop_map(|(value, shift)| value >> shift)
}

proptest! {
    #![proptest_config(crate::property_tests::seeded(2000))]

    #[test]
    fn a_payload_reads_back_or_is_refused(codec in any_codec(), tag in any_tag(), n in any_width()) {
        let payload = n.unsigned_abs();
        let read_back = codec.encode(tag, payload).map(|bits| codec.decode(bits).unwrap());
        let fits = payload >> if tag.get() < 7 { 60 } else { 52 } == 0;
        prop_assert_eq!(read_back, fits.then_some((tag, payload)));
    }

    #[test]
    fn a_signed_payload_reads_back_or_is_refused(tag in any_tag(), n in any_width()) {
        let half = 1 << (tag.payload_bits() - 1);
        let read_back = tag.payload_from_signed(n).map(|payload| tag.signed_payload(payload));
        prop_assert_eq!(read_back, (-half..half).contains(&n).then_some(n));
    }

    #[test]
    fn any_flagged_word_is_one_value_and_gives_away_the_key(codec in any_codec(), bits: u64) {
        let layout = codec.layout();
        prop_assert_eq!(codec.decode(bits & !layout.flag_mask()), None);
        let bits = bits | layout.flag_mask();
        let (tag, payload) = codec.decode(bits).unwrap();
        prop_assert_eq!(codec.encode(tag, payload), Some(bits));
        let key = Codec::recover(layout, bits, tag, payload).map(Codec::key);
        prop_assert_eq!(key, codec.uses_key(tag).then_some(codec.key()));
    }

    #[test]
    fn any_payload_is_short_ascii_text(payload in 0..1u64 << 60) {
        let text = string::decode(payload);
        prop_assert!(text.is_ascii() && text.len() <= string::MAX_LEN);
        prop_assert_eq!(text.with_nul().last(), Some(&0));
        for index in 0..16 {
            prop_assert_eq!(string::byte_at(payload, index), text.get(index).copied());
        }
    }

    #[test]
    fn any_payload_is_one_date(payload in 0..1u64 << 60) {
        prop_assert_eq!(date::encode(date::decode(payload)), Some(payload));
    }

    #[test]
    fn the_live_shortcuts_agree_with_the_codec(tag in any_tag(), other in any_tag(), n in any_width()) {
        let payload = n.unsigned_abs();
        let bits = live::codec().encode(tag, payload).map(|bits| bits as usize);
        prop_assert_eq!(live::encode(tag, payload), bits.filter(|_| live::is_enabled()));
        if let Some(bits) = bits {
            prop_assert_eq!(live::payload_of(tag, bits), Some(payload));
            prop_assert_eq!(live::payload_of(other, bits).is_some(), other == tag);
            prop_assert_eq!(live::payload_of(tag, bits ^ Layout::BUILT.flag_mask() as usize), None);
            prop_assert_eq!(live::stored_slot(tag), Layout::BUILT.slot(bits as u64).into());
        }
    }
}
