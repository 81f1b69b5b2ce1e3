#include <array>
#include <cstdlib>

#include "engine/platform/user.h"

namespace gnomon::platform {

std::filesystem::path home_folder() {
    const char* home = std::getenv("HOME");
    return home != nullptr ? home : "";
}

std::filesystem::path conventional_folder(FolderUse use) {
    constexpr std::array under_home{".cache", ".config", ".local/share", ".local/state"};
    const std::filesystem::path home = home_folder();
    return (home.is_absolute() ? home : "") / under_home.at(static_cast<size_t>(use)) / "gnomon";
}

std::string quoted_for_shell(std::string_view text) {
    std::string word = "'";
    for (const char letter : text) word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return word + '\'';
}

}  // namespace gnomon::platform
