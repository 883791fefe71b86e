//! A game's choices as a form: plain data for any front end to draw, which edits the typed value.

use std::fmt::Display;

use super::{Choices, PlayRequest};
use crate::engine::RoomConfig;

/// One thing to choose.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub label: &'static str,
    pub values: Vec<String>,
    /// An index into `values`.
    pub chosen: usize,
}

impl Field {
    pub fn value(&self) -> &str {
        &self.values[self.chosen]
    }

    /// The index of the value that many places from the chosen one, going round at the ends.
    pub fn neighbour(&self, places: isize) -> usize {
        (self.chosen as isize + places).rem_euclid(self.values.len() as isize) as usize
    }
}

/// A [`TypedForm`], for code that cannot name the game's types.
pub trait Form: Send + Sync {
    fn fields(&self) -> &[Field];

    /// Chooses one of a field's values. Both are indices, and one that is out of range does nothing.
    fn set(&mut self, field: usize, value: usize);

    fn request(&self) -> PlayRequest;
}

/// Writes a field's value, given by its index, into the choices.
type Setter<C> = Box<dyn Fn(&mut C, usize) + Send + Sync>;

pub struct TypedForm<C> {
    choices: C,
    fields: Vec<Field>,
    setters: Vec<Setter<C>>,
}

impl<C: Choices> TypedForm<C> {
    pub fn new(choices: C) -> Self {
        Self { choices, fields: Vec::new(), setters: Vec::new() }
    }

    /// Adds a field. A command line allows more values than a form offers, so `current` is added to
    /// `offered` if it is not among them.
    pub fn field<V: Clone + PartialEq + Display + Send + Sync + 'static>(
        mut self,
        label: &'static str,
        offered: impl IntoIterator<Item = V>,
        current: V,
        set: fn(&mut C, V),
    ) -> Self {
        let mut values: Vec<V> = offered.into_iter().collect();
        let chosen = values.iter().position(|value| *value == current).unwrap_or(values.len());
        if chosen == values.len() {
            values.push(current);
        }
        self.fields.push(Field {
            label,
            values: values.iter().map(V::to_string).collect(),
            chosen,
        });
        self.setters.push(Box::new(move |choices, at| set(choices, values[at].clone())));
        self
    }
}

impl<C: Choices> Form for TypedForm<C> {
    fn fields(&self) -> &[Field] {
        &self.fields
    }

    fn set(&mut self, field: usize, value: usize) {
        if self.fields.get(field).is_some_and(|field| value < field.values.len()) {
            self.fields[field].chosen = value;
            self.setters[field](&mut self.choices, value);
        }
    }

    fn request(&self) -> PlayRequest {
        self.choices.request()
    }
}

/// One way to play a game: a line of the set-up screen.
pub struct Mode {
    pub label: String,
    pub blurb: String,
    pub form: Box<dyn Form>,
    /// The cursor starts here for someone who has never played the game.
    pub for_newcomers: bool,
    /// What is offered after it, where playing it again would make no sense.
    pub sequel: Option<RoomConfig>,
}

impl Mode {
    pub fn new(label: &str, blurb: &str, form: TypedForm<impl Choices>) -> Self {
        Self {
            label: label.into(),
            blurb: blurb.into(),
            form: Box::new(form),
            for_newcomers: false,
            sequel: None,
        }
    }

    /// A mode whose form has no fields.
    pub fn fixed(label: &str, blurb: &str, choices: impl Choices) -> Self {
        Self::new(label, blurb, TypedForm::new(choices))
    }
}
