#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

#include "engine/formats/scalars.h"

namespace gnomon {

/// A NumPy array of plain numbers. It points into the bytes that it was parsed from.
struct NpyArray {
    Scalar type = Scalar::float32;
    bool big_endian = false;
    bool column_major = false;
    std::vector<uint64_t> shape;
    /// Holds at least as many values as `shape` says.
    std::string_view data;

    /// An element of a two-dimensional array.
    double at(size_t row, size_t column) const {
        const size_t index = column_major ? column * shape[0] + row : row * shape[1] + column;
        return read_scalar(type, &data[index * size_of(type)], big_endian);
    }
};

NpyArray parse_npy(std::string_view bytes);

/// `type` is NumPy's description as a Python literal, such as '<f4' with its quotes.
void write_npy_file(const std::filesystem::path& file, std::string_view type, const std::vector<uint64_t>& shape,
                    std::string_view data);

}  // namespace gnomon
