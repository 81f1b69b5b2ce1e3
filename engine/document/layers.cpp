#include "engine/document/layers.h"

#include <algorithm>

#include "engine/scene/file_settings.h"

namespace gnomon {
namespace {

/// The index of the first sun that has a place.
std::optional<size_t> first_placed_sun(const Settings& settings) {
    const std::vector<Light>& lights = settings.lighting.lights;
    for (size_t index = 0; index < lights.size(); ++index) {
        if (lights[index].kind == LightKind::sun && lights[index].place) return index;
    }
    return std::nullopt;
}

/// An edit to the study, or a view that maps it, would mean nothing without the parts of the study that only options
/// give. Adds those to `covered`, and the up and the sun's place if the file has none.
void cover_study(const Content& file, const Content& shown, Layer& covered) {
    const View view = shown.settings.view;
    const bool is_mapped = view == View::sun_hours || view == View::irradiation || view == View::sky;
    const auto concerns_study = [&](const auto& edit) {
        const Field& field = field_of(edit.first);
        return is_of_study(field) || (is_mapped && field.key == "picture.view");
    };
    if (std::none_of(covered.begin(), covered.lower_bound({{OwnerKind::playhead}}), concerns_study)) return;
    const Content defaults;
    const FileSettings& stated = *file.scene.stated;
    const bool needs_up = !stated.zenith && shown.settings.lighting.zenith != file.settings.lighting.zenith;
    for (FieldPath path; path.row < row_count(OwnerKind::settings); ++path.row) {
        const Field& field = field_of(path);
        const bool follows_up =
            field.key == "zenith" || field.key == "camera.up" || (!stated.camera && is_camera_pose(path));
        const bool is_needed = is_of_study(field) ? file.get(path) == defaults.get(path) : needs_up && follows_up;
        if (is_needed && shown.get(path) != file.get(path)) covered.emplace(path, shown.get(path));
    }
    const std::optional<size_t> sun = first_placed_sun(shown.settings);
    if (!sun || first_placed_sun(file.settings)) return;
    const OwnerId owner{OwnerKind::light, shown.light_ids.at(*sun)};
    const FieldPath place{owner, find_row(OwnerKind::light, "place.latitude").value()};
    for (const uint32_t row : rows_covered_by(place, {}, file.record(owner)))
        covered.emplace(FieldPath{owner, row}, shown.get({owner, row}));
}

/// An edit to a slider, or a view of the kernel, would mean nothing in a file that has no kernel. Adds the kernel that
/// only an option gives to `covered`. A new kernel brings the view along.
void cover_kernel(const Content& file, const Content& shown, Layer& covered) {
    const FieldPath kernel = setting_path("kernel.file");
    const FieldPath view = setting_path("picture.view");
    const auto needs_kernel = [&](const auto& edit) {
        return edit.first.owner.kind == OwnerKind::slider || (edit.first == view && is_users(shown.settings.view));
    };
    if (file.settings.kernel.file.empty() && std::any_of(covered.begin(), covered.end(), needs_kernel)) {
        for (const uint32_t row : rows_covered_by(kernel, {}, file.record({})))
            covered.emplace(FieldPath{{}, row}, shown.get({{}, row}));
    }
    if (const auto edit = covered.find(kernel); edit != covered.end() && edit->second != file.get(kernel))
        covered.emplace(view, shown.get(view));
}

}  // namespace

FieldValue Layers::unedited(const FieldPath& path) const {
    const auto option = options.find(path);
    return option != options.end() ? option->second : file->get(path);
}

void Layers::set_edit(const FieldPath& path, const FieldValue& value) {
    if (value == unedited(path)) {
        edits.erase(path);
    } else {
        edits.insert_or_assign(path, value);
    }
}

Content Layers::flattened() const {
    // As one layer, so that the row which adds a light or a table is set before its other rows.
    Layer overrides = edits;
    overrides.insert(options.begin(), options.end());
    return with_layer(*file, overrides);
}

Content with_layer(Content content, const Layer& layer) {
    for (const auto& [path, value] : layer) content.set(path, value);
    return content;
}

std::vector<uint32_t> rows_covered_by(const FieldPath& path, const Layer& edits, const Record& file_record) {
    const OwnerKind kind = path.owner.kind;
    const Field& field = field_of(path);
    const auto comes_or_goes_with = [&](uint32_t first_row) {
        const auto edit = edits.find({path.owner, first_row});
        return is_absent(file_record[first_row]) || (edit != edits.end() && is_absent(edit->second));
    };
    uint32_t first_of_table = 0;
    while (field_of(kind, first_of_table).table() != field.table()) ++first_of_table;
    const bool covers_owner = path.owner.is_removable() && comes_or_goes_with(0);
    const bool covers_table = !field.table().empty() && comes_or_goes_with(first_of_table);

    std::vector<uint32_t> rows;
    for (uint32_t row = 0; row < file_record.size(); ++row) {
        const Field& other = field_of(kind, row);
        if (row == path.row || covers_owner || (covers_table && other.table() == field.table()) ||
            (!field.tie.empty() && other.tie == field.tie) ||
            (!field.overridden_by.empty() && other.table() == field.overridden_by))
            rows.push_back(row);
    }
    return rows;
}

Layer with_covered_rows(const Layer& edits, const Content& file, const Content& shown) {
    Layer covered = edits;
    for (const auto& [path, value] : edits) {
        if (path.owner.is_of_model()) continue;
        // An option may hide a light that has edits.
        const bool is_shown = !path.owner.is_removable() || shown.index_of(path.owner);
        for (const uint32_t row : rows_covered_by(path, edits, file.record(path.owner)))
            covered.emplace(FieldPath{path.owner, row}, (is_shown ? shown : file).get({path.owner, row}));
    }
    // --up sets both the zenith and the camera's up. With only the latter, the world would lie on its side.
    if (shown.settings.lighting.zenith != file.settings.lighting.zenith && !edits.contains(setting_path("zenith")) &&
        !edits.contains(setting_path("camera.up")))
        covered.erase(setting_path("camera.up"));
    cover_study(file, shown, covered);
    cover_kernel(file, shown, covered);
    return covered;
}

bool is_camera_pose(const FieldPath& path) {
    return path.owner.kind == OwnerKind::settings && field_of(path).tie == camera_pose;
}

}  // namespace gnomon
