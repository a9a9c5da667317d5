//! Posing a puzzle.

use stalemaze_engine::session::{Command, PuzzleState, Session};
use stalemaze_engine::{Game, Player};

use super::{CORRIDOR, Screen, maze, options, position};

#[test]
fn a_puzzle_hides_its_solution_defends_longest_and_takes_any_win() {
    // Red has four steps to Blue's three.
    let mut record = Game::new(position("trails B...x/bxxxx/rxxxx/R.... r none - nojump"), 0);
    record.play("a1b1".parse().unwrap()).unwrap();
    let mut screen = Screen::new(record, "puzzle");
    assert_eq!(
        (screen.moves().as_str(), screen.view().prompt.as_str()),
        ("", "Red to move and win.")
    );
    assert_eq!(screen.enters("b1").thinks().view().prompt, "That keeps the win. Go on.");
    screen.enters("c1").thinks().enters("d1").thinks().enters("e1");
    assert_eq!(screen.moves(), "a1b1 a4b4 b1c1 b4c4 c1d1 c4d4 d1e1");
    assert_eq!(screen.view().puzzle, Some(PuzzleState::Solved));
    for win in ["b1", "c1"] {
        let mut screen =
            Screen::at(position("trails B.xxx/bxxxx/rxxxx/R.... r none - nojump"), "puzzle");
        assert_eq!(screen.enters(win).thinks().view().puzzle, Some(PuzzleState::Solving));
    }
}

#[test]
fn a_wrong_move_is_refuted_and_can_be_taken_back() {
    let mut screen = Screen::at(position(CORRIDOR), "puzzle level=1");
    let mut screen = screen.enters("c1").thinks().reloaded();
    let view = screen.view();
    assert_eq!(view.prompt, "a1c1 loses: Blue wins by a4b4 c1d1 b4c4. Undo to try again.");
    assert_eq!((view.puzzle, screen.moves().as_str()), (Some(PuzzleState::Failed), "a1c1 a4b4"));
    assert_eq!(screen.does(Command::Undo).view().puzzle, Some(PuzzleState::Solving));
    let view = screen.plays_out_by_hints().view();
    assert_eq!((view.puzzle, view.prompt.as_str()), (Some(PuzzleState::Solved), "Solved."));
    assert_eq!(screen.does(Command::deal(&[])).view().settings.level, 1);
}

#[test]
fn the_person_plays_the_side_to_move() {
    let mut screen = Screen::at(position("trails R..x/bxxx/rxxx/B... b none - nojump"), "puzzle");
    let result = screen.plays_out_by_hints().view().result;
    assert_eq!(result.map(|it| it.value_for(Player::Blue)), Some(1.0));
}

#[test]
fn only_trails_has_puzzles() {
    let game = Game::new(maze("-", "S,S,S,S S,S,S,S r 1 5"), 0);
    assert!(Session::new(game, &options("puzzle"), 0).unwrap_err().to_string().contains("Trails"));
}

impl Screen {
    fn plays_out_by_hints(&mut self) -> &mut Screen {
        while self.thinks().view().can.hint {
            let hint = self.does(Command::Hint).thinks().view().hint.unwrap();
            self.does(Command::enter(hint.mv));
        }
        self
    }
}
