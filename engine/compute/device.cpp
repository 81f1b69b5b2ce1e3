#include "engine/compute/device.h"

#include <algorithm>
#include <charconv>
#include <sstream>
#include <tuple>

#include "engine/support/text.h"

namespace gnomon {
namespace {

constexpr cl_device_info device_uuid = 0x106A;  // CL_DEVICE_UUID_KHR, which Apple's headers lack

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
        .global_memory = query<cl_ulong>(id, CL_DEVICE_GLOBAL_MEM_SIZE),
        .max_allocation = query<cl_ulong>(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
        .local_memory = query<cl_ulong>(id, CL_DEVICE_LOCAL_MEM_SIZE),
        .max_group_items = query<size_t>(id, CL_DEVICE_MAX_WORK_GROUP_SIZE),
        .max_group_sides = query<std::array<size_t, 3>>(id, CL_DEVICE_MAX_WORK_ITEM_SIZES),
    };
    std::istringstream extensions(query_text(clGetDeviceInfo, id, CL_DEVICE_EXTENSIONS));
    for (std::string extension; extensions >> extension;) device.extensions.push_back(extension);
    if (device.has("cl_khr_device_uuid")) device.uuid = query<std::array<uint8_t, 16>>(id, device_uuid);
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

/// A GPU beats a CPU, a card beats a GPU in the processor, and then size decides.
auto rank(const Device& device) {
    return std::tuple(device.kind == DeviceKind::gpu, !device.shares_host_memory,
                      uint64_t{device.compute_units} * device.clock_mhz);
}

bool means_all(std::string_view wishes) {
    return lower_case(wishes) == "all";
}

}  // namespace

bool Device::has(std::string_view extension) const {
    return std::find(extensions.begin(), extensions.end(), extension) != extensions.end();
}

std::string_view name_of(DeviceKind kind) {
    constexpr std::array<std::string_view, 3> names{"GPU", "CPU", "accelerator"};
    return names.at(static_cast<size_t>(kind));
}

std::vector<Device> list_devices() {
    cl_uint count = 0;
    if (clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS) count = 0;
    std::vector<cl_platform_id> platforms(count);
    if (count > 0) check(clGetPlatformIDs(count, platforms.data(), nullptr), "list the OpenCL platforms");

    std::vector<Device> devices;
    std::string cause = count == 0 ? "no OpenCL driver is installed" : "the OpenCL drivers offer no device";
    for (cl_platform_id platform : platforms) {
        try {
            add_devices(platform, devices);
        } catch (const DeviceError& error) {  // one broken driver must not hide the others
            cause = error.what();
        }
    }
    if (devices.empty()) {
        fail(
            "{}. Install the driver for your GPU (on Debian and Ubuntu: nvidia-opencl-icd, intel-opencl-icd or "
            "mesa-opencl-icd), or pocl-opencl-icd to run on the CPU.",
            cause);
    }
    return devices;
}

Device choose_device(std::span<const Device> devices, std::string_view wish) {
    if (wish.empty() && !devices.empty()) {
        return *std::max_element(devices.begin(), devices.end(),
                                 [](const Device& a, const Device& b) { return rank(a) < rank(b); });
    }
    size_t index = 0;
    const auto [end, error] = std::from_chars(wish.data(), wish.data() + wish.size(), index);
    const bool is_number = error == std::errc() && end == wish.data() + wish.size();
    if (is_number && index < devices.size()) return devices[index];

    // "4090" is part of a name, but "2" is an index that is out of range.
    const bool may_be_name = !is_number || wish.size() >= 3;
    std::string known;
    for (const Device& device : devices) {
        const std::string names = lower_case(device.name + '\n' + device.platform_name + '\n' + device.version);
        if (may_be_name && names.find(lower_case(wish)) != std::string::npos) return device;
        known += fmt::format("\n  {}: {}", device.index, device.name);
    }
    fail("no OpenCL device matches \"{}\". Give --device an index or part of a name:{}", wish, known);
}

bool names_several(std::string_view wishes) {
    return means_all(wishes) || split(wishes, ',').size() > 1;
}

std::vector<Device> choose_devices(std::span<const Device> devices, std::string_view wishes) {
    std::vector<Device> chosen;
    const auto add = [&](const Device& device) {
        if (std::none_of(chosen.begin(), chosen.end(), [&](const Device& each) { return each.index == device.index; }))
            chosen.push_back(device);
    };
    if (means_all(wishes)) {
        add(choose_device(devices, ""));
        std::for_each(devices.begin(), devices.end(), add);
        return chosen;
    }
    for (const std::string_view wish : split(wishes, ',')) add(choose_device(devices, wish));
    return chosen;
}

}  // namespace gnomon
