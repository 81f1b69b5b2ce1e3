#include "engine/compute/drivers.h"

#include <array>
#include <cstdlib>

#include "engine/compute/opencl.h"
#include "engine/platform/files.h"
#include "engine/platform/machine.h"
#include "engine/platform/process.h"
#include "engine/platform/user.h"
#include "engine/support/user_folders.h"

namespace gnomon {
namespace {

namespace fs = std::filesystem;

bool can_be_written(fs::path folder) {
    std::error_code ignored;
    while (!fs::exists(folder, ignored) && folder.has_relative_path()) folder = folder.parent_path();
    return fs::is_directory(folder, ignored) && platform::is_writable(folder);
}

/// PoCL offers no device unless it can write its cache. This gives it a temporary cache that lasts as long as the
/// process.
class FallbackCache {
public:
    FallbackCache() {
        if (std::getenv("POCL_CACHE_DIR") != nullptr || can_be_written(cache_folder().parent_path() / "pocl/kcache"))
            return;
        folder_ = platform::make_private_folder();
        if (!folder_.empty()) platform::set_default_variable("POCL_CACHE_DIR", folder_.string());
    }
    ~FallbackCache() {
        std::error_code ignored;
        if (!folder_.empty()) fs::remove_all(folder_, ignored);
    }
    FallbackCache(const FallbackCache&) = delete;
    FallbackCache& operator=(const FallbackCache&) = delete;

private:
    fs::path folder_;
};

bool offers_a_device(const platform::Library& driver) {
    using Lookup = void*(CL_API_CALL*)(const char*);
    const auto lookup = driver.find<Lookup>("clGetExtensionFunctionAddress");
    const auto list =
        lookup != nullptr ? reinterpret_cast<decltype(&clGetPlatformIDs)>(lookup("clIcdGetPlatformIDsKHR")) : nullptr;
    cl_platform_id first = nullptr;
    cl_uint count = 0;
    return list != nullptr && list(1, &first, &count) == CL_SUCCESS && count > 0 &&
           clGetDeviceIDs(first, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) == CL_SUCCESS && count > 0;
}

std::string_view why_no_device(std::string_view library) {
    if (library.find("Rusticl") != std::string_view::npos)
        return "It drives only what RUSTICL_ENABLE names: set that to radeonsi for AMD, or to iris for Intel";
    if (library.find("pocl") != std::string_view::npos)
        return "It needs a folder that it can write: set POCL_CACHE_DIR to one";
    return "Its card is absent, its kernel module is not loaded, or you are not in the group \"render\"";
}

}  // namespace

void prepare_drivers() {
    // Otherwise PoCL stops for seconds to compile every kernel anew for each work-group shape, and gains nothing.
    platform::set_default_variable("POCL_WORK_GROUP_SPECIALIZATION", "0");
    static const FallbackCache cache;
}

std::vector<std::string> driver_problems() {
    prepare_drivers();
    std::vector<std::string> problems;
    if (!platform::has_opencl_loader()) return problems;
    for (const std::string& name : platform::opencl_drivers()) {
        const platform::Library driver(name);
        if (!driver.failure().empty()) {
            problems.push_back(fmt::format("{} is installed, but fails to load: {}.", name, driver.failure()));
        } else if (!offers_a_device(driver)) {
            problems.push_back(fmt::format("{} is installed, but offers no device. {}.", name, why_no_device(name)));
        }
    }
    return problems;
}

std::span<const GpuMaker> gpu_makers() {
    static const std::array makers{GpuMaker{0x10de, "NVIDIA", platform::packages().nvidia_opencl},
                                   GpuMaker{0x1002, "AMD", platform::packages().amd_opencl},
                                   GpuMaker{0x8086, "Intel", platform::packages().intel_opencl}};
    return makers;
}

std::string driver_advice() {
    const std::set<uint32_t> present = platform::gpu_vendors();
    std::string advice;
    for (const GpuMaker& maker : gpu_makers()) {
        if (present.empty() || present.contains(maker.pci_vendor))
            advice += fmt::format("\n  For a GPU from {}, install {}.", maker.name, maker.advice);
    }
    return advice + fmt::format("\n  To run on the CPU, install {}.", platform::packages().cpu_opencl);
}

}  // namespace gnomon
