//! The one component that draws a board: the player's, a rival's, the trial in the settings, and a
//! diagram in a review.

mod callout;
mod chain;
mod field;
mod flashes;
mod matrix;
mod previews;
mod template;
mod tiles;

use web_sys::HtmlElement;

use crate::app::context::Timing;
use crate::blocks::{Cell, Event, Game, Lock, Piece, Rules};
use crate::page::browser::dom::ElementExt;
use crate::page::ui::strings::text;
use crate::page::ui::{Shown, announcer};
use chain::ChainView;
use field::Field;
pub(crate) use field::rows_above;
use flashes::Flashes;
use matrix::Matrix;
use previews::Previews;
pub(crate) use template::keep_template;
use tiles::TilesField;

pub(crate) struct Options {
    pub(crate) role: Role,
    pub(crate) panels: Option<Panels>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// It has the ids that the API promises, and tells a screen reader of its clears.
    Mine,
    Rival,
    /// Only the field and the rows above it.
    Trial,
    /// Only the field.
    Diagram,
}

/// Where the held piece and the next ones go.
pub(crate) struct Panels {
    pub(crate) held: HtmlElement,
    pub(crate) previews: HtmlElement,
}

/// How much of a game is shown.
#[derive(Clone, Copy, Default)]
pub(crate) struct Look {
    pub(crate) has_ghost: bool,
    /// Flashes as pieces lock.
    pub(crate) has_effects: bool,
    /// With those, the names of special clears.
    pub(crate) has_callouts: bool,
    /// The piece is drawn sliding into its row, not jumping there.
    pub(crate) glides: bool,
    pub(crate) most_previews: u8,
}

/// What a drawing needs besides the game.
#[derive(Clone, Copy, Default)]
pub(crate) struct Frame<'a> {
    /// Since the last drawing.
    pub(crate) events: &'a [Event],
    /// `None` while the clock stands.
    pub(crate) timing: Option<Timing>,
    /// A placement to outline.
    pub(crate) target: Option<Piece>,
}

pub(crate) struct Board {
    well: HtmlElement,
    options: Options,
    look: Look,
    flashes: Flashes,
    field: Option<Field>,
    previews: Option<Previews>,
    tiles: Option<TilesField>,
    drawn_for: Shown<(Option<Timing>, Option<Piece>)>,
    garbage: Shown<[u32; 2]>,
    chain: ChainView,
}

impl Board {
    pub(crate) fn mount(well: HtmlElement, options: Options) -> Self {
        template::fill(&well, &options);
        Self {
            flashes: Flashes::new(&well),
            well,
            options,
            look: Look::default(),
            field: None,
            previews: None,
            tiles: None,
            drawn_for: Shown::default(),
            garbage: Shown::default(),
            chain: ChainView::default(),
        }
    }

    /// Clears it for a game by these rules, or with `None` for Tiles.
    pub(crate) fn set_up(&mut self, rules: Option<&Rules>, look: Look) {
        self.look = look;
        self.field = rules.map(|rules| Field::new(&self.well, rules, look.glides));
        self.tiles = rules.is_none().then(|| TilesField::new(&self.well));
        let panels = self.options.panels.as_ref().zip(rules);
        self.previews = panels.map(|(at, rules)| Previews::new(at, rules, look.most_previews));
        for words in self.well.find_all(".callout") {
            words.set_text("");
        }
        self.chain.forget();
        self.forget();
    }

    /// Has the next drawing do everything, as it must when a game has changed without events.
    pub(crate) fn forget(&mut self) {
        self.drawn_for.forget();
    }

    /// Says whether more has changed than the place of the piece.
    pub(crate) fn draw(&mut self, game: &Game, Frame { events, timing, target }: Frame) -> bool {
        let is_stale = self.drawn_for.becomes((timing, target));
        for (index, event) in events.iter().enumerate().filter(|_| self.look.has_effects) {
            if let Event::Locked(lock) = event {
                self.show_lock(game, lock, events.get(index + 1) == Some(&Event::LevelRose));
            }
        }
        if let Some(field) = self.field.as_mut().filter(|_| is_stale || !events.is_empty()) {
            field.draw(game, self.look.has_ghost, target, timing);
        }
        let has_changed = is_stale || events.iter().any(Event::changes_turn);
        if let Some(previews) = self.previews.as_mut().filter(|_| has_changed) {
            previews.draw(game);
        }
        if has_changed {
            self.chain.draw(&self.well, game);
        }
        if game.rules().has_incoming() {
            self.draw_garbage(game);
        }
        has_changed
    }

    pub(crate) fn draw_tiles(&mut self, game: &crate::tiles::Game, timing: Option<Timing>) {
        if let Some(tiles) = &mut self.tiles {
            tiles.draw(game, timing);
        }
    }

    /// A picture that is no game: rows of `width` cells, from the top.
    pub(crate) fn draw_cells(&self, width: u8, cells: &[Cell]) {
        let rows = (cells.len() / usize::from(width)) as u8;
        self.well.set_style("--rows", &rows.to_string());
        Matrix::new(self.well.find(".field"), width, rows).draw(cells);
    }

    /// The lines that wait for this board, and how many of them are ready to rise.
    fn draw_garbage(&mut self, game: &Game) {
        let [lines, ripe] = [game.incoming().lines(), game.incoming().ripe_lines(game.now())];
        if self.garbage.becomes([lines, ripe]) {
            let meter = self.well.find(".meter");
            meter.set_style("--lines", &lines.to_string());
            meter.set_style("--ripe", &ripe.to_string());
        }
    }

    /// `won`, `lost` or `drawn`, between the rounds of a match. Gives the words that it shows.
    pub(crate) fn draw_verdict(&self, verdict: Option<&str>) -> String {
        let words = verdict.map(|verdict| text(&format!("round.{verdict}"))).unwrap_or_default();
        let banner = self.well.find(".verdict");
        banner.set_attr("data-verdict", verdict.unwrap_or_default());
        banner.set_text(&words);
        words
    }

    fn show_lock(&self, game: &Game, lock: &Lock, has_new_level: bool) {
        if let Some(field) = &self.field {
            self.flashes.show(lock, field.matrix());
        }
        let mut lines = Vec::new();
        if self.look.has_callouts {
            lines = callout::lines(lock, has_new_level.then(|| game.level()));
            callout::show(&self.well.find(".callout"), &lines);
        }
        if self.options.role == Role::Mine && (lock.clear.rows > 0 || !lines.is_empty()) {
            // A plain clear is not worth words on the board, but a listener has nothing else.
            if !self.look.has_callouts || callout::name(lock).is_none() {
                lines.insert(0, callout::rows_name(lock.clear));
            }
            announcer::say(&lines);
        }
    }
}
