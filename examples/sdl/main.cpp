// Play Trails or Cardmaze against the engine with the mouse. Each position is also printed.
// Build: c++ -std=c++17 main.cpp $(pkg-config --cflags --libs stalemaze sdl2) -o shell

#include <map>

#include "picture.hpp"

static const char *const USAGE =
    "Usage: shell [--game trails|cardmaze] [--variant NAME] [--position TEXT] [--seed N]\n"
    "             [--level 1..10] [--time SECONDS] [--animation SECONDS]\n"
    "Click a token, then a green mark. Click a Cardmaze token again to rotate its card.\n"
    "Keys: T new Trails, C new Cardmaze, U undo, R redo, Space move now, Q quit.\n";

using Options = std::map<std::string, std::string>;

static Options read_options(int argc, char **argv) {
    Options options{{"--game", "trails"}, {"--variant", ""},      {"--position", ""},
                    {"--level", "10"},    {"--animation", "0.2"}, {"--time", "0.5"},
                    {"--seed", std::to_string(stalemaze::fresh_seed())}};
    for (int i = 1; i < argc; i += 2) {
        if (!options.count(argv[i]) || i + 1 == argc) throw std::invalid_argument(argv[i]);
        options[argv[i]] = argv[i + 1];
    }
    return options;
}

static stalemaze::Position start_position(const Options &options, uint64_t seed) {
    if (!options.at("--position").empty()) return stalemaze::Position(options.at("--position"));
    const std::string &game = options.at("--game"), &variant = options.at("--variant");
    if (game == "trails") return stalemaze::trails(variant.empty() ? "3-2" : variant, seed);
    if (game == "cardmaze") return stalemaze::cardmaze(variant.empty() ? "1" : variant, seed);
    throw std::invalid_argument(game);
}

static Table set_table(const Options &options) {
    uint64_t seed = std::stoull(options.at("--seed"));
    smz_engine_options settings = stalemaze::engine_options();
    settings.level = static_cast<uint32_t>(std::stoul(options.at("--level")));
    settings.seed = seed;
    return Table(stalemaze::Game(start_position(options, seed), seed), stalemaze::Engine(settings),
                 stalemaze::Limits().time(stalemaze::Seconds(std::stod(options.at("--time")))));
}

// False when the user quits.
static bool handle(const SDL_Event &event, Table &table) {
    if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT) {
        table.click(Layout(table.position()).square_at(event.button.x, event.button.y));
    }
    switch (event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN) {
        case SDLK_t: table.restart(stalemaze::Game(stalemaze::trails())); break;
        case SDLK_c: table.restart(stalemaze::Game(stalemaze::cardmaze())); break;
        case SDLK_u: table.undo(); break;
        case SDLK_r: table.redo(); break;
        case SDLK_SPACE: table.hurry(); break;
        case SDLK_q: return false;
    }
    return event.type != SDL_QUIT;
}

static void run(Table table, double animation_seconds) {
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    Layout layout(table.position());
    SDL_Window *window;
    SDL_Renderer *renderer;
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(layout.width(), layout.height(), 0, &window, &renderer) != 0) {
        throw std::runtime_error(SDL_GetError());
    }
    for (Uint32 last_frame = SDL_GetTicks();; SDL_Delay(15)) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (!handle(event, table)) return;
        }
        Uint32 now = SDL_GetTicks();
        table.advance(animation_seconds > 0 ? (now - last_frame) / 1000.0 / animation_seconds : 1);
        last_frame = now;

        Layout wanted(table.position());
        if (wanted.files != layout.files || wanted.ranks != layout.ranks) {
            layout = wanted;
            SDL_SetWindowSize(window, layout.width(), layout.height());
        }
        SDL_SetWindowTitle(window, ("stalemaze: " + table.status()).c_str());
        Picture(renderer, table).draw();
    }
}

int main(int argc, char **argv) {
    int exit_code = 1;
    try {
        Options options = read_options(argc, argv);
        run(set_table(options), std::stod(options.at("--animation")));
        exit_code = 0;
    } catch (const std::logic_error &) {
        std::cerr << USAGE;
    } catch (const std::runtime_error &error) {
        std::cerr << error.what() << '\n';
    }
    SDL_Quit();
    return exit_code;
}
