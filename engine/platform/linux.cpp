#include <dlfcn.h>
#include <fcntl.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <ucontext.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "engine/platform/dialog.h"
#include "engine/platform/editor.h"
#include "engine/platform/gl_sharing.h"
#include "engine/platform/machine.h"
#include "engine/platform/posix.h"
#include "engine/platform/process.h"
#include "engine/platform/user.h"
#include "engine/platform/worker.h"

namespace gnomon::platform {
namespace {

namespace fs = std::filesystem;

/// The rest of the file's first line that begins with `start`, without quotes.
std::string value_in(const fs::path& file, std::string_view start = {}) {
    std::ifstream stream(file);
    for (std::string line; std::getline(stream, line);) {
        std::erase(line, '"');
        if (line.starts_with(start)) return line.substr(start.size());
    }
    return {};
}

/// Where the ICD loader looks for drivers: a folder of .icd files, one such file, or a library.
fs::path icd_search_path() {
    if (const char* named = std::getenv("OCL_ICD_VENDORS"); named != nullptr && *named != 0) return named;
    // A loader outside /usr, such as conda's, has a folder of its own.
    Dl_info loader{};
    if (dladdr(dlsym(RTLD_DEFAULT, "clGetPlatformIDs"), &loader) != 0) {
        fs::path own = fs::path(loader.dli_fname).parent_path() / "../etc/OpenCL/vendors";
        if (std::error_code ignored; fs::is_directory(own, ignored)) return own;
    }
    return "/etc/OpenCL/vendors";
}

/// Calls a getter in a library that GLFW has loaded, or returns null. GLFW's native-access functions will not do: which
/// of them exist depends on how it was built, and from 3.4 on which of them work depends on the desktop.
void* call_loaded_getter(const char* library, const char* getter) {
    void* handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
    if (handle == nullptr) return nullptr;
    const auto get = reinterpret_cast<void* (*)()>(dlsym(handle, getter));
    void* answer = get != nullptr ? get() : nullptr;
    dlclose(handle);
    return answer;
}

/// A DRM node has a folder for each connector, such as card1-eDP-1.
bool has_connected_panel(const fs::path& node) {
    std::error_code error;
    for (fs::directory_iterator entry(node, error), end; !error && entry != end; entry.increment(error)) {
        const std::string name = entry->path().filename();
        const bool is_panel = name.find("-eDP-") != std::string::npos || name.find("-LVDS-") != std::string::npos;
        if (is_panel && value_in(entry->path() / "status") == "connected") return true;
    }
    return false;
}

/// Such as "*.obj *.OBJ".
std::string patterns_for(const std::vector<std::string>& extensions) {
    std::string patterns;
    for (std::string extension : extensions) {
        patterns += " *" + extension;
        for (char& letter : extension) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
        patterns += " *" + extension;
    }
    return patterns.erase(0, 1);
}

}  // namespace

// GNOME and most others come with zenity, and KDE with kdialog.
std::optional<fs::path> choose_file(const FileDialogOptions& options, const std::stop_token& stop) {
    const std::string patterns = patterns_for(options.extensions);
    const std::string folder = options.folder / "";
    std::vector<std::vector<std::string>> dialogs{
        {"zenity", "--file-selection", "--title=Open", "--filename=" + folder,
         "--file-filter=" + options.kinds + " | " + patterns, "--file-filter=All files | *"},
        {"kdialog", "--title", "Open", "--getopenfilename", folder, options.kinds + " (" + patterns + ")"}};
    if (std::getenv("KDE_FULL_SESSION") != nullptr) std::swap(dialogs[0], dialogs[1]);
    for (const std::vector<std::string>& dialog : dialogs) {
        if (const std::optional<std::string> file = run_dialog_program(dialog, stop)) return *file;
    }
    return {};
}

std::vector<std::vector<std::string>> text_file_openers() {
    return {{"xdg-open"}, {"gio", "open"}};
}

std::vector<std::vector<std::string>> clipboard_image_commands() {
    return {{"wl-copy", "--type", "image/png"}, {"xclip", "-selection", "clipboard", "-target", "image/png"}};
}

void return_free_memory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

// The path has this process's number, since a wrapper would take "self" for itself.
std::string own_executable() {
    std::error_code error;
    const fs::path process = fs::canonical("/proc/self", error);
    return error ? program_invocation_name : process / "exe";
}

int open_anonymous_file() {
    return memfd_create("gnomon", MFD_CLOEXEC);
}

void resize_pipe(int descriptor, int bytes) {
    fcntl(descriptor, F_SETPIPE_SZ, bytes);
}

void name_process(const char* name) {
    prctl(PR_SET_NAME, name);
}

std::optional<bool> is_write_fault([[maybe_unused]] const void* context) {
#ifdef __x86_64__
    // The bits of a page fault's error code.
    constexpr greg_t by_write = 2;
    constexpr greg_t in_user_mode = 4;
    const greg_t code = static_cast<const ucontext_t*>(context)->uc_mcontext.gregs[REG_ERR];
    if ((code & in_user_mode) != 0) return (code & by_write) != 0;
#endif
    return {};
}

std::string system_name() {
    const std::string name = value_in("/etc/os-release", "PRETTY_NAME=");
    return (name.empty() ? "" : name + ", ") + "Linux " + value_in("/proc/sys/kernel/osrelease");
}

std::vector<GraphicsCard> graphics_cards(const fs::path& drm_folder) {
    std::vector<GraphicsCard> cards;
    std::error_code error;
    for (fs::directory_iterator node(drm_folder, error), end; !error && node != end; node.increment(error)) {
        const std::string vendor = value_in(node->path() / "device/vendor");
        if (vendor.empty()) continue;
        // A card has a primary node, a render node, or both.
        const fs::path uevent = node->path() / "device/uevent";
        const std::string address = value_in(uevent, "PCI_SLOT_NAME=");
        auto card = std::find_if(cards.begin(), cards.end(), [&](const auto& each) { return each.address == address; });
        if (card == cards.end()) {
            card = cards.insert(card, {static_cast<uint32_t>(std::strtoul(vendor.c_str(), nullptr, 16)), address,
                                       value_in(uevent, "DRIVER=")});
        }
        card->drives_panel = card->drives_panel || has_connected_panel(node->path());
    }
    return cards;
}

std::vector<std::string> opencl_drivers() {
    const fs::path place = icd_search_path();
    std::error_code error;
    if (!fs::is_directory(place, error)) {
        if (place.extension() == ".icd") return {value_in(place)};
        return std::getenv("OCL_ICD_VENDORS") != nullptr ? std::vector{place.string()} : std::vector<std::string>();
    }
    std::vector<std::string> libraries;
    for (fs::recursive_directory_iterator file(place, fs::directory_options::follow_directory_symlink, error), end;
         !error && file != end; file.increment(error)) {
        if (file->path().extension() == ".icd") libraries.push_back(value_in(file->path()));
    }
    std::erase(libraries, "");
    std::sort(libraries.begin(), libraries.end());
    return libraries;
}

const Packages& packages() {
    static constexpr Packages all{"nvidia-opencl-icd on Debian, or nvidia-driver-VERSION on Ubuntu",
                                  "rocm-opencl-icd, or mesa-opencl-icd (23.1 or later) and set RUSTICL_ENABLE=radeonsi",
                                  "intel-opencl-icd, or mesa-opencl-icd and set RUSTICL_ENABLE=iris", "pocl-opencl-icd",
                                  "your GPU's GL driver or libgl1-mesa-dri"};
    return all;
}

bool measures_screens_in_pixels() {
    return true;
}

const char* vulkan_library() {
    return "libvulkan.so.1";
}

std::string_view gl_sharing_extension() {
    return "cl_khr_gl_sharing";
}

// GLFW loads GL with local scope, but drivers search the global scope: Intel's runtime and rusticl for GL's own
// functions, and ROCm for the functions that Mesa's libraries export behind them.
bool expose_gl() {
    for (const char* library : {"libGL.so.1", "libOpenGL.so.0", "libEGL.so.1"})
        dlopen(library, RTLD_LAZY | RTLD_GLOBAL);
    for (const char* in_use : {"libGLX.so.0", "libGLX_mesa.so.0", "libEGL_mesa.so.0"})
        dlopen(in_use, RTLD_LAZY | RTLD_GLOBAL | RTLD_NOLOAD);
    return dlsym(RTLD_DEFAULT, "glGetString") != nullptr;
}

std::vector<cl_context_properties> gl_context_properties() {
    for (const char* glx : {"libGLX.so.0", "libGL.so.1"}) {
        if (void* context = call_loaded_getter(glx, "glXGetCurrentContext")) {
            return {CL_GL_CONTEXT_KHR, property(context), CL_GLX_DISPLAY_KHR,
                    property(call_loaded_getter(glx, "glXGetCurrentDisplay"))};
        }
    }
    if (void* context = call_loaded_getter("libEGL.so.1", "eglGetCurrentContext")) {
        return {CL_GL_CONTEXT_KHR, property(context), CL_EGL_DISPLAY_KHR,
                property(call_loaded_getter("libEGL.so.1", "eglGetCurrentDisplay"))};
    }
    return {};
}

}  // namespace gnomon::platform
