#include "engine/render/integrators/kernel_integrator.h"

#include <algorithm>
#include <bit>

#include "engine/render/film/regions.h"

namespace gnomon {
namespace {

constexpr uint32_t log_capacity = 4097;

Size picture_of(const shared::Frame& frame) {
    return {frame.picture.x, frame.picture.y};
}

uint32_t slider_bits(const Slider& slider, const KernelSettings& settings) {
    const double value = slider.value_among(settings.values);
    return slider.is_integer ? static_cast<uint32_t>(static_cast<int64_t>(value))
                             : std::bit_cast<uint32_t>(static_cast<float>(value));
}

std::vector<AnyArgument> arguments_of(const UserProgram& program, const KernelSettings& settings,
                                      const shared::Frame& frame, const Buffer<vec4>& image) {
    const Signature& signature = program.kernel->signature;
    std::vector<AnyArgument> values;
    auto slider = signature.sliders.begin();
    for (const KernelArgument& argument : signature.arguments) {
        switch (argument.kind) {
            case ArgumentKind::image: values.emplace_back(image.handle()); break;
            case ArgumentKind::size: values.emplace_back(picture_of(frame)); break;
            case ArgumentKind::sample: values.emplace_back(frame.sample); break;
            case ArgumentKind::local_array:
                values.emplace_back(LocalArray{program.element_bytes[values.size()]});
                break;
            case ArgumentKind::slider: values.emplace_back(slider_bits(*slider++, settings)); break;
            case ArgumentKind::scene: values.emplace_back(0U); break;
        }
    }
    return values;
}

shared::WatchQuery query_for_map(const Settings& settings, const shared::Frame& frame) {
    return {frame.picture, glm::uvec2(NOT_ASKED), 0, shown_watch(settings).value_or(NOT_ASKED),
            settings.kernel.component.value_or(NOT_ASKED)};
}

}  // namespace

const std::shared_ptr<const UserKernel>& kernel_for(const Settings& settings, View view) {
    const KernelSettings& kernel = settings.kernel;
    if (!kernel.source) fail("the view {} needs a kernel of your own; add --kernel FILE.cl", info_of(view).name);
    return view == View::earlier_kernel && kernel.earlier_source ? kernel.earlier_source : kernel.source;
}

Steps KernelIntegrator::steps(const Settings& settings, const shared::Frame& frame, const Film& film, Rows rows) {
    const auto view = static_cast<View>(frame.view);
    const Size picture = picture_of(frame);
    UserProgram& program = programs_.get(kernel_for(settings, view), view, view == View::watch);
    // A film may hold only some rows of the picture, and its first and last rows then take all the others along.
    const bool starts = rows.first == film.rows.first;
    const bool ends = rows.end() == film.rows.end();
    const uint32_t top = starts ? 0 : rows.first;
    const Tile band{0, top, {picture.width, (ends ? picture.height : rows.end()) - top}};

    Steps steps;
    steps.first.push_back(
        prepare(program, settings, frame).with([=, this, &program, &settings, &film](const Step& step) {
            if (starts) poison(film.user_images[view], picture, program.is_watched);
            launch(step, program, settings, frame, band, film.user_images[view], query_for_map(settings, frame));
        }));
    for (const Region& region : Regions(settings, picture, film.rows)) {
        if (ends && region.view == view) steps.first.push_back(add_picture(settings, frame, film, region.pixels));
    }
    return steps;
}

KernelRun KernelIntegrator::run(const Settings& settings, const shared::Frame& frame, const KernelQuery& query) {
    UserProgram& program = programs_.get(kernel_for(settings, View::kernel), query.pinned ? View::watch : View::kernel,
                                         query.pinned.has_value());
    const Step step = prepare(program, settings, frame);
    const Size group = step.work.group;
    log_.reserve(device_.compute().context, query.pinned ? log_capacity : 1, "the probe's log");
    const shared::WatchQuery watch{frame.picture, query.pinned.value_or(glm::uvec2(NOT_ASKED)), log_capacity,
                                   NOT_ASKED};
    device_.launcher().run([&] {
        reserve_exactly(queried_.image, picture_of(frame));
        if (!query.keeps_image) poison(queried_, picture_of(frame), false);
        log_.fill(0);
        for (const Tile& pixels : query.pixels) {
            const glm::uvec2 before(pixels.x % group.width, pixels.y % group.height);
            const Tile whole{pixels.x - before.x,
                             pixels.y - before.y,
                             {pixels.size.width + before.x, pixels.size.height + before.y}};
            launch(step, program, settings, frame, whole, queried_, watch);
        }
    });
    KernelRun result{group, &queried_.image, {}, log_.read(1).front().count};
    result.records.resize(std::min(result.calls, log_capacity - 1));
    log_.read(result.records, 1);
    return result;
}

Step KernelIntegrator::prepare(UserProgram& program, const Settings& settings, const shared::Frame& frame) {
    Defines defines;
    if (program.kernel->source.includes_scene)
        defines = DeviceLighting::defines_for(settings).with("PICKS_LAMPS", frame.picked_lamps > 0);
    LaunchSettings launch = settings.launch;
    if (program.is_watched) {
        // What a kernel computes may depend on its work-group, so the watched variant takes the plain one's.
        const Step plain = prepare(programs_.get(program.kernel, View::kernel, false), settings, frame);
        launch.kernels[std::string(program.pass.name())] = {plain.work.group, plain.stack, plain.method, plain.macros};
    }
    return programs_.prepare(program, launch, picture_of(frame), defines);
}

// A buffer with room to spare would let a write past the picture go unnoticed.
void KernelIntegrator::reserve_exactly(Buffer<vec4>& buffer, Size picture) {
    if (buffer.size() != picture.area()) buffer = {};
    buffer.reserve(device_.compute().context, picture.area(), "image");
}

void KernelIntegrator::poison(UserImages& images, Size picture, bool has_map) {
    for (Buffer<vec4>* buffer : {&images.image, &images.map}) {
        if (buffer == &images.map && !has_map) continue;
        reserve_exactly(*buffer, picture);
        buffer->fill(0xff);
    }
}

void KernelIntegrator::launch(Step step, const UserProgram& program, const Settings& settings,
                              const shared::Frame& frame, const Tile& pixels, const UserImages& images,
                              const shared::WatchQuery& query) {
    const Size group = step.work.group;
    const auto groups_in = [&](uint32_t x, uint32_t y) {
        return glm::uvec2(divide_round_up(x, group.width), divide_round_up(y, group.height));
    };
    const glm::uvec2 first = groups_in(pixels.x, pixels.y);
    const glm::uvec2 count = groups_in(pixels.x + pixels.size.width, pixels.y + pixels.size.height) - first;
    const glm::uvec2 last = groups_in(frame.picture.x, frame.picture.y) - 1U;
    step.work.items = {count.x * group.width, count.y * group.height};
    // See kernels/user/work_item.h.
    step.work.global_offset = glm::uvec3(first.x * group.width, first.y * group.height, last.y << 16U | last.x);
    // A slider may make the kernel any number of times slower.
    if (std::find(paced_values_.begin(), paced_values_.end(), settings.kernel.values) == paced_values_.end()) {
        paced_values_ = {settings.kernel.values, paced_values_.front()};
        step.kernel->pace.forget_speed();
    }

    const uint32_t length = step.work.image_length = static_cast<uint32_t>(images.image.size());
    const std::vector<AnyArgument> own = arguments_of(program, settings.kernel, frame, images.image);
    const auto with_log = [&](const auto&... before) {
        if (program.is_watched) return device_.launch(step, before..., query, log_, images.map, length, own);
        device_.launch(step, before..., length, own);
    };
    if (program.pass.kind == PassKind::plain) return with_log();
    with_log(frame, lighting_.arguments(), lighting_.map().texels, static_cast<float>(device_.bounds().diagonal()));
}

Step KernelIntegrator::add_picture(const Settings& settings, shared::Frame frame, const Film& film,
                                   const Tile& pixels) {
    frame.corner = {pixels.x, pixels.y};
    frame.film_width = film.picture.width;
    frame.film_start = (pixels.y - film.rows.first) * film.picture.width + pixels.x;
    return device_.prepare(pass::add_picture, settings.launch, pixels.size)
        .with([this, frame, &film](const Step& step) {
            const UserImages& images = film.user_images[static_cast<View>(frame.view)];
            const bool is_map = frame.view == VIEW_WATCH;
            device_.launch(step, frame, is_map ? images.map : images.image, uint32_t{is_map}, film.pixels,
                           uint32_t{film.has.alpha}, film.alpha);
        });
}

}  // namespace gnomon
