#pragma once

#include <functional>
#include <memory>
#include <string>

#include "engine/compute/device.h"

namespace gnomon {

class LocalBackend;

/// Loads the drivers and opens a device on another thread, while the program reads its scene. On a GPU that takes
/// longer than reading most scenes does. While this object lives, the first plain `Context` on that device takes over
/// what was opened. A failure here is dropped, since `list_devices` or that `Context` meets it again.
///
/// A process has at most one at a time.
class DevicePreload {
public:
    /// `selector` is that of `choose_device`. If `should_open` refuses the device, only the drivers are loaded.
    DevicePreload(std::string selector, std::function<bool(const Device&)> should_open);
    /// Waits for the thread, and closes the device unless it was taken over.
    ~DevicePreload();
    DevicePreload(const DevicePreload&) = delete;
    DevicePreload& operator=(const DevicePreload&) = delete;

    /// Waits until the thread is done, if there is one.
    static void wait();
    /// Waits too, and hands over the backend. Returns null unless it is of that device.
    static std::shared_ptr<LocalBackend> take(const Device& device);
};

}  // namespace gnomon
