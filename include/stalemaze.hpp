// stalemaze for C++17: stalemaze.h with values, containers and exceptions. MIT OR Apache-2.0.
//
// Each member is the C function of the same name, which has the documentation. Plain data, such as
// options, squares and effects, keeps its C type. A refused call throws stalemaze::Error and
// changes nothing. Const members may run on several threads at once, and so may all of Engine's.

#ifndef SMZ_STALEMAZE_HPP
#define SMZ_STALEMAZE_HPP

#if __cplusplus < 201703L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 201703L)
#error "stalemaze.hpp needs C++17; stalemaze.h serves any earlier C++"
#endif

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <ostream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "stalemaze.h"

namespace stalemaze {

class Error : public std::runtime_error {
public:
    Error(smz_status status, const char *message) : runtime_error(message), status_(status) {}
    smz_status status() const noexcept { return status_; }

private:
    smz_status status_;
};

namespace detail {

inline void check(smz_status status) {
    if (status != SMZ_OK) throw Error(status, smz_last_error());
}

// C would stop reading at a NUL, and never know of the rest.
inline const char *c_text(const std::string &text) {
    if (text.find('\0') != std::string::npos) throw Error(SMZ_INVALID_ARGUMENT, "text holds a NUL");
    return text.c_str();
}

struct Free {
    void operator()(smz_position *handle) const noexcept { smz_position_free(handle); }
    void operator()(smz_game *handle) const noexcept { smz_game_free(handle); }
    void operator()(smz_engine *handle) const noexcept { smz_engine_free(handle); }
    void operator()(smz_builder *handle) const noexcept { smz_builder_free(handle); }
    void operator()(smz_review *handle) const noexcept { smz_review_free(handle); }
    void operator()(smz_session *handle) const noexcept { smz_session_free(handle); }
    void operator()(smz_reader *handle) const noexcept { smz_reader_free(handle); }
    void operator()(smz_writer *handle) const noexcept { smz_writer_free(handle); }
};

template <class T>
using Owned = std::unique_ptr<T, Free>;

// These four call a C function whose last parameters are its output, and return that output.

template <class T, class Function, class... Arguments>
T value(Function function, Arguments... arguments) {
    T output{};
    check(function(arguments..., &output));
    return output;
}

template <class T, class Function, class... Arguments>
T sized(Function function, Arguments... arguments) {
    T output = SMZ_INIT(T);
    check(function(arguments..., &output));
    return output;
}

template <class T, class Function, class... Arguments>
std::vector<T> list(Function function, Arguments... arguments) {
    T few[SMZ_MAX_MOVES];
    size_t count = 0;
    smz_status status = function(arguments..., few, SMZ_MAX_MOVES, &count);
    if (status != SMZ_BUFFER_TOO_SMALL) {
        check(status);
        return std::vector<T>(few, few + count);
    }
    std::vector<T> many(count);
    check(function(arguments..., many.data(), many.size(), &count));
    return many;
}

template <class Function, class... Arguments>
std::string text(Function function, Arguments... arguments) {
    return list<char>(function, arguments...).data();
}

template <class Function, class... Arguments>
std::vector<std::string> lines(Function function, Arguments... arguments) {
    std::istringstream all(text(function, arguments...));
    std::vector<std::string> found;
    for (std::string line; std::getline(all, line);) found.push_back(line);
    return found;
}

}  // namespace detail

using Seconds = std::chrono::duration<double>;

inline uint64_t fresh_seed() { return detail::value<uint64_t>(smz_fresh_seed); }

class Move {
public:
    Move() = default;
    explicit Move(smz_move number) noexcept : number_(number) {}
    explicit Move(const std::string &text)
        : number_(detail::value<smz_move>(smz_move_parse, detail::c_text(text))) {}

    static Move between(smz_square from, smz_square to) {
        return Move(detail::value<smz_move>(smz_move_between, from, to));
    }

    std::string text() const { return detail::text(smz_move_text, number_); }
    smz_move get() const noexcept { return number_; }

