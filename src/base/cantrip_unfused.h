/* A fused multiply-add rounds differently, which would make hashes depend on the processor.
 * cantrip/base.h includes this where it can be found, which is in the library's own sources alone.
 * GCC needs -ffp-contract=off, or an ISO -std. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#pragma warning(disable : 4068) /* the kernels' "#pragma GCC unroll" */
#endif
