#include "app/ui/panels/panels.h"
#include "app/ui/panels/sun/objects_row.h"
#include "engine/formats/text/text_reader.h"
#include "engine/render/device/frame_setup.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

/// The sidebar is narrow, so each row of the table becomes a block.
void draw_block(const TotalsTable& table, const std::vector<std::string>& row) {
    ImGui::Spacing();
    kit::text(kit::elided(row[0], kit::item_width_for(1) - kit::width_of(row[1]) - kit::px(30)), kit::color::text,
              kit::Font::bold);
    ImGui::SameLine();
    kit::right_text(row[1], kit::color::dim);
    for (size_t i = 2; i < row.size(); ++i) {
        const TotalsTable::Heading& heading = table.headings[i];
        if (!heading.starts_title()) continue;
        kit::text(heading.title, kit::color::dim);
        ImGui::SameLine();
        kit::right_text(heading.part.empty() ? row[i] : fmt::format("{} to {}  (×{})", row[i], row[i + 1], row[i + 3]));
    }
}

}  // namespace

void draw_totals_panel(const Ui& ui) {
    if (placed_sun(ui.settings) == nullptr) return;
    const kit::Section section("Totals", "From a grid of sensors, weighted by area.");
    SunTab& tab = ui.workspace.sun;
    GridChoice grid = ui.settings.grid;
    if (const auto objects = objects_row(ui, "On", grid.on, "All objects", "The objects that get the sensors."))
        grid.on = *objects;
    const auto read_spacing = [&](std::string_view text) -> std::string {
        const std::optional<double> value =
            trimmed(text).empty() || lower_case(trimmed(text)) == "auto" ? 0 : parse_number(trimmed(text));
        if (!(value >= 0 && value < HUGE_VAL)) return "Type a length, or auto.";
        grid.spacing = *value;
        return {};
    };
    kit::typed_row("Grid", grid.spacing > 0 ? decimal_text(grid.spacing) : "auto", read_spacing,
                   "The distance between sensors.");
    kit::unit_mark(ui.unit());
    kit::vector_row("Facing", grid.facing, 1,
                    "Only the faces within 45° of this direction count. All do if it is zero.");
    if (kit::slider_row("Threshold", grid.threshold, {0, 12, "%.1f h a day"},
                        "The totals give the share of the area that gets this much."))
        grid.threshold = std::round(10 * grid.threshold) / 10;
    ui.set(&Settings::grid, grid);
    kit::text_row(
        "File", tab.path,
        "Beside the scene: .html for a report, .csv or .npy for every sensor, .ply or .glb for a coloured mesh.");
    const float half = kit::item_width_for(2);
    if (kit::button("Work out", "Show the totals here.", half, true)) ui.emit(RunStudy{});
    ImGui::SameLine();
    if (kit::button("Save", "Work them out, and write that file.", half) && !tab.path.empty())
        ui.emit(RunStudy{tab.path});
    if (!tab.totals) return;

    kit::Styled style;
    style.set(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, kit::px(2)});
    const TotalsTable& table = tab.totals->table;
    // The total over all objects is shown first here.
    const size_t all = table.first_orientation_row - 1;
    draw_block(table, table.rows[all]);
    for (size_t row = 0; row < table.rows.size(); ++row) {
        if (row != all) draw_block(table, table.rows[row]);
    }
    for (const std::string& note : table.notes) kit::paragraph(note);
}

}  // namespace gnomon
