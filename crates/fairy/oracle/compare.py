"""Checks tabiya-fairy against pyffish, over seeded random games.

At every turn the legal moves and the SAN must agree, now and then the FEN, and
at the end the result.
"""

import argparse
import re
import sys
from collections import Counter
from pathlib import Path
from random import Random

import pyffish

from definitions import random_definition
from games import CRATE, DisagreementError, Game, Turn, comparable, expect, play

BUILT_IN = [
    *("chess", "dragons", "capablanca", "losalamos", "shatranj", "knightmate"),
    *("kingofthehill", "3check", "antichess", "atomic", "horde", "racingkings"),
]
# The one built-in variant that pyffish lacks.
DRAGONS = """[dragons:chess]
customPiece1 = d:BN
promotionPieceTypes = nbrqd
startFen = rdbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RDBQKBNR w KQkq - 0 1
"""
# These draw by Lichess's rules of material, which lichess.py checks.
LICHESS_DRAWS = ["atomic", "antichess"]
# pyffish marks checks from outside a region, and none on a pseudo-royal piece or
# by a hopping king.
OTHER_MARKS = r"mobilityRegion|Royal|atomic|king = \w:.*[gp]"
# Each call into pyffish takes milliseconds, so not every FEN is compared.
FEN_INTERVAL = 12


def without_en_passant(fen: str) -> list[str]:
    """A FEN's other fields; pyffish also lists captures that are illegal."""
    fields = comparable(fen)
    return fields[:4] + fields[5:]


def check_start(name: str, start: str) -> None:
    """Compares the position that the definition gives."""
    # pyffish takes the counters from the wrong fields of a FEN that leaves one out.
    theirs_at_start = pyffish.get_fen(name, pyffish.start_fen(name), [])
    starts = [comparable(fen)[:-2] for fen in [start, theirs_at_start]]
    expect("start", name, *starts)


def check_moves(name: str, turns: list[Turn], moves: list[str]) -> None:
    """Has pyffish play each move itself, so that it also judges en passant."""
    start = turns[0]["fen"]
    for ply, turn in enumerate(turns):
        history = (name, start, moves[:ply])
        where = f"{turn['fen']}, after {moves[max(ply - 2, 0) : ply]}"
        ours, theirs = set(turn["legal"]), set(pyffish.legal_moves(*history))
        expect("other moves", where, sorted(ours - theirs), sorted(theirs - ours))
        if ply % FEN_INTERVAL == 0 or turn["move"] is None:
            fens = map(without_en_passant, [turn["fen"], pyffish.get_fen(*history)])
            expect("FEN", where, *fens)


def check_san(name: str, turns: list[Turn], moves: list[str], marks: str) -> None:
    """Compares the notation of a whole game, but for passes and the given marks."""
    start = turns[0]["fen"]
    theirs = pyffish.get_san_moves(name, start, moves, False, pyffish.NOTATION_SAN)
    for turn, san in zip(turns[:-1], theirs, strict=True):
        ours = turn["san"] or ""
        if ours != "--":
            expect("SAN", turn["fen"], ours.rstrip(marks), san.rstrip(marks))


def check_result(game: Game, moves: list[str]) -> None:
    """Compares the winner, or that the game goes on."""
    name, last, outcome = game["variant"], game["turns"][-1], game["outcome"]
    history = (name, game["turns"][0]["fen"], moves)
    where = f"{history[1]} {' '.join(moves)}"
    if outcome and outcome["reason"] == "insufficient_material":
        if name not in LICHESS_DRAWS:
            theirs = pyffish.has_insufficient_material(*history)
            expect("dead draw", where, (True, True), theirs)
        return
    if last["legal"]:
        is_over, value = pyffish.is_optional_game_end(*history)
    else:
        is_over, value = True, pyffish.game_result(*history)
    sides = ["white", "black"] if last["fen"].split()[1] == "w" else ["black", "white"]
    winner = None if value == 0 else sides[value < 0]
    ours = outcome["winner"] if outcome else "unfinished"
    expect("result", where, ours, winner if is_over else "unfinished")


