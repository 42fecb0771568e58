/* Gambol's chess evaluators, board and search. Link libgambol_c.a or the shared library.
 * SPDX-License-Identifier: MIT OR Apache-2.0 */

#ifndef GAMBOL_H
#define GAMBOL_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Squares run from a1 = 0 along the ranks to h8 = 63. Sides are 0 for White and 1 for Black. */

/* Rebel or a network, with what it remembers of earlier boards. Give each thread its own. */
typedef struct gambol_evaluator gambol_evaluator;

typedef struct gambol_result {
    /* For the side to move, which should not be in check. */
    int32_t centipawns;
    /* The same in Rebel's unit, 1/256 of a pawn. */
    int32_t in_256ths;
    /* The squares of the two enemy pieces that the side to move gains most by taking, the better first, or -1. */
    int32_t hanging[2];
    /* The same for the mover's own pieces. */
    int32_t threatened[2];
} gambol_result;

/* A function that can fail gives one of these. Later releases may add more. */
enum {
    GAMBOL_OK = 0,
    /* A pointer is null, or the side is neither 0 nor 1. */
    GAMBOL_BAD_ARGUMENT = 1,
    /* The board cannot be read, or no game could have it. */
    GAMBOL_BAD_BOARD = 2,
    /* The weights or the network cannot be read. */
    GAMBOL_BAD_WEIGHTS = 3,
    GAMBOL_BAD_MOVE = 4
};

/* Rebel with the built-in weights. No gambol_evaluate_ function allocates when it succeeds. */
gambol_evaluator *gambol_new(void);

/* The built-in network. It works from the difference to the last board, so it is fastest within one search. */
gambol_evaluator *gambol_new_neural(void);

/* Null is allowed. */
void gambol_free(gambol_evaluator *evaluator);

/* Makes it Rebel with the weights in the text of a weights file. If that fails, it stays as it was. */
int gambol_set_weights(gambol_evaluator *evaluator, const char *text);

/* Makes it the network in the bytes of a network file, which are copied. If that fails, it stays as it was. */
int gambol_set_network(gambol_evaluator *evaluator, const void *file, size_t length);

/* The cause of the evaluator's last failure. It is valid until the next call with that evaluator. */
const char *gambol_last_error(const gambol_evaluator *evaluator);

/* Rebel's board: a1 is cell 1, a2 is 2, b1 is 11, h8 is 78. Empty is 1; White's pawn, knight, bishop, rook, queen and
 * king are 2 to 7, and Black's 8 to 13. */
int gambol_evaluate_rebel(gambol_evaluator *evaluator, const uint8_t cells[79], int side_to_move,
                          gambol_result *result);

/* FEN letters from a1 to h8, with '.', ' ' or 0 for an empty square. */
int gambol_evaluate_array(gambol_evaluator *evaluator, const char squares[64], int side_to_move,
                          gambol_result *result);

/* TSCP's two arrays, which run from a8 to h1: the colour 6 is an empty square, and pieces are 0 (pawn) to 5 (king). */
int gambol_evaluate_tscp(gambol_evaluator *evaluator, const int32_t colors[64], const int32_t pieces[64],
                         int side_to_move, gambol_result *result);

/* Each side's pieces; both sides' pawns, knights, bishops, rooks, queens and kings; and the rooks that may castle. */
int gambol_evaluate_bitboards(gambol_evaluator *evaluator, const uint64_t colors[2], const uint64_t kinds[6],
                              uint64_t castling_rooks, int side_to_move, gambol_result *result);

/* A FEN or an EPD record. */
int gambol_evaluate_fen(gambol_evaluator *evaluator, const char *fen, gambol_result *result);

/* A position with the moves that led to it. Give each thread its own. */
typedef struct gambol_game gambol_game;

/* A move in coordinates, such as "e2e4" or "a7a8q". */
typedef char gambol_move[6];

typedef struct gambol_found {
    uint64_t nodes;
    /* For the side to move. */
    int32_t centipawns;
    /* The moves to mate, negative if the side to move is mated, or 0. */
    int32_t mate;
    uint32_t depth;
    /* Empty if there is no legal move. */
    gambol_move best_move;
} gambol_found;

/* A game at the starting position. */
gambol_game *gambol_game_new(void);

/* Null is allowed. */
void gambol_game_free(gambol_game *game);

/* The cause of the game's last failure, which left it as it was. It is valid until the next call with that game. */
const char *gambol_game_last_error(const gambol_game *game);

/* Starts again from a FEN. */
int gambol_game_set_fen(gambol_game *game, const char *fen);

/* The position. It is valid until the next call with that game. */
const char *gambol_game_fen(gambol_game *game);

/* 1 if the side to move is in check, otherwise 0. */
int gambol_game_is_check(const gambol_game *game);

/* Gives the number of legal moves, and writes as many of them as there is room for. */
size_t gambol_game_legal_moves(const gambol_game *game, gambol_move *moves, size_t room);

/* Plays a move in coordinates or SAN. */
int gambol_game_play(gambol_game *game, const char *move);

/* Takes the last move back. */
int gambol_game_undo(gambol_game *game);

/* Searches with the built-in network until the first limit is reached. 0 is no limit, but one must be given. */
int gambol_game_search(gambol_game *game, uint32_t depth, uint64_t nodes, uint32_t milliseconds, gambol_found *found);

#ifdef __cplusplus
}
#endif

#endif
