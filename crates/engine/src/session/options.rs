//! Setting options.

use std::fmt::Display;

use gambol_board::Color;
use gambol_search::Parameters;

use super::Session;
use super::search::Purpose;
use crate::Event;
use crate::options::{
    DESIRE, Definition, Desire, Key, MARGIN, OPPONENT, OptionError, Options, STUDY_FILE, SYZYGY_PATH,
    SYZYGY_PROBE_LIMIT, Value,
};
use crate::policy::Handicap;
use crate::settings::Assignments;

impl Session {
    /// The options and their values, but for those that are [set for one side](Self::set_options).
    pub const fn options(&self) -> &Options {
        self.settings.shared()
    }

    /// Sets an option. Memory is taken and files are read when the session is next used between searches; if that
    /// fails, an [`Event::Trouble`] says why and the old value returns. Pondering and analysis start afresh.
    ///
    /// # Errors
    /// If this engine lacks the option, or the value is out of range.
    pub fn set<T: Display>(&mut self, key: Key<T>, value: T) -> Result<(), OptionError> {
        self.set_option(key.name(), &value.to_string())
    }

    /// As [`set`](Self::set), for a name and a value that a protocol has read.
    ///
    /// # Errors
    /// If there is no such option or it does not take the value.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        self.assign(None, name, value)
    }

    /// As [`set_option`](Self::set_option), but stops any search and acts at once.
    ///
    /// # Errors
    /// Also if the value cannot be acted on. The old value then stays.
    pub fn apply_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        self.options().definition(name)?.parse(value)?;
        self.cancel();
        self.settle_options();
        self.set_option(name, value)?;
        self.apply_options()
    }

    /// Acts now on the options that have been set, unless a search is using the old ones.
    ///
    /// # Errors
    /// For the first value that cannot be acted on; any other is an [`Event::Trouble`]. The old values then stay.
    pub fn apply_options(&mut self) -> Result<(), OptionError> {
        let mut refusals = self.act_on_changes().into_iter();
        let first = refusals.next();
        self.events.extend(refusals.map(|refusal| Event::Trouble(refusal.to_string())));
        first.map_or(Ok(()), Err)
    }

    /// Sets options that were given together, as by a file or by flags: for both sides, or for when the engine plays
    /// one side, until they are set for both.
    ///
    /// They overrule what was set before, and so does whatever they [need](Definition::needing): `UCI_Elo` turns
    /// `UCI_LimitStrength` on, unless the same call turns it off.
    ///
    /// # Errors
    /// As [`set_option`](Self::set_option). Nothing has changed then.
    pub fn set_options(
        &mut self,
        side: Option<Color>,
        choices: &[(impl AsRef<str>, impl AsRef<str>)],
    ) -> Result<(), OptionError> {
        for (name, value) in choices {
            self.options().definition(name.as_ref())?.parse(value.as_ref())?;
        }
        self.settings.reassign(Assignments::begin_layer);
        for (name, value) in choices {
            self.assign(side, name.as_ref(), value.as_ref())?;
        }
        self.settings.reassign(Assignments::begin_layer);
        Ok(())
    }

    /// From now on a switch changes only when it is set itself. An interface shows each switch to its user, and sends
    /// `UCI_Elo` whether or not the strength is to be limited.
    pub fn hold_switches(&mut self) {
        self.settings.reassign(Assignments::hold_switches);
    }

    /// A sentence for each option that is set but can have no effect, with the reason. Each is given once. Ask when the
    /// options are complete, as before a search.
    pub fn take_remarks(&mut self) -> Vec<String> {
        self.settle_options();
        let mut remarks = Vec::new();
        for side in Color::ALL {
            remarks.extend(self.settings.assignments().unmet_needs(Some(side)));
        }
        remarks.extend(self.remark_on_margin());
        remarks.extend(self.remark_on_probe_limit());
        remarks.extend(self.remark_on_study());
        remarks.retain(|remark| self.remarks_made.insert(remark.clone()));
        remarks
    }

    fn remark_on_margin(&self) -> Option<String> {
        let sides = Color::ALL.map(|side| self.settings.for_side(side));
        let is_set = sides.iter().any(|options| !options.is_default(MARGIN));
        let has_use = |options: &Options| options.get(DESIRE) != Desire::None || !options.get(STUDY_FILE).is_empty();
        let is_idle = is_set && !sides.iter().any(has_use);
        is_idle.then(|| "`margin` has no effect without a `desire` or a `study-file`".to_owned())
    }

    fn remark_on_probe_limit(&self) -> Option<String> {
        let sides = Color::ALL.map(|side| self.settings.for_side(side));
        let is_set = sides.iter().any(|options| !options.is_default(SYZYGY_PROBE_LIMIT));
        let is_idle = is_set && sides.iter().all(|options| options.is_default(SYZYGY_PATH));
        // Whoever sets it to 0 wants no tables.
        let wants_tables = sides.iter().any(|options| options.get(SYZYGY_PROBE_LIMIT) > 0);
        (is_idle && wants_tables).then(|| "`syzygy-probe-limit` has no effect without a `syzygy-path`".to_owned())
    }

    fn remark_on_study(&self) -> Option<String> {
        let opponent = self.settings.current().get(OPPONENT);
        if self.policy.archive.is_none() || self.policy.knows_opponent() {
            None
        } else if opponent.is_empty() {
            Some("`study-file` has no effect until the `opponent` is named".to_owned())
        } else {
            Some(format!("`study-file` has no game of {opponent}"))
        }
    }

    /// The options that have been set for this side alone.
    pub fn options_for(&self, side: Color) -> impl Iterator<Item = (&Definition, &Value)> {
        let assignments = self.settings.assignments();
        let own = self.options().iter().enumerate().filter(move |&(option, _)| assignments.is_own(side, option));
        own.map(move |(option, (definition, _))| (definition, assignments.value(Some(side), option)))
    }

    /// Gives White the options of Black, and Black those of White.
    pub fn swap_options(&mut self) {
        self.settings.reassign(Assignments::swap_sides);
    }

    /// The rating at which the engine plays this side, if its strength is limited by `UCI_Elo` or a level.
    pub fn rating(&self, side: Color) -> Option<u32> {
        Handicap::of(&self.settings.for_side(side)).map(Handicap::rating)
    }

    /// The switches and margins that the preset `default` stands for, if the search is Gambol's.
    pub const fn parameters(&self) -> Option<&Parameters> {
        self.thinker.parameters.as_ref()
    }

    /// Replaces those, and drops any search.
    pub fn set_parameters(&mut self, parameters: Parameters) {
        self.cancel();
        self.thinker.parameters = Some(parameters);
        if let Err(error) = self.thinker.use_parameters(self.settings.current()) {
            self.events.push_back(Event::Trouble(error.to_string()));
        }
    }

    fn assign(&mut self, side: Option<Color>, name: &str, value: &str) -> Result<(), OptionError> {
        let is_changed = self.settings.set(side, name, value)?;
        if is_changed && matches!(self.purpose(), Some(Purpose::Ponder(_) | Purpose::Analysis)) {
            self.cancel();
        }
        Ok(())
    }
}
