/* A small alpha-beta search on Rebel's board that takes its scores from Gambol. It knows no castling, en passant or
 * promotion, and finds illegal moves by the evaluator's refusal. It exits with 1 if an answer is not as expected. */

#include <stdio.h>
#include <string.h>

#include "gambol.h"

enum { BORDER, EMPTY, PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING, BLACK_OFFSET = 6, LOST = -30000 };

/* Rebel's cells, with room around them for a knight's jump. */
static uint8_t storage[128], *const board = storage + 24;
static gambol_evaluator *evaluator;
static int best_from, best_to;

static const int STEPS[] = {1, -1, 10, -10, 9, -9, 11, -11, 8, -8, 12, -12, 19, -19, 21, -21};
static const int FIRST_STEP[] = {[KNIGHT] = 8, [BISHOP] = 4, [ROOK] = 0, [QUEEN] = 0, [KING] = 0};
static const int LAST_STEP[] = {[KNIGHT] = 15, [BISHOP] = 7, [ROOK] = 3, [QUEEN] = 7, [KING] = 7};

static int belongs(int code, int side) { return code >= PAWN && (code > KING) == side; }

static int list_targets(int from, int side, int *targets) {
    int kind = board[from] - side * BLACK_OFFSET, count = 0;
    if (kind == PAWN) {
        int ahead = side ? from - 1 : from + 1;
        if (board[ahead] == EMPTY) targets[count++] = ahead;
        if (belongs(board[ahead - 10], !side)) targets[count++] = ahead - 10;
        if (belongs(board[ahead + 10], !side)) targets[count++] = ahead + 10;
        return count;
    }
    for (int step = FIRST_STEP[kind]; step <= LAST_STEP[kind]; step++) {
        for (int to = from + STEPS[step]; board[to] != BORDER && !belongs(board[to], side); to += STEPS[step]) {
            targets[count++] = to;
            if (board[to] != EMPTY || kind == KNIGHT || kind == KING) break;
        }
    }
    return count;
}

static int search(int side, int depth, int ply, int alpha, int beta) {
    gambol_result result;
    if (gambol_evaluate_rebel(evaluator, board, side, &result) != GAMBOL_OK) return -LOST;
    if (depth <= 0 && result.centipawns > alpha) alpha = result.centipawns;
    /* Past the horizon, only the piece that hangs worst is taken. */
    int prize = result.hanging[0] < 0 ? 0 : 10 * (result.hanging[0] % 8) + result.hanging[0] / 8 + 1;
    for (int from = 1; from <= 78 && alpha < beta; from++) {
        int targets[32], count = belongs(board[from], side) ? list_targets(from, side, targets) : 0;
        for (int i = 0; i < count && alpha < beta; i++) {
            int to = targets[i], taken = board[to];
            if (depth <= 0 && to != prize) continue;
            board[to] = board[from], board[from] = EMPTY;
            int value = -search(!side, depth - 1, ply + 1, -beta, -alpha);
            board[from] = board[to], board[to] = (uint8_t)taken;
            if (value > alpha) {
                alpha = value;
                if (ply == 0) best_from = from, best_to = to;
            }
        }
    }
    return alpha;
}

static int check(int holds, const char *what) {
    if (!holds) printf("wrong: %s (%s)\n", what, gambol_last_error(evaluator));
    return !holds;
}

int main(void) {
    /* From a1 to h8: the knight can fork king and rook. */
    const char *squares = "....K..."  "PPP....."  "........"  "........"  "...N...."  "........"  "pp...ppp"  "r...k...";
    const char *letters = ".PNBRQKpnbrqk";
    int32_t colors[64], pieces[64];
    uint64_t by_color[2] = {0}, by_kind[6] = {0};
    for (int square = 0; square < 64; square++) {
        int number = (int)(strchr(letters, squares[square]) - letters);
        board[10 * (square % 8) + square / 8 + 1] = (uint8_t)(EMPTY + number);
        colors[square ^ 56] = number ? (number - 1) / 6 : 6;
        pieces[square ^ 56] = number ? (number - 1) % 6 : 6;
        if (number) by_color[(number - 1) / 6] |= 1ULL << square, by_kind[(number - 1) % 6] |= 1ULL << square;
    }

    evaluator = gambol_new();
    int value = search(0, 4, 0, LOST, -LOST);
    printf("%c%d%c%d %d\n", 'a' + best_from / 10, best_from % 10, 'a' + best_to / 10, best_to % 10, value);
    int faults = check(best_from == 35 && best_to == 27, "the search plays Nc7+");

    gambol_result ways[5];
    faults += check(gambol_evaluate_rebel(evaluator, board, 0, &ways[0]) == GAMBOL_OK, "Rebel's board");
    faults += check(gambol_evaluate_array(evaluator, squares, 0, &ways[1]) == GAMBOL_OK, "the array");
    faults += check(gambol_evaluate_tscp(evaluator, colors, pieces, 0, &ways[2]) == GAMBOL_OK, "TSCP's arrays");
    faults += check(gambol_evaluate_bitboards(evaluator, by_color, by_kind, 0, 0, &ways[3]) == GAMBOL_OK, "bitboards");
    faults += check(gambol_evaluate_fen(evaluator, "r3k3/pp3ppp/8/3N4/8/8/PPP5/4K3 w", &ways[4]) == GAMBOL_OK, "FEN");
    for (int way = 1; way < 5; way++) faults += check(!memcmp(&ways[0], &ways[way], sizeof ways[0]), "all ways agree");

    faults += check(gambol_evaluate_fen(evaluator, "8/8/8/8/8/8/8/K7 w", ways) == GAMBOL_BAD_BOARD, "a lone king");
    faults += check(!strcmp(gambol_last_error(evaluator), "Black has no king"), "its cause");
    faults += check(gambol_evaluate_fen(evaluator, NULL, ways) == GAMBOL_BAD_ARGUMENT, "a null text");
    faults += check(gambol_evaluate_array(evaluator, squares, 2, ways) == GAMBOL_BAD_ARGUMENT, "a third side");
    faults += check(gambol_set_weights(evaluator, "gambol-weights 1\nrook = 1") == GAMBOL_BAD_WEIGHTS, "bad weights");
    faults += check(gambol_set_weights(evaluator, "gambol-weights 1\nrook = 0,0") == GAMBOL_OK, "good weights");
    gambol_evaluate_array(evaluator, squares, 0, ways);
    faults += check(ways[0].centipawns > ways[1].centipawns, "Black's rook is worth less with them");
    gambol_free(evaluator);
    return faults > 0;
}
