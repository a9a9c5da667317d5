// Plays both games to the end as a shell would: it reads the board once, and then follows the
// effects alone. After every ply its own board must be the library's.

#include "check.h"

typedef struct {
    smz_square_info squares[SMZ_SQUARE(10, 10) + 1];
    smz_cardmaze_info areas;
} board;

static unsigned kinds_seen, captures_seen, waits_seen;

static void read_board(const smz_position *position, board *out) {
    smz_position_info info = info_of(position);
    memset(out, 0, sizeof *out);
    for (int rank = 0; rank < info.height; rank++) {
        for (int file = 0; file < info.width; file++) {
            smz_square square = SMZ_SQUARE(file, rank);
            CHECK(SMZ_FILE(square) == file && SMZ_RANK(square) == rank);
            out->squares[square] = SMZ_INIT(smz_square_info);
            OK(smz_position_get_square(position, square, &out->squares[square]));
        }
    }
    out->areas = SMZ_INIT(smz_cardmaze_info);
    if (info.game == SMZ_CARDMAZE) OK(smz_position_get_cardmaze(position, &out->areas));
}

static void put(board *own, smz_square square, smz_cell cell, smz_player player) {
    own->squares[square].cell = cell;
    own->squares[square].player = player;
}

static bool same_face(smz_face a, smz_face b) {
    return a.kind == b.kind && a.facing == b.facing && !memcmp(a.exits, b.exits, sizeof a.exits);
}

static void follow(board *own, const smz_effects *did) {
    smz_player mover = did->player, rival = mover == SMZ_RED ? SMZ_BLUE : SMZ_RED;
    if (did->capture == SMZ_TARGET) own->areas.at_start[rival]--;
    if (did->capture >= 0) CHECK(own->squares[did->capture].player == rival);
    if (did->capture >= 0 && !did->eliminated) own->areas.at_start[rival]++;
    if (did->from == SMZ_START) own->areas.at_start[mover]--;
    if (did->from == SMZ_TARGET) own->areas.in_target[mover]--;
    if (did->from >= 0) put(own, did->from, SMZ_CELL_FREE, SMZ_NONE);
    for (uint32_t i = 0; i < did->filled_count; i++) put(own, did->filled[i], SMZ_CELL_BALL, mover);
    if (did->to == SMZ_TARGET) own->areas.in_target[mover]++;
    if (did->to >= 0) put(own, did->to, SMZ_CELL_TOKEN, mover);
    if (did->card != SMZ_NO_SQUARE) {
        CHECK(same_face(own->squares[did->card].top, did->card_before));
        own->squares[did->card].top = did->card_after;
    }
    kinds_seen |= 1u << did->kind;
    captures_seen += did->capture != SMZ_NO_SQUARE;
    waits_seen += did->starts_wait;
}

static void compare(const board *own, const smz_position *position, const smz_effects *did) {
    board real;
    smz_position_info info = info_of(position);
    read_board(position, &real);
    for (size_t i = 0; i < sizeof real.squares / sizeof *real.squares; i++) {
        CHECK(own->squares[i].cell == real.squares[i].cell);
        CHECK(own->squares[i].player == real.squares[i].player);
        CHECK(same_face(own->squares[i].top, real.squares[i].top));
    }
    CHECK(!memcmp(own->areas.at_start, real.areas.at_start, sizeof real.areas.at_start));
    CHECK(!memcmp(own->areas.in_target, real.areas.in_target, sizeof real.areas.in_target));
    CHECK(did->result == info.result);
    CHECK(did->ends_turn == (info.result == SMZ_NONE && info.side != did->player));
    if (did->kind == SMZ_MOVE_ROLL) CHECK(did->roll == real.areas.moves_left);
    if (did->to >= 0) CHECK(did->starts_wait == (real.squares[did->to].wait > 0));
}

// Asks the engine for Red's moves, and takes any legal move for Blue.
static smz_move choose(smz_engine *engine, const smz_position *position, size_t ply) {
    smz_move moves[SMZ_MAX_MOVES];
    size_t count;
    if (info_of(position).turn == SMZ_RED) {
        smz_limits limits = node_limit(100);
        smz_search_result best = SMZ_INIT(smz_search_result);
        OK(smz_engine_search(engine, position, &limits, &best));
        return best.move;
    }
    OK(smz_position_legal_moves(position, moves, SMZ_MAX_MOVES, &count));
    return moves[ply * 7919 % count];
}

