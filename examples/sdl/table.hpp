// A game between the user, who is Red, and the engine. Nothing here knows a rule or a pixel.

#pragma once

#include <iostream>
#include <stalemaze.hpp>

class Table {
public:
    Table(stalemaze::Game game, stalemaze::Engine engine, stalemaze::Limits limits)
        : game_(std::move(game)), engine_(std::move(engine)), limits_(limits) {
        show(0);
    }

    // The picture lags behind the game while plies are animated, one after the other.
    const stalemaze::Position &position() const { return position_; }
    const std::optional<smz_effects> &animation() const { return animation_; }
    double animation_part() const { return part_; }
    uint32_t roll() const { return roll_; }
    smz_square selected() const { return selected_; }
    bool is_thinking() const { return thinking_; }
    const std::string &status() const { return status_; }

    // The moves that the user may make now.
    const std::vector<smz_effects> &choices() const { return choices_; }

    // Called once a frame. It never waits for the engine.
    void advance(double part_of_an_animation) {
        if (animation_ && (part_ += part_of_an_animation) >= 1) show(shown_ + 1);
        if (!thinking_) return;
        stalemaze::Progress progress = engine_.poll();
        if (!progress.searching) {
            play(progress.results.front().move);
        } else if (!progress.results.empty()) {
            status_ = "Thinking, at depth " + std::to_string(progress.results.front().depth);
        }
    }

    // The first click picks a token, unless there is no choice, and the second where it goes.
    void click(smz_square square) {
        if (choices_.empty()) return;
        for (const smz_effects &choice : choices_) {
            bool is_pass = choice.kind == SMZ_MOVE_PASS;
            if (is_pass || (choice.from == selected_ && choice.to == square)) {
                return play(stalemaze::Move(choice.move));
            }
        }
        for (const smz_effects &choice : choices_) {
            if (choice.from == square) {
                selected_ = square;
                return;
            }
        }
        try {
            position_.effects(stalemaze::Move::between(selected_, square));
        } catch (const stalemaze::Error &why) {
            status_ = why.what();
        }
    }

    void hurry() { engine_.stop(); }

    // Goes back to before the user's last move.
    void undo() {
        while (game_.info().move_count > 0) {
            game_.undo();
            if (game_.position().turn() == SMZ_RED) break;
        }
        show(game_.info().ply_count);
    }

    void redo() {
        while (game_.info().undone_count > 0) {
            game_.redo();
            if (game_.position().turn() == SMZ_RED) break;
        }
        show(game_.info().ply_count);
    }

    void restart(stalemaze::Game game) {
        game_ = std::move(game);
        show(0);
    }

private:
    void play(stalemaze::Move move) {
        game_.play(move);
        show(shown_);
    }

    // Shows the game after that many plies, and begins whatever comes next.
    void show(size_t plies) {
        if (thinking_) {
            engine_.stop();
            engine_.wait();
        }
        thinking_ = false;
        shown_ = plies;
        position_ = game_.position_after(plies);
        selected_ = SMZ_NO_SQUARE;
        choices_.clear();
        animation_.reset();
        part_ = 0;

        if (plies < game_.info().ply_count) {
            animation_ = game_.effects(plies);
            if (animation_->roll) roll_ = animation_->roll;
            status_ = stalemaze::Move(animation_->move).text();
            return;
        }
        roll_ = game_.info().roll;
        std::cout << position_ << std::endl;
        if (position_.turn() == SMZ_RED) {
            offer_choices();
        } else if (position_.turn() == SMZ_BLUE) {
            engine_.start(position_, limits_);
            thinking_ = true;
            status_ = "Thinking";
        } else {
            smz_player result = position_.result();
            status_ = result == SMZ_DRAW ? "A draw" : result == SMZ_RED ? "You win" : "You lose";
        }
    }

    void offer_choices() {
        for (stalemaze::Move move : position_.legal_moves()) {
            choices_.push_back(position_.effects(move));
        }
        // The only token that can move is picked already, unless a click on it would then rotate.
        selected_ = choices_.front().from;
        for (const smz_effects &choice : choices_) {
            if (choice.from != selected_ || choice.to == selected_) selected_ = SMZ_NO_SQUARE;
        }
        status_ = choices_.front().kind == SMZ_MOVE_PASS ? "Click to pass" : "Your move";
    }

    stalemaze::Game game_;
    stalemaze::Engine engine_;
    stalemaze::Limits limits_;
    stalemaze::Position position_ = game_.position();
    size_t shown_ = 0;
    std::optional<smz_effects> animation_;
    double part_ = 0;
    uint32_t roll_ = 0;
    std::vector<smz_effects> choices_;
    smz_square selected_ = SMZ_NO_SQUARE;
    bool thinking_ = false;
    std::string status_;
};
