// What a shell or a server asks: dice, endings, clocks, words, clicks, an editor, art and reviews.

#include <stalemaze.hpp>

#include "check.h"

namespace sm = stalemaze;
using namespace std::chrono_literals;

static const smz_square A1 = SMZ_SQUARE(0, 0), D4 = SMZ_SQUARE(3, 3);

static bool holds(const std::string &text, const char *words) {
    return text.find(words) != std::string::npos;
}

static void a_game_at_a_table() {
    sm::Game game = sm::Game::with_outside_dice(sm::cardmaze("1", 7));
    CHECK(game.info().outside_dice && game.clock().left[SMZ_RED] == SMZ_NO_TIME);
    CHECK(game.refusal(sm::Move("Sa1")).reason == SMZ_REASON_ROLL_DUE);
    game.set_time_control(60s, 2s);
    game.play("roll:3");
    game.play_timed(sm::Move("Sa1"), 1500ms);
    CHECK(game.clock().left[SMZ_RED] == 60.5 && game.move_time(1) == 1500ms && !game.move_time(2));

    const smz_refusal refusal = game.position().refusal(sm::Move("Sa1"));
    CHECK(refusal.reason == SMZ_REASON_OCCUPIED && refusal.square == A1);
    SAME_TEXT(refusal.message, "a1 is occupied by red's own token");

    game.set_mark(1, SMZ_MARK_DUBIOUS);
    game.set_comment_at(0, "Early.");
    game.end(SMZ_BLUE, SMZ_ENDING_RESIGNATION);
    game = sm::Game::parse(game.text());
    CHECK(game.result() == SMZ_BLUE && game.ending() == SMZ_ENDING_RESIGNATION);
    CHECK(game.mark(1) == SMZ_MARK_DUBIOUS && game.comment_at(0) == "Early.");
    CHECK(game.standing() == "Blue wins: Red resigned.");
    CHECK(game.click(SMZ_NO_SQUARE, A1).reason == SMZ_REASON_GAME_OVER);
    game.undo();
    game.set_move_time(1, std::nullopt);
    CHECK(game.ending() == SMZ_ENDING_NONE && game.clock().left[SMZ_RED] == 62);
    game.go_to(0);
    CHECK(game.info().ply_count == 1);

    CHECK(!holds(sm::Game(sm::cardmaze(), 987654321).public_copy().text(), "987654321"));
}

static void menus_and_help() {
    const std::vector<smz_variant> variants = sm::variants(SMZ_TRAILS);
    CHECK(variants.size() == 12 && variants[9].is_default && !variants[0].is_default);
    SAME_TEXT(variants[9].description, "long, 5 walls");
    for (const smz_variant &variant : sm::variants(SMZ_CARDMAZE)) {
        CHECK(sm::cardmaze(variant.name).variant() == variant.name);
    }
    CHECK(holds(sm::cardmaze("2").rules().at(3), "turns over"));
    CHECK(holds(sm::cardmaze("2").instructions().at(2), "folded corner"));
}

static void points_become_moves_for_either_side() {
    sm::Game game = sm::Game::with_outside_dice(sm::cardmaze("1", 7));
    for (const char *entry : {"Sa1", "Sg7"}) {
        game.play("roll:1");
        const sm::Position position = game.position();
        const smz_point area = position.centre(300, SMZ_START);
        CHECK((area.y > position.geometry(300).height / 2) == (position.side() == SMZ_RED));
        const smz_click first = game.click(SMZ_NO_SQUARE, position.spot_at(300, area.x, area.y));
        CHECK(first.selected == SMZ_START && first.move == SMZ_NO_MOVE);
        const sm::Move target = position.targets(first.selected).at(0);
        CHECK(target.text() == entry);
        game.play(sm::Move(game.click(first.selected, position.effects(target).to).move));
    }
    CHECK(game.position().spot_at(300, 1, 1) == SMZ_NO_SQUARE && game.moves().size() == 2);

    smz_svg_options options = sm::svg_options();
    options.flat = true;
    const std::string whole = game.svg(options);
    options.lifted = &A1;
    CHECK(!holds(whole, "<use") && game.svg(options).size() < whole.size());
    CHECK(sm::sprite_names().size() == 38 && holds(sm::sprite("die-6", 50), "width=\"50\""));

    game.set_tag("Red", std::string(500, 'i'));
    bool is_named = false;
    for (const smz_label &label : game.labels()) is_named |= holds(label.text, "iii…");
    CHECK(is_named);
}

static void an_editor() {
    sm::Builder builder(sm::cardmaze("2", 7));
    builder.set_cell(D4, SMZ_CELL_TOKEN, SMZ_BLUE);
    builder.set_top(D4, SMZ_CARD_TRAIN);
    builder.set_back(D4, SMZ_CARD_CLOCK, SMZ_FACING_WEST);
    builder.set_wait(D4, 2);
    CHECK(builder.lacks() == std::vector<std::string>{"blue needs 4 tokens, and has 5"});
    CHECK(builder.square(D4).back.facing == SMZ_FACING_WEST && builder.square(D4).wait == 2);
    builder.set_areas(SMZ_BLUE, 3, 0);
    builder.set_side(SMZ_BLUE);
    builder.set_turn(8, 4);
    CHECK(builder.side() == SMZ_BLUE && builder.cardmaze().moves_left == 4);
    CHECK(builder.lacks().empty() && holds(builder.build().text(), "S,S,S,d4~~ b 4 8"));

    builder = sm::Builder(sm::trails("3-2", 7));
    builder.clear();
    builder.set_special_jump(SMZ_RED, false);
    CHECK(!builder.trails().has_special_jump[SMZ_RED] && builder.build().perft(1) == 64);
}

static void reviews() {
    CHECK(sm::Review(sm::Game(sm::trails())).moves().empty());

    sm::Game rolled(sm::cardmaze("1", 7), 2);
    rolled.play("Sa1");
    const sm::Review review(rolled, sm::Limits().nodes(10), 2);
    CHECK(review.moves().at(0).best == sm::Move("Sa1").get() && review.info().loss[SMZ_RED] == 0);
    CHECK(review.chances().at(0).luck == review.info().luck[SMZ_RED]);
    CHECK(review.poll().finished && review.poll().done == review.poll().total);
    CHECK(review.annotated().moves() == rolled.moves() && holds(review.text(), "luck"));

    const sm::Review endless(rolled, sm::Limits().nodes(INT64_MAX));
    CHECK(!endless.poll().finished);
}

int main() {
    a_game_at_a_table();
    menus_and_help();
    points_become_moves_for_either_side();
    an_editor();
    reviews();
}
