"""Every call on boards, squares and sets, against python-chess: in games and in wild set-ups."""

import operator
import pickle
import random

import chess
import pytest
from differential import LIBRARIES, compare_call, draw_arguments, outcome, plain, public_calls

import tabiya

SEEDS = 12
VARIANTS = [kind.aliases[0] for kind in chess.variant.VARIANTS]
FLIPS = ["flip_vertical", "flip_horizontal", "flip_diagonal", "flip_anti_diagonal", "shift_up"]
CHESS_CALLS = public_calls(chess.Board)
# The manual lists these, in which python-chess forgets the pockets or the checks.
SLIPS = {
    "3check": {"apply_mirror", "set_chess960_pos"},
    "crazyhouse": {"apply_mirror", "set_chess960_pos", "set_fen", "epd", "legal_drop_squares_mask"},
}
NOT_SHARED = {"SAN_REGEX", "FEN_CASTLING_REGEX"} | {
    f"BB_{line}_{table}" for line in ("DIAG", "FILE", "RANK") for table in ("MASKS", "ATTACKS")
}


def on_both(boards, name, *arguments):
    compare_call(boards, name, lambda library: ([of(library, it) for it in arguments], {}))


def of(library, value):
    return library.Move.from_uci(value.uci()) if isinstance(value, chess.Move) else value


def set_up(dice, boards):
    """Anything: kings missing or doubled, pawns on the back rank, rights that make no sense."""
    pieces = {
        dice.randrange(64): dice.choice("PPNBRQppnbrq")
        for _ in range(dice.choice([0, 1, 2, 3, 8, 20, 60]))
    }
    for square, symbol in [(0, "R"), (7, "R"), (56, "r"), (63, "r"), (4, "K"), (60, "k")]:
        for _ in range(
            dice.choice([0, 1, 1, 1, 1, 1, 1, 2]) if len(pieces) > 3 or symbol in "Kk" else 0
        ):
            pieces[
                dice.choice([square, square, square ^ dice.randrange(8), dice.randrange(64)])
            ] = symbol
    turn, file = dice.random() < 0.5, dice.randrange(7)
    fields = {"turn": turn, "halfmove_clock": dice.choice([0, 3, 98, 99, 100, 149, 150])}
    fields["castling_rights"] = dice.choice(
        [0, chess.BB_CORNERS, chess.BB_BACKRANKS & dice.getrandbits(64)]
    )
    if dice.random() < 0.4:
        rank = 32 if turn else 24
        pieces |= {rank + file: "Pp"[turn], rank + file + 1: "pP"[turn]}
        fields["ep_square"] = file + (40 if turn else 16)
    for library, board in zip(LIBRARIES, boards, strict=True):
        board.clear()
        for square, symbol in pieces.items():
            board.set_piece_at(square, library.Piece.from_symbol(symbol))
        for name, value in fields.items():
            setattr(board, name, value)


