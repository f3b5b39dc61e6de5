//! A `.ttc` file has each `KeyboardEvent.code` in capitals, which loses where its words begin.

use crate::text::Excerpt;

/// The codes of the UI Events standard, but for those that end in a letter or a number of their own.
const NAMED: &str = "
    Backquote Backslash BracketLeft BracketRight Comma Equal IntlBackslash IntlRo IntlYen Minus Period
    Quote Semicolon Slash AltLeft AltRight Backspace CapsLock ContextMenu ControlLeft ControlRight Enter
    MetaLeft MetaRight ShiftLeft ShiftRight Space Tab Convert KanaMode NonConvert Delete End Help Home
    Insert PageDown PageUp ArrowDown ArrowLeft ArrowRight ArrowUp NumLock NumpadAdd NumpadBackspace
    NumpadClear NumpadClearEntry NumpadComma NumpadDecimal NumpadDivide NumpadEnter NumpadEqual NumpadHash
    NumpadMemoryAdd NumpadMemoryClear NumpadMemoryRecall NumpadMemoryStore NumpadMemorySubtract
    NumpadMultiply NumpadParenLeft NumpadParenRight NumpadStar NumpadSubtract Escape Fn FnLock PrintScreen
    ScrollLock Pause BrowserBack BrowserFavorites BrowserForward BrowserHome BrowserRefresh BrowserSearch
    BrowserStop Eject LaunchApp1 LaunchApp2 LaunchMail MediaPlayPause MediaSelect MediaStop MediaTrackNext
    MediaTrackPrevious Power Sleep AudioVolumeDown AudioVolumeMute AudioVolumeUp WakeUp Hyper Super Turbo
    Abort Resume Suspend Again Copy Cut Find Open Paste Props Select Undo Hiragana Katakana Unidentified";

/// `ARROWLEFT` is `ArrowLeft`. A name that is no code comes in quotes, so that it cannot be bound.
pub(super) fn from_capitals(capitals: &str) -> String {
    let numbered = [("Digit", 0..=9), ("Numpad", 0..=9), ("F", 1..=24), ("Lang", 1..=5)];
    let numbered =
        numbered.into_iter().flat_map(|(word, all)| all.map(move |it| format!("{word}{it}")));
    let letters = ('A'..='Z').map(|letter| format!("Key{letter}"));
    let mut codes = NAMED.split_whitespace().map(str::to_owned).chain(letters).chain(numbered);
    let code = codes.find(|code| code.eq_ignore_ascii_case(capitals));
    code.unwrap_or_else(|| Excerpt(capitals).to_string())
}
