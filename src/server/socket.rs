//! One WebSocket, which carries bytes between a client and the registry.

use std::net::{IpAddr, SocketAddr};
use std::sync::atomic::{AtomicU64, Ordering};

use axum::body::Bytes;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{ConnectInfo, Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::SinkExt;
use tokio::sync::{mpsc, oneshot};
use tokio_tungstenite::tungstenite;

use super::registry::{Caller, Event, RegistrySender};
use super::{FAREWELL, log};
use crate::rooms::LinkId;
use crate::rooms::messages::{self, MOST_BYTES, Refusal, ToClient};

/// The messages that may wait for a client: some ten seconds' worth in a room of eight.
const OUTBOX: usize = 2048;
/// The usual buffers would take a quarter of a megabyte for each client.
const BUFFER_BYTES: usize = 2048;

static LAST_LINK: AtomicU64 = AtomicU64::new(0);

pub(super) async fn open(
    State(to_registry): State<RegistrySender>,
    Path(code): Path<String>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let address = client_address(peer.ip(), &headers);
    let refuse = |status: StatusCode, why: &'static str| {
        log(format_args!("refused {address}: {why}"));
        (status, why).into_response()
    };
    let Some(code) = crate::rooms::identity::parse_code(&code) else {
        return refuse(StatusCode::BAD_REQUEST, "that is no room's code");
    };
    if !is_from_own_page(&headers) {
        return refuse(StatusCode::FORBIDDEN, "the page is of another origin");
    }
    upgrade
        .max_message_size(MOST_BYTES)
        .max_frame_size(MOST_BYTES)
        .read_buffer_size(BUFFER_BYTES)
        .write_buffer_size(BUFFER_BYTES)
        .on_upgrade(move |socket| attend(socket, code, address, to_registry))
}

/// A browser always names the page's origin. Other programs have no page to be tricked by.
fn is_from_own_page(headers: &HeaderMap) -> bool {
    let text = |name| headers.get(name)?.to_str().ok();
    let origin = text(header::ORIGIN).and_then(|it| it.split_once("://")).map(|(_, host)| host);
    let hosts = origin.zip(text(header::HOST));
    !headers.contains_key(header::ORIGIN) || hosts.is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
}

/// A proxy on this machine or its private network is believed about whom it speaks for.
fn client_address(peer: IpAddr, headers: &HeaderMap) -> IpAddr {
    let is_near = match peer.to_canonical() {
        IpAddr::V4(it) => it.is_loopback() || it.is_private(),
        IpAddr::V6(it) => it.is_loopback() || it.is_unique_local(),
    };
    let named = headers.get("x-real-ip").and_then(|it| it.to_str().ok()?.parse().ok());
    if is_near { named.unwrap_or(peer) } else { peer }
}

async fn attend(mut socket: WebSocket, code: String, address: IpAddr, to_registry: RegistrySender) {
    let link = LAST_LINK.fetch_add(1, Ordering::Relaxed);
    let ((outbox, mut unsent), (farewell, dropped)) = (mpsc::channel(OUTBOX), oneshot::channel());
    _ = to_registry.send(Event::Opened(link, Caller { code, address, outbox, farewell })).await;
    let refusal = tokio::select! {
        biased;
        refusal = dropped => refusal.ok(),
        refusal = carry(&mut socket, link, &mut unsent, &to_registry) => {
            _ = to_registry.send(Event::Closed(link, refusal)).await;
            refusal
        }
    };
    _ = tokio::time::timeout(FAREWELL, see_off(&mut socket, &mut unsent, refusal)).await;
}

/// Until the client goes, or sends what is no message.
async fn carry(
    socket: &mut WebSocket,
    link: LinkId,
    unsent: &mut mpsc::Receiver<Bytes>,
    to_registry: &RegistrySender,
) -> Option<Refusal> {
    loop {
        tokio::select! {
            Some(bytes) = unsent.recv() => {
                socket.feed(Message::Binary(bytes)).await.ok()?;
                if unsent.is_empty() {
                    socket.flush().await.ok()?;
                }
            }
            heard = socket.recv() => match heard? {
                Ok(Message::Binary(bytes)) => to_registry.send(Event::Heard(link, bytes)).await.ok()?,
                Ok(Message::Ping(_) | Message::Pong(_)) => {}
                Ok(Message::Close(_)) => return None,
                Ok(Message::Text(_)) => return Some(Refusal::Nonsense),
                Err(error) => {
                    let error = error.into_inner().downcast::<tungstenite::Error>().ok()?;
                    return matches!(*error, tungstenite::Error::Capacity(_))
                        .then_some(Refusal::TooLarge);
                }
            },
        }
    }
}

async fn see_off(
    socket: &mut WebSocket,
    unsent: &mut mpsc::Receiver<Bytes>,
    refusal: Option<Refusal>,
) -> Result<(), axum::Error> {
    if let Some(refusal) = refusal {
        while let Ok(bytes) = unsent.try_recv() {
            socket.feed(Message::Binary(bytes)).await?;
        }
        socket.feed(Message::binary(messages::encode(&ToClient::Refused(refusal)))).await?;
    }
    socket.close().await?;
    // Closing with bytes unread resets the connection, and the client might never read why.
    while socket.recv().await.transpose()?.is_some() {}
    Ok(())
}
