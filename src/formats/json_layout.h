/* Breaks JSON into lines as a person would: what fits stays on one, and the rest fills them. */
#ifndef CT_FORMATS_JSON_LAYOUT_H
#define CT_FORMATS_JSON_LAYOUT_H

#include "formats/writing.h"

/* Rewrites the writing's bytes, which are one object that a ct_json_writer kept on one line. */
void ct_json_lay_out(ct_writing *writing);

#endif
