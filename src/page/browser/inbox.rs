//! The one queue of messages. One that is sent while another is in hand waits its turn, so nothing
//! re-enters the app.

use std::cell::RefCell;
use std::collections::VecDeque;

use wasm_bindgen::JsCast;
use web_sys::{Event, EventTarget};

use crate::app::Message;
use crate::dom;

/// Takes a message with its event's stamp, and says whether it has claimed that event.
type Receiver = Box<dyn FnMut(Message, Option<f64>) -> bool>;

#[derive(Default)]
struct Inbox {
    waiting: VecDeque<(Message, Option<f64>)>,
    /// `None` while it has a message in hand, and for good if that crashes it.
    receiver: Option<Receiver>,
}

thread_local! {
    static INBOX: RefCell<Inbox> = RefCell::default();
}

pub(crate) fn open(receiver: Receiver) {
    deliver_all(receiver);
}

pub(crate) fn send(message: Message) {
    post(message, None);
}

/// Says whether the app has claimed the event, which is then kept from the browser.
pub(crate) fn send_for(event: &Event, message: Message) -> bool {
    let is_claimed = post(message, Some(event.time_stamp()));
    if is_claimed {
        event.prevent_default();
    }
    is_claimed
}

/// Sends what `translate` makes of each such event, for as long as the page lives.
pub(crate) fn forward<E: JsCast + 'static>(
    target: &EventTarget,
    kind: &str,
    translate: fn(&E) -> Option<Message>,
) {
    dom::listen(target, kind, move |event: &Event| {
        if let Some(message) = translate(event.unchecked_ref()) {
            send_for(event, message);
        }
    });
}

fn post(message: Message, event_stamp: Option<f64>) -> bool {
    let receiver = INBOX.with_borrow_mut(|inbox| {
        inbox.waiting.push_back((message, event_stamp));
        inbox.receiver.take()
    });
    receiver.is_some_and(deliver_all)
}

/// Says whether the first message's event was claimed.
fn deliver_all(mut receiver: Receiver) -> bool {
    let mut is_first_claimed = None;
    while let Some((message, stamp)) = INBOX.with_borrow_mut(|inbox| inbox.waiting.pop_front()) {
        let is_claimed = receiver(message, stamp);
        is_first_claimed.get_or_insert(is_claimed);
    }
    INBOX.with_borrow_mut(|inbox| inbox.receiver = Some(receiver));
    is_first_claimed == Some(true)
}
