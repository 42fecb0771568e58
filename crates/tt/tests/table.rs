//! The table through its public interface.

use gambol_tt::{Bound, Entry, RECORD_BITS, Record, Table, TableOf};

fn key(n: u64) -> u64 {
    (n + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(23).wrapping_mul(0xBF58_476D_1CE4_E5B9)
}

fn at_depth(depth: u8) -> Entry {
    Entry::new(depth, Bound::Exact, 0)
}

/// One cache line whose keep-deeper line is full of entries of depth 20.
fn crowded() -> Table {
    let table = Table::new(0).unwrap();
    (0..3).for_each(|n| table.store(key(n), at_depth(20)));
    table
}

#[test]
fn every_field_comes_back() {
    let table = Table::new(3).unwrap();
    for (n, bound) in (0..).zip([Bound::None, Bound::Lower, Bound::Upper, Bound::Exact]) {
        table.store(key(n), Entry::new(255, bound, i16::MIN).with_move(u16::MAX).with_evaluation(-1).with_pv(true));
        let entry = table.probe(key(n)).unwrap();
        assert_eq!((entry.depth(), entry.bound(), entry.score()), (255, bound, i16::MIN));
        assert_eq!((entry.best_move(), entry.evaluation(), entry.is_pv(), entry.age()), (u16::MAX, -1, true, 0));
    }
    assert_eq!(table.megabytes(), 3);
}

#[test]
fn a_field_can_be_replaced_without_harm_to_the_others() {
    let full = Entry::new(9, Bound::Upper, -7).with_move(u16::MAX).with_evaluation(-1).with_pv(true);
    let entry = full.with_move(5).with_evaluation(6).with_pv(false);
    assert_eq!(entry, Entry::new(9, Bound::Upper, -7).with_move(5).with_evaluation(6));
    assert_eq!((entry.best_move(), entry.evaluation(), entry.is_pv()), (5, 6, false));
}

#[test]
fn a_bound_says_on_which_side_the_value_lies() {
    let sides =
        [Bound::None, Bound::Lower, Bound::Upper, Bound::Exact].map(|own| (own.is_at_least(), own.is_at_most()));
    assert_eq!(sides, [(false, false), (true, false), (false, true), (true, true)]);
}

#[test]
fn the_zero_key_and_the_zero_entry_are_not_special() {
    let table = Table::new(1).unwrap();
    assert_eq!(table.probe(0), None);
    table.store(0, Entry::new(0, Bound::None, 0));
    assert_eq!(table.probe(0), Some(Entry::new(0, Bound::None, 0)));
}

#[test]
fn keys_spread_over_the_whole_table() {
    let table = Table::new(1).unwrap();
    (0..8_000).for_each(|n| table.store(key(n), at_depth(1)));
    assert!((0..8_000).filter(|&n| table.probe(key(n)).is_some()).count() > 7_900);
}

#[test]
fn a_position_searched_deeper_keeps_its_slot() {
    let table = Table::new(0).unwrap();
    (1..9).for_each(|depth| table.store(key(0), at_depth(depth)));
    assert_eq!((table.probe(key(0)), table.fill_per_mille()), (Some(at_depth(8)), 200));
}

#[test]
fn a_position_searched_deep_enough_leaves_the_always_replace_line() {
    for climber in [key(3) & !1, key(3) | 1] {
        let table = crowded();
        table.store(climber, at_depth(1));
        table.store(climber, at_depth(30));
        (4..20).for_each(|n| table.store(key(n), at_depth(1)));
        assert_eq!(table.probe(climber), Some(at_depth(30)));
    }
}

#[test]
fn shallow_entries_go_to_the_always_replace_line() {
    let table = crowded();
    for n in 3..100 {
        table.store(key(n), at_depth(1));
        assert!(table.probe(key(n)).is_some());
    }
    assert!((0..3).all(|n| table.probe(key(n)).is_some()));
    assert_eq!((3..100).filter(|&n| table.probe(key(n)).is_some()).count(), 2);
}

#[test]
fn a_position_keeps_its_deeper_entry_unless_overwritten() {
    let table = crowded();
    table.store(key(1), at_depth(2));
    assert_eq!(table.probe(key(1)).unwrap().depth(), 20);
    table.overwrite(key(1), at_depth(3));
    assert_eq!(table.probe(key(1)).unwrap().depth(), 3);
}

#[test]
fn old_entries_stay_readable_but_yield_to_anything() {
    let table = crowded();
    table.new_search();
    assert_eq!(table.probe(key(0)).unwrap().age(), 1);
    (3..6).for_each(|n| table.store(key(n), at_depth(0)));
    assert!((0..3).all(|n| table.probe(key(n)).is_none()));
    assert!((3..6).all(|n| table.probe(key(n)).is_some()));
}

#[test]
fn a_stale_entry_yields_before_a_recent_one_that_is_a_little_shallower() {
    let table = Table::new(0).unwrap();
    table.store(key(0), at_depth(12));
    (0..5).for_each(|_| table.new_search());
    (1..3).for_each(|n| table.store(key(n), at_depth(10)));
    table.new_search();
    table.store(key(3), at_depth(1));
    assert_eq!([0, 1, 2, 3].map(|n| table.probe(key(n)).is_some()), [false, true, true, true]);
}

#[test]
fn ages_are_right_when_the_generation_wraps() {
    let table = Table::new(0).unwrap();
    for n in 0..100 {
        table.store(key(n), at_depth(1));
        table.new_search();
        table.new_search();
        assert_eq!(table.probe(key(n)).unwrap().age(), 2);
    }
}

#[test]
fn a_cleared_table_behaves_as_a_new_one() {
    let table = crowded();
    table.clear();
    assert_eq!((table.probe(key(0)), table.fill_per_mille()), (None, 0));
    table.store(key(7), at_depth(0));
    assert_eq!((table.probe(key(0)), table.fill_per_mille()), (None, 200));
}

#[test]
fn an_impossible_size_is_an_error() {
    assert_eq!(Table::new(1 << 40).unwrap_err().to_string(), "cannot allocate a table of 1099511627776 MB");
    assert!(Table::new(usize::MAX).is_err());
}

#[test]
fn racing_threads_never_read_a_mixed_entry() {
    let table = Table::new(0).unwrap();
    let entry = |n: u64| Entry::new(n as u8, Bound::Lower, key(n) as i16).with_move(n as u16);
    std::thread::scope(|scope| {
        for thread in 0..4 {
            let table = &table;
            scope.spawn(move || {
                for round in 0..200_000 {
                    let (written, read) = (key(round + thread) % 16, round % 16);
                    table.overwrite(key(written), entry(written));
                    assert!(table.probe(key(read)).is_none_or(|found| found == entry(read)));
                }
            });
        }
    });
}

/// Any bits, of which the lowest eight are the priority, and the age.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Raw(u64, u8);

impl Record for Raw {
    fn pack(self) -> u64 {
        self.0
    }

    fn unpack(bits: u64, age: u8) -> Self {
        Self(bits, age)
    }

    fn priority(self) -> u8 {
        self.0 as u8
    }
}

#[test]
fn a_record_of_ones_own_keeps_every_bit_and_its_place() {
    let table = TableOf::<Raw>::new(0).unwrap();
    let widest = (1 << RECORD_BITS) - 1;
    table.store(key(0), Raw(widest, 0));
    (1..20).for_each(|n| table.store(key(n), Raw(n, 0)));
    table.new_search();
    assert_eq!(table.probe(key(0)), Some(Raw(widest, 1)));
}

#[test]
#[should_panic(expected = "only 59 bits")]
fn a_record_that_is_too_wide_is_not_silently_cut() {
    TableOf::new(0).unwrap().store(key(0), Raw(1 << RECORD_BITS, 0));
}
