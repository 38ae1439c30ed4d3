"""Every call on games, scores and books, against python-chess."""

import io
import itertools
import random
from pathlib import Path

import chess
import pytest
from differential import LIBRARIES, compare_call, draw_arguments, outcome, plain, public_calls

import tabiya

SEEDS = 60
COMMENTS = [
    *["", "good", " two  spaces ", "a\n\nb ; c", "[%clk 0:01:02.5]", "x [%eval -0.35,9] y"],
    *["[%eval #3] [%emt 0:00:07]", "[%eval #-0]", "[%csl Ra1] z [%cal Ge2e4,Bb1c3]", "é { ♘"],
]
NOISE = ["\n", "\n\n", "\n% x\n", "; x {\n", " junk ", "{open", "$7", "?!", "1-0", "Ke5", "--"]
TAGS = ['[Z "a \\"b\\""]', '[White "Réti"]', "[Broken", '[Result "0-1"]', "", '[FEN "8/8"]']


def random_text(dice, noise=0.0):
    """One game with variations and comments, and by chance with faults."""
    kind = dice.choice([chess.Board] * 9 + chess.variant.VARIANTS)
    start = kind.from_chess960_pos(dice.randrange(960)) if dice.random() < 0.2 else kind()
    nodes = [game := chess.pgn.Game.from_board(start)]
    for _ in range(dice.randrange(30)):
        parent = nodes[-1] if dice.random() < 0.8 else dice.choice(nodes)
        if moves := list(parent.board().legal_moves):
            nodes.append(
                parent.add_variation(
                    dice.choice(moves), nags=dice.sample(range(9), dice.randrange(2))
                )
            )
    for node in dice.sample(nodes, len(nodes) // 2):
        node.comment = dice.choice(COMMENTS)
        node.starting_comment = dice.choice(COMMENTS) * node.starts_variation()
    tags, moves = game.accept(chess.pgn.StringExporter()).split("\n\n", 1)
    tags = [it for it in tags.split("\n") if dice.random() > noise]
    tags += [it for it in TAGS if dice.random() < noise]
    words = [
        dice.choice(NOISE) + it if dice.random() < noise / 3 else it for it in moves.split(" ")
    ]
    return "\n".join(tags) + "\n\n" + " ".join(words) + "\n\n"


def tree(node):
    game, nodes = node.game(), [node.game()]
    for it in nodes:
        nodes += it.variations
    return (
        plain(game.headers),
        plain(game.errors),
        [(plain(it), len(it.variations)) for it in nodes],
    )


def recorder(library):
    """A visitor that gives all it has heard, and skips every third variation."""

    def hear(name):
        def method(self, *arguments):
            self.heard = [
                *getattr(self, "heard", []),
                (name, [it.fen() if hasattr(it, "fen") else plain(it) for it in arguments]),
            ]
            return (
                library.pgn.SKIP if name == "begin_variation" and len(self.heard) % 3 == 0 else None
            )

        return method

    methods = {it: hear(it) for it in public_calls(chess.pgn.BaseVisitor) if it != "parse_san"}
    return type("Recorder", (library.pgn.BaseVisitor,), methods | {"result": lambda it: it.heard})


def has_broken_variation(text):
    """The manual lists it: python-chess then goes on from the wrong board."""
    file = io.StringIO(text)
    game = tabiya.pgn.read_game(file)
    return game and game.errors and set("()") & set(text[: file.tell()])


READERS = {
    "read_game": lambda it, file: (game := it.pgn.read_game(file)) and tree(game),
    "read_headers": lambda it, file: plain(it.pgn.read_headers(file)),
    "skip_game": lambda it, file: it.pgn.skip_game(file),
    "visitor": lambda it, file: it.pgn.read_game(file, Visitor=recorder(it)),
    "builder": lambda it, file: (
        (game := it.pgn.read_game(file, Visitor=it.pgn.Game.builder)) and tree(game)
    ),
    "board": lambda it, file: plain(it.pgn.read_game(file, Visitor=it.pgn.BoardBuilder)),
}


@pytest.mark.parametrize("reader", READERS)
def test_readers_agree_and_leave_the_file_at_the_same_place(reader):
    compared = 0
    for seed in range(SEEDS):
        dice = random.Random(seed)
        text = random_text(dice, seed % 3 * 0.05) + random_text(dice)
        files = [io.StringIO(text), io.StringIO(text)]
        while files[1].tell() < len(text) and not has_broken_variation(text[files[1].tell() :]):
            ours, theirs = (
                outcome(READERS[reader], *it) for it in zip(LIBRARIES, files, strict=True)
            )
            assert ours == theirs, text
            if reader == "board" and isinstance(theirs, str):
                break  # The error was raised.
            assert files[0].tell() == files[1].tell()
            compared += 1
    assert compared > 1.5 * SEEDS


def test_every_call_of_nodes_and_headers_agrees():
    for seed in range(SEEDS):
        dice = random.Random(seed)
        text = random_text(dice)
        nodes = [library.pgn.read_game(io.StringIO(text)) for library in LIBRARIES]
        while nodes[1].variations and dice.random() < 0.8:
            index = dice.randrange(len(nodes[1].variations))
            nodes = [node[index] for node in nodes]
        legal = [it.move for it in nodes[1].variations] + list(nodes[1].board().legal_moves)[:2]
        calls = [*public_calls(type(nodes[1])).items(), ("__str__", [])] if legal else []
        # Last, since they take the moves' start away.
        for name, parameters in sorted(
            dice.sample(calls, len(calls)), key=lambda it: it[0] == "setup"
        ):
            if name != "builder":
                compare_call(
                    nodes, name, draw_arguments(parameters, makers(dice, legal), dice), tree
                )
        for name in ["is_chess960", "is_wild", "variant", "board", "copy", "__repr__"]:
            compare_call([it.game().headers for it in nodes], name, lambda _: ([], {}))


def makers(dice, legal):
    def move():
        return lambda library, uci=dice.choice(legal).uci(): library.Move.from_uci(uci)

    def visitor():
        options = {it: dice.random() < 0.7 for it in ("headers", "comments", "variations")}
        options["columns"] = dice.choice([None, 20, 80])
        return dice.choice([lambda it: it.pgn.StringExporter(**options), lambda it: recorder(it)()])

    def score():
        kind, number = dice.choice(["Cp", "Mate"]), dice.randint(-3, 3)
        return lambda it: it.engine.PovScore(getattr(it.engine, kind)(number), number % 2 == 0)

    return {
        **dict.fromkeys(["comment", "starting_comment"], lambda: dice.choice(COMMENTS)),
        "move": move,
        "moves": lambda: lambda library, make=move(): [make(library)],
        "nags": lambda: [dice.randrange(20)],
        "seconds": lambda: dice.choice([None, 0, 59.25, 4000]),
        "depth": lambda: dice.randrange(30),
        "score": lambda: dice.choice([None, score()]),
        "arrows": lambda: (
            lambda it, n=dice.randrange(3): [(1, 2), it.svg.Arrow(9, 9, color="red")][:n]
        ),
        "chess960": lambda: dice.random() < 0.5,
        "visitor": visitor,
        "board": lambda: lambda it, n=dice.randrange(10): it.variant.VARIANTS[n](),
    }


def test_exported_files_agree():
    for seed in range(SEEDS):
        text, files = random_text(random.Random(seed)), [io.StringIO(), io.StringIO()]
        games = [library.pgn.read_game(io.StringIO(text)) for library in LIBRARIES]
        exporters = [it.pgn.FileExporter(file) for it, file in zip(LIBRARIES, files, strict=True)]
        assert games[0].accept(exporters[0]) == games[1].accept(exporters[1])
        assert files[0].getvalue() == files[1].getvalue()


def test_time_controls_agree():
    for text in ["", "?", "-", "179", "120+1", "600+5", "3600", "40/7200:900+30", "300:60", "x"]:
        compare_call(
            [it.pgn for it in LIBRARIES],
            "parse_time_control",
            lambda _, it=text: ([it], {}),
            callable,
        )


def test_scores_and_their_models_agree():
    def facts(engine):
        scores = [engine.Cp(value) for value in range(-1203, 1300, 41)]
        scores += [engine.Mate(moves) for moves in (-12, -1, 0, 1, 4)] + [engine.MateGiven]
        models = ["sf", "sf16.1", "sf16", "sf15.1", "sf15", "sf14", "sf12", "lichess"]
        for it in sorted(scores):
            yield plain([it, str(it), -it, +it, abs(it), it.mate(), it.score(mate_score=1000)])
            for model, ply in itertools.product(models, [0, 31, 150, 300]):
                wdl = engine.PovScore(it, False).wdl(model=model, ply=ply)
                yield plain(
                    [wdl, *(getattr(wdl.white(), it)() for it in public_calls(chess.engine.Wdl))]
                )

    assert list(facts(tabiya.engine)) == list(facts(chess.engine))


def test_every_call_of_a_book_agrees(folder):
    dice, fen = random.Random(0), "r3k2r/1P6/8/8/8/8/8/R3K2R w KQkq - 0 1"
    key = chess.polyglot.zobrist_hash(chess.Board(fen))
    # Castling, a promotion, a plain move, and one that is illegal.
    moves = [4 << 6 | 7, 4 << 12 | 49 << 6 | 57, 1, 12 << 6 | 28]
    entries = [(it, move, dice.randrange(5), 9) for it in (5, key, 2**64 - 1) for move in moves]
    path = folder / "book.bin"
    path.write_bytes(b"".join(chess.polyglot.ENTRY_STRUCT.pack(*it) for it in entries))
    values = {
        "board": lambda: dice.choice([key, 6, lambda it: it.Board(fen), lambda it: it.Board()]),
        "key": lambda: dice.choice([0, key, 2**64 - 1]),
        "default": lambda: "none",
        "minimum_weight": lambda: dice.randrange(4),
        "exclude_moves": lambda: lambda it: [it.Move.from_uci("e1g1")],
        "random": lambda: lambda _, seed=dice.random(): random.Random(seed),
    }
    assert tabiya.polyglot.POLYGLOT_RANDOM_ARRAY == chess.polyglot.POLYGLOT_RANDOM_ARRAY
    for name, parameters in [*public_calls(chess.polyglot.MemoryMappedReader).items()] * 30:
        required = [
            it.replace(default=it.empty) if it.name == "random" else it for it in parameters
        ]
        with tabiya.polyglot.open_reader(path) as ours, chess.polyglot.open_reader(path) as theirs:
            assert plain(ours) == plain(theirs)
            compare_call([ours, theirs], name, draw_arguments(required, values, dice), callable)


def test_probes_of_tables_agree():
    import chess.syzygy

    folder, dice = Path(__file__).parents[2] / "syzygy/tests/tables", random.Random(0)
    tables, seen = [it.syzygy.open_tablebase(folder) for it in LIBRARIES], set()
    for _ in range(150):
        board = chess.Board(None)
        symbols = "Kk" + dice.choice(["", "Q", "q", "R", "r", "QR"])
        squares = dice.sample(range(64), len(symbols))
        board.set_piece_map(dict(zip(squares, map(chess.Piece.from_symbol, symbols), strict=True)))
        for name in ["probe_wdl", "probe_dtz", "get_wdl", "get_dtz"] * board.is_valid():
            compare_call(tables, name, lambda it, fen=board.fen(): ([it.Board(fen)], {}), callable)
            seen.add(tables[0].get_wdl(tabiya.Board(board.fen())))
    assert seen == {-2, 0, 2, None}
