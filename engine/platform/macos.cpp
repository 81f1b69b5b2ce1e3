#include <OpenGL/OpenGL.h>
#include <fcntl.h>
#include <mach-o/dyld.h>
#include <sys/mman.h>
#include <unistd.h>

#include "engine/platform/dialog.h"
#include "engine/platform/editor.h"
#include "engine/platform/gl_sharing.h"
#include "engine/platform/machine.h"
#include "engine/platform/posix.h"
#include "engine/platform/process.h"
#include "engine/platform/user.h"
#include "engine/platform/worker.h"

namespace gnomon::platform {

// The folder is passed as an argument, so that it is never interpreted as part of the script.
std::optional<std::filesystem::path> choose_file(const FileDialogOptions& options, const std::stop_token& stop) {
    return run_dialog_program({"osascript", "-e", "on run argv", "-e",
                               "POSIX path of (choose file default location (POSIX file (item 1 of argv)))", "-e",
                               "end run", options.folder.string()},
                              stop);
}

std::vector<std::vector<std::string>> text_file_openers() {
    return {{"open"}, {"open", "-t"}};
}

std::vector<std::vector<std::string>> clipboard_image_commands() {
    return {{"osascript", "-l", "JavaScript", "-e",
             "ObjC.import('AppKit'); const board = $.NSPasteboard.generalPasteboard; board.clearContents; "
             "board.setDataForType($.NSFileHandle.fileHandleWithStandardInput.readDataToEndOfFile, 'public.png')"}};
}

void return_free_memory() {}

bool confine_to(const std::filesystem::path& /*folder*/) {
    return false;
}

std::string own_executable() {
    uint32_t size = 0;
    _NSGetExecutablePath(nullptr, &size);
    std::string path(size, '\0');
    _NSGetExecutablePath(path.data(), &size);
    return std::filesystem::absolute(path.c_str());
}

int open_anonymous_file() {
    const std::string name = "/gnomon-" + std::to_string(getpid());
    const int descriptor = shm_open(name.c_str(), O_RDWR | O_CREAT | O_EXCL, 0600);
    shm_unlink(name.c_str());
    return descriptor;
}

void resize_pipe(int /*descriptor*/, int /*bytes*/) {}

void name_process(const char* /*name*/) {}

std::optional<bool> is_write_fault(const void* /*context*/) {
    return {};
}

std::string system_name() {
    return "macOS";
}

std::vector<GraphicsCard> graphics_cards(const std::filesystem::path& /*drm_folder*/) {
    return {};
}

std::vector<std::string> opencl_drivers() {
    return {};
}

// The drivers are part of the system.
const Packages& packages() {
    constexpr std::string_view update = "the latest update of macOS";
    static constexpr Packages all{update, update, update, update, update};
    return all;
}

bool measures_screens_in_pixels() {
    return false;
}

const char* vulkan_library() {
    return "libvulkan.1.dylib";
}

std::string_view gl_sharing_extension() {
    return "cl_APPLE_gl_sharing";
}

bool expose_gl() {
    return true;
}

std::vector<cl_context_properties> gl_context_properties() {
    CGLContextObj context = CGLGetCurrentContext();
    if (context == nullptr) return {};
    return {CL_CONTEXT_PROPERTY_USE_CGL_SHAREGROUP_APPLE, property(CGLGetShareGroup(context))};
}

}  // namespace gnomon::platform
