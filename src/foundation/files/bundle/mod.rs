//! NSBundle: a folder of resources, and perhaps code. There is one instance for each folder, which never dies.

mod code;
mod localization;
mod resources;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::paths::{Url, path_in, path_of, string_of, url_of};
use crate::class::Class;
use crate::foundation::binding::cluster::is_librarys;
use crate::foundation::error::FileAccess;
use crate::foundation::property_list::{self, Mutable};
use crate::foundation::{MethodTable, class_method, factories, method};
use crate::object::immortal::Immortal;
use crate::object::{Object, OpenClass, Retained, Strong, Untraced, View, class};
use crate::sys::mutex::Mutex;
use crate::sys::once::Once;
use crate::values::abi::Out;
use crate::values::collection::{Array, Dictionary, Mutability};
use crate::values::string::Str;
use crate::values::{Result, messages};

class! {
    pub(crate) struct Bundle("NSBundle"): Object {
        layout: Untraced<Once<Layout>>,
        info: Strong<Dictionary>,
        /// The localisations to search, best first.
        languages: Untraced<Once<Vec<String>>>,
        /// The tables of strings that have been asked for, by name.
        tables: Mutex<BTreeMap<String, Option<Retained<Dictionary>>>>,
    }
}

/// Absolute paths.
struct Layout {
    root: PathBuf,
    /// Holds the plug-ins and frameworks.
    contents: PathBuf,
    resources: PathBuf,
    executables: PathBuf,
    info: PathBuf,
}

impl Layout {
    /// Only a folder that is named or marked as a bundle has an inner structure, so a program's own
    /// folder may hold one called `Resources`.
    fn of(root: &Path) -> Self {
        let has = |name| root.extension().is_some() && root.join(name).is_dir();
        let (contents, resources, executables, info) =
            if has("Contents") || root.join("Contents/Info.plist").is_file() {
                (
                    "Contents",
                    "Contents/Resources",
                    "Contents/MacOS",
                    "Contents/Info.plist",
                )
            } else if has("Resources") {
                ("", "Resources", "", "Resources/Info.plist")
            } else {
                ("", "", "", "Info.plist")
            };
        let inside = |part| tidy(&root.join(part));
        Self {
            root: root.into(),
            contents: inside(contents),
            resources: inside(resources),
            executables: inside(executables),
            info: inside(info),
        }
    }
}

/// Without `.`, or a doubled or final slash.
fn tidy(path: &Path) -> PathBuf {
    path.components().collect()
}

fn dictionary_at(path: &Path) -> Option<Retained<Dictionary>> {
    let (list, _) = property_list::read(&std::fs::read(path).ok()?, Mutable::Nothing).ok()?;
    list.downcast().ok()
}

/// By the folder's real path.
static BUNDLES: Mutex<BTreeMap<PathBuf, Retained<Bundle>>> = Mutex::new(BTreeMap::new());

impl Bundle {
    /// The folder's one bundle, which is `this` if it had none. An instance of a subclass stays apart.
    fn settle(this: Retained<Self>, folder: &Path) -> Option<Retained<Self>> {
        let real = folder.canonicalize().ok().filter(|real| real.is_dir())?;
        let root = tidy(&std::path::absolute(folder).ok()?);
        this.layout.0.get_or_init(|| Layout::of(&root));
        if !is_librarys(this.class()) {
            return Some(this);
        }
        Some(
            BUNDLES
                .lock()
                .entry(real)
                .or_insert_with(|| this.clone())
                .clone(),
        )
    }

    fn at(folder: &Path) -> Option<Retained<Self>> {
        Self::settle(Self::allocate(), folder)
    }

    /// The bundle of a program or library: its folder, unless that is inside `Contents`.
    fn around(image: &Path) -> Option<Retained<Self>> {
        let folder = image.parent()?;
        Self::at(
            folder
                .ancestors()
                .nth(2)
                .filter(|_| folder.ends_with("Contents/MacOS"))
                .unwrap_or(folder),
        )
    }