    friend bool operator==(Move a, Move b) noexcept { return a.number_ == b.number_; }
    friend bool operator!=(Move a, Move b) noexcept { return !(a == b); }
    // Some order, for std::map and std::set. It may change between releases.
    friend bool operator<(Move a, Move b) noexcept { return a.number_ < b.number_; }
    friend std::ostream &operator<<(std::ostream &out, Move move) { return out << move.text(); }

private:
    smz_move number_ = SMZ_NO_MOVE;
};

namespace detail {

template <class Function, class... Arguments>
std::vector<Move> moves(Function function, Arguments... arguments) {
    std::vector<smz_move> numbers = list<smz_move>(function, arguments...);
    return std::vector<Move>(numbers.begin(), numbers.end());
}

}  // namespace detail

struct ChanceOutcome {
    Move move;
    double probability;
};

inline smz_svg_options svg_options() {
    return detail::sized<smz_svg_options>(smz_svg_options_default);
}

inline std::vector<std::string> sprite_names() { return detail::lines(smz_sprite_names); }
inline std::string sprite(const std::string &name, uint32_t size) {
    return detail::text(smz_sprite, detail::c_text(name), size);
}

inline std::vector<smz_variant> variants(smz_game_kind game) {
    return detail::list<smz_variant>(smz_variants, game);
}

// An immutable value. Copies are cheap, and one that was moved from is still whole.
class Position {
public:
    explicit Position(const std::string &text)
        : Position(make(smz_position_parse, detail::c_text(text))) {}
    Position(const Position &) = default;
    Position &operator=(const Position &) = default;

    // Takes over a handle from the C interface.
    static Position adopt(smz_position *handle) { return Position(Handle(handle, detail::Free{})); }
    const smz_position *get() const noexcept { return handle_.get(); }

    std::string text() const { return detail::text(smz_position_text, get()); }
    uint64_t hash() const { return detail::value<uint64_t>(smz_position_hash, get()); }

    smz_position_info info() const {
        return detail::sized<smz_position_info>(smz_position_get_info, get());
    }
    smz_game_kind game() const { return info().game; }
    smz_player turn() const { return info().turn; }
    smz_player side() const { return info().side; }
    smz_player result() const { return info().result; }
    smz_trails_info trails() const {
        return detail::sized<smz_trails_info>(smz_position_get_trails, get());
    }
    smz_cardmaze_info cardmaze() const {
        return detail::sized<smz_cardmaze_info>(smz_position_get_cardmaze, get());
    }
    smz_square_info square(smz_square at) const {
        return detail::sized<smz_square_info>(smz_position_get_square, get(), at);
    }

    std::vector<Move> legal_moves() const { return detail::moves(smz_position_legal_moves, get()); }
    std::vector<ChanceOutcome> chance_outcomes() const {
        std::vector<ChanceOutcome> outcomes;
        for (auto outcome : detail::list<smz_chance_outcome>(smz_position_chance_outcomes, get())) {
            outcomes.push_back({Move(outcome.move), outcome.probability});
        }
        return outcomes;
    }
    smz_effects effects(Move move) const {
        return detail::sized<smz_effects>(smz_position_effects, get(), move.get());
    }
    smz_refusal refusal(Move move) const {
        return detail::sized<smz_refusal>(smz_position_refusal, get(), move.get());
    }
    std::vector<Move> targets(smz_square selected = SMZ_NO_SQUARE) const {
        return detail::moves(smz_position_targets, get(), selected);
    }
    [[nodiscard]] Position play(Move move) const {
        return make(smz_position_play, get(), move.get());
    }
    [[nodiscard]] Position play(const std::string &move) const { return play(Move(move)); }
    uint64_t perft(uint32_t depth) const {
        return detail::value<uint64_t>(smz_position_perft, get(), depth);
    }

    std::string svg(const smz_svg_options &options = svg_options()) const {
        return detail::text(smz_position_svg, get(), &options);
    }
    smz_geometry geometry(uint32_t size = 0) const {
        return detail::sized<smz_geometry>(smz_position_get_geometry, get(), size);
    }
    smz_square spot_at(uint32_t size, double x, double y) const {
        return detail::value<smz_square>(smz_position_spot_at, get(), size, x, y);
    }
    smz_point centre(uint32_t size, smz_square of) const {
        return detail::value<smz_point>(smz_position_centre, get(), size, of);
    }

    std::string variant() const { return detail::text(smz_position_variant, get()); }
    std::vector<std::string> rules() const { return detail::lines(smz_position_rules, get()); }
    std::vector<std::string> instructions() const {
        return detail::lines(smz_position_instructions, get());
    }

