//! Text on its way out of the page or into it: files and the clipboard.

use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, Url};

use super::dom::{self, ElementExt};
use super::host;

#[wasm_bindgen]
extern "C" {
    /// Missing outside secure contexts.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = writeText)]
    fn write_text(text: &str) -> Result<Promise, JsValue>;
}

pub(crate) fn copy(text: &str) -> Promise {
    dom::or_rejection(write_text(text))
}

/// A download needs its address for a while, so each is freed by the next.
#[derive(Default)]
pub(crate) struct Downloads {
    last_url: String,
}

impl Downloads {
    /// Offers `text` as the file `fourfall-<subject>-<today>.<extension>`.
    pub(crate) fn offer(&mut self, subject: &str, extension: &str, text: &str) {
        let blob = Blob::new_with_str_sequence(&Array::of1(&text.into()));
        let Ok(url) = blob.and_then(|blob| Url::create_object_url_with_blob(&blob)) else { return };
        let today = String::from(js_sys::Date::new_0().to_iso_string().slice(0, 10));
        let link = dom::root().add("a");
        link.set_attr("href", &url);
        link.set_attr("download", &format!("fourfall-{subject}-{today}.{extension}"));
        link.remove();
        link.click();
        let _ = Url::revoke_object_url(&std::mem::replace(&mut self.last_url, url));
    }
}

/// Why a file gave no text.
pub(crate) enum Unread {
    Failed,
    /// It is gzipped, and damaged or cut off.
    BadlyPacked,
    /// It unpacks to more than the limit.
    TooLarge,
}

/// A gzipped file is unpacked first, up to `most_unpacked` bytes.
pub(crate) fn read(
    file: &Blob,
    most_unpacked: usize,
    then: impl FnOnce(Result<String, Unread>) + 'static,
) {
    dom::when_settled(&host::read_file(file, most_unpacked), move |outcome| {
        then(match outcome {
            Ok(text) => text.as_string().ok_or(Unread::Failed),
            Err(why) => Err(match why.as_string().as_deref() {
                Some("large") => Unread::TooLarge,
                Some("packed") => Unread::BadlyPacked,
                _ => Unread::Failed,
            }),
        })
    });
}
