/* Writes JSON as it goes, one line for each top-level value. Text stays text: whatever is not
 * valid UTF-8 becomes U+FFFD.
 *
 *     cli_json json = {.stream = stdout};
 *     cli_json_object(&json, NULL);
 *     cli_json_integer(&json, "files", 12);
 *     cli_json_end(&json);
 *
 * `key` is NULL at the top and inside an array.
 */
#ifndef CT_CLI_JSON_H
#define CT_CLI_JSON_H

#include "cli/cli.h"

typedef struct cli_json {
    FILE *stream;
    int depth;       /* at most 64 */
    uint64_t arrays; /* one bit for each open level, the innermost lowest */
    bool needs_comma;
} cli_json;

void cli_json_object(cli_json *json, const char *key);
void cli_json_array(cli_json *json, const char *key);
/* Closes the innermost object or array. */
void cli_json_end(cli_json *json);

/* NULL is written as null. */
void cli_json_text(cli_json *json, const char *key, const char *text);
void cli_json_bool(cli_json *json, const char *key, bool value);
void cli_json_integer(cli_json *json, const char *key, int64_t value);
/* To nine digits, which any float survives. What is not finite is written as null. */
void cli_json_number(cli_json *json, const char *key, double value);
void cli_json_vector(cli_json *json, const char *key, ct_vec3 value);

#endif
