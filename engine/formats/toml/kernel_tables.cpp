#include "engine/formats/toml/kernel_tables.h"

#include <fmt/format.h>

#include "engine/formats/toml/scene_tables.h"
#include "engine/settings/keyed_fields.h"
#include "engine/support/encoding.h"
#include "engine/support/files.h"

namespace gnomon::scene_file {
namespace {

void read_kernel_file(Table& table, std::string_view key, const std::filesystem::path& scene, FileSettings& stated) {
    std::filesystem::path name;
    table(key, name);
    if (!table.has(key)) return;
    if (!name.has_filename()) table.refuse(key, "must name a file, such as \"mine.cl\"");
    if (name.generic_string().starts_with("//")) table.refuse(key, "must not be a network path");
    stated.fields["kernel.file"] = kernel_path(link_target(scene).parent_path() / expand_home(name)).string();
}

/// The keys of a table in which they are the names of sliders, kernels or macros.
std::vector<std::string_view> names_among(const Table& table) {
    std::vector<std::string_view> names = table.keys();
    for (const std::string_view name : names) {
        if (name.empty() || readable(name) != name || name.find('=') != std::string_view::npos)
            table.refuse(name, "is not a name that OpenCL allows");
    }
    return names;
}

void read_kernel(Table& table, const std::filesystem::path& scene, FileSettings& stated) {
    read_kernel_file(table, "file", scene, stated);
    const Field& tone_mapped = setting("kernel.tone_mapped");
    if (const FieldValue value = table.value(tone_mapped.name(), tone_mapped); !is_absent(value))
        stated.fields[tone_mapped.key] = value;
    std::optional<Table> values = table.table("values");
    if (!values) return;
    for (const std::string_view name : names_among(*values)) {
        const FieldPath path = slider_path(std::string(name));
        stated.fields[stated_key(path)] = values->value(name, field_of(path));
    }
}

KernelChoice read_launch(Table& table) {
    KernelChoice choice;
    read_fields(table, choice);
    if (table.has("work_group") && !choice.group)
        table.refuse("work_group", fmt::format("must be such as \"8x4\", with sides from 1 to {}", max_group_side));
    std::optional<Table> macros = table.table("macros");
    if (!macros) return choice;
    for (const std::string_view name : names_among(*macros)) {
        if (!macros->has_text(name) && !macros->has_number(name)) macros->refuse(name, "must be a number or a text");
        const std::string value = macros->spelling(name).value();
        if (value.find('\n') != std::string::npos) macros->refuse(name, "must be one line");
        choice.macros.emplace(name, value);
    }
    return choice;
}

/// A table's keys, where some of them hold tables in turn.
struct NestedTable {
    TableText own;
    std::map<std::string_view, NestedTable> inner;

    /// An empty table is left out.
    void add(std::string_view key, NestedTable table) {
        if (table.own.entries().empty()) return;
        own.add_toml(key, table.own.as_inline());
        inner.emplace(key, std::move(table));
    }
};

Changes nested_changes(const NestedTable& before, const NestedTable& after) {
    Changes changes = changes_between(before.own, after.own);
    for (Change& change : changes) {
        const auto now = after.inner.find(change.key);
        const auto was = before.inner.find(change.key);
        if (now != after.inner.end())
            change.inner = nested_changes(was != before.inner.end() ? was->second : NestedTable(), now->second);
    }
    return changes;
}

NestedTable kernel_table(const std::filesystem::path& file, const Settings& settings) {
    NestedTable table;
    if (!settings.kernel.file.empty()) table.own.add_path("file", path_from(file, settings.kernel.file));
    table.own = text_of(settings, table.own, "kernel");
    table.own.drop_same(text_of(Settings(), {}, "kernel"));
    NestedTable values;
    for (const auto& [name, value] : settings.kernel.values)
        values.own.add_number(name, std::get<double>(keyed_field(settings, slider_path(name))), allowed::any_number);
    table.add("values", std::move(values));
    return table;
}

NestedTable launch_table(const LaunchSettings& launch) {
    NestedTable table;
    const auto add = [&](std::string_view kernel, const KernelChoice& choice) {
        NestedTable macros;
        for (const auto& [name, value] : choice.macros) macros.own.add_string(name, value);
        NestedTable entry{text_of(choice)};
        entry.add("macros", std::move(macros));
        table.add(kernel, std::move(entry));
    };
    add(all_kernels, launch.every_kernel);
    for (const auto& [kernel, choice] : launch.kernels) add(kernel, choice);
    return table;
}

NestedTable both_tables(const SettingsIn& in) {
    NestedTable root;
    root.add("kernel", kernel_table(in.file, in.settings));
    root.add("launch", launch_table(in.settings.launch));
    return root;
}

}  // namespace

void read_kernel_tables(Table& root, const std::filesystem::path& file, FileSettings& stated) {
    if (root.has_text("kernel")) {
        read_kernel_file(root, "kernel", file, stated);
    } else if (std::optional<Table> kernel = root.table("kernel")) {
        read_kernel(*kernel, file, stated);
    }
    std::optional<Table> launch = root.table("launch");
    if (!launch) return;
    for (const std::string_view name : names_among(*launch)) {
        if (!launch->has_table(name))
            launch->refuse(name, "must be a kernel's table, such as trace_shadows = { work_group = \"6x3\" }");
        Table table = launch->table(name).value();
        const KernelChoice choice = read_launch(table);
        for (uint32_t row = 0; row < row_count(OwnerKind::launch); ++row) {
            if (FieldValue value = rows_of<KernelChoice>()[row].get(choice); !is_absent(value))
                stated.fields[stated_key(launch_path(std::string(name), row))] = std::move(value);
        }
    }
}

void update_kernel_tables(const SettingsIn& before, const SettingsIn& after, Patch& patch, Changes& root) {
    for (Change& change : nested_changes(both_tables(before), both_tables(after))) {
        if (change.inner && !patch.has(change.key)) {
            patch.add_table(change.key, *change.inner);
        } else {
            root.push_back(std::move(change));
        }
    }
}

}  // namespace gnomon::scene_file
