/* Gambol's chess evaluators, board and search. `pkg-config --cflags --libs gambol` gives the flags.
 * SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * Squares run from a1 = 0 along the ranks to h8 = 63. Sides are 0 for White and 1 for Black.
 *
 * Scores are for the side to move, in centipawns: a pawn is about 100. An evaluator's score never lies beyond 20,000
 * either way. The network stays below 3,000, except that a bare king that can be mated by force scores beyond that.
 * A search's score is beyond 28,000 if tables prove a win or a loss, and beyond 30,000 for a mate.
 *
 * Threads: there is no global state. An object may pass from thread to thread, but serves one at a time. Calls that take
 * it as `const` may overlap with each other. Any thread may use a gambol_handle at any time.
 *
 * Failures: no input makes a function crash, so long as each pointer is null or leads to what is asked for. A failure
 * leaves the object as it was. No Rust panic reaches the caller: it gives GAMBOL_INTERNAL_ERROR, or else null or 0.
 * Lack of memory ends the program, except for the hash table. */

#ifndef GAMBOL_H
#define GAMBOL_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A function that can fail gives one of these. Later releases may add more. */
enum {
    GAMBOL_OK = 0,
    /* A pointer is null, or a number is out of range. */
    GAMBOL_BAD_ARGUMENT = 1,
    /* The board cannot be read, or no game could have it. */
    GAMBOL_BAD_BOARD = 2,
    /* The weights or the network cannot be read. */
    GAMBOL_BAD_WEIGHTS = 3,
    GAMBOL_BAD_MOVE = 4,
    /* A folder cannot be read, or there is no usable endgame table. */
    GAMBOL_BAD_TABLES = 5,
    /* The system refuses the memory or the threads. */
    GAMBOL_NO_RESOURCES = 6,
    /* A fault in Gambol itself. Free the object. */
    GAMBOL_INTERNAL_ERROR = 7
};

/* ---- Evaluators ---- */

/* Rebel or a network, with what it remembers of earlier boards. Give each thread its own. */
typedef struct gambol_evaluator gambol_evaluator;

/* Rebel, the hand-crafted evaluator, with the built-in weights. */
gambol_evaluator *gambol_new(void);

/* The built-in network. All such evaluators share its one copy. */
gambol_evaluator *gambol_new_neural(void);

/* An evaluator that gives the same scores, for another thread. A network is shared and not copied, and lasts until the
 * last of its evaluators is freed. Null gives null. */
gambol_evaluator *gambol_clone(const gambol_evaluator *evaluator);

/* Null is allowed. */
void gambol_free(gambol_evaluator *evaluator);

/* Makes it Rebel with the weights in the text of a weights file. */
int gambol_set_weights(gambol_evaluator *evaluator, const char *text);

/* Makes it the network in the bytes of a network file, which are copied. */
int gambol_set_network(gambol_evaluator *evaluator, const void *file, size_t length);

/* Makes it the network in a file. */
int gambol_load_network(gambol_evaluator *evaluator, const char *path);

/* The cause of the evaluator's last failure. It is valid until the next call with that evaluator. */
const char *gambol_last_error(const gambol_evaluator *evaluator);

/* ---- The score alone, for a search ----
 *
 * Ask about boards in any order: the network works from the most similar of the last few. Nothing is allocated.
 *
 * A board in which the waiting side is in check is scored like any other. Any other board that no game could have
 * scores 0, as does a bad argument, and gambol_last_error then has the cause. So does a board on which a king has been
 * taken. Rebel assumes that neither side may castle. */

/* White's and Black's pieces, and both sides' pawns, knights, bishops, rooks, queens and kings. */
int32_t gambol_score_bitboards(gambol_evaluator *evaluator, const uint64_t colors[2], const uint64_t kinds[6],
                               int side_to_move);

/* FEN letters from a1 to h8, with '.', ' ' or 0 for an empty square. */
int32_t gambol_score_array(gambol_evaluator *evaluator, const char squares[64], int side_to_move);

/* ---- The score with the hanging pieces ----
 *
 * These cost more, and refuse every board that no game could have. Nothing is allocated when they succeed. */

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

/* Rebel's board: a1 is cell 1, a2 is 2, b1 is 11, h8 is 78. Empty is 1; White's pawn, knight, bishop, rook, queen and
 * king are 2 to 7, and Black's 8 to 13. */
