//! Syzygy endgame tablebases for the Gambol chess search.
