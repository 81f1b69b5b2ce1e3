#pragma once

#include <filesystem>

#include "app/present/presenter.h"
#include "engine/platform/files.h"

namespace gnomon {

class RouteCrashed : public Error {
public:
    using Error::Error;
};

/// While it lives, a file says that the route is being tried. Only a crash leaves that file behind, and a later start
/// finds it. Another device, driver version or GL has a file of its own, so an update gets a new chance.
class CrashGuard {
public:
    /// Throws `RouteCrashed` if the last trial crashed, unless it `insists`.
    CrashGuard(const Device& device, Route route, bool insists);
    ~CrashGuard();
    CrashGuard(const CrashGuard&) = delete;
    CrashGuard& operator=(const CrashGuard&) = delete;

private:
    std::filesystem::path file_;
    /// Keeps the trial of another running copy from being taken for a crash.
    std::optional<platform::FolderLock> lock_;
};

}  // namespace gnomon
