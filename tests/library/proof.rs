use std::sync::{Arc, LazyLock};

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};
use shashki::engine::{Options, Player};
use shashki::notation::move_text;
use shashki::proof::{Case, Inquiry, Proof, ProofFault, Share, Solver};
use shashki::rules::{Color, Counters, DrawRules, Game, Piece, Role, Setup, Square};
use shashki::search::{Control, Interrupt, Limits, Proved};
use shashki::storage::Format;
use shashki::tablebase::{Judge, Tablebase, Wdl};

use crate::{game, position, random};

static NEVER: LazyLock<Interrupt> = LazyLock::new(Interrupt::default);
const RULES: [DrawRules; 2] = [DrawRules::Official, DrawRules::Repetition];
const LEVEL: &str = "W:Wa3,c3,e3:Bb6,d6,f6";
const SHOT: &str = "W:Wc1,c3,g3,g5,h4,h6:Ba3,c5,c7,e5,e7,f6";

fn without_tables() -> Solver {
    let mut solver = Solver::new(16).unwrap();
    solver.tablebase = Arc::new(Tablebase::none());
    solver
}

/// The proof, once it has passed through its file and the checker.
fn prove(solver: &mut Solver, game: &Game, rules: DrawRules, nodes: u64) -> Option<Proof> {
    let mut inquiry = Inquiry::new(game, rules);
    solver.advance(&mut inquiry, nodes, &NEVER);
    inquiry.result()?;
    let proof = solver.proof(&inquiry, &NEVER, |_| {}).unwrap();
    let stored = Proof::read(&proof.parts().collect::<Vec<_>>().concat()[..]).unwrap();
    assert_eq!((stored.check(&solver.tablebase, &NEVER), &stored), (Ok(()), &proof), "{game:?}");
    Some(proof)
}

fn result(game: &Game, rules: DrawRules) -> Option<Proved> {
    prove(&mut Solver::new(16).unwrap(), game, rules, 5_000_000).map(|proof| proof.result)
}

fn judged(game: &Game, rules: DrawRules) -> Proved {
    match Judge::new(&Tablebase::built_in(), rules).verdict(game).unwrap().wdl {
        Wdl::Win => Proved::Win,
        Wdl::Loss => Proved::Loss,
        _ => Proved::Draw,
    }
}

/// Three or four pieces. Where both sides have kings, the counters are often near a limit, and positions have stood twice.
fn random_ending(random: &mut impl Rng) -> Game {
    loop {
        let count = *[3, 4, 4].choose(random).unwrap();
        let squares = Square::all().sample(random, count);
        let piece = |at: usize| Piece {
            color: Color::ALL[at.min(1)],
            role: [Role::Man, Role::King][usize::from(random.random_bool(0.6))],
        };
        let pieces = squares.into_iter().zip((0..count).map(piece)).collect();
        let Ok(start) = (Setup { side: *Color::ALL.choose(random).unwrap(), pieces }).position() else { continue };
        let has_kings = Color::ALL.iter().all(|&side| (start.pieces(side) & start.kings()).any());
        let king_plies = random.random_range(14..30);
        let counters = Counters { king_plies, material_plies: random.random_range(king_plies..58), diagonal_plies: 0 };
        let mut game =
            if has_kings && random.random_bool(0.6) { Game::with_counters(start, counters) } else { Game::new(start) };
        for ply in 0..if has_kings && random.random_bool(0.4) { 7 } else { 0 } {
            let back = (ply >= 2).then(|| game.moves()[ply - 2]);
            let moves = game.position().legal_moves();
            let fits =
                moves.iter().filter(|mv| back.is_none_or(|back| (mv.from(), mv.to()) == (back.to(), back.from())));
            let Some(&mv) = fits.choose(random) else { break };
            game.play(mv);
        }
        if game.outcome().is_none() && !game.position().must_capture() {
            return game;
        }
    }
}

#[test]
fn without_tables_it_finds_what_the_tables_say() {
    let (mut random, mut solver, mut results) = (random(16), without_tables(), Vec::new());
    let (mut spoiled, mut repeated) = (0, 0);
    for _ in 0..300 {
        let game = random_ending(&mut random);
        for rules in RULES {
            let Some(proof) = prove(&mut solver, &game, rules, 60_000) else { continue };
            assert_eq!(proof.result, judged(&game, rules), "{rules}: {game:?}");
            spoiled += usize::from(proof.result != judged(&Game::new(*game.position()), rules));
            repeated += usize::from(!game.repeated_positions().is_empty());
            results.push(proof.result);
        }
    }
    let counts =
        [Proved::Win, Proved::Draw, Proved::Loss].map(|it| results.iter().filter(|&&result| result == it).count());
    assert!(
        counts.iter().all(|&count| count >= 20) && spoiled >= 3 && repeated >= 10,
        "{counts:?} {spoiled} {repeated}"
    );
}

