//! A whole session as text.

use stalemaze_engine::session::{Command, Seat, Session};

use super::Screen;

const SAMPLE: &str = include_str!("../../samples/session-1.txt");

#[test]
fn format_1_opens_whole() {
    for text in [SAMPLE.into(), format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"))] {
        let mut screen = Screen::of(Session::restore(&text, 0).unwrap());
        let view = screen.view();
        assert_eq!((view.settings.blue, view.settings.level), (Seat::Human, 4));
        assert_eq!(view.clocks, Some([61.0, 57.5]));
        assert_eq!(screen.does(Command::Redo).moves(), "a1 e5");
        let earlier = screen.does(Command::PreviousGame).view();
        assert_eq!(earlier.standing, "Blue wins: Red resigned.");
    }
}

#[test]
fn text_that_is_cut_short_newer_or_something_else_is_refused() {
    let refusal = |text: &str| Session::restore(text, 0).unwrap_err().to_string();
    let ends = SAMPLE.trim_end().match_indices('\n').map(|(at, _)| at);
    for end in ends {
        assert!(refusal(&SAMPLE[..end]).contains("damaged"), "{end}");
    }
    assert!(refusal(&SAMPLE.replacen("session 1", "session 2", 1)).contains("upgrade stalemaze"));
    assert!(refusal("{}").contains("not a stored session"));
}

#[test]
fn names_and_comments_cannot_pass_for_the_format() {
    let mut game = Screen::small("blue=human").enters("a1").session.game();
    game.set_tag("Red", "x\ngame lines=1\r\n").unwrap();
    game.set_comment("one\n\ngame lines=2\r\ntwo\n").unwrap();
    let screen = Screen::new(game.clone(), "");
    assert_eq!(screen.reloaded().session.game(), game);
}
