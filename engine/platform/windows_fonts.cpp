#include <algorithm>
#include <array>

#include "engine/platform/fonts.h"
#include "engine/platform/win32.h"

namespace gnomon::platform {

// The registry lists each installed font by its full name, with a path or with a file of the Fonts folder.
std::vector<FontFile> system_fonts(bool bold) {
    // The families in which Windows' own interface shows each script.
    constexpr auto families = std::to_array<std::wstring_view>(
        {L"Segoe UI", L"Microsoft YaHei", L"Yu Gothic", L"Malgun Gothic", L"Nirmala UI", L"Leelawadee UI", L"Ebrima"});
    constexpr const wchar_t* key = L"SOFTWARE\\Microsoft\\Windows NT\\CurrentVersion\\Fonts";
    std::vector<std::pair<std::array<size_t, 4>, std::string>> ranked;
    for (HKEY root : {HKEY_LOCAL_MACHINE, HKEY_CURRENT_USER}) {
        for (const auto& entry : registry_values(root, key)) {
            const std::wstring& name = entry.first;
            const auto has = [&](std::wstring_view word) { return name.find(word) != std::wstring::npos; };
            const auto family = static_cast<size_t>(std::ranges::find_if(families, has) - families.begin());
            const bool is_odd = has(L"Italic") || has(L"Oblique") || has(L"Light") || has(L"Black") || has(L"Mono");
            ranked.push_back({{is_odd, family, has(L"Bold") != bold, name.size()},
                              (path_in(L"WINDIR") / "Fonts" / entry.second).string()});
        }
    }
    std::ranges::sort(ranked);
    std::vector<FontFile> files;
    for (auto& [rank, path] : ranked) files.push_back({std::move(path)});
    return files;
}

}  // namespace gnomon::platform
