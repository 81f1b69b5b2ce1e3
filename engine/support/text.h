#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gnomon {

/// Converts ASCII letters only, whatever the locale.
std::string lower_case(std::string_view text);

/// Removes the spaces and tabs at both ends.
std::string_view trimmed(std::string_view text);

/// Keeps empty pieces, so there is always one more piece than there are separators.
std::vector<std::string_view> split(std::string_view text, char separator);

/// Whether the whole text matches a glob pattern, in which * stands for any run of characters and ? for one character.
/// ASCII letters match in either case.
bool matches_glob(std::string_view text, std::string_view pattern);
bool is_pattern(std::string_view text);

/// Formats a value to that many significant digits. The integer part is always complete, and there is no exponent and
/// no trailing zero in the fraction.
std::string decimal_text(double value, int digits = 4);

/// A copy of the text that lasts until the program ends. Equal texts share one copy.
std::string_view interned(std::string_view text);

/// Such as "48 KiB" or "1.5 GiB".
std::string bytes_text(uint64_t bytes);

}  // namespace gnomon
