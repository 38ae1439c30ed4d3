"""python-chess as an oracle: whole games must end alike."""

import io
import random
from collections import Counter

import chess
import chess.pgn
import pytest
from support import random_pgn

import tabiya
from tabiya import pgn

GAMES = 200
ABOUT_THE_BOARD = [
    *["board_fen", "shredder_fen", "epd", "ply", "unicode", "__str__", "__repr__", "result"],
    *["is_check", "is_checkmate", "is_stalemate", "is_insufficient_material", "is_game_over"],
    *["is_fifty_moves", "is_seventyfive_moves", "is_repetition", "is_fivefold_repetition"],
    *["can_claim_fifty_moves", "can_claim_threefold_repetition", "has_legal_en_passant"],
]
ABOUT_A_SIDE = [
    *["king", "has_insufficient_material", "has_castling_rights"],
    *["has_kingside_castling_rights", "has_queenside_castling_rights"],
]
ABOUT_A_MOVE = [
    *["san", "uci", "is_capture", "is_en_passant", "is_zeroing", "gives_check"],
    *["is_castling", "is_kingside_castling", "is_queenside_castling"],
]


def ending(board, **claim):
    outcome = board.outcome(**claim)
    return outcome and (outcome.termination.name, outcome.winner, outcome.result())


def survey(board, dice):
    """Everything that is too slow to ask python-chess after every move."""
    square = dice.randrange(64)
    moves = sorted(board.legal_moves, key=str)
    return {
        "board": {name: getattr(board, name)() for name in ABOUT_THE_BOARD},
        "sides": {(n, c): getattr(board, n)(c) for n in ABOUT_A_SIDE for c in tabiya.COLORS},
        "moves": {(n, str(m)): getattr(board, n)(m) for n in ABOUT_A_MOVE for m in moves},
        "pieces": {square: piece.symbol() for square, piece in board.piece_map().items()},
        "sets": [list(board.pieces(t, c)) for t in tabiya.PIECE_TYPES for c in tabiya.COLORS],
        "attacks": [int(board.attacks(square)), int(board.checkers())],
        "attackers": [list(board.attackers(color, square)) for color in tabiya.COLORS],
        "state": (board.turn, board.halfmove_clock, board.fullmove_number, board.castling_rights),
        "claimed": ending(board, claim_draw=True),
        "mirror": board.mirror().fen(),
    }


def play_both(seed):
    """Plays one game on both boards to its end, and gives what kinds of thing happened in it."""
    dice, seen = random.Random(seed), set()
    ours, theirs = tabiya.Board(), chess.Board()
    if seed % 3 == 0:
        number = dice.randrange(960)
        ours, theirs = (module.Board.from_chess960_pos(number) for module in (tabiya, chess))
    # Pure chance hardly ever repeats a position, so some games like to take their moves back.
    nostalgia = 0.7 if seed % 5 == 0 else 0
    played = []
    while True:
        their_moves = {move.uci(): move for move in theirs.legal_moves}
        legal = sorted(their_moves)
        assert sorted(map(str, ours.legal_moves)) == legal, theirs.fen()
        assert ours.fen() == theirs.fen()
        outcome = ending(theirs)
        assert ending(ours) == outcome, theirs.fen()
        if outcome or dice.random() < 0.01:
            state = dice.random()
            assert survey(ours, random.Random(state)) == survey(theirs, random.Random(state))
        if outcome:
            assert [move.uci() for move in ours.move_stack] == played
            return seen | {outcome[0]}
        back = played[-2][2:4] + played[-2][:2] if len(played) >= 2 else None
        uci = back if back in their_moves and dice.random() < nostalgia else dice.choice(legal)
        move, san = tabiya.Move.from_uci(uci), theirs.san(their_moves[uci])
        assert ours.san(move) == san, theirs.fen()
        if ours.is_castling(move):
            seen.add("castling in Chess960" if ours.chess960 else "castling")
        if ours.is_en_passant(move):
            seen.add("en passant")
        assert ours.push_san(san) == move
        theirs.push(their_moves[uci])
        played.append(uci)


def test_random_games_agree_to_their_ends():
    seen = Counter(kind for seed in range(GAMES) for kind in play_both(seed))
    endings = {"CHECKMATE", "STALEMATE", "INSUFFICIENT_MATERIAL"}
    counted = {"SEVENTYFIVE_MOVES", "FIVEFOLD_REPETITION"}
    assert set(seen) == endings | counted | {"castling", "castling in Chess960", "en passant"}


@pytest.mark.parametrize(
    ("fen", "moves"),
    [
        (chess.STARTING_FEN, "e4 e5 Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8"),
        ("7k/8/8/8/8/8/R7/K7 w - - 97 120", "Rb2 Kg8 Rb3 Kh8"),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 120", "Ra8#"),
        ("4k3/8/8/K2pP2r/8/8/8/8 w - d6 0 1", "Ka4 Ke7 Ka5 Ke8 Ka4 Ke7 Ka5 Ke8"),
    ],
)
def test_claims_agree_move_by_move(fen, moves):
    ours, theirs = tabiya.Board(fen), chess.Board(fen)
    for san in moves.split():
        ours.push_san(san)
        theirs.push_san(san)
        assert survey(ours, random.Random(0)) == survey(theirs, random.Random(0))


def test_games_that_we_write_and_read_agree():
    text = random_pgn(20)
    file = io.StringIO(text)
    games = list(pgn.read(io.StringIO(text)))
    assert len(games) == 20
    for ours in games:
        theirs = chess.pgn.read_game(file)
        assert ours.headers == dict(theirs.headers)
        assert list(map(str, ours.mainline_moves())) == list(map(str, theirs.mainline_moves()))
        assert ours.end().board().fen() == theirs.end().board().fen()
