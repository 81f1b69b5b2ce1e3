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
    /// Uploads whatever has changed. For a view that sums over days, the lights are the sun positions of `sample`.
    void update(const Context& context, const Settings& settings, const dvec3& origin, View view = View::shaded,
                uint32_t sample = 0);

    /// Completes a frame from `frame_for` with the lights of that view.
    void set_lights(shared::Frame& frame, const Settings& settings, View view) const;
    /// Completes a frame with the lights that the shaded view has in direct mode.
    void set_direct_lights(shared::Frame& frame, const Settings& settings) const;

    /// For LIGHT_PARAMETERS.
    auto arguments() const { return std::tie(day_.empty() ? lights_ : day_suns_, lamp_tree_); }
    const LeftOut& left_out() const { return left_out_; }
    bool has_lamps() const { return has_lamps_; }
    /// The suns found in the environment map, which direct mode traces as lights.
    const std::vector<Light>& panorama_suns() const { return panorama_suns_; }
    const DeviceMap& map() const { return map_; }

    /// For the kernels that read the environment.
    static Defines defines_for(const Settings& settings);

private:
    /// Everything that the uploaded lights depend on.
    struct Source {
        std::vector<Light> lights;
        std::vector<Light> panorama_suns;
        dvec3 zenith{0};
        dvec3 origin{0};
    };

    void update_map(const Context& context, const Lighting& lighting);
    void list_suns_only(shared::Frame& frame, const Settings& settings, uint32_t panorama_sun_count) const;
    void upload(const Context& context, const Source& source);

    std::optional<Source> uploaded_;
    /// The settings' lights, then the panorama's suns, and then the settings' suns again, so that all suns are
    /// contiguous.
    Buffer<shared::Light> lights_;
    std::vector<uint32_t> suns_;      ///< the indices of the settings' suns among their lights
    std::vector<shared::Light> day_;  ///< a study's sun positions; if there are any, they replace `lights_`
    Buffer<shared::Light> day_suns_;
    LeftOut left_out_;
    Buffer<shared::LightNode> lamp_tree_;
    bool has_lamps_ = false;  ///< only lamps with some intensity count
    DeviceMap map_;
    std::optional<PhysicalSky> sky_;  ///< set if the map is baked from a sky model
    std::vector<Light> panorama_suns_;
};

}  // namespace gnomon
