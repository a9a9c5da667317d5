// The Session, every move solved, puzzles and rule options, through the C++ wrapper.

#include <stalemaze.hpp>

#include "check.h"

namespace sm = stalemaze;

static const char *const CORRIDOR = "trails B..x/bxxx/rxxx/R... r none - nojump";

static void a_game_is_clicked_reviewed_and_stored() {
    smz_session_options options = sm::session_options();
    options.level = 1;
    options.clock = 600;
    options.size = 300;
    sm::Session session(sm::Game(sm::Position(CORRIDOR), 1), options);
    const sm::View first = session.view();
    CHECK(first.targets.size() == 3 && first.running == SMZ_RED && first.clocks[SMZ_BLUE] == 600);
    CHECK(first.allows(SMZ_HINT) && !first.allows(SMZ_UNDO) && first.to_move == SMZ_SEAT_HUMAN);
    CHECK(!session.click(SMZ_SQUARE(1, 1)) && !session.view().message.empty());

    const smz_point d1 = session.position().centre(300, SMZ_SQUARE(3, 0));
    CHECK(session.click_at(d1.x, d1.y) && session.ply(0).filled_count == 3);
    CHECK(session.press(SMZ_REVIEW));
    session.wait();
    session.seek(1);
    const sm::View reviewed = session.view();
    CHECK(reviewed.result == SMZ_BLUE && reviewed.values == std::vector<double>({1, -1, -1}));
    CHECK(reviewed.marks.at(0).mark == SMZ_MARK_BLUNDER && reviewed.better == move_from("a1b1"));
    CHECK(first.standing == "Red to move." && first.picture != reviewed.picture);

    session.deal("game=cardmaze seed=1 die=4 blue=human");
    CHECK(session.click(SMZ_START) && session.view().selected == SMZ_START);
    sm::Session restored = sm::Session::restore(session.store());
    CHECK(restored.position().cardmaze().die == 4);
    CHECK(restored.press(SMZ_PREVIOUS_GAME) && restored.game().tag("Level") == "1");
}

static void a_session_is_freed_during_a_search() {
    smz_session_options options = sm::session_options();
    options.red = SMZ_SEAT_ENGINE;
    options.time = 1000;
    sm::Session session(SMZ_TRAILS, "1-1", options);
    session.tick();
    CHECK(session.view().busy && !session.enter("d4"));
}

static void every_move_is_solved_and_drawn() {
    smz_engine_options options = sm::engine_options();
    options.hash_mb = 1;
    sm::Engine engine(options);
    const sm::Position position(CORRIDOR);
    const std::vector<sm::SearchResult> moves = engine.solve_moves(position);
    CHECK(moves.size() == 3 && moves[0].move == sm::Move("a1b1") && moves[0].value == 1);
    CHECK(moves[2].proven && moves[2].value == -1);
    engine.start_solve_moves(position);
    CHECK(engine.wait().move == moves[0].move && engine.poll().results.size() == 3);

    const smz_verdict verdict{moves[0].move.get(), true};
    smz_svg_options marks = sm::svg_options();
    marks.verdicts = &verdict;
    marks.verdict_count = 1;
    CHECK(position.svg(marks) != position.svg());
    marks.caption = "Red wins";
    CHECK(position.svg(marks).find("wins") != std::string::npos);
}

static void a_puzzle_is_found_and_posed() {
    smz_trails_options board = sm::trails_options();
    board.width = board.height = 5;
    const sm::Game puzzle = sm::trails_puzzle(board, 1, 1);
    sm::Session session(puzzle, sm::session_options(), SMZ_OPEN_PUZZLE);
    CHECK(session.view().moves == 0 && session.enter(puzzle.moves().at(0).text()));
    session.wait();
    CHECK(session.view().puzzle == (session.view().result < 0 ? SMZ_PUZZLE_SOLVING : SMZ_PUZZLE_SOLVED));
}

int main() {
    a_game_is_clicked_reviewed_and_stored();
    a_session_is_freed_during_a_search();
    every_move_is_solved_and_drawn();
    a_puzzle_is_found_and_posed();
}
