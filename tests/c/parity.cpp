// Prints the defaults, and games played with them, for test_parity.py to compare with Python's.

#include <iostream>
#include <stalemaze.hpp>

namespace sm = stalemaze;

static void print_game(const sm::Position &start, uint32_t level, bool in_background) {
    smz_engine_options options = sm::engine_options();
    options.level = level;
    sm::Engine engine(options);
    sm::Game game(start, 1);
    const sm::Limits limits = sm::Limits().nodes(400);
    while (game.result() == SMZ_NONE) {
        if (in_background) engine.start(game.position(), limits);
        game.play((in_background ? engine.wait() : engine.search(game.position(), limits)).move);
    }
    std::cout << game << game.svg();
}

int main() {
    const smz_engine_options options = sm::engine_options();
    std::cout << options.threads << ' ' << options.hash_mb << ' ' << options.level << ' '
              << options.seed << '\n';

    const sm::Position trails = sm::trails(sm::trails_options(), 7);
    const sm::Position placed = trails.play("d4").play("e6");
    std::cout << trails << '\n' << sm::cardmaze(sm::cardmaze_options(), 7) << '\n';
    for (const sm::SearchResult &line : sm::Engine().analyse(placed)) {
        std::cout << line.move << ' ' << line.nodes << '\n';
    }

    smz_cardmaze_options cards = sm::cardmaze_options("2");
    cards.limit = 12;
    for (uint32_t level : {1, 4, 7, 10}) {
        for (bool in_background : {false, true}) {
            print_game(trails, level, in_background);
            print_game(sm::cardmaze(cards, 7), level, in_background);
        }
    }
}
