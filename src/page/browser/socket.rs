//! The WebSockets to a room, which is `rooms/CODE` beside the page: the player's, and their bots'.

use js_sys::Uint8Array;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{BinaryType, MessageEvent, Url, WebSocket};

use super::inbox;
use crate::app::Message;
use crate::app::screens::room::{self, Room};
use crate::dom;
use crate::rooms::{Request, SocketEvent};

/// Each with the `tab` of its bot, if it is a bot's.
#[derive(Default)]
pub(crate) struct Sockets(Vec<(Option<u32>, WebSocket)>);

impl Sockets {
    pub(crate) fn perform(&mut self, room: &str, bot: Option<u32>, request: Request) {
        if let Request::Send(bytes) = request {
            let is_open =
                |it: &&(_, WebSocket)| it.0 == bot && it.1.ready_state() == WebSocket::OPEN;
            if let Some((_, socket)) = self.0.iter().find(is_open) {
                _ = socket.send_with_u8_array(&bytes);
            }
            return;
        }
        for (_, socket) in self.0.extract_if(.., |it| it.0 == bot) {
            socket.set_onopen(None);
            socket.set_onmessage(None);
            socket.set_onclose(None);
            _ = socket.close();
        }
        if request == Request::Open {
            match open(room, bot) {
                Ok(socket) => self.0.push((bot, socket)),
                Err(_) => tell(bot, SocketEvent::Closed),
            }
        }
    }
}

fn tell(bot: Option<u32>, event: SocketEvent) {
    inbox::send(Message::to::<Room>(room::Message::Socket(bot, event)));
}

/// It fails at once for a page that is a file.
fn open(room: &str, bot: Option<u32>) -> Result<WebSocket, JsValue> {
    let url = Url::new_with_base(&format!("rooms/{room}"), &dom::window().location().href()?)?;
    let socket = WebSocket::new(&url.href().replacen("http", "ws", 1))?;
    let listener =
        |event: fn(JsValue) -> SocketEvent| dom::callback(Box::new(move |it| tell(bot, event(it))));
    socket.set_binary_type(BinaryType::Arraybuffer);
    socket.set_onopen(Some(&listener(|_| SocketEvent::Opened)));
    socket.set_onclose(Some(&listener(|_| SocketEvent::Closed)));
    socket.set_onmessage(Some(&listener(|event| {
        SocketEvent::Heard(Uint8Array::new(&event.unchecked_into::<MessageEvent>().data()).to_vec())
    })));
    Ok(socket)
}
