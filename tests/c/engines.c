// Searches in the background and on several threads.

#define _POSIX_C_SOURCE 200112L

#include <math.h>
#include <pthread.h>
#include <time.h>

#include "check.h"

// Both are far too large to solve, so an unlimited search runs until it is stopped.
static smz_position *trails, *cardmaze;

static smz_progress pause_and_poll(smz_engine *engine) {
    const struct timespec pause = {0, 1000000};
    smz_progress progress = SMZ_INIT(smz_progress);
    nanosleep(&pause, NULL);
    OK(smz_engine_poll(engine, &progress));
    return progress;
}

static smz_progress await_progress(smz_engine *engine, uint32_t results) {
    for (;;) {
        smz_progress progress = pause_and_poll(engine);
        CHECK(progress.searching);
        if (progress.count >= results) return progress;
    }
}

static void is_sound(const smz_position *position, const smz_search_result *result) {
    smz_position *line;
    CHECK(result->line_count >= 1 && result->line[0] == result->move);
    CHECK(result->value >= -1 && result->value <= 1);
    OK(smz_position_clone(position, &line));
    for (uint32_t i = 0; i < result->line_count; i++) OK(smz_position_apply(line, result->line[i]));
    smz_position_free(line);
}

static void start_poll_stop_wait(const smz_position *position) {
    smz_engine *engine = small_engine(1);
    smz_limits forever = node_limit(INT64_MAX);
    smz_progress progress = SMZ_INIT(smz_progress);
    smz_search_result best = SMZ_INIT(smz_search_result), second = best;
    smz_position *copy;

    FAILS(smz_engine_wait(engine, &best), SMZ_INVALID_STATE, "no search");
    OK(smz_engine_stop(engine));  // Must not carry over to the next search.
    OK(smz_position_clone(position, &copy));
    OK(smz_engine_start_analyse(engine, copy, &forever, 2));
    smz_position_free(copy);

    CHECK(await_progress(engine, 2).count == 2);
    OK(smz_engine_get_result(engine, 0, &best));
    OK(smz_engine_get_result(engine, 1, &second));
    CHECK(best.move != second.move && best.value >= second.value);
    is_sound(position, &second);
    FAILS(smz_engine_get_result(engine, 2, &best), SMZ_INVALID_ARGUMENT, "below 2");
    FAILS(smz_engine_start(engine, position, NULL), SMZ_INVALID_STATE, "searching");
    FAILS(smz_engine_search(engine, position, NULL, &best), SMZ_INVALID_STATE, "searching");
    FAILS(smz_engine_reset(engine, 1), SMZ_INVALID_STATE, "searching");

    OK(smz_engine_stop(engine));
    OK(smz_engine_wait(engine, &best));
    is_sound(position, &best);
    OK(smz_engine_poll(engine, &progress));
    CHECK(!progress.searching && progress.count == 2 && best.nodes > 0);

    // Stopped before it has begun, a search still gives a move.
    OK(smz_engine_start(engine, position, &forever));
    OK(smz_engine_stop(engine));
    OK(smz_engine_wait(engine, &best));
    is_sound(position, &best);
    smz_engine_free(engine);
}

static void free_in_mid_search(const smz_position *position, uint32_t threads) {
    smz_limits forever = node_limit(INT64_MAX);
    for (int under_way = 0; under_way < 2; under_way++) {
        smz_engine *engine = small_engine(threads);
        OK(smz_engine_start(engine, position, &forever));
        if (under_way) await_progress(engine, 1);
        smz_engine_free(engine);
    }
}

static void *stop_once_searching(void *engine) {
    while (!pause_and_poll(engine).searching) continue;
    OK(smz_engine_stop(engine));
    return NULL;
}

static void stop_from_another_thread(void) {
    smz_engine *engine = small_engine(1);
    smz_search_result best = SMZ_INIT(smz_search_result);
    smz_limits forever = node_limit(INT64_MAX);
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, stop_once_searching, engine) == 0);
    OK(smz_engine_solve(engine, trails, &forever, &best));
    pthread_join(thread, NULL);
    CHECK(!best.proven);
    is_sound(trails, &best);
    smz_engine_free(engine);
}

static void *search_alone(void *result) {
    smz_engine *engine = small_engine(1);
    smz_limits limits = node_limit(3000);
    smz_move move;
    SAME_TEXT(smz_last_error(), "");
    FAILS(smz_move_parse("elsewhere", &move), SMZ_INVALID_MOVE, "elsewhere");
    OK(smz_engine_start(engine, trails, &limits));
    OK(smz_engine_wait(engine, result));
    smz_engine_free(engine);
    return NULL;
}

