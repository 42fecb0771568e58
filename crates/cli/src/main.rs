//! The `gambol` binary.

fn main() -> std::process::ExitCode {
    gambol::main()
}
