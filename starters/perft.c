// perft.c: lets perftwise talk to your move generator. Complete the five FILL INs.
//
// Build: gcc -std=c11 -O2 perft.c -o perft
// Check: perftwise debug --engine "./perft"
//
// If you have no generator yet, fill in 1 to 4 for the knights alone, and run this
// for the next step: perftwise course --engine "./perft"
//
// With OPTIONAL 6 filled in, this checks the position after every move:
// perftwise trace --engine "./perft"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define START "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
#define MAX_MOVES 512 // A game stays below 256, but a composed position may not.
#define MAX_FEN 8192  // With room for fields after the FEN.

static _Noreturn void stop(const char *message) {
    fprintf(stderr, "perft.c: %s\n", message);
    exit(EXIT_FAILURE);
}

// FILL IN 1: your types. If you have them already, include them under these names.
typedef struct {
    int todo; // The pieces, the side to move, the castling rights and the en-passant square.
} Position;

typedef struct {
    int todo; // The two squares, and the piece that a pawn promotes to.
} Move;

// FILL IN 2: the position that a FEN describes. START shows the six fields.
static Position read_fen(const char *fen) {
    (void)fen, stop("fill in read_fen");
}

// FILL IN 3: store every legal move, and return how many there are.
// Leave out those that leave the mover's king in check.
static int legal_moves(const Position *position, Move moves[MAX_MOVES]) {
    (void)position, (void)moves, stop("fill in legal_moves");
}

// FILL IN 4: store the move as UCI text: e2e4, e1g1 for castling, e7e8q for a promotion.
static void move_text(Move move, char text[6]) {
    (void)move, (void)text, stop("fill in move_text");
}

// FILL IN 5: the position after the move. `position` is a copy, so change it and return it.
static Position make_move(Position position, Move move) {
    (void)position, (void)move, stop("fill in make_move");
}

// OPTIONAL 6: store the position as a FEN, for `perftwise trace`. The two counters may be
// left out. You may append fields, such as " key=HEX" for your hash key or " check=1".
static void write_fen(const Position *position, char fen[MAX_FEN]) {
    (void)position, (void)fen, stop("fill in write_fen");
}

// OPTIONAL 7: make and unmake. As they stand, these two work on copies.
// If your engine changes one position in place, delete make_move and write:
//   as Undo:       what your unmake needs, such as the captured piece (int, if nothing)
//   in do_move:    return your_make(position, move);
//   in undo_move:  your_unmake(position, move, undo);
typedef Position Undo;

static Undo do_move(Position *position, Move move) {
    Undo before = *position;
    *position = make_move(before, move);
    return before;
}

static void undo_move(Position *position, Move move, Undo undo) {
    (void)move, *position = undo;
}

// The rest is complete.

static int tracing; // Whether PERFTWISE_TRACE is set, as it is by `perftwise trace`.

static const char *fen_of(const Position *position) {
    static char fen[MAX_FEN];
    memset(fen, 0, sizeof fen);
    write_fen(position, fen);
    return fen;
}

static long long descend(Position *position, Move move, int depth, int ply);

static long long perft(Position *position, int depth, int ply) {
    if (depth == 0) return 1;
    Move moves[MAX_MOVES];
    int count = legal_moves(position, moves);
    if (depth == 1 && !tracing) return count; // Each counts 1, so none need be made.
    long long nodes = 0;
    for (int i = 0; i < count; i++) nodes += descend(position, moves[i], depth, ply);
    return nodes;
}

// Makes the move, counts the nodes below it, and takes it back.
static long long descend(Position *position, Move move, int depth, int ply) {
    Undo undo = do_move(position, move);
    if (tracing) {
        char text[6] = "";
        move_text(move, text);
        printf("trace %d %s %s\n", ply + 1, text, fen_of(position));
    }
    long long nodes = perft(position, depth - 1, ply + 1);
    undo_move(position, move, undo);
    if (tracing) printf("trace %d undo %s\n", ply, fen_of(position));
    return nodes;
}

// Prints each move's count, so that perftwise can follow the wrong one.
static void divide(Position *position, int depth) {
    if (tracing) printf("trace 0 root %s depth=%d\n", fen_of(position), depth);
    Move moves[MAX_MOVES];
    int count = depth == 0 ? 0 : legal_moves(position, moves);
    long long total = depth == 0 ? 1 : 0;
    for (int i = 0; i < count; i++) {
        long long nodes = depth == 1 && !tracing ? 1 : descend(position, moves[i], depth, 0);
        char text[6] = "";
        move_text(moves[i], text);
        printf("%s: %lld\n", text, nodes);
        total += nodes;
    }
    printf("\nNodes searched: %lld\n", total);
}

// Reads the next word of the line, which is empty at its end. The input is taken a word
// at a time, so that no list of moves is too long.
static char word[128];
static int next_word(void) {
    int length = 0, c = getchar();
    while (c != '\n' && isspace(c)) c = getchar();
    for (; c != EOF && !isspace(c); c = getchar())
        if (length < (int)sizeof word - 1) word[length++] = (char)c;
    ungetc(c, stdin);
    word[length] = '\0';
    return length > 0;
}

static int word_is(const char *text) { return strcmp(word, text) == 0; }

// Reads on after `position startpos` or `position fen`: the FEN, and any `moves`.
static Position set_up(void) {
    char fen[6 * sizeof word] = "";
    for (int field = 0; next_word() && !word_is("moves"); field++)
        if (field < 6) strcat(strcat(fen, field > 0 ? " " : ""), word);
    Position position = read_fen(fen[0] ? fen : START);
    while (next_word()) {
        Move moves[MAX_MOVES];
        int count = legal_moves(&position, moves), i = 0;
        for (; i < count; i++) {
            char text[6] = "";
            move_text(moves[i], text);
            if (word_is(text)) break;
        }
        if (i == count) {
            printf("info string %s is not among the legal moves\n", word);
            break;
        }
        do_move(&position, moves[i]);
    }
    return position;
}

int main(void) {
    tracing = getenv("PERFTWISE_TRACE") && *getenv("PERFTWISE_TRACE");
    Position position = read_fen(START);
    do {
        next_word();
        if (word_is("uci")) {
            puts("id name My C generator\nuciok");
        } else if (word_is("isready")) {
            puts("readyok");
        } else if (word_is("ucinewgame")) {
            position = read_fen(START);
        } else if (word_is("position")) {
            if (next_word() && (word_is("startpos") || word_is("fen"))) position = set_up();
        } else if (word_is("go")) {
            if (next_word() && word_is("perft") && next_word() && !word[strspn(word, "0123456789")])
                divide(&position, atoi(word));
        } else if (word_is("quit")) {
            break;
        }
        fflush(stdout); // Or the answer waits in a buffer, and perftwise with it.
        while (next_word()) continue; // Skips to the end of the line.
    } while (getchar() != EOF);
    return 0;
}
