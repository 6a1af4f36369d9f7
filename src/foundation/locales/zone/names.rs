//! The names and abbreviations of time zones.

use std::ffi::CStr;
use std::sync::Arc;

use super::{Rules, chosen};
use crate::foundation::locales::Locale;
use crate::foundation::locales::format::{Format, rounded};
use crate::foundation::locales::sharing::Spares;
use crate::foundation::locales::text::{self, Constant, Name, UEnumeration};
use crate::foundation::locales::ucal::{self, UCalendar};
use crate::object::Retained;
use crate::object::immortal::Immortal;
use crate::sys::icu::{self, Owned};
use crate::values::collection::{Array, Dictionary};
use crate::values::string::Str;
use crate::values::{Result, date};

icu::functions! {
    fn ucal_openTimeZoneIDEnumeration(kind: i32, region: Option<Name>, offset: Option<&i32>; status) -> Option<Owned<UEnumeration>>;
    fn ucal_getTZDataVersion(; status) -> Constant;
    unsafe fn ucal_getTimeZoneDisplayName(calendar: &UCalendar, style: i32, locale: Name, out: *mut u16, room: i32; status) -> i32;
}

const ABBREVIATIONS: &str = "ADT=America/Halifax AKDT=America/Juneau AKST=America/Juneau \
    ART=America/Argentina/Buenos_Aires AST=America/Halifax BDT=Asia/Dhaka BRST=America/Sao_Paulo BRT=America/Sao_Paulo \
    BST=Europe/London CAT=Africa/Harare CDT=America/Chicago CEST=Europe/Paris CET=Europe/Paris CLST=America/Santiago \
    CLT=America/Santiago COT=America/Bogota CST=America/Chicago EAT=Africa/Addis_Ababa EDT=America/New_York \
    EEST=Europe/Athens EET=Europe/Athens EST=America/New_York GMT=GMT GST=Asia/Dubai HKT=Asia/Hong_Kong \
    HST=Pacific/Honolulu ICT=Asia/Bangkok IRST=Asia/Tehran IST=Asia/Kolkata JST=Asia/Tokyo KST=Asia/Seoul \
    MDT=America/Denver MSD=Europe/Moscow MSK=Europe/Moscow MST=America/Phoenix NDT=America/St_Johns \
    NST=America/St_Johns NZDT=Pacific/Auckland NZST=Pacific/Auckland PDT=America/Los_Angeles PET=America/Lima \
    PHT=Asia/Manila PKT=Asia/Karachi PST=America/Los_Angeles SGT=Asia/Singapore TRT=Europe/Istanbul UTC=UTC \
    WAT=Africa/Lagos WEST=Europe/Lisbon WET=Europe/Lisbon WIT=Asia/Jakarta";

pub(crate) fn abbreviations() -> Result<Retained<Dictionary>> {
    static STANDARD: Immortal<Dictionary> = Immortal::new();
    (chosen().abbreviations.get()).map_or_else(|| STANDARD.cached(standard_abbreviations), Ok)
}

fn standard_abbreviations() -> Result<Retained<Dictionary>> {
    let pairs = ABBREVIATIONS
        .split(' ')
        .filter_map(|pair| pair.split_once('='));
    let string = |text| Str::from_str(text).into_object();
    let (keys, names): (Vec<_>, Vec<_>) =
        pairs.map(|(key, name)| (string(key), string(name))).unzip();
    Dictionary::new(&keys, &names)
}

/// The zone of an abbreviation, or of a name such as `GMT+2`.
pub(crate) fn abbreviated(abbreviation: &Str) -> Result<Option<Arc<Rules>>> {
    let name = match chosen().abbreviations.get() {
        Some(chosen) => chosen
            .get(abbreviation)?
            .map(|name| name.expect::<Str>().map(Str::to_string))
            .transpose()?,
        None => {
            let prefix = format!("{abbreviation}=");
            ABBREVIATIONS
                .split(' ')
                .find_map(|pair| pair.strip_prefix(&prefix))
                .map(String::from)
        }
    };
    let offset = || {
        Some(abbreviation.to_string())
            .filter(|text| text.starts_with("GMT") || text.starts_with("UTC"))
    };
    name.or_else(offset)
        .map_or(Ok(None), |name| Rules::named(&name))
}

pub(crate) fn known() -> Result<Retained<Array>> {
    const OF_PLACES: i32 = 2;
    static LIST: Immortal<Array> = Immortal::new();
    LIST.cached(|| {
        let mut names = text::listed(ucal_openTimeZoneIDEnumeration(OF_PLACES, None, None)?)?;
        names.push("GMT".into());
        names.sort();
        Ok(text::array(names))
    })
}

pub(super) fn data_version() -> Result<Retained<Str>> {
    Ok(Str::from_str(
        ucal_getTZDataVersion()?.get().unwrap_or_default(),
    ))
}

pub(crate) fn abbreviation(zone: &Arc<Rules>, time: f64) -> Result<Retained<Str>> {
    if let Some(history) = &zone.history {
        return Ok(Str::from_str(history.at(ucal::split(time).0).1));
    }
    let Some(offset) = zone.fixed_offset else {
        return abbreviation_by_icu(zone, time);
    };
    let sign = if offset < 0 { '-' } else { '+' };
    Ok(Str::from_str(
        &match (offset.abs() / 3600, offset.abs() / 60 % 60) {
            (0, 0) if zone.name.contains("GMT") => "GMT".into(),
            (0, 0) => "UTC".into(),
            (hours, 0) => format!("GMT{sign}{hours}"),
            (hours, minutes) => format!("GMT{sign}{hours}:{minutes:02}"),
        },
    ))
}

/// A zone's name may change while its offset does not, so an answer is kept only for its own second.
fn abbreviation_by_icu(zone: &Arc<Rules>, time: f64) -> Result<Retained<Str>> {
    static RECENT: Spares<(i64, Arc<Rules>, Arc<CStr>), String> = Spares::new();
    let locale = Locale::current();
    let key = (
        rounded(time).0,
        Arc::clone(zone),
        locale.shared_identifier(),
    );
    let ask = || {
        Ok(Format::of_pattern("z", &locale, zone)
            .string(time)?
            .to_string())
    };
    RECENT.with(&key, ask, |name| Ok(Str::from_str(name)))
}

/// In an `NSTimeZoneNameStyle`.
pub(crate) fn localized(
    zone: &Arc<Rules>,
    style: isize,
    locale: &Locale,
) -> Result<Option<Retained<Str>>> {
    match style {
        0..4 if !zone.is_known_to_icu() => {
            let mut period = zone.period(ucal::split(date::now()).0)?;
            if (period.daylight != 0) != (style >= 2) && period.times.end != i64::MAX {
                period = zone.period(period.times.end)?;
            }
            return localized(&Rules::at_offset(period.offset), style, locale);
        }
        0..4 => {
            static SPARES: Spares<Arc<Rules>, Owned<UCalendar>> = Spares::new();
            let (locale, open) = (locale.id(), || ucal::open(&zone.name, c"".into()));
            SPARES.with(zone, open, |calendar| {
                // SAFETY: the buffer has that room. ICU numbers these styles in the same way.
                text::string(|out, room| unsafe {
                    ucal_getTimeZoneDisplayName(calendar, style as i32, locale, out, room)
                })
            })
        }
        4 => Format::of_pattern("vvvv", locale, zone).string(date::now()),
        5 => Format::of_pattern("v", locale, zone).string(date::now()),
        _ => return Ok(None),
    }
    .map(Some)
}
