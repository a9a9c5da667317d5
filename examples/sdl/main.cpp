// Play Trails or Cardmaze with the mouse. The Session holds the game and all the rules of playing
// it, and this program passes on clicks and draws the view. Each position is also printed.
//
//     c++ -std=c++17 main.cpp $(pkg-config --cflags --libs stalemaze SDL2_image SDL2_ttf) -o shell

#include <filesystem>
#include <iostream>

#include "window.hpp"

static const char *const USAGE =
    "Usage: shell [--game trails|cardmaze] [--variant NAME] [--position TEXT] [--seed N]\n"
    "             [--red human|engine] [--blue human|engine] [--level 1..10] [--time SECONDS]\n"
    "             [--clock 300+2] [--animation SECONDS] [--file FILE.smz] [--font FILE.ttf]\n"
    "The seed fixes the first deal, and the file is where Save and Load go.\n"
    "Each button shows its key. Space makes the engine move now, and Q quits.\n";

using Options = std::map<std::string, std::string>;

static Options read_options(int argc, char **argv) {
    Options options{{"game", "trails"},
                    {"variant", ""},
                    {"position", ""},
                    {"seed", ""},
                    {"red", "human"},
                    {"blue", "engine"},
                    {"level", "5"},
                    {"time", "0.5"},
                    {"clock", ""},
                    {"animation", "0.3"},
                    {"file", "shell-game.smz"},
                    {"font", "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"}};
    for (int i = 1; i < argc; i += 2) {
        const std::string name = std::string(argv[i]).substr(std::strspn(argv[i], "-"));
        if (!options.count(name) || i + 1 == argc) throw std::invalid_argument(name);
        options[name] = argv[i + 1];
    }
    if (options["game"] != "trails" && options["game"] != "cardmaze")
        throw std::invalid_argument("game");
    return options;
}

static sm::Session sit_down(const Options &given) {
    smz_session_options options = sm::session_options();
    options.flat = true;
    const smz_game_kind kind = given.at("game") == "trails" ? SMZ_TRAILS : SMZ_CARDMAZE;
    const std::string &variant = given.at("variant"), &seed = given.at("seed");
    if (!given.at("position").empty())
        return sm::Session(sm::Game(sm::Position(given.at("position"))), options);
    if (seed.empty()) return sm::Session(kind, variant, options);
    // The dice get a fresh seed of their own, since the deal's can be worked out from the board.
    const sm::Position start =
        kind == SMZ_TRAILS ? sm::trails(variant.empty() ? "3-2" : variant, std::stoull(seed))
                           : sm::cardmaze(variant.empty() ? "1" : variant, std::stoull(seed));
    return sm::Session(sm::Game(start), options);
}

class Shell {
public:
    explicit Shell(const Options &options)
        : session_(sit_down(options)),
          window_(options.at("font")),
          file_(options.at("file")),
          clock_(options.at("clock")) {
        for (const char *name : {"level", "time", "clock", "animation", "blue", "red"})
            session_.set(name, options.at(name));
        choose(session_.position().game(), session_.position().variant());
    }

    void run() {
        for (;; SDL_Delay(15)) {
            print_position();
            window_.draw(session_, buttons());
            for (SDL_Event event; SDL_PollEvent(&event); print_position()) {
                const bool is_key = event.type == SDL_KEYDOWN;
                if (event.type == SDL_QUIT || (is_key && event.key.keysym.sym == SDLK_q)) return;
                if (is_key) {
                    handle(event.key.keysym.sym, {});
                } else if (event.type == SDL_MOUSEBUTTONDOWN &&
                           event.button.button == SDL_BUTTON_LEFT) {
                    handle(SDLK_UNKNOWN, {event.button.x, event.button.y});
                }
            }
            session_.tick();
        }
    }

private:
    // Takes a key, or a click at a point.
    void handle(SDL_Keycode key, SDL_Point point) try {
        window_.is_stale = true;
        const std::vector<Button> all = buttons();
        for (size_t index = 0; index < all.size(); index++) {
            if (key ? key == all[index].key : window_.is_on_button(index, point))
                return all[index].press();
        }
        if (key == SDLK_SPACE) session_.press(SMZ_HURRY);
        if (!key && !std::exchange(window_.shows_rules, false)) session_.click_at(point.x, point.y);
    } catch (const sm::Error &error) {
        session_.say(error.what());
    }

