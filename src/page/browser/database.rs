//! Runs the app's transactions in IndexedDB, in the order in which they come.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{
    DomException, Event, IdbDatabase, IdbKeyRange, IdbRequest, IdbTransaction, IdbTransactionMode,
};

use super::inbox;
use crate::app::Message;
use crate::app::context::{self, Ticket};
use crate::app::storage::{Answer, Operation, StorageError, Store, Value};
use crate::dom;

const NAME: &str = "fourfall";
const VERSION: u32 = 4;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "storage"])]
    fn persist() -> Result<Promise, JsValue>;

    // web-sys has this only as deprecated.
    type Committable;
    #[wasm_bindgen(method, catch)]
    fn commit(this: &Committable) -> Result<(), JsValue>;
}

pub(crate) fn ask_to_persist() {
    dom::when_settled(&dom::or_rejection(persist()), drop);
}

type Transaction = (Vec<Operation>, Ticket<Answer>);

#[derive(Clone, Default)]
pub(crate) struct Database(Rc<RefCell<State>>);

#[derive(Default)]
struct State {
    connection: Option<IdbDatabase>,
    /// While there are any, the database is being opened.
    waiting: Vec<Transaction>,
    has_lost_connection: bool,
}

impl Database {
    /// A connection that the browser has closed is opened again.
    pub(crate) fn run(&self, transaction: Transaction) {
        let mut state = self.0.borrow_mut();
        if let Some(begun) = state.connection.as_ref().and_then(begin) {
            return self.carry_out(&begun, transaction);
        }
        state.has_lost_connection |= state.connection.take().is_some();
        state.waiting.push(transaction);
        if state.waiting.len() == 1 {
            drop(state);
            self.open();
        }
    }

    fn open(&self) {
        let factory = dom::window().indexed_db().ok().flatten();
        let Some(request) = factory.and_then(|it| it.open_with_u32(NAME, VERSION).ok()) else {
            return self.finish_opening(Err(StorageError::Unavailable));
        };
        dom::listen(&request, "upgradeneeded", create_stores);
        let database = self.clone();
        dom::when_settled(&dom::outcome(&request, "success", "error"), move |_| {
            database.finish_opening(match (request.error(), request.result()) {
                (Ok(None), Ok(connection)) => Ok(connection.unchecked_into()),
                (Ok(Some(error)), _) if error.name() == "VersionError" => Err(StorageError::Newer),
                _ => Err(StorageError::Unavailable),
            });
        });
    }

    fn finish_opening(&self, opened: Result<IdbDatabase, StorageError>) {
        if let Ok(connection) = opened.clone() {
            // A newer version in another tab must not have to wait for this one.
            dom::listen(&connection.clone(), "versionchange", move |_: &Event| connection.close());
        }
        let connection = opened.clone().ok();
        let waiting = std::mem::take(&mut self.0.borrow_mut().waiting);
        let is_reopened =
            opened.is_ok() && std::mem::take(&mut self.0.borrow_mut().has_lost_connection);
        self.0.borrow_mut().connection = connection;
        let mut refused = Vec::new();
        for transaction in waiting {
            match opened.as_ref().ok().and_then(begin) {
                Some(begun) => self.carry_out(&begun, transaction),
                None => refused.push(transaction.1),
            }
        }
        // Last, because an answer can lead to a transaction, which must not overtake these.
        let error = opened.err().unwrap_or(StorageError::Interrupted);
        let is_usable = refused.is_empty();
        for ticket in refused {
            inbox::send(Message::answer(ticket, Err(error)));
        }
        if is_reopened && is_usable {
            inbox::send(context::Event::DatabaseReopened.into());
        }
    }

    fn carry_out(&self, begun: &IdbTransaction, (operations, ticket): Transaction) {
        let (mut reads, mut thrown) = (Vec::new(), None);
        for operation in &operations {
            match (request(begun, operation), operation) {
                (Ok(read), Operation::ReadKeys(..) | Operation::ReadValues(..)) => reads.push(read),
                (Ok(_), _) => {}
                // It takes the others down with it.
                (Err(error), _) => {
                    thrown.get_or_insert(error.unchecked_into::<DomException>());
                    let _ = begun.abort();
                }
            }
        }
        // Or WebKit leaves it open in a page that has gone to the back/forward cache, which blocks all.
        let _ = begun.unchecked_ref::<Committable>().commit();
        let (database, ended) = (self.clone(), begun.clone());
        dom::when_settled(&dom::outcome(begun, "complete", "abort"), move |outcome| {
            let answer = outcome.and_then(|_| reads.iter().map(results_of).collect());
            let answer = answer.map_err(|_| database.hear_failure(thrown.or(ended.error())));
            inbox::send(Message::answer(ticket, answer));
        });
    }

    fn hear_failure(&self, error: Option<DomException>) -> StorageError {
        match (error.map(|error| error.name()).as_deref(), &self.0.borrow().connection) {
            (Some("QuotaExceededError"), _) => return StorageError::Unavailable,
            // WebKit's word for a connection that it has lost, but still takes transactions on.
            (Some("UnknownError"), Some(connection)) => connection.close(),
            _ => {}
        }
        StorageError::Interrupted
    }
}

/// Making one that an earlier version has made fails, and changes nothing.
fn create_stores(event: &Event) {
    let request = event.target().map(JsCast::unchecked_into::<IdbRequest>);
    let Some(Ok(connection)) = request.map(|request| request.result()) else { return };
    for store in Store::ALL {
        let _ = connection.unchecked_ref::<IdbDatabase>().create_object_store(store.name());
    }
}

fn begin(connection: &IdbDatabase) -> Option<IdbTransaction> {
    let stores: Array = Store::ALL.into_iter().map(|store| JsValue::from(store.name())).collect();
    connection.transaction_with_str_sequence_and_mode(&stores, IdbTransactionMode::Readwrite).ok()
}

fn request(begun: &IdbTransaction, operation: &Operation) -> Result<IdbRequest, JsValue> {
    let open = |store: &Store| begun.object_store(store.name());
    match operation {
        Operation::Put(store, key, value) => open(store)?.put_with_key(&to_js(value), &key.into()),
        Operation::Delete(store, prefix) => open(store)?.delete(&starting_with(prefix)?),
        Operation::ReadKeys(store, prefix) => {
            open(store)?.get_all_keys_with_key(&starting_with(prefix)?)
        }
        Operation::ReadValues(store, prefix) => {
            open(store)?.get_all_with_key(&starting_with(prefix)?)
        }
    }
}

fn starting_with(prefix: &str) -> Result<JsValue, JsValue> {
    IdbKeyRange::bound(&prefix.into(), &format!("{prefix}\u{ffff}").into()).map(Into::into)
}

fn results_of(read: &IdbRequest) -> Result<Vec<Value>, JsValue> {
    Ok(read.result()?.unchecked_into::<Array>().iter().map(from_js).collect())
}

fn to_js(value: &Value) -> JsValue {
    match value {
        Value::Text(text) => text.into(),
        Value::Bytes(bytes) => Uint8Array::from(&bytes[..]).into(),
        Value::List(values) => values.iter().map(to_js).collect::<Array>().into(),
    }
}

/// Lists are never read back. Whatever is not bytes or text comes as empty text.
fn from_js(value: JsValue) -> Value {
    match value.dyn_into::<Uint8Array>() {
        Ok(bytes) => Value::Bytes(bytes.to_vec()),
        Err(value) => Value::Text(value.as_string().unwrap_or_default()),
    }
}
