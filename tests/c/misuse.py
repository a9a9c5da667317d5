"""Writes a C program that misuses each argument of each function in the header.

It starts from a valid call and spoils one argument at a time. The valid call comes last and must
succeed, which shows that each refusal was for the spoilt argument.
"""

from header import ENUMS, FUNCTIONS, GROWABLE, HANDLES, STRUCTS

INVALID = "SMZ_INVALID_ARGUMENT"
MAY_BE_NULL = {"variant", "encoding", "needed"}
INDICES = {"index", "ply", "plies", "plane", "symmetry"}
COUNTS = {"moves", "size", "threads", "wait", "at_start", "in_target", "turn_number", "moves_left"}

VALID_BY_NAME = {
    "variant": "NULL",
    "encoding": '"utf-8"',
    "path": '"game.txt"',
    "name": '"Red"',
    "value": '"y"',
    "player": "SMZ_RED",
    "capacity": "CAPACITY",
    "action": "10",
    **dict.fromkeys(["seed", "depth", "count", "level"], "1"),
    **dict.fromkeys(["square", "from", "to", "x", "y", *INDICES], "0"),
    **dict.fromkeys(["number", "time", "clock", "increment", *COUNTS], "1"),
    "wait": "0",
    "selected": "SMZ_NO_SQUARE",
    "sprite": '"wall"',
    "result": "SMZ_DRAW",
    "ending": "SMZ_ENDING_AGREEMENT",
    "mark": "SMZ_MARK_GOOD",
    "cell": "SMZ_CELL_TOKEN",
    "kind": "SMZ_CARD_CLOCK",
    "facing": "SMZ_FACING_EAST",
    "unspent": "false",
    "difficulty": "1",
    "shown": "0",
    "opening": "SMZ_OPEN_PLAY",
    "command": "SMZ_HURRY",
    "setting": '"level"',
    "settings": '"seed=1"',
}
VALID_BY_TYPE = {"smz_move": 'move_from("d4d3")', "smz_game_kind": "SMZ_TRAILS"}
VALID_TEXT = {"smz_position_parse": "POSITION", "smz_game_parse": "RECORD"}
VALID_TEXT |= {"smz_session_restore": "stored", "smz_session_set": '"1"'}
VALID_TEXT |= {"smz_session_enter": '"a1a2"', "smz_session_correct": '"2"'}
NEED_CHANCE = {"smz_position_get_cardmaze", "smz_position_chance_outcomes"}
NEED_CARDS = {f"smz_builder_set_{it}" for it in ["wait", "top", "back", "areas", "turn"]}
NEED_CARDS |= {"smz_builder_get_cardmaze"}
# A small board, since a puzzle is searched for under Valgrind.
INPUT_STRUCTS = {
    "smz_trails_options": "OK(smz_trails_options_variant(NULL, &{0})); {0}.width = {0}.height = 5;",
    "smz_cardmaze_options": "OK(smz_cardmaze_options_variant(NULL, &{}));",
    "smz_engine_options": "OK(smz_engine_options_default(&{0})); {0}.hash_mb = 1;",
    "smz_svg_options": "OK(smz_svg_options_default(&{}));",
    "smz_solve_options": "{}.shortest = true;",
    "smz_session_options": "{}.level = 1;",
    "smz_limits": "{} = node_limit(1);",
}


def pointee(parameter):
    return parameter.type.removeprefix("const ").removesuffix("*").strip()


def is_input_struct(parameter):
    return parameter.type.startswith("const") and pointee(parameter) in GROWABLE


def is_output(parameter):
    is_pointer = parameter.type.endswith("*") and not parameter.type.startswith("const")
    in_buffer_group = parameter.name in {"buffer", "needed"} or parameter == ("size_t *", "count")
    return is_pointer and pointee(parameter) not in HANDLES and not in_buffer_group


def valid_argument(function, parameter):
    kind, name = parameter
    if is_output(parameter):
        return f"&out.{name}"
    if is_input_struct(parameter):
        return f"&{name}"
    if pointee(parameter) in HANDLES:
        handle = "chance" if function.name in NEED_CHANCE else pointee(parameter)[4:]
        handle = "cards" if function.name in NEED_CARDS else handle
        handle = "rolled" if function.name == "smz_review_get_chance" else handle
        handle = "table" if function.name == "smz_session_correct" else handle
        return f"given.{handle}"
    if name == "buffer":
        return "buffer"
    if kind == "size_t *":
        return "&reported"
    if function.name == "smz_engine_load_weights":
        return '"weights-1.nnue"'
    if name == "text":
        return VALID_TEXT.get(function.name, '"a1"')
    return VALID_BY_TYPE.get(kind) or VALID_BY_NAME[name]


