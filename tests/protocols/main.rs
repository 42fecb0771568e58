//! Gambol's own engine behind each protocol, in this process.

mod cecp;
mod failure;
mod talk;
mod uci;
mod without_a_thread;
