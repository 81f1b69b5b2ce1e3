#pragma once

// An OpenCL loader layer that makes PoCL act like drivers that the tests cannot have. Name it in OPENCL_LAYERS, or use
// control.h. It is idle until one of these variables is set. They are read at each call, and all begin GNOMON_LAYER_.
//
//   LOG=FILE            Appends a line for each thing that the layer does. A layer that fails to load is skipped in
//                       silence, so tests check these lines: "ask", "context", "share", "import", "acquire",
//                       "release", "breach: ...", "refuse: ...", "truncate: ...", "fault: ...".
//   SHARING=1           Adds cl_khr_gl_sharing, by copying, and holds the program to its rules.
//   SHARING=event       Adds cl_khr_gl_event too.
//   SHARING=elsewhere   Adds the extension, but GL runs on another GPU.
//   SHARING=private     Adds the extension, but a shared texture shows its picture only in the GL context that OpenCL's
//                       was made from. Any other context draws it black.
//   EXTERNAL=UUID       Adds cl_khr_external_memory_opaque_fd for the memory of Mesa's software Vulkan, with this
//                       device UUID in 32 hexadecimal digits.
//   CORRUPT=1           One pixel of each shared or imported picture reaches GL wrong.
//   BREACH=return       A breach of the rules is logged and the call fails. Otherwise it aborts the process, so that
//                       no fallback can hide it.
//   SMALL=1             16 KiB of local memory, groups of 512 and allocations of 256 MiB, reported and enforced.
//   GPU=old             The platform's first device calls itself a GPU, and has only OpenCL C 1.1, like Mesa's Clover.
//   GPU=broken          It calls itself a GPU, and compiles nothing.
//   SOURCES=FOLDER      Writes each program that is built from source there: NAME.cl, and its options in NAME.options.
//   CRASH=CALL          The process dies in that call.
//   WATCHDOG=N          A launch of more than N work-items runs only its first groups, and reports success. The kernel
//                       sees the smaller global size.
//   CLOCK=RULE,...      Launches report made-up times. A rule reads NAME=A+B: a launch whose name begins with NAME
//                       takes A nanoseconds, and B more for each work-item. Names are such as "develop 8x4 ", with the
//                       work-group. The first rule that matches holds, and with none a launch takes a microsecond.
//   FAULT=N:CODE        The Nth call that can fail returns CODE. Retains, releases and platform queries do not count.
//   FAULT=N:CODE:lost   So does every later call on that call's context.
//   LATE_FAULT=N:KERNEL The Nth launch of the kernel is accepted, but fails on the device. Nothing runs after it, and
//                       from the next wait on the context is lost.
//
// Counting starts anew when a call finds that the fault's own value, or LOG, has changed.

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_layer.h>

#include <cstring>
#include <mutex>
#include <string>
#include <string_view>
#include <tuple>

namespace gnomon::layer {

// Each feature copies the dispatch table, through which it calls the next layer, and then puts its own functions in the
// table.
void add_clock(cl_icd_dispatch& table);
void add_external_memory(cl_icd_dispatch& table);
void add_gl_sharing(cl_icd_dispatch& table);
void add_acquisitions(cl_icd_dispatch& table);
void add_watchdog(cl_icd_dispatch& table);
void add_small_device(cl_icd_dispatch& table);
void add_weak_gpu(cl_icd_dispatch& table);
void add_source_dump(cl_icd_dispatch& table);
void add_faults(cl_icd_dispatch& table);

/// The driver's own functions.
const cl_icd_dispatch& driver();

/// Guards all of the layer's state.
std::unique_lock<std::recursive_mutex> lock();

/// The value of GNOMON_LAYER_`name`, or an empty string.
std::string setting(std::string_view name);

void log(const std::string& line);

/// Reports a broken rule. Aborts, or under BREACH=return gives the code for the call to return.
cl_int breach(const std::string& rule, cl_int code = CL_INVALID_OPERATION);

void crash_if_asked(std::string_view call);

/// Whether an injected fault has lost the context, after which no program can keep the rules.
bool is_lost(cl_context context);

/// The last three parameters of every clGet...Info.
struct Reply {
    size_t room;
    void* value;
    size_t* size;

    cl_int bytes(const void* answer, size_t count) const;
    cl_int text(const std::string& answer) const { return bytes(answer.c_str(), answer.size() + 1); }
    template <class Value>
    cl_int with(const Value& answer) const {
        return bytes(&answer, sizeof(Value));
    }
};

template <class Value, class Getter, class Handle>
Value ask(Getter get, Handle handle, cl_uint what) {
    Value value{};
    get(handle, what, sizeof(Value), &value, nullptr);
    return value;
}

template <class Getter, class Handle>
std::string ask_text(Getter get, Handle handle, cl_uint what) {
    size_t size = 0;
    get(handle, what, 0, nullptr, &size);
    std::string text(size + 1, '\0');
    get(handle, what, size, text.data(), nullptr);
    text.resize(std::strlen(text.c_str()));
    return text;
}

auto last_of(auto... args) {
    return std::get<sizeof...(args) - 1>(std::tuple(args...));
}

/// For calls that return a handle and report through their last parameter.
inline std::nullptr_t failure(cl_int code, cl_int* report) {
    if (report != nullptr) *report = code;
    return nullptr;
}

}  // namespace gnomon::layer
