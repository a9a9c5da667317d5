// The window: the library's picture of the board, sprites that move over it, and a side panel.

#pragma once

#include <SDL.h>
#include <SDL_image.h>
#include <SDL_ttf.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <stalemaze.hpp>
#include <utility>

namespace sm = stalemaze;

struct Button {
    std::string label;
    SDL_Keycode key;
    std::function<void()> press;
    bool applies = true;
};

class Window {
public:
    explicit Window(std::string font) : font_path_(std::move(font)) {
        SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
        SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
        if (SDL_Init(SDL_INIT_VIDEO) != 0 || TTF_Init() != 0)
            throw std::runtime_error(SDL_GetError());
        window_ =
            own(SDL_CreateWindow("", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, 1, 1, 0),
                SDL_DestroyWindow);
        renderer_ = own(SDL_CreateRenderer(window_.get(), -1, 0), SDL_DestroyRenderer);
    }

    bool is_doubled = false, shows_rules = false, is_stale = true;

    bool is_on_button(size_t index, SDL_Point point) const {
        const SDL_Rect rect = button_rect(index);
        return SDL_PointInRect(&point, &rect);
    }

    void draw(sm::Session &session, const std::vector<Button> &buttons) {
        resize(session);
        const sm::View view = session.view();
        // Rasterising SVG takes longer than a frame, so all that stands still is drawn once a change.
        if (std::exchange(is_stale, false) || view.serial != serial_) compose(session, view, buttons);
        serial_ = view.serial;
        SDL_RenderCopy(renderer_.get(), still_.get(), nullptr, nullptr);
        if (view.clocks[SMZ_RED] >= 0) draw_clocks(view);
        if (view.animating >= 0 && !shows_rules)
            animate(session.position(), session.ply(view.animating), view.part);
        SDL_RenderPresent(renderer_.get());
    }

private:
    using Surface = std::shared_ptr<SDL_Surface>;
    using Texture = std::shared_ptr<SDL_Texture>;
    static constexpr int PANEL = 360, BUTTON_ROWS = 11;
    static constexpr Uint32 FRAME = 0x232840, BUTTON = 0x343b5c;
    static constexpr Uint32 BRIGHT = 0xf6f1e4, MUTED = 0x9aa3c7, GOLD = 0xffc83d;
    static constexpr Uint32 SIDES[2] = {0xe5383b, 0x3f82ff};

    template <class T>
    static std::shared_ptr<T> own(T *made, void (*destroy)(T *)) {
        if (!made) throw std::runtime_error(SDL_GetError());
        return {made, destroy};
    }

    static Surface rasterise(const std::string &svg) {
        SDL_RWops *source = SDL_RWFromConstMem(svg.data(), static_cast<int>(svg.size()));
        return own(IMG_LoadTyped_RW(source, 1, "SVG"), SDL_FreeSurface);
    }

    Texture texture(const Surface &surface) const {
        return own(SDL_CreateTextureFromSurface(renderer_.get(), surface.get()),
                   SDL_DestroyTexture);
    }

    int left() const { return static_cast<int>(board_.width) + 8; }
    int height() const { return std::max<int>(board_.height, 600); }

    SDL_Rect button_rect(size_t index) const {
        const int column = static_cast<int>(index % 2), row = static_cast<int>(index / 2);
        return {left() + 172 * column, height() - 8 - 30 * (BUTTON_ROWS - row), 168, 26};
    }

