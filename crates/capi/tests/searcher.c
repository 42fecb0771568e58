/* The search. It writes two endgame tables into the current folder. */

#include <pthread.h>
#include <string.h>

#include <gambol.h>

#include "check.h"

static gambol_searcher *searcher;
static gambol_game *game;
static gambol_report report;

static int search(gambol_limits limits) { return gambol_search(searcher, game, &limits, NULL, NULL, NULL, &report); }

/* Plays each line through, which the game allows since the search has a copy. */
static void check_iteration(const gambol_report *so_far, void *last_depth) {
    CHECK(so_far->depth == ++*(uint32_t *)last_depth && so_far->line_count == 3);
    CHECK(!strcmp(so_far->best_move, so_far->lines[0].moves[0]) && so_far->centipawns == so_far->lines[0].centipawns);
    for (const gambol_line *line = so_far->lines; line < so_far->lines + so_far->line_count; line++) {
        for (size_t ply = 0; ply < line->length; ply++) CHECK(gambol_game_play(game, line->moves[ply]) == GAMBOL_OK);
        for (size_t ply = 0; ply < line->length; ply++) CHECK(gambol_game_undo(game) == GAMBOL_OK);
    }
}

static void each_iteration_is_told_with_its_lines(void) {
    uint32_t last_depth = 0;
    gambol_limits limits = {.depth = 6, .lines = 3};
    CHECK(gambol_search(searcher, game, &limits, NULL, check_iteration, &last_depth, &report) == GAMBOL_OK);
    CHECK(last_depth == 6 && report.depth == 6 && report.lines[0].length > 1);

    uint64_t nodes = report.nodes;
    CHECK(gambol_searcher_clear(searcher) == GAMBOL_OK && search(limits) == GAMBOL_OK && report.nodes == nodes);
}

static void *stop(void *handle) {
    gambol_handle_stop(handle);
    return NULL;
}

static void *limit(void *handle) {
    CHECK(gambol_handle_set_limits(handle, &(gambol_limits){0}) == GAMBOL_BAD_ARGUMENT);
    CHECK(gambol_handle_set_limits(handle, &(gambol_limits){.nodes = 1000}) == GAMBOL_OK);
    return NULL;
}

typedef struct interruption {
    void *(*act)(void *);
    gambol_handle *handle;
} interruption;

static void interrupt_at_depth_4(const gambol_report *so_far, void *context) {
    interruption *planned = context;
    pthread_t thread;
    if (so_far->depth == 4) CHECK(!pthread_create(&thread, NULL, planned->act, planned->handle) && !pthread_join(thread, NULL));
    CHECK(so_far->nodes < 10000000);
}

static void another_thread_ends_an_infinite_search(void *(*act)(void *)) {
    interruption planned = {act, gambol_handle_new()};
    gambol_limits limits = {.infinite = 1};
    CHECK(gambol_search(searcher, game, &limits, planned.handle, interrupt_at_depth_4, &planned, &report) == GAMBOL_OK);
    CHECK(report.depth >= 4 && strlen(report.best_move) == 4);
    gambol_handle_free(planned.handle);
}

static void every_limit_ends_a_search(void) {
    gambol_limits limits[] = {{.nodes = 2000}, {.move_ms = 5}, {.clock_ms = 100}, {.clock_ms = -1}, {.increment_ms = 5}};
    for (int index = 0; index < 5; index++) CHECK(search(limits[index]) == GAMBOL_OK && strlen(report.best_move) == 4);
    CHECK(search((gambol_limits){.lines = 2, .overhead_ms = 10}) == GAMBOL_BAD_ARGUMENT);
    CHECK(strstr(gambol_searcher_last_error(searcher), "no limit"));
    CHECK(search((gambol_limits){.infinite = 1}) == GAMBOL_BAD_ARGUMENT);
    CHECK(gambol_search(searcher, NULL, limits, NULL, NULL, NULL, &report) == GAMBOL_BAD_ARGUMENT);
    CHECK(gambol_search(searcher, game, limits, NULL, NULL, NULL, NULL) == GAMBOL_BAD_ARGUMENT);

    CHECK(gambol_game_set_fen(game, "7k/8/8/8/8/8/R7/1R2K3 w - - 0 1") == GAMBOL_OK);
    CHECK(search((gambol_limits){.mate = 2}) == GAMBOL_OK && report.mate == 2 && report.centipawns > 30000);
    CHECK(report.lines[0].length == 3 && report.lines[0].bound == GAMBOL_EXACT);
    for (int ply = 0; ply < 3; ply++) CHECK(gambol_game_play(game, report.lines[0].moves[ply]) == GAMBOL_OK);
    CHECK(search((gambol_limits){.depth = 3}) == GAMBOL_OK && report.line_count == 0 && report.best_move[0] == 0);
}

static void write_file(const char *name, const unsigned char *bytes, size_t length) {
    FILE *file = fopen(name, "wb");
    CHECK(file && fwrite(bytes, 1, length, file) == length && !fclose(file));
}

static void tables_are_used_and_a_damaged_one_is_named(void) {
    /* A whole table in which the queen always wins. */
    unsigned char table[80] = {0x71, 0xe8, 0x23, 0x5d, 1, 0, 0x66, 0x55, 0xee, 0, 0x80, 4, 0x80, 0};
    memset(table + 64, 0xc5, 16);
    write_file("KQvK.rtbw", table, sizeof table);
    write_file("KRvK.rtbw", table, 10);

    CHECK(gambol_searcher_set_tables(searcher, "no such folder") == GAMBOL_BAD_TABLES);
    CHECK(strstr(gambol_searcher_last_error(searcher), "no such folder") && !gambol_searcher_take_fault(searcher));
    CHECK(gambol_searcher_set_tables(searcher, ".") == GAMBOL_OK);
    CHECK(strstr(gambol_searcher_take_fault(searcher), "KRvK.rtbw") && !gambol_searcher_take_fault(searcher));

    CHECK(gambol_game_set_fen(game, "7k/8/8/3r4/8/8/8/K2Q4 w - - 0 1") == GAMBOL_OK);
    CHECK(search((gambol_limits){.depth = 5}) == GAMBOL_OK && report.tablebase_hits > 0 && report.centipawns > 28000);
    CHECK(gambol_searcher_set_tables(searcher, NULL) == GAMBOL_OK);
    CHECK(search((gambol_limits){.depth = 5}) == GAMBOL_OK && report.tablebase_hits == 0);
}

static void test_with(gambol_evaluator *evaluator) {
    game = gambol_game_new();
    searcher = gambol_searcher_new(evaluator);
    gambol_free(evaluator);
    each_iteration_is_told_with_its_lines();

    CHECK(gambol_searcher_set_threads(searcher, 0) == GAMBOL_BAD_ARGUMENT);
    CHECK(gambol_searcher_set_hash_size(searcher, (size_t)-1) == GAMBOL_NO_RESOURCES);
    CHECK(gambol_searcher_set_threads(searcher, 2) == GAMBOL_OK && gambol_searcher_set_hash_size(searcher, 2) == GAMBOL_OK);
    another_thread_ends_an_infinite_search(stop);
    another_thread_ends_an_infinite_search(limit);
    every_limit_ends_a_search();
    tables_are_used_and_a_damaged_one_is_named();
    gambol_searcher_free(searcher);
    gambol_game_free(game);
}

int main(void) {
    test_with(gambol_new_neural());
    test_with(gambol_new());
    CHECK(gambol_searcher_new(NULL) == NULL);
    return 0;
}
