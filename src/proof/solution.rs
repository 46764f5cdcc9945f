//! A proved win as people read it: a main line, with the other defences as variations.

use std::cmp::Reverse;

use super::certificate::Proof;
use super::claim::Claim;
use super::goal::Goal;
use super::inquiry::known_result;
use super::race::Race;
use super::referee::Referee;
use super::state::{State, subject};
use super::table::{Key, Table};
use crate::pdn::Ply;
use crate::rules::{Color, Game, Move};
use crate::search::Interrupt;
use crate::tablebase::Judge;

/// For a quick end to a line whose length is not claimed.
const SPRINT_NODES: u64 = 3000;
/// A variation has variations of its own only where the loser chooses among captures, and only this deep.
const DEEPEST_VARIATION: usize = 3;
/// No further variation starts once this many plies are written.
const MOST_PLIES: usize = 2000;

/// A win written out.
pub(super) struct Solution {
    pub moves: Vec<Ply>,
    /// The plies to the end of the game against the best defence, if no win is quicker.
    pub shortest: Option<usize>,
}

/// Writes solutions from a proof. Its table says which defences took the most work.
pub(super) struct Writer<'a> {
    proof: &'a Proof,
    table: &'a Table,
    referee: Referee<'a>,
    winner: Color,
    race: Race<'a>,
    interrupt: &'a Interrupt,
    plies_written: usize,
}

impl<'a> Writer<'a> {
    pub fn new(
        proof: &'a Proof,
        winner: Color,
        table: &'a Table,
        referee: Referee<'a>,
        interrupt: &'a Interrupt,
    ) -> Self {
        let race = Race::new(referee, winner, interrupt);
        Self { proof, table, referee, winner, race, interrupt, plies_written: 0 }
    }

    /// The length of the shortest win, if `nodes` prove it. The solution then shows that win.
    pub fn measure(&mut self, game: &Game, nodes: u64) -> Option<usize> {
        let (root, moves) = (State::of(game, self.referee.rules), game.position().legal_moves());
        self.race.nodes_left = nodes;
        let mut length =
            |moves: &[Move]| self.race.quickest(&root, moves).filter(|it| it.is_shortest).map(|it| it.plies);
        if root.board.side() == self.winner {
            length(&moves)
        } else {
            moves.iter().try_fold(0, |longest, &mv| Some(length(&[mv])?.max(longest)))
        }
    }

    pub fn write(&mut self, game: &Game) -> Vec<Ply> {
        self.line(game.clone(), State::of(game, self.referee.rules), None, 0)
    }

    /// From the position of `game` on, starting with `first` if that is given.
    fn line(&mut self, mut game: Game, mut state: State, mut first: Option<Move>, depth: usize) -> Vec<Ply> {
        let (mut line, starts_in_tables) = (Vec::<Ply>::new(), self.is_in_tables(&state));
        while state.board.can_move() {
            let (mut ply, is_sprint) = if let Some(mv) = first.take() {
                (Ply::from(mv), true)
            } else if state.board.side() == self.winner {
                let Some((mv, is_sprint)) = self.winning_move(&game, &state) else { break };
                (Ply::from(mv), is_sprint)
            } else {
                let shows_all = depth == 0 && (starts_in_tables || !self.is_in_tables(&state));
                let shows_others = shows_all || state.board.must_capture() && depth < DEEPEST_VARIATION;
                (self.defence(&game, &state, shows_others.then_some(depth + 1)), true)
            };
            game.play(ply.mv);
            state = state.after(ply.mv, self.referee.rules);
            self.plies_written += 1;
            let is_settled = depth > 0 && !is_sprint && self.is_in_tables(&state) && !state.board.must_capture();
            ply.comments.extend(is_settled.then(|| self.verdict()));
            line.push(ply);
            if is_settled {
                return line;
            }
        }
        if let Some(last) = line.last_mut().filter(|_| state.board.can_move()) {
            last.comments.push(self.verdict());
        }
        line
    }

    fn verdict(&self) -> String {
        format!("{} wins, by the endgame tables.", self.winner)
    }

    fn is_in_tables(&self, state: &State) -> bool {
        state.board.occupied().count() <= self.referee.tablebase.pieces()
            && self.referee.stored_result(&state.board).is_some()
    }

    /// The move, and whether the end of the game is in sight. Each source of moves leads only to positions
    /// that it or one before it knows.
    fn winning_move(&mut self, game: &Game, state: &State) -> Option<(Move, bool)> {
        let moves = state.board.legal_moves();
        self.race.nodes_left = SPRINT_NODES;
        if let Some(sprint) = self.race.quickest(state, &moves) {
            return Some((sprint.mv, true));
        }
        let by_tables = known_result(game, self.referee.rules, self.referee.tablebase, self.interrupt);
        // The claim with the highest counts comes last, and following such claims repeats no position.
        let claimed = || Claim::covering(&self.proof.claims, *state, Goal::win(self.winner)).next_back()?.legal_move();
        let only = moves.first().copied().filter(|_| moves.len() == 1);
        Some((by_tables.and_then(|(_, mv)| mv).or_else(claimed).or(only)?, false))
    }

    /// The most stubborn defence, with the others as variations at `depth` if that is given.
    fn defence(&mut self, game: &Game, state: &State, depth: Option<usize>) -> Ply {
        let mut judge = Judge::new(self.referee.tablebase, self.referee.rules).until(|| self.interrupt.is_stopped());
        let by_tables = judge.verdict(game).map(|verdict| verdict.moves.iter().map(|it| it.mv).collect());
        drop(judge);
        let mut moves: Vec<Move> = by_tables.unwrap_or_else(|| state.board.legal_moves().to_vec());
        moves.sort_by_cached_key(|&mv| Reverse(self.stubbornness(state, mv)));
        let mut ply = Ply::from(moves[0]);
        for &other in &moves[1..] {
            match depth {
                Some(depth) if self.plies_written < MOST_PLIES => {
                    ply.variations.push(self.line(game.clone(), *state, Some(other), depth));
                }
                Some(_) => ply.comments = vec!["Some defences are left out.".into()],
                None => {}
            }
        }
        ply
    }

    /// How long the defence lasts, and where that is not known, the work that its refutation took.
    fn stubbornness(&mut self, state: &State, mv: Move) -> (usize, Option<u32>) {
        self.race.nodes_left = SPRINT_NODES;
        let (plies, goal) = (self.race.quickest(state, &[mv]).map(|it| it.plies), Goal::win(self.winner));
        let next = self.referee.next_choice(state.after(mv, self.referee.rules), goal).ok();
        let entry = next.and_then(|next| self.table.get(Key { subject: subject(&next.board, goal), plies_left: 0 }));
        (plies.unwrap_or(usize::MAX), entry.map(|entry| entry.work()))
    }
}
