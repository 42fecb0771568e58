"""A training set from a PGN file: each position with the move that was played, the result and a score.

Positions are kept in 32 bytes each. The planes and masks, a hundred times larger, are made a batch at a time.
"""

import argparse
import os
from collections.abc import Iterator

import gambol as chess
import numpy as np
from gambol import arrays

POINTS_FOR_WHITE = {"1-0": 1, "1/2-1/2": 0, "0-1": -1}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pgn")
    parser.add_argument("output", help="a new .npz file")
    parser.add_argument("--least-rating", type=int, default=0)
    arguments = parser.parse_args()

    if os.path.exists(arguments.output):
        parser.error(f"{arguments.output} is already there")

    moves: list[chess.Move] = []
    results: list[int] = []

    def boards() -> Iterator[chess.Board]:
        for game in chess.pgn.read_games(arguments.pgn, least_rating=arguments.least_rating):
            points = POINTS_FOR_WHITE.get(game.headers["Result"])
            board = game.board()
            for move in game.mainline_moves():
                if move and points is not None:
                    moves.append(move)
                    results.append(points if board.turn == chess.WHITE else -points)
                    yield board
                board.push(move)

    # Everything is seen from the side to move.
    positions = arrays.pack(boards())
    policy = arrays.move_indices(positions, moves, relative=True)
    with open(arguments.output, "xb") as file:
        np.savez(file, positions=positions, policy=policy, result=np.array(results, np.int8), score=arrays.scores(positions))

    batch = np.random.default_rng().permutation(len(positions))[:256]
    planes = arrays.planes(positions[batch], relative=True)
    masks = arrays.legal_masks(positions[batch], relative=True)
    print(f"{len(positions)} positions; a batch has planes {planes.shape}, masks {masks.shape} and targets {policy[batch].shape}")


if __name__ == "__main__":
    main()
