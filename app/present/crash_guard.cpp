#include "app/present/crash_guard.h"

#include "app/present/gl_context.h"
#include "engine/support/files.h"
#include "engine/support/user_folders.h"

namespace gnomon {

namespace fs = std::filesystem;

CrashGuard::CrashGuard(const Device& device, Route route, bool retries_crashed) {
    if (mark(device, name_of(route), fmt::format("{}\n{}\n", gl_renderer(), gl_version())) && !retries_crashed) {
        throw RouteCrashed(fmt::format(
            "the driver crashed or hung when it was last tried. `--present {}` tries it again.", name_of(route)));
    }
}

CrashGuard::CrashGuard(const Device& device, std::string_view name) {
    if (mark(device, name, "")) throw RouteCrashed("the driver crashed or hung when it was last tried");
}

bool CrashGuard::mark(const Device& device, std::string_view name, std::string_view gl) {
    const std::string attempt =
        fmt::format("{}\n{}\n{} {}\n{}", name, device.name, device.platform_name, device.driver, gl);
    file_ = state_folder() / "crashed-routes" / fmt::format("{:016x}", std::hash<std::string>()(attempt));
    std::error_code ignored;
    fs::create_directories(file_.parent_path(), ignored);
    lock_.emplace(file_.parent_path());
    if (fs::exists(file_, ignored)) return true;
    try {
        write_file(file_, attempt);
    } catch (const Error&) {
        // With nowhere to write, the attempt goes unguarded.
    }
    return false;
}

CrashGuard::~CrashGuard() {
    std::error_code ignored;
    fs::remove(file_, ignored);
}

}  // namespace gnomon
