/* A game's SAN, key and outcome. */

#include <string.h>

#include <gambol.h>

#include "check.h"

static gambol_game *game;

static int ends(const char *fen, int claim_draw, int reason, int winner) {
    CHECK(!fen || gambol_game_set_fen(game, fen) == GAMBOL_OK);
    gambol_outcome outcome = gambol_game_outcome(game, claim_draw);
    return outcome.reason == reason && outcome.winner == winner;
}

static void shuffle_knights(int times) {
    const char *moves[] = {"Nf3", "Nf6", "Ng1", "Ng8"};
    for (int ply = 0; ply < 4 * times; ply++) CHECK(gambol_game_play(game, moves[ply % 4]) == GAMBOL_OK);
}

int main(void) {
    game = gambol_game_new();

    /* The keys are those in the description of the Polyglot format. */
    CHECK(gambol_game_key(game) == 0x463b96181691fc9c && gambol_game_side_to_move(game) == 0);
    CHECK(gambol_game_play(game, "e2e4") == GAMBOL_OK);
    CHECK(gambol_game_key(game) == 0x823c9b50fd114196 && gambol_game_side_to_move(game) == 1);
    CHECK(gambol_game_undo(game) == GAMBOL_OK && gambol_game_undo(game) == GAMBOL_BAD_MOVE);

    shuffle_knights(2);
    CHECK(ends(NULL, 0, GAMBOL_IN_PROGRESS, -1) && ends(NULL, 1, GAMBOL_THREEFOLD_REPETITION, -1));
    shuffle_knights(2);
    CHECK(ends(NULL, 0, GAMBOL_FIVEFOLD_REPETITION, -1));
    CHECK(ends("7k/8/8/8/8/8/1r6/r6K w - - 0 1", 0, GAMBOL_CHECKMATE, 1));
    CHECK(ends("7k/5Q2/8/8/8/8/8/K7 b - - 0 1", 0, GAMBOL_STALEMATE, -1));
    CHECK(ends("7k/8/8/8/8/8/8/KN6 w - - 0 1", 0, GAMBOL_INSUFFICIENT_MATERIAL, -1));
    CHECK(ends("7k/8/8/8/8/8/8/KR6 w - - 100 99", 1, GAMBOL_FIFTY_MOVES, -1));
    CHECK(ends("7k/8/8/8/8/8/8/KR6 w - - 150 99", 0, GAMBOL_SEVENTY_FIVE_MOVES, -1));

    /* No SAN is longer than these. */
    gambol_san san;
    CHECK(gambol_game_set_fen(game, "3r3k/4P1pp/8/8/8/8/8/K7 w - - 0 1") == GAMBOL_OK);
    CHECK(gambol_game_san(game, "e7d8q", &san) == GAMBOL_OK && !strcmp(san, "exd8=Q#"));
    CHECK(gambol_game_set_fen(game, "7k/8/8/8/8/Q7/1n6/Q1Q4K w - - 0 1") == GAMBOL_OK);
    CHECK(gambol_game_san(game, "a1b2", &san) == GAMBOL_OK && !strcmp(san, "Qa1xb2+"));
    CHECK(gambol_game_san(game, "a1a8", &san) == GAMBOL_BAD_MOVE && strstr(gambol_game_last_error(game), "a1a8"));
    CHECK(gambol_game_san(game, "a1b2", NULL) == GAMBOL_BAD_ARGUMENT && gambol_game_san(NULL, "a1b2", &san) != GAMBOL_OK);
    CHECK(gambol_game_key(NULL) == 0 && gambol_game_outcome(NULL, 0).winner == -1);

    gambol_game_free(game);
    return 0;
}
