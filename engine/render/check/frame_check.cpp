#include <fmt/ranges.h>

#include <algorithm>
#include <list>

#include "engine/render/check/checks.h"
#include "engine/render/check/edited_lines.h"
#include "engine/render/check/explainer.h"
#include "engine/render/check/root_causes.h"
#include "engine/render/check/sessions.h"
#include "engine/render/check/stand_in.h"
#include "engine/render/session/still.h"

namespace gnomon::checking {
namespace {

/// A kernel's file with all that it includes.
struct FrameSource {
    FrameSource(const KernelSources& sources, const std::string& name)
        : file(name),
          text(sources.expand(name)),
          edits(edited_lines(Tokens(KernelSources().expand(name)), outline.tokens())) {}

    std::string file;
    std::string text;
    Outline outline{text};
    std::vector<SourceLine> edits;
};

FilmSummary draw_frame(Renderer& renderer, const Settings& settings, Size picture) {
    return render_still(renderer, settings, picture, StillForm::for_eye, {.adaptation = 0}).summary;
}

/// Adds the first sample to a film that has only the rows of those pixels.
void draw_pixels(Renderer& renderer, const Settings& settings, Size picture, const Tile& pixels) {
    Film film;
    film.reset(renderer.device().compute().context, picture, {pixels.y, pixels.size.height}, layers_for(settings));
    renderer.device().launcher().run([&] {
        renderer.add_to_region(settings, film, {settings.view, pixels, {0, 0, picture}}, {0, true}, 1);
    });
}

class FrameCheck {
public:
    FrameCheck(const CheckRequest& request, bool simulates, const std::stop_token& stop)
        : request_(request), simulates_(simulates), stop_(stop), device_(request, request.scene, stop) {
        settings_.samples = 1;
        passes_ = device_.passes(settings_);
        for (const PassReport& pass : passes_) {
            report_.kernels.push_back(pass.name);
            if (source_named(pass.file) == nullptr) sources_.emplace_back(request.sources, pass.file);
        }
        report_.group = passes_.front().group;
    }

    CheckReport run() {
        SideTask<Simulation> chosen(stop_, [&](const std::stop_token& stop) {
            return simulates_ ? simulate_frame(request_.pinned, true, stop) : Simulation{};
        });
        FilmSummary summary;
        const std::optional<Finding> fault =
            device_.run([&](Renderer& renderer) { summary = draw_frame(renderer, settings_, request_.picture); });
        const std::optional<Finding> loop =
            fault && fault->kind == FaultKind::endless ? find_loop(*fault) : std::nullopt;
        if (loop) chosen.stop();
        add_simulated(chosen.get());
        if (fault && fault->access && !report_.findings.empty()) name_buffer(*fault->access, report_.findings.front());
        if (report_.findings.empty() && fault) add(loop.value_or(early_return(*fault).value_or(*fault)));
        for (const FaultyPixels& pixels : summary.faults) {
            if (report_.findings.empty() && pixels.count > 0 && simulates_)
                add_simulated(simulate_frame(pixels.first, false, stop_));
        }
        if (report_.findings.empty()) explain_pixels(summary);
        note_unused_files();
        return report_;
    }

private:
    const FrameSource* source_named(std::string_view file) const {
        const auto found =
            std::find_if(sources_.begin(), sources_.end(), [&](const FrameSource& each) { return each.file == file; });
        return found != sources_.end() ? &*found : nullptr;
    }

    /// The pass of that name, or else the first that is edited.
    const PassReport& pass_named(std::string_view name) const {
        auto found =
            std::find_if(passes_.begin(), passes_.end(), [&](const PassReport& each) { return each.name == name; });
        if (found == passes_.end())
            found = std::find_if(passes_.begin(), passes_.end(),
                                 [&](const PassReport& each) { return !source_named(each.file)->edits.empty(); });
        return found != passes_.end() ? *found : passes_.front();
    }

    Explainer explainer_for(std::string_view kernel) const {
        const PassReport& pass = pass_named(kernel);
        return {source_named(pass.file)->outline, pass.name, nullptr, request_.picture, pass.group};
    }

