#include "engine/settings/keyed_fields.h"

#include <fmt/format.h>

namespace gnomon {
namespace {

constexpr std::string_view slider_prefix = "kernel.values.";
constexpr std::string_view launch_prefix = "launch.";

SliderValue slider_in(const Settings& settings, std::string_view name) {
    const auto found = settings.kernel.values.find(name);
    return found != settings.kernel.values.end() ? SliderValue{found->second} : SliderValue();
}

KernelChoice launch_in(const Settings& settings, std::string_view kernel) {
    if (kernel == all_kernels) return settings.launch.every_kernel;
    const auto found = settings.launch.kernels.find(kernel);
    return found != settings.launch.kernels.end() ? found->second : KernelChoice();
}

}  // namespace

FieldValue keyed_field(const Settings& settings, const FieldPath& path) {
    const std::string& key = path.owner.key;
    return path.owner.kind == OwnerKind::slider ? rows_of<SliderValue>().at(path.row).get(slider_in(settings, key))
                                                : rows_of<KernelChoice>().at(path.row).get(launch_in(settings, key));
}

void set_keyed_field(Settings& settings, const FieldPath& path, const FieldValue& value) {
    const std::string& key = path.owner.key;
    if (path.owner.kind == OwnerKind::slider) {
        SliderValue slider;
        rows_of<SliderValue>().at(path.row).set(slider, value);
        settings.kernel.values.erase(key);
        if (slider.value) settings.kernel.values.emplace(key, *slider.value);
        return;
    }
    KernelChoice& choice = key == all_kernels ? settings.launch.every_kernel : settings.launch.kernels[key];
    rows_of<KernelChoice>().at(path.row).set(choice, value);
    if (choice == KernelChoice()) settings.launch.kernels.erase(key);
}

std::set<FieldPath> keyed_paths(const Settings& settings) {
    std::set<FieldPath> paths;
    for (const auto& [name, value] : settings.kernel.values) paths.insert(slider_path(name));
    const auto add_launch = [&](std::string_view kernel, const KernelChoice& choice) {
        for (uint32_t row = 0; row < row_count(OwnerKind::launch); ++row) {
            if (!is_absent(rows_of<KernelChoice>()[row].get(choice)))
                paths.insert(launch_path(std::string(kernel), row));
        }
    };
    add_launch(all_kernels, settings.launch.every_kernel);
    for (const auto& [kernel, choice] : settings.launch.kernels) add_launch(kernel, choice);
    return paths;
}

std::string stated_key(const FieldPath& path) {
    return path.owner.kind == OwnerKind::slider
               ? fmt::format("{}{}", slider_prefix, path.owner.key)
               : fmt::format("{}{}.{}", launch_prefix, path.owner.key, field_of(path).key);
}

std::optional<FieldPath> keyed_path(std::string_view key) {
    if (key.starts_with(slider_prefix)) return slider_path(std::string(key.substr(slider_prefix.size())));
    if (!key.starts_with(launch_prefix)) return std::nullopt;
    key.remove_prefix(launch_prefix.size());
    const size_t dot = key.rfind('.');
    return launch_path(std::string(key.substr(0, dot)), find_row(OwnerKind::launch, key.substr(dot + 1)).value());
}

}  // namespace gnomon
