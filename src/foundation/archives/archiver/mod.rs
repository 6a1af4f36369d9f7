//! NSKeyedArchiver. Its state is borrowed only between calls to the program's code.

mod methods;

use std::cell::{Cell, RefCell, RefMut};
use std::ffi::CStr;

use foldhash::fast::FixedState;

pub(super) use methods::methods;

use super::class_names::{NamesByClass, private_names};
use super::key::Key;
use super::output::{Enclosing, Output};
use super::{NIL, NULL_TEXT, Uid, convert, push};
use crate::class::Class;
use crate::foundation::coder::base::{NSInvalidArchiveOperationException, raise_failure};
use crate::foundation::coder::{Coder, Failure};
use crate::foundation::object::reported_class;
use crate::foundation::property_list::Format;
use crate::foundation::property_list::binary::{Index, Writer};
use crate::object::{
    BuiltinClass, NoMemory, Object, Retained, Strong, Trace, Tracer, View, Weak, class,
};
use crate::storage::HashTable;
use crate::sys::hash_tables::HashMap;
use crate::sys::stack;
use crate::values::collection::Array;
use crate::values::data::ConcreteData;
use crate::values::number::Typed;
use crate::values::string::{Str, Text};
use crate::values::{Data, Number, Result, has_stock_class, messages, spread};

const XML: usize = Format::Xml as usize;
const BINARY: usize = Format::Binary as usize;

class! {
    pub(crate) struct Archiver("NSKeyedArchiver"): Coder {
        /// There is none once it has finished.
        work: RefCell<Option<Work>> = RefCell::new(Work::new().ok()),
        /// How many values without a key the innermost object has.
        unkeyed: Cell<usize>,
        /// How many objects are under way.
        depth: Cell<usize>,
        /// The program's data until the archive is finished, and then the archive.
        data: Strong<Data>,
        delegate: Weak,
        format: Cell<usize> = Cell::new(BINARY),
        is_secure: Cell<bool>,
        pub(super) names: RefCell<NamesByClass>,
    }
}

/// It keeps each object that it has seen, so that no other can have the same address.
struct Work {
    output: Output,
    /// Unlike hashbrown's, this table costs a large archive only one cache miss for each object.
    seen: HashTable<(Retained, Uid)>,
    /// By its address, each object that another or nil stands for.
    replaced: HashMap<usize, (Retained, Option<Retained>), FixedState>,
    /// By the addresses of a class and of its private names.
    classes: HashMap<(usize, usize), Uid, FixedState>,
}

impl Trace for Work {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.seen
            .iter()
            .for_each(|(object, _)| tracer.strong(object));
        self.replaced.values().for_each(|pair| pair.trace(tracer));
    }
}

impl Work {
    fn new() -> Result<Self> {
        Ok(Self {
            output: Output::new()?,
            seen: HashTable::with_capacity(32).map_err(|_| NoMemory)?,
            replaced: HashMap::default(),
            classes: HashMap::default(),
        })
    }

    #[inline]
    fn uid_of(&self, object: &Object) -> Option<Uid> {
        let found = self
            .seen
            .find(spread(object.bits()), |_, (seen, _)| seen.is(object));
        found.map(|(_, &(_, uid))| uid)
    }

    #[inline]
    fn remember(&mut self, object: Retained, uid: Uid) -> Result<()> {
        Ok((self.seen.push(spread(object.bits()), (object, uid))).map_err(|_| NoMemory)?)
    }
}

/// An object that is a value of the property list, with no class or fields.
enum Scalar<'a> {
    Text(Text<'a>),
    Boolean(bool),
    Number(Typed),
    Bytes(&'a [u8]),
}

impl Scalar<'_> {
    /// Shows `use_it` the object, if that is one when it is archived as `class`.
    #[inline(always)]
    fn of<R>(
        object: &Object,
        class: &Class,
        use_it: impl Fn(Scalar) -> Result<R>,
    ) -> Result<Option<R>> {
        if class.is(Str::CLASS)
            && let Some(string) = object.cast_or_proxy::<Str>()
        {
            let contents = string.try_view()?;
            // As a scalar, this one would be read as nil.
            if contents.text() == NULL_TEXT {
                return Ok(None);
            }
            use_it(Scalar::Text(contents.text())).map(Some)
        } else if class.is(Number::CLASS)
            && let Some(number) = object.cast_or_proxy::<Number>()
        {
            let typed = number.typed()?;
            use_it(match number.is_boolean() {
                true => Scalar::Boolean(typed.value.is_nonzero()),
                false => Scalar::Number(typed),
            })
            .map(Some)
        } else if class.is(Data::CLASS)
            && let Some(data) = object.cast_or_proxy::<Data>()
        {
            use_it(Scalar::Bytes(&data.bytes())).map(Some)
        } else {
            Ok(None)
        }
    }

    #[inline(always)]
    fn write(self, writer: &mut Writer) -> Result<Index> {
        match self {
            Self::Text(text) => writer.string(text),
            Self::Boolean(value) => writer.boolean(value),
            Self::Number(number) => writer.number(number),
            Self::Bytes(bytes) => writer.data(bytes),
        }
    }
}

