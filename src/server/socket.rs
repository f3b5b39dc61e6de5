//! One WebSocket, which carries bytes between a client and the registry.

use std::net::SocketAddr;
use std::sync::atomic::{AtomicU64, Ordering};

use axum::body::Bytes;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{ConnectInfo, Path, State};
use axum::http::{HeaderMap, HeaderName, StatusCode};
use axum::response::{IntoResponse, Response};
use futures_util::SinkExt;
use tokio::sync::{mpsc, oneshot};
use tokio_tungstenite::tungstenite;

use super::address::Address;
use super::registry::{Caller, Event, RegistrySender};
use super::{FAREWELL, log, origin};
use crate::rooms::LinkId;
use crate::rooms::identity::parse_code;
use crate::rooms::messages::{self, MOST_BYTES, Refusal, ToClient};

/// The frames that may wait for a client: some ten seconds' worth in a room of eight.
const OUTBOX: usize = 2048;
/// The usual buffers would take a quarter of a megabyte for each client.
const BUFFER_BYTES: usize = 2048;

const NO_CODE: &str = "that is no room's code";
const NO_UPGRADE: &str = "the request is not for a WebSocket. A proxy must use HTTP/1.1, and pass \
                          on the headers Upgrade and Connection";

static LAST_LINK: AtomicU64 = AtomicU64::new(0);

pub(super) async fn open(
    State((to_registry, address_header)): State<(RegistrySender, Option<HeaderName>)>,
    Path(code): Path<String>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Response {
    let address = Address::of_client(peer.ip(), &headers, address_header.as_ref());
    let refuse = |why: &'static str| {
        log::refusal(address, why, format_args!(""));
        (StatusCode::BAD_REQUEST, why).into_response()
    };
    let Some(code) = parse_code(&code) else { return refuse(NO_CODE) };
    let Ok(upgrade) = upgrade else { return refuse(NO_UPGRADE) };
    let upgrade = upgrade
        .max_message_size(MOST_BYTES)
        .max_frame_size(MOST_BYTES)
        .read_buffer_size(BUFFER_BYTES)
        .write_buffer_size(BUFFER_BYTES);
    if let Err(cause) = origin::check(&headers) {
        log::refusal(address, Refusal::OtherOrigin.name(), format_args!(". {cause}"));
        // A page cannot see the status of a failed upgrade, so it is told on the socket.
        return upgrade.on_upgrade(|mut socket| async move {
            let told = see_off(&mut socket, [], Some(Refusal::OtherOrigin));
            _ = tokio::time::timeout(FAREWELL, told).await;
        });
    }
    upgrade.on_upgrade(move |socket| attend(socket, code, address, to_registry))
}

async fn attend(
    mut socket: WebSocket,
    code: String,
    address: Address,
    to_registry: RegistrySender,
) {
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
    let last = std::iter::from_fn(|| unsent.try_recv().ok());
    _ = tokio::time::timeout(FAREWELL, see_off(&mut socket, last, refusal)).await;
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
    unsent: impl IntoIterator<Item = Bytes>,
    refusal: Option<Refusal>,
) -> Result<(), axum::Error> {
    if let Some(refusal) = refusal {
        for bytes in unsent {
            socket.feed(Message::Binary(bytes)).await?;
        }
        socket.feed(Message::binary(messages::encode(&ToClient::Refused(refusal)))).await?;
    }
    socket.close().await?;
    // Closing with bytes unread resets the connection, and the client might never read why.
    while socket.recv().await.transpose()?.is_some() {}
    Ok(())
}
