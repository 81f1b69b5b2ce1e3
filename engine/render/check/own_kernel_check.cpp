#include <algorithm>
#include <charconv>

#include "engine/render/check/checks.h"
#include "engine/render/check/explainer.h"
#include "engine/render/check/kernel_simulation.h"
#include "engine/render/check/kernel_trials.h"
#include "engine/render/check/macro_expansion.h"
#include "engine/render/check/root_causes.h"
#include "engine/support/text.h"

namespace gnomon::checking {
namespace {

/// What the real device shows of a kernel.
struct Symptoms {
    TrialImage drawn;
    FilmSummary summary;
    std::optional<Finding> reads_image;
    std::optional<Finding> unsteady;

    const FaultyPixels& pixels(PixelFault fault) const { return summary.faults.at(static_cast<size_t>(fault)); }
    bool has_faulty_pixels() const { return summary != FilmSummary{}; }
    bool is_endless() const {
        return drawn.fault && drawn.fault->kind == FaultKind::endless &&
               drawn.fault->cause != FaultCause::compiler_time_limit;
    }
};

class OwnKernelCheck {
public:
    OwnKernelCheck(const CheckRequest& request, bool simulates, const std::stop_token& stop)
        : request_(request), simulates_(simulates), stop_(stop), trials_(request, stop) {}

    CheckReport run() {
        KernelSimulator simulator(request_, outline_, group_, sample_numbered(0));
        // A ray takes the simulator long, so a kernel that plainly shares nothing is spared the search for races.
        const bool may_race = shares_memory_ || !kernel_.source.includes_scene;
        SideTask<Simulation> chosen(stop_, [&](const std::stop_token& stop) {
            return simulates_ ? simulator.run_chosen(may_race, stop) : Simulation{};
        });
        const Symptoms symptoms = observe();
        const std::optional<Finding> endless =
            symptoms.is_endless() ? std::optional(find_loop(symptoms.drawn)) : std::nullopt;
        if (endless) chosen.stop();

        if (add_simulated(chosen.get())) return report_;
        if (endless) return with(*endless);
        if (const std::optional<Finding> finding = find_zero_divisor(symptoms.drawn)) return with(*finding);
        if (const std::optional<Finding> finding = find_bad_index(symptoms)) return with(*finding);
        if (simulates_ && add_simulated(simulator.run_suspects(suspects_among(symptoms), symptoms.drawn.sample,
                                                               symptoms.unsteady.has_value(), stop_)))
            return report_;
        for (const std::optional<Finding>& finding :
             {symptoms.drawn.fault, certain_warning(), symptoms.reads_image, symptoms.unsteady}) {
            if (finding) return with(*finding);
        }
        explain_pixels(symptoms);
        if (report_.findings.empty()) note_limits(symptoms.drawn);
        return report_;
    }

private:
    CheckReport with(const Finding& finding) {
        report_.findings.push_back(finding);
        return report_;
    }

    Sample sample_numbered(uint32_t index) const {
        return {index, target_samples(request_.settings, View::kernel) == 1};
    }

    /// Whether work-items can touch each other's memory, other than by a wrong index in the one store.
    bool can_share_memory() const {
        size_t mentions = 0;
        for (size_t i = 0; i < outline_.tokens().size(); ++i) mentions += image_names_.count(outline_.tokens()[i].text);
        return has_local_memory_ || mentions > 2;
    }

    Symptoms observe() {
        const Size picture = request_.picture;
        constexpr size_t pixels_to_sample = size_t{1} << 20U;
        const size_t samples = kernel_.signature.takes(ArgumentKind::sample)
                                   ? std::min<size_t>(std::clamp<size_t>(pixels_to_sample / picture.area(), 2, 16),
                                                      target_samples(request_.settings, View::kernel))
                                   : 1;
        Symptoms seen;
        for (uint32_t index = 0; index < samples; ++index) {
            seen.drawn = trials_.draw(sample_numbered(index), {});
            seen.summary = faults_in(seen.drawn, picture);
            if (seen.drawn.pixels.size() < picture.area()) return seen;
            if (seen.has_faulty_pixels()) break;
        }
        const auto difference_with = [&](const KernelTrials::Variant& variant) {
            return first_difference(seen.drawn, trials_.draw(seen.drawn.sample, variant), picture);
        };
        if (const std::optional<size_t> read = first_read_through(outline_, image_names_)) {
            if (const auto pixel = difference_with({.poison = 0x3f}))
                seen.reads_image = explainer_.reads_image(*read, *pixel);
        }
        if (!(shares_memory_ || !simulates_) || uses_atomics()) return seen;
        const bool sees_group =
            outline_.mentions({"get_local_id", "get_local_size", "get_group_id", "get_num_groups", "get_global_size"});
        Instrumenter mirrored(outline_);
        mirrored.mirror_groups();
        std::pair<KernelTrials::Variant, std::string> other{{}, "the kernel runs again"};
        // `sample_light` draws its random numbers for the work-item's true place.
        if (has_local_memory_ && !outline_.mentions({"sample_light"})) {
            other = {{&mirrored}, "a work-group's work-items run in reverse order"};
        } else if (!has_local_memory_ && !sees_group && !trials_.pass().limits.required_group) {
            const Size shape{group_.height > 1 ? group_.width : 1, 1};
            other = {{.group = shape},
                     fmt::format("the work-group is {}x1, although the kernel never asks for its shape", shape.width)};
        }
        if (const auto pixel = difference_with(other.first)) seen.unsteady = explainer_.unsteady(*pixel, other.second);
        return seen;
    }

