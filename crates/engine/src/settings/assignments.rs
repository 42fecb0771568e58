//! Who has set which option to what, and the values that follow.
//!
//! Options are set in layers: a configuration file, then the flags, then an interface. An option may need another to
//! have a certain value, as `UCI_Elo` needs `UCI_LimitStrength`. Setting it then gives the other that value, unless the
//! same layer or a later one says otherwise.

use gambol_board::Color;

use crate::options::{Kind, Need, Options, Value};

struct Assignment {
    /// None stands for both sides.
    side: Option<Color>,
    option: usize,
    value: Value,
    layer: u32,
    /// Whether it may flip the switch that it needs.
    may_flip_switch: bool,
}

impl Assignment {
    fn holds_for(&self, side: Option<Color>, option: usize) -> bool {
        self.option == option && (self.side.is_none() || self.side == side)
    }
}

/// A later assignment hides an earlier, so withdrawing it leaves all as it was.
pub(crate) struct Assignments {
    defaults: Options,
    /// For each option, those that need it.
    dependants: Vec<Vec<usize>>,
    list: Vec<Assignment>,
    layer: u32,
    are_switches_held: bool,
}

impl Assignments {
    pub fn new(defaults: Options) -> Self {
        let mut dependants = vec![Vec::new(); defaults.iter().count()];
        for (dependant, (definition, _)) in defaults.iter().enumerate() {
            if let Some(need) = definition.need() {
                dependants[defaults.place_of(need.option)].push(dependant);
            }
        }
        Self { defaults, dependants, list: Vec::new(), layer: 0, are_switches_held: false }
    }

    pub fn push(&mut self, side: Option<Color>, option: usize, value: Value) {
        let may_flip_switch = !self.are_switches_held;
        self.list.push(Assignment { side, option, value, layer: self.layer, may_flip_switch });
    }

    pub const fn begin_layer(&mut self) {
        self.layer = self.layer.saturating_add(1);
    }

    pub const fn hold_switches(&mut self) {
        self.are_switches_held = true;
    }

    pub fn swap_sides(&mut self) {
        for assignment in &mut self.list {
            assignment.side = assignment.side.map(|side| !side);
        }
    }

    pub fn withdraw(&mut self, side: Option<Color>, option: usize) {
        if let Some(place) = self.latest_place(side, option) {
            self.list.remove(place);
        }
    }

    /// The latest assignment is there to stay, so those that it hides will never be needed.
    pub fn forget_hidden(&mut self, side: Option<Color>, option: usize) {
        let Some(place) = self.latest_place(side, option) else { return };
        let side = self.list[place].side;
        let is_hidden = |earlier: &mut Assignment| earlier.option == option && (side.is_none() || earlier.side == side);
        self.list.extract_if(..place, is_hidden).for_each(drop);
    }

    pub fn has(&self, side: Option<Color>, option: usize) -> bool {
        self.latest(side, option).is_some()
    }

    /// Whether any option has this text for any side.
    pub fn mention(&self, text: &str) -> bool {
        self.list.iter().any(|assignment| assignment.value.text() == text)
    }

    /// Gives each option its value for a side.
    pub fn resolve(&self, side: Option<Color>, options: &mut Options) {
        for option in 0..self.dependants.len() {
            options.replace(option, self.value(side, option).clone());
        }
    }

    /// Whether the option, or one that needs it, has been set for this side alone.
    pub fn is_own(&self, side: Color, option: usize) -> bool {
        let is_set = |option| self.latest(Some(side), option).is_some_and(|assignment| assignment.side.is_some());
        is_set(option) || self.dependants[option].iter().copied().any(is_set)
    }

    pub fn value(&self, side: Option<Color>, option: usize) -> &Value {
        let (definition, default) = self.defaults.at(option);
        let assigned = self.latest(side, option);
        let mut value = assigned.map_or(default, |assignment| &assignment.value);
        for (dependant, need) in self.needs(side, option) {
            let is_later = assigned.is_none_or(|assignment| assignment.layer < dependant.layer);
            let may_change = dependant.may_flip_switch || *definition.kind() != Kind::Switch;
            if is_later && may_change && !need.values.contains(value) {
                value = &need.values[0];
            }
        }
        value
    }

    /// A sentence for each option that is set in vain. What a later layer has overruled was meant to be.
    pub fn unmet_needs(&self, side: Option<Color>) -> Vec<String> {
        let mut remarks = Vec::new();
        for (option, (needed, _)) in self.defaults.iter().enumerate() {
            let value = self.value(side, option);
            let needs = self.needs(side, option);
            let bearing = needs.iter().map(|&(dependant, _)| dependant).chain(self.latest(side, option));
            let last_layer = bearing.map(|assignment| assignment.layer).max();
            for (dependant, need) in needs {
                let (definition, default) = self.defaults.at(dependant.option);
                let is_overruled = Some(dependant.layer) < last_layer;
                if dependant.value != *default && !need.values.contains(value) && !is_overruled {
                    remarks.push(format!("`{}` has no effect while `{}` is {value}", definition.key(), needed.key()));
                }
            }
        }
        remarks
    }

    /// The assignments that need this option, the latest layer last. An empty text needs nothing.
    fn needs(&self, side: Option<Color>, option: usize) -> Vec<(&Assignment, &Need)> {
        let mut needs = Vec::new();
        for &dependant in &self.dependants[option] {
            if let Some(assignment) = self.latest(side, dependant)
                && let Some(need) = self.defaults.at(dependant).0.need()
                && assignment.value != Value::Text(String::new())
            {
                needs.push((assignment, need));
            }
        }
        needs.sort_by_key(|(assignment, _)| assignment.layer);
        needs
    }

    fn latest(&self, side: Option<Color>, option: usize) -> Option<&Assignment> {
        self.latest_place(side, option).map(|place| &self.list[place])
    }

    fn latest_place(&self, side: Option<Color>, option: usize) -> Option<usize> {
        self.list.iter().rposition(|assignment| assignment.holds_for(side, option))
    }
}
