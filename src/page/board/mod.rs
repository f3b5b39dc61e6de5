//! The one component that draws a board: the player's, a rival's, the trial in the settings, and a
//! diagram in a review.

mod chain;
mod effects;
mod field;
mod matrix;
mod previews;
mod template;
mod threat;
mod tiles;

use web_sys::HtmlElement;

use crate::app::context::Timing;
use crate::blocks::{Cell, Event, Game, Piece, Rules};
use crate::page::browser::dom::ElementExt;
use crate::page::ui::Shown;
use crate::page::ui::strings::text;
use chain::ChainView;
pub(crate) use effects::EffectBudget;
use effects::Effects;
use field::Field;
pub(crate) use field::rows_above;
use matrix::Matrix;
use previews::Previews;
pub(crate) use template::keep_template;
use threat::ThreatView;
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
    /// The names of special clears.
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
    /// `None` for a board without effects.
    pub(crate) budget: Option<&'a EffectBudget>,
    /// The well that attacks fly to.
    pub(crate) opponent: Option<&'a HtmlElement>,
}

pub(crate) struct Board {
    well: HtmlElement,
    options: Options,
    look: Look,
    effects: Option<Effects>,
    field: Option<Field>,
    previews: Option<Previews>,
    tiles: Option<TilesField>,
    drawn_for: Shown<(Option<Timing>, Option<Piece>)>,
    threat: ThreatView,
    chain: ChainView,
}

impl Board {
    pub(crate) fn mount(well: HtmlElement, options: Options) -> Self {
        template::fill(&well, &options);
        Self {
            effects: None,
            well,
            options,
            look: Look::default(),
            field: None,
            previews: None,
            tiles: None,
            drawn_for: Shown::default(),
            threat: ThreatView::default(),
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
        if let Some(effects) = &mut self.effects {
            effects.clear();
        }
        self.threat.clear(&self.well);
        self.chain.forget();
        self.forget();
    }

    pub(crate) fn well(&self) -> &HtmlElement {
        &self.well
    }

    /// Has the next drawing do everything, as it must when a game has changed without events.
    pub(crate) fn forget(&mut self) {
        self.drawn_for.forget();
    }

    /// Says whether more has changed than the place of the piece.
    pub(crate) fn draw(&mut self, game: &Game, frame: Frame) -> bool {
        let is_stale = self.drawn_for.becomes((frame.timing, frame.target));
        if is_stale || !frame.events.is_empty() {
            match frame.budget {
                Some(budget) => budget.loaded.run(|| self.draw_with_effects(game, frame, budget)),
                None => self.draw_field(game, frame),
            }
        }
        let has_changed = is_stale || frame.events.iter().any(Event::changes_turn);
        if let Some(previews) = self.previews.as_mut().filter(|_| has_changed) {
            previews.draw(game);
        }
        if has_changed {
            self.chain.draw(&self.well, game);
        }
        if has_changed || game.rules().has_incoming() {
            self.threat.draw(&self.well, game);
        }
        has_changed
    }

    fn draw_field(&mut self, game: &Game, frame: Frame) {
        if let Some(field) = &mut self.field {
            field.draw(game, self.look.has_ghost, frame.target, frame.timing);
        }
    }

    fn draw_with_effects(&mut self, game: &Game, frame: Frame, budget: &EffectBudget) {
        let effects =
            self.effects.get_or_insert_with(|| Effects::new(&self.well, self.options.role));
        effects.begin(game, frame, budget, self.look.has_callouts);
        self.draw_field(game, frame);
        if let Some((effects, field)) = self.effects.as_mut().zip(self.field.as_ref()) {
            effects.finish(game, frame, budget, field.matrix());
        }
    }

    pub(crate) fn draw_tiles(&mut self, game: &crate::tiles::Game, timing: Option<Timing>) {
        if let Some(tiles) = &mut self.tiles {
            tiles.draw(game, timing);
        }
    }

    /// A picture that is no game: rows of `width` cells, from the top.
    pub(crate) fn draw_cells(&self, width: u8, cells: &[Cell]) {
        let rows = (cells.len() / usize::from(width)) as u8;
        self.well.set_style("--columns", &width.to_string());
        self.well.set_style("--rows", &rows.to_string());
        Matrix::new(self.well.find(".field"), width, rows).draw(cells);
    }
}

/// Such as `won`, between the rounds of a match. Gives the words that it shows.
pub(crate) fn draw_verdict(well: &HtmlElement, verdict: Option<&str>) -> String {
    let words = verdict.map(|verdict| text(&format!("round.{verdict}"))).unwrap_or_default();
    let banner = well.find(".verdict");
    banner.set_attr("data-verdict", verdict.unwrap_or_default());
    banner.update_text(&words);
    words
}
