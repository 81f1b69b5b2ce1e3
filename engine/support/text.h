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

/// Such as "48 KiB" or "1.5 GiB".
std::string bytes_text(uint64_t bytes);

}  // namespace gnomon
