//! The browser's history, so that its Back and Forward buttons lead between the screens.
//!
//! Each entry names its own place and the one before. That outlasts a reload, which a list kept here
//! would not. A screen that the player closes turns its entry into a twin of the one before, because
//! going back takes the browser a while, and would undo whatever came meanwhile.

use super::App;
use super::context::{Effect, LazyEffect};
use super::play::Origin;
use super::screens::Screen;
use crate::formats::history::Ranking;
use crate::lazy::Loaded;

/// A place is a screen's name, or this and then the ranking of the game on the board.
const GAME: &str = "game ";

#[derive(Clone, Default)]
pub(super) struct Entry {
    /// Empty until the page has been anywhere.
    place: String,
    previous: String,
}

impl Entry {
    fn to_text(&self) -> String {
        format!("{}\n{}", self.place, self.previous)
    }

    fn from_text(text: &str) -> Option<Self> {
        let (place, previous) = text.split_once('\n')?;
        Some(Self { place: place.to_owned(), previous: previous.to_owned() })
    }
}

impl App {
    /// Gives the place that the player has come to an entry.
    pub(super) fn extend_trail(&mut self, loaded: Loaded) {
        let (place, game) = (self.place(), self.game_place());
        let entry = &mut self.trail;
        if entry.place.is_empty() || entry.place.starts_with(GAME) && place == game {
            entry.place = game;
        }
        if place == entry.place || matches!(self.screens.top(), Some(Screen::Opening(_))) {
            return;
        }
        let has_closed = place == entry.previous && !entry.place.starts_with(GAME);
        let is_twin = entry.place == entry.previous;
        let left = (!has_closed && !is_twin).then(|| entry.clone());
        if let Some(left) = &left {
            entry.previous.clone_from(&left.place);
        }
        entry.place = place;
        let effect = LazyEffect::MarkPlace {
            left: left.as_ref().map(Entry::to_text),
            entered: entry.to_text(),
        };
        // Ahead of any change of the address, which belongs to the new entry.
        self.cx.response.effects.insert(0, Effect::Lazy(loaded, effect));
    }

    /// Goes where the browser has gone. An entry without a `state` is one that the player made, by
    /// changing the address's fragment.
    pub(super) fn follow_browser(&mut self, state: &str, parameters: &[(&str, String)]) {
        let (was_at, arrival) = (self.place(), Entry::from_text(state).unwrap_or_default());
        let is_backwards = !arrival.place.is_empty() && arrival.place == self.trail.previous;
        let is_same_game = arrival.place == self.game_place();
        let Self { screens, play, cx, .. } = self;
        let room = parameters.iter().find(|(name, _)| *name == "room");
        if let Some((_, code)) = room.filter(|_| arrival.place.starts_with(GAME)) {
            screens.join_room(code, play, cx);
        } else if let Some(ranking) = arrival.place.strip_prefix(GAME) {
            screens.close_all(play, cx);
            if let Some(ranking) = Ranking::from_text(ranking).filter(|_| !is_same_game) {
                play.open_address(parameters, ranking.mode, cx);
            }
        } else {
            screens.return_to(&arrival.place, play, cx);
        }
        let place = self.place();
        if place == was_at && is_backwards {
            // A twin, or a screen that cannot be opened again. The player meant to get somewhere.
            self.cx.emit_lazy(LazyEffect::GoBack);
        } else if !arrival.place.is_empty() && self.screens.viewer().is_none() {
            self.play.write_address(&mut self.cx);
        }
        self.trail = Entry { place, ..arrival };
    }

    fn place(&self) -> String {
        // A lobby comes and goes by itself.
        let top = self.screens.top().filter(|screen| !matches!(screen, Screen::Room));
        top.map_or_else(|| self.game_place(), |screen| screen.name().to_owned())
    }

    fn game_place(&self) -> String {
        let chosen = self.play.chosen();
        let game = match &chosen.origin {
            Origin::Exercise => "exercise".to_owned(),
            Origin::Room(code) => ["room ", code].concat(),
            _ => chosen.ranking().to_text(),
        };
        [GAME, &game].concat()
    }
}
