//! The `perftwise` command. All of it lives in the library's private `cli` module.

fn main() -> std::process::ExitCode {
    perftwise::run_command_line()
}
