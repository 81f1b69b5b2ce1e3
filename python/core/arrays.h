// NumPy's arrays, as the engine reads them.
#pragma once

#include <cstring>
#include <optional>
#include <string>
#include <vector>

#include "engine/scene/math.h"

namespace gnomon::python {

/// A view of rows of float32 or float64, with any number of leading axes and any strides. The last axis is a row.
class Rows {
public:
    struct Axis {
        size_t length;
        std::ptrdiff_t stride;  ///< in bytes
    };

    /// `name` is the Python argument's name, for messages.
    Rows(std::string name, const void* data, bool is_double, std::vector<Axis> axes);

    size_t count() const { return count_; }
    bool is_double() const { return is_double_; }
    double number(size_t row) const { return read(start_of(row)); }
    dvec3 vector(size_t row) const {
        return is_double_ ? vector_at<double>(start_of(row)) : vector_at<float>(start_of(row));
    }
    /// Throws a `UsageError` that names the argument, and the row by its indices.
    [[noreturn]] void refuse(size_t row, std::string_view cause) const;

private:
    const std::byte* start_of(size_t row) const {
        return row_stride_ ? data_ + static_cast<std::ptrdiff_t>(row) * *row_stride_ : start_among_axes(row);
    }
    const std::byte* start_among_axes(size_t row) const;
    template <class Number>
    static Number read_as(const std::byte* at) {
        Number number = 0;
        std::memcpy(&number, at, sizeof number);
        return number;
    }
    template <class Number>
    dvec3 vector_at(const std::byte* at) const {
        return {read_as<Number>(at), read_as<Number>(at + step_), read_as<Number>(at + 2 * step_)};
    }
    double read(const std::byte* at) const { return is_double_ ? read_as<double>(at) : read_as<float>(at); }

    std::string name_;
    const std::byte* data_;
    bool is_double_;
    std::ptrdiff_t step_;
    std::vector<Axis> leading_;
    std::vector<Axis> merged_;                  ///< the leading axes, merged where strides allow; at least one
    std::optional<std::ptrdiff_t> row_stride_;  ///< if they merge into one, as they usually do
    size_t count_ = 1;
};

}  // namespace gnomon::python
