//! Choosing among a bundle's languages, and its tables of strings.

use super::resources::names_in;
use super::{Bundle, dictionary_at, info_dictionary};
use crate::foundation::locales::locale::preferred_languages;
use crate::foundation::{MethodTable, class_method, method};
use crate::object::{Object, Retained, View};
use crate::values::Result;
use crate::values::collection::{Array, Dictionary};
use crate::values::string::Str;

fn strings_in(array: &Array) -> Vec<String> {
    let items = (0..array.len()).filter_map(|index| array.get(index).ok());
    items
        .filter_map(|item| Some(item.cast::<Str>()?.to_string()))
        .collect()
}

fn array_of(names: &[String]) -> Retained<Array> {
    Array::new(
        names
            .iter()
            .map(|name| Str::from_str(name).into_object())
            .collect(),
    )
}

/// In one spelling, also for the names that the oldest bundles use.
fn tag(name: &str) -> String {
    match name {
        "English" => "en".into(),
        "French" => "fr".into(),
        "German" => "de".into(),
        "Japanese" => "ja".into(),
        "Spanish" => "es".into(),
        "Italian" => "it".into(),
        "Dutch" => "nl".into(),
        _ => {
            let mut tag = name.replace('_', "-");
            tag.make_ascii_lowercase();
            match tag.strip_prefix("zh-") {
                Some(region @ ("cn" | "sg")) => format!("zh-hans-{region}"),
                Some(region @ ("tw" | "hk" | "mo")) => format!("zh-hant-{region}"),
                _ => tag,
            }
        }
    }
}

/// Those that fit the first preference that any fits, the most particular first. Another region's is
/// better than another language.
fn best(available: &[String], preferences: &[String]) -> Vec<String> {
    fn shorter<'a>(tag: &&'a str) -> Option<&'a str> {
        Some(tag.rsplit_once('-')?.0)
    }
    let tagged = Vec::from_iter(available.iter().map(|name| (tag(name), name)));
    let fitting = |wanted: &String| {
        let wanted = tag(wanted);
        let forms = || std::iter::successors(Some(&*wanted), shorter);
        let exact: Vec<_> = forms()
            .flat_map(|form| tagged.iter().filter(move |(tag, _)| tag == form))
            .map(|&(_, name)| name.clone())
            .collect();
        let sibling = || {
            forms().find_map(|form| {
                let start = format!("{form}-");
                tagged.iter().find(|(tag, _)| tag.starts_with(&start))
            })
        };
        if exact.is_empty() {
            sibling().map(|&(_, name)| vec![name.clone()])
        } else {
            Some(exact)
        }
    };
    preferences.iter().find_map(fitting).unwrap_or_default()
}

/// As [`best`] for the user's languages by default, but never nothing while there is a choice.
fn choose(
    mut available: Vec<String>,
    preferences: Option<&Array>,
    fallback: Option<String>,
) -> Vec<String> {
    available.retain(|name| name != "Base");
    if available.len() < 2 {
        return available;
    }
    let mut preferences =
        preferences.map_or_else(|| strings_in(&preferred_languages()), strings_in);
    preferences.extend(
        fallback
            .into_iter()
            .chain(["en".into(), available[0].clone()]),
    );
    best(&available, &preferences)
}

impl Bundle {
    fn development_language(&self) -> Option<Retained<Str>> {
        self.info_value("CFBundleDevelopmentRegion")
    }

    fn localizations(&self) -> Vec<String> {
        let folders = self
            .layout()
            .map(|layout| names_in(&layout.resources, ".lproj".as_ref()))
            .unwrap_or_default();
        let mut names: Vec<_> = folders
            .iter()
            .filter_map(|name| Some(name.to_str()?.strip_suffix(".lproj")?.into()))
            .collect();
        let declared = self
            .info_value::<Array>("CFBundleLocalizations")
            .map(|names| strings_in(&names));
        for name in declared
            .into_iter()
            .flatten()
            .chain(self.development_language().map(|name| name.to_string()))
        {
            if !names.iter().any(|known: &String| tag(known) == tag(&name)) {
                names.push(name);
            }
        }
        names
    }

    fn preferred(&self) -> Vec<String> {
        choose(
            self.localizations(),
            None,
            self.development_language().map(|name| name.to_string()),
        )
    }

    pub(super) fn search_order(&self) -> &[String] {
        if let Some(order) = self.languages.0.get() {
            return order;
        }
        // It sends messages, so it is not worked out under the cell's lock.
        let development = self
            .development_language()
            .map_or_else(|| "en".into(), |name| name.to_string());
        let order = [
            self.preferred(),
            vec!["Base".into()],
            best(&self.localizations(), &[development]),
        ]
        .concat();
        self.languages.0.get_or_init(|| order)
    }

    fn table(&self, name: String) -> Option<Retained<Dictionary>> {
        if let Some(known) = self.tables.lock().get(&name) {
            return known.clone();
        }
        let path = self.find(
            Some(&Str::from_str(&name)),
            Some(&Str::from_str("strings")),
            None,
            None,
        );
        let table = path.and_then(|path| dictionary_at(&path));
        self.tables.lock().entry(name).or_insert(table).clone()
    }

    fn localized_info(&self) -> Option<Retained<Dictionary>> {
        self.table("InfoPlist".into())
    }
}

fn localized_string(
    this: &Bundle,
    key: Option<&Str>,
    default: Option<&Str>,
    table: Option<&Str>,
) -> Result<Retained<Str>> {
    let table = table
        .filter(|name| name.len() > 0)
        .map_or_else(|| "Localizable".into(), Str::to_string);
    let found = key
        .zip(this.table(table))
        .map(|(key, table)| table.get(key))
        .transpose()?
        .flatten();
    let instead = || {
        default
            .filter(|default| default.len() > 0)
            .or(key)
            .map_or_else(Str::empty, Str::retain)
    };
    Ok(found
        .and_then(|found| found.downcast().ok())
        .unwrap_or_else(instead))
}

fn info_value(this: &Bundle, key: Option<&Str>) -> Result<Option<Retained>> {
    let values = [this.localized_info(), info_dictionary(this)];
    values
        .iter()
        .flatten()
        .find_map(|values| values.get(key?).transpose())
        .transpose()
}

pub(super) fn methods(table: &mut MethodTable<'_, Bundle>) {
    method!(
        table,
        "localizedStringForKey:value:table:",
        localized_string
    );
    method!(table, "objectForInfoDictionaryKey:", info_value);
    table
        .property("localizedInfoDictionary", Bundle::localized_info)
        .copy();
    table
        .property("developmentLocalization", Bundle::development_language)
        .copy();
    table
        .property("localizations", |this: &Bundle| {
            array_of(&this.localizations())
        })
        .copy();
    let preferred = |this: &Bundle| {
        array_of(
            &Some(this.preferred())
                .filter(|names| !names.is_empty())
                .unwrap_or_else(|| vec!["en".into()]),
        )
    };
    table.property("preferredLocalizations", preferred).copy();
    let among = |_: &Object, names: &Array, preferences: Option<&Array>| {
        array_of(&choose(strings_in(names), preferences, None))
    };
    class_method!(
        table,
        "preferredLocalizationsFromArray:forPreferences:",
        among
    );
    class_method!(
        table,
        "preferredLocalizationsFromArray:",
        move |class: &Object, names: &Array| among(class, names, None)
    );
}
