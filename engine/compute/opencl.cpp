#include "engine/compute/opencl.h"

#include <array>

namespace gnomon {
namespace {

struct Meaning {
    cl_int code;
    std::string_view name;
    std::string_view cause;
};

constexpr std::string_view driver_fault = "the driver rejected a call that should be valid; please report this";

constexpr auto meanings = std::to_array<Meaning>({
    {-1, "CL_DEVICE_NOT_FOUND", "the platform has no such device"},
    {-2, "CL_DEVICE_NOT_AVAILABLE", "the device is busy or was reset; close other programs that use it"},
    {-3, "CL_COMPILER_NOT_AVAILABLE", "the driver has no OpenCL C compiler; reinstall it, or pick another --device"},
    {-4, "CL_MEM_OBJECT_ALLOCATION_FAILURE", "the device is out of memory; try a smaller scene or picture"},
    {-5, "CL_OUT_OF_RESOURCES",
     "the device ran out of memory or registers, or a kernel faulted; try a smaller work-group or another --device"},
    {-6, "CL_OUT_OF_HOST_MEMORY", "the driver is out of main memory; close other programs"},
    {-7, "CL_PROFILING_INFO_NOT_AVAILABLE", "the driver did not time the launch"},
    {-10, "CL_IMAGE_FORMAT_NOT_SUPPORTED", "the device lacks RGBA8 images; try --present copy"},
    {-11, "CL_BUILD_PROGRAM_FAILURE", "the kernels do not compile"},
    {-12, "CL_MAP_FAILURE", "the driver cannot map the buffer into main memory"},
    {-14, "CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST", "an earlier command failed on the device"},
    {-30, "CL_INVALID_VALUE", driver_fault},
    {-32, "CL_INVALID_PLATFORM", driver_fault},
    {-33, "CL_INVALID_DEVICE", "the device is gone, or does not belong to this context"},
    {-34, "CL_INVALID_CONTEXT", "the context was lost, or was not made from the GL context"},
    {-36, "CL_INVALID_COMMAND_QUEUE", "the context was lost, usually after a kernel faulted or the GPU was reset"},
    {-38, "CL_INVALID_MEM_OBJECT", driver_fault},
    {-39, "CL_INVALID_IMAGE_FORMAT_DESCRIPTOR", "the texture's format cannot be shared; try --present copy"},
    {-42, "CL_INVALID_BINARY", "the compiled program belongs to another driver"},
    {-43, "CL_INVALID_BUILD_OPTIONS", "the driver does not know one of the compiler options"},
    {-46, "CL_INVALID_KERNEL_NAME", "the program has no kernel of that name"},
    {-49, "CL_INVALID_ARG_INDEX", "the kernel has fewer parameters than Gnomon passes"},
    {-50, "CL_INVALID_ARG_VALUE", "a kernel parameter has another type than Gnomon passes"},
    {-51, "CL_INVALID_ARG_SIZE", "a kernel parameter has another size than Gnomon passes"},
    {-52, "CL_INVALID_KERNEL_ARGS", "the kernel has more parameters than Gnomon passes"},
    {-54, "CL_INVALID_WORK_GROUP_SIZE", "the driver refuses a size that it said it allows; try a smaller work-group"},
    {-55, "CL_INVALID_WORK_ITEM_SIZE", "the driver refuses a size that it said it allows; try a smaller work-group"},
    {-59, "CL_INVALID_OPERATION", "the device does not support this, or not in its present state"},
    {-60, "CL_INVALID_GL_OBJECT", "the GL texture is incomplete or gone; try --present copy"},
    {-61, "CL_INVALID_BUFFER_SIZE", "the buffer is larger than the device allows"},
    {-64, "CL_INVALID_PROPERTY", "the driver does not know one of the properties"},
    {-1000, "CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR", "the GL context runs on another GPU; try --present copy"},
    {-1001, "CL_PLATFORM_NOT_FOUND_KHR", "no OpenCL driver is installed"},
    {-9999, "NVIDIA's illegal access", "a kernel read or wrote outside its buffers"},
});

}  // namespace

std::string explain(cl_int code) {
    for (const Meaning& meaning : meanings) {
        if (meaning.code == code) return fmt::format("{} ({})", meaning.cause, meaning.name);
    }
    return fmt::format("{} (OpenCL error {})", driver_fault, code);
}

void check(cl_int code, std::string_view action) {
    if (code != CL_SUCCESS) throw DeviceError(fmt::format("cannot {}: {}", action, explain(code)), code);
}

}  // namespace gnomon
