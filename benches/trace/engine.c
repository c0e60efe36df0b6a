// A plain 0x88 perft that prints its trace, as a yardstick for how fast a trace has to be checked.
//
// usage: engine OPTIONS DEPTH FEN [DEPTH FEN]...    OPTIONS may have `u` for undo lines and `k` for keys.

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// a8 is 0 and h1 is 0x77. A square holds a letter of the FEN, or 0.
typedef struct {
    char cells[128];
    int black, rights, skipped, clock, number, kings[2];
    uint64_t key;
} Board;

typedef struct {
    int from, to;
    char promotion;
} Move;

static const int LINES[8] = {-16, 16, -1, 1, -17, -15, 15, 17};
static const int JUMPS[8] = {-33, -31, -18, -14, 14, 18, 31, 33};
static const int CORNERS[4] = {0x77, 0x70, 0x07, 0x00}; // In the order of `KQkq`.
static uint64_t PIECE_TERMS[128][128], RIGHTS_TERMS[16], SKIPPED_TERMS[128], SIDE_TERM;
static int prints_undo, prints_keys;

static char of(int black, char kind) { return black ? kind : kind - 32; }
static int is_own(int black, char piece) { return piece && (piece >= 'a') == black; }

static void put(Board *board, int square, char piece) {
    board->key ^= PIECE_TERMS[(int)board->cells[square]][square] ^ PIECE_TERMS[(int)piece][square];
    board->cells[square] = piece;
    if ((piece | 32) == 'k') board->kings[piece == 'k'] = square;
}

static int is_attacked(const Board *board, int square, int by) {
    for (int way = 0; way < 8; way++) {
        int step = LINES[way], on = square + JUMPS[way], distance = 1;
        if (!(on & 0x88) && board->cells[on] == of(by, 'n')) return 1;
        for (on = square + step; !(on & 0x88) && !board->cells[on]; on += step) distance++;
        if (on & 0x88) continue;
        char piece = board->cells[on];
        if (piece == of(by, 'q') || piece == of(by, way < 4 ? 'r' : 'b')) return 1;
        int is_pawns = way >= 4 && (step < 0) == by && piece == of(by, 'p');
        if (distance == 1 && (is_pawns || piece == of(by, 'k'))) return 1;
    }
    return 0;
}

static Move *add_pawn_move(Move *end, int from, int to) {
    if (to >> 4 != 0 && to >> 4 != 7) *end++ = (Move){from, to, 0};
    else for (const char *kind = "qrbn"; *kind; kind++) *end++ = (Move){from, to, *kind};
    return end;
}

static Move *generate(const Board *board, Move *end) {
    const char *cells = board->cells;
    int us = board->black, ahead = us ? 16 : -16;
    for (int from = 0; from < 128; from++) {
        if (!is_own(us, cells[from])) continue;
        char kind = cells[from] | 32;
        if (kind == 'p') {
            int to = from + ahead;
            if (!cells[to]) end = add_pawn_move(end, from, to);
            if (from >> 4 == (us ? 1 : 6) && !cells[to] && !cells[to + ahead]) *end++ = (Move){from, to + ahead, 0};
            for (int beside = to - 1; beside <= to + 1; beside += 2)
                if (!(beside & 0x88) && (is_own(!us, cells[beside]) || (beside && beside == board->skipped)))
                    end = add_pawn_move(end, from, beside);
            continue;
        }
        for (int way = kind == 'b' ? 4 : 0; way < (kind == 'r' ? 4 : 8); way++) {
            int step = kind == 'n' ? JUMPS[way] : LINES[way];
            for (int to = from + step; !(to & 0x88) && !is_own(us, cells[to]); to += step) {
                *end++ = (Move){from, to, 0};
                if (cells[to] || kind == 'n' || kind == 'k') break;
            }
        }
    }
    for (int wing = 0, king = board->kings[us]; wing < 2; wing++) {
        int step = wing ? -1 : 1;
        if (!(board->rights >> (2 * us + wing) & 1) || cells[king + step] || cells[king + 2 * step]) continue;
        if ((wing && cells[king - 3]) || is_attacked(board, king, !us) || is_attacked(board, king + step, !us)) continue;
        *end++ = (Move){king, king + 2 * step, 0};
    }
    return end;
}

static void toggle_state(Board *board) {
    board->key ^= RIGHTS_TERMS[board->rights] ^ SKIPPED_TERMS[board->skipped] ^ (board->black ? SIDE_TERM : 0);
}

