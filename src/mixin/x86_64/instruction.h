/* One decoded instruction, reduced to what moving it needs. */
#ifndef CT_MIXIN_INSTRUCTION_H
#define CT_MIXIN_INSTRUCTION_H

#include "mixin/address.h"

enum { CT_MAX_INSTRUCTION_SIZE = 15, CT_JUMP_SIZE = 5 };

typedef enum ct_flow {
    CT_FLOW_NEXT,
    CT_FLOW_BRANCH, /* to `target`, or on to the next */
    CT_FLOW_JUMP,
    CT_FLOW_CALL,
    CT_FLOW_INDIRECT_JUMP,
    CT_FLOW_INDIRECT_CALL,
    CT_FLOW_END /* a return or a trap */
} ct_flow;

typedef struct ct_instruction {
    ct_span span;
    ct_flow flow;
    ct_address target;    /* of a direct branch, jump or call; else 0 */
    ct_address operand;   /* of memory that is addressed from RIP; else 0 */
    int64_t displacement; /* of memory that is addressed with an index register; else 0 */
    uint8_t bytes[CT_MAX_INSTRUCTION_SIZE];
    uint8_t size;
    uint8_t field, field_size; /* where the distance to `target` or `operand` is */
    uint8_t modrm;             /* where that byte is */
    bool is_padding, is_landing_mark, takes_address;
    bool immovable; /* it would mean something else in any other place */
} ct_instruction;

/* Decodes the code as it was before any patch, reading nothing from `limit` on. */
bool ct_decode(ct_address address, ct_address limit, ct_instruction *instruction);

static inline bool ct_falls_through(const ct_instruction *instruction) {
    ct_flow flow = instruction->flow;
    return flow != CT_FLOW_JUMP && flow != CT_FLOW_INDIRECT_JUMP && flow != CT_FLOW_END;
}

static inline bool ct_is_call(const ct_instruction *instruction) {
    return instruction->flow == CT_FLOW_CALL || instruction->flow == CT_FLOW_INDIRECT_CALL;
}

#endif
