mod drilling;
mod keeping;
mod opening;
mod two_tabs;
mod writing;

use super::*;
use crate::app::screens::share::{self, Form, Share};
use crate::app::screens::study::{Message as Say, Panel, Pointing, Solutions, Text, Tool};
use crate::blocks::Point;
use crate::study::{Study, TITLE};

/// The perfect-clear opener with its I in hold, by the cells of each piece.
const OPENER: [[(i8, i8); 4]; 6] = [
    [(0, 1), (0, 0), (1, 0), (2, 0)],
    [(1, 1), (2, 1), (2, 2), (1, 2)],
    [(0, 2), (0, 3), (1, 3), (2, 3)],
    [(6, 1), (7, 1), (7, 0), (8, 0)],
    [(9, 0), (9, 1), (9, 2), (8, 1)],
    [(7, 2), (8, 2), (8, 3), (9, 3)],
];

impl Tab {
    pub(super) fn study(&self) -> &StudyPage {
        self.top()
    }

    /// With the focus on its board.
    pub(super) fn play_in_study(&mut self, codes: &str) {
        for code in codes.split(' ') {
            let key = KeyPress { code: code.into(), focus: Focus::Steered, ..KeyPress::default() };
            self.send(Event::KeyDown(key));
            self.key_up(code);
        }
    }

    fn say(&mut self, message: Say) {
        self.tell::<StudyPage>(message);
    }

    fn write(&mut self, text: Text, typed: &str) {
        self.say(Say::Type(text, typed.into()));
    }

    fn point_along(&mut self, cells: &[(i8, i8)]) {
        for (index, &(x, y)) in cells.iter().enumerate() {
            let at = Point { x, y };
            self.say(Say::Point(if index == 0 {
                Pointing::Down(at)
            } else {
                Pointing::Move(Some(at))
            }));
        }
        self.say(Say::Point(Pointing::Up));
    }

    fn tree(&self) -> &Study {
        self.study().editor.study()
    }

    /// The board of the step on show.
    fn drawn(&self) -> String {
        self.study().editor.state().drawn.to_text()
    }

    fn comment(&self) -> &str {
        &self.study().editor.step().notes().comment
    }

    fn hand_out(&mut self, form: Form) -> String {
        self.say(Say::Share);
        self.tell::<Share>(share::Message::HandOut(form));
        self.dismiss();
        self.handed_out.pop().unwrap()
    }

    /// The form that Share puts first, and whether it offers a link at all.
    fn offer(&mut self) -> (Form, bool) {
        self.say(Say::Share);
        let &Share { best_form, fits_address, .. } = self.top();
        self.dismiss();
        (best_form, fits_address)
    }

    /// The titles in Learn's list.
    fn studies(&mut self) -> Vec<String> {
        self.show("learn=studies");
        self.top::<Learn>().lists.cards.iter().flatten().map(|it| it.title.clone()).collect()
    }

    fn problem(&self) -> &'static str {
        self.top::<Import>().0.unwrap().0
    }
}

fn with_opener(browser: &Browser) -> Tab {
    let mut tab = browser.open("#study=new");
    tab.write(Text::Title, "PCO");
    for cells in OPENER {
        tab.point_along(&cells);
    }
    tab.write(Text::Comment, "Keep the I.");
    tab
}

/// With the fewest solutions as branches.
fn with_solutions(browser: &Browser) -> Tab {
    let mut tab = with_opener(browser);
    tab.say(Say::Analyse);
    tab.say(Say::AddSolutions(Solutions::Fewest));
    tab
}
