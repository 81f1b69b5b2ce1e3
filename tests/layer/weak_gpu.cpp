#include "tests/layer/layer.h"

namespace gnomon::layer {
namespace {

cl_icd_dispatch next;

bool is_the_gpu(cl_device_id device) {
    if (setting("GPU").empty()) return false;
    cl_device_id first = nullptr;
    next.clGetDeviceIDs(ask<cl_platform_id>(next.clGetDeviceInfo, device, CL_DEVICE_PLATFORM), CL_DEVICE_TYPE_ALL, 1,
                        &first, nullptr);
    return device == first;
}

cl_int device_info(cl_device_id device, cl_device_info what, size_t room, void* value, size_t* size) {
    const Reply reply{room, value, size};
    if (is_the_gpu(device)) {
        if (what == CL_DEVICE_TYPE) return reply.with<cl_device_type>(CL_DEVICE_TYPE_GPU);
        if (what == CL_DEVICE_NAME) return reply.text("Weak GPU");
        if (what == CL_DEVICE_OPENCL_C_VERSION && setting("GPU") == "old") return reply.text("OpenCL C 1.1 ");
    }
    return next.clGetDeviceInfo(device, what, room, value, size);
}

cl_int build(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
             void (*notify)(cl_program, void*), void* user) {
    if (!is_the_gpu(ask<cl_device_id>(next.clGetProgramInfo, program, CL_PROGRAM_DEVICES)))
        return next.clBuildProgram(program, count, devices, options, notify, user);
    log("refuse: build");
    return CL_BUILD_PROGRAM_FAILURE;
}

}  // namespace

void add_weak_gpu(cl_icd_dispatch& table) {
    next = table;
    table.clGetDeviceInfo = device_info;
    table.clBuildProgram = build;
}

}  // namespace gnomon::layer
