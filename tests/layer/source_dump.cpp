#include <fstream>

#include "tests/layer/layer.h"

namespace gnomon::layer {
namespace {

cl_icd_dispatch next;

cl_int build(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
             void (*notify)(cl_program, void*), void* user) {
    const std::string folder = setting("SOURCES");
    const std::string source = folder.empty() ? "" : ask_text(next.clGetProgramInfo, program, CL_PROGRAM_SOURCE);
    if (!source.empty()) {
        const std::string name = folder + '/' + std::to_string(std::hash<std::string>()(source + options));
        std::ofstream(name + ".cl") << source;
        std::ofstream(name + ".options") << options << '\n';
    }
    // PoCL 7 declares the image functions only under this macro of OpenCL C 3.0. Without the layer it never shares one.
    std::string all = options != nullptr ? options : "";
    auto* device = ask<cl_device_id>(next.clGetProgramInfo, program, CL_PROGRAM_DEVICES);
    if (ask_text(next.clGetDeviceInfo, device, CL_DRIVER_VERSION).starts_with("7.")) all += " -D__opencl_c_images=1";
    return next.clBuildProgram(program, count, devices, all.c_str(), notify, user);
}

}  // namespace

void add_source_dump(cl_icd_dispatch& table) {
    next = table;
    table.clBuildProgram = build;
}

}  // namespace gnomon::layer
