#pragma once

#include <filesystem>

#include "app/present/presenter.h"
#include "engine/platform/files.h"

namespace gnomon {

class RouteCrashed : public Error {
public:
    using Error::Error;
};

/// While the guard lives, a marker file says that the route is being tried. Only a crash leaves that file behind, and a
/// later start finds it. Another device, driver version or GL has a marker of its own, so the route is tried again
/// after an update.
class CrashGuard {
public:
    /// Throws `RouteCrashed` if the last attempt crashed, unless `retries_crashed` is set.
    CrashGuard(const Device& device, Route route, bool retries_crashed);
    /// The same for an attempt that is made before there is a GL context. It is not retried.
    CrashGuard(const Device& device, std::string_view name);
    ~CrashGuard();
    CrashGuard(const CrashGuard&) = delete;
    CrashGuard& operator=(const CrashGuard&) = delete;

private:
    /// Leaves the marker, and returns whether it was there already.
    bool mark(const Device& device, std::string_view name, std::string_view gl);

    std::filesystem::path file_;
    /// Keeps the marker of another running process from being taken for a crash.
    std::optional<platform::FolderLock> lock_;
};

}  // namespace gnomon
