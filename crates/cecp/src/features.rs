//! The answer to `protover`.

use gambol_engine::options::{Audience, Definition, Kind, Value};
use gambol_engine::text::printable;
use gambol_engine::{Output, Session};

pub fn send(session: &Session, output: Output<'_>) {
    let name = printable(session.name()).replace('"', "'");
    output(&format!(r#"feature done=0 myname="{name}" variants="normal,fischerandom" egt="syzygy""#));
    output("feature ping=1 setboard=1 playother=1 usermove=1 san=0 time=1 draw=1 sigint=0 reuse=1 analyze=1 colors=0");
    output("feature nps=1 memory=1 smp=1 exclude=1 name=1 ics=1 pause=1 debug=1");
    for (definition, value) in session.options().iter().filter(|(definition, _)| definition.is_for(Audience::Cecp)) {
        output(&format!(r#"feature option="{} {}""#, definition.name().replace(' ', ""), control(definition, value)));
    }
    output("feature done=1");
}

fn control(definition: &Definition, value: &Value) -> String {
    // A value that would not survive the interfaces' splitting and unquoting is in force, but not shown.
    let is_plain = !value.text().contains(|c: char| c.is_whitespace() || c.is_control() || c == '"');
    let text = if is_plain && !value.text().ends_with('\\') { value.text() } else { "" };
    match definition.kind() {
        Kind::Switch => format!("-check {}", u8::from(value.is_on())),
        Kind::Number(range) => format!("-spin {value} {} {}", range.start(), range.end()),
        Kind::Choice(words) => {
            let marked = words.iter().map(|word| format!("{}{word}", if word == text { "*" } else { "" }));
            format!("-combo {}", marked.collect::<Vec<_>>().join(" /// "))
        }
        Kind::Button => "-button".to_owned(),
        Kind::File => format!("-file {text}"),
        Kind::Folders => format!("-path {text}"),
        _ => format!("-string {text}"),
    }
}
