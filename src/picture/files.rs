//! A scene as a file that stands still.

use std::fmt::Write;

use super::drawing::{Drawing, Rect};
use super::inks::{BACKDROP, palette};
use super::order::Colours;
use crate::scene::Scene;

/// A cell is 32 pixels wide.
const UNIT: usize = 4;

pub(crate) fn png(scene: &Scene, colours: &Colours) -> Vec<u8> {
    let (drawing, mut file) = (Drawing::of(&scene.boards, None, UNIT), Vec::new());
    let mut encoder = png::Encoder::new(&mut file, drawing.width as u32, drawing.height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette(colours).concat());
    let written = encoder.write_header().and_then(|mut it| it.write_image_data(&drawing.pixels()));
    written.expect("the pixels fit the header, and memory takes them");
    file
}

pub(crate) fn svg(scene: &Scene, colours: &Colours) -> Vec<u8> {
    let Drawing { width, height, rects, .. } = Drawing::of(&scene.boards, None, UNIT);
    let mut file = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
    );
    let all = [(Rect { x: 0, y: 0, width, height }, BACKDROP)];
    for (ink, [red, green, blue]) in (0..).zip(palette(colours)) {
        let mut outline = String::new();
        for (Rect { x, y, width, height }, _) in all.iter().chain(&rects).filter(|it| it.1 == ink) {
            _ = write!(outline, "M{x} {y}h{width}v{height}h-{width}z");
        }
        if !outline.is_empty() {
            _ = write!(file, "\n<path fill=\"#{red:02x}{green:02x}{blue:02x}\" d=\"{outline}\"/>");
        }
    }
    (file + "\n</svg>\n").into_bytes()
}
