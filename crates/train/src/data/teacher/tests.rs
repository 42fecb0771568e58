//! Teachers made up for the purpose, against the values that `nnue_rs` gives them.

use gambol_board::PieceKind;

use super::file::{COMPRESSED, KIND_OF_INPUTS, SECOND_UNITS, VERSION};
use super::half_ka::{BUCKETS, HEADS, INPUTS, STRIP, UNITS};
use super::*;

/// The file of a network that counts material at `pawn` units for a pawn, and adds noise.
fn file(pawn: i32, is_compressed: bool) -> Vec<u8> {
    let mut random = Rng::with_seed(1);
    let mut file = [VERSION, 0, 4, u32::from_le_bytes(*b"test"), KIND_OF_INPUTS ^ (2 * STRIP as u32)]
        .map(u32::to_le_bytes)
        .concat();
    let mut add_array = |numbers: Vec<i32>, size: usize| {
        if !is_compressed {
            return file.extend(numbers.iter().flat_map(|number| number.to_le_bytes().into_iter().take(size)));
        }
        let mut bytes = Vec::new();
        for number in numbers {
            leb128::write::signed(&mut bytes, number.into()).unwrap();
        }
        file.extend([COMPRESSED, &(bytes.len() as u32).to_le_bytes(), &bytes].concat());
    };
    add_array((0..STRIP).map(|_| random.i32(-90..90)).collect(), 2);
    add_array((0..BUCKETS * INPUTS * STRIP).map(|_| random.i32(-20..=20)).collect(), 2);
    let material = (0..BUCKETS * INPUTS * HEADS).map(|index| {
        let plane = index / HEADS % INPUTS / 64;
        let worth = if plane == 10 { 0 } else { PieceKind::ALL[plane / 2].exchange_value() * 16 * pawn / 100 };
        random.i32(-50..=50) + if plane.is_multiple_of(2) { worth } else { -worth }
    });
    add_array(material.collect(), 4);
    for _ in 0..HEADS {
        file.extend([0; 4]);
        for (inputs, units, most) in [(STRIP, UNITS, 5), (SECOND_UNITS, SECOND_UNITS, 60), (SECOND_UNITS, 1, 2)] {
            file.extend((0..units).flat_map(|_| random.i32(0..40 * i32::from(most)).to_le_bytes()));
            file.extend((0..units * inputs).map(|_| random.i8(-most..=most) as u8));
        }
    }
    file
}

#[test]
fn both_forms_of_the_file_give_the_values_of_an_independent_reader() {
    let mut player = Player::new(Neural::new(), 20, Extras::Detours);
    let mut random = Rng::with_seed(2);
    let samples: Vec<_> = (0..3).flat_map(|_| player.play(&[], &mut random).0).collect();
    let positions: Vec<_> = samples.iter().map(|(position, _)| position).collect();
    let compressed = file(300, true);
    let expected = Network::Other(nnue_rs::Network::from_bytes(&compressed).unwrap()).values(&positions);
    assert!(expected.iter().collect::<std::collections::HashSet<_>>().len() > 300);
    for bytes in [compressed, file(300, false)] {
        let network = Network::from_bytes(&bytes).unwrap();
        assert!(matches!(network, Network::HalfKa(_)));
        assert!(network.values(&positions) == expected);
        assert_eq!(network.values(&positions[7..8]), expected[7..8]);
    }
}

#[test]
fn teachers_of_any_scale_give_like_labels() {
    let [small, large] = [500, 1_500].map(|pawn| Teacher::from_bytes(&file(pawn, false)).unwrap());
    assert!((2.6..3.1).contains(&(large.pawn() as f32 / small.pawn() as f32)), "{small:?} {large:?}");
    let a_knight_up = "r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -".parse().unwrap();
    for teacher in [small, large] {
        assert!((200..500).contains(&teacher.centipawns(&a_knight_up)), "{teacher:?}");
    }
}

#[test]
fn what_cannot_teach_is_refused_with_the_cause() {
    let refusal = |bytes: &[u8]| Teacher::from_bytes(bytes).unwrap_err().to_string();
    let whole = file(300, false);
    for length in [0, 10, 1_000, whole.len() / 2, whole.len() - 1] {
        assert!(refusal(&whole[..length]).contains("cut off"), "{length}");
    }
    assert!(refusal(b"a text that is long enough to have a header").contains("not a whole network"));
    let mut blank = whole;
    blank[20..].fill(0);
    assert!(refusal(&blank).contains("say nothing"));
}
