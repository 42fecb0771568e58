//! `gambol play --print-move-tree`.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use gambol_board::{Color, Move, Notation, Position};
use gambol_engine::text::numbered;
use gambol_engine::{Event, Score, Session};

pub fn print(session: &mut Session, plies: u8, notation: Notation) -> anyhow::Result<ExitCode> {
    if let Some(Event::Trouble(cause)) = session.poll() {
        anyhow::bail!(cause);
    }
    let start = session.game().position().clone();
    let mut out = BufWriter::new(io::stdout().lock());
    walk(&start, &mut Vec::new(), plies, &mut |position, line| {
        let score = match position.count_moves() {
            0 if position.is_check() => Score::mated_in_plies(line.len() as u32),
            0 => Score::ZERO,
            _ => session.evaluate(position),
        };
        let for_white = if position.side_to_move() == Color::White { score } else { -score };
        writeln!(out, "{for_white:>7}  {}", numbered(&start, line.iter().copied(), notation))
    })?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn walk(
    position: &Position,
    line: &mut Vec<Move>,
    plies: u8,
    visit: &mut impl FnMut(&Position, &[Move]) -> io::Result<()>,
) -> io::Result<()> {
    if plies == 0 {
        return Ok(());
    }
    for mv in position.legal_moves() {
        let next = position.after(mv);
        line.push(mv);
        visit(&next, line)?;
        walk(&next, line, plies - 1, visit)?;
        line.pop();
    }
    Ok(())
}
