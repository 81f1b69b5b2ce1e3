// Runs every kernel, in each of its variants, on a little work. The test beside it runs this under Oclgrind.
#include <fmt/format.h>

#include "engine/compute/sort.h"
#include "engine/render/inspect/probe.h"
#include "engine/render/session/ray_stream.h"
#include "engine/render/study/sun_path.h"
#include "engine/render/study/sun_study.h"
#include "engine/render/tuning/frame_timer.h"
#include "tests/render/beams.h"
#include "tests/render/paths.h"
#include "tests/support/instances.h"

// Oclgrind reuses a released buffer's record of what was written for the next one, and then reports false
// positives.
extern "C" cl_int clReleaseMemObject(cl_mem /*memory*/) {
    return CL_SUCCESS;
}

namespace gnomon::test {
namespace {

constexpr Size size{7, 5};

void resolve_to_image(Rig& rig, const Settings& settings) {
    const cl_image_format format{CL_RGBA, CL_UNORM_INT8};
    const cl_image_desc shape{
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = size.width, .image_height = size.height};
    cl_int code = CL_SUCCESS;
    const Owned<cl_mem> image(clCreateImage(rig.context.handle(), CL_MEM_WRITE_ONLY, &format, &shape, nullptr, &code));
    check(code, "make an image");
    Film film;
    film.reset(rig.context, size, {0, size.height});
    rig.renderer.device().launcher().run([&] {
        rig.renderer.add_sample(settings, film, film.rows, {});
        rig.renderer.resolve(settings, film, 1, {image.get(), true});
    });
}

void run_frame(Rig& rig) {
    Settings settings = mixed_settings();
    settings.launch.every_kernel.group = Size{3, 2};
    settings.lighting.ground = Ground{-1};
    for (const LightKind kind : {LightKind::spot, LightKind::sphere, LightKind::rectangle}) {
        settings.lighting.lights.push_back(default_light(kind, rig.renderer.device().bounds(), {0, 1, 0}));
    }
    for (const ViewInfo& view : all_views()) {
        if (is_users(view.view)) continue;
        if (view.view == View::irradiation) continue;  // the kernels of sun-hours, with many more samples
        settings.view = view.view;
        // Only the shaded view accumulates a second sample, since all views accumulate alike.
        settings.samples = view.view == View::shaded ? 2 : 1;
        render_still(rig.renderer, settings, view.view == View::shaded ? size : Size{4, 3}, StillForm::for_eye);
    }
    settings.view = View::shaded;
    resolve_to_image(rig, settings);
    Settings drawing = settings;
    drawing.transparent = true;
    drawing.samples = 1;
    drawing.camera.section = {dvec3(0), {0, 1, 1}};
    render_still(rig.renderer, drawing, {3, 2}, StillForm::for_eye);
    settings.lighting.lights.resize(1);
    settings.launch.every_kernel.stack = Stack::local_memory;
    rig.render(settings, size);
}

void run_users_kernel(Rig& rig) {
    Settings settings = mixed_settings();
    settings.launch.every_kernel.group = Size{3, 2};
    settings.view = View::kernel;
    settings.kernel.source = parse_user_kernel(
        {"kernel void own(global float4* image, uint2 size) { const uint x = get_global_id(0), y = get_global_id(1); "
         "if (x < size.x && y < size.y) image[y * size.x + x] = WATCH(1 / (x - 1.0f)); }\n",
         {"own.cl"}});
    FrameTimer timer(rig.renderer, settings);
    timer.draw_reference(settings.launch, size, {0, size.height});
    timer.check_reference();
    settings.compare = View::watch;
    settings.transparent = true;
    render_still(rig.renderer, settings, size, StillForm::for_eye);
    Compute& compute = rig.renderer.device().compute();
    const Buffer<uint32_t> ticks(rig.context, 1, "the clock's reading");
    compute.launcher.run([&] {
        compute.launcher.launch(compute.kernels.get({"read_clock.cl", "read_clock"}), {{1, 1}, {1, 1}}, ticks);
    });
}

void run_exhaustive(Rig& rig) {
    Settings settings = mixed_settings();
    settings.launch.traversal = Traversal::exhaustive;
    settings.launch.every_kernel.group = Size{3, 2};
    settings.samples = 1;
    rig.render(settings, {4, 3});
    Scene spheres = sphere_cloud(5, 1);  // an odd number of layers
    rig.renderer.set_scene(spheres);
    rig.trace(random_rays(11, 1, 2), RayQuery::nearest, settings.launch);
}

void run_paths(Rig& rig) {
    Scene scene = mixed_scene();
    scene.materials[0].emission = vec3(0.1F);
    scene.materials[2].alpha_mode = AlphaMode::blend;
    // A simulator would take minutes over the albedo table, so it only gets a corner of that, and a scene that needs
    // none.
    for (Material& material : scene.materials) material.specular = material.metallic = 0;
    rig.renderer.set_scene(scene);
    Settings settings = mixed_path_settings(2);
    settings.launch.every_kernel.group = Size{3, 2};
    settings.camera.aperture = 0.1;
    settings.lighting.environment = spot_map({4, 2}, {1, 0}, 5);
    settings.look.denoise = true;
    Film film;
    film.reset(rig.context, size, {0, size.height}, {.aovs = true});
    const Buffer<uint8_t> picture(rig.context, 4 * size.area(), "a picture");
    for (uint32_t frame = 0; frame < 2; ++frame, rig.renderer.denoiser().advance_history()) {
        rig.renderer.device().launcher().run([&] {
            rig.renderer.add_sample(settings, film, film.rows, {frame, false, frame});
            rig.renderer.resolve(settings, film, 1, {picture.handle()});
        });
    }
    scene.materials[2].alpha_mode = AlphaMode::mask;
    rig.renderer.set_scene(scene);
    settings.transport.bounces = 0;
    settings.look.denoise = false;
    rig.render(settings, {3, 2});
    Compute& compute = rig.renderer.device().compute();
    constexpr Size corner{2, (FIRST_GLASS_LAYER + 1) * ALBEDO_SIDE};
    const Buffer<float> table(rig.context, corner.area(), "a table");
    compute.launcher.run([&] {
        compute.launcher.launch(compute.kernels.get({"tabulate_albedo.cl", "tabulate_albedo"}), {corner, {2, 3}}, 2U,
                                table);
    });
}

void run_glass(Rig& rig) {
    Scene scene = mixed_scene();
    scene.materials[1].transmission = scene.materials[3].transmission = 1;
    scene.materials[0].sheen = vec3(0.5F);
    scene.materials[0].specular_color_map = {.texture = 0, .nearest = true};
    const auto geometry = std::make_shared<Geometry>(*scene.geometry);
    geometry->parts[2].backed_by = 0;
    scene.geometry = geometry;
    scene.materials[2].alpha_mode = AlphaMode::blend;
    rig.renderer.set_scene(scene);
    Settings settings = mixed_settings();
    settings.launch.every_kernel.group = Size{3, 2};
    settings.lighting.environment = spot_map({16, 8}, {1, 1}, 500);
    settings.transport.environment_shadows = EnvironmentShadows::on;
    for (const View view : {View::shaded, View::shadow, View::blocker}) {
        settings.view = view;
        rig.render(settings, size);
    }
}

void run_sensors(Rig& rig) {
    Settings settings = mixed_settings();
    settings.lighting.lights.front().place = SunPlace{};
    settings.study = {.step = 600, .without = {1}};
    settings.view = View::sky;
    rig.render(settings, {2, 1});
    // It faces almost away from the sky, so that few rays are cast.
    run_study(rig.renderer.device(), settings, {{{{0, -0.5, 0}, glm::normalize(vec3(0.3F, -1, 0))}}, {""}});
    sun_path_at(rig.renderer.device(), settings, {0, -0.5, 0}, glm::normalize(dvec3(0.02, -1, 0)));
}

void run_rays(Rig& rig) {
    for (const RayQuery query : {RayQuery::nearest, RayQuery::any_blocker}) rig.trace(random_rays(37, 2, 1), query);
    Rays rays = random_rays(37, 2, 1);
    rays.front() = {{0, 0.1F, 0, 0}, {0, -1, 0, 1}};  // hits a vertex of the floor, and so is looked at again
    const auto fill = [&](const RayStream::Piece& piece) { std::copy(rays.begin(), rays.end(), piece.rays.begin()); };
    RayStream(rig.renderer.device()).trace(rays.size(), RayQuery::nearest, vec3(0), fill, [](const auto&) {});
}

void require_same_hits(Rig& rig, const Rays& rays, TraversalMethod method) {
    if (const size_t errors = traversal_errors(rig, rays, method))
        fmt::print(stderr, "{} rays get other hits by the {} walk\n", errors, name_of(method));
}

/// The traversals in which lanes share their work, and the choice among them.
void run_subgroups(Rig& rig) {
    rig.renderer.set_scene(scene_of({soup(90, 0.5, 1)}));
    const Rays rays = random_rays(150, 1, 1);
    for (const TraversalMethod method : {TraversalMethod::refilling, TraversalMethod::stealing})
        require_same_hits(rig, rays, method);
    std::vector<double> times;
    RenderDevice& device = rig.renderer.device();
    if (differences(device.trace(std::span(rays).first(40), RayQuery::nearest, {}, 2, &times),
                    device.trace(std::span(rays).first(40), RayQuery::nearest, {.traversal = Traversal::exhaustive})) !=
        0)
        fmt::print(stderr, "the traversal that was measured to be fastest gives other hits\n");
}

void run_subgroups_in_instances(Rig& rig) {
    rig.renderer.set_scene(scattered_instances(5, dvec3(0)));
    for (const TraversalMethod method : {TraversalMethod::beam, TraversalMethod::stealing})
        require_same_hits(rig, ray_bundles(3, dvec3(0), 1), method);
}

void run_beams(Rig& rig) {
    Scene scene = scene_of({soup(90, 0.5, 1)});
    add_sphere(scene, {0, 0, 0}, 0.3);
    rig.renderer.set_scene(scene);
    Rays rays = ray_bundles(6, dvec3(0), 1);
    rays.resize(rays.size() - 21);
    require_same_hits(rig, rays, TraversalMethod::beam);

    Settings settings = sunlit({{0, 0, 3}, {0, 0, 0}, {0, 1, 0}, 2}, {1, 1, 1}, View::shaded);
    const std::vector<float> expected = rig.render(settings, size);
    settings.launch.every_kernel.walk = TraversalMethod::beam;
    if (differences(rig.render(settings, size), expected) != 0) fmt::print(stderr, "beams draw another picture\n");
}

void run_lamps(Rig& rig) {
    Settings settings = mixed_settings();
    settings.lighting.lights.resize(2 * max_exact_lamps, settings.lighting.lights.back());
    for (size_t i = 2; i < settings.lighting.lights.size(); ++i)
        settings.lighting.lights[i].position.x += static_cast<double>(i);
    settings.look.denoise = true;
    settings.samples = 1;
    rig.render(settings, {4, 3});
}

/// A kernel with a planted fault, which proves that Oclgrind would report one.
void run_broken_kernel() {
    KernelSources sources;
    sources.set("race.cl", R"(
        #include "kernels/common/launch.h"
        kernel void race(LAUNCH_PARAMETERS, global uint* sum) {
            if (HAS_WORK) sum[0] += ITEM.x;
            COUNT_COMPLETION;
        })");
    const Context context(list_devices().front());
    Compute compute(context, sources);
    const Buffer<uint32_t> sum(context, 1, "a sum");
    compute.launcher.run([&] {
        compute.launcher.launch(compute.kernels.get({"race.cl", "race"}), {{4, 1}, {4, 1}}, sum);
    });
}

void run_builder(Rig& rig) {
    // Enough leaves for rounds of clustering, in groups of an odd size.
    Scene scene = scene_of({soup(300, 0.1, 1), floor_mesh(1, 2)});
    add_sphere(scene, {0, 0, 0}, 0.1);
    DeviceBuilder builder(rig.renderer.device().compute(), 13);
    const auto build = [&](const Scene& each, uint32_t width) {
        const DeviceScene uploaded(rig.renderer.device().compute(), each);
        const PrimitiveRange& all = uploaded.levels().ranges().front();
        DeviceTree tree{{width}};
        builder.add(uploaded.primitives(), all, box_of(each, all), tree);
    };
    build(scene, 4);
    build(mixed_scene(), 8);
}

void run_instances(Rig& rig) {
    Scene scene = bending_scene(2);
    scene.playhead = {0, 0.5};
    scene.materials[0].emission = vec3(1);
    add_sphere(scene, {1, 0, 0}, 0.3);
    scene.objects.back().offset.y = 0.5;
    rig.renderer.set_scene(scene);
    Settings settings = mixed_path_settings(1);
    settings.transport.bounces = 1;
    settings.launch.every_kernel = {Size{3, 2}, Stack::local_memory};
    rig.render(settings, size);
    rig.trace(random_rays(5, 1, 2), RayQuery::nearest, {.traversal = Traversal::exhaustive});
}

void run_sorts(Compute& compute) {
    constexpr uint32_t two_tiles = 2100;
    const ListLauncher lists(compute, 13);
    const Buffer<uint32_t> ones(compute.context, std::vector<uint32_t>(two_tiles, 1), "a scan");
    std::vector<uint64_t> keys(70);
    for (size_t i = 0; i < keys.size(); ++i) keys[i] = i * 7919 % 500;
    KeyedList list{{compute.context, keys, "keys"}, {compute.context, std::vector<uint32_t>(keys.size()), "values"}};
    KeyedList spare;
    spare.reserve(compute.context, keys.size());
    Scanner scanner(lists);
    Sorter sorter(lists);
    compute.launcher.run([&] {
        scanner.scan(ones, two_tiles);
        sorter.radix_sort(list, spare, static_cast<uint32_t>(keys.size()), 9);
    });
}

void run(std::string_view part) {
    if (part == "broken") return run_broken_kernel();
    if (part == "all") {
        for (const char* each : {"builder", "sorts", "paths", "frame", "glass", "exhaustive", "probe", "instances",
                                 "rays", "wide", "sensors", "lamps", "packets", "own"})
            run(each);
        return;
    }
    // A simulator calls itself a GPU, so it has to be told to use the CPU's 8-wide BVH.
    Rig rig(mixed_scene(), {}, part == "wide" || part == "packets" ? DeviceKind::cpu : DeviceKind::gpu);
    if (part == "builder") run_builder(rig);
    if (part == "instances") run_instances(rig);
    if (part == "beams" || part == "packets") run_beams(rig);
    if (part == "subgroups") run_subgroups(rig);
    if (part == "instanced_subgroups") run_subgroups_in_instances(rig);
    if (part == "lamps") run_lamps(rig);
    if (part == "sensors") run_sensors(rig);
    if (part == "sorts") run_sorts(rig.renderer.device().compute());
    if (part == "paths") run_paths(rig);
    if (part == "glass") run_glass(rig);
    if (part == "frame") run_frame(rig);
    if (part == "own") run_users_kernel(rig);
    if (part == "exhaustive") run_exhaustive(rig);
    if (part == "probe") probe_pixel(rig.renderer, mixed_settings(), size, {3, 3});
    if (part == "rays" || part == "wide") run_rays(rig);
    for (const KernelTime& time : rig.renderer.device().launcher().times()) {
        fmt::print("{} ran on {}\n", time.name, rig.context.device().name);
    }
}

}  // namespace
}  // namespace gnomon::test

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    gnomon::test::run(argv[1]);
}