def check(game: Game, definition: str) -> None:
    """Raises at the first difference."""
    name = game["variant"]
    expect("refusal", name, game.get("error"), None)
    moves = [turn["move"] or "" for turn in game["turns"][:-1]]
    check_start(name, game["start"])
    check_moves(name, game["turns"], moves)
    is_marked_alike = not re.search(OTHER_MARKS, name + definition)
    check_san(name, game["turns"], moves, "" if is_marked_alike else "+#")
    check_result(game, moves)


def own_sample(options: argparse.Namespace) -> tuple[dict[str, str], list[Game]]:
    """Definitions and games: built-in variants, a child of each parent, random ones."""
    dice = Random(options.seed)
    # Some random armies attack the king from the start; spares take their place.
    names = [f"random{number}" for number in range(options.definitions * 3 // 2 + 5)]
    texts = {name: random_definition(name, dice) for name in names}
    parents = (CRATE / "src/definition/parents.ini").read_text(encoding="utf-8")
    for parent in re.findall(r"^\[(\w+)", parents, re.MULTILINE):
        texts[f"my{parent}"] = f"[my{parent}:{parent}]\n"
    text = "\n".join(texts.values())
    games = play(text, BUILT_IN, options.games, options.plies, options.seed)
    unplayable = {it["variant"] for it in games if "is in check" in it.get("error", "")}
    spares = [name for name in names if name not in unplayable][options.definitions :]
    texts = {name: texts[name] for name in texts if name not in {*unplayable, *spares}}
    pyffish.load_variant_config("\n".join([DRAGONS, *texts.values()]))
    return texts, [it for it in games if it["variant"] in [*BUILT_IN, *texts]]


def file_sample(options: argparse.Namespace) -> tuple[dict[str, str], list[Game]]:
    """The definitions in a file, each with its ancestors, and games in those that load."""
    text = options.file.read_text(encoding="utf-8")
    texts: dict[str, str] = {}
    for section in re.split(r"^(?=\[)", re.sub("#.*", "", text), flags=re.MULTILINE)[
        1:
    ]:
        name, _, parent = section[1 : section.index("]")].partition(":")
        texts[name] = texts.get(parent, "") + section
    games = play(text, [], options.games, options.plies, options.seed)
    refusals = [it for it in games if "error" in it]
    for refusal in refusals:
        print(f"{refusal['variant']} is refused: {refusal['error'].split(': ', 1)[1]}")
    print(f"{len(texts) - len(refusals)} of {len(texts)} definitions load")
    pyffish.load_variant_config(text)
    return texts, [it for it in games if "error" not in it]


def main() -> int:
    """Returns the exit status."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--file", type=Path, help="check these definitions instead")
    parser.add_argument("--definitions", type=int, default=200, help="random ones")
    parser.add_argument("--games", type=int, default=1, help="in each variant")
    parser.add_argument("--plies", type=int, default=150, help="at most, in a game")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    definitions, games = file_sample(options) if options.file else own_sample(options)

    endings: Counter[str] = Counter()
    failed: set[str] = set()
    positions = 0
    for game in games:
        name = game["variant"]
        try:
            check(game, definitions.get(name, ""))
        except DisagreementError as error:
            if name not in failed:
                shown = name if options.file else definitions.get(name, name)
                print(f"{shown}\n{error}\n")
            failed.add(name)
            continue
        positions += len(game["turns"])
        endings[game["outcome"]["reason"] if game["outcome"] else "unfinished"] += 1
    print(f"{endings.total()} games and {positions} positions agree: {dict(endings)}")
    print(f"{len(failed)} of {len({it['variant'] for it in games})} variants differ")
    return 1 if failed or not positions else 0


if __name__ == "__main__":
    sys.exit(main())
