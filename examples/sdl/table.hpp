// A game between the user, who is Red, and the engine. Nothing here knows a rule or a pixel.

#pragma once

#include <iostream>
#include <stalemaze.hpp>
#include <utility>

namespace sm = stalemaze;

// What the window shows. It lags behind the game while plies are animated, one after the other.
struct Scene {
    sm::Game game;
    std::optional<smz_effects> animation{};
    bool is_users_turn = false;
    smz_square selected = SMZ_NO_SQUARE, blamed = SMZ_NO_SQUARE;
    smz_move hint = SMZ_NO_MOVE;
    std::string message{};
};

class Table {
public:
    Table(const sm::Position &start, uint32_t level, sm::Limits limits)
        : game_(start), limits_(limits) {
        engine_.set_level(level);
        go_on();
    }

    const Scene &scene() const { return scene_; }
    double animation_part() const { return part_; }
    uint32_t level() const { return engine_.options().level; }

    // Called once a frame, and never waits for the engine. True if the scene has changed.
    bool advance(double part_of_an_animation) {
        if (scene_.animation && (part_ += part_of_an_animation) >= 1) {
            scene_.game.play(sm::Move(scene_.animation->move));
            go_on();
            return true;
        }
        if (!thinker_ || thinker_->poll().searching) return false;
        const sm::Move best = std::exchange(thinker_, nullptr)->wait().move;
        if (scene_.is_users_turn) {
            scene_.hint = best.get();
            tell("Hint: " + best.text());
        } else {
            play(best);
        }
        return true;
    }

    void click(smz_square square) {
        if (square == SMZ_NO_SQUARE) {
            scene_.selected = scene_.blamed = SMZ_NO_SQUARE;
            return;
        }
        if (!scene_.is_users_turn && game_.result() == SMZ_NONE) return tell("Wait for your turn.");
        if (must_pass()) return play(sm::Move("pass"));
        const smz_click click = game_.click(scene_.selected, square);
        if (click.move != SMZ_NO_MOVE) return play(sm::Move(click.move));
        tell(click.message);
        scene_.selected = click.selected;
        scene_.blamed = click.square;
    }

    void hint() {
        if (!scene_.is_users_turn) return tell("A hint needs your turn.");
        if (!thinker_) think(adviser_, "Looking for a hint…");
    }

    void hurry() {
        if (thinker_) thinker_->stop();
    }

    void undo() {
        change([&] { game_.undo_for(SMZ_RED); });
    }
    void resign() {
        change([&] { game_.end(SMZ_BLUE, SMZ_ENDING_RESIGNATION); });
    }
    void set_level(uint32_t level) {
        change([&] { engine_.set_level(level); });
    }

    void deal(const sm::Position &start) {
        change([&] { game_ = sm::Game(start); });
    }

    void save(const std::string &path) {
        game_.save(path);
        tell("Saved as " + path);
    }

    void load(const std::string &path) {
        sm::Game saved = sm::Game::load(path);
        if (saved.info().outside_dice && saved.position().game() == SMZ_CARDMAZE) {
            return tell("That game's dice were rolled elsewhere, so it cannot go on here.");
        }
        change([&] { game_ = std::move(saved); });
    }

    void tell(const std::string &message) { scene_.message = message; }

private:
    bool must_pass() const { return game_.refusal(sm::Move("pass")).reason == SMZ_REASON_NONE; }

    void play(sm::Move move) {
        game_.play(move);
        go_on();
    }

    // Shows the game as `act` leaves it, with no animation, and any reason why it failed.
    template <class Act>
    void change(Act act) {
        stop_thinking();
        std::string failure;
        try {
            act();
        } catch (const sm::Error &error) {
            failure = error.what();
        }
        // A public copy has outside dice, so it can follow the game ply by ply.
        scene_.game = game_.public_copy();
        go_on();
        if (!failure.empty()) tell(failure);
    }

    // Begins whatever comes next: an animation, the engine's turn or the user's.
    void go_on() {
        stop_thinking();
        scene_ = Scene{std::move(scene_.game)};
        part_ = 0;
        if (uint32_t shown = scene_.game.info().ply_count; shown < game_.info().ply_count) {
            scene_.animation = game_.effects(shown);
            return;
        }
        std::cout << game_.position() << std::endl;
        if (game_.result() != SMZ_NONE) return;
        scene_.is_users_turn = game_.position().turn() == SMZ_RED;
        if (!scene_.is_users_turn) return think(engine_, "Thinking…");
        if (must_pass()) tell("Click the board to pass.");
    }

    void think(sm::Engine &engine, const std::string &message) {
        engine.start(game_.position(), limits_);
        thinker_ = &engine;
        tell(message);
    }

    void stop_thinking() {
        hurry();
        if (thinker_) std::exchange(thinker_, nullptr)->wait();
    }

    // Its dice have a fresh seed of their own, since the deal's can be worked out from the board.
    sm::Game game_;
    sm::Limits limits_;
    sm::Engine engine_, adviser_;  // Hints come at full strength, whatever the level.
    sm::Engine *thinker_ = nullptr;
    Scene scene_{game_.public_copy()};
    double part_ = 0;
};
