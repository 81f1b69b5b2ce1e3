#include <sys/mman.h>
#include <unistd.h>

#include <array>

#include "tests/layer/acquisitions.h"

namespace gnomon::layer {
namespace {

constexpr cl_mem_properties opaque_fd = 0x2060;

/// The header of the file behind a descriptor from Mesa's software Vulkan.
struct MesaHeader {
    size_t file_bytes = 0;
    size_t offset = 0;
};

cl_icd_dispatch next;

bool is_on() {
    return !setting("EXTERNAL").empty();
}

/// The program works on an ordinary buffer, which is copied from and to the file.
class MappedFile final : public Owner {
public:
    MappedFile(std::span<unsigned char> file, size_t offset, size_t bytes)
        : file_(file), memory_(file.subspan(offset, bytes)) {}
    ~MappedFile() override { munmap(file_.data(), file_.size()); }
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;

    cl_int on_acquire(cl_command_queue queue, cl_mem memory) override {
        return next.clEnqueueWriteBuffer(queue, memory, CL_TRUE, 0, memory_.size(), memory_.data(), 0, nullptr,
                                         nullptr);
    }

    cl_int on_wait(cl_command_queue queue, cl_mem memory) override {
        const cl_int code =
            next.clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, memory_.size(), memory_.data(), 0, nullptr, nullptr);
        corrupt_if_asked(memory_);
        return code;
    }

private:
    std::span<unsigned char> file_;
    std::span<unsigned char> memory_;
};

cl_mem create_buffer(cl_context context, const cl_mem_properties* properties, cl_mem_flags flags, size_t bytes,
                     void* host, cl_int* report) {
    if (properties == nullptr || properties[0] != opaque_fd) {
        return next.clCreateBufferWithProperties(context, properties, flags, bytes, host, report);
    }
    const auto refuse = [&](const char* rule) { return failure(breach(rule, CL_INVALID_VALUE), report); };
    if (!is_on()) return refuse("memory is imported without the extension");
    if (host != nullptr || (flags & (CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR)) != 0) {
        return refuse("imported memory has a host pointer");
    }
    const int fd = static_cast<int>(properties[1]);
    MesaHeader header;
    if (pread(fd, &header, sizeof header, 0) != sizeof header) return refuse("the descriptor is not open");
    if (header.offset + bytes > header.file_bytes) return refuse("the buffer is larger than the imported memory");
    void* file = mmap(nullptr, header.file_bytes, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (file == MAP_FAILED) return failure(CL_OUT_OF_HOST_MEMORY, report);
    auto owner = std::make_unique<MappedFile>(std::span(static_cast<unsigned char*>(file), header.file_bytes),
                                              header.offset, bytes);
    cl_mem buffer = next.clCreateBuffer(context, flags, bytes, nullptr, report);
    if (buffer == nullptr) return nullptr;
    close(fd);
    offer(buffer, std::move(owner));
    log("import");
    return buffer;
}

cl_int device_info(cl_device_id device, cl_device_info what, size_t room, void* value, size_t* size) {
    const Reply reply{room, value, size};
    if (is_on() && what == CL_DEVICE_EXTENSIONS) {
        return reply.text(ask_text(next.clGetDeviceInfo, device, what) +
                          " cl_khr_device_uuid cl_khr_external_memory cl_khr_external_memory_opaque_fd");
    }
    if (is_on() && what == CL_DEVICE_UUID_KHR) {
        std::array<unsigned char, CL_UUID_SIZE_KHR> uuid{};
        for (size_t i = 0; i < uuid.size(); ++i) {
            uuid[i] = static_cast<unsigned char>(std::stoi(setting("EXTERNAL").substr(2 * i, 2), nullptr, 16));
        }
        return reply.with(uuid);
    }
    return next.clGetDeviceInfo(device, what, room, value, size);
}

void* function_address(cl_platform_id platform, const char* name) {
    const std::string_view wanted = is_on() ? name : "";
    if (wanted == "clEnqueueAcquireExternalMemObjectsKHR") return reinterpret_cast<void*>(acquire);
    if (wanted == "clEnqueueReleaseExternalMemObjectsKHR") return reinterpret_cast<void*>(release);
    return next.clGetExtensionFunctionAddressForPlatform(platform, name);
}

}  // namespace

void add_external_memory(cl_icd_dispatch& table) {
    next = table;
    table.clCreateBufferWithProperties = create_buffer;
    table.clGetDeviceInfo = device_info;
    table.clGetExtensionFunctionAddressForPlatform = function_address;
}

}  // namespace gnomon::layer
