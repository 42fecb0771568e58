use std::fs::{self, File};
use std::io::{self, Read};

use gambol_board::Position;
use gambol_files::{Destination, ErrorKind, FileKind, Output};
use gambol_formats::book::Book;
use gambol_formats::{Compression, decompress};

const FEN: &str = "4k3/8/8/8/8/8/4P3/4K3 w - -";

fn samples() -> Vec<(Vec<u8>, Option<FileKind>)> {
    let mut random = fastrand::Rng::with_seed(1);
    let start = Position::start();
    let mut book = Book::from_polyglot(&[]).unwrap();
    book.add(&start, start.parse_move("e4").unwrap(), 3).unwrap();
    // Kings on e1 and e8, and a draw.
    let mut record = [0; 32];
    record[..9].copy_from_slice(&[16, 0, 0, 0, 0, 0, 0, 16, 0xd5]);
    record[26] = 1;
    let network: Vec<_> = (0..=771 * 16).flat_map(|_| random.i16(-100..100).to_le_bytes()).collect();
    vec![
        ("[White \"A\"]\n\n1. e4 *".into(), Some(FileKind::Games)),
        ("\u{feff}1. e4 e5 1-0".into(), Some(FileKind::Games)),
        (format!("{FEN} bm e4;").into(), Some(FileKind::Positions)),
        (format!("{FEN}\ne4 1 1 0 0 0\n").into(), Some(FileKind::Book)),
        (book.to_polyglot(), Some(FileKind::Book)),
        ("# mine\ngambol-weights 1\n".into(), Some(FileKind::Weights)),
        ("gambol-data 1\n\0\0".into(), Some(FileKind::Shard)),
        ("<?xml version=\"1.0\"?>\n<svg/>".into(), Some(FileKind::Picture)),
        ("<!doctype html>".into(), Some(FileKind::Page)),
        ("4711 0.002 < uci\n".into(), Some(FileKind::Log)),
        (record.repeat(3), Some(FileKind::BulletData)),
        (network[2..].to_vec(), None),
        (network, Some(FileKind::BulletNetwork)),
        ("1. Ask Piet\n2. Book the hall\n".into(), None),
        ("[section]\nname = \"x\"\n".into(), None),
        ((0..4096).map(|_| random.u8(..)).collect(), None),
        ([&[0; 40_000][..], b"data"].concat(), None),
        (b"PK\x03\x04 an archive".into(), None),
    ]
}

#[test]
fn an_output_replaces_only_its_own_kind_unless_forced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    let samples = samples();
    for (old, held) in &samples {
        for kind in samples.iter().filter_map(|sample| sample.1) {
            fs::write(&path, old).unwrap();
            assert_eq!(FileKind::of(&path).unwrap(), *held, "{}", old.escape_ascii());
            let written = Output::new(&path, kind).and_then(|output| output.write("new"));
            if Some(kind) == *held && kind != FileKind::Games {
                assert_eq!(fs::read(&path).unwrap(), b"new");
            } else {
                assert_eq!(written.unwrap_err().kind(), ErrorKind::Occupied);
                assert_eq!(&fs::read(&path).unwrap(), old);
            }
        }
        Output::new(Destination::with_force(&path, true), FileKind::Page).unwrap().write("forced").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"forced");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn only_whole_contents_replace_the_old() {
    let folder = tempfile::tempdir().unwrap();
    let output = Output::new(folder.path().join("a.svg.gz"), FileKind::Picture).unwrap();
    output.write("<svg/>").unwrap();
    assert_eq!(output.write("").unwrap_err().kind(), ErrorKind::Empty);
    let failed = output.write_with(|file| file.write_all(b"<svg").and(Err(io::Error::other("stopped"))));
    assert_eq!(failed.unwrap_err().kind(), ErrorKind::Io);
    assert_eq!(output.read().unwrap().unwrap(), b"<svg/>");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_file_that_appears_during_the_work_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let output = Output::new(folder.path().join("a"), FileKind::Picture).unwrap();
    fs::write(output.path(), "notes").unwrap();
    assert_eq!(output.write("<svg/>").unwrap_err().kind(), ErrorKind::Occupied);
}

#[test]
fn a_name_says_how_the_file_is_compressed() {
    let folder = tempfile::tempdir().unwrap();
    let mut random = fastrand::Rng::with_seed(2);
    let contents: Vec<_> = (0..200_000).map(|_| random.u8(b'a'..b'h')).collect();
    for (name, compression) in [("a.GZ", Some(Compression::Gzip)), ("a.zst", Some(Compression::Zstandard)), ("a", None)]
    {
        let path = folder.path().join(name);
        Output::new(&path, FileKind::Picture).unwrap().write(&contents).unwrap();
        assert_eq!(Compression::of(&fs::read(&path).unwrap()), compression);
        let mut read = Vec::new();
        decompress(File::open(&path).unwrap()).unwrap().read_to_end(&mut read).unwrap();
        assert!(read == contents);
    }
    for name in ["book.zip", "book.pgn"] {
        assert_eq!(Output::new(folder.path().join(name), FileKind::Book).unwrap_err().kind(), ErrorKind::Misnamed);
    }
}

#[test]
fn an_input_is_known_under_another_name_and_force_does_not_help() {
    let folder = tempfile::tempdir().unwrap();
    let [input, link, new, roundabout] = ["input", "link", "new", "./new"].map(|name| folder.path().join(name));
    fs::write(&input, "notes").unwrap();
    fs::hard_link(&input, &link).unwrap();
    for (path, other) in [(link, input), (new, roundabout)] {
        let output = Output::new(Destination::with_force(path, true), FileKind::Picture).unwrap();
        assert_eq!(output.apart_from([other]).unwrap_err().kind(), ErrorKind::AlsoUsed);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_folder_in_which_no_file_can_be_made_is_refused_at_once() {
    assert_eq!(Output::new("/proc/page.html", FileKind::Page).unwrap_err().kind(), ErrorKind::Io);
}

#[test]
#[cfg(unix)]
fn a_link_is_followed_and_a_read_only_file_is_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [target, link] = ["target", "link"].map(|name| folder.path().join(name));
    symlink("target", &link).unwrap();
    Output::new(&link, FileKind::Picture).unwrap().write("<svg/>").unwrap();
    assert!(link.is_symlink() && target.is_file());
    fs::set_permissions(&target, fs::Permissions::from_mode(0o444)).unwrap();
    assert_eq!(Output::new(&link, FileKind::Picture).unwrap_err().kind(), ErrorKind::Occupied);
}
