#pragma once

#include <memory>
#include <span>

#include "tests/layer/layer.h"

// The rules that GL sharing and external memory have in common: who may touch the memory, and when.
namespace gnomon::layer {

/// The real owner of memory that the program sees as a `cl_mem`.
class Owner {
public:
    virtual ~Owner() = default;

    // Each method returns CL_SUCCESS, or what `breach` returned.
    /// Whether the owner's GL or Vulkan object still exists, as it must until the program releases the `cl_mem`.
    virtual cl_int check_alive() const { return CL_SUCCESS; }
    virtual cl_int on_acquire(cl_command_queue queue, cl_mem memory) = 0;
    /// Called when the program has waited for the release. Only now does the owner see what was written.
    virtual cl_int on_wait(cl_command_queue queue, cl_mem memory) = 0;
};

void offer(cl_mem memory, std::unique_ptr<Owner> owner);

cl_int acquire(cl_command_queue queue, cl_uint count, const cl_mem* objects, cl_uint waits, const cl_event* wait_list,
               cl_event* event);
cl_int release(cl_command_queue queue, cl_uint count, const cl_mem* objects, cl_uint waits, const cl_event* wait_list,
               cl_event* event);

bool has_acquisitions(cl_context context);

/// Corrupts the first pixel, if CORRUPT is set.
void corrupt_if_asked(std::span<unsigned char> picture);

}  // namespace gnomon::layer
