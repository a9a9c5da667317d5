// Replays the rule vectors, given as lines of tab-separated fields, and prints what the library says.
//   step POSITION MOVE   ->  the legal moves, the odds, the position after, the result
//   perft POSITION DEPTH ->  the count

#include <inttypes.h>

#include "check.h"

static void print_move(smz_move move) {
    char text[SMZ_MOVE_TEXT_SIZE];
    OK(smz_move_text(move, text, sizeof text, NULL));
    CHECK(move_from(text) == move);
    printf("%s ", text);
}

static void step(smz_position *position, smz_move move) {
    smz_move moves[SMZ_MAX_MOVES];
    smz_chance_outcome outcomes[SMZ_MAX_MOVES];
    char text[SMZ_POSITION_TEXT_SIZE];
    const char *results[] = {"none", "red", "blue", "chance", "draw"};
    size_t count;

    OK(smz_position_legal_moves(position, moves, SMZ_MAX_MOVES, &count));
    for (size_t i = 0; i < count; i++) print_move(moves[i]);
    printf("\t");
    OK(smz_position_chance_outcomes(position, outcomes, SMZ_MAX_MOVES, &count));
    for (size_t i = 0; i < count; i++) {
        print_move(outcomes[i].move);
        printf("%.17g ", outcomes[i].probability);
    }
    OK(smz_position_apply(position, move));
    OK(smz_position_text(position, text, sizeof text, NULL));
    printf("\t%s\t%s\n", text, results[info_of(position).result + 1]);
}

int main(void) {
    char line[2048];
    while (fgets(line, sizeof line, stdin)) {
        const char *command = strtok(line, "\t");
        smz_position *position = position_from(strtok(NULL, "\t"));
        const char *argument = strtok(NULL, "\n");
        if (strcmp(command, "step") == 0) {
            step(position, move_from(argument));
        } else {
            uint64_t count;
            OK(smz_position_perft(position, (uint32_t)atoi(argument), &count));
            printf("%" PRIu64 "\n", count);
        }
        smz_position_free(position);
    }
    return 0;
}
