use std::fs;
use std::io::Write;

use gambol_board::{Position, Setup, SquareSet};
use gambol_train::{Dataset, Record};
use gambol_traits::Wdl;

use crate::{faults, play, records};

/// For the formats that are converted, and so outlast their file.
fn open(contents: impl AsRef<[u8]>) -> Dataset {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(contents.as_ref()).unwrap();
    Dataset::open([file.path()]).unwrap()
}

fn labels(records: &[Record]) -> Vec<(String, i32, Wdl)> {
    let without_castling = |record: &Record| {
        let mut setup = Setup::from(&record.position().unwrap());
        setup.castling_rooks = SquareSet::EMPTY;
        Position::try_from(&setup).unwrap().to_string()
    };
    let mut labels: Vec<_> =
        records.iter().map(|record| (without_castling(record), record.centipawns(), record.result())).collect();
    labels.sort_by_key(|(fen, centipawns, result)| (fen.clone(), *centipawns, *result as u8));
    labels
}

#[test]
fn data_goes_to_bullet_s_format_and_back_compressed_or_not() {
    let folder = tempfile::tempdir().unwrap();
    play(&folder.path().join("data"), 1);
    let own = Dataset::open([folder.path().join("data")]).unwrap();
    for name in ["data.bin", "data.bin.gz", "data.bin.zst"] {
        let path = folder.path().join(name);
        assert_eq!(own.export(&path).unwrap().positions, own.positions());
        assert_eq!(fs::metadata(&path).unwrap().len() == 32 * own.positions(), name == "data.bin");
        assert!(labels(&records(&Dataset::open([&path]).unwrap())) == labels(&records(&own)), "{name}");
    }
}

#[test]
fn an_export_spares_its_inputs_and_does_not_replace_data_by_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let [data, empty, path] = ["data", "empty", "data.bin"].map(|name| folder.path().join(name));
    play(&data, 1);
    Dataset::open([&data]).unwrap().export(&path).unwrap();
    let mut cut = fs::read(&path).unwrap();
    cut.truncate(cut.len() - 5);
    fs::write(&path, &cut).unwrap();
    fs::create_dir(&empty).unwrap();
    for inputs in [[&empty, &empty], [&data, &path]] {
        assert!(Dataset::open(inputs).unwrap().export(&path).is_err());
        assert!(fs::read(&path).unwrap() == cut);
    }
}

/// 1. e4 e5 2. O-O from a position with castling rights, won by White.
fn viriformat() -> Vec<u8> {
    let occupied: u64 = 1 << 4 | 1 << 7 | 1 << 12 | 1 << 52 | 1 << 60;
    // King and unmoved rook, both sides' pawns, and Black's king.
    let codes = u128::from_le_bytes([0x65, 0x80, 0x0d, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    let mut game = [&occupied.to_le_bytes()[..], &codes.to_le_bytes(), &[64, 0, 1, 0, 0, 0, 2, 0]].concat();
    for (mv, score) in [(12 + (28 << 6), 500_i16), (52 + (36 << 6), 510), (4 + (7 << 6) + (2 << 14), 520), (0_u16, 0)] {
        game.extend([mv.to_le_bytes(), score.to_le_bytes()].concat());
    }
    game
}

#[test]
fn every_format_gives_the_same_records() {
    let fens = ["4k3/4p3/8/8/8/8/4P3/4K2R w K -", "4k3/4p3/8/8/4P3/8/8/4K2R b K -", "4k3/8/8/4p3/4P3/8/8/4K2R w K -"];
    let expected = [(500, Wdl::Win), (-510, Wdl::Loss), (520, Wdl::Win)];
    let expected: Vec<_> = fens
        .iter()
        .zip(expected)
        .map(|(fen, (score, result))| Record::new(&fen.parse().unwrap(), score, result))
        .collect();
    assert_eq!(expected[1].position(), Some(fens[1].parse::<Position>().unwrap().color_flipped()));

    let lines = |form: fn(&str, i32) -> String| {
        fens.iter().zip([500, 510, 520]).map(|(fen, score)| form(fen, score)).collect::<String>()
    };
    let text = lines(|fen, score| format!("{fen} 0 1 | {score} | 1.0\r\n"));
    let files = [
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.into_bytes(),
        lines(|fen, score| format!("{fen} c9 \"1-0\"; c2 \"{score}\";\n")).into_bytes(),
        lines(|fen, score| format!("{fen} 0 1 [1.0] {score}\n")).into_bytes(),
        format!("[FEN \"{} 0 1\"]\n\n1. e4 {{+5.00/9 0.1s}} e5 {{-5.10/9}} 2. O-O {{+5.20/9}} 1-0", fens[0])
            .into_bytes(),
        viriformat(),
    ];
    for (index, file) in files.into_iter().enumerate() {
        let dataset = open(file);
        assert_eq!((records(&dataset), faults(&dataset)), (expected.clone(), Vec::new()), "file {index}");
    }
}

#[test]
fn what_cannot_be_read_is_named_with_its_place() {
    let mut illegal = viriformat().repeat(2);
    illegal[48 + 36] = 0;
    let cases: [(&[u8], u64, &str); 6] = [
        (b"4k3/8/8/8/8/8/4P3/4K3 w - - | 9 | 0.5\nnonsense\n", 1, "line 2: the line is not"),
        (b"Dear Piet,\nthank you for the book.\n", 0, "it holds no labelled position"),
        (b"BINP\x10\0\0\0", 0, "binpack"),
        (&illegal, 0, "the move at byte 84 is not legal"),
        (&viriformat().repeat(2)[..90], 0, "cut off"),
        (&[0; 640], 0, "no position at byte 0"),
    ];
    for (file, positions, cause) in cases {
        let dataset = open(file);
        assert_eq!(dataset.positions(), positions, "{cause}");
        assert!(matches!(&faults(&dataset)[..], [fault] if fault.contains(cause)), "{:?}", faults(&dataset));
    }
}