static void make(Board *board, Move move) {
    int us = board->black, distance = abs(move.to - move.from);
    char piece = board->cells[move.from], kind = piece | 32;
    toggle_state(board);
    board->clock = kind == 'p' || board->cells[move.to] ? 0 : board->clock + 1;
    if (kind == 'p' && move.to && move.to == board->skipped) put(board, move.to + (us ? -16 : 16), 0);
    put(board, move.from, 0);
    put(board, move.to, move.promotion ? of(us, move.promotion) : piece);
    if (kind == 'k' && distance == 2) {
        put(board, CORNERS[2 * us + (move.to < move.from)], 0);
        put(board, (move.from + move.to) / 2, of(us, 'r'));
    }
    for (int right = 0; right < 4; right++)
        if (move.from == CORNERS[right] || move.to == CORNERS[right] || (kind == 'k' && right / 2 == us))
            board->rights &= ~(1 << right);
    board->skipped = kind == 'p' && distance == 32 ? (move.from + move.to) / 2 : 0;
    board->number += us;
    board->black = !us;
    toggle_state(board);
}

static char *write_square(char *end, int square) {
    *end++ = 'a' + (square & 7);
    *end++ = '8' - (square >> 4);
    return end;
}

static void print(int ply, const char *event, const Board *board, const char *last) {
    char fen[100], *end = fen;
    for (int rank = 0; rank < 8; rank++) {
        int gap = 0;
        for (int file = 0; file < 8; file++) {
            char piece = board->cells[16 * rank + file];
            gap += !piece;
            if (gap && (piece || file == 7)) *end++ = '0' + gap, gap = 0;
            if (piece) *end++ = piece;
        }
        *end++ = rank < 7 ? '/' : ' ';
    }
    *end++ = board->black ? 'b' : 'w';
    *end++ = ' ';
    for (int right = 0; right < 4; right++)
        if (board->rights >> right & 1) *end++ = "KQkq"[right];
    if (!board->rights) *end++ = '-';
    *end++ = ' ';
    if (board->skipped) end = write_square(end, board->skipped);
    else *end++ = '-';
    *end = '\0';
    if (prints_keys)
        printf("trace %d %s %s %d %d key=%" PRIx64 "%s\n", ply, event, fen, board->clock, board->number, board->key, last);
    else printf("trace %d %s %s %d %d%s\n", ply, event, fen, board->clock, board->number, last);
}

static uint64_t perft(const Board *board, int depth, int ply) {
    if (depth == 0) return 1;
    Move moves[256], *end = generate(board, moves);
    uint64_t nodes = 0;
    for (Move *move = moves; move < end; move++) {
        Board next = *board;
        make(&next, *move);
        if (is_attacked(&next, next.kings[board->black], next.black)) continue;
        char text[6] = "";
        *write_square(write_square(text, move->from), move->to) = move->promotion;
        print(ply + 1, text, &next, "");
        nodes += perft(&next, depth - 1, ply + 1);
        if (prints_undo) print(ply, "undo", board, "");
    }
    return nodes;
}

// Only for the FENs of the benchmark, which have no en-passant square.
static Board read_fen(const char *fen) {
    Board board = {.number = 1};
    for (int square = 0; *fen != ' '; fen++) {
        if (isalpha(*fen)) put(&board, square, *fen);
        square += *fen == '/' ? 8 : isdigit(*fen) ? *fen - '0' : 1;
    }
    board.black = fen[1] == 'b';
    for (int right = 0; right < 4; right++) board.rights |= (strchr(fen, "KQkq"[right]) != NULL) << right;
    toggle_state(&board);
    return board;
}

static uint64_t random_term(void) {
    uint64_t term = 0;
    for (int part = 0; part < 8; part++) term = term << 8 | (uint64_t)(rand() >> 4 & 255);
    return term;
}

int main(int count, char **words) {
    if (count < 4) return EXIT_FAILURE;
    prints_undo = strchr(words[1], 'u') != NULL;
    prints_keys = strchr(words[1], 'k') != NULL;
    SIDE_TERM = random_term();
    for (int at = 1; at < 128; at++) {
        RIGHTS_TERMS[at % 16] = random_term();
        SKIPPED_TERMS[at] = random_term();
        for (int square = 0; square < 128; square++) PIECE_TERMS[at][square] = random_term();
    }
    for (int at = 2; at + 1 < count; at += 2) {
        Board board = read_fen(words[at + 1]);
        char last[24];
        snprintf(last, sizeof last, " depth=%d", atoi(words[at]));
        print(0, "root", &board, last);
        printf("Nodes searched: %" PRIu64 "\n", perft(&board, atoi(words[at]), 0));
    }
    return EXIT_SUCCESS;
}
