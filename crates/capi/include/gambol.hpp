// Gambol for C++17: the objects of gambol.h with ownership and exceptions. That header says what each call means.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef GAMBOL_HPP
#define GAMBOL_HPP

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "gambol.h"

namespace gambol {

// A failure, with one of the statuses of gambol.h.
class Error : public std::runtime_error {
public:
    Error(int status, const char *cause) : std::runtime_error(cause), status_(status) {}
    int status() const noexcept { return status_; }

private:
    int status_;
};

namespace detail {

struct Free {
    void operator()(gambol_evaluator *evaluator) const noexcept { gambol_free(evaluator); }
    void operator()(gambol_game *game) const noexcept { gambol_game_free(game); }
    void operator()(gambol_handle *handle) const noexcept { gambol_handle_free(handle); }
    void operator()(gambol_searcher *searcher) const noexcept { gambol_searcher_free(searcher); }
};

template <class T> class Owner {
public:
    // The object, for the calls of gambol.h. It stays this one's.
    T *get() noexcept { return object_.get(); }
    const T *get() const noexcept { return object_.get(); }

protected:
    explicit Owner(T *object) : object_(object) {
        if (!object) throw Error(GAMBOL_BAD_ARGUMENT, "the object cannot be made; was its source moved from?");
    }

private:
    std::unique_ptr<T, Free> object_;
};

} // namespace detail

using Result = gambol_result;
using Outcome = gambol_outcome;

// All zeros at first, which are no limits.
struct Limits : gambol_limits {
    Limits() noexcept : gambol_limits{} {}
};

// Give each thread a copy. Copies share their network.
class Evaluator : public detail::Owner<gambol_evaluator> {
public:
    static Evaluator neural() { return Evaluator(gambol_new_neural()); }
    static Evaluator rebel() { return Evaluator(gambol_new()); }

    Evaluator(const Evaluator &other) : Owner(gambol_clone(other.get())) {}
    Evaluator(Evaluator &&) noexcept = default;
    Evaluator &operator=(const Evaluator &other) { return *this = Evaluator(other); }
    Evaluator &operator=(Evaluator &&) noexcept = default;

    void set_weights(const std::string &text) { check(gambol_set_weights(get(), text.c_str())); }
    void set_network(const void *file, std::size_t length) { check(gambol_set_network(get(), file, length)); }
    void load_network(const std::string &path) { check(gambol_load_network(get(), path.c_str())); }

    // The score alone. A bad board gives 0.
    std::int32_t score(const std::uint64_t colors[2], const std::uint64_t kinds[6], int side_to_move) noexcept {
        return gambol_score_bitboards(get(), colors, kinds, side_to_move);
    }
    std::int32_t score(const char squares[64], int side_to_move) noexcept {
        return gambol_score_array(get(), squares, side_to_move);
    }

    // The score with the hanging pieces. A bad board throws.
    Result evaluate(const std::string &fen) {
        Result result;
        check(gambol_evaluate_fen(get(), fen.c_str(), &result));
        return result;
    }
    Result evaluate(const std::uint64_t colors[2], const std::uint64_t kinds[6], std::uint64_t castling_rooks,
                    int side_to_move) {
        Result result;
        check(gambol_evaluate_bitboards(get(), colors, kinds, castling_rooks, side_to_move, &result));
        return result;
    }
    Result evaluate(const char squares[64], int side_to_move) {
        Result result;
        check(gambol_evaluate_array(get(), squares, side_to_move, &result));
        return result;
    }

private:
    explicit Evaluator(gambol_evaluator *evaluator) : Owner(evaluator) {}
    void check(int status) const {
        if (status != GAMBOL_OK) throw Error(status, gambol_last_error(get()));
    }
};

class Game : public detail::Owner<gambol_game> {
public:
    Game() : Owner(gambol_game_new()) {}
    explicit Game(const std::string &fen) : Game() { set_fen(fen); }

    void set_fen(const std::string &fen) { check(gambol_game_set_fen(get(), fen.c_str())); }
    void play(const std::string &move) { check(gambol_game_play(get(), move.c_str())); }
    void undo() { check(gambol_game_undo(get())); }

    std::string fen() { return gambol_game_fen(get()); }
    int side_to_move() const noexcept { return gambol_game_side_to_move(get()); }
    bool is_check() const noexcept { return gambol_game_is_check(get()) != 0; }
    std::uint64_t key() const noexcept { return gambol_game_key(get()); }
    Outcome outcome(bool claim_draw = false) const noexcept { return gambol_game_outcome(get(), claim_draw); }

