//! The `life` command.

fn main() -> std::process::ExitCode {
    conway_life::main()
}
