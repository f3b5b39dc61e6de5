//! Paints cells in Practice, with a mouse or a finger.

use super::OwnGame;
use crate::app::context::{Brush, Context, PaintMessage};
use crate::blocks::rules::FieldRules;
use crate::blocks::{Block, Board, Edit, Input, PlayKind, Point};

#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pointer: i32,
    /// `None` erases.
    block: Option<Block>,
    last: Point,
    has_painted: bool,
}

fn cell_at((x, y): (f64, f64), field: FieldRules) -> Point {
    let (width, height) = (field.width as i8, field.height as i8);
    let index = |part: f64, count: i8| ((part * f64::from(count)) as i8).clamp(0, count - 1);
    Point { x: index(x, width), y: height - 1 - index(y, height) }
}

impl OwnGame {
    pub(super) fn paint(&mut self, message: PaintMessage, cx: &mut Context) {
        let Some(field) = self.chosen.spec.rules().map(|rules| rules.field) else { return };
        match message {
            PaintMessage::ChooseBrush(brush) => cx.brush = brush,
            PaintMessage::Begin { pointer, at, is_main_button } => {
                self.current.stroke =
                    self.begin_stroke(pointer, cell_at(at, field), is_main_button, cx);
            }
            PaintMessage::Move { pointer, to } => {
                self.extend_stroke(pointer, cell_at(to, field), cx)
            }
            PaintMessage::End => self.current.stroke = None,
        }
    }

    /// A stroke erases if it begins on a cell of the brush's own colour, or with another button.
    fn begin_stroke(
        &mut self,
        pointer: i32,
        at: Point,
        is_main_button: bool,
        cx: &mut Context,
    ) -> Option<Stroke> {
        let under = self.canvas()?.block(at);
        let block = match cx.brush {
            Brush::Block(block) if is_main_button && under != Some(block) => Some(block),
            _ => None,
        };
        self.paint_cell(Stroke { pointer, block, last: at, has_painted: false }, cx)
    }

    /// Fills in the cells that a quick pointer jumped over.
    fn extend_stroke(&mut self, pointer: i32, to: Point, cx: &mut Context) {
        while let Some(stroke) =
            self.current.stroke.filter(|it| it.pointer == pointer && it.last != to)
        {
            let Point { x, y } = stroke.last;
            let last = Point { x: x + (to.x - x).signum(), y: y + (to.y - y).signum() };
            self.current.stroke = self.paint_cell(Stroke { last, ..stroke }, cx);
        }
    }

    /// `None` if that filled a row: the rows have then moved under the pointer, so the stroke is over.
    fn paint_cell(&mut self, stroke: Stroke, cx: &mut Context) -> Option<Stroke> {
        let Stroke { last: at, block, has_painted, .. } = stroke;
        let height = self.canvas()?.stack_height();
        if self.canvas()?.block(at) == block {
            return Some(stroke);
        }
        self.play.edit(Input::Edit(Edit::Paint { at, block, continues_stroke: has_painted }), cx);
        let has_filled_row = block.is_some() && self.canvas()?.stack_height() < height;
        (!has_filled_row).then_some(Stroke { has_painted: true, ..stroke })
    }

    fn canvas(&self) -> Option<&Board> {
        Some(self.engine().blocks().filter(|game| game.play_kind() == PlayKind::Practice)?.board())
    }
}
