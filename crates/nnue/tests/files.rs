//! Networks' files, whole and spoilt.

use gambol_board::{Color, Position, Square};
use gambol_nnue::{Network, NetworkError, Neural, Shape};
use gambol_traits::Evaluator;

#[test]
fn a_spoilt_file_is_refused_with_its_cause() {
    let whole = Network::built_in().to_bytes();
    assert_eq!(Network::from_bytes(&whole).unwrap().to_bytes(), whole);
    assert!(matches!(Network::from_bytes(b"gambol-weights 1\n"), Err(NetworkError::Foreign)));
    for length in [40, whole.len() / 2, whole.len() - 1] {
        assert!(matches!(Network::from_bytes(&whole[..length]), Err(NetworkError::Cut(_))), "{length}");
    }
    for place in (0..200).chain([whole.len() / 2, whole.len() - 1]) {
        let mut damaged = whole.clone();
        damaged[place] ^= 1;
        assert!(Network::from_bytes(&damaged).is_err(), "{place}");
    }
}

/// The value as bullet defines it.
fn by_definition(numbers: &[i16], width: usize, position: &Position) -> i32 {
    let number = |row: usize, column: usize| i64::from(numbers[row * width + column]);
    let of_side = |side: Color, output_row| {
        let input = |square: Square| {
            let piece = position.piece_at(square)?;
            Some(384 * usize::from(piece.color != side) + 64 * piece.kind.index() + square.relative_to(side).index())
        };
        let sum =
            |column| Square::ALL.into_iter().filter_map(input).chain([768]).map(|row| number(row, column)).sum::<i64>();
        (0..width).map(|column| sum(column).clamp(0, 255).pow(2) * number(output_row, column)).sum::<i64>()
    };
    let total = of_side(position.side_to_move(), 769) + of_side(!position.side_to_move(), 770);
    ((total / 255 + number(771, 0)) * 400 / (255 * 64)) as i32
}

#[test]
fn a_bullet_network_of_any_width_gives_its_own_values() {
    let mut random = fastrand::Rng::with_seed(1);
    for width in [16, 40, 128] {
        let numbers: Vec<_> = (0..=771 * width).map(|_| random.i16(-50..=50)).collect();
        let file: Vec<_> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
        let mut neural = Neural::with_network(Network::from_bullet(&file, 400).unwrap());
        let mut position = Position::start();
        for _ in 0..40 {
            position.play_unchecked(random.choice(position.legal_moves().to_vec()).unwrap());
            assert!(
                (neural.evaluate(&position).score().centipawns() - by_definition(&numbers, width, &position)).abs()
                    <= 1
            );
        }
        assert!(matches!(Network::from_bullet(&file[2..], 400), Err(NetworkError::BulletSize(_))));
    }
}

fn bullet_file(width: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..=771 * width).flat_map(|_| random.i16(-50..=50).to_le_bytes()).collect()
}

#[test]
fn an_imported_network_is_exported_as_it_came() {
    let padded = |file: Vec<u8>| {
        let padding = b"bullet".iter().cycle().take(file.len().next_multiple_of(64) - file.len());
        file.iter().chain(padding).copied().collect::<Vec<_>>()
    };
    for file in [bullet_file(40), padded(bullet_file(40)), padded(bullet_file(64))] {
        let stored = Network::from_bullet(&file, 200).unwrap().to_bytes();
        assert!(Network::from_bytes(&stored).unwrap().to_bullet().unwrap() == file);
    }
    let built_in = Network::built_in();
    assert_ne!(built_in.shape(), Shape::Plain);
    assert_eq!(built_in.to_bullet(), Err(NetworkError::NotPlain(built_in.shape())));
}

#[test]
fn a_bullet_network_with_a_blank_part_is_refused() {
    let whole = bullet_file(256);
    let length = whole.len();
    for blank in [0..length, length / 2..length, length - 400..length, 4096..length / 4] {
        let mut file = whole.clone();
        file[blank.clone()].fill(0);
        let refusal = Network::from_bullet(&file, 400).unwrap_err();
        assert!(
            matches!(refusal, NetworkError::Blank(from) if from.abs_diff(blank.start) <= 2),
            "{blank:?}: {refusal}"
        );
    }
}

#[test]
fn a_shape_of_a_later_release_is_not_called_damage() {
    let mut file = Network::from_bullet(&bullet_file(32), 400).unwrap().to_bytes();
    assert!(file[128..].starts_with(b"plain\0"));
    file[128..133].copy_from_slice(b"later");
    let checksum = crc32fast::hash(&file[20..]);
    file[16..20].copy_from_slice(&checksum.to_le_bytes());
    assert_eq!(Network::from_bytes(&file).unwrap_err(), NetworkError::UnknownShape);
}
