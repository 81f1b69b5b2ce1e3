#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

namespace gnomon {

static_assert(std::endian::native == std::endian::little, "the file formats assume a little-endian processor");

/// How a number is stored in a binary file.
enum class Scalar : uint8_t { int8, uint8, int16, uint16, int32, uint32, float32, float64 };

constexpr size_t size_of(Scalar type) {
    constexpr std::array<size_t, 8> sizes{1, 1, 2, 2, 4, 4, 4, 8};
    return sizes[static_cast<size_t>(type)];
}

/// The stored value that represents 1 in a normalised integer of that type.
constexpr double full_scale(Scalar type) {
    constexpr std::array<double, 8> scales{INT8_MAX, UINT8_MAX, INT16_MAX, UINT16_MAX, INT32_MAX, UINT32_MAX, 1, 1};
    return scales[static_cast<size_t>(type)];
}

/// `bytes` need not be aligned.
template <class T>
T read_as(const char* bytes, bool big_endian = false) {
    std::array<char, sizeof(T)> copy{};
    std::copy_n(bytes, sizeof(T), copy.begin());
    if (big_endian) std::reverse(copy.begin(), copy.end());
    return std::bit_cast<T>(copy);
}

inline double read_scalar(Scalar type, const char* bytes, bool big_endian = false) {
    switch (type) {
        case Scalar::int8: return read_as<int8_t>(bytes);
        case Scalar::uint8: return read_as<uint8_t>(bytes);
        case Scalar::int16: return read_as<int16_t>(bytes, big_endian);
        case Scalar::uint16: return read_as<uint16_t>(bytes, big_endian);
        case Scalar::int32: return read_as<int32_t>(bytes, big_endian);
        case Scalar::uint32: return read_as<uint32_t>(bytes, big_endian);
        case Scalar::float32: return read_as<float>(bytes, big_endian);
        case Scalar::float64: break;
    }
    return read_as<double>(bytes, big_endian);
}

template <class T>
std::string_view bytes_of(std::span<const T> values) {
    return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

/// The bytes as an unsigned pointer, which C libraries take.
inline const uint8_t* unsigned_data(std::string_view bytes) {
    return reinterpret_cast<const uint8_t*>(bytes.data());
}

}  // namespace gnomon