/// The class in an archive of a built-in string, number or data that is known to have no hooks.
#[inline]
fn stock_scalar_class(object: &Object) -> Option<&'static Class> {
    if !has_stock_class(object) {
        None
    } else if Str::is_stored(object) {
        Str::of(object)?.is_immutable().then_some(Str::CLASS)
    } else if Number::stored(object).is_some() {
        Some(Number::CLASS)
    } else {
        ConcreteData::matches(object).then_some(Data::CLASS)
    }
}

messages! {
    fn replacement_for(object: &Object, archiver: &Archiver) -> Option<Retained> = "replacementObjectForKeyedArchiver:";
    fn class_for_archiver(object: &Object) -> Option<&'static Class> = "classForKeyedArchiver";
    fn encode_with(object: &Object, coder: &Archiver) = "encodeWithCoder:";
    pub(super) optional fn supports_secure_coding(class: &Class) -> bool = "supportsSecureCoding";
    optional fn fallbacks(class: &Class) -> Option<Retained<Array>> = "classFallbacksForKeyedArchiver";
    fn name_for_class(archiver: &Object, class: &'static Class) -> Option<Retained<Str>> = "classNameForClass:";
    fn append_data(data: &Data, more: &Data) = "appendData:";

    optional fn will_encode(delegate: &Object, archiver: &Archiver, object: &Object) -> Option<Retained> = "archiver:willEncodeObject:";
    optional fn did_encode(delegate: &Object, archiver: &Archiver, object: &Object) = "archiver:didEncodeObject:";
    optional fn will_replace(delegate: &Object, archiver: &Archiver, old: &Object, new: Option<&Object>) = "archiver:willReplaceObject:withObject:";
    optional fn will_finish(delegate: &Object, archiver: &Archiver) = "archiverWillFinish:";
    optional fn did_finish(delegate: &Object, archiver: &Archiver) = "archiverDidFinish:";
}

/// Raises NSInvalidArchiveOperationException.
#[cold]
fn refuse(reason: impl std::fmt::Display) -> ! {
    let error = Failure::InvalidValue.error(reason);
    raise_failure(NSInvalidArchiveOperationException, error.as_deref())
}

/// An object that is under way. If an exception ends it, it reads as nil.
struct Nested<'a> {
    archiver: &'a Archiver,
    enclosing: Enclosing,
    unkeyed: usize,
    _room: stack::Room,
}

impl Drop for Nested<'_> {
    fn drop(&mut self) {
        self.archiver.output().end_object(self.enclosing);
        self.archiver.unkeyed.set(self.unkeyed);
        self.archiver.depth.update(|depth| depth - 1);
    }
}

