//! Serves the site and its rooms from one origin. One thread relays, and waits for nothing: files
//! and the log each have another. The rooms' rules are in `rooms/`.

mod address;
mod connection;
mod greeting;
mod log;
mod origin;
mod registry;
mod site;
mod socket;

use std::io::{self, Write};
use std::net::SocketAddr;
use std::time::Duration;

use axum::Router;
use axum::http::HeaderName;
use axum::routing::get;
use tokio::net::TcpListener;
use tokio::sync::mpsc;

use log::Log;
use registry::RoomRegistry;
pub(crate) use site::{Inside, Source};

/// Messages that wait for the registry. When it is full, the sockets wait their turns.
const QUEUE: usize = 1024;
/// Each connection is a file, and systems allow as few as 256 unless asked.
const MOST_FILES: u64 = 65_536;
/// For the last words to reach a client.
const FAREWELL: Duration = Duration::from_secs(1);

pub(crate) struct Options {
    pub(crate) listen: SocketAddr,
    pub(crate) site: Source,
    /// Names the client, whoever the peer is.
    pub(crate) address_header: Option<HeaderName>,
}

/// Runs until Ctrl+C or SIGTERM.
pub(crate) fn run(options: Options, out: &mut dyn Write) -> Result<(), String> {
    _ = rlimit::increase_nofile_limit(MOST_FILES);
    let address = options.listen;
    let runtime =
        tokio::runtime::Builder::new_current_thread().max_blocking_threads(1).enable_all().build();
    let served = runtime.and_then(|runtime| {
        let served = runtime.block_on(serve(options, out));
        // A file that is being read is not waited for.
        runtime.shutdown_background();
        served
    });
    served.map_err(|error| format!("cannot serve on {address}: {error}"))
}

async fn serve(options: Options, out: &mut dyn Write) -> io::Result<()> {
    let (listener, stop) = (TcpListener::bind(options.listen).await?, stop_signal()?);
    greeting::print(listener.local_addr()?, out);
    let log = Log::start();
    let (to_registry, mut events) = mpsc::channel(QUEUE);
    let door = get(socket::open).with_state((to_registry.clone(), options.address_header));
    let routes = Router::new()
        .route("/rooms/{code}", door)
        .route("/health", get(registry::health).with_state(to_registry))
        .fallback_service(site::service(options.site));
    let mut registry = RoomRegistry::default();
    tokio::select! {
        () = connection::accept_all(listener, routes) => {}
        () = registry.run(&mut events) => {}
        () = log.keep_up() => {}
        () = stop => {}
    }
    tracing::info!("stopping");
    _ = tokio::time::timeout(FAREWELL, registry.close(events)).await;
    log.finish();
    Ok(())
}

/// It listens from this call on, and not only once it is awaited.
#[cfg(unix)]
pub(crate) fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut term, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = term.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
pub(crate) fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
}
