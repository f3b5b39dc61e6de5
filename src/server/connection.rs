//! Accepts connections, speaks HTTP on them, and ends those that stall.

use std::io::ErrorKind;
use std::net::SocketAddr;
use std::time::Duration;

use axum::Router;
use axum::extract::{ConnectInfo, Request};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tokio_io_timeout::TimeoutWriter;

use super::log;

/// For a whole request to come, and for any more of a response to be taken.
const PATIENCE: Duration = Duration::from_secs(30);
/// A request's headers are held until they end, and the usual bound is 400 kB.
const BUFFER_BYTES: usize = 64 * 1024;
/// With too many files open, the same connection would fail again at once.
const PAUSE: Duration = Duration::from_millis(100);

pub(super) async fn accept_all(listener: TcpListener, routes: Router) {
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                _ = stream.set_nodelay(true);
                tokio::spawn(serve(stream, peer, routes.clone()));
            }
            Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
            Err(error) => {
                log::trouble("cannot accept a connection", format_args!(": {error}"));
                tokio::time::sleep(PAUSE).await;
            }
        }
    }
}

/// Until the connection ends, or becomes a WebSocket.
async fn serve(
    stream: impl AsyncRead + AsyncWrite + Send + 'static,
    peer: SocketAddr,
    routes: Router,
) {
    let mut stream = TimeoutWriter::new(stream);
    stream.set_timeout(Some(PATIENCE));
    let routes = TowerToHyperService::new(routes);
    let answer = service_fn(move |mut request: Request<_>| {
        request.extensions_mut().insert(ConnectInfo(peer));
        routes.call(request)
    });
    _ = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(PATIENCE)
        .max_buf_size(BUFFER_BYTES)
        .serve_connection(TokioIo::new(Box::pin(stream)), answer)
        .with_upgrades()
        .await;
}

#[cfg(test)]
mod tests {
    use axum::routing::get;
    use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream, duplex};
    use tokio::task::JoinHandle;
    use tokio::time::{Instant, sleep, timeout};

    use super::*;

    const LONG: usize = 10_000;

    async fn send(request: &str) -> (DuplexStream, JoinHandle<()>) {
        let routes = Router::new()
            .route("/short", get(async || "short"))
            .route("/long", get(async || vec![0; LONG]));
        let (mut client, server) = duplex(1000);
        client.write_all(request.as_bytes()).await.unwrap();
        (client, tokio::spawn(serve(server, ([127, 0, 0, 1], 1).into(), routes)))
    }

    #[tokio::test(start_paused = true)]
    async fn a_connection_that_stalls_at_any_point_is_ended() {
        for (request, lasts) in [
            ("", PATIENCE),
            ("GET /short HTTP/1.1\r\nHo", PATIENCE),
            ("GET /short HTTP/1.1\r\n\r\n", PATIENCE),
            ("GET /long HTTP/1.1\r\n\r\n", PATIENCE),
            ("GET /short HTTP/1.1\r\nContent-Length: 9\r\n\r\nhalf", Duration::ZERO),
        ] {
            let ((_client, served), began) = (send(request).await, Instant::now());
            timeout(2 * PATIENCE, served).await.expect(request).unwrap();
            assert_eq!(began.elapsed().as_secs(), lasts.as_secs(), "{request}");
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_slow_reader_gets_its_whole_response() {
        let (mut client, _) = send("GET /long HTTP/1.1\r\n\r\n").await;
        for _ in 0..10 {
            sleep(PATIENCE / 2).await;
            client.read_exact(&mut [0; LONG / 10]).await.unwrap();
        }
    }
}
