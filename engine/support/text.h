#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gnomon {

/// ASCII letters only, whatever the locale.
std::string lower_case(std::string_view text);

/// Without the spaces and tabs at either end.
std::string_view trimmed(std::string_view text);

/// One more piece than there are separators, empty ones too.
std::vector<std::string_view> split(std::string_view text, char separator);

/// Whether all of the text fits a pattern in which * stands for any run of characters and ? for one. ASCII letters
/// match in either case.
bool fits_pattern(std::string_view text, std::string_view pattern);
bool is_pattern(std::string_view text);

/// To that many significant digits, but with every whole digit, no exponent and no zeros at the end of its fraction.
std::string decimal_text(double value, int digits = 4);

/// Such as "48 KiB" or "1.5 GiB".
std::string bytes_text(uint64_t bytes);

}  // namespace gnomon
