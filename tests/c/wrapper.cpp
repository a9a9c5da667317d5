// The C++ header: values, ownership and exceptions.

#include <algorithm>
#include <fstream>
#include <set>
#include <sstream>
#include <stalemaze.hpp>
#include <unordered_set>

#include "check.h"

namespace sm = stalemaze;
using namespace std::chrono_literals;

template <class Call>
static bool throws(smz_status status, const char *words, Call call) {
    try {
        call();
    } catch (const sm::Error &error) {
        return error.status() == status && strstr(error.what(), words);
    }
    return false;
}
#define THROWS(call, status, words) CHECK(throws(status, words, [&] { (void)(call); }))

static void positions_are_values() {
    sm::Position start = sm::trails("1-1", 7), copy = start;
    std::unordered_set<sm::Position> children;
    for (sm::Move move : start.legal_moves()) {
        children.insert(start.play(move));
        children.insert(sm::Position(start.play(move.text()).text()));
        CHECK(start.move_of(start.action_of(move)) == move);
    }
    CHECK(children.size() == start.perft(1) && !children.count(start));

    const auto legal = start.legal_moves();
    CHECK(std::set<sm::Move>(legal.begin(), legal.end()).size() == legal.size());

    copy = copy.play("b3");
    sm::Position taken = std::move(copy);
    CHECK(taken == copy && taken != start && start.turn() == SMZ_RED);
    CHECK(taken.trails().tokens[SMZ_RED] == SMZ_SQUARE(1, 2));
    CHECK(taken.square(SMZ_SQUARE(1, 2)).cell == SMZ_CELL_TOKEN);
    CHECK(taken.transform(1) == start.play("g3"));
    CHECK(taken.effects(sm::Move("a1")).kind == SMZ_MOVE_PLACE);
    CHECK(taken.observation() == taken.observation(SMZ_BLUE));
    CHECK(taken.observation(SMZ_RED).size() == taken.layout().planes * 64);
    CHECK(taken.legal_mask().at(17) == 0 && taken.legal_mask().at(18) == 1 && !taken.plane_name(0).empty());
    CHECK(taken.svg().find("</svg>") != std::string::npos);

    sm::Position maze = sm::cardmaze();
    CHECK(maze != sm::cardmaze() && maze.game() == SMZ_CARDMAZE && maze.cardmaze().limit == 1000);
    CHECK(maze.chance_outcomes().at(5).move == sm::Move("roll:6"));
    CHECK(sm::Move::between(SMZ_START, SMZ_SQUARE(0, 0)) == sm::Move("Sa1"));
}

template <class T, class = void>
constexpr bool names_a_variant = false;
template <class T>
constexpr bool names_a_variant<T, std::void_t<decltype(sm::trails(T{}), sm::cardmaze(T{}))>> = true;
static_assert(names_a_variant<const char *> && !names_a_variant<std::nullptr_t>);

static void defaults_are_the_librarys() {
    smz_position *handle;
    OK(smz_deal(SMZ_TRAILS, nullptr, 3, &handle));
    CHECK(sm::Position::adopt(handle) == sm::trails(sm::trails_options(), 3));
    OK(smz_deal(SMZ_CARDMAZE, nullptr, 3, &handle));
    CHECK(sm::Position::adopt(handle) == sm::cardmaze(sm::cardmaze_options(), 3));
}

static void refusals_throw() {
    THROWS(sm::Position("chess"), SMZ_INVALID_POSITION, "chess");
    THROWS(sm::Move(std::string("a1\0b2", 5)), SMZ_INVALID_ARGUMENT, "NUL");
    THROWS(sm::Move().text(), SMZ_INVALID_MOVE, "number");
    THROWS(sm::trails().play("a1a2"), SMZ_ILLEGAL_MOVE, "a1a2");
    THROWS(sm::Game::load("absent.txt"), SMZ_FILE_ERROR, "absent.txt");
}

static void copied_games_keep_their_dice() {
    smz_cardmaze_options options = sm::cardmaze_options("2");
    options.limit = 80;
    sm::Game game(sm::cardmaze(options, 1), 2), copy = game;
    for (size_t choice = 0; game.result() == SMZ_NONE; choice += 7) {
        const auto moves = game.position().legal_moves();
        game.play(moves[choice % moves.size()]);
    }
    CHECK(copy.moves().empty() && game.moves().size() > SMZ_MAX_MOVES);
    for (sm::Move move : game.moves()) copy.play(move);
    CHECK(copy.text() == game.text());
    CHECK(game.effects(0).roll == game.position_after(1).cardmaze().moves_left);

    game.undo();
    CHECK(game.undone_moves() == std::vector{copy.moves().back()});
    copy = game;
    copy.redo();
    CHECK(copy.info().move_count == game.info().move_count + 1);

    sm::Game taken = std::move(game);
    THROWS(game.position(), SMZ_NULL_POINTER, "game");
}

