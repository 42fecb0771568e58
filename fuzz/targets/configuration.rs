//! A fault names a line of the file, and whatever is accepted the engine accepts too.

#![no_main]

use std::path::Path;

use gambol::Configuration;
use gambol_engine::options::Options;

libfuzzer_sys::fuzz_target!(|text: &str| match Configuration::parse(text, Path::new("folder")) {
    Ok(Configuration { engine, by_side, .. }) => {
        let mut options = Options::new();
        for (name, value) in engine.iter().chain(by_side.iter().flatten()) {
            options.set(name, value).unwrap();
        }
    }
    Err(fault) => {
        let line: usize = fault.split_once(": ").unwrap().0.parse().unwrap();
        assert!((1..=text.split('\n').count()).contains(&line), "{fault}");
    }
});
