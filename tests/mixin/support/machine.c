#include "mixin/support/machine.h"

#include "mixin/address.h"

enum { RELAY_SIZE = 16 };

uint64_t relay_calls[RELAY_COUNT];
ct_function volatile relay_next[RELAY_COUNT];

void relays(void);
ASSEMBLE(ALIGNED BARE_FUNCTION(relays, ".set relay, 0\n .rept 2048\n"
                                       "incq relay_calls + 8 * relay(%rip)\n"
                                       "jmp *relay_next + 8 * relay(%rip)\n" ALIGNED
                                       ".set relay, relay + 1\n .endr"));

ct_mixin_def relay_wrap(int index, ct_binding target) {
    assert_in_range(index, 0, RELAY_COUNT - 1);
    relay_calls[index] = 0;
    ct_function handler = ct_function_of((ct_address)relays + (ct_address)index * RELAY_SIZE);
    return (ct_mixin_def){.target = target, .handler = handler, .next = &relay_next[index]};
}

code_copy copy_code(ct_function function) {
    code_copy copy;
    memcpy(copy.bytes, ct_memory_at((ct_address)function), sizeof copy.bytes);
    return copy;
}
