// Runs every kernel, in each of its variants, on a little work. The test beside it runs this under Oclgrind.
#include <fmt/core.h>

#include "engine/render/probe.h"
#include "tests/render/rig.h"

namespace gnomon::test {
namespace {

constexpr Size size{7, 5};

void develop_to_image(Rig& rig, const Settings& settings) {
    const cl_image_format format{CL_RGBA, CL_UNORM_INT8};
    const cl_image_desc shape{
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = size.width, .image_height = size.height};
    cl_int code = CL_SUCCESS;
    const Owned<cl_mem> image(clCreateImage(rig.context.handle(), CL_MEM_WRITE_ONLY, &format, &shape, nullptr, &code));
    check(code, "make an image");
    Film film;
    film.reset(rig.context, size, {0, size.height});
    rig.renderer.tracer().launcher().run([&] {
        rig.renderer.add_sample(settings, film, film.rows, {});
        rig.renderer.develop(settings, film, 1, {image.get(), true});
    });
}

void run_frame(Rig& rig) {
    Settings settings = mixed_settings();
    settings.launch.every_kernel.group = Size{3, 2};
    settings.lighting.ground = Ground{-1};
    for (const LightKind kind : {LightKind::spot, LightKind::sphere, LightKind::rectangle}) {
        settings.lighting.lights.push_back(default_light(kind, rig.renderer.tracer().bounds(), {0, 1, 0}));
    }
    for (const ViewInfo& view : all_views()) {
        settings.view = view.view;
        render_still(rig.renderer, settings, size, StillForm::for_eye);
    }
    settings.view = View::shaded;
    develop_to_image(rig, settings);
    settings.lighting.lights.resize(1);
    settings.launch.every_kernel.stack = Stack::local_memory;
    rig.render(settings, size);
}

void run_exhaustive(Rig& rig) {
    Settings settings = mixed_settings();
    settings.launch.traversal = Traversal::exhaustive;
    settings.launch.every_kernel.group = Size{3, 2};
    settings.samples = 1;
    rig.render(settings, {4, 3});
    Scene spheres = sphere_cloud(5, 1);  // an odd number of layers
    rig.renderer.set_scene(spheres);
    rig.trace(random_rays(11, 1, 2), Seek::nearest, settings.launch);
}

void run_rays(Rig& rig) {
    for (const Seek seek : {Seek::nearest, Seek::any_blocker}) rig.trace(random_rays(37, 2, 1), seek);
}

/// Proves that a fault would be seen.
void run_broken_kernel() {
    KernelSources sources;
    sources.set("race.cl", R"(
        #include "kernels/launch.h"
        kernel void race(LAUNCH_PARAMETERS, global uint* sum) {
            if (HAS_WORK) sum[0] += ITEM.x;
            SIGN_RECEIPT;
        })");
    const Context context(list_devices().front());
    Compute compute(context, sources);
    const Buffer<uint32_t> sum(context, 1, "a sum");
    compute.launcher.run([&] {
        compute.launcher.launch(compute.kernels.get({"race.cl", "race"}), {{4, 1}, {4, 1}}, sum);
    });
}

void run_builder(Rig& rig) {
    // Enough leaves for the radix sort and for rounds of clustering, in groups of an odd size.
    Scene scene = scene_of({soup(BITONIC_KEYS + 40, 0.1, 1), floor_mesh(1, 2)});
    add_sphere(scene, {0, 0, 0}, 0.1);
    DeviceTree tree;
    DeviceBuilder builder(rig.renderer.tracer().compute(), 13);
    builder.build(DeviceScene(rig.context, scene).primitives(scene), 4, tree);
    scene = mixed_scene();
    builder.build(DeviceScene(rig.context, scene).primitives(scene), 8, tree);
}

void run(std::string_view part) {
    if (part == "broken") return run_broken_kernel();
    // A simulator calls itself a GPU, so it needs telling to take the CPU's wide tree.
    Rig rig(mixed_scene(), {}, part == "wide" ? DeviceKind::cpu : DeviceKind::gpu);
    if (part == "builder") run_builder(rig);
    if (part == "frame") run_frame(rig);
    if (part == "exhaustive") run_exhaustive(rig);
    if (part == "probe") probe_pixel(rig.renderer, mixed_settings(), size, {3, 3});
    if (part == "rays" || part == "wide") run_rays(rig);
    for (const KernelTime& time : rig.renderer.tracer().launcher().times()) {
        fmt::print("{} ran on {}\n", time.name, rig.context.device().name);
    }
}

}  // namespace
}  // namespace gnomon::test

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    gnomon::test::run(argv[1]);
}
