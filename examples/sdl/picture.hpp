// Where things lie in the window, and how they are drawn.

#pragma once

#include <SDL.h>

#include <cmath>

#include "table.hpp"

// The board has a column to each side for Cardmaze's areas, and a row below for the die.
struct Layout {
    static constexpr int CELL = 64;
    int files, ranks;

    explicit Layout(const stalemaze::Position &position)
        : files(position.info().width), ranks(position.info().height) {}

    int width() const { return (files + 2) * CELL; }
    int height() const { return (ranks + 1) * CELL; }

    SDL_FPoint centre(int file, int rank) const {
        return {(file + 1.5f) * CELL, (ranks - rank - 0.5f) * CELL};
    }

    // One player's start is the other's target.
    SDL_FPoint place(smz_square square, smz_player player) const {
        if (square >= 0) return centre(SMZ_FILE(square), SMZ_RANK(square));
        bool behind_a1 = (square == SMZ_START) == (player == SMZ_RED);
        return behind_a1 ? centre(-1, 0) : centre(files, ranks - 1);
    }

    // What Red means by a click.
    smz_square square_at(int x, int y) const {
        int file = x / CELL - 1, rank = ranks - 1 - y / CELL;
        if (file == -1 && rank == 0) return SMZ_START;
        if (file == files && rank == ranks - 1) return SMZ_TARGET;
        bool on_board = file >= 0 && file < files && rank >= 0 && rank < ranks;
        return on_board ? SMZ_SQUARE(file, rank) : SMZ_NO_SQUARE;
    }
};

class Picture {
public:
    Picture(SDL_Renderer *renderer, const Table &table)
        : renderer_(renderer), table_(table), layout_(table.position()) {}

    void draw() const {
        SDL_SetRenderDrawColor(renderer_, INK.r, INK.g, INK.b, INK.a);
        SDL_RenderClear(renderer_);
        for (int rank = 0; rank < layout_.ranks; rank++) {
            for (int file = 0; file < layout_.files; file++) draw_square(SMZ_SQUARE(file, rank));
        }
        if (table_.position().game() == SMZ_CARDMAZE) draw_areas_and_die();
        draw_choices();
        if (table_.animation()) draw_animation(*table_.animation());
        if (table_.is_thinking()) draw_spinner();
        SDL_RenderPresent(renderer_);
    }

private:
    static constexpr float TURN = 6.2831853f;
    static constexpr SDL_Color INK{44, 48, 56, 255}, PAPER{238, 232, 216, 255};
    static constexpr SDL_Color WALL{110, 110, 116, 255}, MARK{30, 150, 70, 255};
    static constexpr SDL_Color TOKENS[2]{{208, 48, 48, 255}, {40, 90, 210, 255}};
    static constexpr SDL_Color BALLS[2]{{236, 196, 40, 255}, {70, 200, 210, 255}};

    static SDL_FPoint towards(SDL_FPoint from, float angle, float distance) {
        return {from.x + distance * std::sin(angle), from.y - distance * std::cos(angle)};
    }

    void box(SDL_FPoint at, float side, SDL_Color colour) const {
        SDL_FRect rect{at.x - side / 2, at.y - side / 2, side, side};
        SDL_SetRenderDrawColor(renderer_, colour.r, colour.g, colour.b, colour.a);
        SDL_RenderFillRectF(renderer_, &rect);
    }

    void polygon(SDL_FPoint at, float radius, int corners, float angle, SDL_Color colour) const {
        std::vector<SDL_Vertex> fan;
        auto corner = [&](int number) { return towards(at, angle + TURN * number / corners, radius); };
        for (int i = 1; i + 1 < corners; i++) {
            for (int number : {0, i, i + 1}) fan.push_back({corner(number), colour, {}});
        }
        SDL_RenderGeometry(renderer_, nullptr, fan.data(), static_cast<int>(fan.size()), nullptr, 0);
    }

    void disc(SDL_FPoint at, float radius, SDL_Color colour) const {
        polygon(at, radius, 24, 0, colour);
    }

