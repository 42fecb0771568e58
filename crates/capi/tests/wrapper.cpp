// gambol.hpp: ownership and exceptions.

#include <gambol.hpp>

#include "check.h"

template <class Work> static bool fails(int status, const std::string &cause, Work work) {
    try {
        work();
    } catch (const gambol::Error &error) {
        return error.status() == status && std::string(error.what()).find(cause) != std::string::npos;
    }
    return false;
}

static void evaluators_are_copied_and_moved() {
    const std::string fen = "4k3/p7/8/8/8/8/PP6/4K3 w";
    const std::uint64_t kings = 1ULL << 4 | 1ULL << 60;
    const std::uint64_t colors[2] = {0x310, 1ULL << 60 | 1ULL << 48};
    const std::uint64_t kinds[6] = {0x300 | 1ULL << 48, 0, 0, 0, 0, kings};

    auto original = gambol::Evaluator::neural();
    auto copy = gambol::Evaluator::rebel();
    copy = original;
    auto moved = std::move(original);
    CHECK(copy.score(colors, kinds, 0) == moved.evaluate(fen).centipawns);
    CHECK(fails(GAMBOL_BAD_BOARD, "no king", [&] { copy.evaluate("8/8/8/8/8/8/8/K7 w"); }));
    CHECK(fails(GAMBOL_BAD_WEIGHTS, "none.net", [&] { copy.load_network("none.net"); }));
    CHECK(fails(GAMBOL_BAD_ARGUMENT, "null", [&] { original.evaluate(fen); }));
}

static void a_report_outlives_its_searcher() {
    gambol::Game game("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1");
    gambol::Limits limits;
    limits.depth = 3;
    const gambol::Report report = gambol::Searcher(gambol::Evaluator::neural()).search(game, limits);
    CHECK(report.mate == 1 && report.lines.at(0).moves == std::vector<std::string>{"a1a8"});
    CHECK(game.legal_moves().size() == 15 && game.san(report.best_move) == "Ra8#");
    game.play(report.best_move);
    CHECK(game.outcome().reason == GAMBOL_CHECKMATE && game.legal_moves().empty());
    CHECK(fails(GAMBOL_BAD_MOVE, "Kh8", [&] { game.play("Kh8"); }));
    CHECK(fails(GAMBOL_BAD_BOARD, "", [] { gambol::Game("no FEN"); }));
}

static void an_observers_exception_ends_the_search() {
    gambol::Searcher searcher(gambol::Evaluator::rebel());
    gambol::Limits limits;
    limits.infinite = true;
    std::uint32_t thrown_at = 0;
    try {
        searcher.search(gambol::Game(), limits, gambol::Handle(), [](const gambol::Report &report) {
            if (report.depth >= 3) throw report.depth;
        });
    } catch (std::uint32_t depth) {
        thrown_at = depth;
    }
    CHECK(thrown_at == 3 && !searcher.take_fault());
    CHECK(fails(GAMBOL_BAD_ARGUMENT, "handle", [&] { searcher.search(gambol::Game(), limits); }));
    CHECK(fails(GAMBOL_BAD_ARGUMENT, "no limit", [&] { searcher.search(gambol::Game(), gambol::Limits()); }));
}

int main() {
    evaluators_are_copied_and_moved();
    a_report_outlives_its_searcher();
    an_observers_exception_ends_the_search();
}