def makers(dice, board):
    """For each parameter's name, a way to draw its value."""
    pseudo_legal = [*board.pseudo_legal_moves, *board.legal_moves] or [chess.Move.null()]
    rare = [it for it in pseudo_legal if board.is_castling(it) or board.is_en_passant(it)]

    def move():
        return dice.choice(rare if rare and dice.random() < 0.4 else pseudo_legal)

    def spoilt(text):
        at = dice.randrange(len(text) + 1)
        return (
            text
            if dice.random() < 0.6
            else text[:at] + dice.choice(["", *"x/18aNqk-"]) + text[at + 1 :]
        )

    def given(value):
        return lambda library: of(library, value)

    def piece():
        symbol = dice.choice("PNBRQKpnbrqk")
        return lambda library: library.Piece.from_symbol(symbol)

    def line():
        moves, later = [], board.copy()
        while len(moves) < 3 and (legal := list(later.legal_moves)):
            moves.append(dice.choice(legal))
            later.push(moves[-1])
        return moves

    def operations():
        # python-chess cannot read its own EPD with Chess960's castling.
        moves = [] if board.chess960 and board.castling_rights else line()
        return lambda library: {
            "bm": [of(library, it) for it in moves[:1]],
            "pv": [of(library, it) for it in moves],
            "id": 'a "b";\\\n',
            "ce": -1.5,
            "noop": None,
        }

    def square():
        return dice.choice([move().from_square, move().to_square, dice.randrange(64)])

    def text():
        return spoilt(dice.choice([board.san, board.lan, board.uci])(move()))

    flags = [
        *["color", "promoted", "shredder", "claim_draw", "chess960", "invert_color", "borders"],
        *["orientation", "ignore_turn", "ignore_castling", "ignore_counters"],
    ]
    return {
        **dict.fromkeys(flags, lambda: dice.random() < 0.5),
        **dict.fromkeys(["square", "from_square", "to_square"], square),
        **dict.fromkeys(["mask", "from_mask", "to_mask", "occupied"], lambda: dice.getrandbits(64)),
        **dict.fromkeys(["san", "xboard"], text),
        "uci": lambda: spoilt(move().uci()).lower(),
        "move": lambda: given(move()),
        "piece": piece,
        "pieces": lambda: lambda library, make=piece(): {9: make(library), 3: make(library)},
        "piece_type": lambda: dice.randint(1, 6),
        "promotion": lambda: dice.choice([None, 2, 5, 6]),
        "count": lambda: dice.randint(1, 3),
        "stack": lambda: dice.choice([True, False, 2]),
        "scharnagl": lambda: dice.randrange(1000),
        "en_passant": lambda: dice.choice(["legal", "fen", "xfen"]),
        "empty_square": lambda: ".",
        "f": lambda: operator.attrgetter(dice.choice(FLIPS)),
        "fen": lambda: spoilt(dice.choice([board.fen(en_passant="fen"), board.board_fen()])),
        "castling_fen": lambda: dice.choice(["-", "", "KQkq", "Hb", "Qk", "kK", "KQQ", "x"]),
        "epd": lambda: board.epd(**operations()(chess), hmvc=7),
        "operations": operations,
        "variation": lambda: lambda library, moves=line(): [of(library, it) for it in moves],
    }


def survey(boards, dice):
    ours, theirs = boards
    assert plain(ours) == plain(theirs)
    for view in (str, repr, operator.attrgetter("legal_moves", "pseudo_legal_moves")):
        assert plain(view(ours)) == plain(view(theirs)), repr(theirs)
    assert tabiya.polyglot.zobrist_hash(ours) == chess.polyglot.zobrist_hash(theirs)
    assert plain(pickle.loads(pickle.dumps(ours))) == plain(ours)
    values = makers(dice, theirs)
    for name, parameters in public_calls(type(theirs)).items():
        if name in SLIPS.get(theirs.uci_variant, ()):
            continue
        # python-chess's copies share their earlier pockets.
        is_shallow = theirs.uci_variant == "crazyhouse"
        copies = [ours.copy(), pickle.loads(pickle.dumps(theirs)) if is_shallow else theirs.copy()]
        shared = CHESS_CALLS.get(name, parameters)
        compare_call(copies, name, draw_arguments(shared, values, dice))
        assert (copies[0] == ours) == (copies[1] == theirs), (name, repr(theirs))
    for _ in range(20):
        wild = chess.Move(values["square"](), values["square"](), values["promotion"]())
        assert (
            of(tabiya, wild) in ours.legal_moves if wild.from_square != wild.to_square else False
        ) == (wild in theirs.legal_moves), (wild, repr(theirs))