    std::string san(const std::string &move) {
        gambol_san san;
        check(gambol_game_san(get(), move.c_str(), &san));
        return san;
    }

    std::vector<std::string> legal_moves() const {
        const std::size_t count = gambol_game_legal_moves(get(), nullptr, 0);
        const auto moves = std::make_unique<gambol_move[]>(count);
        gambol_game_legal_moves(get(), moves.get(), count);
        return std::vector<std::string>(moves.get(), moves.get() + count);
    }

private:
    void check(int status) const {
        if (status != GAMBOL_OK) throw Error(status, gambol_game_last_error(get()));
    }
};

// A gambol_line that owns its moves.
struct Line {
    std::vector<std::string> moves;
    std::int32_t centipawns;
    std::int32_t mate;
    int bound;
    std::uint32_t depth;
    std::uint32_t selective_depth;
};

// A gambol_report that owns its lines.
struct Report {
    explicit Report(const gambol_report &report)
        : best_move(report.best_move), centipawns(report.centipawns), mate(report.mate), depth(report.depth),
          nodes(report.nodes), tablebase_hits(report.tablebase_hits), elapsed_ms(report.elapsed_ms),
          hash_per_mille(report.hash_per_mille) {
        for (std::size_t index = 0; index < report.line_count; index++) {
            const gambol_line &line = report.lines[index];
            std::vector<std::string> moves(line.moves, line.moves + line.length);
            lines.push_back({std::move(moves), line.centipawns, line.mate, line.bound, line.depth, line.selective_depth});
        }
    }

    std::vector<Line> lines;
    std::string best_move;
    std::int32_t centipawns;
    std::int32_t mate;
    std::uint32_t depth;
    std::uint64_t nodes;
    std::uint64_t tablebase_hits;
    std::int64_t elapsed_ms;
    std::uint32_t hash_per_mille;
};

// Reaches a search from any thread. Make a new one for each search.
class Handle : public detail::Owner<gambol_handle> {
public:
    Handle() : Owner(gambol_handle_new()) {}

    void stop() const noexcept { gambol_handle_stop(get()); }
    void set_limits(const Limits &limits) const {
        const int status = gambol_handle_set_limits(get(), &limits);
        if (status != GAMBOL_OK) throw Error(status, "the search has no limit");
    }
};

class Searcher : public detail::Owner<gambol_searcher> {
public:
    // Hears of each iteration. If it throws, the search is stopped and `search` throws the same.
    using Observer = std::function<void(const Report &)>;

    explicit Searcher(const Evaluator &evaluator) : Owner(gambol_searcher_new(evaluator.get())) {}

    void set_threads(std::size_t threads) { check(gambol_searcher_set_threads(get(), threads)); }
    void set_hash_size(std::size_t megabytes) { check(gambol_searcher_set_hash_size(get(), megabytes)); }
    void set_tables(const std::string &folders) { check(gambol_searcher_set_tables(get(), folders.c_str())); }
    void clear() { check(gambol_searcher_clear(get())); }

    std::optional<std::string> take_fault() {
        if (const char *fault = gambol_searcher_take_fault(get())) return fault;
        return std::nullopt;
    }

    Report search(const Game &game, const Limits &limits, const Observer &observer = {}) {
        if (limits.infinite) throw Error(GAMBOL_BAD_ARGUMENT, "an infinite search needs a handle to stop it by");
        return search(game, limits, Handle(), observer);
    }

    Report search(const Game &game, const Limits &limits, const Handle &handle, const Observer &observer = {}) {
        Relay relay{observer, handle, nullptr};
        gambol_report report;
        const gambol_observer tell = observer ? &Relay::tell : nullptr;
        const int status = gambol_search(get(), game.get(), &limits, handle.get(), tell, &relay, &report);
        if (relay.thrown) std::rethrow_exception(relay.thrown);
        check(status);
        return Report(report);
    }

private:
    // An exception must not pass through the library, so it waits here until the search has returned.
    struct Relay {
        const Observer &observer;
        const Handle &handle;
        std::exception_ptr thrown;

        static void tell(const gambol_report *report, void *context) noexcept {
            Relay &relay = *static_cast<Relay *>(context);
            if (relay.thrown) return;
            try {
                relay.observer(Report(*report));
            } catch (...) {
                relay.thrown = std::current_exception();
                relay.handle.stop();
            }
        }
    };

    void check(int status) const {
        if (status != GAMBOL_OK) throw Error(status, gambol_searcher_last_error(get()));
    }
};

} // namespace gambol

#endif
