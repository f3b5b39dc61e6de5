//! When a finger on the board moves the piece.

use super::*;
use crate::app::context::{BoardSpan, FingerMessage};

#[test]
fn gestures_are_off_only_where_there_are_buttons() {
    for (mode, gestures, buttons, column) in [
        ("sprint", "true", "true", 7),
        ("sprint", "false", "true", 4),
        ("sprint", "false", "false", 7),
        ("duo", "false", "true", 7),
    ] {
        let settings = [("setting.gestures", gestures), ("setting.buttons", buttons)];
        let mut tab = Browser::with_values(&settings).start(&format!("mode={mode}&queue=O"));
        let boards = [0.0, 200.0].map(|left| BoardSpan { left, width: 100.0 });
        tab.send(Event::Finger(1, FingerMessage::Down { at: (50.0, 0.0), boards }));
        tab.send(Event::Finger(1, FingerMessage::Up((80.0, 0.0))));
        assert_eq!(tab.position().0, column, "{mode}, gestures {gestures}, buttons {buttons}");
    }
}
