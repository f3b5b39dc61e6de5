//! A fumen's pages as a line of steps, and a line as pages.

use std::collections::BTreeMap;

use super::diagram::Diagram;
use super::stages::stages;
use super::state::{State, Supply, blocks, drawing};
use super::tree::{StepId, Study, TITLE, chapter};
use crate::blocks::rules::presets::STANDARD;
use crate::blocks::{Block, Board, Kind, Point, Spin};
use crate::formats::fumen::{DrawnPage, Fumen, FumenError, PageWriter};
use crate::formats::study::{Change, LIMITS, LONGEST_QUEUE, Placed, Queue, Size, Step};
use crate::moves::WIDTH;

pub(crate) struct Read {
    pub(crate) study: Study,
    /// The step that shows each.
    pub(crate) pages: Vec<StepId>,
    /// It has more pages than a study holds.
    pub(crate) is_too_large: bool,
}

pub(crate) struct Written {
    pub(crate) text: String,
    pub(crate) has_cut_words: bool,
}

#[derive(Default)]
struct Line {
    steps: Vec<Step>,
    state: State,
}

pub(crate) fn read(fumen: &Fumen) -> Read {
    let (mut line, mut size) = (Line::default(), Step::new(Change::Title).size());
    let (mut pages, mut is_too_large) = (Vec::new(), false);
    for (number, page) in (1..).zip(fumen.drawn_pages()) {
        let known = line.steps.len();
        line.add_page(page, number == fumen.pages);
        size = line.steps[known..].iter().map(Step::size).fold(size, Size::plus);
        if size.exceeds(LIMITS) {
            line.steps.truncate(known);
            is_too_large = true;
            break;
        }
        pages.push(StepId(line.steps.len() as u64));
    }
    Read { study: Study::of_line(line.steps), pages, is_too_large }
}

/// Those that build on the same cells are branches of one chapter. Says too whether some did not fit.
pub(crate) fn read_together(fumens: &[Fumen]) -> (Study, bool) {
    let (mut all, mut chapters) = (Study::titled(Step::new(Change::Title)), BTreeMap::new());
    for fumen in fumens {
        let Read { study, is_too_large, .. } = read(fumen);
        let mut steps = Vec::from_iter(study.walk(TITLE).skip(1).map(|id| study.step(id).clone()));
        let Some(first) = steps.first_mut() else { return (all, true) };
        let drawn = State::default().after(first).drawn;
        let base = Diagram::drawn(&drawn, &STANDARD).base().to_text();
        let says_nothing = *first == chapter(STANDARD, base.clone());
        first.change = Change::Edit(drawn.to_text());
        let start = chapter(STANDARD, base.clone());
        if all.size().plus(study.size()).plus(start.size()).exceeds(LIMITS) {
            return (all, true);
        }
        let mut parent = *chapters.entry(base).or_insert_with(|| all.append(TITLE, start));
        for step in steps.into_iter().skip(says_nothing.into()) {
            parent = all.append(parent, step);
        }
        if is_too_large {
            return (all, true);
        }
    }
    (all, false)
}

/// The first thing that it builds, as `Goal::Build` has it, or else its first page. `None` if that goes
/// on beyond what one branch holds.
pub(crate) fn picture(fumen: &Fumen) -> Option<String> {
    let study = read(fumen).study;
    let stages = stages(&study, study.child(TITLE, 0)?, State::default(), usize::MAX)?;
    let Some(branch) = stages.iter().find_map(|stage| stage.branches.first()) else {
        return Some(fumen.page(0).picture());
    };
    let is_cut = study.step(branch.end).notes().queue.is_none()
        && study.children(branch.end).any(|next| study.step(next).placed().is_some());
    (!is_cut).then(|| branch.diagram.to_text().to_ascii_uppercase())
}

