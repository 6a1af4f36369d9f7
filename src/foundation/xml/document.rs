//! The structure of a document: which token may come where, and what references stand for.

use std::borrow::Cow;

use super::Table;
use super::cursor::{Cursor, Reference, is_space};
use super::declarations::{Attribute, Declaration};
use super::entities::{Entities, Entity, Expansion, predefined};
use super::events::Events;
use super::fault::{Fault, Step, append, owned, push, require};
use super::markup::{Tag, Token};
use super::source::{Decoding, Input, Source, Stop};

/// Delegates keep a stack of elements, and some recurse.
const DEEPEST: usize = 10_000;

#[derive(Clone, Copy, PartialEq)]
enum Part {
    BeforeDoctype,
    Subset,
    BeforeRoot,
    Root,
    AfterRoot,
}

/// What the DTD says of one element's attributes.
#[derive(Default)]
struct Declared {
    /// For each name, whether its value is tokens.
    types: Table<bool>,
    defaults: Vec<(String, String)>,
}

struct Document<'a, E> {
    events: &'a mut E,
    part: Part,
    is_standalone: bool,
    entities: Entities,
    declared: Table<Declared>,
    /// The names of the open elements in a row, and where each starts.
    open_names: String,
    open: Vec<usize>,
    /// Each with the number of elements that were open at its reference.
    expansions: Vec<(Expansion, usize)>,
}

pub(super) fn parse(input: Input<'_>, decoding: Decoding, events: &mut impl Events) -> Step {
    let mut source = Source::new(input, decoding);
    let mut document = Document {
        events,
        part: Part::BeforeDoctype,
        is_standalone: false,
        entities: Entities::default(),
        declared: Table::default(),
        open_names: String::new(),
        open: Vec::new(),
        expansions: Vec::new(),
    };
    document.begin(&mut source)?;
    while !source.rest().is_empty() || source.extend()? {
        document.read_from_source(&mut source)?;
        while !document.expansions.is_empty() {
            document.read_from_entity()?;
        }
    }
    match (source.stop, document.part) {
        (None | Some(Stop::Nul), Part::AfterRoot) => document.events.end_document(),
        (Some(stop), _) => Err(stop.into()),
        (None, Part::Root) => Err(Fault::TRUNCATED),
        (None, Part::Subset) => Err(Fault::DOCTYPE_END),
        (None, _) => Err(Fault::NO_ROOT),
    }
}

impl From<Stop> for Fault {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Nul => Self::CHARACTER,
            Stop::Fault(fault) => fault,
        }
    }
}

