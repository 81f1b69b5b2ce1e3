// A library for LD_PRELOAD that saves one OpenCL launch, for tests/bench/launches.py to replay through CUDA. It takes
// the first launch of the kernel CAPTURE_KERNEL that has at least CAPTURE_ITEMS work-items, and writes its program,
// its arguments and its buffers into CAPTURE_FOLDER.
#include <CL/cl.h>
#include <dlfcn.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <string>

namespace {

struct Argument {
    size_t size = 0;
    std::string value;  ///< empty for local memory
};

std::map<cl_kernel, std::map<cl_uint, Argument>> arguments;
std::set<cl_mem> buffers;

template <class Function>
Function* next(Function& /*own*/, const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

void save_program(cl_kernel kernel, const std::filesystem::path& folder) {
    cl_program program = nullptr;
    cl_device_id device = nullptr;
    size_t size = 0;
    clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), static_cast<void*>(&program), nullptr);
    clGetProgramInfo(program, CL_PROGRAM_DEVICES, sizeof(cl_device_id), static_cast<void*>(&device), nullptr);
    clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr);
    std::string binary(size, '\0');
    char* bytes = binary.data();
    clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof bytes, static_cast<void*>(&bytes), nullptr);
    std::ofstream(folder / "program.ptx") << binary;
    std::array<char, 4096> options{};
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_OPTIONS, options.size(), options.data(), nullptr);
    std::ofstream(folder / "options") << options.data();
}

/// Returns the argument's kind.
const char* save_argument(cl_command_queue queue, const Argument& argument, const std::filesystem::path& file) {
    cl_mem memory = nullptr;
    if (argument.value.size() == sizeof(cl_mem))
        std::memcpy(static_cast<void*>(&memory), argument.value.data(), sizeof(cl_mem));
    std::string bytes = argument.value;
    if (buffers.contains(memory)) {
        size_t size = 0;
        clGetMemObjectInfo(memory, CL_MEM_SIZE, sizeof size, &size, nullptr);
        bytes.resize(size);
        clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, size, bytes.data(), 0, nullptr, nullptr);
    }
    std::ofstream(file, std::ios::binary) << bytes;
    return buffers.contains(memory) ? "buffer" : bytes.empty() ? "local" : "value";
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* host, cl_int* code) {
    return *buffers.insert(next(clCreateBuffer, __func__)(context, flags, size, host, code)).first;
}

cl_mem clCreateSubBuffer(cl_mem whole, cl_mem_flags flags, cl_buffer_create_type type, const void* part, cl_int* code) {
    return *buffers.insert(next(clCreateSubBuffer, __func__)(whole, flags, type, part, code)).first;
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
    arguments[kernel][index] = {size, value != nullptr ? std::string(static_cast<const char*>(value), size) : ""};
    return next(clSetKernelArg, __func__)(kernel, index, size, value);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint axes, const size_t* offset,
                              const size_t* global, const size_t* local, cl_uint waits, const cl_event* list,
                              cl_event* event) {
    std::array<char, 256> name{};
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, name.size(), name.data(), nullptr);
    const std::filesystem::path folder = variable("CAPTURE_FOLDER");
    if (variable("CAPTURE_KERNEL") == name.data() && global[0] * global[1] >= std::stoul(variable("CAPTURE_ITEMS")) &&
        std::filesystem::create_directory(folder)) {
        save_program(kernel, folder);
        std::ofstream launch(folder / "launch");
        launch << name.data() << '\n';
        for (const size_t* sizes : {offset, global, local}) {
            for (cl_uint axis = 0; axis < axes; ++axis) launch << (sizes != nullptr ? sizes[axis] : 0) << ' ';
            launch << '\n';
        }
        for (const auto& [index, argument] : arguments[kernel])
            launch << save_argument(queue, argument, folder / std::to_string(index)) << ' ' << argument.size << '\n';
    }
    return next(clEnqueueNDRangeKernel, __func__)(queue, kernel, axes, offset, global, local, waits, list, event);
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
