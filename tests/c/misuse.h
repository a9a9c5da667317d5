// The fixture of the program that misuse.py writes from the header.

#include <math.h>

#include "check.h"

enum { CAPACITY = 1 << 15, UNSET = 0x5a };

#define NOT_UTF8 "a1\xff"
#define POSITION "trails ..../..../..../.... r none -"
#define RECORD "[Start \"" POSITION "\"] [Seed \"1\"] [Red \"x\"] a1 {why} d4 d4d3 *"

// The valid inputs of every call.
static struct {
    smz_position *position, *chance;
    smz_game *game;
    smz_engine *engine;
    smz_reader *reader;
    smz_writer *writer;
    smz_builder *builder, *cards;
    smz_review *review, *rolled;
    smz_session *session, *table;
} given;

static char stored[4096];

// Where `count` and `needed` go.
static size_t reported;

static void set_up_handles(void) {
    smz_limits limits = node_limit(1);
    smz_search_result result = SMZ_INIT(smz_search_result);
    OK(smz_game_parse(RECORD, &given.game));
    OK(smz_game_undo(given.game));
    OK(smz_game_position(given.game, &given.position));
    OK(smz_deal(SMZ_CARDMAZE, "2", 1, &given.chance));
    OK(smz_game_save(given.game, "game.txt"));
    OK(smz_reader_new("game.txt", NULL, &given.reader));
    OK(smz_writer_new("written.txt", &given.writer));
    OK(smz_builder_new(given.position, &given.builder));
    OK(smz_builder_new(given.chance, &given.cards));
    given.engine = small_engine(1);
    OK(smz_engine_search(given.engine, given.position, &limits, &result));
}

// No call can change a review, so one set serves them all.
static void set_up_reviews(void) {
    smz_limits limits = node_limit(1);
    smz_game *game;
    set_up_handles();
    OK(smz_game_new(given.chance, 1, &game));
    OK(smz_review_new(given.game, &limits, 1, &given.review));
    OK(smz_review_new(game, &limits, 1, &given.rolled));
    smz_game_free(game);
}

static void set_up_sessions(void) {
    smz_session_options options = SMZ_INIT(smz_session_options);
    options.blue = SMZ_SEAT_HUMAN;
    OK(smz_session_from_game(given.game, SMZ_OPEN_PLAY, &options, &given.session));
    OK(smz_session_enter(given.session, "d3"));
    OK(smz_session_store(given.session, stored, sizeof stored, NULL));
    OK(smz_session_restore(stored, &given.table));
    OK(smz_session_deal(given.table, "game=cardmaze seed=1 dice=outside"));
    OK(smz_session_enter(given.table, "3"));
}

static void free_sessions(void) {
    smz_session_free(given.session);
    smz_session_free(given.table);
    given.session = NULL;
}

static void free_handles(void) {
    smz_position_free(given.position);
    smz_position_free(given.chance);
    smz_game_free(given.game);
    smz_engine_free(given.engine);
    smz_builder_free(given.builder);
    smz_builder_free(given.cards);
    smz_reader_free(given.reader);
    smz_writer_free(given.writer);
}

// All that can be seen of the handles, as text.
static void describe_handles(char *text) {
    smz_progress progress = SMZ_INIT(smz_progress);
    smz_search_result result = SMZ_INIT(smz_search_result);
    smz_game_info info = SMZ_INIT(smz_game_info);
    OK(smz_engine_poll(given.engine, &progress));
    OK(smz_engine_get_result(given.engine, 0, &result));
    OK(smz_game_get_info(given.game, &info));
    sprintf(text, "%d %a %u ", progress.searching, result.time, (unsigned)info.undone_count);
    OK(smz_position_text(given.position, text + strlen(text), 512, NULL));
    OK(smz_builder_lacks(given.builder, text + strlen(text), 256, NULL));
    OK(smz_builder_lacks(given.cards, text + strlen(text), 256, NULL));
    OK(smz_game_text(given.game, text + strlen(text), 512, NULL));
    if (given.session) OK(smz_session_store(given.session, text + strlen(text), 1024, NULL));
}

// A call must give `status` with a message of its own, and leave the handles and `out` alone.
#define REFUSED(call, status)                                               \
    do {                                                                    \
        char before[4096], after[4096];                                     \
        unsigned char outputs[sizeof out];                                  \
        describe_handles(before);                                           \
        memcpy(outputs, &out, sizeof out);                                  \
        CHECK(smz_game_load("stale", &given.game) == SMZ_FILE_ERROR);         \
        reported = UNSET;                                                   \
        CHECK((call) == (status));                                          \
        CHECK(*smz_last_error() && !strstr(smz_last_error(), "stale"));     \
        CHECK(reported == UNSET || (status) == SMZ_BUFFER_TOO_SMALL);       \
        CHECK(memcmp(outputs, &out, sizeof out) == 0);                      \
        describe_handles(after);                                            \
        SAME_TEXT(before, after);                                           \
    } while (0)

static void *marked_block(size_t bytes) {
    return memset(malloc(bytes), UNSET, bytes);
}

static bool is_marked(const void *block, size_t bytes) {
    const unsigned char *first = block;
    return bytes == 0 || (*first == UNSET && memcmp(first, first + 1, bytes - 1) == 0);
}