    smz_layout layout() const { return detail::sized<smz_layout>(smz_position_get_layout, get()); }
    std::string plane_name(size_t plane) const {
        return detail::text(smz_position_plane_name, get(), plane);
    }
    std::vector<uint8_t> observation() const { return observation(side()); }
    std::vector<uint8_t> observation(smz_player player) const {
        return detail::list<uint8_t>(smz_position_observation, get(), player);
    }
    std::vector<uint8_t> legal_mask() const {
        return detail::list<uint8_t>(smz_position_legal_mask, get());
    }
    size_t action_of(Move move) const {
        return detail::value<size_t>(smz_position_action_of, get(), move.get());
    }
    Move move_of(size_t action) const {
        return Move(detail::value<smz_move>(smz_position_move_of, get(), action));
    }
    [[nodiscard]] Position transform(size_t symmetry) const {
        return make(smz_position_transform, get(), symmetry);
    }

    friend bool operator==(const Position &a, const Position &b) {
        return detail::value<bool>(smz_position_equal, a.get(), b.get());
    }
    friend bool operator!=(const Position &a, const Position &b) { return !(a == b); }
    friend std::ostream &operator<<(std::ostream &out, const Position &position) {
        return out << position.text();
    }

private:
    using Handle = std::shared_ptr<const smz_position>;
    explicit Position(Handle handle) : handle_(std::move(handle)) {}

    template <class Function, class... Arguments>
    static Position make(Function function, Arguments... arguments) {
        return adopt(detail::value<smz_position *>(function, arguments...));
    }

    Handle handle_;
};

inline smz_trails_options trails_options(const std::string &variant = "3-2") {
    return detail::sized<smz_trails_options>(smz_trails_options_variant, detail::c_text(variant));
}
inline Position trails(const smz_trails_options &options, uint64_t seed = fresh_seed()) {
    return Position::adopt(detail::value<smz_position *>(smz_trails_deal, &options, seed));
}
inline Position trails(const std::string &variant = "3-2", uint64_t seed = fresh_seed()) {
    return trails(trails_options(variant), seed);
}
// A 0 or a NULL in the variant's place would become a std::string, and crash.
Position trails(std::nullptr_t, uint64_t = 0) = delete;

inline smz_cardmaze_options cardmaze_options(const std::string &variant = "1") {
    const char *name = detail::c_text(variant);
    return detail::sized<smz_cardmaze_options>(smz_cardmaze_options_variant, name);
}
inline Position cardmaze(const smz_cardmaze_options &options, uint64_t seed = fresh_seed()) {
    return Position::adopt(detail::value<smz_position *>(smz_cardmaze_deal, &options, seed));
}
inline Position cardmaze(const std::string &variant = "1", uint64_t seed = fresh_seed()) {
    return cardmaze(cardmaze_options(variant), seed);
}
Position cardmaze(std::nullptr_t, uint64_t = 0) = delete;

// A board that may be half made, for an editor. It can be moved but not copied.
class Builder {
public:
    explicit Builder(const Position &start)
        : handle_(detail::value<smz_builder *>(smz_builder_new, start.get())) {}

    const smz_builder *get() const noexcept { return handle_.get(); }
    smz_builder *get() noexcept { return handle_.get(); }

    void clear() { change(smz_builder_clear); }
    void set_side(smz_player player) { change(smz_builder_set_side, player); }
    void set_cell(smz_square at, smz_cell cell, smz_player player = SMZ_NONE) {
        change(smz_builder_set_cell, at, cell, player);
    }
    void set_special_jump(smz_player player, bool unspent) {
        change(smz_builder_set_special_jump, player, unspent);
    }
    void set_wait(smz_square at, uint32_t wait) { change(smz_builder_set_wait, at, wait); }
    void set_top(smz_square at, smz_card_kind kind, smz_facing facing = SMZ_FACING_NONE) {
        change(smz_builder_set_top, at, kind, facing);
    }
    void set_back(smz_square at, smz_card_kind kind, smz_facing facing = SMZ_FACING_NONE) {
        change(smz_builder_set_back, at, kind, facing);
    }
    void set_areas(smz_player player, uint32_t at_start, uint32_t in_target) {
        change(smz_builder_set_areas, player, at_start, in_target);
    }
    void set_turn(uint32_t turn_number, uint32_t moves_left) {
        change(smz_builder_set_turn, turn_number, moves_left);
    }