    /// A picture of up to four work-groups, which are as full as the real picture's first and last ones.
    Size small_picture() const {
        Size group{1, 1};
        for (const PassReport& pass : passes_) {
            const bool matters = pass.name == pass_named("").name || pass.name == passes_.front().name;
            if (pass.per_pixel && matters)
                group = {std::max(group.width, pass.group.width), std::max(group.height, pass.group.height)};
        }
        const Size picture = request_.picture;
        return stand_in_for(picture, group,
                            {picture.width % group.width == 0 ? 1U : 2U, picture.height % group.height == 0 ? 1U : 2U});
    }

    Simulation simulate_frame(std::optional<glm::uvec2> pixel, bool draws_small_picture,
                              const std::stop_token& stop) const {
        Scene scene = stand_in_for(request_.scene);
        Settings settings = stand_in_for(settings_, settings_.launch.every_kernel.group);
        // The simulator would take minutes over the floor's shadows, long paths, and the albedo table of glossy
        // materials.
        const auto is_floor_edited = [&](const PassReport& each) {
            return each.name == pass::catch_shadows.name() && !source_named(each.file)->edits.empty();
        };
        settings.floor = settings.floor && std::any_of(passes_.begin(), passes_.end(), is_floor_edited);
        settings.transport.bounces = std::min(settings.transport.bounces, 1U);
        for (Material& material : scene.materials) {
            if (!traces_paths(settings)) break;
            material.specular = material.metallic = material.coat = material.transmission = 0;
            material.sheen = vec3(0);
        }
        std::vector<std::function<void(Renderer&)>> runs;
        if (draws_small_picture)
            runs.emplace_back([&](Renderer& renderer) { draw_frame(renderer, settings, small_picture()); });
        if (pixel)
            runs.emplace_back([&](Renderer& renderer) {
                draw_pixels(renderer, settings, request_.picture, {pixel->x, pixel->y, {1, 1}});
            });
        return simulate(request_, scene, true, runs, stop);
    }

    /// A fault often shows in a helper that is as it always was, so this also points at the edits.
    void add(Finding finding) {
        const std::vector<SourceLine>& edits = source_named(pass_named(finding.kernel).file)->edits;
        if (!edits.empty() && std::find(edits.begin(), edits.end(), finding.where) == edits.end()) {
            finding.explanation +=
                fmt::format(" The {}edited line of {} is line {} of {}.", edits.size() > 1 ? "first " : "",
                            pass_named(finding.kernel).name, edits.front().number, edits.front().file);
            if (!finding.where) finding.where = edits.front();
        }
        report_.findings.push_back(std::move(finding));
    }

    void add_simulated(const Simulation& simulation) {
        for (const SimulatedFault& fault : root_causes_among(simulation.faults))
            add(explainer_for(fault.kernel).simulated(fault));
        if (report_.findings.empty()) add_to_note(report_, simulation.shortfall);
    }

    /// The simulator knows neither the names of buffers, nor their sizes in the real picture.
    void name_buffer(const StrayAccess& access, Finding& finding) const {
        if (finding.kind != FaultKind::out_of_bounds) return;
        finding.access = access;
        finding.explanation +=
            fmt::format(" At {}x{} that is byte {} of the buffer for {}, which has {} bytes.", request_.picture.width,
                        request_.picture.height, access.offset, access.buffer, access.buffer_bytes);
    }

    /// Runs `work` with the edited files instrumented. The notes' sources index `outlines_`.
    std::optional<std::vector<Note>> notes_with(const std::function<void(Instrumenter&)>& instrument,
                                                const std::function<void(Renderer&)>& work) {
        KernelSources changed = request_.sources;
        outlines_.clear();
        for (const FrameSource& source : sources_) {
            if (source.edits.empty()) continue;
            Instrumenter instrumenter(source.outline, static_cast<uint32_t>(outlines_.size()));
            instrumenter.keep_to(request_.sources.edited_files());
            instrument(instrumenter);
            changed.set(source.file, instrumenter.text());
            outlines_.push_back(&source.outline);
        }
        device_.set_sources(changed);
        const std::optional<std::string> output = device_.try_to_run(work);
        return output ? std::optional(notes_in(*output)) : std::nullopt;
    }

