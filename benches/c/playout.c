// Random playouts driven move by move. playout.rs runs this beside the same loop in Rust.
// Usage: playout POSITION GAMES. Prints the plies played and the seconds taken.

#define _POSIX_C_SOURCE 199309L

#include <inttypes.h>
#include <stalemaze.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void check(smz_status status) {
    if (status != SMZ_OK) {
        fprintf(stderr, "%s\n", smz_last_error());
        exit(1);
    }
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    smz_position *start;
    check(smz_position_parse(argv[1], &start));
    uint64_t plies = 0, random = 1;
    double began = now();
    for (long games = atol(argv[2]); games > 0; games--) {
        smz_position *position;
        check(smz_position_clone(start, &position));
        for (;; plies++) {
            smz_move moves[SMZ_MAX_MOVES];
            size_t count;
            check(smz_position_legal_moves(position, moves, SMZ_MAX_MOVES, &count));
            if (count == 0) break;
            random = random * 6364136223846793005u + 1442695040888963407u;
            check(smz_position_apply(position, moves[(random >> 32) * count >> 32]));
        }
        smz_position_free(position);
    }
    printf("%" PRIu64 " %f\n", plies, now() - began);
    smz_position_free(start);
    return 0;
}
