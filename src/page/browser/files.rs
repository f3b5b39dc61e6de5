//! Text on its way out of the page or into it: files and the clipboard.

use std::cell::Cell;

use js_sys::futures::JsFuture;
use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, FileReader, Url};

use super::database::outcome;
use super::dom::{self, ElementExt};

#[wasm_bindgen]
extern "C" {
    /// Missing outside secure contexts.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = writeText)]
    fn write_text(text: &str) -> Result<Promise, JsValue>;
}

/// Whether the browser let it be copied.
pub(crate) async fn copy(text: &str) -> bool {
    let Ok(copying) = write_text(text) else { return false };
    JsFuture::from(copying).await.is_ok()
}

/// Offers `text` as the file `fourfall-<subject>-<today>.txt`.
pub(crate) fn save(subject: &str, text: &str) {
    thread_local! {
        /// A download needs its address for a while, so each is freed by the next.
        static LAST_URL: Cell<String> = const { Cell::new(String::new()) };
    }
    let Ok(url) = Blob::new_with_str_sequence(&Array::of1(&text.into()))
        .and_then(|blob| Url::create_object_url_with_blob(&blob))
    else {
        return;
    };
    let today = String::from(js_sys::Date::new_0().to_iso_string().slice(0, 10));
    let link = dom::root().add("a");
    link.set_attr("href", &url);
    link.set_attr("download", &format!("fourfall-{subject}-{today}.txt"));
    link.remove();
    link.click();
    let _ = Url::revoke_object_url(&LAST_URL.replace(url));
}

/// By `FileReader`, which unlike `Blob.text` also knows UTF-16 by its byte order mark.
pub(crate) async fn read(file: &Blob) -> Option<String> {
    let reader = FileReader::new().ok()?;
    reader.read_as_text(file).ok()?;
    JsFuture::from(outcome(&reader, "load", "error")).await.ok()?;
    reader.result().ok()?.as_string()
}
