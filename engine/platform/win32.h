// What the files for Windows share.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

namespace gnomon::platform {

inline HANDLE as_handle(intptr_t value) {
    return reinterpret_cast<HANDLE>(value);
}

inline std::string last_error_text() {
    return std::system_category().message(static_cast<int>(GetLastError()));
}

/// The path in an environment variable, or an empty one.
std::filesystem::path path_in(const wchar_t* variable);

/// The name of each value of a registry key, with its data if that is text.
std::vector<std::pair<std::wstring, std::wstring>> registry_values(HKEY root, const wchar_t* key);

struct ChildHandles {
    HANDLE input = nullptr;
    HANDLE output = nullptr;  ///< for its messages too
    std::vector<HANDLE> others;
};

/// Starts an .exe file from the PATH, and never one from the working folder, where it might have come with a model. It
/// inherits no handles but those given, which must be inheritable. On failure `hProcess` is null.
PROCESS_INFORMATION start_process(const std::vector<std::string>& command, DWORD flags, ChildHandles handles = {});

}  // namespace gnomon::platform
