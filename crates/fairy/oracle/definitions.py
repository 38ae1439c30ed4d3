"""Random variant definitions.

They keep clear of the cases, listed in docs/variants.md, in which Tabiya
and pyffish differ on purpose.
"""

import re
from dataclasses import dataclass, field
from random import Random

FILES = "abcdefghijkl"
NAMED = [
    *("aiwok", "alfil", "amazon", "archbishop", "banner", "bers", "biskni"),
    *("breakthrough", "cannon", "centaur", "chancellor", "clobber", "commoner"),
    *("dragonHorse", "elephant", "fers", "fersAlfil", "gold", "horse", "immobile"),
    *(
        "janggiCannon",
        "janggiElephant",
        "knibis",
        "kniroo",
        "lance",
        "rookni",
        "shogiKnight",
    ),
    *("shogiPawn", "silver", "soldier", "wazir"),
]
STRAIGHT = ["f", "b", "l", "r", "v", "s", "fs", "bs", "fl", "rb"]
DIAGONAL = ["f", "b", "l", "r", "fl", "fr", "bl", "rb", "flbr"]
OBLIQUE = [*STRAIGHT, "ff", "fh", "bh", "lh", "hr", "hl", "lf", "rv", "ffbs"]
# Each atom, with or without a range or a manner, and the directions that suit it.
ATOMS = [
    *((atom, STRAIGHT) for atom in ["W", "D", "H", "R", "WW", "R2", "W3", "nD"]),
    *((atom, STRAIGHT) for atom in ["pR", "gR", "pR4", "K", "Q", "Q2", "gQ", "pQ"]),
    *((atom, DIAGONAL) for atom in ["F", "A", "G", "B", "B2", "F4", "nA", "pB", "gB"]),
    *((atom, OBLIQUE) for atom in ["N", "C", "Z", "L", "J", "NN", "N2", "nN", "nZ"]),
]
KINGS = ["N", "KN", "W", "FD", "KA", "WfF", "mKcN"]
PAWNS = ["fmWfceFifmnD", "fmFfcWifmnA", "fmWfF", "fmWfcFifmW3", "mWfcF"]
FATES = ["win", "loss", "draw"]


def betza(dice: Random) -> str:
    """Up to three atoms, no two of which can be blocked on the same line."""
    groups = []
    steps = {"R": "W", "B": "F", "K": "WF", "Q": "WF", "L": "C", "J": "Z"}
    steps.update(nA="FA", nD="WD")
    used: set[str] = set()
    for atom, directions in dice.sample(ATOMS, dice.randint(1, 3)):
        letter = atom if atom in steps else atom.lstrip("npg")[0]
        if used.isdisjoint(steps.get(letter, letter)):
            used.update(steps.get(letter, letter))
            direction = dice.choice(directions) if dice.random() < 0.4 else ""
            groups.append(direction + dice.choice(["", "", "", "m", "c"]) + atom)
    return "".join(groups)


