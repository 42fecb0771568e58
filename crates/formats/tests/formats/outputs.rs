use std::fs;
use std::io::{ErrorKind, Write};

use gambol_formats::pgn::{Game, Reader};
use gambol_formats::{FileKind, Output, decompress};

const FEN: &str = "4k3/8/8/8/8/8/4P3/4K3 w - -";

#[test]
fn an_output_replaces_only_its_own_kind() {
    let (folder, epd, book) = (tempfile::tempdir().unwrap(), format!("{FEN} bm e4;"), format!("{FEN}\ne4 1 1 0 0 0\n"));
    let path = folder.path().join("file");
    let files = [
        ("[White \"A\"]\n\n1. e4 *", FileKind::Games),
        ("\u{feff}1. e4 e5 1-0", FileKind::Games),
        (&epd, FileKind::Positions),
        (&book, FileKind::Book),
        ("gambol-weights 1\n", FileKind::Weights),
        ("<svg/>", FileKind::Picture),
    ];
    for (old, held) in files {
        for kind in [FileKind::Games, FileKind::Book, FileKind::Weights, FileKind::Picture, FileKind::Network] {
            fs::write(&path, old).unwrap();
            let written = Output::new(&path, kind).and_then(|output| output.write("new"));
            let is_allowed = kind == held && held != FileKind::Games;
            assert_eq!(
                written.err().map(|error| error.kind()),
                (!is_allowed).then_some(ErrorKind::AlreadyExists),
                "{kind} on {old}"
            );
            assert_eq!(fs::read_to_string(&path).unwrap(), if is_allowed { "new" } else { old });
        }
    }
    assert!(Output::new(&path, FileKind::Picture).unwrap().write("").is_err());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn an_input_is_known_under_another_name() {
    let folder = tempfile::tempdir().unwrap();
    let [input, link] = ["input", "link"].map(|name| folder.path().join(name));
    fs::write(&input, "notes").unwrap();
    fs::hard_link(&input, &link).unwrap();
    assert!(Output::new(link, FileKind::Picture).unwrap().apart_from([input]).is_err());
}

#[test]
fn a_game_is_added_to_a_packed_file_in_its_packing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn.gz");
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(b"1. e4 1-0").unwrap();
    fs::write(&path, packer.finish().unwrap()).unwrap();
    "1. d4 d5 *".parse::<Game>().unwrap().append_to(&path).unwrap();
    let games = Reader::new(decompress(fs::File::open(&path).unwrap()).unwrap());
    assert_eq!(games.map(|game| game.unwrap().main_line.nodes.len()).collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn a_blank_line_comes_before_what_is_added_unless_one_is_there() {
    let folder = tempfile::tempdir().unwrap();
    let (path, game) = (folder.path().join("games.pgn"), "1. d4 *".parse::<Game>().unwrap());
    for (old, gap) in [("", ""), ("1. e4 *", "\n\n"), ("1. e4 *\n\n", "")] {
        fs::write(&path, old).unwrap();
        game.append_to(&path).unwrap();
        let text = fs::read_to_string(&path).unwrap();
        assert!(text.starts_with(&format!("{old}{gap}[Event ")), "{text}");
    }
}
