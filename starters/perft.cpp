// perft.cpp: lets perftwise talk to your move generator. Complete the five FILL INs.
//
// Build: g++ -std=c++17 -O2 perft.cpp -o perft
// Check: perftwise debug --engine "./perft"
//
// If you have no generator yet, fill in 1 to 4 for the knights alone, and run this
// for the next step: perftwise course --engine "./perft"
//
// With OPTIONAL 6 filled in, this checks the position after every move:
// perftwise trace --engine "./perft"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

const std::string START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

[[noreturn]] void stop(const char* message) {
    std::cerr << "perft.cpp: " << message << '\n';
    std::exit(EXIT_FAILURE);
}

// FILL IN 1: your types. If you have them already, include them under these names.
struct Position {
    // The pieces, the side to move, the castling rights and the en-passant square.
};

struct Move {
    // The two squares, and the piece that a pawn promotes to.
};

// FILL IN 2: the position that a FEN describes. START shows the six fields.
Position read_fen([[maybe_unused]] const std::string& fen) {
    stop("fill in read_fen");
}

// FILL IN 3: every legal move. Leave out those that leave the mover's king in check.
std::vector<Move> legal_moves([[maybe_unused]] const Position& position) {
    stop("fill in legal_moves");
}

// FILL IN 4: the move as UCI text: e2e4, e1g1 for castling, e7e8q for a promotion.
std::string move_text([[maybe_unused]] Move move) {
    stop("fill in move_text");
}

// FILL IN 5: the position after the move. `position` is a copy, so change it and return it.
Position make_move([[maybe_unused]] Position position, [[maybe_unused]] Move move) {
    stop("fill in make_move");
}

// OPTIONAL 6: the position as a FEN, for `perftwise trace`. The two counters may be
// left out. You may append fields, such as " key=HEX" for your hash key or " check=1".
std::string write_fen([[maybe_unused]] const Position& position) {
    stop("fill in write_fen");
}

// OPTIONAL 7: make and unmake. As they stand, these two work on copies.
// If your engine changes one position in place, delete make_move and write:
//   as Undo:       what your unmake needs, such as the captured piece (int, if nothing)
//   in do_move:    return your_make(position, move);
//   in undo_move:  your_unmake(position, move, undo);
using Undo = Position;

Undo do_move(Position& position, Move move) {
    return std::exchange(position, make_move(position, move));
}

void undo_move(Position& position, [[maybe_unused]] Move move, Undo& undo) {
    position = std::move(undo);
}

// The rest is complete.

// `perftwise trace` sets this variable.
const bool TRACING = std::getenv("PERFTWISE_TRACE") && *std::getenv("PERFTWISE_TRACE");

void trace(int ply, const std::string& step, const std::string& fen) {
    std::cout << "trace " << ply << ' ' << step << ' ' << fen << '\n';
}

std::uint64_t descend(Position& position, Move move, int depth, int ply);

std::uint64_t perft(Position& position, int depth, int ply) {
    if (depth == 0) return 1;
    const auto moves = legal_moves(position);
    if (depth == 1 && !TRACING) return moves.size(); // Each counts 1, so none need be made.
    std::uint64_t nodes = 0;
    for (Move move : moves) nodes += descend(position, move, depth, ply);
    return nodes;
}

// Makes the move, counts the nodes below it, and takes it back.
std::uint64_t descend(Position& position, Move move, int depth, int ply) {
    Undo undo = do_move(position, move);
    if (TRACING) trace(ply + 1, move_text(move), write_fen(position));
    const auto nodes = perft(position, depth - 1, ply + 1);
    undo_move(position, move, undo);
    if (TRACING) trace(ply, "undo", write_fen(position));
    return nodes;
}

// Prints each move's count, so that perftwise can follow the wrong one.
void divide(Position& position, int depth) {
    if (TRACING) trace(0, "root", write_fen(position) + " depth=" + std::to_string(depth));
    std::uint64_t total = depth == 0 ? 1 : 0;
    if (depth > 0) {
        for (Move move : legal_moves(position)) {
            const auto nodes = depth == 1 && !TRACING ? 1 : descend(position, move, depth, 0);
            std::cout << move_text(move) << ": " << nodes << '\n';
            total += nodes;
        }
    }
    std::cout << "\nNodes searched: " << total << '\n';
}

// Reads on after `position startpos` or `position fen`: the FEN, and any `moves`.
Position set_up(std::istream& words) {
    std::string fen, word;
    while (words >> word && word != "moves") fen += (fen.empty() ? "" : " ") + word;
    Position position = read_fen(fen.empty() ? START : fen);
    while (words >> word) {
        const auto moves = legal_moves(position);
        const auto found = std::find_if(moves.begin(), moves.end(),
                                        [&](Move move) { return move_text(move) == word; });
        if (found == moves.end()) {
            std::cout << "info string " << word << " is not among the legal moves\n";
            break;
        }
        do_move(position, *found);
    }
    return position;
}

int main() {
    Position position = read_fen(START);
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream words(line);
        std::string command, kind;
        words >> command >> kind;
        if (command == "uci") {
            std::cout << "id name My C++ generator\nuciok\n";
        } else if (command == "isready") {
            std::cout << "readyok\n";
        } else if (command == "ucinewgame") {
            position = read_fen(START);
        } else if (command == "position" && (kind == "startpos" || kind == "fen")) {
            position = set_up(words);
        } else if (command == "go" && kind == "perft") {
            if (int depth = 0; words >> depth && depth >= 0) divide(position, depth);
        } else if (command == "quit") {
            break;
        }
        std::cout.flush(); // Or the answer waits in a buffer, and perftwise with it.
    }
}
