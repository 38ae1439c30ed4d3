"""Writes tables whose layout is sound and whose values are noise.

Two probers agree on them only if they number positions and decode values alike. Each
sparse index points into the same few blocks, so even a table of seven pieces is small.
"""

import random
import struct
from collections import Counter
from dataclasses import dataclass
from math import comb, prod
from pathlib import Path

# Every way to lead, with twins, triplets, equal sides, and pawns on one side or both.
NAMES = ["KRBvKN", "KQQvKR", "KNNNvK", "KRPvKR", "KPPvKP", "KPPPvK", "KNNvKP", "KRRvKBB", "KRRvKRR", "KQRvKQR", "KBBNNvK", "KRPvKRP", "KPPvKPP", "KPPPvKP", "KRBvKPP", "KQRBvKRN", "KRRRvKNN", "KNNNNNvK", "KRPPvKRP", "KPPPvKPP", "KPPPPPvK", "KQNPvKRB", "KBNNvKPP"]
MAGIC = {"rtbw": b"\x71\xe8\x23\x5d", "rtbz": b"\xd7\x66\x0c\xa5"}
SPAN_BITS, BLOCKS = 20, 4096


@dataclass
class Layout:
    """The order of one subtable's pieces and digits, and how many values it has."""

    pieces: str
    order: list[int]
    size: int


def layout(letters: str, file: int, rng: random.Random) -> Layout:
    counts = Counter(letters)
    kinds = rng.sample(sorted(counts), len(counts))
    pawns = sorted((kind for kind in "Pp" if counts[kind]), key=counts.__getitem__)
    single = [kind for kind in kinds if counts[kind] == 1]
    if pawns:
        leaders = pawns[:1]
        free = (47 - 12 * file - 2 * rank for rank in range(6))
        sizes = [sum(comb(squares, counts[pawns[0]] - 1) for squares in free)]
    else:
        leaders = single[:3]
        sizes = [31_332 if len(leaders) == 3 else 462]
    pieces = "".join(kind * counts[kind] for kind in leaders)
    for kind in pawns[1:] + [kind for kind in kinds if kind not in leaders + pawns]:
        sizes.append(comb((48 if kind in pawns else 64) - len(pieces), counts[kind]))
        pieces += kind * counts[kind]
    return Layout(pieces, rng.sample(range(len(sizes)), len(pawns) or 1), prod(sizes))


def description(flags: int, rng: random.Random) -> bytes:
    """Codes of 5, 6 and 7 bits for 72 symbols of 256 values each, so any bits will do."""
    symbols = [(value, 0xFFF) for value in range(5)]
    for _ in range(8):
        halves = range(len(symbols))[-72:]
        symbols += [(rng.choice(halves), rng.choice(halves)) for _ in range(72)]
    first = len(symbols) - 72
    head = struct.pack("<4BI2B", flags, 5, SPAN_BITS, 0, BLOCKS, 7, 5)
    head += struct.pack("<4H", first + 64, first + 32, first, len(symbols))
    pairs = (left | right << 12 for left, right in symbols)
    return head + b"".join(pair.to_bytes(3, "little") for pair in pairs) + b"\0"


def dtz_maps(flags: int, offset: int, rng: random.Random) -> bytes:
    if not flags & 2:
        return b""
    if not flags & 16:
        return b"".join(b"\5" + rng.randbytes(5) for _ in range(4))
    maps = (struct.pack("<6H", 5, *rng.sample(range(600), 5)) for _ in range(4))
    return bytes(offset % 2) + b"".join(maps)


def index(size: int, rng: random.Random) -> bytes:
    spans = -(-size >> SPAN_BITS)
    entries = [
        struct.pack("<IH", rng.randrange(200, BLOCKS - 200), rng.randrange(4096))
        for _ in range(1000)
    ]
    return b"".join(rng.choices(entries, k=spans))


def table(name: str, extension: str, rng: random.Random) -> bytes:
    white, black = name.split("v")
    letters, has_pawns = white + black.lower(), "P" in name
    sides = 2 if extension == "rtbw" and white != black else 1
    data = bytearray(MAGIC[extension])
    data.append(len(letters) << 4 | has_pawns << 1 | (white != black))
    layouts = []
    for file in range(4 if has_pawns else 1):
        pair = [layout(letters, file, rng) for _ in range(2)]
        codes = ([*it.order, *map(" PNBRQK  pnbrqk".index, it.pieces)] for it in pair)
        data += bytes(low | high << 4 for low, high in zip(*codes, strict=True))
        layouts += pair[:sides]
    data += bytes(len(data) % 2)
    is_dtz = extension == "rtbz"
    flags = [rng.randrange(0, 32, 2) * is_dtz for _ in layouts]
    data += b"".join(description(own, rng) for own in flags)
    for own in flags:
        data += dtz_maps(own, len(data), rng)
    data += bytes(len(data) % 2)
    data += b"".join(index(it.size, rng) for it in layouts)
    for _ in layouts:
        data += struct.pack(f"<{BLOCKS}H", *rng.choices(range(4096, 8192), k=BLOCKS))
    data += bytes(-len(data) % 64)
    return bytes(data) + rng.randbytes(32 * BLOCKS * len(layouts))


def write(folder: Path, name: str, rng: random.Random) -> None:
    """The files still lack their checksums. DTZ is stored for the first side's turn."""
    for extension in MAGIC:
        (folder / f"{name}.{extension}").write_bytes(table(name, extension, rng))
