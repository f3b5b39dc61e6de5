//! The ways out of a study: Share, an exercise's link, a drill, and Practice.

use super::StudyPage;
use crate::app::activity::{ChosenGame, Origin};
use crate::app::context::Context;
use crate::app::game::OwnGame;
use crate::app::problem::Problem;
use crate::app::screens::coach;
use crate::app::screens::share::Share;
use crate::blocks::Block;
use crate::session::Session;
use crate::study::{StepId, blocks};

impl StudyPage {
    pub(super) fn share(&self, cx: &mut Context) {
        let dialog = Share::of_study(self.editor.study(), self.editor.cursor(), cx);
        cx.show(dialog);
    }

    pub(super) fn copy_exercise(&self, cx: &mut Context) {
        if let Some(exercise) = self.linked_exercise() {
            let link = format!("{}#{}", cx.location.address(), exercise.to_fragment());
            cx.copy(link, |page: &mut Self| &mut page.feedback);
        }
    }

    pub(super) fn drill(&self, from: StepId, cx: &mut Context) {
        let from = self.editor.study().place_in_text(from).0 as u32;
        let drill = coach::drill_of(self.editor.study(), self.keeper.subject(), from, cx);
        cx.show(coach::order(drill));
    }

    /// Whether the board is a picture, whose grey cells can be played from.
    pub(crate) fn is_picture(&self) -> bool {
        let state = self.editor.state();
        state.lock.is_none() && blocks(&state.drawn, &state.rules).any(|it| it.1 != Block::Grey)
    }

    pub(super) fn practise(&mut self, is_grey_only: bool, cx: &mut Context) {
        let (study, cursor) = (self.editor.study(), self.editor.cursor());
        let position =
            if is_grey_only { cursor.position_to_build() } else { cursor.position_to_play(study) };
        match Session::from_position(&position, (cx.random)()) {
            Ok(session) => OwnGame::begin(
                ChosenGame::in_practice(session.spec().options.clone(), Origin::Menu),
                cx,
            ),
            Err(error) => self.warning = Some(Problem::from(error).0),
        }
    }
}
