#include "engine/compute/device.h"

#include <algorithm>
#include <mutex>
#include <sstream>

#include "engine/compute/drivers.h"
#include "engine/compute/opencl.h"
#include "engine/platform/machine.h"

namespace gnomon {
namespace {

constexpr cl_device_info device_uuid = 0x106A;       // CL_DEVICE_UUID_KHR, which Apple's headers lack
constexpr cl_device_info max_subgroups = 0x105C;     // CL_DEVICE_MAX_NUM_SUB_GROUPS, of OpenCL 2.1
constexpr cl_device_info capability_major = 0x4000;  // of cl_nv_device_attribute_query
constexpr cl_device_info capability_minor = 0x4001;

template <class Value>
Value query(cl_device_id device, cl_device_info what) {
    Value value{};
    check(clGetDeviceInfo(device, what, sizeof value, &value, nullptr), "ask a device for its limits");
    return value;
}

template <class Getter, class Handle>
std::string query_text(Getter get, Handle handle, cl_uint what) {
    size_t size = 0;
    check(get(handle, what, 0, nullptr, &size), "ask a driver for a name");
    std::string text(size, '\0');
    check(get(handle, what, size, text.data(), nullptr), "ask a driver for a name");
    text.erase(text.find_last_not_of(std::string_view(" \0", 2)) + 1);
    return text.erase(0, text.find_first_not_of(' '));
}

DeviceKind kind_of(cl_device_type type) {
    if (type & CL_DEVICE_TYPE_GPU) return DeviceKind::gpu;
    return type & CL_DEVICE_TYPE_CPU ? DeviceKind::cpu : DeviceKind::other;
}

/// Why the device cannot run Gnomon, or empty if it can.
std::string why_unusable(const Device& device) {
    // Such as "OpenCL C 1.1 ", with one digit on each side of the point.
    const std::string language = query_text(clGetDeviceInfo, device.id, CL_DEVICE_OPENCL_C_VERSION);
    if (language.starts_with("OpenCL C 1.0") || language.starts_with("OpenCL C 1.1")) {
        return fmt::format("its driver, {}, has only {}, and Gnomon needs 1.2", device.platform_name,
                           language.substr(0, std::string_view("OpenCL C 1.1").size()));
    }
    if (!query<cl_bool>(device.id, CL_DEVICE_COMPILER_AVAILABLE)) return "its driver has no compiler";
    const bool is_embedded = query_text(clGetDeviceInfo, device.id, CL_DEVICE_PROFILE) == "EMBEDDED_PROFILE";
    return is_embedded && !device.has("cles_khr_int64") ? "it has no 64-bit integers" : "";
}

/// Intel's extension works in OpenCL C 1.2, and the Khronos one needs 2.0. From 3.0 on they are an optional feature.
std::string subgroup_language_of(const Device& device) {
    // On llvmpipe, a work-group ends early if its sub-groups pass different numbers of sub-group barriers.
    if (device.name.starts_with("llvmpipe")) return "";
    if (device.has("cl_intel_subgroups")) return "CL1.2";
    if (device.version.starts_with("OpenCL 3.")) return query<cl_uint>(device.id, max_subgroups) > 0 ? "CL3.0" : "";
    const std::string language = query_text(clGetDeviceInfo, device.id, CL_DEVICE_OPENCL_C_VERSION);
    return device.has("cl_khr_subgroups") && language.starts_with("OpenCL C 2.") ? "CL2.0" : "";
}

Device describe(cl_platform_id platform, cl_device_id id, size_t index) {
    Device device{
        .platform = platform,
        .id = id,
        .index = index,
        .kind = kind_of(query<cl_device_type>(id, CL_DEVICE_TYPE)),
        .name = query_text(clGetDeviceInfo, id, CL_DEVICE_NAME),
        .vendor = query_text(clGetDeviceInfo, id, CL_DEVICE_VENDOR),
        .platform_name = query_text(clGetPlatformInfo, platform, CL_PLATFORM_NAME),
        .driver = query_text(clGetDeviceInfo, id, CL_DRIVER_VERSION),
        .version = query_text(clGetDeviceInfo, id, CL_DEVICE_VERSION),
        .compute_units = query<cl_uint>(id, CL_DEVICE_MAX_COMPUTE_UNITS),
        .clock_mhz = query<cl_uint>(id, CL_DEVICE_MAX_CLOCK_FREQUENCY),
        .shares_host_memory = query<cl_bool>(id, CL_DEVICE_HOST_UNIFIED_MEMORY) == CL_TRUE,
        .has_images = query<cl_bool>(id, CL_DEVICE_IMAGE_SUPPORT) == CL_TRUE,
        .has_fast_fma = (query<cl_device_fp_config>(id, CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_FMA) != 0,
        .global_memory = query<cl_ulong>(id, CL_DEVICE_GLOBAL_MEM_SIZE),
        .max_allocation = query<cl_ulong>(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
        .local_memory = query<cl_ulong>(id, CL_DEVICE_LOCAL_MEM_SIZE),
        .max_group_items = query<size_t>(id, CL_DEVICE_MAX_WORK_GROUP_SIZE),
        .max_group_sides = query<std::array<size_t, 3>>(id, CL_DEVICE_MAX_WORK_ITEM_SIZES),
    };
    std::istringstream extensions(query_text(clGetDeviceInfo, id, CL_DEVICE_EXTENSIONS));
    for (std::string extension; extensions >> extension;) device.extensions.push_back(extension);
    if (device.has("cl_khr_device_uuid")) device.uuid = query<std::array<uint8_t, 16>>(id, device_uuid);
    device.pci_vendor = query<cl_uint>(id, CL_DEVICE_VENDOR_ID);
    if (device.has("cl_nv_device_attribute_query"))
        device.nvidia_capability = 10 * query<cl_uint>(id, capability_major) + query<cl_uint>(id, capability_minor);
    device.subgroup_language = subgroup_language_of(device);
    device.unusable_because = why_unusable(device);
    return device;
}

void add_devices(cl_platform_id platform, std::vector<Device>& devices) {
    cl_uint count = 0;
    const cl_int code = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
    if (code == CL_DEVICE_NOT_FOUND) return;
    check(code, "list a platform's devices");
    std::vector<cl_device_id> ids(count);
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, ids.data(), nullptr), "list a platform's devices");
    for (cl_device_id id : ids) {
        if (query<cl_bool>(id, CL_DEVICE_AVAILABLE)) devices.push_back(describe(platform, id, devices.size()));
    }
}

}  // namespace

bool Device::has(std::string_view extension) const {
    return std::find(extensions.begin(), extensions.end(), extension) != extensions.end();
}

std::string_view name_of(DeviceKind kind) {
    constexpr std::array<std::string_view, 3> names{"GPU", "CPU", "accelerator"};
    return names.at(static_cast<size_t>(kind));
}

const Device& require_usable(const Device& device) {
    if (!device.is_usable()) fail("{} cannot run Gnomon: {}", device.name, device.unusable_because);
    return device;
}

std::vector<Device> list_devices() {
    // Not every driver can be initialised from two threads at once.
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    prepare_drivers();
    cl_uint count = 0;
    if (!platform::has_opencl_loader() || clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS) count = 0;
    std::vector<cl_platform_id> platforms(count);
    if (count > 0) check(clGetPlatformIDs(count, platforms.data(), nullptr), "list the OpenCL platforms");

    std::vector<Device> devices;
    std::string causes;
    for (cl_platform_id platform : platforms) {
        try {
            add_devices(platform, devices);
        } catch (const DeviceError& error) {  // one broken driver must not hide the others
            causes += fmt::format("\n  {}.", error.what());
        }
    }
    if (!devices.empty()) return devices;
    for (const std::string& problem : driver_problems()) causes += "\n  " + problem;
    fail("{}{}{}", count == 0 && causes.empty() ? "no OpenCL driver is installed." : "there is no OpenCL device.",
         causes, driver_advice());
}

}  // namespace gnomon
