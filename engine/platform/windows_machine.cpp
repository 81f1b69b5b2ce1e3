// Windows' part of machine.h and gl_sharing.h.
#include <algorithm>
#include <cwchar>

#include "engine/platform/gl_sharing.h"
#include "engine/platform/machine.h"
#include "engine/platform/process.h"
#include "engine/platform/win32.h"
#include "engine/platform/worker.h"

namespace gnomon::platform {
namespace {

/// Loaded from the system's folder before the first call, which would otherwise search for it and crash if it is
/// absent.
HMODULE opencl_loader() {
    static const HMODULE loader = LoadLibraryExW(L"OpenCL.dll", nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    return loader;
}

}  // namespace

std::vector<std::pair<std::wstring, std::wstring>> registry_values(HKEY root, const wchar_t* key) {
    std::vector<std::pair<std::wstring, std::wstring>> values;
    HKEY opened = nullptr;
    if (RegOpenKeyExW(root, key, 0, KEY_QUERY_VALUE, &opened) != ERROR_SUCCESS) return values;
    constexpr DWORD room = 1024;
    for (DWORD index = 0;; ++index) {
        std::wstring name(room, 0);
        std::wstring data(room, 0);
        DWORD letters = room;
        DWORD bytes = room * sizeof(wchar_t);
        DWORD type = 0;
        const LSTATUS status = RegEnumValueW(opened, index, name.data(), &letters, nullptr, &type,
                                             reinterpret_cast<BYTE*>(data.data()), &bytes);
        if (status == ERROR_MORE_DATA) continue;
        if (status != ERROR_SUCCESS) break;
        values.emplace_back(name.c_str(), type == REG_SZ ? data.c_str() : L"");
    }
    RegCloseKey(opened);
    return values;
}

std::string system_name() {
    std::string name = "Windows";
    for (const auto& [field, text] :
         registry_values(HKEY_LOCAL_MACHINE, L"SOFTWARE\\Microsoft\\Windows NT\\CurrentVersion")) {
        if (field == L"CurrentBuildNumber") name += ", build " + std::filesystem::path(text).string();
    }
    const auto wine_version = Library("ntdll.dll").find<const char* (*)()>("wine_get_version");
    return wine_version != nullptr ? name + ", under Wine " + wine_version() : name;
}

// A card is listed once for each of its outputs, with an ID such as PCI\VEN_10DE&DEV_2204.
std::vector<GraphicsCard> graphics_cards(const std::filesystem::path& /*drm_folder*/) {
    std::vector<GraphicsCard> cards;
    DISPLAY_DEVICEW output{};
    output.cb = sizeof output;
    for (DWORD index = 0; EnumDisplayDevicesW(nullptr, index, &output, 0) != 0; ++index) {
        const wchar_t* vendor = std::wcsstr(output.DeviceID, L"VEN_");
        const GraphicsCard card{vendor != nullptr ? static_cast<uint32_t>(std::wcstoul(vendor + 4, nullptr, 16)) : 0};
        if (card.vendor != 0 && std::ranges::count(cards, card) == 0) cards.push_back(card);
    }
    return cards;
}

bool has_opencl_loader() {
    return opencl_loader() != nullptr;
}

void* opencl_function(const char* name) {
    return reinterpret_cast<void*>(GetProcAddress(opencl_loader(), name));
}

// Graphics drivers register under their own devices, and so are not among these.
std::vector<std::string> opencl_drivers() {
    std::vector<std::string> libraries;
    for (const auto& value : registry_values(HKEY_LOCAL_MACHINE, L"SOFTWARE\\Khronos\\OpenCL\\Vendors"))
        libraries.push_back(std::filesystem::path(value.first).string());
    return libraries;
}

// Windows has no zone files, so they lie beside the program.
void find_time_zones() {
    set_default_variable("TZDIR", (std::filesystem::path(own_executable()).parent_path() / "zoneinfo").string());
}

bool measures_screens_in_pixels() {
    return true;
}

const char* vulkan_library() {
    return "vulkan-1.dll";
}

std::string_view gl_sharing_extension() {
    return "cl_khr_gl_sharing";
}

bool expose_gl() {
    return true;
}

std::vector<cl_context_properties> gl_context_properties() {
    HGLRC context = wglGetCurrentContext();
    if (context == nullptr) return {};
    return {CL_GL_CONTEXT_KHR, property(context), CL_WGL_HDC_KHR, property(wglGetCurrentDC())};
}

}  // namespace gnomon::platform