@dataclass
class Definition:
    """A definition that inherits from chess, built up key by key."""

    dice: Random
    files: int
    ranks: int
    keys: dict[str, object] = field(default_factory=dict)
    # The keys of the pieces that are neither king nor pawn, by letter.
    officers: dict[str, str] = field(default_factory=dict)
    pawns: str = "p"
    has_king: bool = True

    def chance(self, probability: float) -> bool:
        """Whether something with that probability happens."""
        return self.dice.random() < probability

    def switch_on(self, probability: float, *keys: str) -> None:
        """Sets each key to true with that probability."""
        self.keys.update({key: "true" for key in keys if self.chance(probability)})

    def is_confined(self) -> bool:
        """Whether some piece has a mobility region."""
        return any(key.startswith("mobilityRegion") for key in self.keys)

    def some(self, letters: str, most: int) -> str:
        """At least one of the letters."""
        return "".join(self.dice.sample(letters, self.dice.randint(1, most)))

    def both_sides(self, key: str, ranks: list[int], suffix: str = "") -> None:
        """Sets a region to ranks counted from each side's own edge."""
        mirrored = [self.ranks + 1 - rank for rank in ranks]
        for side, own in [("White", ranks), ("Black", mirrored)]:
            self.keys[key + side + suffix] = " ".join(f"*{rank}" for rank in own)

    def add_pieces(self) -> None:
        """Adds named and custom pieces, and perhaps changes the king or pawn."""
        self.officers = {"n": "knight", "b": "bishop", "r": "rook", "q": "queen"}
        for letter, name in zip("ac", self.dice.sample(NAMED, 2), strict=True):
            self.keys[name] = letter
            self.officers[letter] = name
        slots = self.dice.sample(range(2, 26), 3)
        for letter, slot in zip("xyz", slots, strict=True):
            self.keys[f"customPiece{slot}"] = f"{letter}:{betza(self.dice)}"
            self.officers[letter] = f"customPiece{slot}"
        if self.chance(0.25):
            self.keys["king"] = f"k:{self.dice.choice(KINGS)}"
        elif self.chance(0.2) and "commoner" not in self.keys:
            self.keys.update(king="-", commoner="k", castling="false")
            self.has_king = False
        if self.chance(0.25):
            self.keys["customPiece1"] = f"s:{self.dice.choice(PAWNS)}"
            self.pawns = self.dice.choice(["s", "ps"])
            if self.chance(0.8):
                self.keys["pawnTypes"] = self.dice.choice(["s", "ps"])
        if self.chance(0.25):
            name = self.dice.choice(list(self.officers.values()))
            ranks = list(range(1, self.dice.randint(3, self.ranks - 1)))
            self.both_sides("mobilityRegion", ranks, name[0].upper() + name[1:])

    def add_pawn_rules(self) -> None:
        """Sets promotion, the double step and en passant."""
        letters = "".join(self.officers)
        depth = self.dice.choice([1, 1, 2]) if self.ranks > 7 else 1
        self.both_sides("promotionRegion", [self.ranks - i for i in range(depth)])
        self.both_sides("doubleStepRegion", [2, 3] if self.ranks > 8 else [2])
        self.keys["promotionPieceTypes"] = self.some(letters, 4)
        if self.chance(0.2):
            self.keys["promotionPieceTypesBlack"] = self.some(letters, 2)
        if self.chance(0.15):
            self.keys["promotionLimit"] = "q:1 r:2 x:1"
        if self.chance(0.2):
            self.keys["mandatoryPawnPromotion"] = "false"
        if self.chance(0.2):
            self.keys["doubleStep"] = "false"
        if self.chance(0.1):
            self.keys["enPassantRegion"] = "-"
        if self.chance(0.2) and self.ranks > 7 and "doubleStep" not in self.keys:
            self.both_sides("tripleStepRegion", [2])
        if self.chance(0.3):
            pairs = [self.dice.sample(letters, 2) for _ in range(3)]
            self.keys["promotedPieceType"] = " ".join(map(":".join, pairs))
            either = ["mandatoryPiecePromotion", "piecePromotionOnCapture"]
            self.keys[self.dice.choice(either)] = self.dice.choice(["true", "false"])

    def add_drops(self) -> None:
        """Sends captures to the hand, with some limits on dropping them."""
        self.keys.update(pieceDrops="true", capturesToHand="true")
        self.switch_on(0.3, "dropLoop", "firstRankPawnDrops", "promotionZonePawnDrops")
        self.switch_on(0.15, "mustDrop")
        if self.chance(0.3) and not self.is_confined():
            self.keys["dropChecks"] = "false"
        if self.chance(0.3):
            self.both_sides("dropRegion", [1, 2, 3, 4])
        if self.chance(0.3):
            self.keys["dropNoDoubled"] = self.pawns[0]
            self.keys["dropNoDoubledCount"] = self.dice.randint(0, 2)

    def add_other_rules(self) -> None:
        """Perhaps sets drops, explosions, passes, bans and wins by connection."""
        if self.chance(0.3):
            self.add_drops()
        if not self.has_king:
            self.switch_on(0.5, "blastOnCapture")
        self.switch_on(0.1, "pass", "passOnStalemate", "oppositeCastling")
        self.switch_on(0.15, "immobilityIllegal", "perpetualCheckIllegal")
        self.switch_on(0.1, "flyingGeneral", "chess960")
        if self.chance(0.1) and not self.is_confined():
            self.keys["checking"] = "false"
        if self.chance(0.15):
            key, size = self.dice.choice([("connectN", 3), ("collinearN", 4)])
            self.keys.update({key: size, "connectHorizontal": "false"})
            self.keys["connectValue"] = self.dice.choice(FATES)

    def add_goals(self, present: str) -> None:
        """Sets the ways in which a game ends."""
        choices: dict[str, list[object]] = {
            "mustCapture": ["true"],
            "stalemateValue": [*FATES],
            "checkmateValue": [*FATES],
            "nMoveRule": [0, 5, 12],
            "nFoldRule": [0, 2, 4],
            "nFoldValue": [*FATES],
            "nFoldValueAbsolute": ["true"],
        }
        if "mustDrop" in self.keys:
            # The two together crash pyffish.
            del choices["mustCapture"]
        for key, values in choices.items():
            if self.chance(0.2):
                self.keys[key] = self.dice.choice(values)
        if self.chance(0.2):
            self.keys["flagPiece"] = self.dice.choice("k*" + present)
            self.keys["flagPieceCount"] = self.dice.choice([1, 1, 2])
            self.both_sides("flagRegion", [self.dice.randint(4, self.ranks)])
            self.switch_on(0.4, "flagMove", "flagPieceSafe", "flagPieceBlockedWin")
        if self.chance(0.2) or not self.has_king:
            self.keys["extinctionValue"] = self.dice.choice(FATES)
            if self.chance(0.4):
                self.keys["extinctionPieceTypes"] = "*"
                count = self.dice.randint(0, self.files)
                self.keys["extinctionPieceCount"] = count
                if self.chance(0.5):
                    self.keys["extinctionOpponentPieceCount"] = count + 1
                    self.keys["extinctionClaim"] = "true"
            elif self.has_king:
                self.keys["extinctionPieceTypes"] = self.some(present, 1)
            else:
                self.keys["extinctionPieceTypes"] = "k"
                self.keys["extinctionPseudoRoyal"] = self.dice.choice(["true", "false"])

    def set_up(self) -> str:
        """Sets the start position and castling, and returns the officers in it."""
        row = self.dice.choices("".join(self.officers) + "xyz1", k=self.files)
        king = self.dice.randint(2, self.files - 3)
        row[king], rights = "k", "-"
        if self.has_king and self.chance(0.6):
            row[0] = row[-1] = "r"
            # Gaps let random games castle.
            row = [it if it in "kr" or self.chance(0.5) else "1" for it in row]
            rights = "KQkq"
            if self.chance(0.2):
                self.keys["castlingRookPieces"] = "rn"
                row[0] = "n"
            self.keys["castlingKingsideFile"] = self.dice.choice(
                FILES[king + 1 : self.files]
            )
            self.keys["castlingQueensideFile"] = self.dice.choice(FILES[:king])
        black = ["".join(row), "".join(self.dice.choices(self.pawns, k=self.files))]
        gap = ["1" * self.files] * (self.ranks - 4)
        board = "/".join([*black, *gap, black[1].upper(), black[0].upper()])
        board = re.sub("1+", lambda ones: str(len(ones[0])), board)
        checks = ""
        if self.has_king and self.chance(0.15) and not self.is_confined():
            self.keys["checkCounting"] = "true"
            checks = f"{self.dice.randint(1, 5)}+{self.dice.randint(1, 5)} "
        self.keys["startFen"] = f"{board} w {rights} - {checks}0 1"
        return "".join(sorted(set(row) - set("k1"))) or self.pawns


def random_definition(name: str, dice: Random) -> str:
    """The text of one section."""
    definition = Definition(dice, dice.randint(5, 12), dice.randint(6, 10))
    definition.keys.update(maxFile=definition.files, maxRank=definition.ranks)
    definition.add_pieces()
    definition.add_pawn_rules()
    definition.add_other_rules()
    definition.add_goals(definition.set_up())
    lines = [f"{key} = {value}" for key, value in definition.keys.items()]
    return "\n".join([f"[{name}:chess]", *lines, ""])
