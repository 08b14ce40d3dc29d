/* Reads an expression into a graph. */
#include "base/decimal.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/name.h"
#include "effect/formula/library.h"

#include <float.h>
#include <string.h>

enum { MOST_NESTING = 64, MOST_LOCALS = 64, LONGEST_NAME = 63 };
enum { NUMBERED_DRAW = 0x5EED };

typedef struct word {
    const char *text;
    size_t length;
} word;

typedef struct local {
    word name;
    ct_term term;
} local;

typedef struct parser {
    ct_graph *graph;
    const char *start, *at, *end;
    int depth;
    local locals[MOST_LOCALS];
    int local_count;

    const ct_term *arguments; /* of a formula of the library's; otherwise NULL */
    const char *called_as;    /* the name by which the author reached that formula, or NULL */
    const ct_ramp *curve;
    uint32_t salt;
} parser;

static bool is_ok(const parser *p) {
    return p->graph->error.code == CT_OK;
}

static ct_term expect_instead(parser *p, const char *wanted) {
    if (p->at == p->end)
        return ct_graph_fail(p->graph, CT_ERROR_INVALID, "it ends where %s should be", wanted);
    return ct_graph_fail(p->graph, CT_ERROR_INVALID, "%s should be at column %d", wanted,
                         (int)(p->at - p->start) + 1);
}

static void skip_spaces(parser *p) {
    while (p->at < p->end && strchr(" \t\r\n", *p->at)) p->at++;
}

static bool take(parser *p, const char *symbol) {
    skip_spaces(p);
    if (!is_ok(p) || strncmp(p->at, symbol, strlen(symbol)) != 0) return false;
    p->at += strlen(symbol);
    return true;
}

/* Bytes past ASCII are letters, so that parameters may have names in any script. */
static bool is_letter(char c) {
    return (ct_fold_case(c) >= 'a' && ct_fold_case(c) <= 'z') || c == '_' || (c & 0x80);
}

static word take_word(parser *p) {
    skip_spaces(p);
    const char *first = p->at;
    while (is_letter(*p->at) || (p->at > first && ct_is_digit_at(p->at, p->end))) p->at++;
    return (word){first, (size_t)(p->at - first)};
}

static bool is_named(word name, const char *text, size_t length) {
    return name.length == length && memcmp(name.text, text, length) == 0;
}

static ct_term read_choice(parser *p);
static ct_term read_all(parser *p, const char *text);

static ct_term refuse_name(parser *p, word name) {
    char wanted[LONGEST_NAME + 1] = "";
    memcpy(wanted, name.text, name.length < LONGEST_NAME ? name.length : LONGEST_NAME);
    ct_suggestion suggestion = {.wanted = wanted};
    for (int i = 0; i < p->graph->effect->parameter_count; i++)
        ct_suggestion_offer(&suggestion, p->graph->effect->parameters[i].name);
    for (const ct_library_name *known = ct_library; known->name; known++)
        ct_suggestion_offer(&suggestion, known->name);
    return ct_graph_fail(p->graph, CT_ERROR_INVALID,
                         "there is no parameter or function \"%s\"; the nearest is \"%s\"", wanted,
                         suggestion.nearest);
}

static ct_term read_input(parser *p, const ct_library_name *known) {
    if (!(p->graph->allowed >> known->code & 1)) {
        return ct_graph_fail(p->graph, CT_ERROR_INVALID,
                             known->code == CT_IN_TICK ? "\"%s\" needs the effect's \"tick_rate\""
                                                       : "\"%s\" is not known in this value",
                             p->called_as ? p->called_as : known->name);
    }
    return ct_graph_input(p->graph, (ct_input)known->code, known->index);
}

/* Draws of one number are the same draw, in all of a particle's values. */
static ct_term draw(parser *p, const ct_library_name *known, const ct_term *arguments, int count) {
    float number;
    if (count == 1 || (count == 3 && !ct_graph_is_constant(p->graph, arguments[2], &number))) {
        return ct_graph_fail(p->graph, CT_ERROR_INVALID,
                             "\"%s\" takes nothing, two ends, or those and a draw's number",
                             known->name);
    }
    uint32_t bits = 0;
    if (count == 3) memcpy(&bits, &number, sizeof bits);
    const uint64_t salt = count == 3 ? ct_hash_number(NUMBERED_DRAW, bits)
                                     : (p->salt = (uint32_t)ct_hash_number(p->salt, 1));
    const ct_term unit = ct_graph_random(p->graph, read_input(p, known),
                                         (uint32_t)ct_hash_number(salt, (uint64_t)known->code));
    return count == 0 ? unit
                      : CT_FORMULA(p->graph, "mix(a, b, c)", arguments[0], arguments[1], unit);
}

