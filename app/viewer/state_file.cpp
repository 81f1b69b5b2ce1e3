#include "app/viewer/state_file.h"

#include <algorithm>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "app/ui/kit/landmarks.h"
#include "engine/render/device/frame_setup.h"
#include "engine/scene/calendar.h"
#include "engine/scene/sun.h"
#include "engine/study/weather.h"
#include "engine/support/error.h"
#include "engine/support/files.h"

namespace gnomon {
namespace {

using nlohmann::json;

json json_of(const dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

json json_of(Size size) {
    return {size.width, size.height};
}

json json_of(const Camera& camera) {
    return {{"eye", json_of(camera.eye)},         {"target", json_of(camera.target)},
            {"up", json_of(camera.up)},           {"fov", camera.fov},
            {"aperture", camera.aperture},        {"focus", camera.focus},
            {"orthographic", camera.orthographic}};
}

json json_of(const std::optional<SurfaceHit>& surface_hit) {
    return surface_hit ? json(surface_hit->name) : json();
}

json json_of(const ProbeResult& probe, const ProbeRequest& request) {
    if (!request.pin || !probe.found) return {};
    json result = {{"pixel", {probe.pin.pixel.x, probe.pin.pixel.y}},
                   {"object", json_of(probe.found->hit)},
                   {"seen", probe.hit_is_visible},
                   {"stretches", probe.sketch.size()},
                   {"legs", probe.path.size()},
                   {"step", request.replay ? json(request.replay->step) : json()},
                   {"lights", json::array()}};
    for (const ProbedLight& light : probe.found->lights) {
        result["lights"].push_back(
            {{"index", light.index}, {"verdict", name_of(light.verdict)}, {"blocker", json_of(light.blocker)}});
    }
    return result;
}

json json_of(const KernelTrace& trace) {
    const auto id = [](glm::uvec2 each) { return json{each.x, each.y}; };
    const std::optional<vec4>& written = trace.written;
    json result = {{"global_id", id(trace.global_id)},
                   {"group_id", id(trace.group_id)},
                   {"local_id", id(trace.local_id)},
                   {"sample", trace.sample},
                   {"written", written ? json{written->x, written->y, written->z, written->w} : json()},
                   {"left_out", trace.calls_left_out},
                   {"calls", json::array()}};
    for (const TracedCall& call : trace.calls)
        result["calls"].push_back({{"line", call.call.where.number}, {"call", call.call.text}, {"result", call.text}});
    return result;
}

void add_user_kernel(const ViewerState& state, json& result) {
    const KernelSettings& settings = state.editor.settings().kernel;
    const KernelStatus& status = state.status.kernels;
    const ProbeResult& probe = *state.status.probe;
    json& kernel = result["kernel"];
    kernel = {{"file", settings.file.string()},
              {"running", status.running ? json(status.running->signature.name) : json()},
              {"sliders", json::object()},
              {"watch", settings.watch},
              {"element", settings.component ? json(*settings.component) : json()},
              {"checking", status.is_checking},
              {"check_note", status.check_note ? json(*status.check_note) : json()},
              {"findings", json::array()},
              {"messages", json::array()},
              {"folder", json::object()},
              {"trace", state.workspace.probe.pin && probe.trace ? json_of(*probe.trace) : json()}};
    if (status.newest) {
        for (const Slider& slider : status.newest->signature.sliders)
            kernel["sliders"][slider.name] = slider.value_among(settings.values);
    }
    for (const Finding& finding : status.findings)
        kernel["findings"].push_back(fault_kind_names.at(static_cast<size_t>(finding.kind)));
    for (const KernelMessage& message : state.workspace.kernel.messages) {
        kernel["messages"].push_back({{"title", message.title},
                                      {"text", message.text},
                                      {"line", message.where ? json(message.where->number) : json()},
                                      {"source", message.source}});
    }
    for (const FolderFile& file : status.folder)
        kernel["folder"][file.name] = {{"edited", file.is_edited}, {"used", file.is_used}};
    for (size_t kind = 0; kind < pixel_fault_names.size(); ++kind)
        kernel["pixels"][std::string(pixel_fault_names[kind])] = state.status.frame.summary.faults[kind].count;
}

void add_tuning(const ViewerState& state, json& result) {
    const std::optional<double>& progress = state.status.sweep_progress;
    result["sweep"] = {{"progress", progress ? json(*progress) : json()},
                       {"trials", state.status.sweep->trials.size()}};
    result["profile"] = json();
    if (const std::shared_ptr<const ProfileResult>& measured = state.status.profile) {
        const LaunchProfile& profile = measured->profile;
        const std::optional<uint32_t>& hovered = state.workspace.profile.hovered;
        result["profile"] = {{"kernel", profile.kernel},
                             {"group", json_of(profile.group)},
                             {"groups", profile.groups.size()},
                             {"has_steps", !profile.steps.empty()},
                             {"hovered", hovered ? json(*hovered) : json()}};
    }
    const BaselineStatus& baseline = state.status.baseline;
    for (const Trial& trial : state.status.sweep->trials) {
        json& count = result["sweep"][trial.usable()        ? "timed"
                                      : trial.fault.empty() ? "unused"
                                                            : "faults"][trial.kernel];
        count = count.is_null() ? 1 : count.get<int>() + 1;
        if (trial.is_profiled) result["sweep"]["profiled"].push_back(choice_text(trial.choice));
    }
    result["baseline"] = {{"pinned", baseline.launch.has_value()}, {"failure", baseline.failure}, {"verdict", json()}};
    if (const auto& race = baseline.result; race && race->picture && !baseline.is_racing)
        result["baseline"].update(
            {{"verdict", race->verdict()}, {"changes", race->changes}, {"picture", race->picture->sentence()}});
    result["tuned"] = state.status.is_tuned;
    result["traversal"] = state.status.traversal == Traversal::bvh ? "bvh" : "exhaustive";
    result["kernel_error"] = state.status.kernels.error;
    for (const PassReport& pass : state.status.running) {
        json& kernel = result["kernels"][pass.name];
        kernel["group"] = json_of(pass.group);
        if (pass.stack) kernel["stack"] = pass.stack == Stack::local_memory ? "local" : "private";
        if (pass.method) kernel["walk"] = name_of(*pass.method);
        if (const Macros macros = choice_of(pass).macros; !macros.empty()) kernel["defines"] = macros_text(macros);
    }
}

void add_audit(const AuditTab& tab, json& result) {
    result["audit"] = {{"running", tab.progress.has_value()}, {"stale", tab.is_stale}, {"findings", json()}};
    if (!tab.report) return;
    json& findings = result["audit"]["findings"] = json::array();
    for (const AuditFinding& finding : tab.report->findings) findings.push_back(finding.explanation());
}

void add_inspection(const ViewerState& state, json& result) {
    const Settings& settings = state.editor.settings();
    result["compare"] = settings.compare ? json(info_of(*settings.compare).name) : json();
    result["split"] = settings.split;
    result["mode"] = mode_names.at(static_cast<size_t>(settings.transport.mode));
    result["sky_is_map"] = settings.lighting.environment.shown_kind() == EnvironmentKind::map;
    result["probe"] = json_of(*state.status.probe, state.workspace.probe);
    if (settings.light >= settings.lighting.lights.size()) return;
    const Light& light = settings.lighting.lights[settings.light];
    result["light"] = {{"index", settings.light},
                       {"position", json_of(light.position)},
                       {"direction", json_of(direction_of(light, settings.lighting.zenith))}};
    if (light.place) result["light"]["moment"] = moment_text(*light.place);
}

void add_scene(const ViewerState& state, json& result) {
    result["file"] = state.editor.scene().file.string();
    result["unsaved"] = state.editor.is_unsaved();
    result["opened"] = state.files.opened;
    result["loading"] = state.files.loading.has_value();
    result["triangles"] = state.workspace.triangles;
    if (const std::optional<Playhead> playhead = state.editor.scene().playhead)
        result["playhead"] = {
            {"clip", playhead->clip}, {"seconds", playhead->seconds}, {"playing", state.workspace.is_playing}};
    result["tree"] = builder_names.at(static_cast<size_t>(state.status.tree_by));
    const Selection& selection = state.workspace.selection;
    result["selection"] = selection.objects().size();
    result["hidden"] = std::count_if(state.editor.masked().begin(), state.editor.masked().end(),
                                     [&](uint32_t index) { return state.editor.scene().objects[index].hidden; });
    if (selection.empty()) return;
    const Object& object = state.editor.scene().objects.at(selection.objects().front());
    result["selected"] = {{"name", object.name},
                          {"offset", json_of(object.offset)},
                          {"rotate", json_of(object.rotate)},
                          {"scale", json_of(object.scale)},
                          {"hidden", object.hidden}};
}

void add_drawing(const ViewerState& state, json& result) {
    const Settings& settings = state.editor.settings();
    const Section& section = settings.camera.section;
    result["section"] =
        section.cuts() ? json{{"point", json_of(section.point)}, {"normal", json_of(section.normal)}} : json();
    result["zenith"] = json_of(settings.lighting.zenith);
    result["exposure"] = settings.look.exposure + state.status.frame.adaptation;
    result["cameras"] = json::array();
    for (const NamedCamera& named : settings.cameras) result["cameras"].push_back(named.name);
    result["tape"] = state.workspace.tape ? json::array() : json();
    for (const dvec3& end : state.workspace.tape.value_or(std::vector<dvec3>())) result["tape"].push_back(json_of(end));
}

void add_travel(const ViewerState& state, json& result) {
    const Workspace& workspace = state.workspace;
    constexpr std::array travel_names{"flying", "choosing-floor", "walking"};
    result["travel"] = travel_names.at(static_cast<size_t>(workspace.travel));
    result["glide"] = state.glide ? json_of(state.shown_camera()) : json();
    result["views"] = {{"back", workspace.views.behind()}, {"forward", workspace.views.ahead()}};
}

void add_study(const ViewerState& state, json& result) {
    const Study& study = state.editor.settings().study;
    const Days days = unchecked_days_of(study, place_of_sun(state.editor.settings()));
    const std::optional<SunTab::Totals>& totals = state.workspace.sun.totals;
    const std::optional<SunPath>& path = state.status.probe->sun_path;
    result["study"] = {{"days", days_text(days)},
                       {"without", study.without.size()},
                       {"has_weather", study.weather != nullptr},
                       {"weather_shift", study.weather ? json(study.weather->shift) : json()},
                       {"totals", totals ? json(totals->table.rows) : json()},
                       {"hours", path ? json(path->hours) : json()},
                       {"blocker", path && !path->blockers.empty() ? json(path->blockers.front().name) : json()}};
}

json json_of(const ViewerState& state, const StateFile::Moment& moment) {
    const ViewStatus& status = state.status;
    const std::optional<Size> group = status.launch.every_kernel.group;
    const Refusal* refusal = refusal_among(status.passes);
    json result = {{"idle", moment.idle},
                   {"waits_for", moment.waits_for},
                   {"frames", state.history.count()},
                   {"samples", status.frame.samples},
                   {"size", json_of(state.picture)},
                   {"traced_size", json_of(status.frame.size)},
                   {"device", status.choice.device},
                   {"present", status.route ? json(name_of(*status.route)) : json()},
                   {"camera", json_of(state.editor.settings().camera)},
                   {"view", info_of(state.editor.settings().view).name},
                   {"tab", state.workspace.tab},
                   {"lights", state.editor.settings().lighting.lights.size()},
                   {"work_group", group ? json_of(*group) : json()},
                   {"refusal", refusal != nullptr ? json(refusal->reason) : json()},
                   {"message", state.workspace.message},
                   {"pointer", {moment.pointer.x, moment.pointer.y}},
                   {"notices", json::array()},
                   {"widgets", json::object()}};
    add_scene(state, result);
    add_drawing(state, result);
    add_travel(state, result);
    add_study(state, result);
    add_tuning(state, result);
    add_user_kernel(state, result);
    add_inspection(state, result);
    add_audit(state.workspace.audit, result);
    for (const Notice& notice : state.workspace.notices.all())
        result["notices"].push_back(notice.title + ": " + notice.text);
    for (const kit::Landmark& mark : kit::landmarks()) {
        result["widgets"][mark.name] = {mark.x, mark.y, mark.width, mark.height};
    }
    return result;
}

}  // namespace

StateFile::StateFile() {
    const char* file = std::getenv("GNOMON_UI_STATE");
    if (file == nullptr || *file == 0) return;
    file_ = file;
    require_writable(file_);
}

void StateFile::update(ViewerState& state, const Moment& moment) {
    if (file_.empty()) return;
    std::string text = json_of(state, moment).dump(-1, ' ', false, json::error_handler_t::replace) + '\n';
    if (text == written_) return;
    try {
        write_file(file_, text);
        written_ = std::move(text);
    } catch (const Error& error) {
        state.workspace.notices.add({Severity::warning, "The window's state is no longer written", error.what()});
        file_.clear();
    }
}

}  // namespace gnomon
