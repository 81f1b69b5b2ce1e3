#pragma once

#include "engine/compute/context.h"
#include "engine/support/size.h"

namespace gnomon::test {

/// A kernel with nothing between the test and the driver, so that a test can make the mistakes that the engine cannot.
class RawKernel {
public:
    RawKernel(const Context& context, const char* source, const char* name);

    template <class Value>
    void set(cl_uint index, const Value& value) {
        check(clSetKernelArg(handle(), index, sizeof(Value), &value), "set an argument");
    }
    cl_int launch(Size global, Size group, cl_event* event = nullptr) const;
    cl_kernel handle() const { return kernel_.get(); }

private:
    cl_command_queue queue_;
    Owned<cl_kernel> kernel_;
};

/// The PoCL device, whatever else the machine has, since the layer and software GL are made to work with it.
Device pocl_device();

}  // namespace gnomon::test
