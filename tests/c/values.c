// Known answers for versions, deals, views, history, records, arrays and pictures.

#include "check.h"

static void has_text(smz_position *position, const char *ending) {
    char text[SMZ_POSITION_TEXT_SIZE];
    OK(smz_position_text(position, text, sizeof text, NULL));
    SAME_TEXT(text + strlen(text) - strlen(ending), ending);
    smz_position_free(position);
}

static void library(void) {
    char version[32];
    uint64_t first, second;
    sprintf(version, "%d.%d.%d", SMZ_VERSION_MAJOR, SMZ_VERSION_MINOR, SMZ_VERSION_PATCH);
    SAME_TEXT(smz_version(), version);
    CHECK(smz_version_number() == SMZ_VERSION_NUMBER);
    SAME_TEXT(smz_last_error(), "");
    OK(smz_fresh_seed(&first));
    OK(smz_fresh_seed(&second));
    CHECK(first != second);
}

static void deals(void) {
    smz_trails_options trails = SMZ_INIT(smz_trails_options);
    smz_cardmaze_options cardmaze = SMZ_INIT(smz_cardmaze_options);
    smz_position *position, *other;
    smz_move moves[SMZ_MAX_MOVES];
    size_t count;
    uint64_t hash, other_hash;
    bool equal;

    OK(smz_trails_options_variant("1-1", &trails));
    trails.width = trails.height = 11;
    OK(smz_trails_deal(&trails, 1, &position));
    OK(smz_position_legal_moves(position, moves, SMZ_MAX_MOVES, &count));
    CHECK(count == 121);
    smz_position_free(position);

    trails.width = 5;
    trails.height = 4;
    trails.special_jump = SMZ_SPECIAL_JUMP_WILD;
    trails.plain_jumps = false;
    OK(smz_trails_deal(&trails, 1, &position));
    has_text(position, "trails ...../...../...../..... r wild rb nojump");
    trails.walls = 17;
    FAILS(smz_trails_deal(&trails, 1, &position), SMZ_INVALID_ARGUMENT, "at most 16");

    OK(smz_cardmaze_options_variant("4", &cardmaze));
    cardmaze.limit = 1000000;
    OK(smz_cardmaze_deal(&cardmaze, 1, &position));
    CHECK(info_of(position).double_size && info_of(position).turn == SMZ_CHANCE);
    has_text(position, "?? S,S,S,S S,S,S,S r 0 1 limit=1000000");
    FAILS(smz_deal(SMZ_CARDMAZE, "3-2", 1, &position), SMZ_INVALID_ARGUMENT, "variant");

    for (uint64_t seed = 1; seed <= 2; seed++) {
        OK(smz_deal(SMZ_TRAILS, "3-2", 1, &position));
        OK(smz_trails_deal(NULL, seed, &other));
        OK(smz_position_equal(position, other, &equal));
        OK(smz_position_hash(position, &hash));
        OK(smz_position_hash(other, &other_hash));
        CHECK(equal == (seed == 1) && equal == (hash == other_hash));
        smz_position_free(position);
        smz_position_free(other);
    }
}

static void trails_view(void) {
    smz_position *position = position_from("trails ..B../...../x..../.R... b long r");
    smz_trails_info trails = SMZ_INIT(smz_trails_info);
    smz_cardmaze_info cardmaze = SMZ_INIT(smz_cardmaze_info);
    smz_square_info square = SMZ_INIT(smz_square_info);
    CHECK(info_of(position).width == 5 && info_of(position).height == 4);
    OK(smz_position_get_trails(position, &trails));
    CHECK(trails.phase == SMZ_PHASE_FIRST_STEP && trails.special_jump == SMZ_SPECIAL_JUMP_LONG);
    CHECK(trails.tokens[SMZ_RED] == SMZ_SQUARE(1, 0) && trails.tokens[SMZ_BLUE] == SMZ_SQUARE(2, 3));
    CHECK(trails.has_special_jump[SMZ_RED] && !trails.has_special_jump[SMZ_BLUE]);
    OK(smz_position_get_square(position, SMZ_SQUARE(0, 1), &square));
    CHECK(square.cell == SMZ_CELL_WALL && square.player == SMZ_NONE);
    FAILS(smz_position_get_square(position, SMZ_SQUARE(0, 4), &square), SMZ_INVALID_ARGUMENT, "a5");
    CHECK(smz_position_get_square(position, SMZ_SQUARE(16, 0), &square) == SMZ_INVALID_ARGUMENT);
    FAILS(smz_position_get_cardmaze(position, &cardmaze), SMZ_INVALID_STATE, "Cardmaze");
    FAILS(smz_position_apply(position, move_from("c4c2")), SMZ_ILLEGAL_MOVE, "c4c2");
    has_text(position, "..B../...../x..../.R... b long r");
}

#define FIVE_RANKS(rank) rank "/" rank "/" rank "/" rank "/" rank "/"

