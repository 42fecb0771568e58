//! Measures how well the hanging pieces of the attack bytes agree with true exchange evaluation, over the positions of
//! some games: `cargo run --release --example hanging games.pgn`.

use gambol::{AttackBoard, PieceKind, Placement, Position, pgn};

/// For each piece that can be taken: the gain by the table and by playing the exchange out, in pawns.
fn gains(position: &Position) -> impl Iterator<Item = (i32, i32)> {
    let placement = Placement::from(position);
    let side = position.side_to_move();
    let [attackers, defenders] = [side, !side].map(|side| AttackBoard::new(&placement, side));
    placement.piece_list(!side).filter(|&(kind, _)| kind != PieceKind::King).filter_map(move |(kind, square)| {
        let captures = position.captures().into_iter().filter(|mv| mv.to() == square);
        let exact = captures.map(|mv| position.exchange_value(mv)).max()?.max(0) / 100;
        Some((attackers[square].gain(kind, defenders[square]).into(), exact))
    })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = std::fs::File::open(std::env::args().nth(1).ok_or("name a PGN file")?)?;
    let mut pieces = 0.0;
    let mut same_verdict = 0.0;
    let mut same_gain = 0.0;
    for game in pgn::Reader::new(file) {
        let mut game = game?.replay()?;
        while game.undo().is_some() {
            for (estimate, exact) in gains(game.position()) {
                pieces += 1.0;
                same_verdict += f64::from((estimate > 0) == (exact > 0));
                same_gain += f64::from(estimate == exact);
            }
        }
    }
    let verdicts = 100.0 * same_verdict / pieces;
    let gains = 100.0 * same_gain / pieces;
    println!(
        "{pieces} pieces under attack: {verdicts:.1}% rightly called hanging or safe, {gains:.1}% with the exact loss"
    );
    Ok(())
}
