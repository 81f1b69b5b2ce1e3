#pragma once

#include "engine/compute/kernel_library.h"
#include "engine/render/device/device_map.h"
#include "engine/render/device/left_out.h"
#include "engine/render/device/physical_sky.h"
#include "engine/render/settings.h"
#include "kernels/common/frame_types.h"
#include "kernels/lights/light_tree_types.h"

namespace gnomon {

/// The lights and the environment map of some settings, on a device.
class DeviceLighting {
public:
    /// Uploads whatever has changed. For a view that sums over days, the lights are the suns of that sample.
    void follow(const Context& context, const Settings& settings, const dvec3& origin, View view = View::shaded,
                uint32_t sample = 0);

    /// Gives the frame of that view its lights. `frame_for` has made it.
    void light(shared::Frame& frame, const Settings& settings, View view) const;
    /// Gives it those of the shaded view in direct mode.
    void light_directly(shared::Frame& frame, const Settings& settings) const;

    /// For LIGHT_PARAMETERS.
    auto arguments() const { return std::tie(day_.empty() ? lights_ : day_suns_, lamp_tree_); }
    const LeftOut& left_out() const { return left_out_; }
    bool has_lamps() const { return has_lamps_; }
    /// Those that direct mode traces as lights.
    const std::vector<Light>& panorama_suns() const { return panorama_suns_; }
    const DeviceMap& map() const { return map_; }

    /// For the kernels that read the environment.
    static Defines defines_for(const Settings& settings);

private:
    /// All that the lights on the device follow from.
    struct Source {
        std::vector<Light> lights;
        std::vector<Light> panorama_suns;
        dvec3 zenith{0};
        dvec3 origin{0};
    };

    void follow_map(const Context& context, const Lighting& lighting);
    void list_suns_only(shared::Frame& frame, const Settings& settings, uint32_t of_panorama) const;
    void upload(const Context& context, const Source& source);

    std::optional<Source> uploaded_;
    /// The settings' lights, the panorama's suns, and the settings' suns again.
    Buffer<shared::Light> lights_;
    std::vector<uint32_t> suns_;      ///< where those lie that are there again
    std::vector<shared::Light> day_;  ///< the suns that take the place of all those, if there are any
    Buffer<shared::Light> day_suns_;
    LeftOut left_out_;
    Buffer<shared::LightNode> lamp_tree_;
    bool has_lamps_ = false;  ///< that give any light
    DeviceMap map_;
    std::optional<PhysicalSky> sky_;  ///< that the map shows, unless it is a panorama
    std::vector<Light> panorama_suns_;
};

}  // namespace gnomon