    /// With these, a correct kernel may depend on the order of its work-items.
    bool uses_atomics() const {
        const Names names = outline_.names_in({0, outline_.tokens().size()});
        return std::any_of(names.begin(), names.end(), [](std::string_view name) {
            return name.starts_with("atomic_") || name.starts_with("atom_");
        });
    }

    bool add_simulated(const Simulation& simulation) {
        for (const SimulatedFault& fault : root_causes_among(simulation.faults))
            report_.findings.push_back(explainer_.simulated(fault));
        if (report_.findings.empty()) add_to_note(report_, simulation.shortfall);
        return !report_.findings.empty();
    }

    static std::vector<glm::uvec2> suspects_among(const Symptoms& symptoms) {
        std::vector<glm::uvec2> pixels;
        for (const std::optional<Finding>& finding : {symptoms.unsteady, symptoms.drawn.fault}) {
            if (finding && finding->pixel) pixels.push_back(*finding->pixel);
        }
        for (const FaultyPixels& faulty : symptoms.summary.faults) {
            if (faulty.count > 0) pixels.push_back(faulty.first);
        }
        return pixels;
    }

    Finding find_loop(const TrialImage& drawn) {
        std::vector<size_t> loops;
        for (const Statement& each : outline_.statements()) {
            if (each.kind == StatementKind::loop) loops.push_back(each.tokens.first);
        }
        // A ray takes a thousand times as long as a plain trip.
        for (size_t i = kernel_.source.includes_scene ? 1 : 0; i < trip_limits.size() && !loops.empty(); ++i) {
            Instrumenter instrumenter(outline_);
            instrumenter.limit_loops(trip_limits.at(i));
            const auto notes = trials_.first_notes(instrumenter, drawn.sample, drawn.last, group_.area());
            if (notes && !notes->empty())
                return explainer_.endless(request_.time_limit_s, notes->front().token, notes->front());
            if (notes) break;
        }
        std::vector<size_t> jumps;
        for (size_t i = 0; i < outline_.tokens().size(); ++i) {
            if (outline_.tokens()[i].is("goto")) jumps.push_back(i);
        }
        const std::vector<size_t>& suspects = jumps.empty() ? loops : jumps;
        return explainer_.endless(request_.time_limit_s,
                                  suspects.size() == 1 ? std::optional(suspects.front()) : std::nullopt, {});
    }

    std::optional<Finding> find_zero_divisor(const TrialImage& drawn) {
        if (!drawn.fault || drawn.fault->cause != FaultCause::division_by_zero) return std::nullopt;
        Instrumenter instrumenter(outline_);
        instrumenter.test_divisors();
        const auto notes = trials_.first_notes(instrumenter, drawn.sample, drawn.last, group_.area());
        return notes && !notes->empty() ? std::optional(explainer_.zero_divisor(notes->front())) : std::nullopt;
    }

    /// Tests every subscript over the whole picture, where the simulator has only seen a few work-groups.
    std::optional<Finding> find_bad_index(const Symptoms& symptoms) {
        const std::vector<Subscript>& subscripts = outline_.subscripts();
        const bool is_sound = !symptoms.drawn.fault && !symptoms.has_faulty_pixels();
        if (subscripts.empty() || (subscripts.size() == 1 && !shares_memory_ && is_sound)) return std::nullopt;
        std::map<size_t, size_t> lengths;
        for (const Subscript& each : subscripts) {
            if (const std::optional<size_t> length = explainer_.length_of_argument(each))
                lengths[each.array.end] = *length;
        }
        Instrumenter instrumenter(outline_);
        instrumenter.test_bounds(lengths);
        constexpr size_t max_printing_items = size_t{1} << 14U;
        const auto notes =
            trials_.first_notes(instrumenter, symptoms.drawn.sample, trials_.everything(), max_printing_items);
        return notes && !notes->empty() ? std::optional(explainer_.bad_index(notes->front())) : std::nullopt;
    }

