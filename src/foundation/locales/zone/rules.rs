//! A time zone's offsets from GMT. Times are whole seconds since the reference date, and a *local*
//! time is one with the offset added.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::history::History;
use crate::foundation::locales::ucal::{self, Field, UCalendar, ucal_get, ucal_setMillis};
use crate::sys::icu::{self, Owned};
use crate::sys::mutex::Mutex;
use crate::values::Result;
use crate::values::date::calendar::SECONDS_A_DAY;

icu::functions! {
    unsafe fn ucal_getCanonicalTimeZoneID(name: *const u16, length: i32, out: *mut u16, room: i32, is_known: &mut i8; status) -> i32;
    fn ucal_getTimeZoneTransitionDate(calendar: &mut UCalendar, which: i32, time: &mut f64; status) -> i8;
}

const LARGEST_OFFSET: u64 = 18 * 3600;
/// The database's other names for GMT.
const UNIVERSAL: [&str; 8] = [
    "Etc/UTC",
    "Etc/GMT",
    "Etc/UCT",
    "Etc/Universal",
    "Etc/Zulu",
    "UCT",
    "Universal",
    "Zulu",
];

pub(crate) struct Rules {
    /// ASCII, and known to ICU unless there is a history.
    pub(crate) name: String,
    pub(crate) fixed_offset: Option<i64>,
    pub(super) history: Option<History>,
    known: Mutex<Known>,
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Rules {}

/// The periods that have been asked for, in order, and the calendar that gave them.
#[derive(Default)]
struct Known {
    periods: Vec<Period>,
    calendar: Option<Owned<UCalendar>>,
}

/// The time between two changes of the clocks.
#[derive(Clone)]
pub(crate) struct Period {
    pub(crate) times: Range<i64>,
    pub(crate) offset: i64,
    /// The part of the offset that is daylight saving.
    pub(crate) daylight: i64,
}

/// When the clocks show a local time.
pub(crate) enum Moments {
    /// They are the same unless the clocks were put back.
    Shown { first: i64, last: i64 },
    /// The clocks were put forward over it. These are as far from the change as it is from either reading.
    Skipped { earlier: i64, later: i64 },
}

impl Rules {
    fn new(name: String, fixed_offset: Option<i64>) -> Arc<Self> {
        Arc::new(Self {
            name,
            fixed_offset,
            history: None,
            known: Mutex::default(),
        })
    }

    pub(crate) fn gmt() -> Arc<Self> {
        Self::new("GMT".into(), Some(0))
    }

    /// To the nearest minute.
    pub(crate) fn fixed(offset: i64) -> Option<Arc<Self>> {
        let minutes = Some(offset.unsigned_abs())
            .filter(|&size| size <= LARGEST_OFFSET)
            .map(|size| (size + 30) / 60)?;
        if minutes == 0 {
            return Some(Self::gmt());
        }
        let name = format!(
            "GMT{}{:02}{:02}",
            if offset < 0 { '-' } else { '+' },
            minutes / 60,
            minutes % 60
        );
        Some(Self::new(name, Some(offset.signum() * minutes as i64 * 60)))
    }

    /// The system's zone by the C library, under this name unless its offset is fixed.
    pub(super) fn of_c_library(name: &str) -> Arc<Self> {
        let history = History::read();
        let offsets = Vec::from_iter(history.offsets());
        if offsets
            .iter()
            .any(|offset| offset.unsigned_abs() > LARGEST_OFFSET)
        {
            return Self::gmt();
        } else if let [offset] = offsets[..] {
            return Self::fixed(offset).unwrap_or_else(Self::gmt);
        }
        Arc::new(Self {
            name: name.replace(|letter: char| !letter.is_ascii_graphic(), "_"),
            fixed_offset: None,
            history: Some(history),
            known: Mutex::default(),
        })
    }

    /// Otherwise ICU is to be given the zone [`at_offset`](Self::at_offset) for the time in question.
    pub(crate) fn is_known_to_icu(&self) -> bool {
        self.history.is_none()
    }

    /// To the second, under a name that only ICU reads.
    pub(crate) fn at_offset(offset: i64) -> Arc<Self> {
        let (sign, size) = (if offset < 0 { '-' } else { '+' }, offset.abs());
        let name = format!(
            "GMT{sign}{:02}:{:02}:{:02}",
            size / 3600,
            size / 60 % 60,
            size % 60
        );
        Self::new(name, Some(offset))
    }

    pub(crate) fn named(name: &str) -> Result<Option<Arc<Self>>> {
        static NAMED: Mutex<BTreeMap<String, Arc<Rules>>> = Mutex::new(BTreeMap::new());
        if let Some(offset) = offset_named(name) {
            return Ok(Self::fixed(offset));
        }
        if UNIVERSAL.contains(&name) {
            return Ok(Some(Self::new(name.into(), Some(0))));
        }
        let mut named = NAMED.lock();
        if !named.contains_key(name) && is_known(name)? {
            named.insert(name.into(), Self::new(name.into(), None));
        }
        Ok(named.get(name).cloned())
    }

