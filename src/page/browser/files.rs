//! What goes out of the page or into it: files, and text for the clipboard.

use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, File, FilePropertyBag, Url};

use super::host;
use crate::dom::{self, ElementExt};

#[wasm_bindgen]
extern "C" {
    /// Missing outside secure contexts.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = writeText)]
    fn write_text(text: &str) -> Result<Promise, JsValue>;
}

pub(crate) fn copy(text: &str) -> Promise {
    dom::or_rejection(write_text(text))
}

/// Named `fourfall-<subject>-<today>.<extension>`.
pub(crate) fn file_of(subject: &str, extension: &str, media_type: &str, bytes: &[u8]) -> File {
    let today = String::from(js_sys::Date::new_0().to_iso_string().slice(0, 10));
    let (name, options) =
        (format!("fourfall-{subject}-{today}.{extension}"), FilePropertyBag::new());
    options.set_type(media_type);
    let parts = Array::of1(&Uint8Array::from(bytes));
    File::new_with_u8_array_sequence_and_options(&parts, &name, &options)
        .expect("any bytes make a file")
}

/// An address for one file at a time: each is freed by the next.
#[derive(Default)]
pub(crate) struct FileAddress(String);

impl FileAddress {
    pub(crate) fn of(&mut self, file: &File) -> &str {
        let _ = Url::revoke_object_url(&self.0);
        self.0 = Url::create_object_url_with_blob(file).unwrap_or_default();
        &self.0
    }
}

#[derive(Default)]
pub(crate) struct Downloads(FileAddress);

impl Downloads {
    pub(crate) fn offer(&mut self, file: &File) {
        let link = dom::root().add("a");
        link.set_attr("href", self.0.of(file));
        link.set_attr("download", &file.name());
        link.remove();
        link.click();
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
