//! What a fumen builds, as one picture, with the rows that clear on the way still in it.

use super::MAX_TEXT;
use super::field::{CELLS, FumenField, GREY, WIDTH};
use super::page::Page;
use super::read::Fumen;

/// So a picture has no more pieces than an exercise may.
const MOST_ROWS: usize = 20;
/// Above the row of garbage.
const FLOOR: usize = CELLS - 2 * WIDTH;

#[derive(Clone)]
struct Picture {
    field: FumenField,
    /// The set of its rows, from the floor up, that the latest page no longer has.
    cleared: u32,
}

impl Fumen {
    /// That page with its piece, and the pieces of the pages after it for as long as each goes on
    /// from the last by one piece. It is written as a board is.
    pub(crate) fn picture(&self, index: u32) -> String {
        let mut page = self.page(index);
        let mut picture = Picture { field: page.field.clone(), cleared: 0 };
        // Reading any page passes over the whole text, so a very long one is followed less far.
        let later = (index..self.pages).skip(1).take(MAX_TEXT / self.to_text().len());
        for next in later.map(|index| self.page(index)) {
            // A piece that does not lock is gone from the next page.
            let ways = [picture.with_piece_of(&page), picture.clone()];
            let Some(longer) = ways.iter().find_map(|it| it.continued_by(&next.field)) else {
                break;
            };
            (picture, page) = (longer, next);
        }
        picture.with_piece_of(&page).field.to_board()
    }
}

impl Picture {
    /// A piece in the air is only shown.
    fn with_piece_of(&self, page: &Page) -> Self {
        let rests = |index: usize| index >= FLOOR || page.field.0[index + WIDTH] != 0;
        let Some(piece) = page.piece.filter(|piece| piece.indices().any(rests)) else {
            return self.clone();
        };
        let mut field = page.field.clone();
        field.place(piece);
        self.with_cells_of(&field, self.cleared).unwrap_or_else(|| self.clone())
    }

    /// The rows that are full may have cleared by that page, or not yet.
    fn continued_by(&self, field: &FumenField) -> Option<Self> {
        let is_full = |&y: &usize| !self.field.0[row(y)].contains(&0);
        let full = (0..MOST_ROWS).filter(is_full).map(|y| 1 << y).sum();
        self.with_cells_of(field, self.cleared).or_else(|| self.with_cells_of(field, full))
    }

    /// `None` unless the field has the rows that are not `cleared`, in any colour, and at most one
    /// piece more.
    fn with_cells_of(&self, field: &FumenField, cleared: u32) -> Option<Self> {
        let (mut longer, mut added) = (Self { field: self.field.clone(), cleared }, Vec::new());
        let mut standing = (0..MOST_ROWS).filter(|y| cleared >> y & 1 == 0);
        for shown in (0..=FLOOR / WIDTH).map(|y| &field.0[row(y)]) {
            let mut above = [0; WIDTH];
            let own = standing.next().map(|y| &mut longer.field.0[row(y)]);
            let has_room = own.is_some();
            for (own, &shown) in own.unwrap_or(&mut above).iter_mut().zip(shown) {
                match (*own, shown) {
                    (0, 0) | (1.., 1..) => {}
                    (0, _) if has_room => {
                        *own = shown;
                        added.push(shown);
                    }
                    _ => return None,
                }
            }
        }
        let is_piece = added.len() == 4 && added.iter().all(|&it| it == added[0] && it != GREY);
        (added.is_empty() || is_piece).then_some(longer)
    }
}

fn row(y: usize) -> std::ops::Range<usize> {
    FLOOR - y * WIDTH..FLOOR - y * WIDTH + WIDTH
}

#[cfg(test)]
mod tests {
    use super::*;

    /// These were written by `tetris-fumen`.
    #[test]
    fn a_picture_has_every_piece_that_its_pages_go_on_to_place() {
        let [own, in_the_air] = ["v115@RhRpHeRpzhNe1RJ", "v115@RhRpHeRpzhNeVsH"];
        let clearing = "v115@HhF8DeF8DeF8NexRJvhCTsBTtBAAA";
        let drawn_and_greyed = "v115@bhzhPeAgHVhRpDeT4RpNeAAAVhxwHexwzhJeAAAbhR?4BeBANeAAA";
        let (moved_before_it_locks, unrelated) =
            ("v115@vhCTJnTrBxuB", "v115@bhzhPeAgHbhTaBezhJeAAA");
        for (text, page, picture) in [
            (own, 0, "OO.....T../OOIIIITTT."),
            (in_the_air, 0, "OO......../OOIIII...."),
            (clearing, 0, "######OOOO/######OOOO/######IIII"),
            (clearing, 2, "######OOOO/######OOOO"),
            (drawn_and_greyed, 0, "....OO..../IIIIOOIIII"),
            (moved_before_it_locks, 0, "....OO..../IIIIOO...."),
            (unrelated, 0, "IIII......"),
            (unrelated, u32::MAX, "......IIII"),
        ] {
            assert_eq!(Fumen::read(text).unwrap().picture(page), picture, "{text}");
        }
    }
}
