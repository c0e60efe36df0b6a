//! Snake on one bitboard: `cargo run --example snake`. Steer with the arrow keys or WASD.
//!
//! A step is a shift. `Bitboard::shift` masks the edge file first, so a head that leaves the board
//! becomes the empty set, and that is the whole test for a wall. The test for biting oneself is one
//! AND.

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::{cursor, execute, terminal};
use perftwise::{Bitboard, Direction, File, Rank, Square};
use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

const STEP_TIME: Duration = Duration::from_millis(350);

struct Game {
    /// Every square of the snake.
    body: Bitboard,
    /// A set has no order, so the way from tail to head is kept beside it.
    trail: VecDeque<Bitboard>,
    heading: Direction,
    food: Bitboard,
}

impl Game {
    fn new() -> Game {
        let trail = VecDeque::from([Square::A4, Square::B4].map(Bitboard::from));
        Game { body: trail[0] | trail[1], trail, heading: Direction::East, food: Square::F4.into() }
    }

    fn head(&self) -> Bitboard {
        self.trail[self.trail.len() - 1]
    }

    /// Moves one square, or says why the game is over. A turn straight back is ignored.
    fn step(&mut self, turn: Direction) -> Result<(), &'static str> {
        if turn != self.heading.opposite() {
            self.heading = turn;
        }
        let head = self.head().shift(self.heading);
        let eats = head == self.food;
        // Unless the snake grows, its tail moves on, and the head may follow right behind it.
        let tail = if eats { Bitboard::EMPTY } else { self.trail[0] };
        if head.is_empty() {
            return Err("You hit the wall.");
        } else if head.intersects(self.body ^ tail) {
            return Err("You bit yourself.");
        }
        self.body = self.body ^ tail ^ head;
        self.trail.push_back(head);
        if eats {
            self.food = random_square(!self.body).ok_or("The board is full. You win!")?.into();
        } else {
            self.trail.pop_front();
        }
        Ok(())
    }

    fn draw(&self, message: &str) -> io::Result<()> {
        let sign = |square| match () {
            () if self.head().contains(square) => " @",
            () if self.body.contains(square) => " o",
            () if self.food.contains(square) => " *",
            () => " .",
        };
        let mut out = io::stdout();
        execute!(out, cursor::MoveTo(0, 0), terminal::Clear(terminal::ClearType::All))?;
        for rank in Rank::ALL.into_iter().rev() {
            write!(
                out,
                "{rank}{}\r\n",
                File::ALL.map(|file| sign(Square::new(file, rank))).concat()
            )?;
        }
        write!(out, "  a b c d e f g h\r\n\r\nsnake = {:#018x}\r\n", self.body.bits())?;
        write!(out, "length  {}\r\n\r\n{message}\r\n", self.body.len())?;
        out.flush()
    }
}

fn random_square(squares: Bitboard) -> Option<Square> {
    let random = RandomState::new().hash_one(()) as usize;
    squares.into_iter().nth(random.checked_rem(squares.len())?)
}

enum Key {
    Turn(Direction),
    Quit,
}

/// The next key that means something, if one comes before the deadline.
fn next_key(deadline: Instant) -> io::Result<Option<Key>> {
    while event::poll(deadline.saturating_duration_since(Instant::now()))? {
        let Event::Key(key) = event::read()? else { continue };
        return Ok(Some(match key.code {
            _ if key.kind == KeyEventKind::Release => continue,
            KeyCode::Up | KeyCode::Char('w' | 'W') => Key::Turn(Direction::North),
            KeyCode::Left | KeyCode::Char('a' | 'A') => Key::Turn(Direction::West),
            KeyCode::Down | KeyCode::Char('s' | 'S') => Key::Turn(Direction::South),
            KeyCode::Right | KeyCode::Char('d' | 'D') => Key::Turn(Direction::East),
            KeyCode::Char('c') if key.modifiers == KeyModifiers::CONTROL => Key::Quit,
            KeyCode::Char('q') | KeyCode::Esc => Key::Quit,
            _ => continue,
        }));
    }
    Ok(None)
}

fn play(game: &mut Game) -> io::Result<&'static str> {
    game.draw("Press an arrow key or W, A, S or D to start. Q quits.")?;
    let mut wait = Duration::from_secs(3600);
    loop {
        let turn = match next_key(Instant::now() + wait)? {
            Some(Key::Quit) => return Ok("Bye."),
            Some(Key::Turn(direction)) => direction,
            None => game.heading,
        };
        if let Err(ending) = game.step(turn) {
            return Ok(ending);
        }
        game.draw("Eat the *. Q quits.")?;
        wait = STEP_TIME;
    }
}

fn main() -> io::Result<()> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        eprintln!("Snake needs a terminal; run it without a pipe or a redirection.");
        std::process::exit(2);
    }
    let mut game = Game::new();
    terminal::enable_raw_mode()?;
    let ending = play(&mut game).and_then(|ending| game.draw(ending));
    terminal::disable_raw_mode().and(ending)
}

#[test]
fn it_grows_never_reverses_and_dies_at_a_wall_or_its_body() {
    use Direction::*;
    let mut game = Game::new();
    [West, East, East, East].into_iter().for_each(|turn| game.step(turn).unwrap());
    assert_eq!(game.body, [Square::D4, Square::E4, Square::F4].into_iter().collect());
    for food in [Square::G4, Square::H4] {
        game.food = food.into();
        game.step(East).unwrap();
    }
    assert_eq!(game.step(East), Err("You hit the wall."));
    game.food = Square::A1.into();
    assert_eq!(
        [North, West, South].map(|turn| game.step(turn)),
        [Ok(()), Ok(()), Err("You bit yourself.")]
    );
}
