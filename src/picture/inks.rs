//! The few colours that a picture is drawn in.

use super::order::{Colours, Rgb};
use crate::blocks::Block;

/// An index into a palette. Each is only ever painted over lower ones.
pub(super) type Ink = u8;

pub(super) const BACKDROP: Ink = 0;
pub(super) const WALL: Ink = 1;
pub(super) const FIELD: Ink = 2;
pub(super) const GRID: Ink = 3;
const FIRST_SHADE: Ink = 4;
pub(super) const ALARM: Ink = FIRST_SHADE + SHADES.len() as Ink * BLOCKS;
pub(super) const SHADOW: Ink = ALARM + 1;
pub(super) const TEXT: Ink = ALARM + 2;
/// In a frame of a GIF, where the one before shows through.
pub(super) const UNCHANGED: Ink = ALARM + 3;

const BLOCKS: Ink = 8;
const SHADES: [Shade; 3] = [Shade::Ghost, Shade::Edge, Shade::Face];
const WHITE: Rgb = [255; 3];

/// Of a block's colour.
#[derive(Clone, Copy)]
pub(super) enum Shade {
    Ghost,
    /// The light that a block catches.
    Edge,
    Face,
}

pub(super) fn ink_of(block: Block, shade: Shade) -> Ink {
    let colour = if let Block::Piece(kind) = block { kind as Ink } else { BLOCKS - 1 };
    FIRST_SHADE + shade as Ink * BLOCKS + colour
}

pub(super) fn palette(&Colours { blocks, field, on_field }: &Colours) -> Vec<Rgb> {
    let shaded = |shade| {
        blocks.map(|colour| match shade {
            Shade::Ghost => mix(field, colour, 60),
            Shade::Edge => mix(colour, WHITE, 45),
            Shade::Face => colour,
        })
    };
    let frame =
        [mix(field, on_field, 8), mix(field, on_field, 40), field, mix(field, on_field, 10)];
    let over = [[0xff, 0x33, 0x55], field, on_field, field];
    frame.into_iter().chain(SHADES.into_iter().flat_map(shaded)).chain(over).collect()
}

fn mix(base: Rgb, other: Rgb, percent: u16) -> Rgb {
    std::array::from_fn(|channel| {
        let [base, other] = [base, other].map(|it| u16::from(it[channel]));
        ((base * (100 - percent) + other * percent) / 100) as u8
    })
}