    std::vector<Button> buttons() {
        const sm::View view = session_.view();
        auto command = [&](const char *label, SDL_Keycode key, smz_command what) {
            return Button{label, key, [this, what] { session_.press(what); }, view.allows(what)};
        };
        auto setting = [&](std::string label, SDL_Keycode key, const char *name, std::string next) {
            return Button{label, key, [this, name, next] { session_.set(name, next); }};
        };
        auto seek = [&](const char *label, SDL_Keycode key, uint32_t to, bool applies) {
            return Button{label, key, [this, to] { session_.seek(to); }, applies};
        };
        auto seat = [&](smz_player side, bool other) -> std::string {
            return (view.seats[side] == SMZ_SEAT_HUMAN) != other ? "human" : "engine";
        };
        const smz_variant &variant = variants_[chosen_];
        return {
            command("Undo", SDLK_u, SMZ_UNDO),
            command("Redo", SDLK_y, SMZ_REDO),
            command("Hint", SDLK_h, SMZ_HINT),
            command("Pass", SDLK_a, SMZ_PASS),
            view.paused ? command("Go on", SDLK_p, SMZ_GO_ON) : command("Pause", SDLK_p, SMZ_PAUSE),
            command("Resign", SDLK_x, SMZ_RESIGN),
            seek("Earlier", SDLK_LEFT, std::max(view.shown, 1u) - 1, view.shown > 0),
            seek("Later", SDLK_RIGHT, view.shown + 1, view.shown < view.moves),
            view.value_count && !view.allows(SMZ_REVIEW)
                ? command("Hide the review", SDLK_w, SMZ_HIDE_ANALYSIS)
                : command("Review", SDLK_w, view.totals.empty() ? SMZ_REVIEW : SMZ_SHOW_ANALYSIS),
            view.better ? command("Try the better move", SDLK_f, SMZ_TRY_BETTER)
                        : command("Play from here", SDLK_f, SMZ_PLAY_FROM_HERE),
            setting("Red: " + seat(SMZ_RED, false), SDLK_1, "red", seat(SMZ_RED, true)),
            setting("Blue: " + seat(SMZ_BLUE, false), SDLK_2, "blue", seat(SMZ_BLUE, true)),
            setting("Level " + std::to_string(view.level), SDLK_e, "level",
                    std::to_string(view.level % SMZ_MAX_LEVEL + 1)),
            {"Clock: " + (clock_.empty() ? "none" : clock_), SDLK_c, [this] { next_clock(); }},
            {kind_ == SMZ_TRAILS ? "Next: Trails" : "Next: Cardmaze", SDLK_g,
             [this] { choose(kind_ == SMZ_TRAILS ? SMZ_CARDMAZE : SMZ_TRAILS, ""); }},
            {variant.description, SDLK_v, [this] { chosen_ = (chosen_ + 1) % variants_.size(); }},
            {"Deal a new game", SDLK_n, [this] { deal(); }},
            command("Previous game", SDLK_b, SMZ_PREVIOUS_GAME),
            {"Save", SDLK_s, [this] { save(); }},
            {"Load", SDLK_l, [this] { load(); }},
            {window_.is_doubled ? "Normal size" : "Double size", SDLK_d,
             [this] { window_.is_doubled ^= true; }},
            {window_.shows_rules ? "Back to the board" : "Rules", SDLK_r,
             [this] { window_.shows_rules ^= true; }},
        };
    }

    // The game and variant of the next deal. No name means the default one.
    void choose(smz_game_kind kind, const std::string &name) {
        kind_ = kind;
        variants_ = sm::variants(kind);
        for (size_t index = 0; index < variants_.size(); index++) {
            if (name.empty() ? variants_[index].is_default : name == variants_[index].name)
                chosen_ = index;
        }
    }

    void deal() {
        session_.deal(std::string("game=") + (kind_ == SMZ_TRAILS ? "trails" : "cardmaze") +
                      " variant=" + variants_[chosen_].name + " clock=" + clock_);
    }

    void next_clock() {
        clock_ = clock_.empty() ? "60+1" : clock_ == "60+1" ? "300+2" : "";
        session_.set("clock", clock_);
    }

    void save() {
        std::error_code unknown;
        if (!std::exchange(may_replace_, true) && std::filesystem::exists(file_, unknown))
            return session_.say(file_ + " exists already. Save again to replace it.");
        session_.game().save(file_);
        session_.say("Saved as " + file_);
    }

    void load() {
        const sm::Game saved = sm::Game::load(file_);
        if (saved.info().outside_dice && saved.position().game() == SMZ_CARDMAZE)
            return session_.say("That game's dice were rolled elsewhere, so it cannot go on here.");
        session_.open(saved);
        may_replace_ = true;
    }

    void print_position() {
        const std::string now = session_.game().position().text();
        if (std::exchange(printed_, now) != now) std::cout << now << std::endl;
    }

    sm::Session session_;
    Window window_;
    std::string file_, clock_, printed_;
    bool may_replace_ = false;
    smz_game_kind kind_ = SMZ_TRAILS;
    std::vector<smz_variant> variants_;
    size_t chosen_ = 0;
};

int main(int argc, char **argv) {
    int exit_code = 1;
    try {
        Shell(read_options(argc, argv)).run();
        exit_code = 0;
    } catch (const std::logic_error &) {
        std::cerr << USAGE;
    } catch (const std::runtime_error &error) {
        std::cerr << error.what() << '\n';
    }
    SDL_Quit();
    return exit_code;
}
