//! When the game is heard and felt. All that makes sound is in the lazy part, so the game is silent
//! until that is here.

use super::{Context, LazyEffect, SoundEffect};
use crate::app::mood;
use crate::app::sound::{self, Cue, Music, Step};
use crate::blocks::{Event, EventsBySeat};
use crate::engine::{Engine, GameMode, Totals};

const PRESS_BUZZ_MS: u32 = 8;
const ROW_BUZZ_MS: u32 = 18;

impl Context {
    /// Call this for a gesture: browsers allow no sound before one.
    pub(crate) fn wake_sound(&mut self) {
        self.is_sound_awake = true;
        self.sound(SoundEffect::Resume);
    }

    /// Stops the audio thread, once the notes under way have died.
    pub(crate) fn rest_sound(&mut self) {
        if std::mem::take(&mut self.is_sound_awake) {
            self.sound(SoundEffect::AwaitSilence);
        }
    }

    pub(crate) fn sound_has_faded(&mut self) {
        if !self.is_sound_awake {
            self.sound(SoundEffect::Suspend);
        }
    }

    pub(crate) fn play_cue(&mut self, cue: Cue) {
        let Some(loaded) = self.lazy_part.filter(|_| self.is_sound_awake) else { return };
        let notes = loaded.run(|| sound::at_gain(cue.notes(), self.settings.sound_gain()));
        if !notes.is_empty() {
            self.sound(SoundEffect::Play(notes));
        }
    }

    /// Plays what has happened in a game since its totals were `before`.
    pub(crate) fn play_game(
        &mut self,
        mode: GameMode,
        engine: &Engine,
        before: Totals,
        events: &EventsBySeat,
    ) {
        let Some(loaded) = self.lazy_part else { return };
        for cue in loaded.run(|| sound::cues_of(mode, engine, before, events)) {
            self.play_cue(cue);
        }
    }

    /// Call this for as long as a game runs. Tiles is its own tune.
    pub(crate) fn play_music(&mut self, music: &mut Music, engine: &Engine) {
        let Some((loaded, game)) = self.lazy_part.zip(engine.blocks()) else { return };
        let (stage, is_in_danger) = (mood::stage(engine), game.is_in_danger());
        loaded.run(|| {
            while let Some((step, warning)) = music.next(self.now.stamp, stage, is_in_danger) {
                self.play_step(step);
                if let Some(cue) = warning {
                    self.play_cue(cue);
                }
            }
        });
    }

    pub(crate) fn play_step(&mut self, step: Step) {
        let gain = self.settings.music_gain();
        if gain > 0.0 {
            self.sound(SoundEffect::Step(Step { notes: sound::at_gain(step.notes, gain), ..step }));
        }
    }

    /// For an on-screen button, which a thumb cannot feel.
    pub(crate) fn buzz_for_press(&mut self) {
        self.buzz(PRESS_BUZZ_MS);
    }

    pub(crate) fn buzz_for(&mut self, events: &[Event]) {
        for event in events {
            if let Event::Locked(lock) = event {
                self.buzz(PRESS_BUZZ_MS + ROW_BUZZ_MS * u32::from(lock.clear.rows));
            }
        }
    }

    fn buzz(&mut self, ms: u32) {
        if self.is_touching && self.settings.vibrates && self.lazy_part.is_some() {
            self.emit_lazy(LazyEffect::Vibrate(ms));
        }
    }

    fn sound(&mut self, effect: SoundEffect) {
        if self.lazy_part.is_some() {
            self.emit_lazy(LazyEffect::Sound(effect));
        }
    }
}
