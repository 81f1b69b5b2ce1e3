#include "engine/render/tuning/frame_timer.h"

#include <algorithm>

namespace gnomon {

double total_of(const KernelTimes& times) {
    double total = 0;
    for (const auto& [kernel, ms] : times) total += ms;
    return total;
}

FrameTimer::FrameTimer(Renderer& renderer, const Settings& settings)
    : renderer_(renderer),
      settings_{.camera = settings.camera,
                .lighting = settings.lighting,
                .transport = settings.transport,
                .view = shows_user_kernel(settings) ? View::kernel : View::shaded,
                .look = settings.look,
                .kernel = settings.kernel} {
    renderer_.denoiser().reset_history();
}

const Settings& FrameTimer::settings_with(const LaunchSettings& launch) {
    settings_.launch = launch;
    return settings_;
}

std::vector<PassReport> FrameTimer::passes(const LaunchSettings& launch, Size picture) {
    return renderer_.passes(settings_with(launch), picture);
}

uint32_t FrameTimer::row_step(const LaunchSettings& launch) {
    return renderer_.row_step(settings_with(launch));
}

uint64_t FrameTimer::max_pixels() {
    const Device& hardware = device().compute().context.device();
    const uint64_t bytes = std::min({uint64_t{1} << 30U, hardware.max_allocation, hardware.global_memory / 8});
    return bytes / (sizeof(vec4) * (layers_for(settings_).aovs ? AOV_COUNT : 1));
}

void FrameTimer::allocate(Size picture, Rows rows) {
    const Context& context = device().compute().context;
    film_.reset(context, picture, rows, layers_for(settings_));
    resolved_.reserve(context, 4 * film_.size().area(), "the picture");
}

KernelTimes FrameTimer::time(const LaunchSettings& launch, Size picture, Rows rows) {
    allocate(picture, rows);
    const Settings& settings = settings_with(launch);
    Launcher& launcher = device().launcher();
    launcher.run([&] {
        launcher.clear_times();
        // A GPU that also draws a window takes a while to switch from GL to OpenCL. This fill absorbs that delay, which
        // would otherwise count as the first kernel's time.
        resolved_.fill(0);
        renderer_.add_sample(settings, film_, rows, {});
        renderer_.resolve(settings, film_, 1, {resolved_.handle()});
    });
    KernelTimes times;
    for (const KernelTime& kernel : launcher.times()) times.emplace(kernel.name, kernel.ms);
    return times;
}

size_t FrameTimer::picture_hash(const LaunchSettings& launch, Size picture) {
    allocate(picture, {0, picture.height});
    renderer_.poison_buffers();
    film_.pixels.fill(0);
    time(launch, picture);
    const size_t pixels = picture.area();
    read_back_.assign(pixels + (pixels + 3) / 4, vec4(0));
    film_.pixels.read(std::span(read_back_).first(pixels));
    resolved_.read({reinterpret_cast<uint8_t*>(&read_back_[pixels]), 4 * pixels});
    return std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(read_back_.data()), read_back_.size() * sizeof(vec4)});
}

}  // namespace gnomon
