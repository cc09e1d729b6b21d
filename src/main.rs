//! The `qubik` program.

fn main() -> std::process::ExitCode {
    qubik::main()
}
