//! The `fourfall` command.

#[cfg(not(any(site_inside, test, target_arch = "wasm32")))]
fn main() -> std::process::ExitCode {
    fourfall::run_cli()
}

// `tools/dist.sh` writes the list. It comes in here so that the library need not be built again.
#[cfg(site_inside)]
fn main() -> std::process::ExitCode {
    fourfall::run_cli_with_site(include!(env!("FOURFALL_SITE_LIST")))
}

// `wasm-pack test` builds every target, and a browser has no command line. Nor has
// `cargo test --bins` anything to run.
#[cfg(all(not(site_inside), any(test, target_arch = "wasm32")))]
fn main() {}