    #[inline]
    pub(crate) fn offset(&self, time: i64) -> Result<i64> {
        self.fixed_offset
            .map_or_else(|| Ok(self.period(time)?.offset), Ok)
    }

    pub(crate) fn local(&self, time: i64) -> Result<i64> {
        Ok(time + self.offset(time)?)
    }

    pub(crate) fn period(&self, time: i64) -> Result<Period> {
        const MOST_KEPT: usize = 1024;
        if let Some(offset) = self.fixed_offset {
            return Ok(Period {
                times: i64::MIN..i64::MAX,
                offset,
                daylight: 0,
            });
        }
        if let Some(history) = &self.history {
            return Ok(history.at(time).0);
        }
        let known = &mut *self.known.lock();
        if known.periods.len() == MOST_KEPT {
            known.periods.clear();
        }
        let place = known
            .periods
            .partition_point(|period| period.times.end <= time);
        if let Some(period) = known
            .periods
            .get(place)
            .filter(|period| period.times.contains(&time))
        {
            return Ok(period.clone());
        }
        let calendar = match &mut known.calendar {
            Some(calendar) => calendar,
            none => none.insert(ucal::open(&self.name, c"".into())?),
        };
        let period = ask_icu(calendar, time)?;
        known.periods.insert(place, period.clone());
        Ok(period)
    }

    pub(crate) fn moments(&self, local: i64) -> Result<Moments> {
        let before = self.period(local - SECONDS_A_DAY)?;
        let (mut shown, mut period, mut skipped) = (None, before, None);
        loop {
            let time = local - period.offset;
            if period.times.contains(&time) {
                shown = Some((shown.map_or(time, |(first, _)| first), time));
            }
            if period.times.end > local + SECONDS_A_DAY {
                break;
            }
            let next = self.period(period.times.end)?;
            if time >= period.times.end {
                skipped = Some((local - next.offset, time));
            }
            period = next;
        }
        Ok(match (shown, skipped.unwrap_or((local, local))) {
            (Some((first, last)), _) => Moments::Shown { first, last },
            (None, (earlier, later)) => Moments::Skipped { earlier, later },
        })
    }

    /// The first moment of a repeated time. A skipped one moves forward with the clocks.
    pub(crate) fn moment(&self, local: i64) -> Result<i64> {
        let (Moments::Shown { first: time, .. } | Moments::Skipped { later: time, .. }) =
            self.moments(local)?;
        Ok(time)
    }

    /// The first moment at which the clocks show this time or a later one.
    pub(crate) fn reaching(&self, local: i64) -> Result<i64> {
        Ok(match self.moments(local)? {
            Moments::Shown { first, .. } => first,
            Moments::Skipped { later, .. } => self.period(later)?.times.start,
        })
    }
}

fn ask_icu(calendar: &mut UCalendar, time: i64) -> Result<Period> {
    const NEXT: i32 = 0;
    const LATEST: i32 = 3;
    ucal_setMillis(calendar, ucal::to_millis(time))?;
    let daylight = i64::from(ucal_get(calendar, Field::DaylightOffset)? / 1000);
    let offset = i64::from(ucal_get(calendar, Field::ZoneOffset)? / 1000) + daylight;
    let mut change = |which| {
        let mut millis = 0.0;
        let exists = ucal_getTimeZoneTransitionDate(calendar, which, &mut millis)? != 0;
        Result::<_>::Ok(exists.then(|| ucal::from_millis(millis) as i64))
    };
    let start = change(LATEST)?.map_or(i64::MIN, |start| start.min(time));
    let end = change(NEXT)?.map_or(i64::MAX, |end| end.max(time + 1));
    Ok(Period {
        times: start..end,
        offset,
        daylight,
    })
}

fn is_known(name: &str) -> Result<bool> {
    if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_graphic()) {
        return Ok(false);
    }
    let (name, mut is_known) = (ucal::ascii(name)?, 0);
    // SAFETY: the length is the text's, and the buffer has that room.
    icu::unless_refused(icu::written(|out, room| unsafe {
        ucal_getCanonicalTimeZoneID(name.as_ptr(), name.count(), out, room, &mut is_known)
    }))?;
    Ok(is_known != 0)
}

/// `GMT` or `UTC`, alone or with a sign and `H`, `HH`, `HHMM`, `H:MM` or `HH:MM`.
fn offset_named(name: &str) -> Option<i64> {
    let rest = name
        .strip_prefix("GMT")
        .or_else(|| name.strip_prefix("UTC"))?;
    if rest.is_empty() {
        return Some(0);
    }
    let size = rest.strip_prefix(['+', '-'])?;
    let (hours, minutes) = (size.split_once([':', '.']))
        .or_else(|| size.split_at_checked(2).filter(|_| size.len() == 4))
        .unwrap_or((size, "00"));
    let number = |digits: &str| {
        (digits.len() <= 2 && digits.bytes().all(|byte| byte.is_ascii_digit()))
            .then(|| digits.parse::<i64>().ok())?
    };
    let seconds = number(hours)? * 3600
        + number(minutes).filter(|&count| minutes.len() == 2 && count < 60)? * 60;
    Some(if rest.starts_with('-') {
        -seconds
    } else {
        seconds
    })
}
