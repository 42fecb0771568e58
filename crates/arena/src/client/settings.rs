//! Setting an engine's options, and hearing whether it has taken them.

use std::path;

use gambol_engine::text::{excerpt, printable};

use super::options::{is_complaint, is_multi_pv};
use super::{EngineOption, OptionKind, Process};
use crate::Fault;

impl Process {
    /// Sets an option, whose name may be in any letter case, and waits until the engine has acted on it.
    ///
    /// # Errors
    /// [`Fault::Setup`], if the engine's declarations do not allow it, or the engine complains or fails.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Fault> {
        if self.needs_restart {
            self.restart()?;
        }
        let (option, value) = self.send_option(name, value)?;
        if is_multi_pv(&option) {
            self.variations = None;
        }
        self.settings.retain(|(earlier, _)| earlier.name != option.name);
        if option.kind != OptionKind::Button {
            self.settings.push((option, value));
        }
        Ok(())
    }

    pub(super) fn ask_for_variations(&mut self, count: Option<u32>) -> Result<(), Fault> {
        if count == self.variations {
            return Ok(());
        }
        match (self.options.iter().find(|option| is_multi_pv(option)).cloned(), count) {
            (Some(option), Some(count)) => drop(self.send_option(&option.name, &count.to_string())?),
            (Some(option), None) => {
                let setting = self.settings.iter().find(|(own, _)| is_multi_pv(own)).map(|(_, value)| value.clone());
                self.send_option(&option.name, &setting.unwrap_or(option.default))?;
            }
            (None, None | Some(1)) => {}
            (None, Some(_)) => return Err(Fault::Setup(format!("{} gives only one variation", self.name))),
        }
        self.variations = count;
        Ok(())
    }

    fn send_option(&mut self, name: &str, value: &str) -> Result<(EngineOption, String), Fault> {
        let option = self.options.iter().find(|option| option.name.eq_ignore_ascii_case(name)).cloned();
        let option = option.ok_or_else(|| Fault::Setup(format!("{} has no option `{}`", self.name, excerpt(name))))?;
        let value = option.check(value).map_err(|cause| Fault::Setup(format!("{}: {cause}", self.name)))?;
        let said = self.exchange_option(&option, &value).map_err(|fault| {
            self.needs_restart = true;
            let words = self.pipes.explain(&fault);
            refusal(&self.name, &option, &value, &words)
        })?;
        match said.iter().find(|line| is_complaint(line, &option.name, &value)) {
            Some(complaint) if !self.launch.is_lenient => Err(refusal(&self.name, &option, &value, complaint)),
            _ => Ok((option, value)),
        }
    }

    /// What the engine says to an option.
    fn exchange_option(&mut self, option: &EngineOption, value: &str) -> Result<Vec<String>, Fault> {
        // What it said before is not about this option.
        self.synchronise()?;
        let command = self.dialect.set_option(option, value);
        self.pipes.send(&command);
        let mut said = self.synchronise()?;
        // A file may be complained of on standard error, which is not in step with the output.
        if option.kind == OptionKind::String && value.parse::<f64>().is_err() {
            said.extend(self.listen_a_moment()?);
        }
        Ok(said)
    }

    /// Some engines open their files only when they begin a game or a search.
    pub(super) fn check_late_complaint(&self, line: &str) -> Result<(), Fault> {
        if self.launch.is_lenient || self.settings.is_empty() || !is_complaint(line, "", "") {
            return Ok(());
        }
        let squeezed = |text: &str| text.replace([' ', '-', '_'], "").to_lowercase();
        for (option, value) in &self.settings {
            let file = value.rsplit(path::is_separator).next().unwrap_or_default();
            let names_file = option.kind == OptionKind::String && file.len() > 2 && line.contains(file);
            let is_about_it = names_file || squeezed(line).contains(&squeezed(&option.name));
            if is_about_it && is_complaint(line, &option.name, value) {
                return Err(refusal("it", option, value, line));
            }
        }
        Ok(())
    }
}

fn refusal(engine: &str, option: &EngineOption, value: &str, words: &str) -> Fault {
    let words: String = words.trim_start_matches("info string ").chars().take(300).collect();
    Fault::Setup(printable(&format!("{engine} does not accept {}={value}: {words}", option.name)))
}
