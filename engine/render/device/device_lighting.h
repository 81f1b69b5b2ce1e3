#pragma once

#include "engine/compute/kernel_library.h"
#include "engine/render/device/device_map.h"
#include "engine/render/settings.h"
#include "kernels/common/frame_types.h"

namespace gnomon {

/// The lights and the environment map of some settings, on a device.
class DeviceLighting {
public:
    /// Uploads whatever has changed. After the settings' lights come the panorama's suns, and then the suns of that
    /// sample of the `sun-hours` view.
    void follow(const Context& context, const Settings& settings, const dvec3& origin,
                std::optional<uint32_t> sun_sample = {});

    const Buffer<shared::Light>& lights() const { return lights_; }
    /// Those that direct mode traces as lights.
    const std::vector<Light>& panorama_suns() const { return panorama_suns_; }
    const DeviceMap& map() const { return map_; }

    /// For the kernels that read the environment.
    static Defines defines_for(const Settings& settings);

private:
    std::vector<shared::Light> wanted_;
    std::vector<shared::Light> uploaded_;
    Buffer<shared::Light> lights_;
    DeviceMap map_;
    std::vector<Light> panorama_suns_;
};

}  // namespace gnomon
