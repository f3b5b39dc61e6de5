//! The WebSocket to a room, which is `rooms/CODE` beside the page.

use js_sys::Uint8Array;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{BinaryType, MessageEvent, Url, WebSocket};

use super::{dom, inbox};
use crate::app::Message;
use crate::app::screens::room::{self, Room};
use crate::rooms::Request;

#[derive(Default)]
pub(crate) struct Socket(Option<WebSocket>);

impl Socket {
    pub(crate) fn perform(&mut self, room: &str, request: Request) {
        match (request, &self.0) {
            (Request::Open, _) => {
                self.0 = open(room).ok();
                if self.0.is_none() {
                    inbox::send(Message::to::<Room>(room::Message::SocketClosed));
                }
            }
            (Request::Send(bytes), Some(socket)) if socket.ready_state() == WebSocket::OPEN => {
                _ = socket.send_with_u8_array(&bytes);
            }
            (Request::Close, Some(socket)) => {
                socket.set_onopen(None);
                socket.set_onmessage(None);
                socket.set_onclose(None);
                _ = socket.close();
                self.0 = None;
            }
            _ => {}
        }
    }
}

/// It fails at once for a page that is a file.
fn open(room: &str) -> Result<WebSocket, JsValue> {
    let url = Url::new_with_base(&format!("rooms/{room}"), &dom::window().location().href()?)?;
    let socket = WebSocket::new(&url.href().replacen("http", "ws", 1))?;
    let tell = |event: fn(JsValue) -> room::Message| {
        dom::callback(Box::new(move |it| inbox::send(Message::to::<Room>(event(it)))))
    };
    socket.set_binary_type(BinaryType::Arraybuffer);
    socket.set_onopen(Some(&tell(|_| room::Message::SocketOpened)));
    socket.set_onclose(Some(&tell(|_| room::Message::SocketClosed)));
    socket.set_onmessage(Some(&tell(|event| {
        room::Message::SocketHeard(
            Uint8Array::new(&event.unchecked_into::<MessageEvent>().data()).to_vec(),
        )
    })));
    Ok(socket)
}
