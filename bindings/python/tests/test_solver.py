import json
import pickle

import pytest
from shashki import Board, Engine, Proof
from support import command

COMBINATION = "W:We1,f2:Bb4,b6,d6,f4"


def test_the_findings_are_those_of_the_command():
    expected = json.loads(command("solve", "--fen", COMBINATION, "--all-moves", "--json").stdout)
    solved = Engine().solve(Board(COMBINATION), all_moves=True)
    assert (solved.result, str(solved.best), solved.shortest) == ("win", "f2-e3", 3)
    assert [{"move": str(move), "result": result} for move, result in solved.moves.items()] == expected["moves"]
    assert str(solved.solution).strip() == expected["solution"].strip()
    assert [(it.ply + 1, str(it.move)) for it in solved.duals] == [(it["ply"], it["move"]) for it in expected["duals"]]
    assert pickle.loads(pickle.dumps(solved)).moves == solved.moves


def test_a_limit_gives_no_result_and_no_file(tmp_path):
    for limit in [{"nodes": 1000}, {"time": 0.01}]:
        solved = Engine().solve(Board(), proof=tmp_path / "start.proof", **limit)
        assert (solved.result, solved.best, solved.moves, solved.solution) == (None, None, {}, None)
    assert not list(tmp_path.iterdir())


def test_a_proof_is_stored_checked_and_not_overwritten(tmp_path):
    engine, path = Engine(), tmp_path / "shot.proof"
    engine.solve(Board(COMBINATION), proof=path)
    assert engine.check_proof(path) == Proof(COMBINATION, "official", "win")
    with pytest.raises(FileExistsError):
        engine.solve(Board(COMBINATION), proof=path)
    path.write_bytes(path.read_bytes()[:-1])
    with pytest.raises(ValueError, match="truncated"):
        engine.check_proof(path)
    with pytest.raises(FileNotFoundError):
        engine.check_proof(tmp_path / "none.proof")
