//! A fault names a line of the file, and whatever is accepted the engine accepts too.

#![no_main]

use std::path::Path;

use gambol_host::{Configuration, Error};

libfuzzer_sys::fuzz_target!(|text: &str| match Configuration::parse(
    text,
    Path::new("folder/file"),
    &gambol::options(),
    None
) {
    Ok(Configuration { engine, by_side, .. }) => {
        let mut options = gambol::options();
        for (name, value) in engine.iter().chain(by_side.iter().flatten()) {
            options.set(name, value).unwrap();
        }
    }
    Err(Error::Configuration { line, cause, .. }) => assert!((1..=text.split('\n').count()).contains(&line), "{cause}"),
    Err(other) => panic!("{other}"),
});
