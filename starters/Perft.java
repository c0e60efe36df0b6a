// Perft.java: lets perftwise talk to your move generator. Complete the five FILL INs.
//
// Build: javac Perft.java
// Check: perftwise debug --engine "java -cp . Perft"
//
// If you have no generator yet, fill in 1 to 4 for the knights alone, and run this
// for the next step: perftwise course --engine "java -cp . Perft"
//
// With OPTIONAL 6 filled in, this checks the position after every move:
// perftwise trace --engine "java -cp . Perft"

import java.util.List;
import java.util.Scanner;

public class Perft {
    static final String START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

    // FILL IN 1: your types. If you have them already, delete these and use yours.
    static class Position {
        // The pieces, the side to move, the castling rights and the en-passant square.
    }

    static class Move {
        // The two squares, and the piece that a pawn promotes to.
    }

    // FILL IN 2: the position that a FEN describes. START shows the six fields.
    static Position readFen(String fen) {
        throw new UnsupportedOperationException("fill in readFen");
    }

    // FILL IN 3: every legal move. Leave out those that leave the mover's king in check.
    static List<Move> legalMoves(Position position) {
        throw new UnsupportedOperationException("fill in legalMoves");
    }

    // FILL IN 4: the move as UCI text: e2e4, e1g1 for castling, e7e8q for a promotion.
    static String moveText(Move move) {
        throw new UnsupportedOperationException("fill in moveText");
    }

    // FILL IN 5: the position after the move. Change a copy, with arrays of its own,
    // because the other moves still need the original.
    static Position makeMove(Position position, Move move) {
        throw new UnsupportedOperationException("fill in makeMove");
    }

    // OPTIONAL 6: the position as a FEN, for `perftwise trace`. The two counters may be
    // left out. You may append fields, such as " key=HEX" for your hash key or " check=1".
    static String writeFen(Position position) {
        throw new UnsupportedOperationException("fill in writeFen");
    }

    // OPTIONAL 7: make and unmake. As they stand, these two work on copies.
    // If your engine changes one position in place, delete makeMove and write:
    //   in doMove:    yourMake(position, move); return position;
    //   in undoMove:  yourUnmake(position, move);
    // If your make returns something that your unmake needs, keep it on a stack.
    static Position doMove(Position position, Move move) {
        return makeMove(position, move);
    }

    static void undoMove(Position position, Move move) {
        // The original was never changed.
    }

    // The rest is complete.

    // `perftwise trace` sets this variable.
    static final boolean TRACING =
            System.getenv("PERFTWISE_TRACE") != null && !System.getenv("PERFTWISE_TRACE").isEmpty();

    static long perft(Position position, int depth, int ply) {
        if (depth == 0) return 1;
        List<Move> moves = legalMoves(position);
        if (depth == 1 && !TRACING) return moves.size(); // Each counts 1, so none need be made.
        long nodes = 0;
        for (Move move : moves) nodes += descend(position, move, depth, ply);
        return nodes;
    }

    // Makes the move, counts the nodes below it, and takes it back.
    static long descend(Position position, Move move, int depth, int ply) {
        Position after = doMove(position, move);
        if (TRACING) trace(ply + 1, moveText(move), writeFen(after));
        long nodes = perft(after, depth - 1, ply + 1);
        undoMove(position, move);
        if (TRACING) trace(ply, "undo", writeFen(position));
        return nodes;
    }

    static void trace(int ply, String step, String fen) {
        System.out.println("trace " + ply + " " + step + " " + fen);
    }

    // Prints each move's count, so that perftwise can follow the wrong one.
    static void divide(Position position, int depth) {
        if (TRACING) trace(0, "root", writeFen(position) + " depth=" + depth);
        long total = depth == 0 ? 1 : 0;
        if (depth > 0) {
            for (Move move : legalMoves(position)) {
                long nodes = depth == 1 && !TRACING ? 1 : descend(position, move, depth, 0);
                System.out.println(moveText(move) + ": " + nodes);
                total += nodes;
            }
        }
        System.out.println("\nNodes searched: " + total);
    }

    // Reads `position startpos` or `position fen FEN`, and any `moves` after it.
    static Position setUp(List<String> words) {
        int end = words.contains("moves") ? words.indexOf("moves") : words.size();
        String fen = words.get(1).equals("fen") ? String.join(" ", words.subList(2, end)) : START;
        Position position = readFen(fen);
        for (int i = end + 1; i < words.size(); i++) {
            String text = words.get(i);
            List<Move> moves = legalMoves(position);
            var found = moves.stream().filter(move -> moveText(move).equals(text)).findAny();
            if (found.isEmpty()) {
                System.out.println("info string " + text + " is not among the legal moves");
                break;
            }
            position = doMove(position, found.get());
        }
        return position;
    }

    public static void main(String[] args) {
        Position position = readFen(START);
        Scanner input = new Scanner(System.in);
        while (input.hasNextLine()) {
            List<String> words = List.of(input.nextLine().trim().split("\\s+"));
            String line = String.join(" ", words);
            if (line.equals("uci")) {
                System.out.println("id name My Java generator\nuciok");
            } else if (line.equals("isready")) {
                System.out.println("readyok");
            } else if (line.equals("ucinewgame")) {
                position = readFen(START);
            } else if (line.matches("position (startpos|fen)( .*)?")) {
                position = setUp(words);
            } else if (line.matches("go perft \\d+")) {
                divide(position, Integer.parseInt(words.get(2)));
            } else if (line.equals("quit")) {
                break;
            }
            System.out.flush(); // Or the answer waits in a buffer, and perftwise with it.
        }
    }
}
