//! Readers and writers for PGN, EPD and chess opening books.
