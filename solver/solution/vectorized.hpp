// Marks a function to be compiled twice, so that processors with wide vectors can use them.
// It must call no template: Clang 16 does not always emit those for such a function.
#pragma once

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_THREAD__)
#define CAIRN_VECTORIZED __attribute__((target_clones("avx2", "default")))
#else
#define CAIRN_VECTORIZED
#endif
