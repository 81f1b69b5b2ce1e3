#include "engine/options/launch_options.h"

#include "engine/render/device/pass.h"
#include "engine/support/text.h"

namespace gnomon {

void store_launch(uint32_t row, const std::string& text, Options& options) {
    const size_t equals = text.find('=');
    const std::string kernel(equals == std::string::npos ? all_kernels
                                                         : trimmed(std::string_view(text).substr(0, equals)));
    const std::string choice = text.substr(equals + 1);
    if (kernel.empty()) throw UsageError(fmt::format("expected a kernel's name before the = of \"{}\"", text));
    const FieldPath path = launch_path(kernel, row);
    const Field& field = field_of(path);
    FieldValue value;
    if (lower_case(choice) != "auto" && field.type == FieldType::choice) {
        value = std::string(field.choices().at(parse_name(choice, field.choices())));
    } else if (lower_case(choice) != "auto") {
        const Size group = parse_size(choice, max_group_side);
        value = rows_of<KernelChoice>()[row].get({group});
    }
    Settings given{.launch = options.launch};
    set_keyed_field(given, path, value);
    options.launch = given.launch;
    options.launch_fields.insert(path);
}

void apply_launch(const Options& options, Settings& settings) {
    for (const FieldPath& path : keyed_paths(settings)) {
        const bool is_launch = path.owner.kind == OwnerKind::launch;
        if (is_launch && options.launch_fields.contains(launch_path(std::string(all_kernels), path.row)))
            set_keyed_field(settings, path, {});
    }
    const Settings given{.launch = options.launch};
    for (const FieldPath& path : options.launch_fields) set_keyed_field(settings, path, keyed_field(given, path));
    settings.launch.ignores_tuning = options.launch.ignores_tuning;
    settings.launch.traversal = options.launch.traversal;
}

void warn_of_unknown_kernels(const Options& options, std::string_view user_kernel,
                             const std::function<void(std::string_view)>& warn) {
    for (const FieldPath& path : options.launch_fields) {
        const std::string& name = path.owner.key;
        if (name == all_kernels || name == user_kernel || find_pass(name) != nullptr) continue;
        warn(fmt::format("{} does nothing for \"{}\", as no kernel has that name; {}", field_of(path).option, name,
                         user_kernel.empty() ? "`gnomon bench` lists those of a frame"
                                             : fmt::format("yours is called {}", user_kernel)));
    }
}

}  // namespace gnomon
