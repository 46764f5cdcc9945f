import json
import math
import pickle
import shutil
from pathlib import Path

import pytest
import shashki
from shashki import Board, Engine
from support import DATA, board_after, command, texts

COMBINATION = "W:We1,f2:Bb4,b6,d6,f4"
MISSED_WIN = '[FEN "W:WKa5,a7:BKg1"] 1. a7-b8 {Mine.} *'


def test_an_analysis_is_that_of_the_command():
    printed = command("analyse", "--moves", "c3-d4", "--depth", "9", "--lines", "3", "--json").stdout
    expected, seen = json.loads(printed.splitlines()[-1]), []
    analysis = Engine().analyse(board_after("c3-d4"), depth=9, lines=3, on_progress=seen.append)
    assert (str(analysis.best), analysis.depth, analysis.nodes) == (expected["best"], 9, expected["nodes"])
    assert [(texts(it.pv), it.score) for it in analysis.lines] == [(it["pv"], it["score"]) for it in expected["lines"]]
    assert analysis.lines[0].chances.win == pytest.approx(expected["lines"][0]["chances"]["win"], abs=0.001)
    assert (len(analysis.lines), analysis.score, analysis.proved) == (3, analysis.lines[0].score, None)
    assert [it.depth for it in seen] == list(range(1, 10))
    assert pickle.loads(pickle.dumps(analysis)) == analysis


def test_a_win_is_proved(engine):
    board = Board(COMBINATION)
    analysis = engine.analyse(board, depth=20)
    assert (str(analysis.best), analysis.proved) == ("f2-e3", "win")
    for move in analysis.lines[0].pv:
        board.push(move)
    assert (board.result(), board.ply()) == ("1-0", analysis.lines[0].plies_to_end)


def test_only_the_named_moves_are_searched(engine):
    board = Board("W:WKa5,a7:BKg1")
    for only in ["a7-b8 or a5-b4", ["ab8", board.parse_move("a5-b4"), "a7-b8"]]:
        analysis = engine.analyse(board, depth=6, only=only)
        assert sorted((str(it.pv[0]), it.proved) for it in analysis.lines) == [("a5-b4", "draw"), ("a7-b8", "draw")]
        assert analysis.proved is None
    assert len(engine.analyse(board, depth=6, only=iter(board.legal_moves), lines=1).lines) == 1
    assert engine.analyse(board, depth=6).proved == "win"


def test_a_lost_game_has_no_best_move(engine):
    analysis = engine.analyse(Board("B:Wa1:B"))
    assert (analysis.best, analysis.lines, analysis.score, analysis.proved) == (None, (), -100, "loss")
    with pytest.raises(ValueError, match="Black has no move"):
        engine.play(Board("B:Wa1:B"))


@pytest.mark.parametrize("limit", [{"time": 0}, {"time": 0.01}, {"nodes": 1}, {"clock": 0.2, "increment": 0.01}])
def test_every_limit_gives_a_legal_move(limit):
    assert Engine(book=False, threads=2).play(Board(), **limit) in Board().legal_moves


def game_against_a_beginner(engine):
    board = Board()
    while not board.is_game_over():
        board.push(engine.play(board, level=10 if board.turn == shashki.WHITE else 1, nodes=10_000))
    return board


def test_levels_differ_and_a_seed_repeats_a_game(engine):
    twin = pickle.loads(pickle.dumps(engine))
    first = game_against_a_beginner(engine)
    assert first.result() == "1-0" and game_against_a_beginner(twin).move_stack == first.move_stack
    engine.new_game()
    assert game_against_a_beginner(engine).move_stack != first.move_stack


def test_the_book_lists_its_moves(engine):
    book = engine.book_moves(Board())
    assert engine.play(Board()) in book and list(book.values()) == sorted(book.values(), reverse=True)
    assert engine.book_moves(Board(COMBINATION)) == {}


def test_a_probe_is_that_of_the_command(engine):
    fen = "W:WKa3,Kc1,Kd2:BKe1"
    expected = json.loads(command("tablebase", "probe", "--fen", fen, "--json").stdout)
    verdict = engine.probe(Board(fen))
    assert (verdict.result, texts(verdict.line)) == ("win", expected["line"])
    assert [{"move": str(it.move), "result": it.result, "plies": it.plies} for it in verdict.moves] == expected["moves"]
    assert engine.probe(Board()) is None


def test_a_probe_knows_the_draw_counters(engine):
    board = board_after("a5-b4 g1-h2 b4-a3 h2-f4 a3-b4 f4-h2 b4-a5 h2-g1", "W:WKa5,a7:BKg1")
    assert (engine.probe(board.root()).result, engine.probe(board).result) == ("win", "spoiled-win")
    assert Engine(draw_rules="repetition").probe(board).result == "win"


def test_a_folder_of_tables_is_used_and_its_faults_are_told():
    engine = Engine(tablebase_path=DATA / "version-1" / "tables")
    with pytest.warns(UserWarning, match="tables"):
        assert engine.probe(Board("W:Wa1,c1,e1,g1:Bh8")).result == "win"


