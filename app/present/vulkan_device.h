#pragma once

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

#include <memory>
#include <string_view>

#include "app/present/gl_context.h"

/// The Vulkan function `name`, with its own type.
#define GNOMON_VULKAN(vulkan, name) reinterpret_cast<PFN_##name>((vulkan).function(#name))

namespace gnomon {

/// A Vulkan device that does nothing but allocate. The library is loaded here, so nothing else depends on it.
class VulkanDevice {
public:
    /// Where two drivers serve the GPU, the one with `driver_uuid` is taken.
    VulkanDevice(const Uuid& device_uuid, const Uuid& driver_uuid);

    VkPhysicalDevice physical() const { return physical_; }
    VkDevice handle() const { return device_.get(); }
    /// Looks up a Vulkan function, and throws if it is missing. Call it through GNOMON_VULKAN.
    PFN_vkVoidFunction function(const char* name) const;

private:
    template <class Function>
    struct Destroy {
        Function destroy;
        void operator()(auto* handle) const { destroy(handle, nullptr); }
    };

    void make_instance();
    void find_physical(const Uuid& device_uuid, const Uuid& driver_uuid);
    void make_device();

    PFN_vkGetInstanceProcAddr get_proc_address_;
    std::unique_ptr<VkInstance_T, Destroy<PFN_vkDestroyInstance>> instance_{nullptr, {}};
    VkPhysicalDevice physical_ = VK_NULL_HANDLE;
    std::unique_ptr<VkDevice_T, Destroy<PFN_vkDestroyDevice>> device_{nullptr, {}};
};

/// Throws an `Error` that reads "cannot `action`: ..." if `result` is an error.
void check_vulkan(VkResult result, std::string_view action);

}  // namespace gnomon
