#!/usr/bin/env python3
"""Lints each program of `perftwise starter`, and runs it: as printed, then around a generator for two kings.

It is built and run by the commands in its own head comment, with warnings as errors. The generator works on
copies, and then in place with an unmake. `perftwise trace` checks both.
"""

import json
import os
import random
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import textwrap
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import chess

SCRIPT = Path(__file__).resolve()
TOOLS = SCRIPT.parents[1] / "target/tools"
MODULES = TOOLS / "node/node_modules"
os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), str(MODULES / ".bin"), os.environ["PATH"]])
os.environ["MYPY_CACHE_DIR"] = str(TOOLS / "mypy-cache")
os.environ.pop("PYTHONUNBUFFERED", None)  # It would hide a missing flush.
os.environ.pop("PERFTWISE_TRACE", None)
PATIENCE = 120  # Seconds.


@dataclass(frozen=True)
class Language:
    name: str
    needs: list[str]
    # The fields of a position and of a move, and the bodies of the five functions.
    kings: list[str]
    # What replaces what in OPTIONAL 7. If the variable FORGET is set, the unmake does not put the king back.
    in_place: dict[str, str]
    strict_flags: str = ""
    lints: tuple[str, ...] = ()


GCC_FLAGS = "-Wall -Wextra -Werror -pedantic"
RUFF = "ruff check --no-cache --extend-select E,W,I,B,UP,SIM"
# Until the places are filled, their parameters are unused, and only JSDoc names the two types.
ESLINT_CONFIG = """module.exports = [require("@eslint/js").configs.recommended, {
  languageOptions: { globals: { console: "readonly" } },
  rules: { "no-unused-vars": ["error", { args: "none", varsIgnorePattern: "^(Position|Move)$" }] },
}];"""

