#include "engine/render/session/benchmark.h"

#include <numbers>
#include <random>

#include "engine/render/profile/profiler.h"
#include "engine/render/session/still.h"
#include "engine/scene/sun.h"
#include "engine/support/stopwatch.h"

namespace gnomon {
namespace {

using Rays = std::vector<shared::RayRecord>;

class Offscreen : public Display {
public:
    Offscreen(const Context& context, Size size) : bytes_(context, 4 * size.area(), "the picture") {}
    void draw(Size /*picture*/, const Drawing& drawing) override { drawing.enqueue({bytes_.handle()}); }

private:
    Buffer<uint8_t> bytes_;
};

/// The picture's pixels in tiles of 8x8, which is how a frame's work-groups take them.
std::vector<glm::uvec2> pixels_in_tiles(Size size) {
    constexpr uint32_t side = 8;
    std::vector<glm::uvec2> pixels;
    for (uint32_t top = 0; top < size.height; top += side) {
        for (uint32_t left = 0; left < size.width; left += side) {
            for (uint32_t i = 0; i < side * side; ++i) {
                const glm::uvec2 pixel(left + i % side, top + i / side);
                if (pixel.x < size.width && pixel.y < size.height) pixels.push_back(pixel);
            }
        }
    }
    return pixels;
}

/// Adding this to a unit normal gives a cosine-weighted direction.
dvec3 sample_uniform_sphere(std::mt19937& random) {
    std::uniform_real_distribution<double> between(-1, 1);
    const double z = between(random);
    const double angle = std::numbers::pi * between(random);
    return {std::sqrt(1 - z * z) * dvec2(std::cos(angle), std::sin(angle)), z};
}

shared::RayRecord ray_to(const Light& light, const dvec3& start, const dvec3& zenith, const dvec3& origin) {
    if (light.kind == LightKind::sun) return {vec4(start, 0), vec4(direction_of(light, zenith), HUGE_VALF)};
    return {vec4(start, 0), vec4(light.position - origin - start, 1)};
}

/// `changes_at` is given the fraction of the frames that are done. At 0 it must return the scene's original state.
FrameReport time_changing(Renderer& renderer, const Settings& settings, Size size, uint32_t repeats,
                          const std::function<SceneChanges(double)>& changes_at) {
    Offscreen display(renderer.device().compute().context, size);
    LivePicture picture(renderer);
    picture.full_frame(settings, size, display);  // a warm-up, as a kernel's first launches are cut small
    renderer.device().choose_traversals([&] { picture.full_frame(settings, size, display); });
    std::vector<double> whole;
    std::map<std::string, std::vector<double>> parts;
    for (uint32_t repeat = 0; repeat < repeats; ++repeat) {
        renderer.device().change_scene(changes_at((repeat + 1.0) / repeats));
        picture.full_frame(settings, size, display);
        whole.push_back(picture.report().frame_ms);
        for (const PassTime& pass : picture.report().passes) parts[pass.name].push_back(pass.ms);
    }
    renderer.device().change_scene(changes_at(0));
    renderer.device().take_change_ms();
    FrameReport report = picture.report();
    report.frame_ms = median(whole);
    for (PassTime& pass : report.passes) pass.ms = median(parts[pass.name]);
    return report;
}

}  // namespace

double warm_build_ms(RenderDevice& render_device) {
    if (render_device.trees().built_by() == Builder::host) return render_device.trees().build_ms();
    render_device.rebuild_tree();
    std::vector<double> times(5);
    for (double& ms : times) {
        render_device.rebuild_tree();
        ms = render_device.trees().build_ms();
    }
    return median(times);
}

double mrays_per_s(size_t rays, const std::vector<double>& ms) {
    return median(ms) > 0 ? static_cast<double>(rays) / median(ms) / 1e3 : 0;
}

std::vector<RaySpeed> time_rays(Renderer& renderer, const Settings& settings, Size size, uint32_t repeats) {
    RenderDevice& render_device = renderer.device();
    const dvec3& origin = render_device.scene().geometry->origin;
    const auto values_of = [&](View view) {
        const Settings plain{.camera = settings.camera, .view = view, .samples = 1, .launch = settings.launch};
        return render_still(renderer, plain, size, StillForm::linear).values;
    };
    const std::vector<float> depths = values_of(View::depth);
    const std::vector<float> normals = values_of(View::geometric_normal);

    const std::vector<Light>& lights = settings.lighting.lights;
    std::mt19937 random(1);
    Rays primary;
    Rays shadow;
    Rays diffuse;
    for (const glm::uvec2& pixel : pixels_in_tiles(size)) {
        const size_t index = size_t{pixel.y} * size.width + pixel.x;
        const Sightline line = sightline_through(settings.camera, size, dvec2(pixel) + 0.5);
        const dvec3 eye = line.origin - origin;
        primary.push_back({vec4(eye, line.start), vec4(line.direction, line.end)});
        if (!std::isfinite(depths[index])) continue;
        const dvec3 normal(normals[3 * index], normals[3 * index + 1], normals[3 * index + 2]);
        const dvec3 start =
            eye + double{depths[index]} * line.direction + 1e-5 * render_device.bounds().diagonal() * normal;
        if (!lights.empty()) shadow.push_back(ray_to(lights.front(), start, settings.lighting.zenith, origin));
        diffuse.push_back({vec4(start, 0), vec4(normal + sample_uniform_sphere(random), HUGE_VALF)});
    }

    const auto timed = [&](std::string_view kind, const Rays& rays, RayQuery query) {
        std::vector<double> times;
        render_device.trace(rays, query, settings.launch, repeats, &times);
        return RaySpeed{kind, rays.size(), mrays_per_s(rays.size(), times)};
    };
    return {timed("primary", primary, RayQuery::nearest), timed("shadow", shadow, RayQuery::any_blocker),
            timed("diffuse", diffuse, RayQuery::nearest)};
}

FrameReport time_frames(Renderer& renderer, const Settings& settings, Size size, uint32_t repeats) {
    const Scene& scene = renderer.device().scene();
    return time_changing(renderer, settings, size, repeats, [&, start = scene.playhead](double fraction) {
        if (!start || fraction == 0) return SceneChanges{.playhead = start};
        return SceneChanges{.playhead = Playhead{start->clip, fraction * scene.geometry->clips[start->clip].seconds}};
    });
}

std::vector<ProfiledPass> profile_frame(Renderer& renderer, const Settings& settings, Size size) {
    Offscreen display(renderer.device().compute().context, size);
    LivePicture picture(renderer);
    const auto draw = [&] { picture.full_frame(settings, size, display); };
    draw();
    std::vector<ProfiledPass> profiled;
    for (const PassReport& pass : renderer.passes(settings, size)) {
        LaunchProfile profile = profile_pass(renderer.device(), pass, size, draw);
        if (!profile.groups.empty() || !profile.failure.empty()) profiled.push_back({pass, std::move(profile)});
    }
    return profiled;
}

FrameReport time_drag(Renderer& renderer, const Settings& settings, Size size, uint32_t repeats) {
    const Scene& scene = renderer.device().scene();
    const uint32_t index = scene.geometry->instances.at(scene.geometry->instances.size() / 2).object;
    return time_changing(renderer, settings, size, repeats, [&, start = scene.objects[index]](double fraction) {
        Object object = start;
        object.offset.x += fraction * object.bounds.diagonal();
        return SceneChanges{.objects = {{index, object}}, .playhead = scene.playhead};
    });
}

}  // namespace gnomon
