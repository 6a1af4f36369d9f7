//! The sets that have names, such as `\w`, `\p{Lu}` and `[:alpha:]`, and the names of characters.
//!
//! General categories and the POSIX classes come from the library's own tables. The system's ICU is
//! asked for scripts, blocks and the rest.

use std::ffi::{CString, c_char};
use std::ptr;

use unicode_properties::GeneralCategory::{self, *};

use crate::sys::icu::{self, Failure, Owned};
use crate::sys::once::Once;
use crate::values::charset::{CODE_POINT_LIMIT, CodePointSet};

type Ranges<'a> = &'a [(u32, u32)];

pub(super) const LINE_TERMINATORS: Ranges = &[(0xa, 0xd), (0x85, 0x85), (0x2028, 0x2029)];
/// The joiners, and the letters in circles and squares, which are alphabetic although they are symbols.
const OTHER_WORD_CHARACTERS: Ranges = &[
    (0x200c, 0x200d),
    (0x24b6, 0x24e9),
    (0x1f130, 0x1f149),
    (0x1f150, 0x1f169),
    (0x1f170, 0x1f189),
];

#[rustfmt::skip]
const CATEGORIES: [GeneralCategory; 30] = [
    UppercaseLetter, LowercaseLetter, TitlecaseLetter, ModifierLetter, OtherLetter,
    NonspacingMark, SpacingMark, EnclosingMark, DecimalNumber, LetterNumber, OtherNumber,
    ConnectorPunctuation, DashPunctuation, OpenPunctuation, ClosePunctuation, InitialPunctuation,
    FinalPunctuation, OtherPunctuation, MathSymbol, CurrencySymbol, ModifierSymbol, OtherSymbol,
    SpaceSeparator, LineSeparator, ParagraphSeparator, Control, Format, Surrogate, PrivateUse, Unassigned,
];
/// In the same order. This and the next are one string each, since a table of them would need relocating.
const SHORT_NAMES: &str =
    "lu ll lt lm lo mn mc me nd nl no pc pd ps pe pi pf po sm sc sk so zs zl zp cc cf cs co cn";
const OTHER_NAMES: &str = "letter=l uppercaseletter=lu lowercaseletter=ll titlecaseletter=lt \
    modifierletter=lm otherletter=lo casedletter=lu,ll,lt lc=lu,ll,lt mark=m combiningmark=m \
    nonspacingmark=mn spacingmark=mc enclosingmark=me number=n decimalnumber=nd digit=nd \
    letternumber=nl othernumber=no punctuation=p punct=p connectorpunctuation=pc dashpunctuation=pd \
    openpunctuation=ps closepunctuation=pe initialpunctuation=pi finalpunctuation=pf \
    otherpunctuation=po symbol=s mathsymbol=sm currencysymbol=sc modifiersymbol=sk othersymbol=so \
    separator=z spaceseparator=zs lineseparator=zl paragraphseparator=zp other=c control=cc cntrl=cc \
    format=cf surrogate=cs privateuse=co unassigned=cn";

pub(super) fn set_of(categories: &[GeneralCategory], ranges: Ranges) -> CodePointSet {
    let mut set = match categories {
        [] => CodePointSet::default(),
        _ => CodePointSet::of_categories(categories),
    };
    for &(first, last) in ranges {
        set.set_range(first..last + 1, true);
    }
    set
}

pub(super) fn inverted(mut set: CodePointSet) -> CodePointSet {
    set.invert();
    set
}

pub(super) fn word_characters() -> &'static CodePointSet {
    static SET: Once<CodePointSet> = Once::new();
    SET.get_or_init(|| {
        let categories = Vec::from_iter(categories_named("l,m,nd,nl,pc"));
        set_of(&categories, OTHER_WORD_CHARACTERS)
    })
}

/// What `\d`, `\h`, `\s`, `\v` and `\w` stand for, and their capitals.
pub(super) fn escaped(letter: char) -> Option<CodePointSet> {
    let set = match letter.to_ascii_lowercase() {
        'd' => set_of(&[DecimalNumber], &[]),
        'h' => set_of(&[SpaceSeparator], &[(9, 9)]),
        's' => set_of(
            &[SpaceSeparator, LineSeparator, ParagraphSeparator],
            &[(9, 0xd), (0x85, 0x85)],
        ),
        'v' => set_of(&[], LINE_TERMINATORS),
        'w' => word_characters().clone(),
        _ => return None,
    };
    Some(match letter.is_ascii_uppercase() {
        true => inverted(set),
        false => set,
    })
}

/// The categories with these short names, or first letters of them, between commas.
fn categories_named(names: &str) -> impl Iterator<Item = GeneralCategory> {
    let all = SHORT_NAMES.split(' ').zip(CATEGORIES);
    all.filter(|(short, _)| (names.split(',')).any(|name| name == *short || name == &short[..1]))
        .map(|(_, category)| category)
}