# A position is the squares of the king to move and of the other one, and whether White is to move.
# a8 is 0, as a FEN has it.
LANGUAGES = [
    Language(
        "python",
        needs=["ruff", "mypy"],
        lints=(
            f"{RUFF} --target-version py39 perft.py",
            "ruff format --no-cache --check perft.py",
            f"{RUFF} --target-version py311 --line-length 120 {shlex.quote(str(SCRIPT))}",
            f"ruff format --no-cache --check --line-length 120 {shlex.quote(str(SCRIPT))}",
            f"mypy --strict perft.py {shlex.quote(str(SCRIPT))}",
        ),
        kings=[
            "def __init__(self, us, them, white): self.us, self.them, self.white = us, them, white",
            "def __init__(self, start, end): self.start, self.end = start, end",
            """
            rows, side, _, _, _, _ = fen.split(" ")
            board = "".join("." * int(c) if c.isdigit() else c for c in rows.replace("/", ""))
            return Position(*map(board.index, "Kk" if side == "w" else "kK"), side == "w")
            """,
            """
            def gap(a, b): return max(abs(a % 8 - b % 8), abs(a // 8 - b // 8))
            us, them = position.us, position.them
            return [Move(us, to) for to in range(64) if gap(us, to) == 1 and gap(them, to) > 1]
            """,
            'return "".join("abcdefgh"[s % 8] + str(8 - s // 8) for s in (move.start, move.end))',
            "return Position(position.them, move.end, not position.white)",
            """
            import re
            board = ["1"] * 64
            board[position.us], board[position.them] = "Kk" if position.white else "kK"
            rows = "/".join("".join(board[s : s + 8]) for s in range(0, 64, 8))
            return re.sub("1+", lambda run: str(len(run[0])), rows) + (" w - -" if position.white else " b - -")
            """,
        ],
        in_place={
            "return make_move(position, move)": """
                position.us, position.them, position.white = position.them, move.end, not position.white
                return position
            """,
            "pass  # The original was never changed.": """
                king = move.end if "FORGET" in os.environ else move.start
                position.us, position.them, position.white = king, position.us, not position.white
            """,
        },
    ),
    Language(
        "c",
        needs=["gcc"],
        strict_flags=GCC_FLAGS,
        kings=[
            "int us, them, white;",
            "int from, to;",
            """
            int white = 0, black = 0, square = 0;
            for (; *fen != ' '; fen++) {
                if (*fen == 'K') white = square;
                if (*fen == 'k') black = square;
                if (*fen != '/') square += isdigit(*fen) ? *fen - '0' : 1;
            }
            if (fen[1] != 'w' && fen[1] != 'b') stop("no side to move");
            return fen[1] == 'w' ? (Position){white, black, 1} : (Position){black, white, 0};
            """,
            """
            #define NEAR(a, b) (abs(a % 8 - b % 8) < 2 && abs(a / 8 - b / 8) < 2)
            int count = 0, us = position->us, them = position->them;
            for (int to = 0; to < 64; to++)
                if (to != us && NEAR(us, to) && !NEAR(them, to)) moves[count++] = (Move){us, to};
            return count;
            """,
            """
            sprintf(text, "%c%c%c%c", 'a' + move.from % 8, '8' - move.from / 8, 'a' + move.to % 8, '8' - move.to / 8);
            """,
            "return (Position){position.them, move.to, !position.white};",
            """
            for (int s = 0; s < 64; s++) {
                if (s > 0 && s % 8 == 0) *fen++ = '/';
                if (s == position->us || s == position->them) *fen++ = "kK"[(s == position->us) == position->white];
                else if (s > 0 && isdigit(fen[-1])) fen[-1]++;
                else *fen++ = '1';
            }
            strcpy(fen, position->white ? " w - -" : " b - -");
            """,
        ],
        in_place={
            "typedef Position Undo;": "typedef int Undo;",
            "Undo before = *position;": "Undo before = position->us;",
            "*position = make_move(before, move);": """
                *position = (Position){position->them, move.to, !position->white};
            """,
            "(void)move, *position = undo;": """
                *position = (Position){getenv("FORGET") ? move.to : undo, position->us, !position->white};
            """,
        },
    ),
    Language(
        "cpp",
        needs=["g++"],
        strict_flags=GCC_FLAGS,
        kings=[
            "int us, them, white;",
            "int from, to;",
            """
            std::string board;
            for (char c : fen.substr(0, fen.find(' ')))
                if (c != '/') board.append(c <= '8' ? c - '0' : 1, c);
            int white = board.find('K'), black = board.find('k');
            return fen[fen.find(' ') + 1] == 'w' ? Position{white, black, 1} : Position{black, white, 0};
            """,
            """
            auto gap = [](int a, int b) { return std::max(std::abs(a % 8 - b % 8), std::abs(a / 8 - b / 8)); };
            std::vector<Move> moves;
            for (int to = 0; to < 64; to++)
                if (gap(position.us, to) == 1 && gap(position.them, to) > 1) moves.push_back({position.us, to});
            return moves;
            """,
            """
            auto name = [](int s) { return std::string{char('a' + s % 8), char('8' - s / 8)}; };
            return name(move.from) + name(move.to);
            """,
            "return {position.them, move.to, !position.white};",
            """
            std::string fen;
            for (int s = 0; s < 64; s++) {
                if (s > 0 && s % 8 == 0) fen += '/';
                if (s == position.us || s == position.them) fen += "kK"[(s == position.us) == position.white];
                else if (s % 8 > 0 && fen.back() <= '8') fen.back()++;
                else fen += '1';
            }
            return fen + (position.white ? " w - -" : " b - -");
            """,
        ],
        in_place={
            "using Undo = Position;": "using Undo = int;",
            "return std::exchange(position, make_move(position, move));": """
                position = {position.them, move.to, !position.white};
                return move.from;
            """,
            "position = std::move(undo);": """
                position = {std::getenv("FORGET") ? move.to : undo, position.us, !position.white};
            """,
        },
    ),
    Language(
        "java",
        needs=["javac", "java"],
        strict_flags="-Xlint:all -Werror --release 11",
        kings=[
            """
            int us, them;
            boolean white;
            Position(int us, int them, boolean white) { this.us = us; this.them = them; this.white = white; }
            static int gap(int a, int b) { return Math.max(Math.abs(a % 8 - b % 8), Math.abs(a / 8 - b / 8)); }
            """,
            """
            int from, to;
            Move(int from, int to) { this.from = from; this.to = to; }
            static String name(int s) { return "" + (char) ('a' + s % 8) + (8 - s / 8); }
            """,
            """
            String board = fen.split(" ")[0].replace("/", "");
            for (int n = 1; n <= 8; n++) board = board.replace("" + n, ".".repeat(n));
            int white = board.indexOf('K'), black = board.indexOf('k');
            return fen.contains(" w ") ? new Position(white, black, true) : new Position(black, white, false);
            """,
            """
            List<Move> moves = new java.util.ArrayList<>();
            for (int to = 0; to < 64; to++)
                if (Position.gap(position.us, to) == 1 && Position.gap(position.them, to) > 1)
                    moves.add(new Move(position.us, to));
            return moves;
            """,
            "return Move.name(move.from) + Move.name(move.to);",
            "return new Position(position.them, move.to, !position.white);",
            """
            var board = new StringBuilder("1".repeat(64));
            board.setCharAt(position.us, position.white ? 'K' : 'k');
            board.setCharAt(position.them, position.white ? 'k' : 'K');
            String rows = board.toString().replaceAll("(.{8})(?!$)", "$1/");
            for (int n = 8; n > 1; n--) rows = rows.replace("1".repeat(n), "" + n);
            return rows + (position.white ? " w - -" : " b - -");
            """,
        ],
        in_place={
            "return makeMove(position, move);": """
                position.us = position.them; position.them = move.to; position.white ^= true;
                return position;
            """,
            "// The original was never changed.": """
                position.them = position.us; position.white ^= true;
                position.us = System.getenv("FORGET") != null ? move.to : move.from;
            """,
        },
    ),
    Language(
        "javascript",
        needs=["node", "eslint", "tsc"],
        lints=(
            "eslint --max-warnings 0 perft.mjs",
            "tsc --checkJs --strict --noEmit --skipLibCheck --module nodenext --target es2022 --types node perft.mjs",
        ),
        kings=[
            "constructor(us, them, white) { this.us = us; this.them = them; this.white = white; }",
            "constructor(from, to) { this.from = from; this.to = to; }",
            """
            const board = fen.replaceAll("/", "").replace(/[1-8]/g, (n) => ".".repeat(n));
            const white = fen.includes(" w ");
            return new Position(...[...(white ? "Kk" : "kK")].map((king) => board.indexOf(king)), white);
            """,
            """
            const gap = (a, b) => Math.max(Math.abs((a & 7) - (b & 7)), Math.abs((a >> 3) - (b >> 3)));
            const free = (to) => gap(position.us, to) === 1 && gap(position.them, to) > 1;
            return [...Array(64).keys()].filter(free).map((to) => new Move(position.us, to));
            """,
            'return [move.from, move.to].map((s) => "abcdefgh"[s & 7] + (8 - (s >> 3))).join("");',
            "return new Position(position.them, move.to, !position.white);",
            """
            const board = Array(64).fill("1");
            [board[position.us], board[position.them]] = position.white ? "Kk" : "kK";
            const rows = board.join("").match(/.{8}/g).join("/");
            return rows.replace(/1+/g, (run) => run.length) + (position.white ? " w - -" : " b - -");
            """,
        ],
        in_place={
            "return makeMove(position, move);": """
                return Object.assign(position, { us: position.them, them: move.to, white: !position.white });
            """,
            "// The original was never changed.": """
                const us = process.env.FORGET ? move.to : move.from;
                Object.assign(position, { us, them: position.us, white: !position.white });
            """,
        },
    ),
    Language(
        "csharp",
        needs=["mcs", "mono"],
        strict_flags="-warn:4 -warnaserror",
        kings=[
            "public int Us, Them; public bool White;",
            "public int From, To;",
            """
            var board = Regex.Replace(fen.Replace("/", ""), "[1-8]", n => new string('.', int.Parse(n.Value)));
            var kings = fen.Contains(" w ") ? "Kk" : "kK";
            return new Position { Us = board.IndexOf(kings[0]), Them = board.IndexOf(kings[1]), White = kings == "Kk" };
            """,
            """
            Func<int, int, int> gap = (a, b) => Math.Max(Math.Abs(a % 8 - b % 8), Math.Abs(a / 8 - b / 8));
            return Enumerable.Range(0, 64).Where(to => gap(position.Us, to) == 1 && gap(position.Them, to) > 1)
                .Select(to => new Move { From = position.Us, To = to }).ToList();
            """,
            'return string.Concat(new[] { move.From, move.To }.Select(s => $"{(char)(97 + s % 8)}{8 - s / 8}"));',
            "return new Position { Us = position.Them, Them = move.To, White = !position.White };",
            """
            var board = new string('1', 64).ToCharArray();
            board[position.Us] = position.White ? 'K' : 'k';
            board[position.Them] = position.White ? 'k' : 'K';
            var rows = Regex.Replace(new string(board), ".{8}(?!$)", "$0/");
            return Regex.Replace(rows, "1+", run => $"{run.Length}") + (position.White ? " w - -" : " b - -");
            """,
        ],
        in_place={
            "return MakeMove(position, move);": """
                position.Us = position.Them; position.Them = move.To; position.White ^= true;
                return position;
            """,
            "// The original was never changed.": """
                position.Them = position.Us; position.White ^= true;
                position.Us = Environment.GetEnvironmentVariable("FORGET") != null ? move.To : move.From;
            """,
        },
    ),
    Language(
        "rust",
        needs=["rustc", "rustfmt", "clippy-driver"],
        strict_flags="-D warnings",
        lints=(
            "rustfmt --edition 2021 --check perft.rs",
            "clippy-driver --edition 2024 --emit metadata -D warnings perft.rs",
        ),
        kings=[
            "us: usize, them: usize, #[allow(dead_code)] white: bool,",
            "from: usize, to: usize,",
            """
            let widen = |c: char| c.to_string().repeat(c.to_digit(9).unwrap_or(1) as usize);
            let board: String = fen.replace('/', "").chars().map(widen).collect();
            let kings = if fen.contains(" w ") { ['K', 'k'] } else { ['k', 'K'] };
            let [us, them] = kings.map(|king| board.find(king).unwrap());
            Position { us, them, white: kings[0] == 'K' }
            """,
            """
            let gap = |a: usize, b: usize| (a % 8).abs_diff(b % 8).max((a / 8).abs_diff(b / 8));
            let free = |&to: &usize| gap(position.us, to) == 1 && gap(position.them, to) > 1;
            (0..64).filter(free).map(|to| Move { from: position.us, to }).collect()
            """,
            '[mv.from, mv.to].map(|s| format!("{}{}", (97 + s as u8 % 8) as char, 8 - s / 8)).concat()',
            "Position { us: position.them, them: mv.to, white: !position.white }",
            """
            let mut board = ["1"; 64];
            [board[position.us], board[position.them]] = if position.white { ["K", "k"] } else { ["k", "K"] };
            let rows = board.chunks(8).map(|row| row.concat()).collect::<Vec<_>>().join("/");
            let rows = (2..=8).rev().fold(rows, |rows, n| rows.replace(&"1".repeat(n), &n.to_string()));
            rows + if position.white { " w - -" } else { " b - -" }
            """,
        ],
        in_place={
            "type Undo = Position;": "type Undo = usize;",
            "std::mem::replace(position, make_move(position, mv))": """
                *position = Position { us: position.them, them: mv.to, white: !position.white };
                mv.from
            """,
            "*position = undo;": """
                let us = if std::env::var_os("FORGET").is_some() { mv.to } else { undo };
                *position = Position { us, them: position.us, white: !position.white };
            """,
        },
    ),
]

