//! What a session's options have been set to, for both sides or for one, and what has yet to be acted on.

mod assignments;
mod files;

use std::collections::VecDeque;

use gambol_board::Color;

pub(crate) use self::assignments::Assignments;
pub(crate) use self::files::LoadedFiles;
use crate::options::{Definition, Kind, OptionError, Options, Value};

/// What must be done when an option has a new value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effect {
    /// Nothing: the value is read when it is needed.
    None,
    Hash,
    ClearHash,
    Threads,
    Parameters,
    Tables,
    ProbeLimit,
    Book,
    Handicap,
    Seed,
    Study,
    Opponent,
    /// The embedder's option of this number is given the value.
    Own(usize),
    /// The embedder's option of this number is given the contents of the file that it names.
    OwnFile(usize),
}

impl Effect {
    /// Whether other machines that search along must do the same.
    pub const fn bears_on_search(self) -> bool {
        use Effect::{Hash, Own, OwnFile, Parameters, ProbeLimit, Tables, Threads};
        matches!(self, Hash | Threads | Parameters | Tables | ProbeLimit | Own(_) | OwnFile(_))
    }
}

/// An option whose value is to be acted on. It must then be [accepted](Settings::accept) or
/// [withdrawn](Settings::withdraw).
#[derive(Clone, Copy)]
pub(crate) struct Change {
    pub option: usize,
    pub effect: Effect,
    /// Whether it was set just now, and did not merely come back with a side.
    pub is_fresh: bool,
}

/// An option is known here by its place in the list.
pub(crate) struct Settings {
    effects: Vec<Effect>,
    assignments: Assignments,
    /// The side that the engine is playing.
    side: Option<Color>,
    /// The values for both sides.
    shared: Options,
    /// The values for `side`.
    current: Options,
    /// What was last acted on.
    in_force: Vec<Option<Value>>,
    just_set: VecDeque<usize>,
}

impl Settings {
    pub fn new(options: Vec<(Definition, Effect)>) -> Self {
        let in_force = options.iter().map(|(definition, effect)| match effect {
            // The backend has yet to hear of these.
            Effect::Hash | Effect::Threads => None,
            _ => Some(definition.default_value().clone()),
        });
        let in_force = in_force.collect();
        let (definitions, effects): (Vec<_>, Vec<_>) = options.into_iter().unzip();
        let defaults = Options::from_iter(definitions);
        Self {
            effects,
            assignments: Assignments::new(defaults.clone()),
            side: None,
            shared: defaults.clone(),
            current: defaults,
            in_force,
            just_set: VecDeque::new(),
        }
    }

    pub const fn shared(&self) -> &Options {
        &self.shared
    }

    pub const fn current(&self) -> &Options {
        &self.current
    }

    pub fn for_side(&self, side: Color) -> Options {
        let mut options = self.shared.clone();
        self.assignments.resolve(Some(side), &mut options);
        options
    }

    pub const fn assignments(&self) -> &Assignments {
        &self.assignments
    }

    /// Tells whether there is something to act on.
    pub fn set(&mut self, side: Option<Color>, name: &str, text: &str) -> Result<bool, OptionError> {
        let option = self.shared.find(name)?;
        let value = self.shared.at(option).0.parse(text)?;
        self.reassign(|assignments| assignments.push(side, option, value));
        if !self.just_set.contains(&option) {
            self.just_set.push_back(option);
        }
        Ok(self.acts_again(option) || self.first_outdated().is_some())
    }

    /// Changes the assignments, and works the values out anew.
    pub fn reassign(&mut self, change: impl FnOnce(&mut Assignments)) {
        change(&mut self.assignments);
        self.assignments.resolve(None, &mut self.shared);
        self.assignments.resolve(self.side, &mut self.current);
    }

    pub fn take_side(&mut self, side: Option<Color>) {
        if side != self.side {
            self.side = side;
            self.assignments.resolve(side, &mut self.current);
        }
    }

    /// First those that have just been set, in that order.
    pub fn next_change(&mut self) -> Option<Change> {
        while let Some(option) = self.just_set.pop_front() {
            if self.is_outdated(option) || self.acts_again(option) {
                return Some(Change { option, effect: self.effects[option], is_fresh: true });
            }
            self.accept(option);
        }
        let option = self.first_outdated()?;
        Some(Change { option, effect: self.effects[option], is_fresh: false })
    }

    pub fn accept(&mut self, option: usize) {
        self.in_force[option] = Some(self.current.at(option).1.clone());
        self.assignments.forget_hidden(self.side, option);
    }

    /// Takes back the value that could not be acted on.
    pub fn withdraw(&mut self, option: usize) {
        let side = self.side;
        if self.assignments.has(side, option) {
            self.reassign(|assignments| assignments.withdraw(side, option));
        } else {
            // A default that fails leaves nothing to return to.
            self.accept(option);
        }
    }

    /// Pressing a button always acts, and naming the same file again reads it again.
    fn acts_again(&self, option: usize) -> bool {
        let (definition, value) = self.current.at(option);
        match definition.kind() {
            Kind::Button => true,
            Kind::File => !value.text().is_empty(),
            _ => false,
        }
    }

    fn is_outdated(&self, option: usize) -> bool {
        self.in_force[option].as_ref() != Some(self.current.at(option).1)
    }

    fn first_outdated(&self) -> Option<usize> {
        (0..self.effects.len()).find(|&option| self.is_outdated(option))
    }
}
