#include "engine/render/renderer.h"

#include "engine/render/frame_setup.h"

namespace gnomon {
namespace {

bool needs_shadows(const Settings& settings) {
    return !settings.lighting.lights.empty() && info_of(settings.view).varies != Varies::nothing;
}

size_t visibility_words(const Settings& settings) {
    return (settings.lighting.lights.size() + 31) / 32;
}

}  // namespace

Step Renderer::prepare(const Pass& pass, const Settings& settings, Size items, bool to_image) {
    const size_t lights = settings.lighting.lights.size();
    Defines defines;
    if (&pass == &pass::shadows) defines = defines.with("ONE_LIGHT", lights == 1);
    if (&pass == &pass::develop) defines = defines.with("TO_IMAGE", to_image);
    Step step = tracer_.prepare(pass, settings.launch, items, defines);
    if (&pass == &pass::shadows || &pass == &pass::shade)
        step.work.weight = std::max<double>(1, static_cast<double>(lights));
    return step;
}

std::vector<PassReport> Renderer::passes(const Settings& settings, Size picture) {
    std::vector<PassReport> reports;
    for (const Pass* pass : {&pass::primary, &pass::shadows, &pass::shade, &pass::develop}) {
        if (pass == &pass::shadows && !needs_shadows(settings)) continue;
        const Step step = prepare(*pass, settings, picture, last_target_was_image_);
        reports.push_back({std::string(pass->name()), std::string(pass->help), step.work.group,
                           pass->kind == PassKind::walks_tree ? std::optional(step.stack) : std::nullopt,
                           step.kernel->limits, plan_launch(step.work, step.kernel->limits)});
    }
    return reports;
}

std::optional<dvec3> Renderer::pick(const dvec3& origin, const dvec3& direction) {
    const shared::RayRecord ray{vec4(origin - tracer_.scene().geometry->origin, 0), vec4(direction, HUGE_VALF)};
    const shared::Hit hit = tracer_.trace({&ray, 1}, Seek::nearest).front();
    return hit.primitive < 0 ? std::nullopt : std::optional(origin + direction * double{hit.t});
}

void Renderer::upload_lights(const std::vector<Light>& lights) {
    const dvec3& origin = tracer_.scene().geometry->origin;
    if (lights_origin_ == origin && lights == uploaded_lights_) return;
    std::vector<shared::Light> converted;
    converted.reserve(lights.size());
    for (const Light& light : lights) converted.push_back(device_light(light, origin));
    lights_origin_.reset();
    lights_.reserve(tracer_.compute().context, lights.size(), "the lights");
    lights_.write(converted);
    uploaded_lights_ = lights;
    lights_origin_ = origin;
}

void Renderer::add_sample(const Settings& settings, const Film& film, Rows rows, Sample sample) {
    upload_lights(settings.lighting.lights);
    shared::Frame frame = frame_for(settings, tracer_.scene().geometry->origin, film.picture);
    frame.sample = sample.index;
    frame.to_light_center = sample.centered;
    frame.through_pixel_center = sample.centered || info_of(settings.view).varies != Varies::everything;

    // What passes hand to each other is kept for one band at a time, so it fits whatever the picture's size.
    constexpr uint64_t enough_for_4k = uint64_t{1} << 23;
    const size_t pixel_bytes = std::max(sizeof(shared::Hit), sizeof(uint32_t) * visibility_words(settings));
    const uint64_t most_pixels =
        std::min(tracer_.compute().context.device().max_allocation / pixel_bytes, enough_for_4k);
    const auto most_rows = static_cast<uint32_t>(std::max<uint64_t>(most_pixels / film.picture.width, 1));
    for (frame.first_row = rows.first; frame.first_row < rows.end(); frame.first_row += most_rows) {
        frame.film_start = (frame.first_row - film.rows.first) * film.picture.width;
        add_band(settings, film, frame, {film.picture.width, std::min(most_rows, rows.end() - frame.first_row)});
    }
}

void Renderer::add_band(const Settings& settings, const Film& film, const shared::Frame& frame, Size band) {
    const Context& context = tracer_.compute().context;
    hits_.reserve(context, band.area(), "the hits");
    visibility_.reserve(context, band.area() * visibility_words(settings), "the lights' visibility");

    tracer_.launch<pass::primary.kind>(prepare(pass::primary, settings, band), frame, hits_);
    if (needs_shadows(settings)) {
        tracer_.launch<pass::shadows.kind>(prepare(pass::shadows, settings, band), frame, lights_, hits_, visibility_);
    }
    tracer_.launch<pass::shade.kind>(prepare(pass::shade, settings, band), frame, lights_, hits_, visibility_,
                                     film.pixels);
}

void Renderer::develop(const Settings& settings, const Film& film, uint32_t samples, const Target& target) {
    last_target_was_image_ = target.is_image;
    tracer_.launch<pass::develop.kind>(prepare(pass::develop, settings, film.size(), target.is_image),
                                       look_for(settings, tracer_.bounds(), samples), film.pixels, target.memory);
}

}  // namespace gnomon
