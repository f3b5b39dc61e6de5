//! Tiles on the page: a few recycled rows of divs on a strip that slides.

use web_sys::HtmlElement;

use super::dom::{self, ElementExt};
use super::figures::{self, Readout};
use super::motion::{Path, Slide};
use super::sound;
use super::stage::{Control, Outcome, Stage};
use crate::tiles::{Cause, Game, Input, KNOWN_ROWS, LANES, ROWS, Tile};
use crate::time::{self, Micros};

/// The strip, which is one row high, slides on past the next redraw in case that comes late.
const SLIDE: [&str; 2] = ["none", "translateY(300%)"];
const SLIDE_ROWS: f64 = 3.0;

pub(super) struct TilesStage {
    game: Game,
    strip: HtmlElement,
    rows: Vec<Row>,
    slide: Option<(Slide, Pace)>,
    score: Readout,
    speed: Readout,
}

/// The entering row, the speed and the clock's origin: a slide holds while these do.
type Pace = (u32, u8, Option<f64>);

struct Row {
    element: HtmlElement,
    tiles: Vec<(HtmlElement, &'static str)>,
}

impl TilesStage {
    pub(super) fn new(game: Game) -> Self {
        figures::arrange(&["score", "best", "speed"]);
        let strip = dom::by_id("strip");
        strip.set_text("");
        let row = |_| {
            let element = strip.add("div");
            Row { tiles: (0..LANES).map(|_| (element.add("div"), "")).collect(), element }
        };
        let rows = (0..KNOWN_ROWS).map(row).collect();
        Self {
            game,
            strip,
            rows,
            slide: None,
            score: Readout::new("score"),
            speed: Readout::new("speed"),
        }
    }

    /// The tile that was under a point of the field at `time`.
    fn tap_at(&self, x: f64, y: f64, time: Micros) -> Option<Input> {
        let moved_since = time::to_ms(self.game.now().saturating_sub(time)) / self.game.row_ms();
        let row = (y * f64::from(ROWS) - (self.game.offset() - moved_since)).floor() + 1.0;
        let lane = ((x * f64::from(LANES)) as u8).min(LANES - 1);
        (row < f64::from(ROWS)).then_some(Input::Tap { row: row as u8, lane })
    }

    fn draw_tiles(&mut self) {
        let fatal = self.game.ending().map(|ending| (ending.row, ending.lane));
        for number in self.game.known_rows() {
            let row = &mut self.rows[(number % KNOWN_ROWS) as usize];
            for ((lane, tile), (element, shown)) in
                (0..).zip(self.game.tiles(number)).zip(&mut row.tiles)
            {
                let class = match (tile, fatal == Some((number, lane))) {
                    (Tile::Black, true) => "black fatal",
                    (_, true) => "white fatal",
                    (Tile::White, _) => "white",
                    (Tile::Tapped, _) => "tapped",
                    (Tile::Black, _) => "black",
                };
                if std::mem::replace(shown, class) != class {
                    element.set_class_name(class);
                }
            }
        }
    }

    /// Lines the rows up behind the entering one, and starts the strip from there.
    fn slide(&mut self, origin: Option<f64>) {
        let game = &self.game;
        let pace = (game.entering(), game.speed(), origin);
        if self.slide.as_ref().is_some_and(|(_, started_for)| *started_for == pace) {
            return;
        }
        for number in game.known_rows() {
            let place = i64::from(game.entering()) - i64::from(number) - 1;
            self.rows[(number % KNOWN_ROWS) as usize]
                .element
                .set_style("top", &format!("{}%", place * 100));
        }
        let now_ms = time::to_ms(game.now());
        let path = Path {
            ends: SLIDE,
            start_ms: now_ms - game.offset() * game.row_ms(),
            duration_ms: SLIDE_ROWS * game.row_ms(),
        };
        self.slide = Some((Slide::new(&self.strip, path, now_ms, origin), pace));
    }
}

impl Stage for TilesStage {
    fn now(&self) -> Micros {
        self.game.now()
    }

    fn advance_to(&mut self, time: Micros) {
        self.game.advance_to(time);
    }

    fn next_due(&self) -> Micros {
        self.game.next_due().unwrap_or(self.game.now())
    }

    fn press(&mut self, control: Control, time: Micros) {
        let input = match control {
            Control::Lane(lane) => Some(Input::Lane(lane)),
            Control::Point { x, y } => self.tap_at(x, y, time),
            Control::ChangeSpeed(by) => {
                Some(Input::Speed(self.game.speed().saturating_add_signed(by)))
            }
            Control::Piece(_) => None,
        };
        let score = self.game.score();
        input.into_iter().for_each(|input| self.game.apply(input));
        if self.game.score() > score {
            sound::melody_note(score);
        }
    }

    fn draw(&mut self, origin: Option<f64>) {
        // The clock stops once, at the end, so this sounds once.
        if self.is_over() && self.slide.as_ref().is_some_and(|(_, (.., origin))| origin.is_some()) {
            sound::lose();
        }
        self.draw_tiles();
        self.slide(origin);
        self.score.show_number(self.game.score());
        self.speed.show_number(self.game.speed());
    }

    fn is_over(&self) -> bool {
        self.game.ending().is_some()
    }

    fn outcome(&self) -> Option<Outcome> {
        let ending = self.game.ending()?;
        let centre = f64::from(self.game.entering() - ending.row) + self.game.offset() - 0.5;
        Some(Outcome {
            title: "result.over",
            cause: Some(match ending.cause {
                Cause::WhiteTile => "ending.whiteTile",
                Cause::Missed => "ending.missed",
            }),
            result: Some(self.game.score().into()),
            details: Vec::new(),
            pace: Default::default(),
            unranked: self.game.was_slowed().then_some("record.slowed"),
            alignment: if centre < f64::from(ROWS) / 2.0 { "end" } else { "start" },
        })
    }
}
