#include "engine/compute/device_preload.h"

#include <future>
#include <mutex>

#include "engine/compute/device_choice.h"
#include "engine/compute/drivers.h"
#include "engine/compute/local_backend.h"
#include "engine/platform/process.h"

namespace gnomon {
namespace {

std::mutex preload_mutex;
std::future<std::shared_ptr<LocalBackend>> preloaded;

}  // namespace

DevicePreload::DevicePreload(std::string selector, std::function<bool(const Device&)> should_open) {
    prepare_drivers();  // it sets environment variables, which is not safe once other threads run
    const auto open = [selector = std::move(selector),
                       should_open = std::move(should_open)]() -> std::shared_ptr<LocalBackend> {
        const std::lock_guard no_fork(platform::fork_mutex());
        try {
            const Device device = choose_device(list_devices(), selector);
            return should_open(device) ? std::make_shared<LocalBackend>(device) : nullptr;
        } catch (const Error&) {
            return nullptr;
        }
    };
    const std::lock_guard lock(preload_mutex);
    preloaded = std::async(std::launch::async, open);
}

DevicePreload::~DevicePreload() {
    const std::lock_guard lock(preload_mutex);
    preloaded = {};
}

void DevicePreload::wait() {
    const std::lock_guard lock(preload_mutex);
    if (preloaded.valid()) preloaded.wait();
}

std::shared_ptr<LocalBackend> DevicePreload::take(const Device& device) {
    const std::lock_guard lock(preload_mutex);
    const std::shared_ptr<LocalBackend> backend = preloaded.valid() ? preloaded.get() : nullptr;
    return backend && backend->device().id == device.id ? backend : nullptr;
}

}  // namespace gnomon
