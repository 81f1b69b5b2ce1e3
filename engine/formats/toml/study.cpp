#include "engine/formats/toml/study.h"

#include "engine/formats/epw/epw.h"
#include "engine/formats/toml/object_names.h"
#include "engine/formats/toml/scene_tables.h"
#include "engine/support/encoding.h"
#include "engine/support/error.h"

namespace gnomon::scene_file {
namespace {

/// The patterns that one key lists.
struct ListedObjects {
    const Field* field;
    std::vector<std::string> patterns;
    size_t line;
};

/// A name whose object is gone from its model gets a warning, and the scene still loads.
ObjectList look_up(const ListedObjects& listed, Scene& scene) {
    NameIndex index(scene.objects);
    std::set<uint32_t> all;
    for (const std::string& pattern : listed.patterns) {
        try {
            const std::vector<uint32_t> some = objects_named(pattern, scene, index);
            all.insert(some.begin(), some.end());
        } catch (const Error& error) {
            scene.warnings.push_back(readable(
                fmt::format("{}: line {}: {}: {}", scene.file.string(), listed.line, listed.field->key, error.what())));
        }
    }
    return {all.begin(), all.end()};
}

void add_objects(std::string_view key, const ObjectList& objects, const Scene& scene, TableText& table) {
    if (objects.empty()) return;
    const std::vector<std::string> all = unique_names(scene);
    std::vector<std::string> names;
    for (const uint32_t object : objects) names.push_back(all.at(object));
    table.add_strings(key, names);
}

}  // namespace

void read_study_days(Table& table, FileSettings& stated) {
    const std::optional<std::string> from = table.spelling("from");
    const std::optional<std::string> to = table.spelling("to");
    if (!from && !to) return;
    if (!from || !to) table.refuse(from ? "to" : "from", "is missing; for one day give it as both from and to");
    std::optional<SunPlace> place;
    for (const Light& light : stated.lights.value_or(std::vector<Light>())) {
        if (!place) place = light.place;
    }
    Study study;
    try {
        parse_days(*from, *to, place.value_or(SunPlace()), study);
    } catch (const Error& error) {
        table.refuse("from", fmt::format("and to cannot be read: {}", error.what()));
    }
    stated.fields["study.from"] = day_text(study.from.value());
    stated.fields["study.to"] = day_text(study.to.value());
}

void read_study_weather(Table& table, const std::filesystem::path& file, FileSettings& stated) {
    double shift = 0;
    table("weather_shift", shift, allowed::weather_shift);
    try {
        stated.fields["study.weather"] =
            weather_file(load_weather(file, table.has("weather_shift") ? std::optional(shift) : std::nullopt));
    } catch (const Error& error) {
        fail("line {}: {}", table.line("weather"), error.what());
    }
}

std::function<void(Scene&)> read_study_objects(Table& table) {
    std::vector<ListedObjects> lists;
    for (const Field* field : {&setting("study.without"), &setting("study.on")}) {
        ListedObjects listed{field, {}, table.line(field->name())};
        table(field->name(), listed.patterns);
        if (!listed.patterns.empty()) lists.push_back(std::move(listed));
    }
    return [lists](Scene& scene) {
        const auto stated = std::make_shared<FileSettings>(*scene.stated);
        for (const ListedObjects& listed : lists) stated->fields[listed.field->key] = look_up(listed, scene);
        scene.stated = stated;
    };
}

TableText study_table(const std::filesystem::path& file, const Scene& scene, const Settings& settings) {
    const Study& study = settings.study;
    TableText table;
    if (study.from || study.to) {
        const Days days = unchecked_days_of(study, {});
        table.add_toml("from", day_text(days.first));
        table.add_toml("to", day_text(days.last));
    }
    if (study.weather) {
        table.add_path("weather", path_from(file, study.weather->file));
        if (const std::optional<double>& shift = study.weather->given_shift)
            table.add_number("weather_shift", *shift, allowed::weather_shift);
    }
    add_objects("without", study.without, scene, table);
    add_objects("on", settings.grid.on, scene, table);
    table = text_of(settings, table, "study");
    table.drop_same(text_of(Settings(), {}, "study"));
    return table;
}

}  // namespace gnomon::scene_file