static void cardmaze_view(void) {
    smz_position *position = position_from(
        "cardmaze " FIVE_RANKS("NnNnNnNnNnNnNn") "NnNnNnNnNnNnNn/TxLeNnNnNnNnNn "
        FIVE_RANKS("??????????????") "??????????????" "/Kw???????????? S,a1~~,T,T S,c3,d4,T b 3 9 limit=50");
    smz_cardmaze_info info = SMZ_INIT(smz_cardmaze_info);
    smz_square_info square = SMZ_INIT(smz_square_info);
    OK(smz_position_get_cardmaze(position, &info));
    CHECK(info.corners[SMZ_RED] == SMZ_SQUARE(0, 0) && info.corners[SMZ_BLUE] == SMZ_SQUARE(6, 6));
    CHECK(info.at_start[SMZ_RED] == 1 && info.in_target[SMZ_RED] == 2 && info.in_target[SMZ_BLUE] == 1);
    CHECK(info.moves_left == 3 && info.turn_number == 9 && info.limit == 50 && info.two_sided);
    OK(smz_position_get_square(position, SMZ_SQUARE(0, 0), &square));
    CHECK(square.cell == SMZ_CELL_TOKEN && square.player == SMZ_RED && square.wait == 2);
    CHECK(square.top.kind == SMZ_CARD_TRAIN && square.top.facing == SMZ_FACING_NONE);
    CHECK(square.back.kind == SMZ_CARD_KANGAROO && square.back.facing == SMZ_FACING_WEST);
    OK(smz_position_get_square(position, SMZ_SQUARE(1, 0), &square));
    CHECK(square.top.kind == SMZ_CARD_CLOCK && square.back.kind == SMZ_CARD_NONE);
    CHECK(square.top.exits[SMZ_FACING_EAST] && square.top.exits[SMZ_FACING_SOUTH]);
    CHECK(!square.top.exits[SMZ_FACING_NORTH] && !square.top.exits[SMZ_FACING_WEST]);
    FAILS(smz_position_get_square(position, SMZ_SQUARE(7, 0), &square), SMZ_INVALID_ARGUMENT, "h1");
    smz_position_free(position);
}

static smz_game *short_game(void) {
    smz_position *start = position_from("trails ..../..../..../.... r none -");
    smz_game *game;
    OK(smz_game_new(start, 42, &game));
    smz_position_free(start);
    FAILS(smz_game_undo(game), SMZ_INVALID_STATE, "undo");
    OK(smz_game_play(game, move_from("a1")));
    OK(smz_game_play(game, move_from("d4")));
    OK(smz_game_play(game, move_from("d4d3")));
    return game;
}

static void history(void) {
    smz_game *game = short_game(), *copy;
    smz_game_info info = SMZ_INIT(smz_game_info);
    smz_position *position;
    smz_move moves[3];
    size_t count;
    OK(smz_game_undo(game));
    OK(smz_game_clone(game, &copy));
    OK(smz_game_redo(game));
    FAILS(smz_game_redo(game), SMZ_INVALID_STATE, "redo");
    OK(smz_game_position(game, &position));
    has_text(position, "...b/...B/..../R... r none -");
    OK(smz_game_position_after(game, 1, &position));
    has_text(position, "..../..../..../R... b none -");
    smz_game_free(game);

    OK(smz_game_get_info(copy, &info));
    CHECK(info.seed == 42 && info.move_count == 2 && info.undone_count == 1 && info.roll == 0);
    OK(smz_game_moves(copy, moves, 3, &count));
    CHECK(count == 2 && moves[1] == move_from("d4"));
    OK(smz_game_undone_moves(copy, moves, 3, &count));
    CHECK(count == 1 && moves[0] == move_from("d4d3"));
    smz_game_free(copy);
}

static void has_record(smz_game *game, const char *record) {
    char text[1024];
    OK(smz_game_text(game, text, sizeof text, NULL));
    SAME_TEXT(text, record);
    smz_game_free(game);
}