#[test]
fn a_win_counts_up_to_the_last_ply_of_a_limit() {
    let results: Vec<Proved> = (0..10)
        .map(|material_plies| {
            let game =
                Game::with_counters(position("W:WKa5,a7:BKg1"), Counters { material_plies, ..Counters::default() });
            let results = RULES.map(|rules| prove(&mut without_tables(), &game, rules, 1_000_000).unwrap().result);
            assert_eq!(results, [judged(&game, DrawRules::Official), Proved::Win], "{material_plies}");
            results[0]
        })
        .collect();
    assert_eq!((results[0], results[9]), (Proved::Win, Proved::Draw));
}

#[test]
fn a_table_that_forgets_and_threads_that_race_change_no_result() {
    let mut solver = Solver::new(1).unwrap();
    solver.set_threads(4).unwrap();
    for (fen, expected) in [("W:Wa3,c3,e3,g3:Bb6,d6,f6,h6", Proved::Draw), (SHOT, Proved::Win)] {
        assert_eq!(prove(&mut solver, &game(fen, ""), DrawRules::Official, 50_000_000).unwrap().result, expected);
    }
}

#[test]
fn a_game_that_is_over_has_its_result() {
    let thrice = game("W:WKa3,h2,c1:BKh6,a7", "a3-b4 h6-g7 b4-a3 g7-h6 a3-b4 h6-g7 b4-a3 g7-h6");
    assert_eq!(RULES.map(|rules| result(&thrice, rules)), [Some(Proved::Draw); 2]);
    assert_eq!(result(&game("W:Wa1:Bb2,c3,h8,f8,d8", ""), DrawRules::Official), Some(Proved::Loss));
}

#[test]
fn a_limit_gives_no_result() {
    let stopped = Interrupt::default();
    stopped.stop();
    assert_eq!(Solver::new(1).unwrap().solve(&game(LEVEL, ""), DrawRules::Official, &stopped), None);
    assert!(prove(&mut Solver::new(1).unwrap(), &Game::default(), DrawRules::Official, 20_000).is_none());
}

/// The proof with other words, under sound checksums.
fn edited(proof: &Proof, edit: impl FnOnce(&mut Vec<u128>)) -> Proof {
    let (format, parts) =
        (Format { name: "proof", magic: *b"SHASHPRF", version: 1 }, proof.parts().collect::<Vec<_>>());
    let mut heading: serde_json::Value = serde_json::from_slice(format.unseal(&parts[0]).unwrap()).unwrap();
    let mut words: Vec<u128> =
        format.unseal(&parts[1]).unwrap().as_chunks().0.iter().map(|&it| u128::from_le_bytes(it)).collect();
    edit(&mut words);
    heading["words"] = words.len().into();
    let content: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    let rest = if words.is_empty() { Vec::new() } else { format.seal(&content) };
    Proof::read(&[format.seal(heading.to_string().as_bytes()), rest].concat()[..]).unwrap()
}

#[test]
fn a_proof_with_a_part_missing_or_a_move_changed_is_refused() {
    let mut solver = without_tables();
    let proof = prove(&mut solver, &game("W:WKa5,a7:BKg1", ""), DrawRules::Official, 1_000_000).unwrap();
    let check = |proof: Proof| proof.check(&solver.tablebase, &NEVER);
    assert!((0..proof.size()).all(|at| check(edited(&proof, |words| _ = words.remove(at))).is_err()));
    // Later on another move may win as well, but the first is the only one.
    let holds_with =
        |at: usize, place: u128| check(edited(&proof, |words| words[at] = words[at] >> 9 << 9 | place)).is_ok();
    let choices: Vec<usize> =
        (0..proof.size()).map(|at| (0..16).filter(|&place| holds_with(at, place)).count()).collect();
    assert!(choices.contains(&1) && choices.iter().all(|&count| count < 8), "{choices:?}");
    assert_eq!(check(edited(&proof, |words| words[0] |= 511)), Err(ProofFault::Impossible));
    for result in [Proved::Draw, Proved::Loss] {
        let mut other = proof.clone();
        other.result = result;
        assert!(check(other).is_err());
    }
    let mut late = proof.clone();
    late.game = Game::with_counters(*proof.game.position(), Counters { material_plies: 9, ..Counters::default() });
    assert!(check(late).is_err());
}