    smz_player side() const { return detail::value<smz_player>(smz_builder_side, get()); }
    smz_square_info square(smz_square at) const {
        return detail::sized<smz_square_info>(smz_builder_get_square, get(), at);
    }
    smz_trails_info trails() const {
        return detail::sized<smz_trails_info>(smz_builder_get_trails, get());
    }
    smz_cardmaze_info cardmaze() const {
        return detail::sized<smz_cardmaze_info>(smz_builder_get_cardmaze, get());
    }
    std::vector<std::string> lacks() const { return detail::lines(smz_builder_lacks, get()); }
    Position build() const {
        return Position::adopt(detail::value<smz_position *>(smz_builder_build, get()));
    }

private:
    template <class Function, class... Arguments>
    void change(Function function, Arguments... arguments) {
        detail::check(function(get(), arguments...));
    }

    detail::Owned<smz_builder> handle_;
};

// A copy has the same history and future dice. One that was moved from throws until assigned to.
class Game {
public:
    explicit Game(const Position &start, uint64_t seed = fresh_seed())
        : handle_(detail::value<smz_game *>(smz_game_new, start.get(), seed)) {}
    Game(const Game &other) : handle_(detail::value<smz_game *>(smz_game_clone, other.get())) {}
    Game(Game &&) noexcept = default;
    Game &operator=(const Game &other) { return *this = Game(other); }
    Game &operator=(Game &&) noexcept = default;

    static Game with_outside_dice(const Position &start) {
        return adopt(detail::value<smz_game *>(smz_game_with_outside_dice, start.get()));
    }
    // This is smz_game_public, whose name C++ has taken.
    Game public_copy() const { return adopt(detail::value<smz_game *>(smz_game_public, get())); }

    // Takes over a handle from the C interface.
    static Game adopt(smz_game *handle) { return Game(detail::Owned<smz_game>(handle)); }
    const smz_game *get() const noexcept { return handle_.get(); }
    smz_game *get() noexcept { return handle_.get(); }

    smz_game_info info() const { return detail::sized<smz_game_info>(smz_game_get_info, get()); }
    Position position() const {
        return Position::adopt(detail::value<smz_position *>(smz_game_position, get()));
    }
    smz_player result() const { return info().result; }
    smz_ending ending() const { return info().ending; }
    std::string standing() const { return detail::text(smz_game_standing, get()); }
    Position position_after(size_t plies) const {
        return Position::adopt(detail::value<smz_position *>(smz_game_position_after, get(), plies));
    }
    smz_effects effects(size_t ply) const {
        return detail::sized<smz_effects>(smz_game_effects, get(), ply);
    }
    std::vector<Move> moves() const { return detail::moves(smz_game_moves, get()); }
    std::vector<Move> undone_moves() const { return detail::moves(smz_game_undone_moves, get()); }

    void play(Move move) { detail::check(smz_game_play(get(), move.get())); }
    void play(const std::string &move) { play(Move(move)); }
    void undo() { detail::check(smz_game_undo(get())); }
    void undo_for(smz_player player) { detail::check(smz_game_undo_for(get(), player)); }
    void redo() { detail::check(smz_game_redo(get())); }
    void go_to(size_t move_count) { detail::check(smz_game_go_to(get(), move_count)); }
    void end(smz_player winner, smz_ending why) { detail::check(smz_game_end(get(), winner, why)); }

    smz_refusal refusal(Move move) const {
        return detail::sized<smz_refusal>(smz_game_refusal, get(), move.get());
    }
    smz_click click(smz_square selected, smz_square square) const {
        return detail::sized<smz_click>(smz_game_click, get(), selected, square);
    }

    void set_time_control(Seconds start, Seconds increment = Seconds(0)) {
        detail::check(smz_game_set_time_control(get(), start.count(), increment.count()));
    }
    smz_clock clock() const { return detail::sized<smz_clock>(smz_game_get_clock, get()); }
    void play_timed(Move move, Seconds time) {
        detail::check(smz_game_play_timed(get(), move.get(), time.count()));
    }
    std::optional<Seconds> move_time(size_t number) const {
        double time = detail::value<double>(smz_game_move_time, get(), number);
        return time < 0 ? std::nullopt : std::optional(Seconds(time));
    }
    void set_move_time(size_t number, std::optional<Seconds> time) {
        detail::check(smz_game_set_move_time(get(), number, time ? time->count() : SMZ_NO_TIME));
    }