static void records(void) {
    smz_game *game = short_game(), *read;
    smz_writer *writer;
    smz_reader *reader;
    char record[1024], text[64];
    FILE *file;

    OK(smz_game_set_tag(game, "Red", "Zo\xc3\xab \"]"));
    OK(smz_game_set_comment(game, "forced}"));
    OK(smz_game_text(game, record, sizeof record, NULL));
    OK(smz_game_parse(record, &read));
    OK(smz_game_tag_name(read, 0, text, sizeof text, NULL));
    SAME_TEXT(text, "Red");
    OK(smz_game_tag(read, "Red", text, sizeof text, NULL));
    SAME_TEXT(text, "Zo\xc3\xab \"]");
    OK(smz_game_comment(read, text, sizeof text, NULL));
    SAME_TEXT(text, "forced}");
    OK(smz_game_remove_tag(read, "Red"));
    FAILS(smz_game_tag(read, "Red", text, sizeof text, NULL), SMZ_NOT_FOUND, "Red");
    smz_game_free(read);

    OK(smz_game_save(game, "games.txt"));
    FAILS(smz_game_save(game, "absent/games.txt"), SMZ_FILE_ERROR, "absent");
    for (int finish = 0; finish < 2; finish++) {
        OK(smz_writer_new("games.txt", &writer));
        OK(smz_writer_write(writer, game));
        OK(smz_writer_write(writer, game));
        OK(smz_game_load("games.txt", &read));
        has_record(read, record);
        if (finish) {
            OK(smz_writer_finish(writer));
            FAILS(smz_writer_write(writer, game), SMZ_INVALID_STATE, "finished");
        }
        smz_writer_free(writer);
    }
    smz_game_free(game);

    for (int broken = 0; broken < 2; broken++) {
        OK(smz_reader_new("games.txt", NULL, &reader));
        for (int i = 0; i < 2; i++) {
            OK(smz_reader_next(reader, &read));
            has_record(read, record);
        }
        for (int i = 0; i < 2; i++) {
            if (broken) FAILS(smz_reader_next(reader, &read), SMZ_INVALID_RECORD, "line");
            else CHECK(smz_reader_next(reader, &read) == SMZ_OK && read == NULL);
        }
        smz_reader_free(reader);
        CHECK((file = fopen("games.txt", "a")) && fputs("\n[Start \"chess\"]\n", file) >= 0);
        fclose(file);
    }
}

static void arrays(void) {
    smz_position *position = position_from("trails B..../b..../xx.../Rx... r wild rb"), *image;
    smz_layout layout = SMZ_INIT(smz_layout);
    uint8_t mask[20], red[1024], blue[1024];
    char name[64];
    size_t count, action;
    smz_move move;
    OK(smz_position_get_layout(position, &layout));
    CHECK(layout.actions == 20 && layout.width == 5 && layout.height == 4 && layout.symmetries == 4);
    OK(smz_position_legal_mask(position, mask, sizeof mask, &count));
    for (size_t i = 0; i < 20; i++) CHECK(mask[i] == (i == 2 || i == 12));
    OK(smz_position_move_of(position, 12, &move));
    OK(smz_position_action_of(position, move, &action));
    CHECK(move == move_from("a1c3") && action == 12);

    OK(smz_position_observation(position, SMZ_RED, red, sizeof red, &count));
    OK(smz_position_observation(position, SMZ_BLUE, blue, sizeof blue, &count));
    CHECK(count == layout.planes * 20);
    for (count = 0, name[0] = 0; strcmp(name, "own_token") != 0; count++) {
        OK(smz_position_plane_name(position, count, name, sizeof name, NULL));
    }
    for (size_t i = 0, plane = (count - 1) * 20; i < 20; i++) {
        CHECK(red[plane + i] == (i == 0) && blue[plane + i] == (i == 15));
    }
    CHECK(smz_position_observation(position, SMZ_CHANCE, red, sizeof red, &count) == SMZ_INVALID_ARGUMENT);
    OK(smz_position_transform(position, 1, &image));
    has_text(image, "....B/....b/...xx/...xR r wild rb");
    smz_position_free(position);
}

static void pictures(void) {
    static char plain[1 << 16], marked[1 << 16];
    smz_game *game = short_game();
    smz_svg_options options = SMZ_INIT(smz_svg_options);
    smz_move target = move_from("a1b2");
    smz_arrow arrow = {target, 0.5};
    smz_heat heat = {SMZ_SQUARE(2, 2), 1};
    OK(smz_svg_options_default(&options));
    OK(smz_game_svg(game, NULL, plain, sizeof plain, NULL));
    OK(smz_game_svg(game, &options, marked, sizeof marked, NULL));
    SAME_TEXT(plain, marked);

    options.target_count = options.arrow_count = options.heat_count = 1;
    FAILS(smz_game_svg(game, &options, marked, sizeof marked, NULL), SMZ_NULL_POINTER, "targets");
    options.targets = &target;
    options.arrows = &arrow;
    options.heat = &heat;
    options.size = 333;
    options.red = "<b>";
    OK(smz_game_svg(game, &options, marked, sizeof marked, NULL));
    CHECK(strstr(marked, "width=\"333\"") && strstr(marked, "data-move=\"a1b2\""));
    CHECK(strstr(marked, "&#60;b") && !strstr(marked, "<b>"));

    arrow.weight = 2;
    FAILS(smz_game_svg(game, &options, marked, sizeof marked, NULL), SMZ_INVALID_ARGUMENT, "weight");
    options.blue = "\xff";
    FAILS(smz_game_svg(game, &options, marked, sizeof marked, NULL), SMZ_INVALID_UTF8, "blue");
    options.heat_count = SIZE_MAX;
    FAILS(smz_game_svg(game, &options, marked, sizeof marked, NULL), SMZ_INVALID_ARGUMENT, "4096");
    smz_game_free(game);
}

int main(void) {
    library();
    deals();
    trails_view();
    cardmaze_view();
    history();
    records();
    arrays();
    pictures();
    return 0;
}