def bad_arguments(function, parameter):
    kind, name = parameter
    if kind.endswith("*") and name not in MAY_BE_NULL and not is_input_struct(parameter):
        yield "NULL", "SMZ_NULL_POINTER"
    if kind == "const char *":
        yield "NOT_UTF8", "SMZ_INVALID_UTF8"
    if kind in ENUMS or kind == "smz_square":
        yield from ((number, INVALID) for number in ["-9", "255", "INT32_MAX"])
    if kind == "smz_move":
        yield from ((number, "SMZ_INVALID_MOVE") for number in ["SMZ_NO_MOVE", "UINT32_MAX"])
    if kind == "size_t" and name in INDICES:
        yield "SIZE_MAX", "SMZ_INVALID_STATE" if function.name == "smz_session_correct" else INVALID
    if kind == "size_t" and name == "action":
        yield "SIZE_MAX", "SMZ_ILLEGAL_MOVE"
    if name in {"depth", "difficulty"} or name in COUNTS:
        yield "UINT32_MAX", INVALID
    if kind == "double" and name not in {"x", "y"}:
        yield from ((number, INVALID) for number in ["-2", "NAN", "INFINITY"])


def bad_fields(parameter):
    """Pairs of a field and the byte to fill it with."""
    if pointee(parameter) in GROWABLE:
        yield from (("struct_size", byte) for byte in [0, 1, 255])
    if is_input_struct(parameter):
        fields = STRUCTS[pointee(parameter)]
        yield from ((name, 99) for kind, name in fields if kind in ENUMS or kind == "bool")


def buffer_cases(call):
    yield f"REFUSED({call(buffer='NULL', capacity='0')}, SMZ_BUFFER_TOO_SMALL);"
    yield "size_t needed = reported;"
    for capacity in ["0", "needed - 1"]:
        yield f"REFUSED({call(capacity=capacity)}, SMZ_BUFFER_TOO_SMALL);"
        yield "CHECK(reported == needed && is_marked(buffer, CAPACITY * sizeof *buffer));"
    yield f"OK({call(capacity='needed')});"
    yield "CHECK(is_marked(buffer + needed, (CAPACITY - needed) * sizeof *buffer));"
    yield "free(buffer);"


def cases(function):
    valid = {p.name: valid_argument(function, p) for p in function.parameters}

    def call(**changed):
        return f"{function.name}({', '.join((valid | changed).values())})"

    stored = [p for p in function.parameters if is_output(p)]
    yield f"struct {{ char unused; {''.join(f'{pointee(p)} {p.name}; ' for p in stored)}}} out;"
    yield "memset(&out, UNSET, sizeof out);"
    for parameter in stored:
        if pointee(parameter) in GROWABLE:
            yield f"out.{parameter.name} = SMZ_INIT({pointee(parameter)});"
    for parameter in filter(is_input_struct, function.parameters):
        yield f"{pointee(parameter)} {parameter.name} = SMZ_INIT({pointee(parameter)});"
        yield INPUT_STRUCTS[pointee(parameter)].format(parameter.name)
    for kind, name in function.parameters:
        if name == "buffer":
            yield f"{kind}buffer = marked_block(CAPACITY * sizeof *buffer);"

    for parameter in function.parameters:
        for argument, status in bad_arguments(function, parameter):
            yield f"REFUSED({call(**{parameter.name: argument})}, {status});"
        for field, byte in bad_fields(parameter):
            struct = valid[parameter.name].removeprefix("&")
            yield f"{{ {pointee(parameter)} good = {struct};"
            yield f"memset(&{struct}.{field}, {byte}, sizeof {struct}.{field});"
            yield f"REFUSED({call()}, {INVALID});"
            yield f"{struct} = good; }}"

    yield from buffer_cases(call) if "buffer" in valid else [f"OK({call()});"]
    for parameter in stored:
        if parameter.type.endswith("**"):
            yield f"{pointee(parameter).rstrip(' *')}_free(out.{parameter.name});"


def program():
    lines, calls = ['#include "misuse.h"'], ["set_up_reviews(); free_handles();"]
    for function in FUNCTIONS:
        if function.returns == "smz_status":
            lines += [f"static void misuse_{function.name}(void) {{", *cases(function), "}"]
            test = f"misuse_{function.name}();"
            if function.name.startswith("smz_session"):
                test = f"set_up_sessions(); {test} free_sessions();"
            calls.append(f"set_up_handles(); {test} free_handles();")
    calls += ["smz_review_free(given.review); smz_review_free(given.rolled);"]
    calls += [f"{handle}_free(NULL);" for handle in HANDLES]
    calls += [f'SAME_TEXT(smz_status_name({name}), "{name}");' for name in ENUMS["smz_status"]]
    calls += [f'SAME_TEXT(smz_status_name({number}), "unknown");' for number in [-1, 1000]]
    return "\n".join([*lines, "int main(void) {", *calls, "return 0;", "}", ""])
