#include <OpenGL/OpenGL.h>

#include "engine/platform/clipboard.h"
#include "engine/platform/dialog.h"
#include "engine/platform/gl_sharing.h"
#include "engine/platform/machine.h"
#include "engine/platform/posix.h"
#include "engine/platform/process.h"

namespace gnomon::platform {

// The folder is passed as an argument, so that it is never interpreted as part of the script.
std::optional<std::filesystem::path> choose_file(const FileDialogOptions& options, const std::stop_token& stop) {
    return run_dialog_program({"osascript", "-e", "on run argv", "-e",
                               "POSIX path of (choose file default location (POSIX file (item 1 of argv)))", "-e",
                               "end run", options.folder.string()},
                              stop);
}

std::vector<std::vector<std::string>> clipboard_image_commands() {
    return {{"osascript", "-l", "JavaScript", "-e",
             "ObjC.import('AppKit'); const board = $.NSPasteboard.generalPasteboard; board.clearContents; "
             "board.setDataForType($.NSFileHandle.fileHandleWithStandardInput.readDataToEndOfFile, 'public.png')"}};
}

void return_free_memory() {}

std::string system_name() {
    return "macOS";
}

std::set<uint32_t> gpu_vendors() {
    return {};
}

std::vector<std::string> opencl_drivers() {
    return {};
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
