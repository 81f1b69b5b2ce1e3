// Counts a kernel's active lanes as Nsight Compute does, by adding instructions to the PTX that NVIDIA's compiler gives
// as a program's binary. Each basic block adds its length to two registers: to `gnomon_executed` in every active lane,
// and to `gnomon_issued` in only the lowest. A kernel asks for this by declaring the two (kernels/profile/hooks.h).
#pragma once

#include <string>
#include <string_view>

namespace gnomon {

bool asks_for_lane_counts(std::string_view binary);
std::string with_lane_counts(std::string_view ptx);

}  // namespace gnomon