def test_an_engine_keeps_its_files_when_the_working_folder_changes(monkeypatch):
    shutil.copytree(DATA / "version-1" / "tables", "tables")
    engine = Engine(hash=1, seed=(1 << 64) - 1, tablebase_path="tables")
    assert repr(engine).startswith("Engine(threads=1, hash=1, ")
    monkeypatch.chdir("tables")
    with pytest.warns(UserWarning, match="tables"):
        assert pickle.loads(pickle.dumps(engine)).probe(Board("W:Wa1,c1,e1,g1:Bh8")).result == "win"


def test_a_position_without_moves_is_reviewed_as_by_the_command(engine):
    pdn = str(shashki.Game(Board(COMBINATION)))
    review = engine.review(Board(COMBINATION), depth=6)
    assert str(review.game) == command("annotate", "-", "--depth", "6", input=pdn).stdout != pdn
    assert review.moves == ()


def test_a_review_follows_the_engines_draw_rules():
    board = board_after("a5-b4 g1-h2 b4-a3 h2-f4 a3-b4 f4-h2 b4-a5 h2-g1", "W:WKa5,a7:BKg1")
    assert Engine().review(board, depth=6).moves[-1].score == 0
    assert Engine(draw_rules="repetition").review(board, depth=6).moves[-1].score < -70


def test_a_review_by_default_is_the_same_on_any_number_of_threads_and_can_lack_scores():
    board = board_after("c3-d4 b6-a5")
    assert Engine(threads=2).review(board).moves == Engine().review(board).moves
    assert "[%eval" not in str(Engine().review(board, depth=2, scores=False).game)


def test_a_review_marks_a_copy_of_the_game(engine):
    [game] = shashki.parse_games(MISSED_WIN)
    review = engine.review(game, depth=8)
    [move] = review.moves
    assert (str(move.move), move.mark, move.score, move.remarks[0]) == ("a7-b8", "??", 0, "Misses a win.")
    assert move.better.proved == "win" and game.plies[0].marks == []
    assert str(review.game) == command("annotate", "-", "--depth", "8", input=MISSED_WIN).stdout
    assert engine.review(game.end(), depth=8, language="ru").moves[0].remarks[0] == "Упущен выигрыш."
    assert engine.review(Board()).moves == ()

    shashki.write_report("ours.html", [review])
    command("annotate", "-", "--depth", "8", "--output", "theirs.html", input=MISSED_WIN)
    assert Path("ours.html").read_bytes() == Path("theirs.html").read_bytes()


@pytest.mark.parametrize(
    ("action", "kind", "message"),
    [
        (lambda it: it.analyse(Board(), depth=0), ValueError, "depth must be from 1 to 100, not 0"),
        (lambda it: it.analyse(Board(), nodes=-5), ValueError, "nodes must be from 1"),
        (lambda it: it.analyse(Board(), time=math.nan), ValueError, "time must be from 0"),
        (lambda it: it.analyse(Board(), time=1e300), ValueError, "time must be from 0 .* not 1e300"),
        (lambda it: it.analyse(Board(), lines=0), ValueError, "lines must be from 1"),
        (lambda it: it.analyse(Board(), only=[]), ValueError, "list of moves is empty"),
        (lambda it: it.analyse(Board(), only=board_after("cd4").legal_moves), ValueError, "of another position"),
        (lambda it: it.analyse(Board(), only="cd4 ba5"), shashki.IllegalMoveError, "'ba5' is illegal"),
        (lambda it: it.analyse(Board(), depth="deep"), TypeError, "depth must be an int, not str"),
        (lambda it: it.analyse(Board(), nodes=1e6), TypeError, "nodes must be an int, not float"),
        (lambda it: it.analyse(Board(), time="1"), TypeError, "time must be a number of seconds, not str"),
        (lambda it: it.play(Board(), increment=2), ValueError, "an increment needs a clock"),
        (lambda _: Engine(book="yes"), TypeError, "book must be True or False, not str"),
        (lambda _: Engine(seed=1 << 64), ValueError, "seed must be from 0 to 18446744073709551615"),
        (lambda it: it.analyse("W:Wa1:Bh8"), TypeError, "Board"),
        (lambda it: it.play(Board(), level=11), ValueError, "level must be from 1 to 10"),
        (lambda it: it.play(Board(), clock=-1), ValueError, "clock must be from 0"),
        (lambda it: it.review(Board(), language="fr"), ValueError, "en and ru"),
        (lambda it: it.review(Board(), time=math.inf), ValueError, "finite time"),
        (lambda it: it.review("1. cd4"), TypeError, "a Game or a Board"),
        (lambda _: Engine(threads=0), ValueError, "threads must be from 1"),
        (lambda _: Engine(hash=1 << 40), ValueError, "hash must be from 1"),
        (lambda _: Engine(draw_rules="none"), ValueError, "official or repetition"),
        (lambda _: Engine(tablebase_path="missing"), NotADirectoryError, "missing is not a folder"),
        (lambda _: Engine(book_file="missing"), FileNotFoundError, "missing"),
        (lambda _: Engine(eval_file=__file__), ValueError, "not a shashki network"),
    ],
)
def test_bad_input_names_its_cause_and_leaves_the_engine_working(engine, action, kind, message):
    with pytest.raises(kind, match=message):
        action(engine)
    assert engine.analyse(Board(), depth=2).depth == 2
