/* Splits JSON into tokens that know their lines, which json-c does not keep. It passes over
 * comments and checks nothing. */
#ifndef CT_BASE_JSON_SCANNER_H
#define CT_BASE_JSON_SCANNER_H

#include "cantrip/base.h"

typedef struct ct_json_scanner {
    const char *at, *end;
    int line;
} ct_json_scanner;

typedef struct ct_json_token {
    const char *start; /* NULL at the end */
    size_t length;     /* a string's includes its quotes */
    int line;
} ct_json_token;

/* Moves on by one byte, which must be there. */
void ct_json_advance(ct_json_scanner *in);
ct_json_token ct_json_next_token(ct_json_scanner *in);
/* Whether it begins with one of these characters. */
bool ct_json_token_is(ct_json_token token, const char *starts);

#endif
