//! The state of a training, from which it resumes.
//!
//! The file is a line that names the format, a line with the job, a line of JSON with the rounds, the model's state as
//! little-endian floats, the best network so far, and a CRC-32 of all that.

use std::io;

use gambol_files::{Job, Output};

use super::Round;
use crate::Error;
use crate::error::{in_file, invalid};
use crate::model::Model;

const MARK: &str = "gambol-checkpoint 2";

#[derive(Default)]
pub struct Progress {
    pub rounds: Vec<Round>,
    /// Its file.
    pub best_network: Vec<u8>,
}

impl Progress {
    pub fn samples(&self) -> u64 {
        self.rounds.last().map_or(0, |round| round.samples)
    }
}

pub fn save(checkpoint: &Output, job: &Job, progress: &Progress, model: &mut Model) -> Result<(), Error> {
    Ok(checkpoint.write_with(|file| {
        let mut checksum = crc32fast::Hasher::new();
        let mut write = |bytes: &[u8]| {
            checksum.update(bytes);
            file.write_all(bytes)
        };
        write(format!("{MARK}\n{job}\n{}\n", serde_json::to_string(&progress.rounds)?).as_bytes())?;
        model.visit_state(|floats| {
            write(floats.iter().map(|float| float.to_le_bytes()).collect::<Vec<_>>().as_flattened())
        })?;
        write(&progress.best_network)?;
        file.write_all(&checksum.finalize().to_le_bytes())
    })?)
}

/// Restores the model, unless the job is to begin afresh.
pub fn restore(checkpoint: &Output, job: &Job, model: &mut Model) -> Result<Option<Progress>, Error> {
    let Some(file) = checkpoint.read()? else { return Ok(None) };
    let (earlier, rounds, mut rest) = match split(&file) {
        Some(parts) => parts,
        None if checkpoint.destination().is_forced() => return Ok(None),
        None => return Err(in_file(checkpoint.path())(damaged())),
    };
    if !job.resumes(&earlier, checkpoint.destination())? {
        return Ok(None);
    }
    let restore = |floats: &mut [f32]| {
        let bytes = rest.split_off(..size_of_val(floats)).ok_or_else(damaged)?;
        floats.iter_mut().zip(bytes.as_chunks().0).for_each(|(float, &bytes)| *float = f32::from_le_bytes(bytes));
        Ok(())
    };
    model.visit_state(restore).map_err(in_file(checkpoint.path()))?;
    Ok(Some(Progress { rounds, best_network: rest.to_vec() }))
}

/// The job, the rounds and the rest of a sound file.
fn split(file: &[u8]) -> Option<(Job, Vec<Round>, &[u8])> {
    let (contents, checksum) = file.split_last_chunk()?;
    let mut parts = contents.splitn(4, |&byte| byte == b'\n');
    if parts.next()? != MARK.as_bytes() || crc32fast::hash(contents).to_le_bytes() != *checksum {
        return None;
    }
    let job = str::from_utf8(parts.next()?).ok()?.parse().ok()?;
    Some((job, serde_json::from_slice(parts.next()?).ok()?, parts.next()?))
}

fn damaged() -> io::Error {
    invalid("the checkpoint is damaged, or from another release; delete it to begin afresh")
}