PYTHON_CHESS = [
    "pass",
    "pass",
    "import chess; return chess.Board(fen)",
    "return list(position.legal_moves)",
    "return move.uci()",
    "after = position.copy(stack=False); after.push(move); return after",
    "return position.fen()",
]
# What marks the line that each of those replaces.
PLACES = [
    "The pieces, the side",
    "The two squares",
    "fill in read_?fen",
    "fill in legal_?moves",
    "fill in move_?text",
    "fill in make_?move",
    "fill in write_?fen",
]
KINGS = ["4k3/8/8/8/8/8/8/4K3 w - - 0 1", "8/8/8/3k4/8/3K4/8/8 b - - 3 9", "k7/2K5/8/8/8/8/8/8 b - - 0 1"]


def replace_line(source: str, pattern: str, part: str) -> str:
    (line,) = re.finditer(f"^( *).*{pattern}.*$", source, re.MULTILINE | re.IGNORECASE)
    return source.replace(line[0], textwrap.indent(textwrap.dedent(part).strip(), line[1]))


def fill(source: str, parts: list[str]) -> str:
    for place, part in zip(PLACES, parts, strict=False):
        source = replace_line(source, place, part)
    return source


def make_in_place(source: str, parts: dict[str, str]) -> str:
    """Does what the comment of OPTIONAL 7 says, which begins with deleting make_move."""
    for line, part in parts.items():
        source = replace_line(source, re.escape(line), part)
    return source[: source.index("FILL IN 5:")] + source[source.index("OPTIONAL 6:") :]


