#include <fmt/ranges.h>

#include "app/ui/kit/lists.h"
#include "app/ui/panels/panels.h"
#include "app/ui/state/example_kernels.h"
#include "app/ui/state/kernel_actions.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;

void draw_example_list(std::string_view title, std::string_view help, std::span<const ExampleKernel> examples,
                       const Ui& ui) {
    if (examples.empty()) return;
    const kit::Section section(title, help);
    kit::Styled style;
    style.set(ImGuiStyleVar_ItemSpacing, {0, px(1)});
    for (const ExampleKernel& example : examples) {
        const std::filesystem::path name = std::filesystem::path(example.path).filename();
        const bool is_open = ui.settings.kernel.file.filename() == name;
        if (kit::list_item(name.string(), example.title, is_open, kit::item_width_for(1)))
            ui.emit(OpenExample{&example});
        kit::tooltip(example.help);
    }
}

void draw_recent_kernels(const Ui& ui) {
    std::vector<kit::Option> options;
    for (const std::filesystem::path& file : ui.files.recent) {
        if (is_kernel_file(file)) options.push_back({file.filename().string(), file.string()});
    }
    if (options.empty()) return;
    if (const auto picked = kit::list_row("Recent", options, 0, "The kernels that were opened last."))
        ui.emit(OpenFile{options[*picked].help});
}

}  // namespace

void draw_kernel_files_panel(const Ui& ui) {
    {
        const kit::Section section(has_kernel(ui) ? "Another kernel" : "Your kernel",
                                   "An OpenCL kernel of your own can draw the picture.");
        if (!has_kernel(ui)) {
            kit::paragraph("Write an OpenCL kernel that draws the picture.", color::text);
            kit::paragraph("Each save shows at once and is checked for faults. Its arguments become sliders.");
        }
        const float width = kit::item_width_for(2);
        if (kit::button("New kernel", "Write a commented starter, and open it in your editor (Ctrl+N).", width,
                        !has_kernel(ui)))
            ui.emit(Action::new_kernel);
        ImGui::SameLine();
        if (kit::button("Open kernel…", "Pick a .cl file, or drop one on the window.", width))
            ui.emit(Action::choose_kernel);
        draw_recent_kernels(ui);
    }
    draw_example_list("Examples", "Each opens as a copy that is yours to edit.", example_kernels(), ui);
    draw_example_list("Lessons", "Common faults, each broken and mended.", lesson_kernels(), ui);
}

void draw_kernel_folder_panel(const Ui& ui) {
    const kit::Section section("Folder", "The files of --kernels, which replace their built-in namesakes.");
    kit::text(kit::elided_at_start(ui.files.kernel_folder.string(), kit::item_width_for(1)), color::dim);
    std::vector<std::string_view> used;
    std::vector<std::string_view> unused;
    for (const FolderFile& file : ui.status.kernels.folder) {
        if (!file.is_edited) {
            (file.is_used ? used : unused).push_back(file.name);
            continue;
        }
        kit::text(file.name);
        kit::mark(file.name);
        ImGui::SameLine();
        kit::right_text(file.is_used ? "edited, in use" : "edited, not used",
                        file.is_used ? color::good : color::accent);
    }
    if (ui.status.kernels.folder.empty()) kit::paragraph("No file in it has the name of a built-in one.");
    if (!used.empty()) {
        kit::text("Unchanged, and in use");
        kit::paragraph(fmt::to_string(fmt::join(used, ", ")), color::dim, 0, kit::Font::small);
    }
    if (!unused.empty()) {
        kit::text(fmt::format("{} unchanged, and not used by this frame", unused.size()), color::dim);
        kit::tooltip(fmt::to_string(fmt::join(unused, ", ")));
    }
}

}  // namespace gnomon