#[test]
fn a_hold_needs_its_tables_and_is_no_win() {
    let proof = prove(&mut Solver::new(16).unwrap(), &game(LEVEL, ""), DrawRules::Repetition, 5_000_000).unwrap();
    assert!(matches!(proof.check(&Tablebase::none(), &NEVER), Err(ProofFault::Gap(_))));
    let mut as_win = edited(&proof, |words| words.iter_mut().for_each(|word| *word |= 1 << 31));
    as_win.result = Proved::Win;
    assert!(as_win.check(&Tablebase::built_in(), &NEVER).is_err());
}

#[test]
fn shares_split_alike_and_their_work_is_taken_up_under_the_same_rules() {
    let level = Game::default();
    let (mut merged, whole) = (Solver::new(256).unwrap(), Inquiry::new(&level, DrawRules::Official));
    let mut jobs = Vec::new();
    for index in 0..2 {
        let (mut solver, mut inquiry) = (Solver::new(256).unwrap(), Inquiry::new(&level, DrawRules::Official));
        let mut share = Share::new(&mut solver, &mut inquiry, index, 2, &NEVER).unwrap();
        share.advance(&mut solver, &inquiry, 300_000, &NEVER);
        jobs.push(share.tally().1);
        let file = solver.work_parts(&inquiry).collect::<Vec<_>>().concat();
        merged.take_up(&whole, &file[..]).unwrap();
        let refusal = merged.take_up(&Inquiry::new(&level, DrawRules::Repetition), &file[..]).unwrap_err();
        assert!(refusal.to_string().contains("official"), "{refusal}");
    }
    assert!(jobs[0] >= 16 && jobs[0].abs_diff(jobs[1]) <= 1, "{jobs:?}");
}

fn case(fen: &str) -> Case {
    let mut case = Case::with_all_moves(&game(fen, ""), DrawRules::Official);
    case.advance(&mut Solver::new(16).unwrap(), 20_000_000, &NEVER);
    assert!(case.is_over());
    case
}

#[test]
fn each_move_and_each_dual_is_as_the_tables_say() {
    let study = case("W:WKa5,a7:BKg1");
    let wins =
        study.moves().filter(|it| it.1 == Some(Proved::Win)).map(|it| move_text(study.inquiry.game().position(), it.0));
    assert_eq!((wins.collect::<Vec<_>>(), study.shortest_win()), (vec!["a5-b6".into()], Some(9)));
    for fen in ["W:WKa5,a7:BKg1", "W:Wc3,e3,g3:Bb8", "B:Wc3,e3:Bb8"] {
        let (case, mut expected) = (case(fen), Vec::new());
        let Some(solution) = case.solution() else { continue };
        let mut played = game(fen, "");
        for (at, ply) in solution.moves.iter().enumerate() {
            let verdict = Judge::new(&Tablebase::built_in(), DrawRules::Official).verdict(&played).unwrap();
            expected
                .extend(verdict.moves.iter().filter(|it| it.wdl == Wdl::Win && it.mv != ply.mv).map(|it| (at, it.mv)));
            assert_eq!(ply.variations.len() + 1, if verdict.wdl == Wdl::Loss { verdict.moves.len() } else { 1 });
            played.play(ply.mv);
        }
        assert_eq!(played.outcome().map(Into::into), solution.result);
        assert_eq!(case.duals().count(), expected.len());
        assert!(case.duals().all(|(dual, wins)| wins && expected.contains(&(dual.ply, dual.mv))));
    }
}

#[test]
fn a_length_that_is_not_proved_is_not_called_the_shortest() {
    let long = case("W:WKa3,Kc1,Kd2:BKe1");
    assert!(long.shortest_win().is_none_or(|plies| plies == 25));
    let mut hurried = Case::with_all_moves(&game("W:Wa1,c1,e1,g1,a3:Bh8", ""), DrawRules::Official);
    hurried.advance(&mut Solver::new(16).unwrap(), 50_000, &NEVER);
    let text = hurried.solution().unwrap().to_string();
    assert_eq!(text.contains("shortest"), hurried.shortest_win().is_some(), "{text}");
}

#[test]
fn an_analysis_proves_what_is_cheap_and_play_does_not() {
    let search = |fen: &str, limits: Limits| {
        let mut player = Player::with_hash(16).unwrap();
        player.configure(Options { tablebase_path: None, book: false, ..player.options().clone() }).unwrap();
        player.search(&game(fen, ""), &limits, &Control::running(), |_| {})
    };
    let (limits, start) = (Limits::nodes(1_500_000), Game::default().position().to_string());
    let analysis = search(LEVEL, limits);
    assert_eq!((analysis.proved(), analysis.lines[0].proved()), (Some(Proved::Draw), Some(Proved::Draw)));
    assert_eq!([search(LEVEL, limits.to_play()).proved(), search(&start, Limits::nodes(100_000)).proved()], [None; 2]);
}