    // Arrows show the ways out, twice for a kangaroo. A train is grey.
    void draw_card(SDL_FPoint at, const smz_face &face) const {
        if (face.kind == SMZ_CARD_TRAIN) box(at, 60, {190, 186, 180, 255});
        for (int way = 0; way < 4; way++) {
            if (!face.exits[way]) continue;
            float angle = TURN * way / 4;
            polygon(towards(at, angle, 23), 7, 3, angle, INK);
            if (face.kind == SMZ_CARD_KANGAROO) polygon(towards(at, angle, 15), 9, 3, angle, INK);
        }
    }

    void draw_square(smz_square square) const {
        SDL_FPoint at = layout_.place(square, SMZ_RED);
        smz_square_info info = table_.position().square(square);
        box(at, 60, info.cell == SMZ_CELL_WALL ? WALL : PAPER);
        draw_card(at, info.top);
        if (info.cell == SMZ_CELL_BALL) disc(at, 13, BALLS[info.player]);
        bool is_moving = table_.animation() && table_.animation()->from == square;
        if (info.cell != SMZ_CELL_TOKEN || is_moving) return;
        if (square == table_.selected()) disc(at, 18, MARK);
        disc(at, 14, TOKENS[info.player]);
        for (uint32_t wait = 0; wait < info.wait; wait++) box({at.x - 4 + 8 * wait, at.y}, 5, PAPER);
    }

    void draw_areas_and_die() const {
        smz_cardmaze_info info = table_.position().cardmaze();
        for (smz_player owner : {SMZ_RED, SMZ_BLUE}) {
            SDL_FPoint at = layout_.place(SMZ_START, owner);
            bool is_selected = table_.selected() == (owner == SMZ_RED ? SMZ_START : SMZ_TARGET);
            box(at, 60, is_selected ? MARK : WALL);
            box(at, 52, PAPER);
            uint32_t own = info.at_start[owner], arrived = info.in_target[1 - owner];
            for (uint32_t i = 0; i < own + arrived; i++) {
                disc(towards(at, TURN * (i + 0.5f) / 4, 18), 9, TOKENS[i < own ? owner : 1 - owner]);
            }
        }
        SDL_FPoint die = layout_.centre(0, -1);
        SDL_Color colour = TOKENS[table_.position().info().side];
        uint32_t pips = table_.roll(), around = pips / 2 * 2;
        box(die, 48, PAPER);
        if (pips % 2) disc(die, 5, colour);
        for (uint32_t i = 0; i < around; i++) {
            SDL_FPoint offsets[]{{-13, -13}, {13, 13}, {13, -13}, {-13, 13}, {-13, 0}, {13, 0}};
            disc({die.x + offsets[i].x, die.y + offsets[i].y}, 5, colour);
        }
        for (uint32_t i = 0; i < info.moves_left; i++) box({die.x + 44 + 16 * i, die.y}, 10, colour);
    }

    void draw_choices() const {
        for (const smz_effects &choice : table_.choices()) {
            if (choice.from != table_.selected() || choice.to == SMZ_NO_SQUARE) continue;
            int corners = choice.kind == SMZ_MOVE_SPECIAL_JUMP ? 4 : 24;
            polygon(layout_.place(choice.to, SMZ_RED), corners == 4 ? 11 : 6, corners, 0, MARK);
        }
    }

    void draw_animation(const smz_effects &ply) const {
        if (ply.to == SMZ_NO_SQUARE) return;
        float part = static_cast<float>(table_.animation_part());
        for (uint32_t i = 0; i < ply.filled_count * part; i++) {
            disc(layout_.place(ply.filled[i], ply.player), 13, BALLS[ply.player]);
        }
        SDL_FPoint to = layout_.place(ply.to, ply.player);
        SDL_FPoint from = ply.from == SMZ_NO_SQUARE ? to : layout_.place(ply.from, ply.player);
        SDL_FPoint at{from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part};
        disc(at, 14, TOKENS[ply.player]);
    }

    void draw_spinner() const {
        SDL_FPoint at = layout_.centre(layout_.files - 1, -1);
        float angle = TURN * (SDL_GetTicks() % 2000) / 2000;
        for (int i = 0; i < 3; i++) disc(towards(at, angle + TURN * i / 3, 14), 5, BALLS[SMZ_BLUE]);
    }

    SDL_Renderer *renderer_;
    const Table &table_;
    Layout layout_;
};
