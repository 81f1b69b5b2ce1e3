#include "app/present/crash_guard.h"

#include "app/present/gl_context.h"
#include "engine/support/files.h"
#include "engine/support/user_folders.h"

namespace gnomon {

namespace fs = std::filesystem;

CrashGuard::CrashGuard(const Device& device, Route route, bool retries_crashed) {
    const std::string attempt = fmt::format("{}\n{}\n{} {}\n{}\n{}\n", name_of(route), device.name,
                                            device.platform_name, device.driver, gl_renderer(), gl_version());
    file_ = state_folder() / "crashed-routes" / fmt::format("{:016x}", std::hash<std::string>()(attempt));
    std::error_code ignored;
    fs::create_directories(file_.parent_path(), ignored);
    lock_.emplace(file_.parent_path());
    if (!retries_crashed && fs::exists(file_, ignored)) {
        throw RouteCrashed(fmt::format(
            "the driver crashed or hung when it was last tried. `--present {}` tries it again.", name_of(route)));
    }
    try {
        write_file(file_, attempt);
    } catch (const Error&) {
        // With nowhere to write, the route is tried unguarded.
    }
}

CrashGuard::~CrashGuard() {
    std::error_code ignored;
    fs::remove(file_, ignored);
}

}  // namespace gnomon
