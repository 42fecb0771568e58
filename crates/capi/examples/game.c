/* Has Gambol play a rook ending against itself, and shows what the network makes of each position. */

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "gambol.h"

int main(void) {
    gambol_game *game = gambol_game_new();
    gambol_evaluator *network = gambol_new_neural();
    gambol_move moves[256];
    gambol_found found;
    gambol_result result;

    assert(gambol_game_legal_moves(game, moves, 256) == 20 && strlen(moves[19]) == 4);
    assert(gambol_game_play(game, "e2e5") == GAMBOL_BAD_MOVE && strstr(gambol_game_last_error(game), "e2e5"));
    assert(gambol_game_play(game, "Nf3") == GAMBOL_OK && gambol_game_undo(game) == GAMBOL_OK);
    assert(gambol_set_network(network, "no network", 10) == GAMBOL_BAD_WEIGHTS);

    /* Black's queen hangs on h4. */
    gambol_evaluate_fen(network, "rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq - 0 3", &result);
    assert(result.hanging[0] == 31);

    gambol_game_set_fen(game, "6k1/8/8/5K2/8/8/8/R7 w - - 0 1");
    for (int ply = 0; ply < 40 && gambol_game_legal_moves(game, NULL, 0) > 0; ply++) {
        gambol_evaluate_fen(network, gambol_game_fen(game), &result);
        gambol_game_search(game, 0, 50000, 0, &found);
        printf("%-6s static %+5d, depth %u, mate %d\n", found.best_move, result.centipawns, found.depth, found.mate);
        gambol_game_play(game, found.best_move);
    }
    assert(gambol_game_is_check(game) && gambol_game_legal_moves(game, NULL, 0) == 0);

    gambol_free(network);
    gambol_game_free(game);
    return 0;
}