    static Game parse(const std::string &record) {
        return adopt(detail::value<smz_game *>(smz_game_parse, detail::c_text(record)));
    }
    static Game load(const std::string &path) {
        return adopt(detail::value<smz_game *>(smz_game_load, detail::c_text(path)));
    }
    std::string text() const { return detail::text(smz_game_text, get()); }
    void save(const std::string &path) const {
        detail::check(smz_game_save(get(), detail::c_text(path)));
    }
    std::string svg(const smz_svg_options &options = svg_options()) const {
        return detail::text(smz_game_svg, get(), &options);
    }
    std::vector<smz_label> labels(const smz_svg_options &options = svg_options()) const {
        return detail::list<smz_label>(smz_game_labels, get(), &options);
    }

    std::optional<std::string> tag(const std::string &name) const {
        if (smz_game_tag(get(), detail::c_text(name), nullptr, 0, nullptr) == SMZ_NOT_FOUND) {
            return std::nullopt;
        }
        return detail::text(smz_game_tag, get(), name.c_str());
    }
    std::string tag_name(size_t index) const {
        return detail::text(smz_game_tag_name, get(), index);
    }
    void set_tag(const std::string &name, const std::string &value) {
        detail::check(smz_game_set_tag(get(), detail::c_text(name), detail::c_text(value)));
    }
    void remove_tag(const std::string &name) {
        detail::check(smz_game_remove_tag(get(), detail::c_text(name)));
    }
    std::string comment() const { return detail::text(smz_game_comment, get()); }
    void set_comment(const std::string &words) {
        detail::check(smz_game_set_comment(get(), detail::c_text(words)));
    }
    std::string comment_at(size_t number) const {
        return detail::text(smz_game_comment_at, get(), number);
    }
    void set_comment_at(size_t number, const std::string &words) {
        detail::check(smz_game_set_comment_at(get(), number, detail::c_text(words)));
    }
    smz_mark mark(size_t number) const {
        return detail::value<smz_mark>(smz_game_mark, get(), number);
    }
    void set_mark(size_t number, smz_mark verdict) {
        detail::check(smz_game_set_mark(get(), number, verdict));
    }

    friend std::ostream &operator<<(std::ostream &out, const Game &game) {
        return out << game.text();
    }

private:
    explicit Game(detail::Owned<smz_game> handle) : handle_(std::move(handle)) {}

    detail::Owned<smz_game> handle_;
};

class Reader {
public:
    explicit Reader(const std::string &path, const std::optional<std::string> &encoding = {})
        : handle_(detail::value<smz_reader *>(smz_reader_new, detail::c_text(path),
                                              encoding ? detail::c_text(*encoding) : nullptr)) {}

    // The next game, or nothing at the end of the file.
    std::optional<Game> next() {
        smz_game *game = detail::value<smz_game *>(smz_reader_next, handle_.get());
        return game ? std::optional<Game>(Game::adopt(game)) : std::nullopt;
    }

    // A range-for goes once through the games that are left.
    struct End {};
    struct Iterator {
        Game &operator*() { return *game; }
        void operator++() { game = reader->next(); }
        bool operator!=(End) const noexcept { return game.has_value(); }

        Reader *reader;
        std::optional<Game> game;
    };
    Iterator begin() { return {this, next()}; }
    End end() noexcept { return {}; }

private:
    detail::Owned<smz_reader> handle_;
};

// The file appears only at finish(). If the writer is destroyed before, any old file stays.
class Writer {
public:
    explicit Writer(const std::string &path)
        : handle_(detail::value<smz_writer *>(smz_writer_new, detail::c_text(path))) {}

