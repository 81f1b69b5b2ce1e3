#include "tests/layer/layer.h"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>

namespace gnomon::layer {
namespace {

cl_icd_dispatch driver_table;
cl_icd_dispatch layer_table;

}  // namespace

const cl_icd_dispatch& driver() {
    return driver_table;
}

std::unique_lock<std::recursive_mutex> lock() {
    static std::recursive_mutex mutex;
    return std::unique_lock(mutex);
}

std::string setting(std::string_view name) {
    const char* value = std::getenv(std::string("GNOMON_LAYER_").append(name).c_str());
    return value != nullptr ? value : "";
}

void log(const std::string& line) {
    const std::string file = setting("LOG");
    if (!file.empty()) std::ofstream(file, std::ios::app) << line + '\n';
}

cl_int breach(const std::string& rule, cl_int code) {
    log("breach: " + rule);
    if (setting("BREACH") == "return") return code;
    std::fprintf(stderr, "OpenCL layer: breach: %s\n", rule.c_str());
    std::abort();
}

void crash_if_asked(std::string_view call) {
    if (setting("CRASH") == call) std::raise(SIGKILL);
}

cl_int Reply::bytes(const void* answer, size_t count) const {
    if (value != nullptr && room < count) return CL_INVALID_VALUE;
    if (value != nullptr) std::memcpy(value, answer, count);
    if (size != nullptr) *size = count;
    return CL_SUCCESS;
}

}  // namespace gnomon::layer

extern "C" {

[[gnu::visibility("default")]] cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size,
                                                     void* param_value, size_t* param_value_size_ret) {
    const gnomon::layer::Reply reply{param_value_size, param_value, param_value_size_ret};
    if (param_name == CL_LAYER_API_VERSION) return reply.with<cl_layer_api_version>(CL_LAYER_API_VERSION_100);
    return param_name == CL_LAYER_NAME ? reply.text("Gnomon's test layer") : CL_INVALID_VALUE;
}

[[gnu::visibility("default")]] cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch* target_dispatch,
                                                  cl_uint* num_entries_ret,
                                                  const cl_icd_dispatch** layer_dispatch_ret) {
    using namespace gnomon::layer;
    constexpr cl_uint entries = sizeof(cl_icd_dispatch) / sizeof(void*);
    std::memcpy(&driver_table, target_dispatch, std::min(entries, num_entries) * sizeof(void*));
    layer_table = driver_table;
    // The feature that is added last sees each call first.
    for (auto add : {add_clock, add_external_memory, add_gl_sharing, add_acquisitions, add_watchdog, add_small_device,
                     add_weak_gpu, add_source_dump, add_faults}) {
        add(layer_table);
    }
    *num_entries_ret = entries;
    *layer_dispatch_ret = &layer_table;
    return CL_SUCCESS;
}

/// Newer loaders skip a layer that lacks this.
[[gnu::visibility("default")]] cl_int clInitLayerWithProperties(cl_uint num_entries,
                                                                const cl_icd_dispatch* target_dispatch,
                                                                cl_uint* num_entries_ret,
                                                                const cl_icd_dispatch** layer_dispatch_ret,
                                                                const cl_properties* /*properties*/) {
    return clInitLayer(num_entries, target_dispatch, num_entries_ret, layer_dispatch_ret);
}
}