    /// A warning has the form "file:line:column: text".
    std::optional<Finding> certain_warning() const {
        for (const std::string& warning : trials_.pass().warnings) {
            if (warning.find("is uninitialized when used") == std::string::npos) continue;
            const std::string place = warning.substr(0, warning.find(": variable"));
            const size_t colon = place.rfind(':', place.rfind(':') - 1);
            if (colon == std::string::npos) continue;
            SourceLine where{place.substr(0, colon)};
            std::from_chars(place.data() + colon + 1, place.data() + place.size(), where.number);
            return explainer_.simulated({.kind = FaultKind::uninitialized, .access = {.where = where}});
        }
        return std::nullopt;
    }

    std::vector<Note> notes_of(Instrumenter& instrumenter, Sample sample, glm::uvec2 pixel, bool of_whole_group) {
        instrumenter.note_only(of_whole_group ? group_of(pixel, group_) : Tile{pixel.x, pixel.y, {1, 1}});
        return trials_.first_notes(instrumenter, sample, group_of(pixel, group_), group_.area())
            .value_or(std::vector<Note>());
    }

    /// A store that ran is to blame before whatever the work-item did last.
    const Statement* why_unwritten(Sample sample, glm::uvec2 pixel) {
        Instrumenter instrumenter(outline_);
        instrumenter.note_ways_to(image_names_);
        const Statement* last = nullptr;
        for (const Note& note : notes_of(instrumenter, sample, pixel, false)) {
            for (const Statement& each : outline_.statements()) {
                const bool returns_value = each.kind == StatementKind::exit && each.tokens.end > each.tokens.first + 2;
                if (each.tokens.first != note.token || returns_value) continue;
                const auto stores = [&](const Definition& made) {
                    return made.end + 1 == each.tokens.end && image_names_.contains(outline_.tokens()[made.name].text);
                };
                last = &each;
                if (each.kind == StatementKind::expression &&
                    std::any_of(outline_.definitions().begin(), outline_.definitions().end(), stores))
                    return last;
            }
        }
        return last;
    }

    void explain_pixels(const Symptoms& symptoms) {
        const Sample sample = symptoms.drawn.sample;
        std::vector<Finding>& findings = report_.findings;
        for (const PixelFault fault : {PixelFault::nan, PixelFault::infinite}) {
            const FaultyPixels& pixels = symptoms.pixels(fault);
            if (pixels.count == 0) continue;
            Instrumenter instrumenter(outline_);
            instrumenter.note_non_finite_values();
            const std::vector<Note> notes = notes_of(instrumenter, sample, pixels.first, has_local_memory_);
            const Finding finding =
                explainer_.not_finite(fault, pixels, origin_of_non_finite(std::array{&outline_}, notes, pixels.first));
            if (findings.empty() || (finding.where && finding.where != findings.back().where))
                findings.push_back(finding);
        }
        if (const FaultyPixels& pixels = symptoms.pixels(PixelFault::unwritten); pixels.count > 0)
            findings.push_back(explainer_.unwritten(pixels, why_unwritten(sample, pixels.first)));
    }

    void note_limits(const TrialImage& drawn) {
        const Size picture = request_.picture;
        if (drawn.pixels.size() < picture.area()) {
            return add_to_note(
                report_,
                fmt::format(
                    "The kernel is so slow that only the first {} of {} rows were checked. Try a smaller --size.",
                    drawn.pixels.size() / picture.width, picture.height));
        }
        if (simulates_ && report_.note.empty() && (shares_memory_ || outline_.subscripts().size() > 1)) {
            add_to_note(report_,
                        "Oclgrind ran only some work-groups, so a race or a bad pointer at a few pixels can escape it. "
                        "If a pixel looks wrong, pin it or name it with --pixel.");
        }
        const auto padded = [](uint32_t side, uint32_t step) { return side % step == 0 && step > 1 ? side - 1 : side; };
        const Size other{padded(picture.width, group_.width), padded(picture.height, group_.height)};
        if (other != picture && trials_.fails_at(other, drawn.sample)) {
            add_to_note(
                report_,
                fmt::format("The work-group divides this size, which hides a fault: at {0}x{1} the kernel writes "
                            "out of bounds. Check it with --size {0}x{1}.",
                            other.width, other.height));
        }
    }

    const CheckRequest& request_;
    bool simulates_;
    std::stop_token stop_;
    KernelTrials trials_;
    const UserKernel& kernel_ = *request_.settings.kernel.source;
    const std::string text_ = with_macros_expanded(kernel_.source.text, request_.macros);
    const Outline outline_{text_};
    const Size group_ = trials_.pass().group;
    const Explainer explainer_{outline_, kernel_.signature.name, &kernel_, request_.picture, group_};
    const Names image_names_ = image_pointers_in(outline_);
    const bool has_local_memory_ = outline_.mentions({"local", "__local"});
    const bool shares_memory_ = can_share_memory();
    CheckReport report_{.kernels = {kernel_.signature.name}, .group = group_};
};

}  // namespace

CheckReport check_own_kernel(const CheckRequest& request, bool simulates, const std::stop_token& stop) {
    return OwnKernelCheck(request, simulates, stop).run();
}

}  // namespace gnomon::checking