    void write(const Game &game) { detail::check(smz_writer_write(handle_.get(), game.get())); }
    void finish() { detail::check(smz_writer_finish(handle_.get())); }

private:
    detail::Owned<smz_writer> handle_;
};

// Made as Limits().time(100ms).depth(8).
class Limits {
public:
    [[nodiscard]] Limits time(Seconds limit) const { return with(&smz_limits::time, limit.count()); }
    [[nodiscard]] Limits nodes(int64_t limit) const { return with(&smz_limits::nodes, limit); }
    [[nodiscard]] Limits depth(int32_t limit) const { return with(&smz_limits::depth, limit); }
    // The mover's time left, and what each move adds to it.
    [[nodiscard]] Limits clock(Seconds left, Seconds increment = Seconds(0)) const {
        // In C a clock at exactly zero is no clock.
        double seconds = left.count() == 0 ? 1e-9 : left.count();
        return with(&smz_limits::clock, seconds).with(&smz_limits::increment, increment.count());
    }
    // The search chooses only among these.
    [[nodiscard]] Limits moves(const std::vector<Move> &allowed) const {
        auto numbers = std::make_shared<std::vector<smz_move>>();
        numbers->reserve(allowed.size() + 1);  // An empty list is refused; NULL would allow all.
        for (Move move : allowed) numbers->push_back(move.get());
        Limits changed = with<const smz_move *>(&smz_limits::moves, numbers->data());
        changed.moves_ = numbers;
        return changed.with(&smz_limits::move_count, numbers->size());
    }
    const smz_limits *get() const noexcept { return &limits_; }

private:
    template <class T>
    Limits with(T smz_limits::*field, T limit) const {
        Limits changed = *this;
        changed.limits_.*field = limit;
        return changed;
    }

    smz_limits limits_ = detail::sized<smz_limits>(smz_limits_default);
    std::shared_ptr<const std::vector<smz_move>> moves_;
};

struct SearchResult {
    explicit SearchResult(const smz_search_result &result)
        : move(result.move),
          value(result.value),
          proven(result.proven),
          line(result.line, result.line + result.line_count),
          nodes(result.nodes),
          depth(result.depth),
          time(result.time) {
        if (result.distance >= 0) distance = static_cast<uint32_t>(result.distance);
    }

    Move move;
    double value;
    bool proven;
    std::vector<Move> line;
    uint64_t nodes;
    uint32_t depth;
    Seconds time;
    // The plies to the end of a proven game of Trails under best play, if they are known.
    std::optional<uint32_t> distance;
};

// See smz_solve_options.
struct SolveOptions {
    bool shortest = false;
    std::optional<std::string> checkpoint;

    // It points into this object.
    smz_solve_options to_c() const {
        smz_solve_options options = SMZ_INIT(smz_solve_options);
        options.shortest = shortest;
        options.checkpoint = checkpoint ? detail::c_text(*checkpoint) : nullptr;
        return options;
    }
};

struct Progress {
    bool searching;
    // The best moves so far, best first; empty in a search's first moments.
    std::vector<SearchResult> results;
};

inline smz_engine_options engine_options() {
    return detail::sized<smz_engine_options>(smz_engine_options_default);
}

// The destructor stops a background search. An engine can be moved but not copied.
class Engine {
public:
    Engine() : Engine(engine_options()) {}
    explicit Engine(const smz_engine_options &settings)
        : handle_(detail::value<smz_engine *>(smz_engine_new, &settings)) {}

    smz_engine *get() noexcept { return handle_.get(); }
    smz_engine_options options() const {
        return detail::sized<smz_engine_options>(smz_engine_get_options, handle_.get());
    }
    void set_level(uint32_t level) { detail::check(smz_engine_set_level(get(), level)); }
    void load_weights(const std::string &path) {
        detail::check(smz_engine_load_weights(get(), detail::c_text(path)));
    }
    std::string weights(smz_game_kind game) const {
        return detail::text(smz_engine_weights, handle_.get(), game);
    }
    void reset() { reset(options().seed); }
    void reset(uint64_t seed) { detail::check(smz_engine_reset(get(), seed)); }

    SearchResult search(const Position &position, const Limits &limits = {}) {
        return result(smz_engine_search, position.get(), limits.get());
    }
    std::vector<SearchResult> analyse(const Position &position, const Limits &limits = {},
                                      size_t count = 3) {
        return results(
            detail::value<size_t>(smz_engine_analyse, get(), position.get(), limits.get(), count));
    }
    double evaluate(const Position &position, const Limits &limits = {}) {
        return detail::value<double>(smz_engine_evaluate, get(), position.get(), limits.get());
    }
    SearchResult solve(const Position &position, const Limits &limits = {}) {
        return result(smz_engine_solve, position.get(), limits.get());
    }
    SearchResult solve(const Position &position, const Limits &limits, const SolveOptions &how) {
        smz_solve_options settings = how.to_c();
        return result(smz_engine_solve_with, position.get(), limits.get(), &settings);
    }
    std::vector<SearchResult> solve_moves(const Position &position, const Limits &limits = {},
                                          const SolveOptions &how = {}) {
        smz_solve_options settings = how.to_c();
        return results(detail::value<size_t>(smz_engine_solve_moves, get(), position.get(),
                                             limits.get(), &settings));
    }

