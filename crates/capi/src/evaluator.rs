//! Making an evaluator, and giving it weights or a network.

use std::ffi::{c_char, c_int, c_void};

use gambol_board::Position;
use gambol_eval::Rebel;
use gambol_nnue::{Network, Neural};
use gambol_traits::{Evaluation, PlayedMove, Score};

use crate::status::{BAD_ARGUMENT, BAD_WEIGHTS, Failure, LastError, or_default, required};
use crate::text;

#[derive(Debug)]
pub struct Evaluator {
    pub(crate) kind: Kind,
    pub(crate) last_error: LastError,
}

impl Evaluator {
    fn boxed(kind: impl FnOnce() -> Kind) -> Option<Box<Self>> {
        or_default(|| Some(Box::new(Self { kind: kind(), last_error: LastError::default() })))
    }
}

#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "the whole is boxed, and a second box would cost every call")]
pub(crate) enum Kind {
    Rebel(Rebel),
    Neural(Neural),
}

/// The same expression for either evaluator.
macro_rules! either {
    ($kind:expr, $evaluator:ident => $expression:expr) => {
        match $kind {
            Kind::Rebel($evaluator) => $expression,
            Kind::Neural($evaluator) => $expression,
        }
    };
}
pub(crate) use either;

impl gambol_traits::Evaluator for Kind {
    #[inline]
    fn evaluate(&mut self, position: &Position) -> Evaluation {
        either!(self, evaluator => evaluator.evaluate(position))
    }

    fn set_root(&mut self, root: &Position) -> u64 {
        either!(self, evaluator => evaluator.set_root(root))
    }

    #[inline]
    fn make_move(&mut self, played: PlayedMove) {
        either!(self, evaluator => evaluator.make_move(played));
    }

    #[inline]
    fn pop(&mut self) {
        either!(self, evaluator => evaluator.pop());
    }

    #[inline]
    fn allows_lazy_evaluation(&self) -> bool {
        either!(self, evaluator => evaluator.allows_lazy_evaluation())
    }

    #[inline]
    fn won_ending(&self) -> Option<Score> {
        either!(self, evaluator => evaluator.won_ending())
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_new() -> Option<Box<Evaluator>> {
    Evaluator::boxed(|| Kind::Rebel(Rebel::new()))
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_new_neural() -> Option<Box<Evaluator>> {
    Evaluator::boxed(|| Kind::Neural(Neural::new()))
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_clone(evaluator: Option<&Evaluator>) -> Option<Box<Evaluator>> {
    let original = evaluator?;
    Evaluator::boxed(|| original.kind.clone())
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_free(evaluator: Option<Box<Evaluator>>) {
    drop(evaluator);
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_last_error(evaluator: Option<&Evaluator>) -> *const c_char {
    evaluator.map_or(c"the evaluator is null".as_ptr(), |evaluator| evaluator.last_error.as_ptr())
}

fn replace(evaluator: Option<&mut Evaluator>, make: impl FnOnce() -> Result<Kind, Failure>) -> c_int {
    let Some(Evaluator { kind, last_error }) = evaluator else { return BAD_ARGUMENT };
    last_error.watch(|| {
        *kind = make()?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gambol_set_weights(evaluator: Option<&mut Evaluator>, text: *const c_char) -> c_int {
    replace(evaluator, || {
        // SAFETY: the header asks for a string.
        let text = required(unsafe { text::read(text) }, "text")?;
        let weights = text.parse().map_err(|cause| Failure::new(BAD_WEIGHTS, cause))?;
        Ok(Kind::Rebel(Rebel::with_weights(weights)))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gambol_set_network(
    evaluator: Option<&mut Evaluator>,
    file: *const c_void,
    length: usize,
) -> c_int {
    replace(evaluator, || {
        // SAFETY: the header asks for so many bytes.
        let bytes = (!file.is_null()).then(|| unsafe { std::slice::from_raw_parts(file.cast(), length) });
        let network =
            Network::from_bytes(required(bytes, "file")?).map_err(|cause| Failure::new(BAD_WEIGHTS, cause))?;
        Ok(Kind::Neural(Neural::with_network(network)))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gambol_load_network(evaluator: Option<&mut Evaluator>, path: *const c_char) -> c_int {
    replace(evaluator, || {
        // SAFETY: the header asks for a string.
        let path = required(unsafe { text::read_path(path) }, "path")?;
        let load = || Ok::<_, Box<dyn std::error::Error>>(Network::from_bytes(&std::fs::read(&path)?)?);
        let network = load().map_err(|cause| Failure::new(BAD_WEIGHTS, format!("{}: {cause}", path.display())))?;
        Ok(Kind::Neural(Neural::with_network(network)))
    })
}