static void engines_on_threads_agree(void) {
    smz_engine *engine = small_engine(1);
    smz_limits limits = node_limit(3000);
    smz_search_result results[4], own = SMZ_INIT(smz_search_result);
    pthread_t threads[4];
    smz_move move;
    FAILS(smz_move_parse("here", &move), SMZ_INVALID_MOVE, "\"here\"");
    for (int i = 0; i < 4; i++) {
        results[i] = SMZ_INIT(smz_search_result);
        CHECK(pthread_create(&threads[i], NULL, search_alone, &results[i]) == 0);
    }
    OK(smz_engine_search(engine, cardmaze, &limits, &own));
    OK(smz_engine_reset(engine, 0));
    OK(smz_engine_search(engine, trails, &limits, &own));
    for (int i = 0; i < 4; i++) {
        pthread_join(threads[i], NULL);
        CHECK(results[i].move == own.move && results[i].nodes == own.nodes);
    }
    CHECK(strstr(smz_last_error(), "\"here\""));
    smz_engine_free(engine);
}

static void limits_and_settings(void) {
    smz_engine *engine = small_engine(1);
    smz_engine_options options = SMZ_INIT(smz_engine_options);
    smz_limits limits = SMZ_INIT(smz_limits);
    smz_search_result best = SMZ_INIT(smz_search_result);
    smz_position *over = position_from("trails B..b/..../xx../Rx.. r none - nojump"), *chance;
    const double bad_times[] = {-1, NAN, INFINITY};
    size_t found;

    FAILS(smz_engine_start(engine, trails, &limits), SMZ_INVALID_ARGUMENT, "smz_limits_default");
    OK(smz_limits_default(&limits));
    for (int i = 0; i < 3; i++) {
        limits.time = bad_times[i];
        FAILS(smz_engine_start(engine, trails, &limits), SMZ_INVALID_ARGUMENT, "time");
    }
    limits.time = 0;
    OK(smz_engine_solve(engine, trails, &limits, &best));
    is_sound(trails, &best);
    CHECK(best.nodes < 200);
    limits.time = SMZ_NO_LIMIT;
    limits.depth = 129;
    FAILS(smz_engine_start(engine, trails, &limits), SMZ_INVALID_ARGUMENT, "depth");
    limits.depth = 2;
    OK(smz_engine_analyse(engine, trails, &limits, 3, &found));
    OK(smz_engine_get_result(engine, 2, &best));
    CHECK(found == 3 && best.depth == 2);

    OK(smz_deal(SMZ_CARDMAZE, NULL, 1, &chance));
    FAILS(smz_engine_start(engine, chance, NULL), SMZ_INVALID_STATE, "roll");
    FAILS(smz_engine_start_solve(engine, over, NULL), SMZ_INVALID_STATE, "over");
    FAILS(smz_engine_start_analyse(engine, trails, NULL, 0), SMZ_INVALID_ARGUMENT, "count");
    smz_position_free(chance);
    smz_position_free(over);

    OK(smz_engine_reset(engine, 9));
    OK(smz_engine_get_options(engine, &options));
    CHECK(options.seed == 9 && options.hash_mb == 1 && options.level == SMZ_MAX_LEVEL);
    smz_engine_free(engine);
    options.level = 0;
    FAILS(smz_engine_new(&options, &engine), SMZ_INVALID_ARGUMENT, "level");
    options.level = 3;
    options.algorithm = SMZ_ALGORITHM_MCTS;
    OK(smz_engine_new(&options, &engine));
    options = SMZ_INIT(smz_engine_options);
    OK(smz_engine_get_options(engine, &options));
    CHECK(options.level == 3 && options.algorithm == SMZ_ALGORITHM_MCTS);
    smz_engine_free(engine);
}

int main(void) {
    trails = position_from(
        "trails ......../......x./.x...B../....xb../...R..../..x...../.....x../........ r long rb");
    OK(smz_deal(SMZ_CARDMAZE, "1", 1, &cardmaze));
    OK(smz_position_apply(cardmaze, move_from("roll:4")));
    OK(smz_position_apply(cardmaze, move_from("Sa1")));

    start_poll_stop_wait(trails);
    start_poll_stop_wait(cardmaze);
    free_in_mid_search(trails, 2);
    free_in_mid_search(cardmaze, 1);
    stop_from_another_thread();
    engines_on_threads_agree();
    limits_and_settings();
    smz_position_free(trails);
    smz_position_free(cardmaze);
    return 0;
}
