#pragma once

#include <map>
#include <string>

namespace gnomon {

/// A number argument of a user's kernel.
struct Slider {
    std::string name;
    bool is_integer = false;
    double initial = 1;
    double min = 0;
    double max = 2;
    std::string help;  ///< what its comment says after the numbers

    /// The value that the kernel gets: the given one, brought into the range, or else the initial one.
    double value_among(const std::map<std::string, double, std::less<>>& values) const;
};

/// Reads a comment such as "8, from 1 to 64: the distance between two crests", of which each part may be missing.
/// `type` is "float", "int" or "uint". Throws an `Error` that says what is wrong with the numbers.
Slider parse_slider(std::string name, std::string_view type, std::string_view comment);

}  // namespace gnomon
