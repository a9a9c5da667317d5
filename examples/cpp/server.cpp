// A game server and two clients, each on a thread of its own, which exchange lines of text as they
// would over a network. The server rolls the dice, keeps the clock and saves the game.
//
//     c++ -std=c++17 -pthread server.cpp $(pkg-config --cflags --libs stalemaze-static) -o server
//     ./server game.smz && stalemaze review game.smz

#include <condition_variable>
#include <iostream>
#include <mutex>
#include <queue>
#include <random>
#include <stalemaze.hpp>
#include <thread>

namespace sm = stalemaze;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// Stands in for one direction of a socket.
class Channel {
public:
    void send(std::string line) {
        std::lock_guard lock(mutex_);
        lines_.push(std::move(line));
        arrived_.notify_one();
    }

    // The next line, or nothing if the deadline comes first.
    std::optional<std::string> receive(Clock::time_point deadline = Clock::now() + 24h) {
        std::unique_lock lock(mutex_);
        if (!arrived_.wait_until(lock, deadline, [&] { return !lines_.empty(); })) return {};
        std::string line = std::move(lines_.front());
        lines_.pop();
        return line;
    }

private:
    std::mutex mutex_;
    std::condition_variable arrived_;
    std::queue<std::string> lines_;
};

struct Connection {
    Channel to_client, to_server;
};

// The library's generator is predictable, so a server draws from the operating system's.
static sm::Move roll_or_show(const sm::Position &position) {
    static std::random_device entropy;
    std::vector<sm::ChanceOutcome> outcomes = position.chance_outcomes();
    std::vector<double> odds;
    for (const sm::ChanceOutcome &outcome : outcomes) odds.push_back(outcome.probability);
    return outcomes[std::discrete_distribution<size_t>(odds.begin(), odds.end())(entropy)].move;
}

// Sends the game to the player who is to move, and plays the answer or ends the game.
static void take_turn(sm::Game &game, smz_player player, Connection &connection) {
    const smz_player opponent = player == SMZ_RED ? SMZ_BLUE : SMZ_RED;
    const auto left =
        std::chrono::duration_cast<Clock::duration>(sm::Seconds(game.clock().left[player]));
    const Clock::time_point asked = Clock::now();
    connection.to_client.send(game.public_copy().text());
    const std::optional<std::string> answer = connection.to_server.receive(asked + left);
    if (!answer) return game.end(opponent, SMZ_ENDING_TIME);
    if (*answer == "resign") return game.end(opponent, SMZ_ENDING_RESIGNATION);
    try {
        game.play_timed(sm::Move(*answer), Clock::now() - asked);
    } catch (const sm::Error &error) {
        game.set_comment(error.what());
        game.end(opponent, SMZ_ENDING_FORFEIT);
    }
}

static sm::Game serve(Connection (&connections)[2]) {
    sm::Game game = sm::Game::with_outside_dice(sm::cardmaze("2"));
    game.set_tag("Red", "Tortoise");
    game.set_tag("Blue", "Hare");
    game.set_time_control(60s, 100ms);
    while (game.result() == SMZ_NONE) {
        const smz_player turn = game.position().turn();
        if (turn == SMZ_CHANCE) {
            game.play(roll_or_show(game.position()));
        } else {
            take_turn(game, turn, connections[turn]);
        }
    }
    for (Connection &connection : connections) connection.to_client.send(game.public_copy().text());
    return game;
}

// A client knows only the records that it is sent. It resigns once its game looks hopeless.
static void play(Connection &connection, uint32_t level) {
    sm::Engine engine;
    engine.set_level(level);
    while (const std::optional<std::string> record = connection.to_client.receive()) {
        const sm::Game game = sm::Game::parse(*record);
        if (game.result() != SMZ_NONE) return;
        const smz_clock clock = game.clock();
        const sm::Seconds left(clock.left[game.position().turn()]), increment(clock.increment);
        const sm::SearchResult best =
            engine.search(game.position(), sm::Limits().clock(left, increment));
        connection.to_server.send(best.value < -0.7 ? "resign" : best.move.text());
    }
}

int main(int argc, char **argv) {
    if (argc != 2) {
        std::cerr << "Usage: server FILE\nPlays one game and saves its record as FILE.\n";
        return 2;
    }
    Connection connections[2];
    std::thread red(play, std::ref(connections[SMZ_RED]), 9);
    std::thread blue(play, std::ref(connections[SMZ_BLUE]), 3);
    const sm::Game game = serve(connections);
    red.join();
    blue.join();
    std::cout << game.standing() << '\n';
    try {
        game.save(argv[1]);
    } catch (const sm::Error &error) {
        std::cerr << error.what() << "\nHere is the game instead:\n" << game;
        return 1;
    }
}
