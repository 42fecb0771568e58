//! Uses the array-only generator and the transposition table, and nothing else of Gambol's, to find a mate.

use gambol::tt::{Bound, Entry, Table};
use gambol::{Move, Position, mailbox};

/// The first move of a mate in at most so many moves.
fn mating_move(position: &Position, moves: u8, table: &Table) -> Option<Move> {
    if let Some(entry) = table.probe(position.key()).filter(|entry| entry.depth() == moves) {
        return (entry.score() > 0).then(|| Move::from_bits(entry.best_move()));
    }
    let is_lost = |defender: &Position| match mailbox::legal_moves(defender) {
        replies if replies.is_empty() => defender.is_check(),
        replies => moves > 1 && replies.iter().all(|&mv| mating_move(&defender.after(mv), moves - 1, table).is_some()),
    };
    let found = mailbox::legal_moves(position).into_iter().find(|&mv| is_lost(&position.after(mv)));
    let entry = Entry::new(moves, Bound::Exact, found.is_some().into());
    table.store(position.key(), entry.with_move(found.unwrap_or(Move::NULL).bits()));
    found
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let position: Position = "8/7k/8/8/8/8/R7/1R2K3 w".parse()?;
    let table = Table::new(16)?;
    let (moves, mv) =
        (1..=5).find_map(|moves| Some((moves, mating_move(&position, moves, &table)?))).ok_or("no mate")?;
    println!("{} mates in {moves}", position.san(mv));
    Ok(())
}
