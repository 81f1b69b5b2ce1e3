#include "app/present/vulkan_buffer.h"

#include "engine/support/error.h"

namespace gnomon {
namespace {

constexpr auto handle_type = VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT;
constexpr VkBufferUsageFlags usage =
    VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
/// The size of a GPU's large page. The buffer takes whole pages, so that no two drivers round its size differently.
constexpr size_t page_bytes = size_t{2} << 20;

VkExternalMemoryFeatureFlags export_features(const VulkanDevice& vulkan) {
    const VkPhysicalDeviceExternalBufferInfo info{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_BUFFER_INFO, .usage = usage, .handleType = handle_type};
    VkExternalBufferProperties answer{.sType = VK_STRUCTURE_TYPE_EXTERNAL_BUFFER_PROPERTIES};
    GNOMON_VULKAN(vulkan, vkGetPhysicalDeviceExternalBufferProperties)(vulkan.physical(), &info, &answer);
    return answer.externalMemoryProperties.externalMemoryFeatures;
}

uint32_t device_local_type(const VulkanDevice& vulkan, uint32_t allowed_types) {
    VkPhysicalDeviceMemoryProperties memory{};
    GNOMON_VULKAN(vulkan, vkGetPhysicalDeviceMemoryProperties)(vulkan.physical(), &memory);
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
        const bool is_local = (memory.memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT) != 0;
        if (is_local && (allowed_types >> type & 1U) != 0) return type;
    }
    fail("the Vulkan driver exports none of the device's own memory");
}

}  // namespace

VulkanBuffer::VulkanBuffer(const VulkanDevice& vulkan, size_t min_bytes)
    : vulkan_(vulkan),
      destroy_buffer_(GNOMON_VULKAN(vulkan, vkDestroyBuffer)),
      free_memory_(GNOMON_VULKAN(vulkan, vkFreeMemory)) {
    const VkExternalMemoryFeatureFlags features = export_features(vulkan);
    if ((features & VK_EXTERNAL_MEMORY_FEATURE_EXPORTABLE_BIT) == 0) fail("the Vulkan driver cannot export a buffer");
    // The allocation is dedicated only if the driver requires that, since OpenCL cannot be told that it is.
    is_dedicated_ = (features & VK_EXTERNAL_MEMORY_FEATURE_DEDICATED_ONLY_BIT) != 0;
    try {
        make_buffer(min_bytes);
        allocate();
    } catch (...) {
        destroy();
        throw;
    }
}

void VulkanBuffer::make_buffer(size_t min_bytes) {
    const VkExternalMemoryBufferCreateInfo external{.sType = VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO,
                                                    .handleTypes = handle_type};
    const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                  .pNext = &external,
                                  .size = (min_bytes + page_bytes - 1) / page_bytes * page_bytes,
                                  .usage = usage,
                                  .sharingMode = VK_SHARING_MODE_EXCLUSIVE};
    VkBuffer buffer = VK_NULL_HANDLE;
    check_vulkan(GNOMON_VULKAN(vulkan_, vkCreateBuffer)(vulkan_.handle(), &info, nullptr, &buffer),
                 "make a Vulkan buffer for the picture");
    buffer_ = buffer;
}

void VulkanBuffer::allocate() {
    VkMemoryRequirements needs{};
    GNOMON_VULKAN(vulkan_, vkGetBufferMemoryRequirements)(vulkan_.handle(), buffer_, &needs);
    const VkMemoryDedicatedAllocateInfo dedicated{.sType = VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO,
                                                  .buffer = buffer_};
    const VkExportMemoryAllocateInfo exported{.sType = VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO,
                                              .pNext = is_dedicated_ ? &dedicated : nullptr,
                                              .handleTypes = handle_type};
    const VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                    .pNext = &exported,
                                    .allocationSize = needs.size,
                                    .memoryTypeIndex = device_local_type(vulkan_, needs.memoryTypeBits)};
    VkDeviceMemory memory = VK_NULL_HANDLE;
    check_vulkan(GNOMON_VULKAN(vulkan_, vkAllocateMemory)(vulkan_.handle(), &info, nullptr, &memory),
                 "allocate the picture in Vulkan");
    memory_ = memory;
    bytes_ = needs.size;
    check_vulkan(GNOMON_VULKAN(vulkan_, vkBindBufferMemory)(vulkan_.handle(), buffer_, memory_, 0),
                 "give the Vulkan buffer its memory");
}

int VulkanBuffer::export_fd() const {
    const VkMemoryGetFdInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR, .memory = memory_, .handleType = handle_type};
    int fd = -1;
    check_vulkan(GNOMON_VULKAN(vulkan_, vkGetMemoryFdKHR)(vulkan_.handle(), &info, &fd),
                 "export the picture from Vulkan");
    return fd;
}

void VulkanBuffer::destroy() noexcept {
    destroy_buffer_(vulkan_.handle(), buffer_, nullptr);
    free_memory_(vulkan_.handle(), memory_, nullptr);
}

}  // namespace gnomon