def run(command: str, folder: Path, *, text: str = "", passes: bool = True) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(
        shlex.split(command), cwd=folder, input=text, capture_output=True, text=True, timeout=PATIENCE, check=False
    )
    assert (done.returncode == 0) == passes, f"{command} gave {done.returncode}:\n{done.stdout}\n{done.stderr}"
    return done


def perft(board: chess.Board, depth: int) -> int:
    return sum(shares(board, depth).values()) if depth else 1


def shares(board: chess.Board, depth: int) -> dict[str, int]:
    counts = {}
    for move in list(board.legal_moves) if depth else []:
        board.push(move)
        counts[move.uci()] = perft(board, depth - 1)
        board.pop()
    return counts


def divide(board: chess.Board, depth: int) -> list[str]:
    lines = [f"{move}: {nodes}" for move, nodes in shares(board, depth).items()]
    return [*sorted(lines), "", f"Nodes searched: {perft(board, depth)}"]


def dialogue() -> list[tuple[str, list[str]]]:
    """Commands for one process, each with patterns for the lines of its answer."""
    start = chess.Board(KINGS[0])  # The start position, to a generator that sees only kings.
    after = start.copy()
    after.push_uci("e1d2")
    far, choose = chess.Board(KINGS[1]), random.Random(1).choice
    for _ in range(2001):
        far.push(choose(list(far.legal_moves)))
    ignored = ["", " ", "hello uci", "setoption name Hash value 1", "position", "position x", "go", "go depth 1"]
    bad_depths = ["go perft", "go perft x", "go perft -1"]
    return [
        ("uci", ["id name .+", "uciok"]),
        ("go perft 2", divide(start, 2)),
        (f"position fen {KINGS[1]} moves {' '.join(map(str, far.move_stack))}", []),
        *((command, []) for command in ignored + bad_depths),
        ("isready", ["readyok"]),
        *((f"go perft {depth}", divide(far, depth)) for depth in (3, 1, 0)),
        ("ucinewgame\r\ngo perft 1\r", divide(start, 1)),
        (f"position fen {KINGS[2]}\r\ngo perft 2\r", divide(chess.Board(KINGS[2]), 2)),
        ("position startpos moves\ngo perft 1", divide(start, 1)),
        (" position  startpos\tmoves e1d2\r\ngo  perft 3 \r", divide(after, 3)),
        ("position startpos moves e1d2 e8e6 e8e7", ["info string e8e6 .+"]),
        ("go perft 2", divide(after, 2)),
    ]


