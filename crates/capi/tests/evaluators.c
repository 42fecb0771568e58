/* The evaluators: evaluators NETWORK_FILE, which must be the built-in network's. */

#include <pthread.h>
#include <string.h>

#include <gambol.h>

#include "check.h"

enum { BOARDS = 600, THREADS = 3 };

typedef struct board {
    char fen[100];
    char squares[64];
    uint64_t colors[2], kinds[6];
    int side;
} board;

static board boards[BOARDS];
static int32_t network_scores[BOARDS];

static uint64_t next_random(uint64_t *state) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return *state ^ *state >> 32;
}

static board read_fen(const char *fen) {
    const char *letters = "PNBRQKpnbrqk";
    board read = {0};
    strcpy(read.fen, fen);
    for (int index = 0; *fen != ' '; fen++) {
        if (*fen >= '1' && *fen <= '8') {
            index += *fen - '0';
        } else if (*fen != '/') {
            int square = index++ ^ 56, piece = (int)(strchr(letters, *fen) - letters);
            read.squares[square] = *fen;
            read.colors[piece / 6] |= 1ULL << square;
            read.kinds[piece % 6] |= 1ULL << square;
        }
    }
    read.side = fen[1] == 'b';
    return read;
}

/* Goes forth and back, as a search does. Nobody may castle, so that Rebel has all that it needs. */
static void make_boards(void) {
    uint64_t random = 1;
    gambol_game *game = gambol_game_new();
    CHECK(gambol_game_set_fen(game, "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w - - 0 1") == GAMBOL_OK);
    for (int index = 0; index < BOARDS; index++) {
        gambol_move moves[256];
        size_t count = gambol_game_legal_moves(game, moves, 256);
        if (count == 0 || next_random(&random) % 3 == 0) {
            gambol_game_undo(game);
        } else {
            CHECK(gambol_game_play(game, moves[next_random(&random) % count]) == GAMBOL_OK);
        }
        boards[index] = read_fen(gambol_game_fen(game));
    }
    gambol_game_free(game);
}

static int32_t score(gambol_evaluator *evaluator, const board *asked) {
    return gambol_score_bitboards(evaluator, asked->colors, asked->kinds, asked->side);
}

/* Each way has an evaluator of its own, so that none can answer from what another has stored. */
static void every_way_gives_the_same_score(gambol_evaluator *(*make)(void)) {
    gambol_evaluator *by_fen = make(), *by_bitboards = make(), *by_array = make();
    int zeros = 0;
    for (int index = 0; index < BOARDS; index++) {
        const board *asked = &boards[index];
        gambol_result result;
        CHECK(gambol_evaluate_fen(by_fen, asked->fen, &result) == GAMBOL_OK);
        CHECK(score(by_bitboards, asked) == result.centipawns);
        CHECK(gambol_score_array(by_array, asked->squares, asked->side) == result.centipawns);
        zeros += result.centipawns == 0;
    }
    CHECK(zeros < BOARDS / 2);
    gambol_free(by_fen);
    gambol_free(by_bitboards);
    gambol_free(by_array);
}

static void a_bad_board_scores_0_and_has_a_cause(gambol_evaluator *evaluator) {
    board bad = read_fen("8/8/8/8/8/8/QQ6/K7 w");
    CHECK(score(evaluator, &bad) == 0 && !strcmp(gambol_last_error(evaluator), "Black has no king"));
    bad = boards[0];
    bad.squares[27] = 'x';
    CHECK(gambol_score_array(evaluator, bad.squares, 0) == 0 && strstr(gambol_last_error(evaluator), "d4"));
    CHECK(gambol_score_bitboards(evaluator, bad.colors, bad.kinds, -1) == 0 && strstr(gambol_last_error(evaluator), "-1"));
    CHECK(gambol_score_bitboards(evaluator, bad.colors, NULL, 0) == 0 && strstr(gambol_last_error(evaluator), "kinds"));
    CHECK(gambol_score_array(evaluator, NULL, 0) == 0 && gambol_score_array(NULL, bad.squares, 0) == 0);

    /* A search that tries a move before it asks whether it is legal still gets a score. */
    gambol_result result;
    board in_check = read_fen("4k3/p7/8/8/8/8/PP6/K3Q3 w");
    CHECK(score(evaluator, &in_check) > 500);
    CHECK(gambol_evaluate_array(evaluator, in_check.squares, 0, &result) == GAMBOL_BAD_BOARD);

    uint64_t random = 2;
    for (int trial = 0; trial < 20000; trial++) {
        board spoilt = boards[trial % BOARDS];
        spoilt.colors[trial % 2] ^= 1ULL << trial % 64;
        spoilt.kinds[next_random(&random) % 6] ^= trial % 5 ? 1ULL << trial % 64 : next_random(&random);
        spoilt.squares[trial % 64] = (char)next_random(&random);
        CHECK(abs(score(evaluator, &spoilt)) <= 20000 && abs(gambol_score_array(evaluator, spoilt.squares, 0)) <= 20000);
        CHECK(!strstr(gambol_last_error(evaluator), "fault in Gambol"));
    }
    gambol_free(evaluator);
}

static void *score_all_backwards(void *evaluator) {
    for (int index = BOARDS - 1; index >= 0; index--) CHECK(score(evaluator, &boards[index]) == network_scores[index]);
    gambol_free(evaluator);
    return NULL;
}

static void threads_share_a_network_that_outlives_its_loader(const char *file) {
    gambol_evaluator *built_in = gambol_new_neural(), *loader = gambol_new();
    for (int index = 0; index < BOARDS; index++) network_scores[index] = score(built_in, &boards[index]);
    CHECK(gambol_load_network(loader, file) == GAMBOL_OK);
    CHECK(gambol_load_network(loader, "no such.net") == GAMBOL_BAD_WEIGHTS);
    CHECK(strstr(gambol_last_error(loader), "no such.net"));

    gambol_evaluator *clones[THREADS];
    pthread_t threads[THREADS];
    for (int index = 0; index < THREADS; index++) clones[index] = gambol_clone(loader);
    gambol_free(loader);
    for (int index = 0; index < THREADS; index++) CHECK(!pthread_create(&threads[index], NULL, score_all_backwards, clones[index]));
    for (int index = 0; index < THREADS; index++) CHECK(!pthread_join(threads[index], NULL));
    CHECK(gambol_clone(NULL) == NULL);
    gambol_free(built_in);
}

int main(int count, char **arguments) {
    CHECK(count == 2);
    make_boards();
    every_way_gives_the_same_score(gambol_new);
    every_way_gives_the_same_score(gambol_new_neural);
    a_bad_board_scores_0_and_has_a_cause(gambol_new());
    a_bad_board_scores_0_and_has_a_cause(gambol_new_neural());
    threads_share_a_network_that_outlives_its_loader(arguments[1]);
    return 0;
}
