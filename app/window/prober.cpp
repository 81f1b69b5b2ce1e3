#include "app/window/prober.h"

#include <algorithm>

#include "app/window/camera_controls.h"

namespace gnomon {
namespace {

/// More of them would bury the one that is looked at.
constexpr size_t earlier_boxes = 6;

void add_shadow_ray(const ProbedLight& light, const dvec3& start, double endless, bool chosen,
                    std::vector<Stroke>& strokes) {
    const dvec3 end = start + (std::isfinite(light.ray.length) ? light.ray.length : endless) * light.ray.direction;
    if (!light.blocker) {
        strokes.push_back({{start, end}, light.verdict == Verdict::lit ? Ink::lit : Ink::untraced, chosen});
        return;
    }
    strokes.push_back({{start, light.blocker->position}, Ink::blocked, chosen});
    if (!chosen) return;
    strokes.push_back({{light.blocker->position, end}, Ink::beyond_blocker});
    if (const auto& corners = light.blocker->corners) {
        for (size_t i = 0; i < 3; ++i)
            strokes.push_back({{(*corners)[i], (*corners)[(i + 1) % 3]}, Ink::triangle, true});
    }
}

void add_walk(const std::vector<Visit>& visits, size_t step, std::vector<Stroke>& strokes) {
    if (step >= visits.size()) return;
    for (size_t i = step - std::min(step, earlier_boxes); i < step; ++i) {
        add_box(visits[i].box, Ink::earlier_box, false, strokes);
    }
    add_box(visits[step].box, visits[step].is_leaf ? Ink::leaf : Ink::box, true, strokes);
}

void add_path(const std::vector<PathLeg>& path, double endless, std::vector<Stroke>& strokes) {
    for (size_t i = 1; i < path.size(); ++i) {
        const PathLeg& leg = path[i];
        strokes.push_back(
            {{leg.origin, leg.hit ? leg.hit->position : leg.origin + endless * leg.direction}, Ink::bounce, true});
        if (!leg.shadow_ray) continue;
        add_shadow_ray({.ray = *leg.shadow_ray, .blocker = leg.blocker}, leg.shadow_ray->origin, endless, false,
                       strokes);
    }
}

std::vector<Stroke> strokes_for(const Probe& probe, const WindowState& state) {
    const size_t chosen = state.settings.light;
    const double endless = size_of(state.bounds) + glm::distance(probe.ray.origin, state.bounds.center());
    std::vector<Stroke> strokes;
    if (const ProbedRay* ray = state.probe.walked_ray(chosen); ray != nullptr && state.probe.walk) {
        add_walk(ray->visits, state.probe.walk->step, strokes);
    }
    const dvec3 end = probe.hit ? probe.hit->position : probe.ray.origin + endless * probe.ray.direction;
    strokes.push_back({{probe.ray.origin, end}, Ink::primary, true});
    add_path(state.probe.path, endless, strokes);
    for (size_t i = 0; probe.hit && i < probe.lights.size(); ++i) {
        add_shadow_ray(probe.lights[i], probe.lights[i].ray.origin, endless, i == chosen, strokes);
    }
    return strokes;
}

/// Whoever clicks a shadow asks about the light that is blocked, unless the picture is about another.
void choose_blocked_light(WindowState& state) {
    Settings& settings = state.settings;
    if (settings.view != View::shaded || settings.compare || settings.light_inset) return;
    if (state.probe.blocker(settings.light) != nullptr) return;
    for (size_t i = 0; i < settings.lighting.lights.size(); ++i) {
        if (state.probe.blocker(i) == nullptr) continue;
        settings.light = i;
        return;
    }
}

}  // namespace

void Prober::update() {
    ProbeState& probe = state_.probe;
    Settings& settings = state_.settings;
    if (!probe.pin) {
        if (asked_) settings.highlight.reset();
        probe = {.tints_blocker = probe.tints_blocker};
        asked_.reset();
        return;
    }
    const Question question{*probe.pin,          settings.lighting,
                            settings.fixed_bias, renderer_.device().tree_version(),
                            settings.transport,  probe.sample};
    if (question != asked_) ask(question);

    const SurfaceHit* blocker = probe.blocker(settings.light);
    settings.highlight =
        blocker != nullptr && probe.tints_blocker && probe.path.empty() ? blocker->object : std::nullopt;
    if (const ProbedRay* ray = probe.walked_ray(settings.light); ray != nullptr && probe.walk) {
        probe.walk->step = std::min(probe.walk->step, std::max<size_t>(ray->visits.size(), 1) - 1);
    }
    const Viewpoint viewpoint{settings.camera, state_.picture, settings.light, probe.walk};
    if (viewpoint == sketched_) return;
    sketched_ = viewpoint;
    sketch();
}

void Prober::ask(const Question& question) {
    const bool is_new_pin = !state_.probe.found || (asked_ && asked_->pin != question.pin);
    asked_ = question;
    sketched_.reset();
    state_.probe.found.reset();
    state_.probe.sketch.clear();
    state_.probe.path.clear();
    const Settings settings{.camera = question.pin.camera,
                            .lighting = question.lighting,
                            .transport = question.transport,
                            .fixed_bias = question.fixed_bias};
    state_.probe.found = probe_pixel(renderer_, settings, question.pin.picture, question.pin.pixel);
    if (traces_paths(settings))
        state_.probe.path =
            probe_path(renderer_, settings, question.pin.picture, question.pin.pixel, {question.sample});
    if (is_new_pin) choose_blocked_light(state_);
}

void Prober::sketch() {
    ProbeState& probe = state_.probe;
    if (!probe.found) return;
    const Lighting& lighting = state_.settings.lighting;
    const dvec3& eye = state_.settings.camera.eye;
    const auto height_of = [&](const dvec3& point) {
        return lighting.ground ? glm::dot(point, glm::normalize(lighting.zenith)) - lighting.ground->height : 0;
    };
    const Sight sight = [&](std::span<const dvec3> points) {
        std::vector<bool> seen = seen_from(renderer_, eye, points);
        // The ground plane is no part of the tree.
        const double eye_height = height_of(eye);
        for (size_t i = 0; i < points.size() && eye_height > 0; ++i) {
            if (height_of(points[i]) < -2e-3 * eye_height) seen[i] = false;
        }
        return seen;
    };
    probe.sketch = sketch_of(strokes_for(*probe.found, state_), {state_.settings.camera, state_.picture}, sight);
    probe.hit_is_seen = probe.found->hit && sight({&probe.found->hit->position, 1}).front();
}

}  // namespace gnomon
