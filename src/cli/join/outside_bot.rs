//! Someone's bot, which speaks the protocol. A thread waits for it, so that its board and its
//! connection never do.

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use crate::blocks::{Event, Game, Input};
use crate::bot::PlayerView;
use crate::cli::Failure;
use crate::cli::protocol::{BotCommand, Forfeit, Move, Player, Start, ToBot, news_of_move};
use crate::moves::Placement;
use crate::rooms::autopilot::Keys;
use crate::time::Micros;
use crate::worker::service::fingers;

/// For a suggestion. Its first greeting may take longer.
const TIMEOUT: Duration = Duration::from_secs(5);
const FIRST_TIMEOUT: Duration = Duration::from_secs(60);
/// More are not looked at.
const MOST_MOVES: usize = 64;

type Answer = Result<Vec<Move>, String>;

pub(super) struct OutsideBot {
    pub(super) name: String,
    /// Why it has given its round up, until that has been logged.
    pub(super) complaint: Option<String>,
    piece_time: Micros,
    /// Each is what the bot is told before it is asked.
    questions: mpsc::Sender<Vec<ToBot>>,
    answers: UnboundedReceiver<Answer>,
    /// The position that it is thinking about, and since when on the board's clock.
    asked: Option<(Start, Micros)>,
    answer: Option<Answer>,
    /// Where its last move should lead, and what it is told if it does.
    expected: Option<(Start, Vec<ToBot>)>,
}

impl OutsideBot {
    pub(super) fn launch(command: BotCommand, piece_time: Micros) -> Result<Self, Failure> {
        let mut player = Player::launch(&command, FIRST_TIMEOUT)?;
        player.greet().map_err(|forfeit| format!("the bot did not start: {forfeit}"))?;
        let (name, think) = (player.name.clone(), Duration::from_micros(piece_time / 2));
        let ((questions, asked), (answered, answers)) = (mpsc::channel(), unbounded_channel());
        thread::spawn(move || {
            player.timeout = TIMEOUT;
            for news in asked {
                let answer = ask(&mut player, news, think);
                // There is no telling what state it is in.
                if answer.is_err()
                    && let Ok(fresh) = Player::launch(&command, TIMEOUT)
                {
                    player = fresh;
                }
                _ = answered.send(answer.map_err(|forfeit| forfeit.to_string()));
            }
            player.quit();
        });
        let (complaint, asked, answer, expected) = Default::default();
        Ok(Self { name, complaint, piece_time, questions, answers, asked, answer, expected })
    }

    /// It can be dropped at any time without losing one.
    pub(super) async fn await_answer(&mut self) {
        match self.answers.recv().await {
            None => std::future::pending().await,
            answer => self.answer = answer,
        }
    }

    /// There are none until it has answered.
    pub(super) fn keys(&mut self, game: &Game) -> Keys {
        if self.asked.is_some() && self.answer.is_none() {
            return Keys::new();
        }
        let start = Start::of(game);
        match self.asked.take().zip(self.answer.take()) {
            Some(((asked, since), answer)) if asked == start => {
                let time = self.piece_time.saturating_sub(game.now().saturating_sub(since));
                answer.and_then(|moves| self.play(game, &moves, time)).unwrap_or_else(|complaint| {
                    self.complaint = Some(complaint);
                    vec![(game.now(), Input::Resign)]
                })
            }
            // Or the piece has locked by itself meanwhile, or a new round has begun.
            _ => {
                let news = self.expected.take().filter(|(expected, _)| *expected == start);
                let afresh = || vec![ToBot::Stop, ToBot::Start(start.clone())];
                _ = self.questions.send(news.map_or_else(afresh, |(_, news)| news));
                self.asked = Some((start, game.now()));
                Keys::new()
            }
        }
    }

    /// The first of the moves that keys can make.
    fn play(&mut self, game: &Game, moves: &[Move], time: Micros) -> Result<Keys, String> {
        let first = *moves.first().ok_or_else(|| Forfeit::NoMove.to_string())?;
        let placed = |&chosen: &Move| Some((chosen, Placement::of(chosen.piece()?, chosen.spin)));
        let (view, moves) =
            (PlayerView::of(game), moves.iter().take(MOST_MOVES).filter_map(placed));
        let legal = moves.filter(|&(_, it)| view.as_ref().is_some_and(|view| view.allows(it)));
        let legal = Vec::from_iter(legal);
        if legal.is_empty() {
            return Err(Forfeit::Illegal(first).to_string());
        }
        let with_keys = |(chosen, placement)| Some((chosen, fingers::keys(game, placement, time)?));
        let Some((chosen, keys)) = legal.into_iter().find_map(with_keys) else {
            // The piece has fallen past them all, which is no fault of the bot's.
            return Ok(fingers::give_up(game));
        };
        let mut after = game.clone();
        for (time, input) in &keys {
            after.advance_to(*time);
            after.apply(input);
        }
        if !after.take_events().contains(&Event::GarbageRose) {
            let news = news_of_move(chosen, game.held().is_some(), &after);
            self.expected = Some((Start::of(&after), news));
        }
        Ok(keys)
    }
}

fn ask(player: &mut Player, news: Vec<ToBot>, think: Duration) -> Result<Vec<Move>, Forfeit> {
    player.greet()?;
    for message in &news {
        player.send(message);
    }
    thread::sleep(think);
    player.send(&ToBot::Suggest);
    Ok(player.suggestion(Instant::now())?.0)
}
