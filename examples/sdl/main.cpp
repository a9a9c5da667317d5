// Play Trails or Cardmaze against the engine with the mouse. Each position is also printed.
//
//     c++ -std=c++17 main.cpp $(pkg-config --cflags --libs stalemaze SDL2_image SDL2_ttf) -o shell

#include "window.hpp"

static const char *const USAGE =
    "Usage: shell [--game trails|cardmaze] [--variant NAME] [--position TEXT] [--seed N]\n"
    "             [--level 1..10] [--time SECONDS] [--animation SECONDS]\n"
    "             [--file FILE.smz] [--font FILE.ttf]\n"
    "The seed fixes the first deal, and the file is where Save and Load go.\n"
    "Each button shows its key. Space makes the engine move now, and Q quits.\n";

using Options = std::map<std::string, std::string>;

static Options read_options(int argc, char **argv) {
    Options options{{"--game", "trails"},
                    {"--variant", ""},
                    {"--position", ""},
                    {"--seed", std::to_string(sm::fresh_seed())},
                    {"--level", "5"},
                    {"--time", "0.5"},
                    {"--animation", "0.3"},
                    {"--file", "shell-game.smz"},
                    {"--font", "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"}};
    for (int i = 1; i < argc; i += 2) {
        if (!options.count(argv[i]) || i + 1 == argc) throw std::invalid_argument(argv[i]);
        options[argv[i]] = argv[i + 1];
    }
    return options;
}

// The variant for the next deal, among those of both games.
class Menu {
public:
    void choose(smz_game_kind game, const std::string &name) {
        game_ = game;
        variants_ = sm::variants(game);
        auto is_meant = [&](const smz_variant &it) {
            return name.empty() ? it.is_default : name == it.name;
        };
        chosen_ = std::find_if(variants_.begin(), variants_.end(), is_meant) - variants_.begin();
        if (chosen_ == variants_.size()) throw std::runtime_error("there is no variant " + name);
    }
    void next_game() { choose(game_ == SMZ_TRAILS ? SMZ_CARDMAZE : SMZ_TRAILS, ""); }
    void next_variant() { chosen_ = (chosen_ + 1) % variants_.size(); }

    std::string game() const { return game_ == SMZ_TRAILS ? "Trails" : "Cardmaze"; }
    std::string variant() const { return name() + ": " + variants_[chosen_].description; }
    sm::Position deal(uint64_t seed = sm::fresh_seed()) const {
        return game_ == SMZ_TRAILS ? sm::trails(name(), seed) : sm::cardmaze(name(), seed);
    }

private:
    std::string name() const { return variants_[chosen_].name; }

    smz_game_kind game_ = SMZ_TRAILS;
    std::vector<smz_variant> variants_;
    size_t chosen_ = 0;
};

static sm::Position first_position(const Options &options, Menu &menu) {
    if (!options.at("--position").empty()) {
        const sm::Position given(options.at("--position"));
        menu.choose(given.game(), given.variant());
        return given;
    }
    const std::string &game = options.at("--game");
    if (game != "trails" && game != "cardmaze") throw std::invalid_argument(game);
    menu.choose(game == "trails" ? SMZ_TRAILS : SMZ_CARDMAZE, options.at("--variant"));
    return menu.deal(std::stoull(options.at("--seed")));
}

static std::vector<Button> buttons(Table &table, Menu &menu, Window &window,
                                   const std::string &file) {
    return {
        {"Undo", SDLK_u, [&] { table.undo(); }},
        {"Hint", SDLK_h, [&] { table.hint(); }},
        {"Resign", SDLK_x, [&] { table.resign(); }},
        {"Level " + std::to_string(table.level()), SDLK_e,
         [&] { table.set_level(table.level() % SMZ_MAX_LEVEL + 1); }},
        {"Next game: " + menu.game(), SDLK_g, [&] { menu.next_game(); }},
        {"Variant " + menu.variant(), SDLK_v, [&] { menu.next_variant(); }},
        {"Deal a new game", SDLK_n, [&] { table.deal(menu.deal()); }},
        {"Save", SDLK_s, [&] { table.save(file); }},
        {"Load", SDLK_l, [&] { table.load(file); }},
        {window.is_doubled ? "Normal size" : "Double size", SDLK_d,
         [&] { window.is_doubled ^= true; }},
        {window.shows_rules ? "Back to the board" : "Rules", SDLK_r,
         [&] { window.shows_rules ^= true; }},
    };
}

// Takes a key, or a click at a point.
static void handle(SDL_Keycode key, SDL_Point point, const std::vector<Button> &all, Table &table,
                   Window &window) {
    if (key == SDLK_SPACE) return table.hurry();
    for (size_t index = 0; index < all.size(); index++) {
        if (key ? key == all[index].key : window.is_on_button(index, point))
            return all[index].press();
    }
    if (!key && !std::exchange(window.shows_rules, false))
        table.click(window.spot_at(table.scene(), point.x, point.y));
}

static void run(const Options &options) {
    Menu menu;
    Table table(first_position(options, menu),
                static_cast<uint32_t>(std::stoul(options.at("--level"))),
                sm::Limits().time(sm::Seconds(std::stod(options.at("--time")))));
    const double animation_ms = std::max(1.0, 1000 * std::stod(options.at("--animation")));
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    Window window(options.at("--font"));
    auto panel = [&] { return buttons(table, menu, window, options.at("--file")); };

    for (bool changed = true;;) {
        if (std::exchange(changed, false)) window.compose(table.scene(), panel());
        const Uint32 began = SDL_GetTicks();
        window.draw(table.scene(), table.animation_part());
        SDL_Delay(15);
        for (SDL_Event event; SDL_PollEvent(&event);) {
            const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
            if (event.type == SDL_QUIT || key == SDLK_q) return;
            if (!key &&
                (event.type != SDL_MOUSEBUTTONDOWN || event.button.button != SDL_BUTTON_LEFT))
                continue;
            changed = true;
            try {
                handle(key, key ? SDL_Point{} : SDL_Point{event.button.x, event.button.y}, panel(),
                       table, window);
            } catch (const sm::Error &error) {
                table.tell(error.what());
            }
        }
        changed |= table.advance((SDL_GetTicks() - began) / animation_ms);
    }
}

int main(int argc, char **argv) {
    int exit_code = 1;
    try {
        run(read_options(argc, argv));
        exit_code = 0;
    } catch (const std::logic_error &) {
        std::cerr << USAGE;
    } catch (const std::runtime_error &error) {
        std::cerr << error.what() << '\n';
    }
    SDL_Quit();
    return exit_code;
}
