//! A room's WebSocket, which does what its client asks.

use futures_util::future::LocalBoxFuture;
use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message, http};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use crate::rooms::{Request, SocketEvent};

/// A benchmark has thousands of them.
const BUFFER_BYTES: usize = 4096;

type Stream = WebSocketStream<MaybeTlsStream<TcpStream>>;

enum State {
    Closed,
    Opening(LocalBoxFuture<'static, Result<Stream, Error>>),
    Open(Box<Stream>),
}

pub(in crate::cli) struct Socket {
    handshake: http::Request<()>,
    state: State,
    /// Why it last failed.
    pub(in crate::cli) error: Option<Error>,
}

impl Socket {
    pub(in crate::cli) fn new(handshake: http::Request<()>) -> Self {
        Self { handshake, state: State::Closed, error: None }
    }

    /// A failure shows in `next`.
    pub(in crate::cli) async fn perform(&mut self, requests: Vec<Request>) {
        for request in requests {
            match (request, &mut self.state) {
                (Request::Open, _) => {
                    let config = WebSocketConfig::default().read_buffer_size(BUFFER_BYTES);
                    let opening =
                        connect_async_with_config(self.handshake.clone(), Some(config), true);
                    self.state = State::Opening(Box::pin(async { Ok(opening.await?.0) }));
                }
                (Request::Send(bytes), State::Open(stream)) => {
                    _ = stream.feed(Message::binary(bytes)).await;
                }
                (Request::Send(_), _) => {}
                (Request::Close, _) => {
                    self.flush().await;
                    self.state = State::Closed;
                }
            }
        }
        self.flush().await;
    }

    /// It can be dropped at any time without losing an event.
    pub(in crate::cli) async fn next(&mut self) -> SocketEvent {
        self.error = loop {
            match &mut self.state {
                State::Closed => std::future::pending().await,
                State::Opening(opening) => match opening.await {
                    Ok(stream) => {
                        self.state = State::Open(Box::new(stream));
                        return SocketEvent::Opened;
                    }
                    Err(error) => break Some(error),
                },
                State::Open(stream) => match stream.next().await {
                    Some(Ok(Message::Binary(frame))) => return SocketEvent::Heard(frame.into()),
                    Some(Ok(_)) => {}
                    ended => break ended.and_then(Result::err),
                },
            }
        };
        self.state = State::Closed;
        SocketEvent::Closed
    }

    async fn flush(&mut self) {
        if let State::Open(stream) = &mut self.state {
            _ = stream.flush().await;
        }
    }
}
