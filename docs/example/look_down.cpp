// Loads a scene, and says what lies under the middle of it and whether the sun reaches that.
#include <iostream>

#include "engine/formats/load.h"
#include "engine/render/ray_tracer.h"

int main(int argc, char** argv) try {
    using namespace gnomon;
    const Scene scene = argc > 1 ? load_scene(argv[1]) : builtin_scene();
    RayTracer tracer(scene);

    const Bounds bounds = bounds_of(scene);
    const Ray down{bounds.center() + dvec3(0, bounds.diagonal(), 0), {0, -1, 0}};
    const std::optional<RayHit> hit = tracer.nearest_hits({&down, 1}).front();
    if (!hit) {
        std::cout << "nothing\n";
        return 0;
    }

    const dvec3 point = down.origin + hit->t * down.direction;
    const Ray to_sun{point, {1, 1, 0}, 1e-4 * bounds.diagonal()};
    std::cout << scene.objects[part_of(scene, hit->primitive).object].name << " at height " << point.y << ", "
              << (tracer.blocked({&to_sun, 1}).front() ? "in shadow" : "in the sun") << '\n';
} catch (const gnomon::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
