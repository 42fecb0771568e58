//! Criterion benchmarks of each library: `cargo bench`, or `cargo bench -- board` for one group.
//!
//! The inputs are games played from a fixed seed, so no data file is needed. Throughput counts positions or moves.

#![allow(missing_docs, reason = "criterion's macros make public items")]

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use gambol_board::{Color, Game, Move, PieceKind, Position, Square, mailbox};
use gambol_eval::{AttackBoard, Placement, Rebel};
use gambol_formats::book::{Book, Builder};
use gambol_formats::pgn;
use gambol_search::{Limits, Searcher};
use gambol_traits::Evaluator;
use gambol_tt::{Bound, Entry, Table};

/// Games of random moves that lose no material, which keeps the positions like real ones.
fn games() -> Vec<Game> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut play = || {
        let mut game = Game::default();
        for _ in 0..80 {
            let mut moves = game.position().legal_moves();
            moves.retain(|mv| game.position().exchange_at_least(mv, 0));
            random.choice(moves).into_iter().for_each(|mv| game.play(mv).expect("it is legal"));
        }
        game
    };
    (0..25).map(|_| play()).collect()
}

/// Each position of the games with the move played in it.
fn turns() -> Vec<(Position, Move)> {
    let replay = |game: Game| {
        let step = |position: &mut Position, mv| Some((std::mem::replace(position, position.after(mv)), mv));
        game.moves().scan(game.start().clone(), step).collect::<Vec<_>>()
    };
    games().into_iter().flat_map(replay).collect()
}

fn over<T, R>(criterion: &mut Criterion, name: &str, items: &[T], mut work: impl FnMut(&T) -> R) {
    let (group, name) = name.split_once('/').expect("a group and a name");
    criterion.benchmark_group(group).throughput(Throughput::Elements(items.len() as u64)).bench_function(
        name,
        |bencher| {
            bencher.iter(|| {
                for item in items {
                    black_box(&work(black_box(item)));
                }
            });
        },
    );
}

fn board(criterion: &mut Criterion) {
    let turns = turns();
    over(criterion, "board/legal moves", &turns, |(position, _)| position.legal_moves());
    over(criterion, "board/count moves", &turns, |(position, _)| position.count_moves());
    over(criterion, "board/mailbox moves", &turns, |(position, _)| mailbox::legal_moves(position));
    over(criterion, "board/copy and play", &turns, |(position, mv)| position.after(*mv));
    over(criterion, "board/copy, make and unmake", &turns, |(position, mv)| {
        let mut position = position.clone();
        let undo = position.make(*mv);
        black_box(&mut position).unmake(undo);
        position
    });
    let captures = turns.iter().flat_map(|(position, _)| position.captures().into_iter().map(move |mv| (position, mv)));
    over(criterion, "board/exchange", &captures.collect::<Vec<_>>(), |(position, mv)| position.exchange_value(*mv));
}

fn notation(criterion: &mut Criterion) {
    let turns = turns();
    let texts: Vec<_> =
        turns.iter().map(|(position, mv)| (position, position.to_string(), position.san(*mv))).collect();
    over(criterion, "notation/write FEN", &turns, |(position, _)| position.to_string());
    over(criterion, "notation/read FEN", &texts, |(_, fen, _)| fen.parse::<Position>());
    over(criterion, "notation/write SAN", &turns, |(position, mv)| position.san(*mv));
    over(criterion, "notation/read SAN", &texts, |(position, _, san)| position.parse_move(san));
}

fn evaluation(criterion: &mut Criterion) {
    let turns = turns();
    let mut rebel = Rebel::new();
    let array = |position: &Position| (position.side_to_move(), Square::ALL.map(|square| position.piece_at(square)));
    let arrays: Vec<_> = turns.iter().map(|(position, _)| array(position)).collect();
    over(criterion, "evaluation/attack boards", &turns, |(position, _)| {
        Color::ALL.map(|side| AttackBoard::new(&position.into(), side))
    });
    over(criterion, "evaluation/own board", &turns, |(position, _)| rebel.evaluate(position));
    over(criterion, "evaluation/foreign array", &arrays, |(side, board)| {
        Placement::from_array(*side, board).map(|board| rebel.assess(&board))
    });
    over(criterion, "evaluation/foreign bitboards", &turns, |(position, _)| {
        let colors = Color::ALL.map(|side| position.by_color(side).bits());
        let kinds = PieceKind::ALL.map(|kind| position.by_kind(kind).bits());
        Placement::from_bitboards(position.side_to_move(), colors, kinds).map(|board| rebel.assess(&board))
    });
}

fn table(criterion: &mut Criterion) {
    let table = Table::new(64).expect("64 MB");
    let mut random = fastrand::Rng::with_seed(1);
    let keys: Vec<_> = (0..1 << 20).map(|_| random.u64(..)).collect();
    over(criterion, "table/store", &keys, |&key| table.store(key, Entry::new(key as u8, Bound::Exact, 0)));
    over(criterion, "table/probe", &keys, |&key| table.probe(key));
}

fn search(criterion: &mut Criterion) {
    let games: Vec<_> = turns().into_iter().step_by(251).map(|(position, _)| Game::new(position)).collect();
    let mut searcher = Searcher::new(Rebel::new());
    over(criterion, "search/5000 nodes", &games, |game| {
        searcher.clear();
        searcher.search(game, &Limits::new().nodes(5000))
    });
}

fn formats(criterion: &mut Criterion) {
    let mut trees: Vec<_> = games().iter().map(pgn::Game::from).collect();
    for tree in &mut trees {
        tree.set_result(pgn::GameResult::Draw);
    }
    let text = [trees.iter().map(ToString::to_string).collect::<String>()];
    let stream = |text: &String, visit: &mut dyn FnMut(&pgn::GameView)| {
        let mut reader = pgn::Reader::new(text.as_bytes());
        while let Some(game) = reader.next_view() {
            visit(&game.expect("it was just written"));
        }
    };
    over(criterion, "pgn/stream 25 games", &text, |text| stream(text, &mut |game| _ = black_box(game.plies())));
    over(criterion, "pgn/read 25 trees", &text, |text| pgn::Reader::new(text.as_bytes()).count());
    over(criterion, "pgn/write a game", &trees, ToString::to_string);

    let mut builder = Builder::new().plies(80);
    let turns = turns();
    stream(&text[0], &mut |game| _ = builder.add(game));
    let polyglot = Book::from_polyglot(&builder.to_polyglot()).expect("it was just written");
    for (name, book) in
        [("book/text", builder.build()), ("book/polyglot", polyglot), ("book/pgn", Book::from_pgn(text[0].as_bytes()))]
    {
        over(criterion, name, &turns, |(position, _)| book.probe(position));
    }
}

criterion_group!(benches, board, notation, evaluation, table, search, formats);
criterion_main!(benches);
