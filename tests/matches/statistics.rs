//! Elo intervals and the SPRT, against known values and simulated matches.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use shashki::arena::{Pairs, Sprt, Verdict};

/// The chances of each kind of pair, for engines that often win and for engines that nearly always draw.
const LIVELY: [f64; 5] = [0.03, 0.2, 0.54, 0.2, 0.03];
const DRAWISH: [f64; 5] = [0.001, 0.049, 0.9, 0.049, 0.001];

/// The even distribution `shape`, tilted until its normalised Elo is `elo`.
fn with_elo(shape: [f64; 5], elo: f64) -> [f64; 5] {
    let tilted = |tilt: f64| {
        let weights: [f64; 5] = std::array::from_fn(|kind| shape[kind] * (tilt * kind as f64).exp());
        weights.map(|weight| weight / weights.iter().sum::<f64>())
    };
    let (mut low, mut high) = (-3.0, 3.0);
    for _ in 0..50 {
        let middle = f64::midpoint(low, high);
        if in_bulk(tilted(middle)).normalised_elo().unwrap().value < elo { low = middle } else { high = middle }
    }
    tilted(low)
}

fn in_bulk(chances: [f64; 5]) -> Pairs {
    Pairs(chances.map(|chance| (chance * 1e12) as u64))
}

fn add_pair(pairs: &mut Pairs, chances: [f64; 5], random: &mut ChaCha8Rng) {
    let mut roll: f64 = random.random();
    let kind = chances.iter().position(|chance| {
        roll -= chance;
        roll < 0.0
    });
    pairs.0[kind.unwrap_or(4)] += 1;
}

/// How often a test from 0 to `elo1` errs when each hypothesis is true, and its mean pairs.
fn simulate(shape: [f64; 5], elo1: f64, runs: usize) -> [(f64, u64); 2] {
    let sprt = Sprt::new(0.0, elo1, 0.05, 0.05).unwrap();
    let mut random = ChaCha8Rng::seed_from_u64(1);
    [(0.0, Verdict::H0), (elo1, Verdict::H1)].map(|(elo, truth)| {
        let chances = with_elo(shape, elo);
        let (mut errors, mut length) = (0, 0);
        for _ in 0..runs {
            let mut pairs = Pairs::default();
            let verdict = std::iter::repeat_with(|| {
                add_pair(&mut pairs, chances, &mut random);
                sprt.verdict(pairs)
            });
            errors += usize::from(verdict.flatten().next() != Some(truth));
            length += pairs.count();
        }
        (errors as f64 / runs as f64, length / runs as u64)
    })
}

#[test]
fn the_test_errs_about_as_often_as_it_promises() {
    for (rate, _) in simulate(LIVELY, 60.0, 500) {
        assert!((0.02..0.075).contains(&rate), "{rate}");
    }
}

#[test]
#[ignore = "takes a minute; prints the figures of docs/matches.md"]
fn error_rates() {
    for (shape, elo1, runs) in [(LIVELY, 20.0, 2000), (DRAWISH, 20.0, 2000), (LIVELY, 10.0, 1000)] {
        let results = simulate(shape, elo1, runs);
        println!("{shape:?}, bounds 0,{elo1}, {runs} runs: error rate and mean pairs under H0 and H1 {results:?}");
        let limit = 0.05 + 3.0 * (0.05 * 0.95 / runs as f64).sqrt();
        assert!(results.iter().all(|&(rate, _)| rate < limit));
    }
}

#[test]
fn the_interval_holds_the_true_elo_95_times_in_100() {
    let chances = with_elo(LIVELY, 30.0);
    let truth = in_bulk(chances).elo().unwrap().value;
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let mut covers = || {
        let mut pairs = Pairs::default();
        (0..100).for_each(|_| add_pair(&mut pairs, chances, &mut random));
        let elo = pairs.elo().unwrap();
        (elo.low.unwrap()..elo.high.unwrap()).contains(&truth)
    };
    let covered = (0..4000).filter(|_| covers()).count();
    assert!((3740..3860).contains(&covered), "{covered}");
}

#[test]
fn one_sided_results_give_no_false_interval() {
    assert_eq!(Pairs::default().elo(), None);
    let sweep = Pairs([0, 0, 0, 0, 9]).elo().unwrap();
    assert_eq!((sweep.value, sweep.low), (f64::INFINITY, None));
}

#[test]
fn the_ratio_matches_a_general_optimiser() {
    // Computed by maximising each hypothesis' likelihood numerically with SciPy.
    for (pairs, bounds, expected) in [
        ([5, 20, 40, 25, 10], "0,10", 0.516),
        ([39, 2226, 31451, 2412, 40], "0,2", 2.937),
        ([10, 150, 700, 120, 20], "-5,0", -0.118),
        ([0, 0, 200, 0, 0], "0,20", -1.314),
        ([0, 0, 0, 0, 50], "0,5", 1.007),
        ([0, 0, 30, 9, 0], "0,50", 2.061),
        ([3, 0, 0, 0, 0], "-100,100", -2.380),
    ] {
        let llr = bounds.parse::<Sprt>().unwrap().llr(Pairs(pairs));
        assert!((llr - expected).abs() < 0.005, "{pairs:?}: {llr}");
    }
}