/* A curve over age has its keys in ms, and its ramp in seconds. */
static ct_term read_curve(parser *p, ct_term time) {
    if (!p->curve) return ct_graph_fail(p->graph, CT_ERROR_INVALID, "it has no \"curve\" to read");
    if (p->curve->over_age) time = CT_FORMULA(p->graph, "a * 0.001", time);
    return ct_graph_ramp(p->graph, p->curve, 0, time);
}

static int read_arguments(parser *p, ct_term arguments[CT_MOST_ARGUMENTS]) {
    int count = 0;
    if (!take(p, "(")) return expect_instead(p, "\"(\"");
    if (take(p, ")")) return 0;
    do {
        arguments[count++] = read_choice(p);
    } while (count < CT_MOST_ARGUMENTS && take(p, ","));
    if (!take(p, ")")) expect_instead(p, "\")\"");
    return count;
}

static ct_term read_formula(const parser *p, const ct_library_name *known,
                            const ct_term *arguments) {
    parser inner = {.graph = p->graph,
                    .arguments = arguments,
                    .called_as = p->called_as ? p->called_as : known->name};
    return read_all(&inner, known->formula);
}

static ct_term read_call(parser *p, const ct_library_name *known) {
    ct_graph *graph = p->graph;
    ct_term arguments[CT_MOST_ARGUMENTS] = {0};
    const bool was_at_birth = graph->is_at_birth;
    graph->is_at_birth |= known->kind == CT_NAME_AT_BIRTH;
    const int count = known->arguments > 0 ? read_arguments(p, arguments) : 0;
    graph->is_at_birth = was_at_birth;
    if (known->kind == CT_NAME_RANDOM && count <= 3) return draw(p, known, arguments, count);
    if (count != known->arguments) {
        return ct_graph_fail(graph, CT_ERROR_INVALID, "\"%s\" takes %d, not %d arguments",
                             known->name, known->arguments, count);
    }
    switch (known->kind) {
    case CT_NAME_OPCODE:
        return ct_graph_op(graph, (ct_opcode)known->code, arguments[0], arguments[1], 0);
    case CT_NAME_INPUT:
        return read_input(p, known);
    case CT_NAME_CURVE:
        return read_curve(p, arguments[0]);
    case CT_NAME_AT_BIRTH:
        if (!was_at_birth && !(graph->allowed & CT_INPUT(STORED)))
            return ct_graph_fail(graph, CT_ERROR_INVALID, "\"at_birth\" cannot be in this value");
        return ct_graph_store(graph, arguments[0]);
    default:
        return read_formula(p, known, arguments);
    }
}

/* What the author has named hides the library's, but not from the library. */
static ct_term read_name(parser *p, word name) {
    for (int i = p->local_count - 1; i >= 0; i--) {
        if (is_named(name, p->locals[i].name.text, p->locals[i].name.length))
            return p->locals[i].term;
    }
    if (p->arguments && name.length == 1 && *name.text < 'a' + CT_MOST_ARGUMENTS)
        return p->arguments[*name.text - 'a'];
    const ct_effect_def *effect = p->graph->effect;
    for (int i = 0; !p->arguments && i < effect->parameter_count; i++) {
        if (is_named(name, effect->parameters[i].name, strlen(effect->parameters[i].name)))
            return ct_graph_input(p->graph, CT_IN_PARAMETER, i);
    }
    for (const ct_library_name *known = ct_library; known->name; known++) {
        if (*known->name == *name.text && is_named(name, known->name, strlen(known->name)))
            return read_call(p, known);
    }
    return refuse_name(p, name);
}

static ct_term read_number(parser *p) {
    double number;
    const char *after = ct_read_decimal(p->at, p->end, 0, &number);
    if (!after || !(number <= FLT_MAX)) return expect_instead(p, "a number or a name");
    p->at = after;
    if (take(p, "deg")) number *= 3.14159265358979323846 / 180;
    return ct_graph_constant(p->graph, (float)number);
}

static ct_term read_operand(parser *p) {
    ct_term term;
    if (++p->depth > MOST_NESTING) {
        term = ct_graph_fail(p->graph, CT_ERROR_LIMIT, "it nests over %d deep", MOST_NESTING);
    } else if (take(p, "-")) {
        term = ct_graph_product(p->graph, read_operand(p), ct_graph_constant(p->graph, -1));
    } else if (take(p, "!")) {
        term = CT_FORMULA(p->graph, "a ? 0 : 1", read_operand(p));
    } else if (take(p, "(")) {
        term = read_choice(p);
        if (!take(p, ")")) expect_instead(p, "\")\"");
    } else {
        const word name = take_word(p);
        term = !is_ok(p) ? 0 : name.length > 0 ? read_name(p, name) : read_number(p);
    }
    p->depth--;
    return term;
}

