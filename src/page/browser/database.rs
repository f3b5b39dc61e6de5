//! IndexedDB, as three maps from text keys to values.

use std::cell::RefCell;

use js_sys::futures::JsFuture;
use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;
use web_sys::{
    EventTarget, IdbDatabase, IdbKeyRange, IdbObjectStore, IdbRequest, IdbTransaction,
    IdbTransactionMode,
};

use super::dom;
use crate::page::ui::notice;

const NAME: &str = "fourfall";
const VERSION: u32 = 1;

/// From a history entry to its replay.
pub(crate) const GAMES: &str = "games";
/// Games that are under way.
pub(crate) const SAVES: &str = "saves";
/// Saves that could not be read.
pub(crate) const UNREADABLE: &str = "unreadable";
const STORES: [&str; 3] = [GAMES, SAVES, UNREADABLE];

thread_local! {
    static OPENING: Option<(IdbRequest, Promise)> = begin_opening();
    static DATABASE: RefCell<Option<IdbDatabase>> = const { RefCell::new(None) };
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "storage"])]
    fn persist() -> Result<Promise, JsValue>;
}

/// Settles when one of the two events comes.
pub(crate) fn outcome(target: &EventTarget, success: &str, failure: &str) -> Promise {
    Promise::new(&mut |resolve, reject| {
        let _ = target.add_event_listener_with_callback(success, &resolve);
        let _ = target.add_event_listener_with_callback(failure, &reject);
    })
}

fn begin_opening() -> Option<(IdbRequest, Promise)> {
    let request = dom::window().indexed_db().ok()??.open_with_u32(NAME, VERSION).ok()?;
    dom::listen(&request, "upgradeneeded", |event: &web_sys::Event| {
        let database =
            event.target().and_then(|request| request.unchecked_into::<IdbRequest>().result().ok());
        for store in STORES {
            let _ = database
                .as_ref()
                .map(|database| database.unchecked_ref::<IdbDatabase>().create_object_store(store));
        }
    });
    let opened = outcome(&request, "success", "error");
    Some((request.into(), opened))
}

/// Whether the database is there. If not, the player has been told.
pub(crate) async fn open() -> bool {
    let Some((request, opened)) = OPENING.with(Clone::clone) else { return failed() };
    if JsFuture::from(opened).await.is_err() {
        let is_newer =
            request.error().ok().flatten().is_some_and(|error| error.name() == "VersionError");
        notice::show_once(if is_newer { "storage.newer" } else { "storage.unavailable" });
        return false;
    }
    if let Ok(database) = request.result().map(JsCast::unchecked_into::<IdbDatabase>)
        && DATABASE.replace(Some(database.clone())).is_none()
    {
        // A newer version in another tab must not have to wait for this one.
        dom::listen(&database, "versionchange", |_: &web_sys::Event| {
            DATABASE.with_borrow(|database| database.iter().for_each(IdbDatabase::close))
        });
    }
    true
}

fn failed() -> bool {
    notice::show_once("storage.unavailable");
    false
}

/// Asks the browser not to clear the history when space runs low.
pub(crate) fn ask_to_persist() {
    thread_local! {
        static ASKED: () = persist().iter().for_each(|asked| dom::when_settled(asked, drop));
    }
    ASKED.with(|()| {});
}

/// Changes that happen together or not at all.
pub(crate) struct Transaction(IdbTransaction);

impl Transaction {
    /// `None` until `open` has succeeded.
    pub(crate) fn begin() -> Option<Self> {
        let stores: Array = STORES.into_iter().map(JsValue::from).collect();
        let begun = DATABASE.with_borrow(|database| {
            Some(
                database
                    .as_ref()?
                    .transaction_with_str_sequence_and_mode(&stores, IdbTransactionMode::Readwrite),
            )
        })?;
        begun.inspect_err(|_| _ = failed()).ok().map(Self)
    }

    pub(crate) async fn when_open() -> Option<Self> {
        open().await.then(Self::begin)?
    }

    /// A request that cannot even be made takes the others down with it.
    fn request(
        &self,
        store: &str,
        make: &dyn Fn(IdbObjectStore) -> Result<IdbRequest, JsValue>,
    ) -> Option<IdbRequest> {
        self.0.object_store(store).and_then(make).inspect_err(|_| _ = self.0.abort()).ok()
    }

    pub(crate) fn put(&self, store: &str, key: &str, value: &JsValue) {
        self.request(store, &|store| store.put_with_key(value, &key.into()));
    }

    pub(crate) fn delete_all(&self, store: &str, prefix: &str) {
        self.request(store, &|store| store.delete(&starting_with(prefix)?));
    }

    /// In order. A key that is not text is given as empty.
    pub(crate) async fn keys(&self, store: &str, prefix: &str) -> Vec<String> {
        let keys = answer(
            self.request(store, &|store| store.get_all_keys_with_key(&starting_with(prefix)?)),
        )
        .await;
        keys.iter().map(|key| key.as_string().unwrap_or_default()).collect()
    }

    /// In the order of their keys.
    pub(crate) async fn values(&self, store: &str, prefix: &str) -> Array {
        answer(self.request(store, &|store| store.get_all_with_key(&starting_with(prefix)?))).await
    }

    /// Whether the changes were stored. If not, the player has been told.
    pub(crate) fn commit(self) -> impl Future<Output = bool> {
        let done = JsFuture::from(outcome(&self.0, "complete", "abort"));
        async { done.await.is_ok() || failed() }
    }
}

fn starting_with(prefix: &str) -> Result<JsValue, JsValue> {
    IdbKeyRange::bound(&prefix.into(), &format!("{prefix}\u{ffff}").into()).map(Into::into)
}

async fn answer(request: Option<IdbRequest>) -> Array {
    let Some(request) = request else { return Array::new() };
    let _ = JsFuture::from(outcome(&request, "success", "error")).await;
    request.result().and_then(JsCast::dyn_into).unwrap_or_default()
}
