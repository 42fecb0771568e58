"""How the commonest openings of a PGN file have scored. The file may be of any size, and compressed."""

import argparse
import itertools
from collections import Counter, defaultdict

import gambol as chess


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pgn")
    parser.add_argument("--player")
    parser.add_argument("--least-rating", type=int, default=0)
    parser.add_argument("--plies", type=int, default=4, help="how long an opening is")
    arguments = parser.parse_args()

    results: defaultdict[tuple[chess.Move, ...], Counter[str]] = defaultdict(Counter)
    games = chess.pgn.read_games(arguments.pgn, player=arguments.player, least_rating=arguments.least_rating, least_plies=arguments.plies)
    for game in games:
        opening = tuple(itertools.islice(game.mainline_moves(), arguments.plies))
        if "FEN" not in game.headers and game.headers["Result"] in ("1-0", "1/2-1/2", "0-1") and all(opening):
            results[opening][game.headers["Result"]] += 1

    print(f"{sum(map(Counter.total, results.values()))} finished games, {games.broken} broken")
    print(f"{'games':>8} {'White':>6} {'draws':>6} {'Black':>6}")
    for opening, counts in sorted(results.items(), key=lambda item: -item[1].total())[:15]:
        shares = " ".join(f"{counts[result] / counts.total():6.0%}" for result in ("1-0", "1/2-1/2", "0-1"))
        print(f"{counts.total():8} {shares}  {chess.Board().variation_san(opening)}")


if __name__ == "__main__":
    main()