def wander(boards, dice, plies):
    """Mostly legal moves, with some that are taken back, passed, or played into check."""
    for _ in range(plies):
        theirs, chance = boards[1], dice.random()
        moves = list(theirs.pseudo_legal_moves if chance < 0.01 else theirs.legal_moves)
        assert chance < 0.01 or plain(boards[0].legal_moves) == plain(moves), repr(theirs)
        if chance > 0.97 and theirs.move_stack:
            on_both(boards, "pop")
        elif moves:
            on_both(boards, "push", chess.Move.null() if chance > 0.96 else dice.choice(moves))


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_call_agrees_in_games(variant):
    for seed in range(SEEDS // (1 if variant == "Standard" else 6)):
        dice = random.Random(f"{variant} {seed}")
        boards = [library.variant.find_variant(variant)() for library in LIBRARIES]
        if seed % 3 == 2 and variant not in ("Horde", "Racing Kings"):
            on_both(boards, "set_chess960_pos", dice.randrange(960))
        for plies in (1, 15, 30, 60, 100):
            wander(boards, dice, plies)
            survey(boards, dice)


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_call_agrees_on_boards_that_no_game_reaches(variant):
    faults = 0
    for seed in range(SEEDS * (8 if variant == "Standard" else 1)):
        dice = random.Random(f"{variant} {seed}")
        boards = [it.variant.find_variant(variant)(chess960=seed % 3 == 0) for it in LIBRARIES]
        set_up(dice, boards)
        faults |= boards[0].status()
        survey(boards, dice)
    # All but those of Racing Kings.
    assert faults.bit_count() >= (13 if variant == "Standard" else 3)


def test_every_call_of_a_base_board_agrees():
    for seed in range(SEEDS):
        dice, full = random.Random(seed), [library.Board() for library in LIBRARIES]
        set_up(dice, full)
        for name, parameters in public_calls(chess.BaseBoard).items():
            boards = [library.BaseBoard(full[1].board_fen()) for library in LIBRARIES]
            compare_call(boards, name, draw_arguments(parameters, makers(dice, full[1]), dice))


def test_every_function_and_constant_agrees():
    names = [it for it in dir(chess) if it.isupper() and it not in NOT_SHARED]
    assert [plain(getattr(tabiya, it)) for it in names] == [
        plain(getattr(chess, it)) for it in names
    ]
    dice = random.Random(0)
    values = {
        **dict.fromkeys(["square", "a", "b"], lambda: dice.randrange(64)),
        **dict.fromkeys(["file_index", "rank_index"], lambda: dice.randrange(8)),
        "bb": lambda: dice.getrandbits(64) & dice.getrandbits(dice.choice([1, 64])),
        "piece_type": lambda: dice.randint(1, 6),
        "name": lambda: dice.choice([*chess.SQUARE_NAMES, "i9"]),
    }
    for name, parameters in [*public_calls(chess).items()] * 200:
        own = {"b": values["bb"]} if name.startswith("shift") else {}
        compare_call(
            LIBRARIES, name, draw_arguments(parameters, values | own, dice), state=callable
        )


def test_every_call_of_a_square_set_agrees():
    dice = random.Random(0)

    def squares():
        chosen = dice.sample(range(0, 64, 7), dice.randrange(6))
        return dice.choice([chosen, int(chess.SquareSet(chosen)), lambda it: it.SquareSet(chosen)])

    values = dict.fromkeys(["square", "a", "b"], lambda: 7 * dice.randrange(10))
    values |= {"other": squares, "others": squares, "shift": lambda: dice.randrange(70)}
    calls = public_calls(chess.SquareSet)
    for name in ["and", "or", "xor", "sub", "iand", "ior", "ixor", "isub", "eq", "ne"]:
        calls[f"__{name}__"] = calls["union"]
    for name in ["str", "len", "int", "index", "invert", "iter", "reversed"]:
        calls[f"__{name}__"] = []
    for name in ["lshift", "rshift", "ilshift", "irshift"]:
        calls[f"__{name}__"] = [calls["union"][0].replace(name="shift")]
    for name, parameters in [*calls.items()] * 30:
        mask = int(chess.SquareSet(dice.sample(range(0, 64, 7), dice.randrange(6))))
        sets = [library.SquareSet(mask) for library in LIBRARIES]
        compare_call(sets, name, draw_arguments(parameters, values, dice))


def test_every_call_of_moves_and_pieces_agrees():
    dice = random.Random(0)
    texts = ["e2e4", "a7a8q", "a7a8k", "0000", "N@f3", "p@a1", "a1a1", "e2", "e2e9", "e7e8x"]
    values = {"uci": lambda: dice.choice(texts), "symbol": lambda: dice.choice("PNqkx")}
    values["invert_color"] = lambda: dice.random() < 0.5
    for _ in range(50):
        text, symbol = dice.choice(texts[:6]), dice.choice("PNBRQKpnbrqk")
        moves = [library.Move.from_uci(text) for library in LIBRARIES]
        for pair in (moves, [library.Piece.from_symbol(symbol) for library in LIBRARIES]):
            assert {it: getattr(pair[0], it) for it in vars(pair[1])} == vars(pair[1])
            assert outcome(bool, pair[0]) == outcome(bool, pair[1])
            for name, parameters in public_calls(type(pair[1])).items():
                compare_call(pair, name, draw_arguments(parameters, values, dice))
