//! What the program prints about itself.

use std::fmt::Write as _;
use std::io::{self, Write};

use gambol_engine::options::{Audience, Options};
use gambol_host::{Configuration, Flags};

use crate::play::GameFlags;

/// One manual page, with each command's options after the engine's own.
pub fn write_page(mut command: clap::Command, page: &mut Vec<u8>) -> io::Result<()> {
    command.build();
    clap_mangen::Man::new(command.clone()).render(page)?;
    write_commands(&command, "gambol", page)
}

fn write_commands(parent: &clap::Command, path: &str, page: &mut Vec<u8>) -> io::Result<()> {
    for command in parent.get_subcommands().filter(|command| command.get_name() != "help") {
        let path = format!("{path} {}", command.get_name());
        let is_shared = |flag: &clap::Arg| flag.get_help_heading() == Some(Flags::HEADING);
        let own_flags = command.clone().mut_args(|flag| if is_shared(&flag) { flag.hide(true) } else { flag });
        let manual = clap_mangen::Man::new(own_flags);
        let mut section = Vec::new();
        manual.render_description_section(&mut section)?;
        manual.render_options_section(&mut section)?;
        write!(page, ".SH \"{}\"\n{}", path.to_uppercase(), String::from_utf8_lossy(&section).replace(".SH ", ".SS "))?;
        write_commands(command, &path, page)?;
    }
    Ok(())
}

fn engine_options() -> Options {
    gambol::options().only_for(Audience::User)
}

/// A configuration file with every key, commented out.
pub fn configuration_template() -> String {
    let mut text = "# Gambol's configuration. Flags override it, and an interface overrides both.\n\
                    # Relative paths start from this file's folder. Each value shown is the default.\n"
        .to_owned();
    for (heading, options) in [("", engine_options()), ("\n[play]\n", GameFlags::options())] {
        text.push_str(heading);
        for (option, default) in options.iter() {
            let line = Configuration::line(option, default);
            let _ = write!(text, "\n# {}\n# It takes {}.\n#{line}\n", option.help(), option.kind());
        }
    }
    text + "\n# In `gambol play`, any of the engine's keys can differ by the side that it plays.\n[white]\n\n[black]\n"
}

/// The keys as the manual lists them.
pub fn option_tables() -> String {
    let table = |(heading, options): (&str, Options)| {
        let mut table = format!("## {heading}\n\n| Key | Takes | Default | Purpose |\n|---|---|---|---|\n");
        for (option, default) in options.iter() {
            let _ = writeln!(table, "| `{}` | {} | {default} | {} |", option.key(), option.kind(), option.help());
        }
        table
    };
    [(Flags::HEADING, engine_options()), (GameFlags::HEADING, GameFlags::options())].map(table).join("\n")
}
