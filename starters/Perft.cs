// Perft.cs: lets perftwise talk to your move generator. Complete the five FILL INs.
//
// Build: mcs -optimize Perft.cs
// Check: perftwise debug --engine "mono Perft.exe"
//
// If you have no generator yet, fill in 1 to 4 for the knights alone, and run this
// for the next step: perftwise course --engine "mono Perft.exe"
//
// With OPTIONAL 6 filled in, this checks the position after every move:
// perftwise trace --engine "mono Perft.exe"
//
// All that is for Mono. With .NET, run `dotnet new console -n Perft`, put this file in place of
// its Program.cs, run `dotnet build -c Release -o out` there, and give --engine out/Perft.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;

static class PerftProgram
{
    const string Start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

    // FILL IN 1: your types. If you have them already, delete these and use yours.
    class Position
    {
        // The pieces, the side to move, the castling rights and the en-passant square.
    }

    struct Move
    {
        // The two squares, and the piece that a pawn promotes to.
    }

    // FILL IN 2: the position that a FEN describes. Start shows the six fields.
    static Position ReadFen(string fen)
    {
        throw new NotImplementedException("fill in ReadFen");
    }

    // FILL IN 3: every legal move. Leave out those that leave the mover's king in check.
    static List<Move> LegalMoves(Position position)
    {
        throw new NotImplementedException("fill in LegalMoves");
    }

    // FILL IN 4: the move as UCI text: e2e4, e1g1 for castling, e7e8q for a promotion.
    static string MoveText(Move move)
    {
        throw new NotImplementedException("fill in MoveText");
    }

    // FILL IN 5: the position after the move. Change a copy, with arrays of its own,
    // because the other moves still need the original.
    static Position MakeMove(Position position, Move move)
    {
        throw new NotImplementedException("fill in MakeMove");
    }

    // OPTIONAL 6: the position as a FEN, for `perftwise trace`. The two counters may be
    // left out. You may append fields, such as " key=HEX" for your hash key or " check=1".
    static string WriteFen(Position position)
    {
        throw new NotImplementedException("fill in WriteFen");
    }

    // OPTIONAL 7: make and unmake. As they stand, these two work on copies.
    // If your engine changes one position in place, delete MakeMove and write:
    //   in DoMove:    YourMake(position, move); return position;
    //   in UndoMove:  YourUnmake(position, move);
    // If your make returns something that your unmake needs, keep it on a stack.
    // Position must then be a class, because a struct would be copied.
    static Position DoMove(Position position, Move move)
    {
        return MakeMove(position, move);
    }

    static void UndoMove(Position position, Move move)
    {
        // The original was never changed.
    }

    // The rest is complete.

    // `perftwise trace` sets this variable.
    static readonly bool Tracing =
        !string.IsNullOrEmpty(Environment.GetEnvironmentVariable("PERFTWISE_TRACE"));

    static long Perft(Position position, int depth, int ply)
    {
        if (depth == 0) return 1;
        var moves = LegalMoves(position);
        if (depth == 1 && !Tracing) return moves.Count; // Each counts 1, so none need be made.
        return moves.Sum(move => Descend(position, move, depth, ply));
    }

    // Makes the move, counts the nodes below it, and takes it back.
    static long Descend(Position position, Move move, int depth, int ply)
    {
        var after = DoMove(position, move);
        if (Tracing) Console.WriteLine($"trace {ply + 1} {MoveText(move)} {WriteFen(after)}");
        long nodes = Perft(after, depth - 1, ply + 1);
        UndoMove(position, move);
        if (Tracing) Console.WriteLine($"trace {ply} undo {WriteFen(position)}");
        return nodes;
    }

    // Prints each move's count, so that perftwise can follow the wrong one.
    static void Divide(Position position, int depth)
    {
        if (Tracing) Console.WriteLine($"trace 0 root {WriteFen(position)} depth={depth}");
        long total = depth == 0 ? 1 : 0;
        foreach (var move in depth == 0 ? new List<Move>() : LegalMoves(position))
        {
            long nodes = depth == 1 && !Tracing ? 1 : Descend(position, move, depth, 0);
            Console.WriteLine($"{MoveText(move)}: {nodes}");
            total += nodes;
        }
        Console.WriteLine($"\nNodes searched: {total}");
    }

    // Reads `position startpos` or `position fen FEN`, and any `moves` after it.
    static Position SetUp(string[] words)
    {
        int end = words.Contains("moves") ? Array.IndexOf(words, "moves") : words.Length;
        var position = ReadFen(words[1] == "fen" ? string.Join(" ", words, 2, end - 2) : Start);
        foreach (string text in words.Skip(end + 1))
        {
            var found = LegalMoves(position).FindAll(move => MoveText(move) == text);
            if (found.Count == 0)
            {
                Console.WriteLine($"info string {text} is not among the legal moves");
                break;
            }
            position = DoMove(position, found[0]);
        }
        return position;
    }

    static void Main()
    {
        var position = ReadFen(Start);
        while (Console.ReadLine() is string input)
        {
            string[] words = Regex.Split(input.Trim(), @"\s+");
            string line = string.Join(" ", words);
            if (line == "uci") Console.WriteLine("id name My C# generator\nuciok");
            else if (line == "isready") Console.WriteLine("readyok");
            else if (line == "ucinewgame") position = ReadFen(Start);
            else if (Regex.IsMatch(line, @"^position (startpos|fen)\b")) position = SetUp(words);
            else if (Regex.IsMatch(line, @"^go perft \d+$")) Divide(position, int.Parse(words[2]));
            else if (line == "quit") break;
            Console.Out.Flush(); // Or the answer waits in a buffer, and perftwise with it.
        }
    }
}
