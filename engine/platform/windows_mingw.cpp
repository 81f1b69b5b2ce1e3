// GCC 12's `std::filesystem::path` gives its text as UTF-8, but takes it through `mbrtowc`, which knows no UTF-8 in
// msvcrt.dll. The linker puts this in its place.
#include <algorithm>
#include <array>
#include <bit>
#include <cwchar>

#include "engine/platform/win32.h"

// A surrogate pair takes two calls. The first leaves the last byte, and keeps the second half in the state. A byte
// that is not UTF-8 becomes U+FFFD, so a texture with such a name is reported missing and the model still opens.
extern "C" size_t __wrap_mbrtowc(wchar_t* unit, const char* bytes, size_t count, std::mbstate_t* state) {
    constexpr auto incomplete = static_cast<size_t>(-2);
    if (bytes == nullptr) return 0;
    if (count == 0) return incomplete;
    std::array<wchar_t, 2> units{};
    int length = 1;
    if (state != nullptr && *state != 0) {
        units[0] = static_cast<wchar_t>(*state);
    } else {
        length = std::max(1, std::countl_one(static_cast<unsigned char>(*bytes)));
        if (count < static_cast<size_t>(length) ||
            MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, bytes, length, units.data(), 2) == 0) {
            units = {0xFFFD, 0};
            length = 1;
        }
    }
    if (unit != nullptr) *unit = units[0];
    if (state != nullptr) *state = units[1];
    return units[0] == 0 ? 0 : units[1] == 0 ? length : length - 1;
}
