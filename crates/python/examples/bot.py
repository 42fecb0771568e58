"""A bot on a clock, with a random mover as its opponent. It prints the game as PGN.

To play people, call `Bot.move` from your server's client in place of the loop in `main`.
"""

import argparse
import random
import time

import gambol as chess


class Bot:
    def __init__(self, level: int, book: str | None) -> None:
        self.engine = chess.Engine(level=level, book_file=book, hash=64)

    def move(self, board: chess.Board, clock: float, increment: float) -> chess.engine.SearchResult:
        """Give it the board with the whole game on its stack, so that it sees repetitions."""
        return self.engine.search(board, clock=max(clock, 0), increment=increment)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", type=int, default=10, choices=range(1, 11), help="10 is full strength")
    parser.add_argument("--book", help="an opening book: Polyglot, PGN or text")
    parser.add_argument("--clock", type=float, default=5, help="the seconds for the game")
    parser.add_argument("--increment", type=float, default=0.05)
    arguments = parser.parse_args()

    bot = Bot(arguments.level, arguments.book)
    clock = arguments.clock
    board = chess.Board()
    game = chess.pgn.Game()
    game.headers.update(White="Gambol", Black="Random mover")
    node: chess.pgn.GameNode = game
    while not board.is_game_over():
        if board.turn == chess.WHITE:
            started = time.monotonic()
            result = bot.move(board, clock, arguments.increment)
            clock += arguments.increment - (time.monotonic() - started)
            assert result.move
            node = node.add_variation(result.move, comment=f"#{result.mate}" if result.mate else f"{result.score / 100:+.2f}")
        else:
            node = node.add_variation(random.choice(list(board.legal_moves)))
        board.push(node.move)
    game.headers["Result"] = board.result()
    print(game)


if __name__ == "__main__":
    main()
