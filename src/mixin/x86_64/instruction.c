#include "mixin/x86_64/instruction.h"

#include "mixin/x86_64/originals.h"

#include <Zydis/Zydis.h>

enum { MODRM_REGISTER = 3, RM_HAS_SIB = 4, RM_FROM_RIP = 5, STACK_POINTER = 4 };

static ct_flow flow_of(const ZydisDecodedInstruction *decoded) {
    bool direct = decoded->raw.imm[0].is_relative;
    switch (decoded->mnemonic) {
    case ZYDIS_MNEMONIC_JMP:
        return direct ? CT_FLOW_JUMP : CT_FLOW_INDIRECT_JUMP;
    case ZYDIS_MNEMONIC_CALL:
        return direct ? CT_FLOW_CALL : CT_FLOW_INDIRECT_CALL;
    case ZYDIS_MNEMONIC_RET:
    case ZYDIS_MNEMONIC_INT3:
    case ZYDIS_MNEMONIC_UD2:
    case ZYDIS_MNEMONIC_HLT:
        return CT_FLOW_END;
    default:
        return direct ? CT_FLOW_BRANCH : CT_FLOW_NEXT;
    }
}

static void read_memory_operand(const ZydisDecodedInstruction *decoded, ct_instruction *out) {
    if (!(decoded->attributes & ZYDIS_ATTRIB_HAS_MODRM)) return;
    out->modrm = decoded->raw.modrm.offset;
    if (decoded->raw.modrm.mod == MODRM_REGISTER) return;
    if (decoded->raw.modrm.mod == 0 && decoded->raw.modrm.rm == RM_FROM_RIP) {
        out->operand = out->span.end + (ct_address)decoded->raw.disp.value;
        out->field = decoded->raw.disp.offset;
        out->field_size = sizeof(int32_t);
        if (decoded->address_width != 64) out->immovable = true;
    } else if (decoded->raw.modrm.rm == RM_HAS_SIB) {
        out->displacement = decoded->raw.disp.value;
        /* A moved call pushes its return address before it reads its operand. */
        bool from_stack = decoded->raw.sib.base == STACK_POINTER && !decoded->raw.rex.B;
        if (from_stack && out->flow == CT_FLOW_INDIRECT_CALL) out->immovable = true;
    }
}

bool ct_decode(ct_address address, ct_address limit, ct_instruction *instruction) {
    if (address >= limit) return false;
    *instruction = (ct_instruction){0};
    size_t size = limit - address;
    if (size > CT_MAX_INSTRUCTION_SIZE) size = CT_MAX_INSTRUCTION_SIZE;
    ct_read_original(address, instruction->bytes, size);

    ZydisDecoder decoder;
    ZydisDecodedInstruction decoded;
    ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    ZyanStatus status =
        ZydisDecoderDecodeInstruction(&decoder, NULL, instruction->bytes, size, &decoded);
    if (!ZYAN_SUCCESS(status)) return false;

    instruction->size = decoded.length;
    instruction->span = (ct_span){address, address + decoded.length};
    instruction->flow = flow_of(&decoded);
    instruction->is_padding =
        decoded.mnemonic == ZYDIS_MNEMONIC_NOP || decoded.mnemonic == ZYDIS_MNEMONIC_INT3;
    instruction->is_landing_mark = decoded.mnemonic == ZYDIS_MNEMONIC_ENDBR64;
    instruction->takes_address = decoded.mnemonic == ZYDIS_MNEMONIC_LEA;
    instruction->immovable = decoded.meta.branch_type == ZYDIS_BRANCH_TYPE_FAR;
    if (decoded.raw.imm[0].is_relative) {
        instruction->target = instruction->span.end + (ct_address)decoded.raw.imm[0].value.s;
        instruction->field = decoded.raw.imm[0].offset;
        instruction->field_size = decoded.raw.imm[0].size / 8;
        if (instruction->field_size == sizeof(int16_t)) instruction->immovable = true;
    }
    read_memory_operand(&decoded, instruction);
    return true;
}
