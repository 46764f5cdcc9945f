use shashki::eval::{Evaluator, Network};
use shashki::rules::Game;
use shashki::search::{Limits, Score, Searcher};

use crate::{position, random_game};

#[test]
fn the_score_depends_on_neither_the_processor_nor_earlier_boards_nor_the_colour() {
    let evaluators = || Evaluator::for_each_instruction_set(Network::built_in());
    let mut used: Vec<_> = evaluators().collect();
    for game in (0..100).map(random_game) {
        for position in game.positions() {
            let fresh = evaluators().last().unwrap().appraise(&position.as_white());
            for evaluator in &mut used {
                assert_eq!(evaluator.appraise(position), fresh, "{position} in {}", evaluator.instruction_set());
            }
        }
    }
}

#[test]
fn the_start_is_level_and_a_man_is_worth_about_one() {
    let mut evaluator = Evaluator::new(Network::built_in());
    assert!(evaluator.evaluate(&position("W:W21-32:B1-12")).abs() < 15);
    assert!((60..160).contains(&evaluator.evaluate(&position("W:W21-32:B1-6,8-12"))));
}

#[test]
fn a_search_moves_the_score_furthest_where_the_network_expects_it_to() {
    let (mut evaluator, mut searcher) = (Evaluator::new(Network::built_in()), Searcher::new(1).unwrap());
    let mut changes = Vec::new();
    for game in (0..100).map(random_game) {
        for &position in game.positions().iter().filter(|it| it.can_move() && !it.must_capture()) {
            let appraisal = evaluator.appraise(&position);
            if appraisal.score.abs() < 150 && position.occupied().count() > 8 {
                let found = searcher.search(&Game::new(position), &Limits::nodes(1000)).score().0;
                changes.push((appraisal, (found - appraisal.score).clamp(-100, 100)));
            }
        }
    }
    let quarter = changes.len() / 4;
    for sign in [-1, 1] {
        changes.sort_by_key(|(appraisal, _)| if sign < 0 { appraisal.fall } else { appraisal.rise });
        let total = |part: &[(_, i32)]| part.iter().map(|(_, change)| (sign * change).max(0)).sum::<i32>();
        let (calm, sharp) = (total(&changes[..quarter]), total(&changes[changes.len() - quarter..]));
        assert!(sharp > 2 * calm, "{sharp} against {calm} in direction {sign}");
    }
}

#[test]
fn chances_add_up_and_follow_the_score() {
    let chances: Vec<_> = [-9990, -100, 0, 30, 100, 7990].map(|score| Score(score).chances()).into();
    assert!(chances.iter().all(|it| (it.win + it.draw + it.loss - 1.0).abs() < 1e-9));
    assert!(chances.windows(2).all(|pair| pair[0].win < pair[1].win && pair[0].loss > pair[1].loss));
}

#[test]
fn a_network_file_survives_saving_and_any_damage_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my.net");
    std::fs::write(&path, Network::built_in().to_bytes()).unwrap();
    let bytes = std::fs::read(&path).unwrap();
    assert_eq!(bytes, include_bytes!("../../networks/default.net"));
    assert_eq!(Network::load(&path).unwrap().width(), Network::built_in().width());
    let flipped = |at: usize| [&bytes[..at], &[!bytes[at]], &bytes[at + 1..]].concat();
    for (damaged, cause) in [
        (flipped(bytes.len() - 5), "corrupt"),
        (flipped(21), "corrupt"),
        (flipped(9), "version"),
        (bytes[..1000].to_vec(), "truncated"),
        (Vec::new(), "truncated"),
        (b"1. c3-d4".to_vec(), "not a shashki network"),
    ] {
        std::fs::write(&path, damaged).unwrap();
        let error = Network::load(&path).err().unwrap().to_string();
        assert!(error.contains("my.net") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_network_with_sound_checksums_and_senseless_content_is_refused() {
    let format = shashki::storage::Format { name: "network", magic: *b"SHASHNET", version: 2 };
    let content = format.unseal(include_bytes!("../../networks/default.net")).unwrap();
    for (changed, cause) in [
        (&[][..], "unknown shape"),
        (&content[..1000], "unknown shape"),
        (&[&[0], &content[1..]].concat(), "unknown shape"),
        (&[&[255], &content[1..]].concat(), "unknown shape"),
        (&content[..content.len() - 1000], "faulty patterns"),
    ] {
        let error = Network::from_bytes(&format.seal(changed)).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