    std::optional<Finding> find_loop(const Finding& fault) {
        const Explainer explainer = explainer_for(fault.kernel);
        const std::vector<SourceLine>& edits = source_named(pass_named(fault.kernel).file)->edits;
        const auto notes = notes_with([](Instrumenter& each) { each.limit_loops(trip_limits[1]); },
                                      [&](Renderer& renderer) { draw_frame(renderer, settings_, small_picture()); });
        for (const Note& note : notes.value_or(std::vector<Note>())) {
            if (note.source < outlines_.size() && outlines_[note.source] == &explainer.outline)
                return explainer.endless(request_.time_limit_s, note.token, note);
        }
        for (const Statement& each : explainer.outline.statements()) {
            const SourceLine where = explainer.outline.tokens()[each.tokens.first].where();
            if (each.kind == StatementKind::loop && std::count(edits.begin(), edits.end(), where) > 0)
                return explainer.endless(request_.time_limit_s, each.tokens.first, {});
        }
        return std::nullopt;
    }

    /// No built-in kernel function has a `return`.
    std::optional<Finding> early_return(const Finding& fault) const {
        const Explainer explainer = explainer_for(fault.kernel);
        const Statement* exit = explainer.return_before(explainer.outline.tokens().size());
        if (exit == nullptr) return std::nullopt;
        const SourceLine where = explainer.outline.tokens()[exit->tokens.first].where();
        return Finding{
            FaultKind::unwritten, explainer.kernel,
            fmt::format(
                "{} returns early on line {} of {}, so its work stays undone and its work-group is never counted "
                "as finished. Every work-item must reach COUNT_COMPLETION: put the work that some skip in an if.",
                explainer.kernel, where.number, where.file),
            where, fault.pixel};
    }

    void explain_pixels(const FilmSummary& summary) {
        const Explainer explainer = explainer_for("");
        for (const PixelFault fault : {PixelFault::nan, PixelFault::infinite}) {
            const FaultyPixels& pixels = summary.faults.at(static_cast<size_t>(fault));
            if (pixels.count == 0 || !report_.findings.empty()) continue;
            const auto draw = [&](Renderer& renderer) {
                draw_pixels(renderer, settings_, request_.picture, {pixels.first.x, pixels.first.y, {1, 1}});
            };
            const auto notes = notes_with(
                [](Instrumenter& each) {
                    each.note_only({0, 0, {1, 1}});
                    each.note_non_finite_values();
                },
                draw);
            add(explainer.not_finite(fault, pixels,
                                     origin_of_non_finite(outlines_, notes.value_or(std::vector<Note>()), {0, 0})));
        }
        if (const FaultyPixels& pixels = summary.faults.at(static_cast<size_t>(PixelFault::unwritten));
            pixels.count > 0) {
            const Finding finding = explainer.unwritten(pixels, nullptr);
            add(early_return(finding).value_or(finding));
        }
    }

    void note_unused_files() {
        std::set<std::string> unused = request_.sources.edited_files();
        for (const FrameSource& source : sources_) {
            for (const std::string& file : request_.sources.files_in(source.file)) unused.erase(file);
        }
        if (unused.empty()) return;
        add_to_note(
            report_,
            fmt::format(
                "This frame does not use {}, so that was not checked. Another scene, --mode or --view may use it.",
                fmt::join(unused, " or ")));
    }

    const CheckRequest& request_;
    bool simulates_;
    std::stop_token stop_;
    TrialDevice device_;
    Settings settings_ = request_.settings;
    std::vector<PassReport> passes_;
    std::list<FrameSource> sources_;
    std::vector<const Outline*> outlines_;
    CheckReport report_;
};

}  // namespace

CheckReport check_frame(const CheckRequest& request, bool simulates, const std::stop_token& stop) {
    return FrameCheck(request, simulates, stop).run();
}

}  // namespace gnomon::checking