static void play_to_the_end(smz_engine *engine, smz_position *start) {
    smz_game *game;
    smz_game_info info = SMZ_INIT(smz_game_info);
    board own;
    uint32_t die = 0;
    OK(smz_game_new(start, 5, &game));
    read_board(start, &own);
    for (size_t ply = 0; info_of(start).result == SMZ_NONE; ply++) {
        smz_effects did = SMZ_INIT(smz_effects);
        smz_move clicked;
        OK(smz_game_get_info(game, &info));
        if (ply == info.ply_count) {
            CHECK(info.roll == die);
            OK(smz_game_play(game, choose(engine, start, ply)));
        }
        OK(smz_game_effects(game, ply, &did));
        if (did.kind == SMZ_MOVE_ROLL) die = did.roll;
        if (info_of(start).turn != SMZ_CHANCE) {
            OK(smz_move_between(did.from, did.to, &clicked));
            CHECK(clicked == did.move);
        }
        OK(smz_position_apply(start, did.move));
        follow(&own, &did);
        compare(&own, start, &did);
    }
    smz_game_free(game);
    smz_position_free(start);
}

// Short games may miss the rarer moves, so these positions force them.
static void follow_one(const char *text, const char *move, smz_move_kind kind) {
    smz_position *position = position_from(text);
    smz_effects did = SMZ_INIT(smz_effects);
    board own;
    read_board(position, &own);
    OK(smz_position_effects(position, move_from(move), &did));
    CHECK(did.kind == kind);
    OK(smz_position_apply(position, did.move));
    follow(&own, &did);
    compare(&own, position, &did);
    smz_position_free(position);
}

#define RANK "NnNnNnNnNnNnNn"
#define MAZE "cardmaze " RANK "/" RANK "/NnNnNnTxNnNnNn/" RANK "/" RANK "/" RANK "/" RANK " - "

int main(void) {
    smz_engine *engine = small_engine(1);
    smz_trails_options trails = SMZ_INIT(smz_trails_options);
    smz_cardmaze_options cardmaze = SMZ_INIT(smz_cardmaze_options);
    smz_position *start;

    OK(smz_deal(SMZ_TRAILS, NULL, 7, &start));
    play_to_the_end(engine, start);
    OK(smz_trails_options_variant("2-4", &trails));
    trails.width = 11;
    trails.height = 9;
    OK(smz_trails_deal(&trails, 7, &start));
    play_to_the_end(engine, start);
    for (int two_sided = 0; two_sided < 2; two_sided++) {
        OK(smz_cardmaze_options_variant(two_sided ? "2" : "1", &cardmaze));
        cardmaze.limit = 30;
        OK(smz_cardmaze_deal(&cardmaze, 7, &start));
        play_to_the_end(engine, start);
    }
    smz_engine_free(engine);

    follow_one("trails B...b....../.........../.........../R.......... r none -", "a1k1", SMZ_MOVE_SLIDE);
    follow_one("trails B..b/..../..../Rr.. r none -", "a1c1", SMZ_MOVE_JUMP);
    follow_one("trails B..b/..../..../Rxx. r long r", "a1d1", SMZ_MOVE_SPECIAL_JUMP);
    follow_one(MAZE "S,S,S,d4 S,S,S,d5 r 2 5", "d4d5", SMZ_MOVE_STEP);
    follow_one(MAZE "S,S,d4,T S,S,S,d5 r 2 5", "d4d5", SMZ_MOVE_STEP);
    follow_one(MAZE "S,S,S,d4 S,S,S,S r 2 5", "d4d4", SMZ_MOVE_ROTATE);
    follow_one(MAZE "S,S,S,g7 S,S,S,S r 2 5", "g7T", SMZ_MOVE_ARRIVE);
    follow_one(MAZE "S,S,S,T S,S,S,d4 r 2 5", "Tg7", SMZ_MOVE_LEAVE);
    follow_one(MAZE "S,S,S,S S,S,S,a1 r 2 5", "pass", SMZ_MOVE_PASS);
    CHECK(kinds_seen == (2u << SMZ_MOVE_SHOW) - 2 && captures_seen >= 3 && waits_seen >= 1);
    return 0;
}
