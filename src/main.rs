//! The `fourfall` command.

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    fourfall::run_cli()
}

// `wasm-pack test` builds every target, and a browser has no command line.
#[cfg(target_arch = "wasm32")]
fn main() {}
