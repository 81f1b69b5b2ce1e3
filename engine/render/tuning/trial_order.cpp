#include "engine/render/tuning/trial_order.h"

#include <cmath>

#include "engine/compute/list_launcher.h"

namespace gnomon {

double distance_between(const KernelChoice& choice, const KernelChoice& good) {
    const Size shape = choice.group.value_or(Size{1, 1});
    const Size good_shape = good.group.value_or(Size{1, 1});
    const double wider = std::log2(static_cast<double>(shape.width) / good_shape.width);
    const double taller = std::log2(static_cast<double>(shape.height) / good_shape.height);
    // Tall groups read memory with long strides, so they are less likely than wide ones.
    const double skew = (wider - taller) * (wider > taller ? 0.4 : -0.6);
    return std::abs(wider + taller) + skew + (choice.walk != good.walk ? 1.5 : 0) +
           (choice.stack != good.stack ? 3 : 0) + (choice.macros != good.macros ? 0.5 : 0);
}

bool must_fail_too(const Trial& trial, const Trial& failed, const Finding& fault, Size picture) {
    // A macro may be the very size that was too small.
    if (trial.kernel != failed.kernel || trial.choice.macros != failed.choice.macros) return false;
    if (fault.cause == FaultCause::compiler_crash || fault.cause == FaultCause::compiler_time_limit)
        return trial.label == failed.label;
    const auto covers = [](Size large, Size small) {
        return large.width >= small.width && large.height >= small.height;
    };
    const auto padded = [&](Size group) {
        return Size{divide_round_up(picture.width, group.width) * group.width,
                    divide_round_up(picture.height, group.height) * group.height};
    };
    const Size shape = trial.shape();
    // A kernel that lacks its test against the picture's size fails wherever the same padding runs.
    if (fault.access && fault.access->buffer == "image" && padded(failed.shape()) != picture)
        return covers(padded(shape), padded(failed.shape()));
    // Otherwise an array is too short for the local ids, all of which a larger shape has too.
    return covers(shape, failed.shape());
}

}  // namespace gnomon
