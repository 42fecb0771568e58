//! What the options have been set to, for both sides or for one, and what has yet to be acted on.

use std::collections::VecDeque;

use gambol_board::Color;

use super::registry::{Effect, Settings};
use crate::options::{Definition, Kind, OptionError, Options, Value};

/// One setting of one option. A later choice hides an earlier, so withdrawing it leaves all as it was.
struct Choice {
    side: Option<Color>,
    index: usize,
    value: Value,
}

/// An option whose value is to be acted on.
#[derive(Clone, Copy)]
pub(crate) struct Change {
    pub index: usize,
    /// Whether it was set just now, and did not merely come back with a side.
    pub is_fresh: bool,
}

pub(crate) struct Choices {
    effects: Vec<Option<Effect>>,
    made: Vec<Choice>,
    /// While the first option is not empty, the second has this value unless it is set.
    implication: Option<(usize, usize, Value)>,
    side: Option<Color>,
    shared: Options,
    /// With those of `side`, and the same typed.
    wanted: Options,
    settings: Settings,
    /// What was last acted on. The backend has yet to hear of `Hash` and `Threads` at first.
    in_force: Vec<Option<Value>>,
    fresh: VecDeque<usize>,
}

impl Choices {
    pub fn new(options: Vec<(Definition, Option<Effect>)>, implication: Option<[&str; 3]>) -> Self {
        let (definitions, effects): (Vec<_>, Vec<_>) = options.into_iter().unzip();
        let shared = Options::from_iter(definitions);
        let implication = implication.and_then(|[cause, option, value]| {
            Some((shared.find(cause).ok()?, shared.find(option).ok()?, Value::Text(value.to_owned())))
        });
        let in_force = shared.iter().zip(&effects).map(|((_, default), effect)| match effect {
            Some(Effect::Hash | Effect::Threads) => None,
            _ => Some(default.clone()),
        });
        Self {
            in_force: in_force.collect(),
            effects,
            made: Vec::new(),
            implication,
            side: None,
            settings: Settings::read(&shared),
            wanted: shared.clone(),
            shared,
            fresh: VecDeque::new(),
        }
    }

    pub const fn shared(&self) -> &Options {
        &self.shared
    }

    /// For the side that the engine is playing.
    pub const fn wanted(&self) -> &Options {
        &self.wanted
    }

    pub const fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn settings_for(&self, side: Color) -> Settings {
        let mut options = self.shared.clone();
        (0..self.effects.len()).for_each(|index| options.put(index, self.value(Some(side), index).clone()));
        Settings::read(&options)
    }

    pub fn effect(&self, index: usize) -> Option<Effect> {
        self.effects[index].clone()
    }

    /// The options that have been set for this side alone.
    pub fn own(&self, side: Color) -> impl Iterator<Item = (&Definition, &Value)> {
        let choices = (0..self.effects.len()).filter_map(move |index| self.latest(Some(side), index));
        choices
            .map(|place| &self.made[place])
            .filter(|choice| choice.side.is_some())
            .map(|choice| (&self.shared.at(choice.index).0, &choice.value))
    }

    /// Tells whether there is something to act on.
    pub fn set(&mut self, side: Option<Color>, name: &str, text: &str) -> Result<bool, OptionError> {
        let index = self.shared.find(name)?;
        self.made.push(Choice { side, index, value: self.shared.at(index).0.parse(text)? });
        self.resolve();
        if !self.fresh.contains(&index) {
            self.fresh.push_back(index);
        }
        Ok(self.is_due(index) || self.acts_again(index))
    }

    /// Whether an option names this text for any side.
    pub fn names(&self, index: usize, text: &str) -> bool {
        self.made.iter().any(|choice| choice.index == index && choice.value.text() == text)
    }

    pub fn take_side(&mut self, side: Option<Color>) {
        if std::mem::replace(&mut self.side, side) != side {
            self.resolve();
        }
    }

    pub fn swap_sides(&mut self) {
        self.made.iter_mut().for_each(|choice| choice.side = choice.side.map(|side| !side));
        self.resolve();
    }

    /// It must then be [accepted](Self::accept) or [withdrawn](Self::withdraw).
    pub fn next_change(&mut self) -> Option<Change> {
        while let Some(index) = self.fresh.pop_front() {
            if self.is_due(index) || self.acts_again(index) {
                return Some(Change { index, is_fresh: true });
            }
            self.accept(index);
        }
        (0..self.effects.len()).find(|&index| self.is_due(index)).map(|index| Change { index, is_fresh: false })
    }

    pub fn accept(&mut self, index: usize) {
        self.in_force[index] = Some(self.wanted.at(index).1.clone());
        if let Some(latest) = self.latest(self.side, index) {
            let (side, mut places) = (self.made[latest].side, 0..);
            let is_hidden = |choice: &Choice| choice.index == index && (side.is_none() || choice.side == side);
            self.made.retain(|choice| places.next() >= Some(latest) || !is_hidden(choice));
        }
    }

    /// Takes back the choice that could not be acted on.
    pub fn withdraw(&mut self, index: usize) {
        match self.latest(self.side, index) {
            Some(latest) => drop(self.made.remove(latest)),
            // A default that fails leaves nothing to return to.
            None => self.accept(index),
        }
        self.resolve();
    }

    /// Naming the same file again reads it again.
    fn acts_again(&self, index: usize) -> bool {
        let (definition, value) = self.wanted.at(index);
        *definition.kind() == Kind::Button || *definition.kind() == Kind::File && !value.text().is_empty()
    }

    fn is_due(&self, index: usize) -> bool {
        self.in_force[index].as_ref() != Some(&self.wanted.at(index).1)
    }

    /// The place of the choice that holds for a side.
    fn latest(&self, side: Option<Color>, index: usize) -> Option<usize> {
        self.made.iter().rposition(|choice| choice.index == index && (choice.side.is_none() || choice.side == side))
    }

    fn value(&self, side: Option<Color>, index: usize) -> &Value {
        match (self.latest(side, index), &self.implication) {
            (Some(latest), _) => &self.made[latest].value,
            (None, Some((cause, option, value))) if *option == index && !self.value(side, *cause).text().is_empty() => {
                value
            }
            (None, _) => self.shared.at(index).0.default_value(),
        }
    }

    fn resolve(&mut self) {
        for index in 0..self.effects.len() {
            self.shared.put(index, self.value(None, index).clone());
            self.wanted.put(index, self.value(self.side, index).clone());
        }
        self.settings = Settings::read(&self.wanted);
    }
}
