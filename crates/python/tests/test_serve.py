import subprocess
import sys


def dialogue(player, commands, options=""):
    script = f"import tabiya\n{player}\ntabiya.serve(player, {options})"
    words = [sys.executable, "-c", script]
    done = subprocess.run(
        words, input=commands, capture_output=True, text=True, timeout=120, check=True
    )
    return done.stdout.splitlines(), done.stderr


def test_player_gets_the_game_and_its_prints_stay_out_of_the_protocol():
    player = "def player(board):\n print(board.pop()); return 'Nf6'"
    replies, errors = dialogue(player, "uci\nposition startpos moves e2e4\ngo depth 1\n")
    assert (replies[0], replies[-2:]) == ("id name player", ["uciok", "bestmove g8f6"])
    assert errors == "e2e4\n"


def test_player_may_ask_for_its_limit():
    player = "def player(board, limit):\n print(limit); return board.legal_moves[0]"
    commands = "position startpos moves e2e4\ngo wtime 9000 btime 1500 binc 100\n"
    _, errors = dialogue(player, commands, "with_limit=True")
    assert errors == "Limit(black_clock=1.5, black_inc=0.1)\n"


def test_faulty_answer_is_reported_and_the_server_goes_on():
    answers = "iter([lambda: 1 / 0, lambda: tabiya.Move(0, 63), lambda: None, lambda: 'e4'])"
    player = f"answers = {answers}\nplayer = lambda board: next(answers)()"
    replies, errors = dialogue(player, "go depth 1\n" * 4)
    assert replies == ["bestmove (none)"] * 3 + ["bestmove e2e4"]
    assert all(word in errors for word in ("ZeroDivisionError", "a1h8", "must return a move"))


def test_output_past_python_stays_out_of_the_protocol():
    player = "import os\ndef player(board):\n os.write(1, b'native'); return 'e4'"
    assert dialogue(player, "go depth 1\n") == (["bestmove e2e4"], "native")
