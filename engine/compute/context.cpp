#include "engine/compute/context.h"

#include "engine/compute/device_preload.h"
#include "engine/compute/local_backend.h"
#include "engine/compute/remote_backend.h"

namespace gnomon {

Context::Context(Device device, std::span<const cl_context_properties> properties) : device_(std::move(device)) {
    open_here(properties);
}

Context::Context(Device device, const Isolation& isolation)
    : device_(std::move(device)), backend_(open_remote_backend(device_, isolation)) {
    if (backend_) {
        DevicePreload::take(device_);  // closes it, since the worker has opened its own
    } else {
        open_here({});
    }
}

Context::~Context() {
    backend_->close();
}

void Context::open_here(std::span<const cl_context_properties> properties) {
    std::shared_ptr<LocalBackend> local = properties.empty() ? DevicePreload::take(device_) : nullptr;
    if (!local) local = std::make_shared<LocalBackend>(device_, properties);
    backend_ = local;
    context_ = local->context();
    queue_ = local->queue();
}

}  // namespace gnomon
