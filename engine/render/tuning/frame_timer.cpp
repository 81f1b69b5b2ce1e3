#include "engine/render/tuning/frame_timer.h"

#include <algorithm>
#include <bit>

namespace gnomon {
namespace {

/// While it lives, the device uses the entrant's version of the kernels, and launches only `only` if that is not empty.
class EntrantScope {
public:
    EntrantScope(RenderDevice& device, const Entrant& entrant, std::string_view only = {})
        : device_(device), version_(entrant.version) {
        if (version_ != nullptr) device_.compute().kernels.swap_version(*version_);
        device_.launch_only(only);
    }
    ~EntrantScope() {
        device_.launch_only({});
        if (version_ != nullptr) device_.compute().kernels.swap_version(*version_);
    }
    EntrantScope(const EntrantScope&) = delete;
    EntrantScope& operator=(const EntrantScope&) = delete;

private:
    RenderDevice& device_;
    KernelLibrary::Version* version_;
};

}  // namespace

double total_of(const KernelTimes& times) {
    double total = 0;
    for (const auto& [kernel, ms] : times) total += ms;
    return total;
}

FrameTimer::FrameTimer(Renderer& renderer, const Settings& settings)
    : renderer_(renderer),
      is_users_(shows_user_kernel(settings)),
      kernel_(settings.kernel),
      settings_{.camera = settings.camera,
                .lighting = settings.lighting,
                .transport = settings.transport,
                .view = is_users_ ? View::kernel : View::shaded,
                .look = settings.look} {}

const Settings& FrameTimer::settings_with(const Entrant& entrant) {
    settings_.launch = entrant.launch;
    settings_.kernel = entrant.kernel != nullptr ? *entrant.kernel : kernel_;
    return settings_;
}

std::vector<PassReport> FrameTimer::passes(const Entrant& entrant, Size picture) {
    const EntrantScope scope(device(), entrant);
    return renderer_.passes(settings_with(entrant), picture);
}

void FrameTimer::start_compiling(const Entrant& entrant) {
    const EntrantScope scope(device(), entrant);
    renderer_.start_compiling(settings_with(entrant));
}

uint32_t FrameTimer::row_step(const Entrant& entrant) {
    const EntrantScope scope(device(), entrant);
    return renderer_.row_step(settings_with(entrant));
}

uint64_t FrameTimer::max_pixels() {
    const Device& hardware = device().compute().context.device();
    const uint64_t bytes = std::min({uint64_t{1} << 30U, hardware.max_allocation, hardware.global_memory / 16});
    return bytes / (sizeof(vec4) * (layers_for(settings_).aovs ? AOV_COUNT : 1));
}

void FrameTimer::allocate(Shot& shot, Size picture, Rows rows) {
    const Context& context = device().compute().context;
    // A user's kernel would run over the whole picture for each film that holds only a band.
    shot.film.reset(context, picture, is_users_ ? Rows{0, picture.height} : rows, layers_for(settings_));
    shot.shown.reserve(context, shot.film.size().area(), "the picture");
}

bool FrameTimer::runs_alone(std::string_view kernel, const Entrant& entrant, Size band) {
    const Pass* pass = find_pass(kernel);
    if (kernel.empty() || is_users_ || pass == nullptr || !pass->is_per_sample) return !kernel.empty();
    // The path tracer and the exhaustive tracer use their buffers several times in a frame, and so do several tiles.
    const Settings& settings = settings_with(entrant);
    return !traces_paths(settings) && device().traversal_for(settings.launch) == Traversal::bvh &&
           band.area() <= renderer_.max_tile_pixels(settings);
}

void FrameTimer::enqueue(const Entrant& entrant, const Shot& shot, Rows rows, std::string_view only) {
    const Settings& settings = settings_with(entrant);
    const EntrantScope scope(device(), entrant, only);
    const Pass* pass = find_pass(only);
    const bool is_per_sample = pass == nullptr || pass->is_per_sample;
    if (is_per_sample) renderer_.add_sample(settings, shot.film, rows, {});
    if ((is_per_sample && !only.empty()) || !completes_film(shot.film.picture, rows)) return;
    renderer_.denoiser().reset_history();
    renderer_.resolve(settings, shot.film, 1, {shot.shown.handle()});
}

std::vector<KernelTimes> FrameTimer::draw(std::span<const Entrant> entrants, const Shot& shot, Rows rows,
                                          std::string_view only) {
    Launcher& launcher = device().launcher();
    launcher.run([&] {
        launcher.clear_times();
        // A GPU that also draws a window takes a while to switch from GL to OpenCL. This fill absorbs that delay, which
        // would otherwise count as the first kernel's time.
        shot.shown.fill(0);
        for (const Entrant& entrant : entrants) {
            enqueue(entrant, shot, rows, only);
            launcher.next_lap();
        }
    });
    std::vector<KernelTimes> times(entrants.size());
    for (const KernelTime& kernel : launcher.times()) times.at(kernel.lap).emplace(kernel.name, kernel.ms);
    inputs_ = {};
    if (&shot == &shot_) inputs_ = {shot.film.picture, rows.first, rows.count, device().launch_count()};
    return times;
}

std::vector<KernelTimes> FrameTimer::time_each(std::span<const Entrant> entrants, Size picture, Rows rows,
                                               std::string_view only) {
    allocate(shot_, picture, rows);
    if (!runs_alone(only, entrants.front(), {picture.width, rows.count})) return draw(entrants, shot_, rows, {});
    const Pass* pass = find_pass(only);
    const bool has_inputs = pass != nullptr && pass->reads != Resources();
    if (has_inputs && inputs_ != Inputs{picture, rows.first, rows.count, device().launch_count()})
        draw(entrants.first(1), shot_, rows, {});
    return draw(entrants, shot_, rows, only);
}

KernelTimes FrameTimer::draw_poisoned(const Entrant& entrant, Shot& shot, Size picture, Rows rows) {
    allocate(shot, picture, rows);
    renderer_.poison_buffers();
    shot.film.pixels.fill(0xff);
    return draw({&entrant, 1}, shot, rows, {}).front();
}

KernelTimes FrameTimer::draw_reference(const Entrant& entrant, Size picture, Rows rows) {
    return draw_poisoned(entrant, reference_, picture, rows);
}

KernelTimes FrameTimer::draw_to_compare(const Entrant& entrant, Size picture, Rows rows) {
    return draw_poisoned(entrant, shot_, picture, rows);
}

PictureDifference FrameTimer::compare(const Shot& shot, float tolerance) {
    constexpr size_t total_count = 3;
    const ListLauncher lists(device().compute());
    totals_.reserve(lists.context(), total_count, "the pictures' difference");
    device().launcher().run([&] {
        totals_.fill(0);
        lists.per_item(lists.kernel({"compare_pictures.cl", "compare_pictures"}),
                       static_cast<uint32_t>(shot.film.size().area()), tolerance, shot.film.pixels,
                       reference_.film.pixels, shot.shown, reference_.shown, totals_);
    });
    const std::vector<uint32_t> totals = totals_.read(total_count);
    return {totals[0], totals[1], std::bit_cast<float>(totals[2])};
}

}  // namespace gnomon
