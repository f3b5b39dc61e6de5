//! A picture on its way out of the page: to the clipboard, a file or the system's share sheet.

use base64ct::{Base64, Encoding};
use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;
use web_sys::{DomException, File};

use super::files::{self, Downloads};
use crate::app::context::{PictureFile, Way};
use crate::dom;
use crate::picture::Format;

// Each is missing in some browsers, and all are outside secure contexts.
#[wasm_bindgen]
extern "C" {
    type ClipboardItem;

    #[wasm_bindgen(catch, constructor)]
    fn new(forms: &JsValue) -> Result<ClipboardItem, JsValue>;

    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"])]
    fn write(items: &Array) -> Result<Promise, JsValue>;

    #[wasm_bindgen(catch, js_namespace = navigator, js_name = canShare)]
    fn can_share(data: &JsValue) -> Result<bool, JsValue>;

    #[wasm_bindgen(catch, js_namespace = navigator)]
    fn share(data: &JsValue) -> Result<Promise, JsValue>;
}

pub(crate) fn file_of(PictureFile { subject, format, bytes }: &PictureFile) -> File {
    files::file_of(subject, format.extension(), format.media_type(), bytes)
}

pub(crate) fn can_send(file: &File) -> bool {
    can_share(&share_data(file)).unwrap_or(false)
}

pub(crate) fn hand_over(picture: &PictureFile, way: Way, downloads: &mut Downloads) -> Promise {
    match (way, picture.format) {
        (Way::Save, _) => {
            downloads.offer(&file_of(picture));
            Promise::resolve(&JsValue::UNDEFINED)
        }
        (Way::Send, _) => dom::or_rejection(share(&share_data(&file_of(picture)))),
        (Way::Copy, Format::Png) => copy(&file_of(picture)),
        (Way::Copy, Format::Svg) => files::copy(&String::from_utf8_lossy(&picture.bytes)),
        // No browser's clipboard takes a GIF by itself.
        (Way::Copy, Format::Gif) => {
            let digits = Base64::encode_string(&picture.bytes);
            let markup = format!(r#"<img src="data:image/gif;base64,{digits}" alt="">"#);
            copy(&files::file_of(picture.subject, "html", "text/html", markup.as_bytes()))
        }
    }
}

/// Whether the player has only closed the share sheet.
pub(crate) fn is_change_of_mind(error: JsValue) -> bool {
    error.dyn_ref::<DomException>().is_some_and(|it| it.name() == "AbortError")
}

fn copy(file: &File) -> Promise {
    let item = ClipboardItem::new(&dom::object(&[(&file.type_(), file.into())]));
    dom::or_rejection(item.and_then(|item| write(&Array::of1(&item))))
}

fn share_data(file: &File) -> JsValue {
    dom::object(&[("files", Array::of1(file).into())])
}
