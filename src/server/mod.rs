//! Serves the site and its rooms from one origin, on one thread. The rooms' rules are in `rooms/`.

mod registry;
mod site;
mod socket;

use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use axum::Router;
use axum::routing::get;
use axum::serve::ListenerExt;
use tokio::net::TcpListener;
use tokio::sync::mpsc;

use registry::RoomRegistry;

/// Messages that wait for the registry. When it is full, the sockets wait their turns.
const QUEUE: usize = 1024;
/// Each connection is a file, and systems allow as few as 256 unless asked.
const MOST_FILES: u64 = 65_536;
/// For the last words to reach a client.
const FAREWELL: Duration = Duration::from_secs(1);

/// Runs until Ctrl+C or SIGTERM. `site` is a canonical path.
pub(crate) fn run(address: SocketAddr, site: PathBuf, out: &mut dyn Write) -> Result<(), String> {
    _ = rlimit::increase_nofile_limit(MOST_FILES);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let served = runtime.and_then(|runtime| runtime.block_on(serve(address, site, out)));
    served.map_err(|error| format!("cannot serve on {address}: {error}"))
}

async fn serve(address: SocketAddr, site: PathBuf, out: &mut dyn Write) -> io::Result<()> {
    let (listener, stop) = (TcpListener::bind(address).await?, stop_signal()?);
    announce(listener.local_addr()?, out)?;
    let (to_registry, mut events) = mpsc::channel(QUEUE);
    let routes = Router::new()
        .route("/rooms/{code}", get(socket::open))
        .route("/health", get(registry::health))
        .with_state(to_registry)
        .merge(site::routes(site))
        .into_make_service_with_connect_info::<SocketAddr>();
    let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
    let mut registry = RoomRegistry::default();
    tokio::select! {
        served = axum::serve(listener, routes) => served?,
        () = registry.run(&mut events) => {}
        () = stop => {}
    }
    log(format_args!("stopping"));
    _ = tokio::time::timeout(FAREWELL, registry.close(events)).await;
    Ok(())
}

fn announce(address: SocketAddr, out: &mut dyn Write) -> io::Result<()> {
    if !address.ip().is_unspecified() {
        return writeln!(out, "Play at http://{address}/ (Ctrl+C stops the server)");
    }
    let port = address.port();
    writeln!(out, "Play at http://127.0.0.1:{port}/ (Ctrl+C stops the server)")?;
    // Connecting a datagram socket sends nothing. It has the system choose the address that it would
    // reach others from, here one that is reserved for documentation.
    let probe = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0));
    match probe.and_then(|it| it.connect((Ipv4Addr::new(192, 0, 2, 1), 9)).and(it.local_addr())) {
        Ok(own) => writeln!(out, "On the home network: http://{}:{port}/", own.ip()),
        Err(error) => writeln!(out, "No address on a home network was found: {error}"),
    }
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

fn log(line: std::fmt::Arguments) {
    _ = writeln!(io::stderr(), "{} {line}", humantime::format_rfc3339_seconds(SystemTime::now()));
}
