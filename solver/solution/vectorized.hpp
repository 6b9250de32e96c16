// Marks a function to be compiled twice, so that processors with wide vectors can use them.
// It must call no template: Clang has failed to emit those for such a function.
#pragma once

#include <cstdint>

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_THREAD__)
#define CAIRN_VECTORIZED __attribute__((target_clones("avx2", "default")))
#else
#define CAIRN_VECTORIZED
#endif

namespace cairn {

// Four words that are worked on together.
using Lanes [[gnu::vector_size(32)]] = std::uint64_t;

// The same, at any address.
struct [[gnu::packed, gnu::may_alias]] StoredLanes {
  Lanes lanes;
};

}  // namespace cairn
