#pragma once

#include <cstdint>
#include <initializer_list>

namespace gnomon {

/// A set of the values of an enumeration that has at most 32.
template <class Enum>
class EnumSet {
public:
    constexpr EnumSet() = default;
    constexpr EnumSet(std::initializer_list<Enum> values) {
        for (const Enum value : values) bits_ |= bit_of(value);
    }

    constexpr bool has(Enum value) const { return (bits_ & bit_of(value)) != 0; }

    /// Puts `replacement` in the place of `value`, if that is in the set.
    constexpr void replace(Enum value, Enum replacement) {
        if (has(value)) bits_ = (bits_ & ~bit_of(value)) | bit_of(replacement);
    }

    bool operator==(const EnumSet&) const = default;

private:
    static constexpr uint32_t bit_of(Enum value) { return 1U << static_cast<uint32_t>(value); }

    uint32_t bits_ = 0;
};

}  // namespace gnomon
