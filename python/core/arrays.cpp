#include "python/core/arrays.h"

#include <fmt/ranges.h>

#include "engine/options/values.h"

namespace gnomon::python {

Rows::Rows(std::string name, const void* data, bool is_double, std::vector<Axis> axes)
    : name_(std::move(name)),
      data_(static_cast<const std::byte*>(data)),
      is_double_(is_double),
      step_(axes.back().stride),
      leading_(std::move(axes)),
      merged_{{1, 0}} {
    leading_.pop_back();
    for (const Axis& axis : leading_) {
        count_ *= axis.length;
        if (axis.length == 1) continue;
        Axis& last = merged_.back();
        if (last.length == 1 || last.stride == axis.stride * static_cast<std::ptrdiff_t>(axis.length)) {
            last = {last.length * axis.length, axis.stride};
        } else {
            merged_.push_back(axis);
        }
    }
    if (merged_.size() == 1) row_stride_ = merged_.front().stride;
}

const std::byte* Rows::start_among_axes(size_t row) const {
    const std::byte* start = data_;
    for (size_t axis = merged_.size() - 1; axis > 0; row /= merged_[axis--].length)
        start += static_cast<std::ptrdiff_t>(row % merged_[axis].length) * merged_[axis].stride;
    return start + static_cast<std::ptrdiff_t>(row) * merged_.front().stride;
}

void Rows::refuse(size_t row, std::string_view cause) const {
    std::vector<size_t> indices(leading_.size());
    for (size_t axis = leading_.size(); axis-- > 0; row /= leading_[axis].length)
        indices[axis] = row % leading_[axis].length;
    throw UsageError(
        fmt::format("{}{} {}", name_, indices.empty() ? "" : fmt::format("[{}]", fmt::join(indices, ", ")), cause));
}

}  // namespace gnomon::python
