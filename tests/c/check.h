// Assertions and small helpers for the C tests.

#ifndef CHECK_H
#define CHECK_H

#include <stalemaze.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline void fail(const char *file, int line, const char *what) {
    fprintf(stderr, "%s:%d: %s\nlast error: %s\n", file, line, what, smz_last_error());
    exit(1);
}

#define CHECK(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition))
#define OK(call) CHECK((call) == SMZ_OK)
#define SAME_TEXT(a, b) CHECK(strcmp(a, b) == 0)
#define FAILS(call, status, words) CHECK((call) == (status) && strstr(smz_last_error(), words))

static inline smz_position *position_from(const char *text) {
    smz_position *position = NULL;
    OK(smz_position_parse(text, &position));
    return position;
}

static inline smz_move move_from(const char *text) {
    smz_move move = SMZ_NO_MOVE;
    OK(smz_move_parse(text, &move));
    return move;
}

static inline smz_position_info info_of(const smz_position *position) {
    smz_position_info info = SMZ_INIT(smz_position_info);
    OK(smz_position_get_info(position, &info));
    return info;
}

static inline smz_engine *small_engine(uint32_t threads) {
    smz_engine_options options = SMZ_INIT(smz_engine_options);
    smz_engine *engine = NULL;
    OK(smz_engine_options_default(&options));
    options.hash_mb = 1;
    options.threads = threads;
    OK(smz_engine_new(&options, &engine));
    return engine;
}

static inline smz_limits node_limit(int64_t nodes) {
    smz_limits limits = SMZ_INIT(smz_limits);
    OK(smz_limits_default(&limits));
    limits.nodes = nodes;
    return limits;
}

#endif