    fn main() -> &'static Self {
        static MAIN: Immortal<Bundle> = Immortal::new();
        MAIN.get_or_make(|| Self::around(&code::program()).unwrap_or_else(Self::allocate))
    }

    fn all() -> Vec<Retained<Self>> {
        Self::main();
        BUNDLES.lock().values().cloned().collect()
    }

    /// One that was not initialised has no folder.
    fn layout(&self) -> Option<&Layout> {
        self.layout.0.get()
    }

    fn info(&self) -> Retained<Dictionary> {
        self.info.get().unwrap_or_else(|| {
            let info = self.layout().and_then(|layout| dictionary_at(&layout.info));
            let info = info.unwrap_or_else(|| Dictionary::empty(Mutability::Immutable, 0));
            self.info.set(Some(info.clone()));
            info
        })
    }

    /// Through `infoDictionary`, which tests replace.
    fn info_value<T: View>(&self, key: &str) -> Option<Retained<T>> {
        info_dictionary(self)?
            .get(&Str::from_str(key))
            .ok()??
            .downcast()
            .ok()
    }

    fn identifier(&self) -> Option<Retained<Str>> {
        self.info_value("CFBundleIdentifier")
    }

    fn is_framework(&self) -> bool {
        self.layout()
            .and_then(|layout| layout.root.extension())
            .is_some_and(|name| name == "framework")
    }
}

messages! {
    fn info_dictionary(bundle: &Bundle) -> Option<Retained<Dictionary>> = "infoDictionary";
    fn init_with_path(bundle: Retained<Bundle>, path: &Str) -> Option<Retained<Bundle>> = "initWithPath:";
}

fn listed(are_frameworks: bool) -> Retained<Array> {
    let chosen = Bundle::all()
        .into_iter()
        .filter(|bundle| bundle.is_framework() == are_frameworks);
    Array::new(chosen.map(Retained::into_object).collect())
}

fn with_identifier(_: &Class, wanted: Option<&Str>) -> Option<Retained<Bundle>> {
    let wanted = wanted?;
    Bundle::all()
        .into_iter()
        .find(|bundle| bundle.identifier().is_some_and(|own| own.equals(wanted)))
}

fn description(this: &Bundle) -> Retained<Str> {
    let root = this.layout().map_or("".as_ref(), |layout| &*layout.root);
    let state = if this.is_loaded() {
        "loaded"
    } else {
        "not yet loaded"
    };
    Str::from_str(&format!("{} <{}> ({state})", this.class(), root.display()))
}

fn as_string(path: Option<PathBuf>) -> Result<Option<Retained<Str>>> {
    path.map(string_of).transpose()
}

fn as_url(path: Option<PathBuf>) -> Result<Option<Retained<Url>>> {
    path.map(|path| url_of(&path, path.is_dir())).transpose()
}

pub(super) fn methods(table: &mut MethodTable<'_, Bundle>) {
    table
        .class_property("mainBundle", |_: &Class| Bundle::main().retain())
        .strong();
    table
        .class_property("allBundles", |_: &Class| listed(false))
        .copy();
    table
        .class_property("allFrameworks", |_: &Class| listed(true))
        .copy();
    class_method!(table, "bundleWithIdentifier:", with_identifier);
    method!(
        table,
        "initWithPath:",
        |this: Retained<Bundle>, path: Option<&Str>| Bundle::settle(this, &path_of(path)?)
    );
    method!(
        table,
        "initWithURL:",
        |this: Retained<Bundle>, url: &Url| {
            path_in(Some(url), FileAccess::Read, &Out::NOWHERE)
                .map(|path| init_with_path(this, &*path?))
        }
    );
    factories! { table, Bundle;
        "bundleWithPath:" => "initWithPath:" (path: Option<&Str>);
        "bundleWithURL:" => "initWithURL:" (url: &Url);
    }
    macro_rules! places {
        ($($path:literal, $url:literal => $place:expr;)*) => {$(
            let place = |this: &Bundle| -> Option<PathBuf> { this.layout().map($place) };
            table.property($path, move |this: &Bundle| as_string(place(this))).copy();
            table.property($url, move |this: &Bundle| as_url(place(this))).copy();
        )*};
    }
    places! {
        "bundlePath", "bundleURL" => |layout| layout.root.clone();
        "resourcePath", "resourceURL" => |layout| layout.resources.clone();
        "builtInPlugInsPath", "builtInPlugInsURL" => |layout| layout.contents.join("PlugIns");
        "privateFrameworksPath", "privateFrameworksURL" => |layout| layout.contents.join("Frameworks");
        "sharedFrameworksPath", "sharedFrameworksURL" => |layout| layout.contents.join("SharedFrameworks");
        "sharedSupportPath", "sharedSupportURL" => |layout| layout.contents.join("SharedSupport");
    }
    table.property("infoDictionary", Bundle::info).copy();
    table
        .property("bundleIdentifier", Bundle::identifier)
        .copy();
    method!(table, "description", description);
    code::methods(table);
    localization::methods(table);
    resources::methods(table);
}
