//! The state of a training, from which it resumes.
//!
//! The file is a line that names the format, a line of JSON with the plan and the rounds, the model's state as
//! little-endian floats, and a CRC-32 of all that.

use std::io;

use serde::{Deserialize, Serialize};

use super::{Plan, Round};
use crate::error::invalid;
use crate::model::Model;

const MARK: &[u8] = b"gambol-checkpoint 1\n";

#[derive(Serialize, Deserialize)]
struct Summary {
    plan: Plan,
    rounds: Vec<Round>,
}

pub fn encode(plan: &Plan, rounds: &[Round], model: &mut Model) -> io::Result<Vec<u8>> {
    let summary = serde_json::to_vec(&Summary { plan: plan.clone(), rounds: rounds.to_vec() })?;
    let mut file = [MARK, &summary, b"\n"].concat();
    model.state().for_each(|floats| file.extend(floats.iter().flat_map(|float| float.to_le_bytes())));
    file.extend(crc32fast::hash(&file).to_le_bytes());
    Ok(file)
}

/// Restores the model, and gives the rounds so far.
pub fn decode(file: &[u8], plan: &Plan, model: &mut Model) -> io::Result<Vec<Round>> {
    let damaged = || invalid("the checkpoint is damaged, or in a later format; delete it to begin afresh");
    let (contents, checksum) = file.split_last_chunk().ok_or_else(damaged)?;
    let rest = contents.strip_prefix(MARK).filter(|_| crc32fast::hash(contents).to_le_bytes() == *checksum);
    let mut parts = rest.ok_or_else(damaged)?.splitn(2, |&byte| byte == b'\n');
    let summary: Summary = serde_json::from_slice(parts.next().unwrap_or_default()).map_err(|_| damaged())?;
    if summary.plan != *plan {
        let theirs = serde_json::to_string(&summary.plan)?;
        return Err(invalid(format!("it belongs to another plan, {theirs}; repeat that, or name another output")));
    }
    let mut floats = parts.next().unwrap_or_default().as_chunks().0.iter().copied().map(f32::from_le_bytes);
    for float in model.state().flatten() {
        *float = floats.next().ok_or_else(damaged)?;
    }
    Ok(summary.rounds)
}
