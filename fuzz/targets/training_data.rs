//! Any file of training data is read or named as a fault, and whatever is read can be learnt from.

#![no_main]

use gambol_train::{Dataset, Record};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // As it is, and as the counts and records of a shard whose checksum is right.
    let shard = [&b"gambol-data 1\n\0\0"[..], &crc32fast::hash(data).to_le_bytes(), data].concat();
    for bytes in [data, &shard] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        let dataset = Dataset::open([file.path()]).unwrap();
        assert!(dataset.faults().iter().all(|fault| !fault.to_string().is_empty()));
        let mut count = 0;
        let visit = |records: &[Record], _| {
            count += records.len() as u64;
            for record in records {
                assert!((0.0..=1.0).contains(&record.target(160.0, 0.5)));
                assert!(record.position().is_none_or(|position| position.occupied().len() <= 32));
            }
            Ok(())
        };
        dataset.for_each(visit).unwrap();
        assert_eq!(count, dataset.positions());
    }
});