def converse(engine: str, folder: Path, script: list[tuple[str, list[str]]]) -> None:
    """Waits for each answer before the next command, so an answer that is not flushed never comes."""
    pipe = subprocess.PIPE
    with subprocess.Popen(shlex.split(engine), cwd=folder, stdin=pipe, stdout=pipe, text=True) as process:
        assert process.stdin and process.stdout
        watchdog = threading.Timer(PATIENCE, process.kill)
        watchdog.start()
        try:
            for command, patterns in script:
                print(command, file=process.stdin, flush=True)
                lines = [process.stdout.readline().removesuffix("\n") for _ in patterns]
                lines[:-2] = sorted(lines[:-2])  # The moves may come in any order.
                assert all(map(re.fullmatch, patterns, lines)), f"{folder.name}: {command[:80]!r} gave {lines}"
            print("quit", file=process.stdin, flush=True)
            assert process.stdout.read() == "" and process.wait() == 0, f"{folder.name}: quit"
        finally:
            watchdog.cancel()
            process.kill()


def check_trace(program: str, folder: Path) -> None:
    """Every node is traced, down to the last ply, but no move that `position` plays."""
    board, depths = chess.Board(KINGS[1]), (1, 3)
    board.push_uci("d5e5")
    commands = f"position fen {KINGS[1]} moves d5e5\n" + "".join(f"go perft {depth}\n" for depth in depths)
    log = run(f"env PERFTWISE_TRACE=1 {program}", folder, text=commands).stdout
    trace = json.loads(run("perftwise trace --json", folder, text=log).stdout)
    nodes = sum(perft(board, ply) for depth in depths for ply in range(depth + 1))
    assert trace["verdict"] == "agrees" and trace["nodes"] == str(nodes), trace
    assert log.count(" undo ") == nodes - len(depths), f"{folder.name}: an undo line for each move"
    plain = run(f"env PERFTWISE_TRACE= {program}", folder, text=commands).stdout
    assert plain == re.sub("(?m)^trace .*\n", "", log), f"{folder.name}: an empty PERFTWISE_TRACE"