    void start(const Position &position, const Limits &limits = {}) {
        detail::check(smz_engine_start(get(), position.get(), limits.get()));
    }
    void start_analyse(const Position &position, const Limits &limits = {}, size_t count = 3) {
        detail::check(smz_engine_start_analyse(get(), position.get(), limits.get(), count));
    }
    void start_solve(const Position &position, const Limits &limits = {}) {
        detail::check(smz_engine_start_solve(get(), position.get(), limits.get()));
    }
    void start_solve(const Position &position, const Limits &limits, const SolveOptions &how) {
        smz_solve_options settings = how.to_c();
        detail::check(smz_engine_start_solve_with(get(), position.get(), limits.get(), &settings));
    }
    void start_solve_moves(const Position &position, const Limits &limits = {},
                           const SolveOptions &how = {}) {
        smz_solve_options settings = how.to_c();
        detail::check(smz_engine_start_solve_moves(get(), position.get(), limits.get(), &settings));
    }
    Progress poll() {
        smz_progress progress = detail::sized<smz_progress>(smz_engine_poll, get());
        return {progress.searching, results(progress.count)};
    }
    void stop() { detail::check(smz_engine_stop(get())); }
    SearchResult wait() { return result(smz_engine_wait); }

private:
    template <class Function, class... Arguments>
    SearchResult result(Function function, Arguments... arguments) {
        return SearchResult(detail::sized<smz_search_result>(function, get(), arguments...));
    }

    // The list ends early if another thread starts a new search meanwhile.
    std::vector<SearchResult> results(size_t count) {
        std::vector<SearchResult> found;
        smz_search_result next = SMZ_INIT(smz_search_result);
        while (found.size() < count && smz_engine_get_result(get(), found.size(), &next) == SMZ_OK) {
            found.emplace_back(next);
        }
        return found;
    }

    detail::Owned<smz_engine> handle_;
};

// It runs in the background from its making, and every member but poll() waits for its end.
// The destructor stops it. A review can be moved but not copied.
class Review {
public:
    explicit Review(const Game &game, const Limits &limits = {}, uint32_t threads = 0)
        : handle_(detail::value<smz_review *>(smz_review_new, game.get(), limits.get(), threads)) {}

    const smz_review *get() const noexcept { return handle_.get(); }

    smz_review_progress poll() const {
        return detail::sized<smz_review_progress>(smz_review_poll, get());
    }
    smz_review_info info() const {
        return detail::sized<smz_review_info>(smz_review_get_info, get());
    }
    std::vector<smz_reviewed_move> moves() const {
        return entries<smz_reviewed_move>(smz_review_get_move, info().move_count);
    }
    std::vector<smz_reviewed_chance> chances() const {
        return entries<smz_reviewed_chance>(smz_review_get_chance, info().chance_count);
    }
    Game annotated() const {
        return Game::adopt(detail::value<smz_game *>(smz_review_annotated, get()));
    }
    std::string text() const { return detail::text(smz_review_text, get()); }

    friend std::ostream &operator<<(std::ostream &out, const Review &review) {
        return out << review.text();
    }

private:
    template <class T, class Function>
    std::vector<T> entries(Function function, size_t count) const {
        std::vector<T> found;
        while (found.size() < count) found.push_back(detail::sized<T>(function, get(), found.size()));
        return found;
    }

    detail::Owned<smz_review> handle_;
};

inline Game trails_puzzle(const smz_trails_options &options = trails_options(),
                          uint64_t seed = fresh_seed(), uint32_t difficulty = 6) {
    return Game::adopt(detail::value<smz_game *>(smz_trails_puzzle, &options, seed, difficulty));
}

// An smz_view that owns its texts and lists, and so outlives the next view.
struct View : smz_view {
    explicit View(const smz_view &view)
        : smz_view(view),
          picture(view.picture),
          standing(view.standing),
          prompt(view.prompt),
          message(view.message),
          activity(view.activity),
          news(view.news),
          verdict(view.verdict),
          comment(view.comment),
          score(view.score),
          totals(view.totals),
          targets(view.targets, view.targets + view.target_count),
          values(view.values, view.values + view.value_count),
          marks(view.marks, view.marks + view.mark_count) {}

