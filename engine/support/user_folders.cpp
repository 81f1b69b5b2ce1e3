#include "engine/support/user_folders.h"

#include <cstdlib>

namespace gnomon {
namespace {

namespace fs = std::filesystem;

/// The path in an environment variable, or an empty path if it is not absolute, as the XDG rules require.
fs::path path_in(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && fs::path(value).is_absolute() ? value : "";
}

fs::path folder(const char* variable, const char* under_home) {
    if (const fs::path base = path_in(variable); !base.empty()) return base / "gnomon";
    for (const char* home : {"HOME", "LOCALAPPDATA"}) {
        if (const fs::path base = path_in(home); !base.empty()) return base / under_home / "gnomon";
    }
    return fs::path(under_home) / "gnomon";
}

}  // namespace

std::string without_home(std::string text) {
    const char* home = std::getenv("HOME");
    const std::string start = home != nullptr && std::string_view(home).size() > 1 ? std::string(home) + '/' : "";
    for (size_t at = 0; !start.empty() && (at = text.find(start, at)) != std::string::npos; at += 2)
        text.replace(at, start.size(), "~/");
    return text;
}

fs::path cache_folder() {
    return folder("XDG_CACHE_HOME", ".cache");
}

fs::path config_folder() {
    return folder("XDG_CONFIG_HOME", ".config");
}

fs::path data_folder() {
    return folder("XDG_DATA_HOME", ".local/share");
}

fs::path state_folder() {
    return folder("XDG_STATE_HOME", ".local/state");
}

}  // namespace gnomon
