//! CECP's handshake, in which the engine declares its features.

use std::time::Duration;

use super::Cecp;
use crate::Fault;
use crate::client::pipes::Pipes;
use crate::client::{EngineOption, Greeting, OptionKind, Stream, deadline_in};

/// The specification's time for further features, and what `done=0` makes of it.
const FEATURE_TIME: Duration = Duration::from_secs(2);
const LOADING_TIME: Duration = Duration::from_hours(1);

/// What an engine has declared. The default is version 1 of the protocol.
#[derive(Debug, Default)]
#[allow(clippy::struct_excessive_bools, reason = "they are the protocol's switches")]
pub(super) struct Features {
    pub ping: bool,
    pub setboard: bool,
    pub san: bool,
    pub usermove: bool,
    pub no_time: bool,
    pub no_reuse: bool,
    pub no_nps: bool,
    pub no_analyze: bool,
    /// Not declaring any claims them all.
    pub variants: Option<String>,
    /// The commands that stand in for options.
    pub commands: Vec<&'static str>,
    name: Option<String>,
    options: Vec<EngineOption>,
}

pub(in crate::client) fn greet(pipes: &mut Pipes, start_time: Duration) -> Result<Greeting, Fault> {
    pipes.send("xboard\nprotover 2");
    let mut features = Features::default();
    let mut deadline = deadline_in(start_time);
    let mut done = None;
    while done != Some(true) {
        let Some(line) = pipes.receive(deadline)? else {
            if done == Some(false) {
                return Err(Fault::Hang);
            }
            break;
        };
        if line.stream == Stream::Error {
            continue;
        }
        if let Some(pairs) = line.text.strip_prefix("feature ") {
            for (name, value) in read_pairs(pairs) {
                let is_accepted = features.declare(name, value);
                pipes.send(&format!("{} {name}", if is_accepted { "accepted" } else { "rejected" }));
                if name == "done" {
                    done = Some(value != "0");
                }
            }
            deadline = deadline_in(if done.is_some() { LOADING_TIME } else { FEATURE_TIME });
        } else if done.is_none()
            && super::lines::refusal(&line.text).is_some_and(|command| command.starts_with("protover"))
        {
            break;
        }
    }
    let name = features.name.take();
    let options = std::mem::take(&mut features.options);
    Ok(Greeting { name, options, dialect: Box::new(Cecp::new(features)) })
}

impl Features {
    /// Whether the feature is understood and honoured.
    fn declare(&mut self, name: &str, value: &str) -> bool {
        let is_on = value != "0";
        match name {
            "ping" => self.ping = is_on,
            "setboard" => self.setboard = is_on,
            "san" => self.san = is_on,
            "usermove" => self.usermove = is_on,
            "time" => self.no_time = !is_on,
            "reuse" => self.no_reuse = !is_on,
            "nps" => self.no_nps = !is_on,
            "analyze" => self.no_analyze = !is_on,
            "variants" => self.variants = Some(value.to_owned()),
            "myname" if !value.is_empty() => self.name = Some(value.to_owned()),
            "smp" if is_on => self.add_command("cores", OptionKind::Spin(1..=i32::MAX.into())),
            "memory" if is_on => self.add_command("memory", OptionKind::Spin(1..=i32::MAX.into())),
            "egt" => self.add_command("egtpath", OptionKind::String),
            "option" => {
                let Some(option) = read_option(value) else { return false };
                self.options.push(option);
            }
            // These offer commands that are never sent, or ask not to be sent them.
            "done" | "debug" | "smp" | "memory" | "draw" | "playother" | "exclude" | "pause" | "ics" | "name" => {}
            "sigint" | "sigterm" | "colors" => return !is_on,
            _ => return false,
        }
        true
    }

    fn add_command(&mut self, command: &'static str, kind: OptionKind) {
        self.commands.push(command);
        self.options.push(EngineOption::new(command, kind, ""));
    }
}

/// The pairs of `a=1 b="two words"`.
fn read_pairs(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let (name, rest) = text.split_once('=')?;
        let (end, rest) = rest.strip_prefix('"').map_or((' ', rest), |quoted| ('"', quoted));
        let (value, rest) = rest.split_once(end).unwrap_or((rest, ""));
        text = rest;
        Some((name.split_whitespace().next_back()?, value))
    })
}

/// An option such as `Resign Threshold -spin 800 200 1200`.
fn read_option(text: &str) -> Option<EngineOption> {
    text.match_indices(" -").find_map(|(place, _)| {
        let rest = &text[place + 2..];
        let (kind, details) = rest.split_once(' ').unwrap_or((rest, ""));
        let details = details.trim();
        let option = |kind, default| Some(EngineOption::new(text[..place].trim(), kind, default));
        match kind {
            "check" => option(OptionKind::Check, if details == "1" { "true" } else { "false" }),
            "spin" | "slider" => {
                let [default, least, most] = details.split_whitespace().collect::<Vec<_>>()[..] else { return None };
                option(OptionKind::Spin(least.parse().ok()?..=most.parse().ok()?), default)
            }
            "combo" => {
                let words = || details.split("///").map(str::trim);
                let default = words().find_map(|word| word.strip_prefix('*')).or_else(|| words().next())?;
                option(
                    OptionKind::Combo(words().map(|word| word.trim_start_matches('*').to_owned()).collect()),
                    default,
                )
            }
            "button" | "save" | "reset" => option(OptionKind::Button, ""),
            "string" | "file" | "path" => option(OptionKind::String, details),
            _ => None,
        }
    })
}

#[test]
fn features_and_options_are_read() {
    let pairs: Vec<_> = read_pairs(r#"ping=1  myname="A setboard=1 B" done=0"#).collect();
    assert_eq!(pairs, [("ping", "1"), ("myname", "A setboard=1 B"), ("done", "0")]);
    let margin = EngineOption::new("Multi-PV - Margin", OptionKind::Spin(-9..=9), "0");
    assert_eq!(read_option("Multi-PV - Margin -spin 0 -9 9"), Some(margin));
    let style = EngineOption::new("Style", OptionKind::Combo(vec!["calm".into(), "very wild".into()]), "very wild");
    assert_eq!(read_option("Style -combo calm /// *very wild"), Some(style));
    assert_eq!(read_option("Style -dial 3"), None);
}