int gambol_evaluate_rebel(gambol_evaluator *evaluator, const uint8_t cells[79], int side_to_move,
                          gambol_result *result);

/* The array of gambol_score_array. */
int gambol_evaluate_array(gambol_evaluator *evaluator, const char squares[64], int side_to_move,
                          gambol_result *result);

/* TSCP's two arrays, which run from a8 to h1: the colour 6 is an empty square, and pieces are 0 (pawn) to 5 (king). */
int gambol_evaluate_tscp(gambol_evaluator *evaluator, const int32_t colors[64], const int32_t pieces[64],
                         int side_to_move, gambol_result *result);

/* The bitboards of gambol_score_bitboards, and the rooks that may castle. */
int gambol_evaluate_bitboards(gambol_evaluator *evaluator, const uint64_t colors[2], const uint64_t kinds[6],
                              uint64_t castling_rooks, int side_to_move, gambol_result *result);

/* A FEN or an EPD record. */
int gambol_evaluate_fen(gambol_evaluator *evaluator, const char *fen, gambol_result *result);

/* ---- Games ---- */

/* A position with the moves that led to it. */
typedef struct gambol_game gambol_game;

/* A move in coordinates, such as "e2e4" or "a7a8q". */
typedef char gambol_move[6];

/* A move in standard algebraic notation, such as "Nf3" or "exd8=Q#". */
typedef char gambol_san[8];

enum {
    GAMBOL_IN_PROGRESS = 0,
    GAMBOL_CHECKMATE = 1,
    GAMBOL_STALEMATE = 2,
    GAMBOL_INSUFFICIENT_MATERIAL = 3,
    GAMBOL_FIVEFOLD_REPETITION = 4,
    GAMBOL_SEVENTY_FIVE_MOVES = 5,
    /* These two end a game only if the draw is claimed. */
    GAMBOL_THREEFOLD_REPETITION = 6,
    GAMBOL_FIFTY_MOVES = 7
};

typedef struct gambol_outcome {
    /* One of the above. */
    int reason;
    /* The side that has won, or -1. */
    int winner;
} gambol_outcome;

/* A game at the starting position. */
gambol_game *gambol_game_new(void);

/* Null is allowed. */
void gambol_game_free(gambol_game *game);

/* The cause of the game's last failure. It is valid until the next call with that game. */
const char *gambol_game_last_error(const gambol_game *game);

/* Starts again from a FEN. */
int gambol_game_set_fen(gambol_game *game, const char *fen);

/* The position. It is valid until the next call with that game. */
const char *gambol_game_fen(gambol_game *game);

int gambol_game_side_to_move(const gambol_game *game);

/* 1 if the side to move is in check, otherwise 0. */
int gambol_game_is_check(const gambol_game *game);

/* The position's key, as Polyglot books have it. It is the same in every release. */
uint64_t gambol_game_key(const gambol_game *game);

/* How the game has ended. Unless `claim_draw` is 0, a draw that can be claimed counts too. */
gambol_outcome gambol_game_outcome(const gambol_game *game, int claim_draw);

/* Gives the number of legal moves, and writes as many of them as there is room for. */
size_t gambol_game_legal_moves(const gambol_game *game, gambol_move *moves, size_t room);

/* Writes a legal move, given in coordinates or SAN, in SAN. */
int gambol_game_san(gambol_game *game, const char *move, gambol_san *san);

/* Plays a move in coordinates or SAN. */
int gambol_game_play(gambol_game *game, const char *move);

/* Takes the last move back. */
int gambol_game_undo(gambol_game *game);

/* ---- Searching ----
 *
 * The calling thread takes part in a search, and needs about 1 MB of stack. */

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

/* The short way: one thread searches with the built-in network until the first limit is reached. 0 is no limit, but one
 * must be given. */
int gambol_game_search(gambol_game *game, uint32_t depth, uint64_t nodes, uint32_t milliseconds, gambol_found *found);

/* A search, with the hash table and histories that it keeps from move to move. */
typedef struct gambol_searcher gambol_searcher;

/* A search ends at the first limit that it meets. Start from all zeros, which are no limits, and set at least one.
 * A negative time means that none is left. */
