//! Setting up the engine from flags.

mod flags;

use gambol_engine::Session;

use self::flags::Flags;

#[derive(Debug, clap::Args)]
pub struct Settings {
    #[command(flatten)]
    flags: Flags,
}

impl Settings {
    /// An engine with these settings.
    pub fn session(&self) -> anyhow::Result<Session> {
        let mut session = Session::new();
        for (name, value) in self.flags.iter() {
            session.set_option(name, value)?;
        }
        Ok(session)
    }
}
