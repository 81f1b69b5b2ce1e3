#include "engine/render/film/open_image_denoise.h"

#if GNOMON_HAS_OIDN
#include <OpenImageDenoise/oidn.hpp>
#endif

#include "engine/support/error.h"

namespace gnomon {

bool has_open_image_denoise() {
    return GNOMON_HAS_OIDN != 0;
}

#if GNOMON_HAS_OIDN

void open_image_denoise(Size size, std::span<vec3> light, std::span<const vec3> albedo, std::span<const vec3> normal) {
    oidn::DeviceRef device = oidn::newDevice(oidn::DeviceType::CPU);
    const auto check = [&] {
        const char* message = nullptr;
        if (device.getError(message) != oidn::Error::None)
            fail("Open Image Denoise failed: {}", message != nullptr ? message : "it gave no cause");
    };
    check();
    device.commit();
    oidn::FilterRef filter = device.newFilter("RT");
    check();
    const auto set = [&](const char* name, const vec3* image) {
        filter.setImage(name, const_cast<vec3*>(image), oidn::Format::Float3, size.width, size.height);
    };
    set("color", light.data());
    set("albedo", albedo.data());
    set("normal", normal.data());
    set("output", light.data());
    filter.set("hdr", true);
    filter.commit();
    filter.execute();
    check();
}

#else

void open_image_denoise(Size /*size*/, std::span<vec3> /*light*/, std::span<const vec3> /*albedo*/,
                        std::span<const vec3> /*normal*/) {
    fail("this Gnomon was built without Open Image Denoise");
}

#endif

}  // namespace gnomon
