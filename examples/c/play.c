// The engine plays a game of Trails and one of Cardmaze against itself, and prints their records.
// Build: cc play.c $(pkg-config --cflags --libs stalemaze) -o play

#include <stalemaze.h>
#include <stdio.h>
#include <stdlib.h>

static void check(smz_status status) {
    if (status == SMZ_OK) return;
    fprintf(stderr, "%s\n", smz_last_error());
    exit(EXIT_FAILURE);
}

static void print_record(const smz_game *game) {
    size_t needed = 0;
    smz_game_text(game, NULL, 0, &needed);
    char *record = malloc(needed);
    check(smz_game_text(game, record, needed, NULL));
    puts(record);
    free(record);
}

static void play(smz_engine *engine, smz_game_kind kind) {
    smz_position_info info = SMZ_INIT(smz_position_info);
    smz_search_result best = SMZ_INIT(smz_search_result);
    smz_limits limits = SMZ_INIT(smz_limits);
    check(smz_limits_default(&limits));
    limits.nodes = 2000;

    smz_position *position;
    smz_game *game;
    check(smz_deal(kind, NULL, 7, &position));  // the default variant, with seed 7
    check(smz_game_new(position, 1, &game));    // the game rolls the die, from seed 1
    for (;;) {
        smz_position_free(position);
        check(smz_game_position(game, &position));
        check(smz_position_get_info(position, &info));
        if (info.result != SMZ_NONE) break;
        check(smz_engine_search(engine, position, &limits, &best));
        check(smz_game_play(game, best.move));
    }
    print_record(game);
    smz_position_free(position);
    smz_game_free(game);
}

int main(void) {
    smz_engine *engine;
    check(smz_engine_new(NULL, &engine));
    play(engine, SMZ_TRAILS);
    play(engine, SMZ_CARDMAZE);
    smz_engine_free(engine);
    return EXIT_SUCCESS;
}