/* A symbol comes before any that it begins with. */
static const struct {
    const char *symbol;
    int rank;
    ct_opcode op;
    const char *formula;
} OPERATORS[] = {
    {"||", 0, .formula = "0 < max(a, b)"},
    {"&&", 1, .formula = "0 < min(a, b)"},
    {"==", 2, .formula = "1 - (a != b)"},
    {"!=", 2, .formula = "(a < b) + (b < a)"},
    {"<=", 2, .formula = "1 - (b < a)"},
    {">=", 2, .formula = "1 - (a < b)"},
    {"<", 2, .op = CT_OP_BELOW},
    {">", 2, .formula = "b < a"},
    {"+", 3, .op = CT_OP_ADD},
    {"-", 3, .op = CT_OP_SUBTRACT},
    {"*", 4, .op = CT_OP_MULTIPLY},
    {"/", 4, .op = CT_OP_DIVIDE},
    {"%", 4, .formula = "a - b * trunc(a / b)"},
};

static int take_operator(parser *p, int least_rank) {
    skip_spaces(p);
    for (int i = 0; i < CT_COUNT_OF(OPERATORS); i++) {
        if (OPERATORS[i].rank >= least_rank && *p->at == *OPERATORS[i].symbol &&
            take(p, OPERATORS[i].symbol))
            return i;
    }
    return -1;
}

static ct_term read_operations(parser *p, int least_rank) {
    ct_term left = read_operand(p);
    for (int i; (i = take_operator(p, least_rank)) >= 0;) {
        const ct_term right = read_operations(p, OPERATORS[i].rank + 1);
        left = OPERATORS[i].formula ? CT_FORMULA(p->graph, OPERATORS[i].formula, left, right)
                                    : ct_graph_op(p->graph, OPERATORS[i].op, left, right, 0);
    }
    return left;
}

static ct_term read_choice(parser *p) {
    const ct_term condition = read_operations(p, 0);
    if (!take(p, "?")) return condition;
    p->depth++;
    const ct_term yes = read_choice(p);
    const ct_term no = take(p, ":") ? read_choice(p) : expect_instead(p, "\":\"");
    p->depth--;
    return ct_graph_op(p->graph, CT_OP_CHOOSE, condition, yes, no);
}

/* "name = expression;", if that is what follows. */
static bool read_local(parser *p) {
    const char *before = p->at;
    const word name = take_word(p);
    if (name.length == 0 || !take(p, "=") || *p->at == '=') {
        p->at = before;
        return false;
    }
    if (p->local_count == MOST_LOCALS)
        return ct_graph_fail(p->graph, CT_ERROR_LIMIT, "it names over %d numbers", MOST_LOCALS);
    const ct_term term = read_choice(p);
    p->locals[p->local_count++] = (local){name, term};
    return take(p, ";") || expect_instead(p, "\";\"");
}

static ct_term read_all(parser *p, const char *text) {
    const size_t length = strlen(text);
    if (length > CT_LONGEST_EXPRESSION) {
        return ct_graph_fail(p->graph, CT_ERROR_LIMIT, "it is over %d bytes long",
                             CT_LONGEST_EXPRESSION);
    }
    p->start = p->at = text, p->end = text + length;
    p->depth = p->local_count = 0;
    while (read_local(p)) continue;
    const ct_term term = read_choice(p);
    skip_spaces(p);
    return p->at == p->end ? term : expect_instead(p, "an operator");
}

ct_term ct_graph_expression(ct_graph *graph, const char *text, uint32_t salt,
                            const ct_ramp *curve) {
    if (graph->error.code != CT_OK) return 0;
    parser p = {.graph = graph, .curve = curve, .salt = salt};
    const ct_term term = read_all(&p, text);
    if (!is_ok(&p) && graph->error.code != CT_ERROR_MEMORY) {
        ct_fail(&graph->error, graph->error.code, "in the expression \"%.48s%s\", %s", text,
                strlen(text) > 48 ? "..." : "", graph->error.cause);
    }
    return term;
}

ct_term ct_graph_formula(ct_graph *graph, const char *text, const ct_term *arguments) {
    parser p = {.graph = graph, .arguments = arguments};
    return read_all(&p, text);
}