static void records() {
    sm::Game game(sm::trails("1-1"));
    game.play("d4");
    game.set_tag("Red", "Tortoise");
    game.set_comment("central");
    CHECK(game.svg().find("Tortoise") != std::string::npos);
    game.save("one.txt");
    CHECK(sm::Game::load("one.txt").tag(game.tag_name(0)) == "Tortoise");

    sm::Writer writer("many.txt");
    writer.write(game);
    game.remove_tag("Red");
    writer.write(game);
    writer.finish();
    sm::Reader reader("many.txt", "utf-8");
    CHECK(reader.next()->tag("Red") && !reader.next()->tag("Red") && !reader.next());
    std::vector<size_t> tag_counts;
    for (const sm::Game &read : sm::Reader("many.txt")) tag_counts.push_back(read.info().tag_count);
    CHECK((tag_counts == std::vector<size_t>{1, 0}));

    std::ostringstream record;
    record << game;
    CHECK(sm::Game::parse(record.str()).comment() == "central");
}

static void engines() {
    smz_engine_options options = sm::engine_options();
    options.hash_mb = 1;
    sm::Engine engine(options);
    const sm::Position position = sm::trails("1-1", 1).play("d4").play("f6").play("f6f5");
    const sm::Limits forever = sm::Limits().nodes(INT64_MAX);

    const auto legal = position.legal_moves();
    const sm::SearchResult best = engine.search(position, forever.time(0ms));
    CHECK(std::count(legal.begin(), legal.end(), best.move) == 1 && best.line.at(0) == best.move);
    CHECK(engine.analyse(position, sm::Limits().depth(1), 999).size() == legal.size());
    CHECK(!engine.solve(position, sm::Limits().nodes(10)).proven);
    THROWS(engine.search(position, forever.time(-1s)), SMZ_INVALID_ARGUMENT, "time");
    THROWS(engine.search(position, forever.nodes(0)), SMZ_INVALID_ARGUMENT, "nodes");
    THROWS(engine.search(position, forever.depth(-1)), SMZ_INVALID_ARGUMENT, "depth");
    const sm::Move last = position.legal_moves().back();
    CHECK(engine.search(position, sm::Limits().clock(1h, 1s).moves({last})).move == last);
    THROWS(engine.search(position, forever.moves({})), SMZ_INVALID_ARGUMENT, "at least one");
    THROWS(engine.search(position, forever.clock(-1s)), SMZ_INVALID_ARGUMENT, "clock");
    CHECK(engine.search(position, forever.clock(0s)).nodes < 200);
    const sm::Limits shallow = sm::Limits().depth(1);
    CHECK(engine.evaluate(position, shallow) == engine.search(position, shallow).value);
    THROWS(engine.set_level(11), SMZ_INVALID_ARGUMENT, "level");
    engine.set_level(10);
    engine.reset(4);
    engine.reset();
    CHECK(engine.options().seed == 4);

    engine.start(position, forever.time(0ms));
    CHECK(engine.wait().move == best.move);
    engine.start_analyse(position, forever);
    CHECK(engine.poll().searching);
    engine.stop();
    const sm::Move move = engine.wait().move;
    CHECK(!engine.poll().searching && engine.poll().results.at(0).move == move);

    engine.start_solve(position, forever);
    sm::Engine moved = std::move(engine);
    CHECK(moved.poll().searching);
}

static void weights_and_proofs() {
    sm::Engine engine;
    const std::string built_in = engine.weights(SMZ_TRAILS);
    std::ofstream("notes.txt") << "not a network";
    THROWS(engine.load_weights("notes.txt"), SMZ_INVALID_ARGUMENT, "not a .nnue file");
    CHECK(built_in.size() == 16 && engine.weights(SMZ_TRAILS) == built_in);
    engine.load_weights("weights-1.nnue");
    CHECK(engine.weights(SMZ_TRAILS) != built_in);

    const sm::Position position("trails R.xx/xxxx/xxxx/Bb.. r none -");
    THROWS(engine.solve(position, {}, {false, "notes.txt"}), SMZ_INVALID_ARGUMENT, "checkpoint");
    CHECK(engine.solve(position, {}, {true, "proof.smzp"}).distance == 2u);
    CHECK(std::ifstream("proof.smzp").good());
    engine.start_solve(position, {}, {true, std::nullopt});
    CHECK(engine.wait().line.size() == 2);
}

int main() {
    positions_are_values();
    defaults_are_the_librarys();
    refusals_throw();
    copied_games_keep_their_dice();
    records();
    engines();
    weights_and_proofs();
}
