// Has Gambol play itself from a FEN, or from the start, at one second and 10 milliseconds a move. It prints the game.

#include <iostream>

#include <gambol.hpp>

int main(int count, char **arguments) try {
    gambol::Game game = count > 1 ? gambol::Game(arguments[1]) : gambol::Game();
    gambol::Searcher searcher(gambol::Evaluator::neural());
    searcher.set_hash_size(32);

    std::int64_t clocks[2] = {1000, 1000};
    while (game.outcome(true).reason == GAMBOL_IN_PROGRESS) {
        std::int64_t &clock = clocks[game.side_to_move()];
        gambol::Limits limits;
        limits.clock_ms = clock;
        limits.increment_ms = 10;
        const gambol::Report report = searcher.search(game, limits);
        clock += limits.increment_ms - report.elapsed_ms;
        std::cout << game.san(report.best_move) << ' ';
        game.play(report.best_move);
    }
    const int winner = game.outcome(true).winner;
    std::cout << (winner == 0 ? "1-0" : winner == 1 ? "0-1" : "1/2-1/2") << '\n';
    return 0;
} catch (const gambol::Error &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
