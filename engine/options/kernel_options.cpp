#include "engine/options/kernel_options.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "engine/options/launch_options.h"
#include "engine/options/option_table.h"
#include "engine/options/session.h"
#include "engine/options/watch_option.h"
#include "engine/support/nearest_word.h"
#include "engine/support/text.h"
#include "engine/user_kernel/user_kernel.h"

namespace gnomon {
namespace {

void require_slider_value(const Signature& signature, const std::string& name, double value) {
    const std::vector<Slider>& sliders = signature.sliders;
    const auto slider =
        std::find_if(sliders.begin(), sliders.end(), [&](const Slider& each) { return each.name == name; });
    if (sliders.empty()) {
        throw UsageError(
            fmt::format("--set: {} has no sliders; each float or int argument would be one", signature.name));
    }
    if (slider == sliders.end()) {
        std::vector<std::string_view> names;
        for (const Slider& each : sliders) names.push_back(each.name);
        const std::string_view nearest = nearest_word(name, names);
        throw UsageError(fmt::format("--set: {} has no slider \"{}\".{} Its sliders are {}.", signature.name, name,
                                     nearest.empty() ? "" : fmt::format(" Did you mean {}?", nearest),
                                     fmt::join(names, ", ")));
    }
    if (value < slider->min || value > slider->max || (slider->is_integer && value != std::floor(value))) {
        throw UsageError(fmt::format(
            "--set: {} takes a {}number from {} to {}, not {}. The comment after it at {} sets that range", name,
            slider->is_integer ? "whole " : "", slider->min, slider->max, value, signature.where.text()));
    }
}

/// Null if the file is missing or broken.
std::shared_ptr<const UserKernel> kernel_if_readable(const std::filesystem::path& file) try {
    return read_user_kernel(file);
} catch (const Error&) {
    return nullptr;
}

/// The source of the kernel that this run would draw. If it cannot be read, it has no text and only its own file.
InlinedSource source_in_use(const Options& options, const Scene& scene) {
    Settings settings = plain_settings(*scene.stated);
    choose_kernel(options, settings);
    if (settings.kernel.file.empty()) return {};
    try {
        return inline_includes(settings.kernel.file);
    } catch (const Error&) {
        return {.files = {settings.kernel.file}};
    }
}

bool was_typed(const Options& options, std::string_view option) {
    return std::any_of(options.words.begin(), options.words.end(),
                       [&](std::string_view word) { return word.substr(0, word.find('=')) == option; });
}

void warn_of_typed(const Options& options, std::vector<std::string_view> names, std::string_view reason,
                   const std::function<void(std::string_view)>& warn) {
    std::erase_if(names, [&](std::string_view name) { return !was_typed(options, name); });
    if (!names.empty())
        warn(fmt::format("{} do{} nothing {}", fmt::join(names, " and "), names.size() == 1 ? "es" : "", reason));
}

std::vector<std::string_view> options_of_scene() {
    std::vector<std::string_view> names{"--stack", "--walk"};
    for (const OptionInfo& option : all_options()) {
        if ((option.topics & (topic::camera | topic::lights | topic::objects)) != 0 && option.names != "--size")
            names.push_back(option.long_name());
    }
    return names;
}

}  // namespace

void store_slider(std::string_view text, Options& options) {
    const size_t equals = text.find('=');
    const std::string_view name = trimmed(text.substr(0, equals));
    if (equals == std::string_view::npos || name.empty())
        throw UsageError(fmt::format("expected NAME=VALUE, such as radius=0.5, not \"{}\"", text));
    const Range& range = allowed::any_number;
    options.sliders[std::string(name)] = parse_number(text.substr(equals + 1), range.min, range.max);
}

void choose_kernel(const Options& options, Settings& settings) {
    KernelSettings& kernel = settings.kernel;
    if (options.no_kernel) {
        kernel = {};
        if (is_users(settings.view)) settings.view = View::shaded;
    }
    if (!options.kernel.empty()) {
        // What the scene file says of its own kernel is not meant for another.
        const std::filesystem::path file = kernel_path(options.kernel);
        if (!kernel.file.empty() && kernel.file != file) kernel = {};
        kernel.file = file;
        settings.view = View::kernel;
    }
    if (options.watch && options.compare != View::watch) settings.view = View::watch;
    if (options.compare == View::kernel && settings.view == View::kernel) settings.view = View::shaded;
}

void apply_kernel(const Options& options, Settings& settings) {
    KernelSettings& kernel = settings.kernel;
    const bool needs_source = !options.sliders.empty() || options.watch;
    // With --frames nobody is there to mend the file.
    const bool must_draw = shows_user_kernel(settings) && (!options.opens_window || options.frames);
    if (kernel.file.empty()) {
        if (!needs_source && !must_draw) return;
        const View view = is_users(settings.view) ? settings.view : settings.compare.value_or(settings.view);
        const std::string subject = !options.sliders.empty() ? "--set"
                                    : options.watch          ? "--watch"
                                                             : fmt::format("the view {}", info_of(view).name);
        throw UsageError(subject + " needs a kernel of your own; add --kernel FILE.cl");
    }
    const bool exposes = options.exposure || options.auto_exposure || options.fields.has("picture.tone_map");
    if (exposes && shows_user_kernel(settings) && !options.fields.has("kernel.tone_mapped"))
        kernel.is_tone_mapped = true;

    const std::shared_ptr<const UserKernel> source = must_draw      ? read_user_kernel(kernel.file)
                                                     : needs_source ? kernel_if_readable(kernel.file)
                                                                    : nullptr;
    for (const auto& [name, value] : options.sliders) {
        if (source) require_slider_value(source->signature, name, value);
        kernel.values[name] = value;
    }
    if (source && (options.watch || (must_draw && shows(settings, View::watch))))
        choose_watch(options.watch.value_or("#1"), *source, kernel);
    if (must_draw) kernel.source = source;
}

std::vector<std::filesystem::path> kernel_files(const Options& options, const Scene& scene) {
    return source_in_use(options, scene).files;
}

void require_known_macros(const Options& options, const Scene& scene) {
    if (options.macros.empty()) return;
    const InlinedSource source = source_in_use(options, scene);
    // A kernel that cannot be read may mention any of them.
    if (source.text.empty() && !source.files.empty()) return;
    MacroChoices others = options.macros;
    std::erase_if(others, [&](const auto& macro) { return mentions(source.text, macro.first); });
    kernels_from(options).require_mentioned(others);
}

void warn_of_unused_with_kernel(const Options& options, const Settings& settings,
                                const std::function<void(std::string_view)>& warn) {
    const std::shared_ptr<const UserKernel>& kernel = settings.kernel.source;
    warn_of_unknown_kernels(options, kernel ? kernel->signature.name : "", warn);
    if (!kernel) {
        return warn_of_typed(options, {"--kernel", "--set", "--tone-mapped", "--watch"},
                             "unless --view or --compare shows the kernel", warn);
    }
    if (!shows(settings, View::watch)) warn_of_typed(options, {"--watch"}, "without the view watch", warn);
    if (!shows_only_user_kernel(settings)) return;
    const Signature& signature = kernel->signature;
    warn_of_typed(options, {"--mode", "--clamp", "--sampling", "--floor", "--traversal"},
                  "while a kernel draws the picture", warn);
    if (!signature.takes(ArgumentKind::sample) && settings.samples > 1)
        warn_of_typed(options, {"--samples", "--seconds"}, "for a kernel without the argument `uint sample`", warn);
    if (!signature.takes(ArgumentKind::scene))
        warn_of_typed(options, options_of_scene(), "for a kernel without the argument SCENE", warn);
}

}  // namespace gnomon
