/* Gambol's chess evaluator. Link libgambol_c.a or the shared library. SPDX-License-Identifier: MIT OR Apache-2.0 */

#ifndef GAMBOL_H
#define GAMBOL_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Squares run from a1 = 0 along the ranks to h8 = 63. Sides are 0 for White and 1 for Black. */

/* An evaluator with its weights and pawn cache. Give each thread its own. */
typedef struct gambol_evaluator gambol_evaluator;

typedef struct gambol_result {
    /* For the side to move, which should not be in check. */
    int32_t centipawns;
    /* The same in Rebel's unit, 1/256 of a pawn. */
    int32_t in_256ths;
    /* The squares of the two enemy men that the side to move gains most by taking, the better first, or -1. */
    int32_t hanging[2];
    /* The same for the mover's own men. */
    int32_t threatened[2];
} gambol_result;

/* Every gambol_evaluate_ function gives one of these. Later releases may add more. */
enum {
    GAMBOL_OK = 0,
    /* A pointer is null, or the side is neither 0 nor 1. */
    GAMBOL_BAD_ARGUMENT = 1,
    /* The board cannot be read, or no game could have it. */
    GAMBOL_BAD_BOARD = 2,
    GAMBOL_BAD_WEIGHTS = 3
};

/* An evaluator with the built-in weights. Of all these functions, only this and gambol_set_weights allocate when they
 * succeed. */
gambol_evaluator *gambol_new(void);

/* Null is allowed. */
void gambol_free(gambol_evaluator *evaluator);

/* Takes weights from the text of a weights file. If that fails, the old ones stay. */
int gambol_set_weights(gambol_evaluator *evaluator, const char *text);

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

/* Each side's men; both sides' pawns, knights, bishops, rooks, queens and kings; and the rooks that may castle. */
int gambol_evaluate_bitboards(gambol_evaluator *evaluator, const uint64_t colors[2], const uint64_t kinds[6],
                              uint64_t castling_rooks, int side_to_move, gambol_result *result);

/* A FEN or an EPD record. */
int gambol_evaluate_fen(gambol_evaluator *evaluator, const char *fen, gambol_result *result);

#ifdef __cplusplus
}
#endif

#endif