    bool allows(smz_command command) const noexcept { return can >> command & 1; }

    std::string picture, standing, prompt, message, activity, news, verdict, comment, score, totals;
    std::vector<Move> targets;
    std::vector<double> values;
    std::vector<smz_marked_move> marks;
};

inline smz_session_options session_options() { return SMZ_INIT(smz_session_options); }

// What a person does returns false if it is refused, and the reason is the view's message.
// The destructor stops the engine. A session can be moved but not copied.
class Session {
public:
    explicit Session(smz_game_kind kind, const std::string &variant = "",
                     const smz_session_options &options = session_options())
        : Session(detail::value<smz_session *>(smz_session_new, kind, detail::c_text(variant),
                                               &options)) {}
    Session(smz_game_kind, std::nullptr_t, const smz_session_options & = {}) = delete;
    explicit Session(const Game &start, const smz_session_options &options = session_options(),
                     smz_opening opening = SMZ_OPEN_PLAY)
        : Session(detail::value<smz_session *>(smz_session_from_game, start.get(), opening,
                                               &options)) {}
    static Session restore(const std::string &stored) {
        return Session(detail::value<smz_session *>(smz_session_restore, detail::c_text(stored)));
    }

    const smz_session *get() const noexcept { return handle_.get(); }
    smz_session *get() noexcept { return handle_.get(); }

    void tick() { detail::check(smz_session_tick(get())); }
    void wait() { detail::check(smz_session_wait(get())); }
    View view() { return View(detail::sized<smz_view>(smz_session_get_view, get())); }
    Position position() const {
        return Position::adopt(detail::value<smz_position *>(smz_session_position, get()));
    }
    smz_effects ply(size_t index) const {
        return detail::sized<smz_effects>(smz_session_get_ply, get(), index);
    }
    std::vector<smz_label> labels() const {
        return detail::list<smz_label>(smz_session_labels, get());
    }
    Game game() const { return Game::adopt(detail::value<smz_game *>(smz_session_game, get())); }
    std::string store() const { return detail::text(smz_session_store, get()); }

    bool click(smz_square square) { return accepted(smz_session_click(get(), square)); }
    bool click_at(double x, double y) { return accepted(smz_session_click_at(get(), x, y)); }
    bool enter(const std::string &text) {
        return accepted(smz_session_enter(get(), detail::c_text(text)));
    }
    bool correct(size_t index, const std::string &text) {
        return accepted(smz_session_correct(get(), index, detail::c_text(text)));
    }
    bool press(smz_command command) { return accepted(smz_session_press(get(), command)); }

    void seek(size_t shown) { detail::check(smz_session_seek(get(), shown)); }
    void set(const std::string &setting, const std::string &text) {
        detail::check(smz_session_set(get(), detail::c_text(setting), detail::c_text(text)));
    }
    void deal(const std::string &settings = "") {
        detail::check(smz_session_deal(get(), detail::c_text(settings)));
    }
    void open(const Game &saved, smz_opening opening = SMZ_OPEN_PLAY) {
        detail::check(smz_session_open(get(), saved.get(), opening));
    }
    void say(const std::string &text) {
        detail::check(smz_session_say(get(), detail::c_text(text)));
    }

private:
    explicit Session(smz_session *handle) : handle_(handle) {}

    static bool accepted(smz_status status) {
        if (status == SMZ_NULL_POINTER || status == SMZ_INTERNAL_ERROR) detail::check(status);
        return status == SMZ_OK;
    }

    detail::Owned<smz_session> handle_;
};

}  // namespace stalemaze

template <>
struct std::hash<stalemaze::Move> {
    size_t operator()(stalemaze::Move move) const noexcept { return move.get(); }
};

template <>
struct std::hash<stalemaze::Position> {
    size_t operator()(const stalemaze::Position &position) const {
        return static_cast<size_t>(position.hash());
    }
};

#endif  // SMZ_STALEMAZE_HPP