impl Archiver {
    #[inline]
    fn work(&self) -> RefMut<'_, Work> {
        RefMut::filter_map(self.work.borrow_mut(), Option::as_mut).unwrap_or_else(|work| {
            drop(work);
            refuse("the archive is finished, so nothing more can be encoded")
        })
    }

    #[inline]
    fn output(&self) -> RefMut<'_, Output> {
        RefMut::map(self.work(), |work| &mut work.output)
    }

    #[inline]
    fn set(&self, key: Key, value: Index) -> Result<()> {
        key.spell(&self.unkeyed, |key| self.output().set(key, value))
    }

    /// Sets a field to a number.
    #[inline]
    pub(super) fn put(
        &self,
        key: Key,
        write: impl FnOnce(&mut Writer) -> Result<Index>,
    ) -> Result<()> {
        let value = write(&mut self.output().writer)?;
        self.set(key, value)
    }

    pub(super) fn put_bytes(&self, key: Key, bytes: &[u8]) -> Result<()> {
        let value = self
            .output()
            .for_copying(bytes.len(), |writer| writer.data(bytes))?;
        self.set(key, value)
    }

    pub(super) fn put_text(&self, key: Key, text: Text) -> Result<()> {
        let value = self
            .output()
            .for_copying(text.len(), |writer| writer.string(text))?;
        self.set(key, value)
    }

    pub(super) fn put_object(&self, key: Key, object: Option<&Object>) -> Result<()> {
        let uid = object.map_or(Ok(NIL), |object| self.encode(object, false))?;
        self.put_reference(key, uid)
    }

    fn put_conditional(&self, key: Key, object: Option<&Object>) -> Result<()> {
        let uid = object.map_or(Ok(NIL), |object| self.encode(object, true))?;
        self.put_reference(key, uid)
    }

    #[inline(never)]
    fn put_reference(&self, key: Key, uid: Uid) -> Result<()> {
        let reference = self.output().reference(uid);
        self.set(key, reference)
    }

    /// Sets a field to an array of references, which is how the collections hold their members.
    pub(super) fn put_list(&self, key: Key, objects: &[Retained]) -> Result<()> {
        let mut references = Vec::new();
        references.try_reserve_exact(objects.len())?;
        for object in objects {
            let uid = self.encode(object, false)?;
            references.push(self.output().reference(uid));
        }
        self.put(key, |writer| writer.array(&references))
    }

    /// Sets a field to an object that only the archive has, of a private subclass of NSObject.
    pub(super) fn put_record(
        &self,
        key: Key,
        name: &'static CStr,
        fields: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let uid = self.output().reserve()?;
        self.write_object(uid, Object::CLASS, name, fields)?;
        self.put_reference(key, uid)
    }

    /// Gives the object's UID, and writes it unless it is conditional or has been begun.
    fn encode(&self, object: &Object, is_conditional: bool) -> Result<Uid> {
        let (uid, unwritten) = self.place(object, is_conditional)?;
        if let Some((object, class)) = unwritten {
            self.write_object(uid, class, private_names(&object), || {
                encode_with(&object, self);
                Ok(())
            })?;
            self.report_encoded(&object);
        }
        Ok(uid)
    }

    /// The UID of whatever stands for the object. If that is now to be sent `encodeWithCoder:`, it
    /// comes too, with its class in the archive. Out of line, so that a level of nesting takes little stack.
    #[inline(never)]
    #[allow(clippy::type_complexity, reason = "it has one caller")]
    fn place(
        &self,
        original: &Object,
        is_conditional: bool,
    ) -> Result<(Uid, Option<(Retained, &'static Class)>)> {
        let mut known = self.work().uid_of(original);
        let scalar_class = stock_scalar_class(original);
        let mut object = original.retain();
        if known.is_none() && (scalar_class.is_none() || self.delegate.get().is_some()) {
            let Some(replacement) = self.replacement(original)? else {
                return Ok((NIL, None));
            };
            object = replacement;
            known = self.work().uid_of(&object);
        }
        if let Some(uid) = known
            && (is_conditional || !self.output().claim(uid))
        {
            return Ok((uid, None));
        }
        if is_conditional {
            return Ok((self.reserve(&object)?, None));
        }
        let class = (scalar_class.filter(|_| object.is(original)))
            .or_else(|| class_for_archiver(&object))
            .or_else(|| reported_class(&object))
            .unwrap_or_else(|| object.class());
        if let Some(uid) = Scalar::of(&object, class, |scalar| self.write_scalar(scalar, known))? {
            if known.is_none() {
                let kept = object.clone();
                self.work().remember(kept, uid)?;
            }
            self.report_encoded(&object);
            return Ok((uid, None));
        }
        if self.is_secure.get() && supports_secure_coding(class) != Some(true) {
            refuse(format_args!(
                "class '{class}' does not support secure coding"
            ));
        }
        let uid = known.map_or_else(|| self.reserve(&object), Ok)?;
        self.output().claim(uid);
        Ok((uid, Some((object, class))))
    }

    fn reserve(&self, object: &Object) -> Result<Uid> {
        let (kept, mut work) = (object.retain(), self.work());
        let uid = work.output.reserve()?;
        work.remember(kept, uid).map(|()| uid)
    }

    #[inline]
    fn write_scalar(&self, scalar: Scalar, reserved: Option<Uid>) -> Result<Uid> {
        let mut output = self.output();
        let Some(uid) = reserved else {
            let entry = scalar.write(&mut output.writer)?;
            return output.object_for(entry);
        };
        let entry = output.writer.unshared(|writer| scalar.write(writer))?;
        output.fill(uid, entry);
        Ok(uid)
    }

    /// The object and the delegate are asked once.
    fn replacement(&self, object: &Object) -> Result<Option<Retained>> {
        if let Some((_, earlier)) = self.work().replaced.get(&object.bits()) {
            return Ok(earlier.clone());
        }
        let mut current = self.replace(object, replacement_for(object, self));
        if let Some((delegate, proposed)) = self.delegate.get().zip(current.as_deref())
            && let Some(chosen) = will_encode(&delegate, self, proposed)
        {
            current = self.replace(proposed, chosen);
        }
        if !current.as_ref().is_some_and(|current| current.is(object)) {
            let pair = (object.retain(), current.clone());
            self.work().replaced.try_reserve(1).map_err(|_| NoMemory)?;
            let _earlier = self.work().replaced.insert(object.bits(), pair);
        }
        Ok(current)
    }

    fn replace(&self, old: &Object, new: Option<Retained>) -> Option<Retained> {
        if !new.as_ref().is_some_and(|new| new.is(old))
            && let Some(delegate) = self.delegate.get()
        {
            will_replace(&delegate, self, old, new.as_deref());
        }
        new
    }

    #[inline]
    fn report_encoded(&self, object: &Object) {
        if let Some(delegate) = self.delegate.get() {
            did_encode(&delegate, self, object);
        }
    }

    #[inline(always)]
    fn write_object(
        &self,
        uid: Uid,
        class: &'static Class,
        private_names: &'static CStr,
        fields: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let _room = stack::room()
            .unwrap_or_else(|| refuse("the objects are nested too deeply for the stack"));
        let enclosing = self.output().begin_object();
        self.depth.update(|depth| depth + 1);
        let _nested = Nested {
            archiver: self,
            enclosing,
            unkeyed: self.unkeyed.take(),
            _room,
        };
        fields()?;
        self.complete_object(uid, class, private_names)
    }

    #[inline(never)]
    fn complete_object(
        &self,
        uid: Uid,
        class: &'static Class,
        private_names: &'static CStr,
    ) -> Result<()> {
        let id = (class.bits(), private_names.as_ptr().addr());
        let known = self.work().classes.get(&id).copied();
        let class = known.map_or_else(|| self.write_class(class, private_names), Ok)?;
        let mut work = self.work();
        if known.is_none() {
            work.classes.insert(id, class);
        }
        let output = &mut work.output;
        output.set(Text::Ascii(b"$class"), output.reference(class))?;
        let fields = output.fields()?;
        output.fill(uid, fields);
        Ok(())
    }

    /// Its name, those of its ancestors, and those that a reader may try in its place.
    fn write_class(&self, class: &'static Class, private_names: &'static CStr) -> Result<Uid> {
        let add = |name: &Str| {
            let contents = name.try_view()?;
            self.output().writer.string(contents.text())
        };
        let add_utf8 = |name: &[u8]| match name.is_ascii() {
            true => self.output().writer.string(Text::Ascii(name)),
            false => add(&Str::from_str(&String::from_utf8_lossy(name))),
        };
        let mut lineage = Vec::new();
        for name in private_names
            .to_bytes()
            .split(|&byte| byte == b' ')
            .filter(|name| !name.is_empty())
        {
            push(&mut lineage, add_utf8(name)?)?;
        }
        for ancestor in class.lineage() {
            let alias =
                name_for_class(self, ancestor).or_else(|| name_for_class(self.class(), ancestor));
            push(
                &mut lineage,
                alias.map_or_else(|| add_utf8(ancestor.name().to_bytes()), |alias| add(&alias))?,
            )?;
        }
        let hints = fallbacks(class)
            .flatten()
            .map(|hints| hints.items())
            .transpose()?
            .unwrap_or_default();
        let hints = hints
            .iter()
            .map(|hint| add(hint.expect()?))
            .collect::<Result<Vec<_>>>()?;

        let mut output = self.output();
        let mut fields = vec![
            ("$classname", lineage[0]),
            ("$classes", output.writer.array(&lineage)?),
        ];
        if !hints.is_empty() {
            fields.push(("$classhints", output.writer.array(&hints)?));
        }
        let (uid, entry) = (output.reserve()?, output.dictionary(&fields)?);
        output.fill(uid, entry);
        Ok(uid)
    }

    fn finish(&self) -> Result<()> {
        if self.depth.get() != 0 {
            refuse("the archive cannot be finished while an object is being encoded");
        }
        if self.work.borrow().is_some()
            && let Some(delegate) = self.delegate.get()
        {
            will_finish(&delegate, self);
        }
        let Some(work) = self.work.take() else {
            return Ok(());
        };
        let mut bytes = work.output.finish()?;
        if self.format.get() == XML {
            bytes = convert(&bytes, Format::Xml)?;
        }
        match self.data.get() {
            Some(data) => append_data(&data, &Data::from_vec(bytes)),
            None => self.data.set(Some(Data::from_vec(bytes))),
        }
        if let Some(delegate) = self.delegate.get() {
            did_finish(&delegate, self);
        }
        Ok(())
    }
}
