//! The answers that take a search. Each is `None` if the page has moved on before it was found.

use std::time::Duration;

use super::failure::Failure;
use super::{Answer, ClockView, Finding, FoundExercise, Job, Knowledge, News, Refutation, Step, Thoughts};
use crate::engine::{Options, Player};
use crate::exercises::{DEFAULT_NODES, Finder, Source};
use crate::notation::parse_move;
use crate::pdn::GameRecord;
use crate::review::{GameView, Language, Reviewer};
use crate::rules::Game;
use crate::search::{Analysis, Clock, Interrupt, Limits, Score, Settings, Skill};

/// A page that is left open does not keep the processor busy for longer.
const ANALYSIS_TIME: Duration = Duration::from_secs(120);
/// For a move without a clock.
const MOVE_TIME: Duration = Duration::from_secs(1);
/// For a hint, or the answer to an offer of a draw.
const GLANCE_TIME: Duration = Duration::from_millis(400);
/// For the scores of all the moves of an opening tree.
const TREE_NODES: u64 = 200_000;
/// The greatest lead at which the engine does not count itself better.
const LEVEL_SCORE: Score = Score(10);

pub(super) struct Thinker {
    options: Options,
    /// Unset until it is needed.
    player: Option<Player>,
    /// The length of the game in which the engine last moved.
    plies_played: usize,
}

impl Thinker {
    pub fn new(options: Options) -> Self {
        Self { options, player: None, plies_played: 0 }
    }

    pub fn with_player(player: Player) -> Self {
        Self { options: player.options().clone(), player: Some(player), plies_played: 0 }
    }

    pub fn run(
        &mut self,
        job: Job,
        interrupt: &Interrupt,
        report: &mut dyn FnMut(News),
    ) -> Result<Option<Answer>, Failure> {
        let search = |player: &mut Player, game: &Game, limits: Limits| {
            let analysis = interrupt.guard(|control| player.search(game, &limits, control, |_| {}));
            player.take_warnings().iter().for_each(|warning| log::warn!("{warning}"));
            analysis
        };
        let best_step =
            |game: &Game, analysis: Option<Analysis>| Some(Step::new(game.position(), analysis?.best_move()?));
        Ok(match job {
            Job::Stop => None,
            Job::Analyse { line, lines } => analyse(self.player(Skill::FULL, lines)?, &line.game()?, interrupt, report),
            Job::Score { line, moves } => self.score(&line.game()?, &moves, interrupt)?,
            Job::Play { line, level, clock } => {
                let (game, skill) = (line.game()?, Skill::new(level).ok_or(Failure::Level(level))?);
                let plies_before = std::mem::replace(&mut self.plies_played, game.moves().len());
                let player = self.player(skill, 1)?;
                // Otherwise a lower level would make the same errors in every game.
                if game.moves().len() <= plies_before {
                    player.new_game();
                }
                best_step(&game, search(player, &game, move_limits(clock))).map(Answer::Play)
            }
            Job::Hint { line } => {
                let game = line.game()?;
                best_step(&game, search(self.player(Skill::FULL, 1)?, &game, Limits::time(GLANCE_TIME).to_play()))
                    .map(Answer::Hint)
            }
            Job::OfferDraw { line } => {
                let analysis = search(self.player(Skill::FULL, 1)?, &line.game()?, Limits::time(GLANCE_TIME));
                analysis.map(|analysis| Answer::OfferDraw(-analysis.score() <= LEVEL_SCORE))
            }
            Job::Review { game, millis } => {
                let limits = Limits::time(Duration::from_millis(millis.into()));
                self.review(game.record(Language::default())?, limits, interrupt, report)?
            }
            Job::FindExercises { game } => {
                let source = Source::read(&game.record(Language::default())?);
                let source = source.map_err(|cause| Failure::Exercise(1, cause))?;
                let found = self.finder()?.find(&source, |_| true, interrupt);
                found.map(|found| Answer::FindExercises(found.iter().map(FoundExercise::from).collect()))
            }
            Job::Refute { line, mv, goal } => {
                let game = line.game()?;
                let line = self.finder()?.examine(&game, parse_move(game.position(), &mv)?, interrupt);
                line.map(|line| Answer::Refute(Refutation::new(game.position(), &line, goal)))
            }
        })
    }

    fn player(&mut self, skill: Skill, lines: u8) -> Result<&mut Player, Failure> {
        let player = match &mut self.player {
            Some(player) => player,
            unset => unset.insert(Player::with_hash(self.options.hash_mib)?),
        };
        let search = Settings { skill, lines: lines.into(), ..self.options.search.clone() };
        player.configure(Options { search, ..self.options.clone() })?;
        Ok(player)
    }

    /// It has a searcher of its own, so that it finds what `shashki puzzles` does.
    fn finder(&mut self) -> Result<Finder, Failure> {
        Ok(Finder::new(DEFAULT_NODES)?.with_tablebase(self.player(Skill::FULL, 1)?.tablebase()))
    }

    fn score(&mut self, game: &Game, moves: &[String], interrupt: &Interrupt) -> Result<Option<Answer>, Failure> {
        let moves: Vec<_> = moves.iter().map(|text| parse_move(game.position(), text)).collect::<Result<_, _>>()?;
        let (searcher, limits) = (self.player(Skill::FULL, 1)?.searcher(), Limits::nodes(TREE_NODES));
        searcher.settings.lines = moves.len().max(1);
        let analysis = interrupt.guard(|control| searcher.search_among(game, &moves, &limits, control, |_| {}));
        Ok(analysis.map(|analysis| Answer::Score(Thoughts::new(game.position(), &analysis))))
    }

    fn review(
        &mut self,
        mut record: GameRecord,
        limits: Limits,
        interrupt: &Interrupt,
        report: &mut dyn FnMut(News),
    ) -> Result<Option<Answer>, Failure> {
        let mut reviewer = Reviewer::new(self.player(Skill::FULL, 1)?.searcher(), limits);
        let (mut done, all) = (0.0, record.moves.len().max(1) as f64);
        let reviewed = reviewer.annotate(&mut record, Language::default(), interrupt, || {
            done += 1.0;
            report(News::Review(done / all));
        });
        Ok(reviewed.map(|_| Answer::Review(GameView::from(&record))))
    }
}

fn move_limits(clock: Option<ClockView>) -> Limits {
    let time = |millis: u32| Duration::from_millis(millis.into());
    let clock = clock.map(|it| Clock { left: time(it.left), increment: time(it.increment), moves_to_go: None });
    Limits { clock, move_time: clock.is_none().then_some(MOVE_TIME), ..Limits::default() }.to_play()
}

fn analyse(player: &mut Player, game: &Game, interrupt: &Interrupt, report: &mut dyn FnMut(News)) -> Option<Answer> {
    // A proof is given up only on an interruption, and then the guard drops its guesses.
    let knowledge = interrupt.guard(|control| Knowledge::look_up(player, game, &|| control.is_stopped()))?;
    report(News::Analyse(Finding::Knowledge(knowledge)));
    if player.options().search.lines > 0 && game.outcome().is_none() {
        let mut show =
            |found: &Analysis| report(News::Analyse(Finding::Thoughts(Thoughts::new(game.position(), found))));
        let last = interrupt.guard(|control| player.search(game, &Limits::time(ANALYSIS_TIME), control, &mut show))?;
        show(&last);
    }
    Some(Answer::Analyse)
}