fn category(name: &str) -> Option<CodePointSet> {
    let aliased = (OTHER_NAMES.split(' ')).find_map(|pair| {
        let (alias, short_names) = pair.split_once('=')?;
        (alias == name).then_some(short_names)
    });
    let names = aliased.or((name.len() <= 2 && !name.contains(',')).then_some(name))?;
    let categories = Vec::from_iter(categories_named(names));
    (!categories.is_empty()).then(|| set_of(&categories, &[]))
}

fn built_in(name: &str) -> Option<CodePointSet> {
    static SCANNED: [Once<CodePointSet>; 3] = [const { Once::new() }; 3];
    let scanned = |index: usize, test: fn(char) -> bool| {
        SCANNED[index]
            .get_or_init(|| CodePointSet::of_letters(test))
            .clone()
    };
    let unprintable = || set_of(&[Control, Surrogate, Unassigned], &[]);
    let decimal = |others| set_of(&[DecimalNumber], others);
    Some(match name {
        "alpha" | "alphabetic" => scanned(0, char::is_alphabetic),
        "lower" | "lowercase" => scanned(1, char::is_lowercase),
        "upper" | "uppercase" => scanned(2, char::is_uppercase),
        "alnum" => built_in("alpha")?.union(&decimal(&[])),
        "any" | "all" => set_of(&[], &[(0, CODE_POINT_LIMIT - 1)]),
        "ascii" => set_of(&[], &[(0, 0x7f)]),
        "assigned" => inverted(set_of(&[Unassigned], &[])),
        "blank" => escaped('h')?,
        "graph" => inverted(unprintable().union(&escaped('s')?)),
        "print" => inverted(unprintable().union(&escaped('v')?)),
        "space" | "whitespace" | "wspace" => escaped('s')?,
        "word" => escaped('w')?,
        "xdigit" => decimal(&[
            (0x41, 0x46),
            (0x61, 0x66),
            (0xff21, 0xff26),
            (0xff41, 0xff46),
        ]),
        _ => {
            let qualified = (name.strip_prefix("gc=")).or(name.strip_prefix("generalcategory="));
            category(qualified.unwrap_or(name))?
        }
    })
}

/// The set that `\p{name}` stands for, if any.
pub(super) fn named(name: &str) -> Result<Option<CodePointSet>, Failure> {
    if name.is_empty() || name.contains(['[', ']', '{', '}', '\\']) {
        return Ok(None);
    }
    let block = name
        .strip_prefix("In")
        .map(|block| format!("Block={block}"));
    let spellings = [Some(name), name.strip_prefix("Is"), block.as_deref()];
    let loose = |name: &str| name.replace([' ', '_', '-'], "").to_ascii_lowercase();
    if let Some(set) = (spellings.iter().flatten()).find_map(|name| built_in(&loose(name))) {
        return Ok(Some(set));
    }
    let asked = spellings.into_iter().flatten().map(from_icu);
    asked.filter_map(Result::transpose).next().transpose()
}

icu::objects! { USet => uset_close; }
icu::functions! {
    unsafe fn uset_openPattern(pattern: *const u16, length: i32; status) -> Option<Owned<USet>>;
    fn uset_removeAllStrings(set: &mut USet);
    fn uset_getItemCount(set: &USet) -> i32;
    unsafe fn uset_getItem(set: &USet, index: i32, first: &mut u32, last: &mut u32, string: *mut u16, room: i32; status) -> i32;
    unsafe fn u_charFromName(kind: i32, name: *const c_char; status) -> u32;
}

fn from_icu(name: &str) -> Result<Option<CodePointSet>, Failure> {
    let pattern = Vec::from_iter(format!("[\\p{{{name}}}]").encode_utf16());
    // SAFETY: that is the pattern's length.
    let opened = unsafe { uset_openPattern(pattern.as_ptr(), icu::length(pattern.len())?) };
    let Some(mut theirs) = icu::unless_refused(opened)?.flatten() else {
        return Ok(None);
    };
    uset_removeAllStrings(&mut theirs)?;
    let (mut set, mut first, mut last) = (CodePointSet::default(), 0, 0);
    for index in 0..uset_getItemCount(&theirs)? {
        // SAFETY: nothing is written to a string with no room.
        unsafe { uset_getItem(&theirs, index, &mut first, &mut last, ptr::null_mut(), 0) }?;
        set.set_range(first..last + 1, true);
    }
    Ok(Some(set))
}

/// The character that `\N{name}` stands for, if any.
pub(super) fn character_named(name: &str) -> Result<Option<u32>, Failure> {
    const UNICODE_NAME: i32 = 0;
    CString::new(name).map_or(Ok(None), |name| {
        // SAFETY: the name ends in a NUL.
        icu::unless_refused(unsafe { u_charFromName(UNICODE_NAME, name.as_ptr()) })
    })
}
