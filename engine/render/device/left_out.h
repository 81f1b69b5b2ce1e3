#pragma once

#include <tuple>

#include "engine/compute/buffer.h"
#include "engine/compute/kernel_library.h"

namespace gnomon {

/// The objects that a study leaves out, as a bit mask on the device.
class LeftOut {
public:
    /// `objects` must be sorted. They are uploaded only if they have changed.
    void update(const Context& context, const std::vector<uint32_t>& objects) {
        if (objects == objects_) return;
        std::vector<uint32_t> words(objects.empty() ? 0 : objects.back() / 32 + 1);
        for (const uint32_t object : objects) words.at(object / 32) |= 1U << object % 32;
        words_ = {context, words, "the objects that are left out"};
        objects_ = objects;
    }

    /// For EXCLUSION_PARAMETERS.
    auto arguments() const { return std::tuple(words_.handle(), static_cast<uint32_t>(words_.size())); }

private:
    std::vector<uint32_t> objects_;
    Buffer<uint32_t> words_;
};

}  // namespace gnomon