    // The picture's own size, which Cardmaze 3 and 4 double, as far as the screen has room.
    void resize(sm::Session &session) {
        const sm::Position position = session.position();
        SDL_Rect screen{0, 0, 1280, 720};
        SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window_.get()), &screen);
        const smz_geometry natural = position.geometry();
        const double zoom = std::min({is_doubled && !position.info().double_size ? 2.0 : 1.0,
                                      (screen.h - 40.0) / natural.height,
                                      (screen.w - PANEL + 0.0) / natural.width});
        const smz_geometry wanted = position.geometry(static_cast<uint32_t>(natural.width * zoom));
        if (wanted.width == board_.width && wanted.height == board_.height) return;
        board_ = wanted;
        session.set("size", std::to_string(board_.width));
        sprites_.clear();
        SDL_SetWindowSize(window_.get(), board_.width + PANEL, height());
        SDL_SetWindowPosition(window_.get(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    }

    TTF_Font *font(int size) {
        auto &font = fonts_[size];
        if (!font) font = own(TTF_OpenFont(font_path_.c_str(), size), TTF_CloseFont);
        return font.get();
    }

    // Returns the y below the text. `anchor` is the part of its width that lies left of `at`.
    int write(const Surface &canvas, const std::string &text, SDL_Point at, int size, Uint32 rgb,
              Uint32 wrap = 0, double anchor = 0) {
        if (text.empty()) return at.y;
        const SDL_Color colour{Uint8(rgb >> 16), Uint8(rgb >> 8), Uint8(rgb), 255};
        Surface words = own(TTF_RenderUTF8_Blended_Wrapped(font(size), text.c_str(), colour, wrap),
                            SDL_FreeSurface);
        SDL_Rect place{at.x - static_cast<int>(anchor * words->w), at.y, 0, 0};
        SDL_BlitSurface(words.get(), nullptr, canvas.get(), &place);
        return at.y + words->h;
    }

    void draw_rules(const Surface &canvas, const sm::Position &position) {
        int y = 10;
        std::vector<std::string> instructions = position.instructions();
        instructions.pop_back();  // Moves cannot be typed here.
        for (const auto &paragraphs : {position.rules(), instructions}) {
            for (const std::string &text : paragraphs)
                y = write(canvas, text, {20, y + 8}, 13, BRIGHT, board_.width - 40);
        }
    }

    static Surface blank(int width, int high) {
        Surface canvas = own(SDL_CreateRGBSurface(0, width, high, 32, 0, 0, 0, 0), SDL_FreeSurface);
        SDL_FillRect(canvas.get(), nullptr, FRAME);
        return canvas;
    }

    void compose(const sm::Session &session, const sm::View &view,
                 const std::vector<Button> &buttons) {
        const Surface canvas = blank(board_.width + PANEL, height());
        if (shows_rules) {
            draw_rules(canvas, session.position());
        } else {
            SDL_BlitSurface(rasterise(view.picture).get(), nullptr, canvas.get(), nullptr);
            for (const smz_label &label : session.labels()) {
                const int size = static_cast<int>(std::ceil(label.size));
                const SDL_Point at{static_cast<int>(label.x),
                                   static_cast<int>(label.y) - TTF_FontAscent(font(size))};
                write(canvas, label.text, at, size, label.colour, 0, label.anchor);
            }
        }
        int y = write(canvas, view.standing, {left(), view.clocks[SMZ_RED] < 0 ? 16 : 46}, 15, BRIGHT,
                      PANEL - 24) + 4;
        for (const std::string &text : {view.message, view.prompt})
            y = write(canvas, text, {left(), y}, 13, GOLD, PANEL - 24);
        for (const std::string &text :
             {view.activity, view.news, view.verdict, view.score, view.totals})
            y = write(canvas, text, {left(), y}, 13, MUTED, PANEL - 24);
        draw_plot(canvas, view);
        for (size_t index = 0; index < buttons.size(); index++) {
            const SDL_Rect rect = button_rect(index);
            const Button &button = buttons[index];
            SDL_FillRect(canvas.get(), &rect, BUTTON);
            write(canvas, button.label, {rect.x + 8, rect.y + 5}, 13, button.applies ? BRIGHT : MUTED);
            write(canvas, SDL_GetKeyName(button.key), {rect.x + rect.w - 8, rect.y + 5}, 13, MUTED, 0, 1);
        }
        still_ = texture(canvas);
        const std::string title = view.standing + " " + view.message + " " + view.activity;
        SDL_SetWindowTitle(window_.get(), ("stalemaze: " + title).c_str());
    }

    // Red's expected score, move by move, with a line at the move shown.
    void draw_plot(const Surface &canvas, const sm::View &view) const {
        const int middle = button_rect(0).y - 32, count = static_cast<int>(view.values.size());
        for (int x = 0, width = PANEL - 20; count > 1 && x < width; x++) {
            const double value = view.values[x * count / width];
            const int bar = std::isnan(value) ? 0 : static_cast<int>(24 * std::abs(value));
            const SDL_Rect lead{left() + x, value > 0 ? middle - bar : middle, 1, bar + 1};
            const SDL_Rect cursor{left() + x - 1, middle - 26, 2, 53};
            SDL_FillRect(canvas.get(), &lead, SIDES[value < 0]);
            if (x == (2 * static_cast<int>(view.shown) + 1) * width / (2 * count))
                SDL_FillRect(canvas.get(), &cursor, GOLD);
        }
    }

    void draw_clocks(const sm::View &view) {
        const Surface canvas = blank(PANEL - 20, 26);
        for (smz_player side : {SMZ_RED, SMZ_BLUE}) {
            const int seconds = static_cast<int>(std::ceil(view.clocks[side]));
            const SDL_Rect rect{172 * side, 0, 168, 26};
            SDL_FillRect(canvas.get(), &rect, view.running == side ? SIDES[side] : BUTTON);
            write(canvas,
                  (side == SMZ_RED ? "Red " : "Blue ") + std::to_string(seconds / 60) +
                      (seconds % 60 < 10 ? ":0" : ":") + std::to_string(seconds % 60),
                  {rect.x + 8, 4}, 15, BRIGHT);
        }
        const SDL_Rect place{left(), 12, canvas->w, canvas->h};
        SDL_RenderCopy(renderer_.get(), texture(canvas).get(), nullptr, &place);
    }

    void stamp(const std::string &name, smz_point at, double wide = 1, double high = 1,
               double degrees = 0) {
        // Twice the size keeps a sprite sharp when it is turned or enlarged.
        Texture &sprite = sprites_[name];
        if (!sprite) sprite = texture(rasterise(sm::sprite(name, 2 * board_.sprite_size)));
        const double width = wide * board_.sprite_size, height = high * board_.sprite_size;
        const SDL_FRect place{float(at.x - width / 2), float(at.y - height / 2), float(width),
                              float(height)};
        SDL_RenderCopyExF(renderer_.get(), sprite.get(), nullptr, &place, degrees, nullptr,
                          SDL_FLIP_NONE);
    }

    static std::string card(const smz_face &face) {
        if (face.kind == SMZ_CARD_NONE) return "card-unseen";
        return std::string("card-") + " BKCLNT"[face.kind] + "xnesw"[face.facing + 1];
    }

    void animate(const sm::Position &before, const smz_effects &ply, double part) {
        auto centre = [&](smz_square square) { return before.centre(board_.width, square); };
        const std::string side = ply.player == SMZ_RED ? "red" : "blue";
        if (ply.roll)
            stamp("die-" + std::to_string(ply.roll), {board_.width / 2.0, board_.height / 2.0}, 2,
                  2, 90 * (1 - part));
        if (ply.kind == SMZ_MOVE_ROTATE) {
            stamp(card(ply.card_before), centre(ply.card), 1, 1, 90 * part);
        } else if (ply.card != SMZ_NO_SQUARE) {
            stamp(card(ply.card_after), centre(ply.card), part);
        }
        for (uint32_t i = 0; i < ply.filled_count * part; i++)
            stamp(side + "-ball", centre(ply.filled[i]));
        const smz_square end = ply.kind == SMZ_MOVE_SHOW ? ply.card : ply.to;
        if (end == SMZ_NO_SQUARE) return;
        const smz_point to = centre(end), from = ply.from == SMZ_NO_SQUARE ? to : centre(ply.from);
        stamp(side + "-token", {from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part});
    }

    std::string font_path_;
    std::shared_ptr<SDL_Window> window_;
    std::shared_ptr<SDL_Renderer> renderer_;
    std::map<int, std::shared_ptr<TTF_Font>> fonts_;
    std::map<std::string, Texture> sprites_;
    Texture still_;
    smz_geometry board_{};
    uint32_t serial_ = 0;
};