impl<E: Events> Document<'_, E> {
    fn begin(&mut self, source: &mut Source) -> Step {
        self.events.move_to(source.position);
        source.extend()?;
        let mut cursor = Cursor {
            rest: source.rest(),
        };
        let header = cursor.header();
        let length = source.rest().len() - cursor.rest.len();
        let position = source.position_after(length);
        self.events.move_to(position);
        let header = header?;
        self.is_standalone = header.is_standalone;
        self.events.start_document(&header)?;
        source.advance(length, position);
        Ok(())
    }

    #[inline]
    fn token<'t>(&self, cursor: &mut Cursor<'t>) -> Step<Token<'t>> {
        match self.part {
            Part::Subset => cursor.subset_token(),
            _ => cursor.token(),
        }
    }

    /// Handles one token, or else gets more text for it.
    fn read_from_source(&mut self, source: &mut Source) -> Step {
        let mut cursor = Cursor {
            rest: source.rest(),
        };
        let token = self.token(&mut cursor);
        let length = source.rest().len() - cursor.rest.len();
        let position = source.position_after(length);
        self.events.move_to(position);
        match token {
            Ok(token) => {
                self.entities.document_length += length;
                self.handle(token)?;
                source.advance(length, position);
                Ok(())
            }
            Err(fault) if cursor.rest.is_empty() => {
                require(source.extend()?, source.stop.map_or(fault, Fault::from))
            }
            Err(fault) => Err(fault),
        }
    }

    /// Handles one token of the innermost entity, or else leaves that.
    fn read_from_entity(&mut self) -> Step {
        let innermost = self.expansions.len() - 1;
        let (expansion, depth) = &self.expansions[innermost];
        let replacement = expansion.replacement.clone();
        let mut cursor = Cursor {
            rest: &replacement.text[expansion.at..],
        };
        let is_balanced = self.open.len() == *depth;
        if cursor.rest.is_empty() {
            self.expansions.pop();
            return require(is_balanced, Fault::UNBALANCED);
        }
        let token = self.token(&mut cursor)?;
        require(
            !(is_balanced && matches!(token, Token::End(_) | Token::SubsetEnd)),
            Fault::UNBALANCED,
        )?;
        let nodes = match &token {
            Token::Start(tag) => 1 + tag.attributes.len(),
            Token::Comment(_) | Token::Instruction { .. } | Token::CData(_) => 1,
            _ => 0,
        };
        if let cost @ 1.. = nodes * E::COST_OF_NODE {
            self.entities.charge(cost)?;
        }
        self.expansions[innermost].0.at = replacement.text.len() - cursor.rest.len();
        self.handle(token)
    }

    fn handle(&mut self, token: Token) -> Step {
        match (self.part, token) {
            (_, Token::Comment(comment)) => self.events.comment(comment),
            (_, Token::Instruction { target, data }) => self.events.instruction(target, data),

            (Part::Root, Token::Text(text)) => self.events.text(text),
            (Part::Root, Token::CData(text)) => self.events.cdata(text),
            (Part::Root, Token::Reference(reference)) => self.reference(reference),
            (Part::Root, Token::End(name)) => self.end_element(name),
            (_, Token::Text(text)) if text.chars().all(is_space) => Ok(()),
            (Part::AfterRoot, _) => Err(Fault::AFTER_ROOT),
            (_, Token::Start(tag)) => self.start_element(tag),
            (Part::Root, _) => Err(Fault::NAME),

            (
                Part::BeforeDoctype,
                Token::Doctype {
                    heading,
                    is_external,
                    has_subset,
                },
            ) => {
                self.entities.may_lack_some = is_external && !self.is_standalone;
                self.part = Part::Subset;
                self.events.start_doctype(heading)?;
                if has_subset {
                    Ok(())
                } else {
                    self.handle(Token::SubsetEnd)
                }
            }
            (_, Token::Space) => Ok(()),
            (_, Token::Declaration(declaration)) => self.declare(declaration),
            (_, Token::Parameter(name)) => self.parameter(name),
            (_, Token::SubsetEnd) => {
                self.part = Part::BeforeRoot;
                self.events.end_doctype();
                Ok(())
            }
            _ => Err(Fault::NO_ROOT),
        }
    }

    fn start_element(&mut self, tag: Tag) -> Step {
        require(self.open.len() < DEEPEST, Fault::TOO_DEEP)?;
        let attributes = attributes_of(&tag, self.declared.get(tag.name), &self.entities)?;
        self.part = Part::Root;
        push(&mut self.open, self.open_names.len())?;
        append(&mut self.open_names, tag.name)?;
        self.events.start_element(tag.name, &attributes)?;
        if tag.is_empty {
            self.end_element(tag.name)
        } else {
            Ok(())
        }
    }

    fn end_element(&mut self, name: &str) -> Step {
        let start = self
            .open
            .pop()
            .filter(|&start| self.open_names[start..] == *name);
        self.open_names.truncate(start.ok_or(Fault::MISMATCH)?);
        if self.open.is_empty() {
            self.part = Part::AfterRoot;
        }
        self.events.end_element(name)
    }

    fn reference(&mut self, reference: Reference) -> Step {
        let name = match reference {
            Reference::Entity(name) => name,
            Reference::Character(character) => {
                return self.events.text(character.encode_utf8(&mut [0; 4]));
            }
        };
        if let Some(text) = predefined(name) {
            return self.events.text(text);
        }
        match self.entities.general.get(name) {
            Some(Entity::Internal(replacement)) => push(
                &mut self.expansions,
                (self.entities.expand(replacement)?, self.open.len()),
            ),
            Some(Entity::External(system)) => {
                self.entities.charge(system.len())?;
                self.events.resolve(name, Some(system)).map(drop)
            }
            Some(Entity::Unparsed) => Err(Fault::UNPARSED),
            None => require(
                self.events.resolve(name, None)? || self.entities.may_lack_some,
                Fault::UNDECLARED,
            ),
        }
    }

    fn parameter(&mut self, name: &str) -> Step {
        match self.entities.parameters.get(name) {
            Some(Entity::Internal(replacement)) => {
                push(
                    &mut self.expansions,
                    (self.entities.expand(replacement)?, 0),
                )?;
            }
            Some(_) => {}
            None => require(self.entities.may_lack_some, Fault::UNDECLARED)?,
        }
        self.entities.may_lack_some = !self.is_standalone;
        Ok(())
    }

    fn declare(&mut self, declaration: Declaration) -> Step {
        match declaration {
            Declaration::Element(name) => self.events.element_declaration(name),
            Declaration::Notation(name, identifier) => self.events.notation(name, identifier),
            Declaration::Attributes {
                element,
                attributes,
            } => (attributes.iter())
                .try_for_each(|attribute| self.declare_attribute(element, attribute)),
            Declaration::Entity {
                name,
                is_parameter,
                definition,
            } => {
                if !is_parameter {
                    self.events.entity(name, &definition)?;
                }
                self.entities.declare(name, is_parameter, definition)
            }
        }
    }

    /// The first declaration of a name is the one that counts.
    fn declare_attribute(&mut self, element: &str, attribute: &Attribute) -> Step {
        let &Attribute {
            name,
            is_tokens,
            default,
        } = attribute;
        // The element's name is written once, and handled again for each of its attributes.
        self.entities.charge(element.len())?;
        let default = default.map(|written| self.entities.attribute_value(written, is_tokens));
        let default = default.transpose()?;
        self.declared.try_reserve(1)?;
        let declared = self.declared.entry(owned(element)?).or_default();
        if !declared.types.contains_key(name) {
            declared.types.try_reserve(1)?;
            declared.types.insert(owned(name)?, is_tokens);
            if let Some(default) = &default {
                push(&mut declared.defaults, (owned(name)?, owned(default)?))?;
            }
        }
        self.events
            .attribute_declaration(name, element, default.as_deref())
    }
}

/// The names and values that a tag gives, and then the defaults that it leaves in force.
fn attributes_of<'t>(
    tag: &Tag<'t>,
    declared: Option<&'t Declared>,
    entities: &Entities,
) -> Step<Vec<(&'t str, Cow<'t, str>)>> {
    let (mut attributes, mut names) = (Vec::new(), Vec::new());
    for &(name, written) in &tag.attributes {
        let is_tokens = declared.is_some_and(|declared| declared.types.get(name) == Some(&true));
        push(
            &mut attributes,
            (name, entities.attribute_value(written, is_tokens)?),
        )?;
        push(&mut names, name)?;
    }
    names.sort_unstable();
    require(
        names.windows(2).all(|pair| pair[0] != pair[1]),
        Fault::REPEATED,
    )?;
    for (name, default) in declared.iter().flat_map(|declared| &declared.defaults) {
        if names.binary_search(&name.as_str()).is_err() {
            entities.charge(name.len() + default.len())?;
            push(&mut attributes, (name.as_str(), default.into()))?;
        }
    }
    Ok(attributes)
}
