#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace gnomon {

/// ASCII letters only, whatever the locale.
std::string lower_case(std::string_view text);

/// Such as "48 KiB" or "1.5 GiB".
std::string bytes_text(uint64_t bytes);

}  // namespace gnomon