impl Line {
    fn add_page(&mut self, page: DrawnPage, is_last: bool) {
        let (board, shown) =
            (drawing(&page.rows, &STANDARD), drawing(&page.rows_with_piece, &STANDARD));
        let placed =
            page.piece.and_then(|(kind, cells)| Placed::on(cells, kind, Spin::None, &STANDARD));
        let placed = if board.full_rows().count() == 0 { placed } else { None };
        let placed = placed.map(|it| (board, it)).or_else(|| self.drawn_piece(&shown));
        let Some((board, placed)) = placed else {
            self.draw(&shown);
            self.deal(page.supply);
            return self.annotate(page.words, page.beneath);
        };
        if self.steps.is_empty() || board != self.state.board() {
            self.draw(&board);
        }
        self.deal(page.supply);
        let piece = placed.piece(&STANDARD);
        // Fumen locks a piece wherever it is, but in the air of the last page it is only being held.
        let is_played = !is_last || board.landing(piece) == piece;
        let change = if page.locks && is_played { Change::Place } else { Change::Show };
        self.push(Step::new(change(placed)));
        self.annotate(page.words, page.beneath);
    }

    /// The one piece that a drawing has more than the last page left, and the drawing without it.
    fn drawn_piece(&self, shown: &Board) -> Option<(Board, Placed)> {
        let (before, mut without) = (self.state.board(), shown.clone());
        let is_kept = blocks(&before, &STANDARD).all(|(at, _)| shown.block(at).is_some());
        let is_new = |(at, _): &(Point, Block)| before.block(*at).is_none();
        let from_floor = Vec::from_iter(blocks(shown, &STANDARD).filter(is_new));
        let in_reading_order = from_floor.chunk_by(|a, b| a.0.y == b.0.y).rev().flatten().copied();
        let added: [(Point, Block); 4] = Vec::from_iter(in_reading_order).try_into().ok()?;
        let Block::Piece(kind) = added[0].1 else { return None };
        if self.steps.is_empty() || !is_kept || added.iter().any(|it| it.1 != added[0].1) {
            return None;
        }
        for (at, _) in added {
            without.set(at, None);
        }
        Some((without, Placed::on(added.map(|(at, _)| at), kind, Spin::None, &STANDARD)?))
    }

    fn draw(&mut self, board: &Board) {
        let rows = board.to_text();
        self.push(if self.steps.is_empty() {
            chapter(STANDARD, rows)
        } else {
            Step::new(Change::Edit(rows))
        });
    }

    fn push(&mut self, step: Step) {
        self.state.play(&step);
        self.steps.push(step);
    }

    /// From the last step on, unless those are the pieces to come anyway.
    fn deal(&mut self, supply: Option<(Option<Kind>, String)>) {
        let Some(((hold, mut pieces), last)) = supply.zip(self.steps.last_mut()) else { return };
        pieces.truncate(LONGEST_QUEUE);
        let queue = Queue::Known { hold, pieces };
        let supply = Supply::of(&queue);
        if supply.pieces() != self.state.supply.pieces() {
            last.annotate(|notes| notes.queue = Some(queue));
            self.state.supply = supply;
        }
    }

    fn annotate(&mut self, words: String, beneath: String) {
        if let Some(last) = self.steps.last_mut() {
            last.annotate(|notes| (notes.comment, notes.beneath) = (words, beneath));
        }
    }
}

/// `line` begins with a chapter. A drawing that has nothing to say is the page of the piece after it.
pub(crate) fn write(study: &Study, line: &[StepId]) -> Result<Written, FumenError> {
    let (mut writer, mut state) = (PageWriter::new(), State::default());
    for (index, &id) in line.iter().enumerate() {
        let (step, before) = (study.step(id), state.clone());
        state.play(step);
        let (notes, rules) = (step.notes(), &state.rules);
        if usize::from(rules.field.width) != WIDTH {
            return Err(FumenError::NotTenWide);
        }
        let beneath = drawing(&notes.beneath, rules);
        let next = line.get(index + 1).map(|&next| &study.step(next).change);
        let is_played_on = matches!(next, Some(Change::Place(_) | Change::Show(_)));
        if let Some((piece, _)) = state.lock {
            writer.page(
                [&before.board(), &beneath],
                (Some(piece), true),
                &notes.comment,
                before.supply.pieces(),
            )?;
        }
        if notes.queue.is_some() {
            writer.end_queue();
        }
        let has_more = !notes.comment.is_empty() || state.drawn != state.board() || !is_played_on;
        if state.shown.is_some() || state.lock.is_none() && has_more {
            let piece = (state.shown, state.shown.is_none());
            writer.page([&state.drawn, &beneath], piece, &notes.comment, state.supply.pieces())?;
        }
    }
    let has_cut_words = writer.has_cut_words;
    Ok(Written { text: writer.finish()?, has_cut_words })
}
