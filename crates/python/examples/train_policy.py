"""Trains a small network to guess the move that a person played, with NumPy alone.

python train_policy.py lichess_db_standard_rated_2025-05.pgn.zst --min-elo 1800
"""

import argparse
import itertools
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from tabiya.arrays import MOVES, Batch, Between, read_pgn

Floats = NDArray[np.float32]

INPUTS, HIDDEN = 18 * 64, 128
STEP_SIZE, RATE, MOMENTUM = 256, 0.1, 0.9
HELD_OUT_EVERY = 10


class Policy:
    """Planes in, one hidden layer, and a probability for each legal move out."""

    def __init__(self, random: np.random.Generator) -> None:
        shapes = [(INPUTS, HIDDEN), (HIDDEN, len(MOVES))]
        self.weights = [random.normal(0, 0.03, shape).astype(np.float32) for shape in shapes]
        self.velocities = [np.zeros_like(weights) for weights in self.weights]

    def forward(self, batch: Batch) -> tuple[Floats, Floats, Floats]:
        inputs = batch.positions.planes(state=True).reshape(-1, INPUTS).astype(np.float32)
        # The first five planes of state are all ones or all zeros, and would outshout the pieces.
        inputs[:, 12 * 64 : 17 * 64] /= 16
        hidden = np.maximum(inputs @ self.weights[0], 0)
        logits = np.where(batch.positions.legal_masks(), hidden @ self.weights[1], -np.inf)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return inputs, hidden, odds / odds.sum(axis=1, keepdims=True)

    def learn(self, batch: Batch) -> None:
        """One step down the gradient of the cross-entropy."""
        inputs, hidden, error = self.forward(batch)
        error[np.arange(len(batch)), batch.move] -= 1
        error /= len(batch)
        gradients = [inputs.T @ ((error @ self.weights[1].T) * (hidden > 0)), hidden.T @ error]
        for weights, velocity, gradient in zip(
            self.weights, self.velocities, gradients, strict=True
        ):
            velocity[:] = MOMENTUM * velocity - RATE * gradient
            weights += velocity

    def accuracy(self, batch: Batch) -> float:
        return float(np.mean(self.forward(batch)[2].argmax(axis=1) == batch.move))


def batches(path: str, min_elo: int, epoch: int) -> Iterator[tuple[Batch, Batch]]:
    """Positions to learn from, and those of the games that are held out."""
    strong = {"WhiteElo": Between(min_elo), "BlackElo": Between(min_elo)} if min_elo else None
    # The positions of one game resemble each other, so each pass takes some of them.
    for read in read_pgn(path, batch_size=65_536, where=strong, sample_positions=0.5, seed=epoch):
        batch = read[read.move >= 0].oriented()
        is_held_out = batch.game % HELD_OUT_EVERY == 0
        yield batch[~is_held_out], batch[is_held_out]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pgn")
    parser.add_argument("--min-elo", type=int, default=0)
    parser.add_argument("--epochs", type=int, default=2)
    parser.add_argument("--batches", type=int, default=20, help="the most in one epoch")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    random = np.random.default_rng(options.seed)
    policy = Policy(random)
    for epoch in range(options.epochs):
        stream = batches(options.pgn, options.min_elo, options.seed + epoch)
        for training, held_out in itertools.islice(stream, options.batches):
            order = random.permutation(len(training))
            for start in range(0, len(order), STEP_SIZE):
                policy.learn(training[order[start : start + STEP_SIZE]])
            if held_out:
                chance = np.mean(1 / held_out.positions.legal_masks().sum(axis=1))
                print(f"guessed {policy.accuracy(held_out):.1%} of moves; by chance {chance:.1%}")


if __name__ == "__main__":
    main()
