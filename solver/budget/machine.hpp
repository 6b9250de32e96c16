// What this process may use of the machine, and what it does use.
#pragma once

#include <cstdint>
#include <string>

namespace cairn {

// The cores that the affinity mask and the control group's quota allow.
int usable_cores();

// The least of the machine's memory, the control group's limit, and `ulimit -v` and `-d`.
std::uint64_t usable_memory_bytes();

std::uint64_t resident_bytes();
std::uint64_t peak_resident_bytes();

// Returns free memory to the system and starts the peak again from what is resident now.
void restart_peak_memory();

// "0.4 ms", "31 ms", "2.50 s", "4 min", "3.1 h"
std::string describe_seconds(double seconds);

// "512 KB", "30.0 MB", "1.5 GB", in powers of 1,024.
std::string describe_bytes(double bytes);

}  // namespace cairn