typedef struct gambol_limits {
    uint64_t nodes;
    /* The milliseconds for this move. */
    int64_t move_ms;
    /* The mover's clock, of which the search chooses how much to spend. If it has run down to 0, give -1. */
    int64_t clock_ms;
    int64_t increment_ms;
    /* What each move loses outside the search, in the interface or on the network. It is no limit by itself. */
    int64_t overhead_ms;
    /* The moves until the clock is refilled, or 0 for never. */
    uint32_t moves_to_go;
    uint32_t depth;
    /* Ends on finding a mate in at most so many moves. */
    uint32_t mate;
    /* How many moves get a line of their own; 0 means 1. It is no limit by itself. */
    uint32_t lines;
    /* Unless 0, the limits are ignored, and the search runs until a handle stops it or it can go no deeper. */
    int infinite;
} gambol_limits;

enum { GAMBOL_EXACT = 0, GAMBOL_AT_LEAST = 1, GAMBOL_AT_MOST = 2 };

/* The best play after one move. */
typedef struct gambol_line {
    /* At least one. */
    const gambol_move *moves;
    size_t length;
    int32_t centipawns;
    /* The moves to mate, negative if the side to move is mated, or 0. */
    int32_t mate;
    /* Whether the score is exact: one of the above. */
    int bound;
    uint32_t depth;
    uint32_t selective_depth;
} gambol_line;

typedef struct gambol_report {
    /* The best first. There is none if there is no legal move. */
    const gambol_line *lines;
    size_t line_count;
    uint64_t nodes;
    uint64_t tablebase_hits;
    int64_t elapsed_ms;
    /* These three are the best line's. */
    int32_t centipawns;
    int32_t mate;
    uint32_t depth;
    /* How much of the hash table this search has written, in thousandths. */
    uint32_t hash_per_mille;
    /* Empty if there is no legal move. */
    gambol_move best_move;
} gambol_report;

/* Hears of each iteration, on the thread that called gambol_search. The report is valid until it returns. It must not
 * use the searcher, and must not leave by an exception or by longjmp. */
typedef void (*gambol_observer)(const gambol_report *report, void *context);

/* Reaches a search from any thread. Make a new one for each search: a new handle keeps a stop that comes before its
 * search has begun, and a used one forgets it. */
typedef struct gambol_handle gambol_handle;

gambol_handle *gambol_handle_new(void);

/* Null is allowed. Its search must have returned. */
void gambol_handle_free(gambol_handle *handle);

/* Ends the search as soon as it has a move. */
void gambol_handle_stop(const gambol_handle *handle);

/* Gives the search new limits, counted from now. To ponder, search infinitely and call this when the guess is played.
 * It fails if a pointer is null or there is no limit. */
int gambol_handle_set_limits(const gambol_handle *handle, const gambol_limits *limits);

/* A searcher with a clone of the evaluator, one thread and a hash table of 16 MB. Null gives null. */
gambol_searcher *gambol_searcher_new(const gambol_evaluator *evaluator);

/* Null is allowed. */
void gambol_searcher_free(gambol_searcher *searcher);

/* The cause of the searcher's last failure. It is valid until the next call with that searcher. */
const char *gambol_searcher_last_error(const gambol_searcher *searcher);

/* From 1 to 256, the caller's included. */
int gambol_searcher_set_threads(gambol_searcher *searcher, size_t threads);

int gambol_searcher_set_hash_size(gambol_searcher *searcher, size_t megabytes);

/* Uses the Syzygy tables in some folders, which are separated as in PATH. Null or "" takes the tables away. */
int gambol_searcher_set_tables(gambol_searcher *searcher, const char *folders);

/* Forgets all earlier searches, as for a new game. */
int gambol_searcher_clear(gambol_searcher *searcher);

/* The next message about what went wrong without making a call fail, such as one damaged table among good ones. Null if
 * there is none. It is valid until the next call with that searcher. */
const char *gambol_searcher_take_fault(gambol_searcher *searcher);

/* Searches a copy of the game, and returns when the search has ended. The handle and the observer may be null. The
 * report's lines are valid until the searcher searches again or is freed. */
int gambol_search(gambol_searcher *searcher, const gambol_game *game, const gambol_limits *limits,
                  const gambol_handle *handle, gambol_observer observer, void *context, gambol_report *report);

#ifdef __cplusplus
}
#endif

#endif
