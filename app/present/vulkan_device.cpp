#include "app/present/vulkan_device.h"

#include <algorithm>

#include "engine/platform/machine.h"
#include "engine/platform/process.h"
#include "engine/support/error.h"

namespace gnomon {
namespace {

PFN_vkGetInstanceProcAddr load_vulkan() {
    const platform::Library library(platform::vulkan_library());
    const auto entry = library.find<PFN_vkGetInstanceProcAddr>("vkGetInstanceProcAddr");
    if (entry == nullptr) fail("cannot load Vulkan: {}. Install libvulkan1.", library.failure());
    return entry;
}

std::string_view cause_of(VkResult result) {
    switch (result) {
        case VK_ERROR_OUT_OF_HOST_MEMORY: return "main memory is used up";
        case VK_ERROR_OUT_OF_DEVICE_MEMORY: return "the device is out of memory";
        case VK_ERROR_INITIALIZATION_FAILED: return "the driver does not start";
        case VK_ERROR_DEVICE_LOST: return "the device was lost";
        case VK_ERROR_EXTENSION_NOT_PRESENT: return "the driver lacks VK_KHR_external_memory_fd";
        case VK_ERROR_INCOMPATIBLE_DRIVER: return "no driver for Vulkan 1.1 is installed";
        case VK_ERROR_TOO_MANY_OBJECTS: return "too many files or allocations are open";
        default: return "the driver refuses";
    }
}

}  // namespace

void check_vulkan(VkResult result, std::string_view action) {
    if (result < VK_SUCCESS) fail("cannot {}: {} (VkResult {})", action, cause_of(result), static_cast<int>(result));
}

VulkanDevice::VulkanDevice(const Uuid& device_uuid, const Uuid& driver_uuid) : get_proc_address_(load_vulkan()) {
    make_instance();
    find_physical(device_uuid, driver_uuid);
    make_device();
}

PFN_vkVoidFunction VulkanDevice::function(const char* name) const {
    const PFN_vkVoidFunction found = get_proc_address_(instance_.get(), name);
    if (found == nullptr) fail("the Vulkan driver lacks {}", name);
    return found;
}

void VulkanDevice::make_instance() {
    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pApplicationName = "Gnomon", .apiVersion = VK_API_VERSION_1_1};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    VkInstance instance = VK_NULL_HANDLE;
    check_vulkan(GNOMON_VULKAN(*this, vkCreateInstance)(&info, nullptr, &instance), "start Vulkan");
    instance_ = {instance, {reinterpret_cast<PFN_vkDestroyInstance>(get_proc_address_(instance, "vkDestroyInstance"))}};
}

void VulkanDevice::find_physical(const Uuid& device_uuid, const Uuid& driver_uuid) {
    const auto list = GNOMON_VULKAN(*this, vkEnumeratePhysicalDevices);
    uint32_t count = 0;
    check_vulkan(list(instance_.get(), &count, nullptr), "list Vulkan's devices");
    std::vector<VkPhysicalDevice> candidates(count);
    check_vulkan(list(instance_.get(), &count, candidates.data()), "list Vulkan's devices");
    candidates.resize(count);

    std::string names;
    for (VkPhysicalDevice candidate : candidates) {
        VkPhysicalDeviceIDProperties ids{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES};
        VkPhysicalDeviceProperties2 facts{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &ids};
        GNOMON_VULKAN(*this, vkGetPhysicalDeviceProperties2)(candidate, &facts);
        names += fmt::format("{}{}", names.empty() ? "" : ", ", std::string_view(facts.properties.deviceName));
        if (!std::equal(device_uuid.begin(), device_uuid.end(), ids.deviceUUID)) continue;
        const bool same_driver = std::equal(driver_uuid.begin(), driver_uuid.end(), ids.driverUUID);
        if (physical_ == VK_NULL_HANDLE || same_driver) physical_ = candidate;
    }
    if (physical_ == VK_NULL_HANDLE) {
        fail("Vulkan has no device with the OpenCL device's UUID (it has {})", names.empty() ? "none" : names);
    }
}

void VulkanDevice::make_device() {
    const float priority = 0;  // a device must have a queue, though nothing is ever sent to it
    const VkDeviceQueueCreateInfo queue{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
    const char* const extension = VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME;
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = 1,
                                  .ppEnabledExtensionNames = &extension};
    const auto destroy = GNOMON_VULKAN(*this, vkDestroyDevice);
    VkDevice device = VK_NULL_HANDLE;
    check_vulkan(GNOMON_VULKAN(*this, vkCreateDevice)(physical_, &info, nullptr, &device), "open the Vulkan device");
    device_ = {device, {destroy}};
}

}  // namespace gnomon