def check(language: Language, root: Path, script: list[tuple[str, list[str]]]) -> str:
    if missing := [tool for tool in language.needs if not shutil.which(tool)]:
        return f"SKIPPED: the {language.name} starter needs {', '.join(missing)}"
    folder = root / language.name
    folder.mkdir()
    starter = json.loads(run(f"perftwise starter {language.name} --json", folder).stdout)
    source, path = starter["source"], folder / starter["file_name"]
    head = re.match(r'\S+ (\S+): .*\n.*\n\S+ Build: (.*)\n\S+ Check: perftwise debug --engine "?([^"\n]*)"?\n', source)
    assert head and head[1] == path.name, f"the head comment of {path.name}"
    compiler, engine = head[2], head[3]
    assert re.search(f'perftwise trace --engine "?{re.escape(engine)}"?\n', source), f"the head comment of {path.name}"
    program = {"perft.py": "python3 perft.py", "perft.mjs": "node perft.mjs"}.get(engine, engine)

    def build(text: str) -> None:
        path.write_text(text)
        if not compiler.startswith("nothing"):
            run(f"{compiler} {language.strict_flags}", folder)

    build(source)
    for lint in language.lints:
        run(lint, folder)
    unfilled = run(program, folder, text="position startpos\ngo perft 1\n", passes=False)
    assert not unfilled.stdout and re.search(PLACES[2], unfilled.stderr, re.IGNORECASE), unfilled

    # The course needs no make, and finds that these kings are blind to their own pieces.
    build(fill(source, language.kings[:-2]))
    command = f"perftwise course --lesson king --engine '{engine}' --json"
    (lesson,) = json.loads(run(command, folder, passes=False).stdout)["engines"][0]["lessons"]
    assert lesson["status"] == "failed" and lesson["fault"]["rule"] == "own-piece", lesson
    unfilled = run(f"env PERFTWISE_TRACE=1 {program}", folder, text="go perft 1\n", passes=False)
    assert not unfilled.stdout and re.search(PLACES[-1], unfilled.stderr, re.IGNORECASE), unfilled

    build(fill(source, language.kings))
    converse(program, folder, script)
    assert run(program, folder, text="isready").stdout == "readyok\n", f"{language.name}: the end of the input"
    suite = json.loads(run(f"perftwise suite ../kings.epd --engine '{engine}' --jobs 1 --json", folder).stdout)
    assert suite["passed"] == len(KINGS) and suite["engine"]["dialect"] == "go-perft", suite
    check_trace(program, folder)

    build(make_in_place(fill(source, language.kings), language.in_place))
    converse(program, folder, script)
    check_trace(program, folder)
    log = run(f"env PERFTWISE_TRACE=1 FORGET=1 {program}", folder, text=f"position fen {KINGS[0]}\ngo perft 2\n").stdout
    forgetful = run("perftwise trace --json", folder, text=log, passes=False)
    assert forgetful.returncode == 1 and json.loads(forgetful.stdout)["stage"] == "unmake", forgetful

    if language.name == "python":
        build(fill(source, PYTHON_CHESS))
        debug = json.loads(run(f"perftwise debug kiwipete --depth 2 --engine '{engine}' --json", folder).stdout)
        assert debug["verdict"] == "agrees", debug
        trace = json.loads(run(f"perftwise trace --engine '{engine}' --json", folder).stdout)
        assert trace["verdict"] == "agrees", trace
    return f"{language.name}: {path.name} passed"


def main() -> None:
    script = dialogue()
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(os.cpu_count()) as pool:
        root = Path(name)
        (root / "node_modules").symlink_to(MODULES)
        (root / "eslint.config.cjs").write_text(ESLINT_CONFIG)
        with (root / "kings.epd").open("w") as suite:
            for fen in KINGS:
                print(fen, *(f";D{depth} {perft(chess.Board(fen), depth)}" for depth in range(1, 5)), file=suite)
        for line in pool.map(lambda language: check(language, root, script), LANGUAGES):
            print(line, flush=True)


if __name__ == "__main__":
    main()
