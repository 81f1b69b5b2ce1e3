#pragma once

#include "app/present/vulkan_device.h"

namespace gnomon {

/// A buffer in the device's own memory that other APIs can import.
class VulkanBuffer {
public:
    VulkanBuffer(const VulkanDevice& vulkan, size_t min_bytes);
    ~VulkanBuffer() { destroy(); }
    VulkanBuffer(const VulkanBuffer&) = delete;
    VulkanBuffer& operator=(const VulkanBuffer&) = delete;

    /// The size of the whole allocation, which is the size that an importer must be given.
    size_t bytes() const { return bytes_; }
    bool is_dedicated() const { return is_dedicated_; }
    /// Returns a new file descriptor on each call, which the caller owns.
    int export_fd() const;

private:
    void make_buffer(size_t min_bytes);
    void allocate();
    void destroy() noexcept;

    const VulkanDevice& vulkan_;
    PFN_vkDestroyBuffer destroy_buffer_;
    PFN_vkFreeMemory free_memory_;
    VkBuffer buffer_ = VK_NULL_HANDLE;
    VkDeviceMemory memory_ = VK_NULL_HANDLE;
    size_t bytes_ = 0;
    bool is_dedicated_ = false;
};

}  // namespace gnomon
