//! An option of a game is one row, from which come its flag, its field on a form and its words.

use std::{fmt::Display, marker::PhantomData, num::NonZeroU8, ops::RangeInclusive, str::FromStr};

use clap::{
    Arg, ValueEnum,
    builder::{EnumValueParser, PossibleValuesParser, TypedValueParser, ValueParser},
    value_parser,
};

use super::{Library, OptionField, modes::FRIEND};
use crate::base::Refusal;

/// Of a longer range of numbers, a form offers this many of the first.
const MOST_NUMBERS_OFFERED: usize = 8;

/// What an option can be. A value travels as the text that it is displayed as, and parsed from.
pub struct Values<V> {
    /// Stands for the value in the help.
    name: &'static str,
    parser: ValueParser,
    range_in_help: String,
    offered: Vec<String>,
    of: PhantomData<V>,
}

impl<V: Clone + Display + Send + Sync + 'static> Values<V> {
    fn new(name: &'static str, parser: impl TypedValueParser<Value: Display + Clone>) -> Self {
        let parser = parser.map(|value| value.to_string()).into();
        Self { name, parser, range_in_help: String::new(), offered: Vec::new(), of: PhantomData }
    }

    pub fn numbers(range: RangeInclusive<V>) -> Self
    where
        V: TryInto<i64>,
    {
        let [least, most] =
            [range.start(), range.end()].map(|end| end.clone().try_into().unwrap_or(i64::MAX));
        Self {
            range_in_help: format!(" [{least} to {most}]"),
            offered: (least..=most).take(MOST_NUMBERS_OFFERED).map(|n| n.to_string()).collect(),
            ..Self::new("N", value_parser!(i64).range(least..=most))
        }
    }

    /// Every word of a `word_enum!`.
    pub fn words(name: &'static str) -> Self
    where
        V: ValueEnum,
    {
        Self::new(name, EnumValueParser::<V>::new()).offering(V::value_variants().to_vec())
    }

    /// Only those words of a `word_enum!`.
    pub fn among(name: &'static str, values: &[V]) -> Self
    where
        V: ValueEnum,
    {
        let words = PossibleValuesParser::new(values.iter().filter_map(V::to_possible_value));
        Self::new(name, words).offering(values.to_vec())
    }

    pub fn parsed(name: &'static str, parse: fn(&str) -> Result<V, Refusal>) -> Self {
        Self::new(name, parse)
    }

    pub fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// On a form. A command line allows the others too.
    pub fn offering(self, values: impl IntoIterator<Item = V>) -> Self {
        Self { offered: values.into_iter().map(|value| value.to_string()).collect(), ..self }
    }
}

impl Values<String> {
    /// The name of a pack, which only a library can check.
    pub fn packs() -> Self {
        Self::parsed("NAME", |name| Ok(name.trim().to_lowercase()))
    }
}

type Getter<C> = Box<dyn Fn(&C) -> String + Send + Sync>;
type Setter<C> = Box<dyn Fn(&mut C, &str) + Send + Sync>;
type Offerer<C> = Box<dyn Fn(&C, &Library) -> Vec<String> + Send + Sync>;

/// One thing to choose, which is kept in a game's own type of choices, `C`.
pub struct GameOption<C> {
    pub(super) flag: &'static str,
    /// Its field before it has values. Without one, the option is only for the command line.
    pub(super) blank: Option<OptionField>,
    pub(super) get: Getter<C>,
    pub(super) set: Setter<C>,
    argument: Arg,
    help: &'static str,
    range_in_help: String,
    default_in_help: Option<&'static str>,
    offered: Offerer<C>,
    applies: fn(&C) -> bool,
    in_words: Option<Getter<C>>,
    is_for_friends: bool,
    is_listed_when_usual: bool,
    is_on_forms: bool,
    pub(super) has_flag: bool,
}

impl<C: Clone + 'static> GameOption<C> {
    /// For a value that is simply a field of the choices.
    pub fn new<V>(flag: &'static str, values: Values<V>, field: fn(&mut C) -> &mut V) -> Self
    where
        V: Clone + Display + FromStr + 'static,
    {
        let get = move |choices: &C| field(&mut choices.clone()).clone();
        Self::converted(flag, values, get, move |choices, value| *field(choices) = value)
    }

    /// For a value that is kept in another form.
    pub fn converted<V: Display + FromStr>(
        flag: &'static str,
        Values { name, parser, range_in_help, offered, .. }: Values<V>,
        get: impl Fn(&C) -> V + Send + Sync + 'static,
        set: impl Fn(&mut C, V) + Send + Sync + 'static,
    ) -> Self {
        Self {
            flag,
            blank: None,
            get: Box::new(move |choices| get(choices).to_string()),
            set: Box::new(move |choices, text| match text.parse() {
                Ok(value) => set(choices, value),
                Err(_) => unreachable!("--{flag} cannot parse {text}, which it wrote"),
            }),
            argument: Arg::new(flag).long(flag).value_name(name).value_parser(parser),
            help: "",
            range_in_help,
            default_in_help: None,
            offered: Box::new(move |_, _| offered.clone()),
            applies: |_| true,
            in_words: None,
            is_for_friends: false,
            is_listed_when_usual: true,
            is_on_forms: true,
            has_flag: true,
        }
    }

    /// A limit on the rounds of a private match, of which 0 is none.
    pub fn most_rounds(offered: [u8; 4], field: fn(&mut C) -> &mut Option<NonZeroU8>) -> Self {
        let get = move |choices: &C| field(&mut choices.clone()).map_or(0, NonZeroU8::get);
        let set = move |choices: &mut C, most| *field(choices) = NonZeroU8::new(most);
        Self::converted("most-rounds", Values::numbers(0..=40).offering(offered), get, set)
            .label("Most rounds")
            .unlisted_when_usual()
    }

    /// Puts it on forms.
    pub fn label(self, label: &'static str) -> Self {
        Self { blank: Some(OptionField::new(&self.flag.replace('-', " "), label)), ..self }
    }

    /// For a field that is not typed as its flag is.
    pub fn typed_as(self, word: &str) -> Self {
        Self { blank: self.blank.map(|it| OptionField { word: word.into(), ..it }), ..self }
    }

    pub fn long_label(self, label: &'static str) -> Self {
        Self { blank: self.blank.map(|it| OptionField { long_label: Some(label), ..it }), ..self }
    }

    /// Puts it on forms, as the seconds for each move.
    pub fn labelled_as_clock(self) -> Self {
        let blank =
            OptionField { zero_label: Some("none"), ..OptionField::new("clock", "Clock (s)") };
        Self { blank: Some(blank), ..self }.long_label("Clock in seconds")
    }

    /// The option's range and its default are added to this text.
    pub fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    /// For a default that is not one value.
    pub fn default_in_help(self, words: &'static str) -> Self {
        Self { default_in_help: Some(words), ..self }
    }

    /// What follows "With" in a room's description, unless the value is the usual one.
    pub fn in_words(self, words: impl Fn(&C) -> String + Send + Sync + 'static) -> Self {
        Self { in_words: Some(Box::new(words)), ..self }
    }

    /// For values that depend on the mode, or on the host's packs.
    pub fn offering(self, values: fn(&C, &Library) -> Vec<String>) -> Self {
        Self { offered: Box::new(values), ..self }
    }

    /// Keeps the option off the forms of modes to which it does not apply.
    pub fn shown_if(self, applies: fn(&C) -> bool) -> Self {
        Self { applies, ..self }
    }

    /// For a field that stands for several flags, each of which is [`Self::flag_only`].
    pub fn field_only(self) -> Self {
        Self { has_flag: false, ..self }
    }

    /// Keeps it off forms, though a room's `options` list it.
    pub fn flag_only(self) -> Self {
        Self { is_on_forms: false, ..self }
    }

    /// Only a private room has it.
    pub fn for_friends(self) -> Self {
        Self { is_for_friends: true, ..self }.clap(|argument| argument.requires(FRIEND))
    }

    /// Leaves it out of a room's `options` in JSON while it has its usual value.
    pub fn unlisted_when_usual(self) -> Self {
        Self { is_listed_when_usual: false, ..self }
    }

    pub fn conflicts_with(self, flags: &'static [&'static str]) -> Self {
        self.clap(|argument| argument.conflicts_with_all(flags))
    }

    /// For whatever else the flag needs.
    pub fn clap(self, change: impl FnOnce(Arg) -> Arg) -> Self {
        Self { argument: change(self.argument), ..self }
    }

    pub(super) fn argument(&self, usual: &C) -> Arg {
        let condition = if self.is_for_friends { "With --friend: " } else { "" };
        let mut help = format!("{condition}{}{}", self.help, self.range_in_help);
        let default = self.default_in_help.map_or_else(|| (self.get)(usual), String::from);
        if !default.is_empty() {
            help += &format!(" [default: {default}]");
        }
        self.argument.clone().help(help).ignore_case(true)
    }

    /// The chosen value is added to those on offer, if a command line made it another.
    pub(super) fn field(
        &self,
        choices: &C,
        is_private: bool,
        library: &Library,
    ) -> Option<OptionField> {
        let is_shown = (self.applies)(choices) && (is_private || !self.is_for_friends);
        let blank = self.blank.clone().filter(|_| is_shown && self.is_on_forms)?;
        let (mut values, value) = ((self.offered)(choices, library), (self.get)(choices));
        let chosen = values.iter().position(|offered| *offered == value).unwrap_or(values.len());
        if chosen == values.len() {
            values.push(value);
        }
        Some(OptionField { values, chosen, ..blank })
    }

    /// As `--flag=value`.
    pub(super) fn listed(&self, choices: &C, usual: &C) -> Option<String> {
        let value = (self.get)(choices);
        let is_shown = self.has_flag && self.blank.is_some() && (self.applies)(choices);
        (is_shown && (self.is_listed_when_usual || value != (self.get)(usual)))
            .then(|| format!("--{}={value}", self.flag))
    }

    pub(super) fn difference(&self, choices: &C, usual: &C) -> Option<String> {
        let in_words = self.in_words.as_ref()?;
        ((self.get)(choices) != (self.get)(usual)).then(|| in_words(choices))
    }
}
