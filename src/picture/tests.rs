use std::io::Cursor;
use std::time::Duration;

use super::drawing::Drawing;
use super::inks::palette;
use super::*;
use crate::blocks::rules::Rules;
use crate::blocks::{Game, Position};
use crate::scene::tests::{EXERCISE, OPENER, STUDY, played, read, released, squares};
use crate::scene::{Scene, Steps, Still};

/// Its width, and each pixel's colour.
pub(crate) fn decoded_png(file: &[u8]) -> (usize, Vec<Rgb>) {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width as usize;
    (width, bytes.as_chunks().0.to_vec())
}

/// The inks on show after each frame, and its delay.
pub(crate) fn decoded_gif(file: &[u8]) -> Vec<(Vec<u8>, u16)> {
    let mut decoder = gif::DecodeOptions::new().read_info(file).unwrap();
    let width = usize::from(decoder.width());
    let (mut screen, mut frames) =
        (vec![u8::MAX; width * usize::from(decoder.height())], Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (y, row) in (usize::from(frame.top)..).zip(frame.buffer.chunks(frame.width.into())) {
            let shown = &mut screen[y * width + usize::from(frame.left)..];
            for (pixel, &ink) in
                shown.iter_mut().zip(row).filter(|it| Some(*it.1) != frame.transparent)
            {
                *pixel = ink;
            }
        }
        frames.push((screen.clone(), frame.delay));
    }
    frames
}

/// It reads only the paths that `svg` writes.
fn painted_svg(file: &[u8], width: usize, height: usize) -> Vec<Rgb> {
    let mut pixels = vec![[0; 3]; width * height];
    for path in str::from_utf8(file).unwrap().split("<path fill=\"#").skip(1) {
        let colour = [0, 2, 4].map(|at| u8::from_str_radix(&path[at..at + 2], 16).unwrap());
        for rect in path.split('M').skip(1) {
            let numbers =
                Vec::from_iter(rect.split([' ', 'h', 'v']).take(4).map(|it| it.parse().unwrap()));
            let [x, y, across, down]: [usize; 4] = numbers.try_into().unwrap();
            for row in pixels.chunks_mut(width).skip(y).take(down) {
                row[x..x + across].fill(colour);
            }
        }
    }
    pixels
}

fn gif(steps: Steps, from: usize, to: usize) -> Result<Vec<u8>, RangeError> {
    let mut animation = Animation::new(steps, from..=to, &Colours::default())?;
    while !animation.add_frame() {}
    Ok(animation.finish())
}

#[test]
fn a_cell_has_its_pieces_own_colour_in_its_place() {
    let mut colours = Colours::default();
    colours.blocks[0] = [1, 2, 3];
    let (width, pixels) = decoded_png(&png(&read(OPENER).scene(), &colours));
    // A margin and a wall take 20 pixels, and the diagram has six rows.
    let floor = |x: usize| pixels[(20 + 5 * 32 + 16) * width + 20 + x * 32 + 16];
    assert_eq!([2, 3, 6, 7].map(floor), [colours.field, [1, 2, 3], [1, 2, 3], colours.field]);
}

#[test]
fn an_svg_paints_the_pixels_of_the_png_by_any_rules() {
    let by_rules =
        ["standard_width-4_height-4", "standard_width-20_height-30", "master"].map(|text| {
            let position = Position { incoming: 99, ..Position::new(Rules::parse(text).unwrap()) };
            Scene::of_one(Still::of_game(&Game::from_position(&position, 1).unwrap()))
        });
    let texts = [STUDY.into(), EXERCISE.into(), released("v1/versus"), released("v1/tiles")];
    let steps = texts.map(|text| {
        let mut steps = read(&text);
        steps.seek(1);
        steps.scene()
    });
    for scene in by_rules.iter().chain(&steps) {
        let (width, pixels) = decoded_png(&png(scene, &Colours::default()));
        assert!(
            painted_svg(&svg(scene, &Colours::default()), width, pixels.len() / width) == pixels
        );
    }
}

#[test]
fn each_frame_of_a_gif_shows_its_scene_for_its_time() {
    for name in ["v1/duo", "v1/tiles"] {
        let mut steps = read(&released(name));
        steps.seek(1);
        let scenes = played(&mut steps, 3);
        let frames = decoded_gif(&gif(steps, 1, 3).unwrap());
        assert!(frames.len() == scenes.len() && frames.len() > 2, "{name}");
        for ((inks, delay), (scene, wait)) in frames.iter().zip(scenes) {
            assert!(*inks == Drawing::of(&scene.boards, scene.clock, 3).pixels(), "{name}");
            assert_eq!(u64::from(*delay) * 10_000, wait.unwrap_or(2_000_000));
        }
    }
}

#[test]
fn a_line_that_grows_is_drawn_in_one_size() {
    let tower = "v115@vhDJEJJQBJ8AJoA";
    let mut steps = read(tower);
    let first = steps.scene().boards[0].rows();
    steps.seek(4);
    let last = steps.scene();
    assert!(last.boards[0].rows() > first);
    let frames = decoded_gif(&gif(steps, 1, 4).unwrap());
    assert!(frames.len() == 4 && frames[3].0 == Drawing::of(&last.boards, last.clock, 4).pixels());
}

#[test]
fn a_range_that_makes_no_gif_says_why() {
    let text = squares(MOST_STEPS + 1, Duration::ZERO);
    let refusal = |from, to| Animation::new(read(&text), from..=to, &Colours::default()).err();
    let found = [refusal(0, 201), refusal(1, 201), refusal(2, 1), refusal(200, 202)];
    assert_eq!(
        found,
        [Some(RangeError::TooLong), None, Some(RangeError::Backwards), Some(RangeError::Outside)]
    );
}

#[test]
fn the_usual_colours_are_the_pages_and_the_embedded_boards() {
    let sheets =
        [include_str!("../../www/css/theme.css"), include_str!("../../www/embed/embed.css")];
    let Colours { blocks, field, .. } = Colours::default();
    let names = ["i", "j", "l", "o", "s", "t", "z", "grey", "field"];
    for (name, [red, green, blue]) in names.into_iter().zip(blocks.into_iter().chain([field])) {
        for sheet in sheets {
            let line = sheet.lines().find(|it| it.starts_with(&format!("  --{name}: "))).unwrap();
            assert!(line.contains(&format!("#{red:02x}{green:02x}{blue:02x}")), "{line}");
        }
    }
    assert!(palette(&Colours::default()).len() <= 32, "a GIF's codes would be a bit longer");
}
