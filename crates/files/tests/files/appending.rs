use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::thread;
use std::time::Duration;

use gambol_files::{ErrorKind, FileKind, Output};
use gambol_formats::pgn::{Game, Reader};
use gambol_formats::{Compression, decompress};

fn plies(path: &Path) -> Vec<usize> {
    let games = Reader::new(decompress(File::open(path).unwrap()).unwrap());
    games.map(|game| game.unwrap().main_line.nodes.len()).collect()
}

#[test]
fn two_writers_share_a_compressed_file_until_it_is_cut_off() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["games.pgn.gz", "games.pgn.zst"] {
        let path = folder.path().join(name);
        let [first, second] = [(); 2].map(|()| Output::new(&path, FileKind::Games).unwrap());
        first.append("1. e4 1-0").unwrap();
        second.append("1. d4 d5 *").unwrap();
        first.append("1. c4 e5 2. g3 *").unwrap();
        assert_eq!(plies(&path), [1, 2, 3]);

        let whole = fs::read(&path).unwrap();
        assert!(Compression::of(&whole).is_some());
        fs::write(&path, &whole[..whole.len() - 5]).unwrap();
        assert!(first.append("1. e4 *").is_err() && second.append("1. e4 *").is_err());
        assert!(Output::new(&path, FileKind::Games).is_err());
        assert_eq!(fs::read(&path).unwrap(), whole[..whole.len() - 5]);
    }
}

#[test]
fn a_blank_line_comes_before_what_is_added_unless_one_is_there() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    for (old, gap) in [("", ""), ("1. e4 *", "\n\n"), ("1. e4 *\n\n", "")] {
        fs::write(&path, old).unwrap();
        Output::new(&path, FileKind::Games).unwrap().append("1. d4 *").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), format!("{old}{gap}1. d4 *"));
    }
    fs::write(&path, "notes").unwrap();
    assert_eq!(Output::new(&path, FileKind::Games).unwrap_err().kind(), ErrorKind::Occupied);
}

#[test]
fn a_file_in_utf_16_or_utf_32_stays_so() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    let utf_16: fn(&str) -> Vec<u8> = |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let utf_32: fn(&str) -> Vec<u8> = |text| text.chars().map(u32::from).flat_map(u32::to_le_bytes).collect();
    for wide in [utf_16, utf_32] {
        fs::write(&path, wide("\u{feff}1. e4 *")).unwrap();
        Output::new(&path, FileKind::Games).unwrap().append("1. d4 {é} *").unwrap();
        assert_eq!(fs::read(&path).unwrap(), wide("\u{feff}1. e4 *\n\n1. d4 {é} *"));
    }
}

#[test]
fn a_file_is_not_judged_by_the_half_of_a_game_that_another_writer_has_added_so_far() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    let mut writer = File::create(&path).unwrap();
    writer.lock().unwrap();
    writer.write_all(b"[Ev").unwrap();
    thread::scope(|scope| {
        let claim = scope.spawn(|| Output::new(&path, FileKind::Games).map(drop));
        thread::sleep(Duration::from_millis(100));
        writer.write_all(b"ent \"Open\"]\n\n1. e4 *\n\n").unwrap();
        drop(writer);
        claim.join().unwrap().unwrap();
    });
}

#[test]
fn games_survive_each_other_and_a_writer_that_died() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    let game: Game = "1. e4 {a comment} e5 1-0".parse().unwrap();
    let text = game.to_string();
    let append = || Output::new(&path, FileKind::Games).unwrap().append(&text).unwrap();
    for cut in 0..text.len() {
        fs::write(&path, format!("{text}{}", &text[..cut])).unwrap();
        append();
        let games: Vec<_> = Reader::new(File::open(&path).unwrap()).map(Result::ok).collect();
        assert_eq!([games.first(), games.last()], [Some(&Some(game.clone())); 2], "cut at {cut}");
    }
    fs::remove_file(&path).unwrap();
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..25).for_each(|_| append()));
        }
    });
    assert_eq!(fs::read_to_string(&path).unwrap(), text.repeat(100));
}
