#include <fmt/ranges.h>

#include "app/ui/kit/lists.h"
#include "app/ui/panels/panels.h"
#include "app/ui/state/example_kernels.h"
#include "app/ui/state/kernel_actions.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;

std::string file_name_of(const ExampleKernel& example) {
    return std::filesystem::path(example.path).filename().string();
}

bool is_open(const ExampleKernel& example, const Ui& ui) {
    return ui.settings.kernel.file.filename() == file_name_of(example);
}

void draw_examples(const Ui& ui) {
    const kit::Section section("Examples", "Each opens as a copy that is yours to edit.");
    kit::Styled style;
    style.set(ImGuiStyleVar_ItemSpacing, {0, px(1)});
    for (const ExampleKernel& example : example_kernels()) {
        if (kit::list_item(file_name_of(example), example.title, is_open(example, ui), kit::item_width_for(1)))
            ui.emit(OpenExample{&example});
        kit::tooltip(example.help);
    }
}

void draw_lessons(const Ui& ui) {
    const kit::Section section("Lessons", "Common faults. Open the broken kernel, and see what the check says.");
    const std::span<const ExampleKernel> lessons = lesson_kernels();
    const float button_width = px(62);
    for (size_t first = 0; first + 1 < lessons.size(); first += 2) {
        const kit::Scope number(std::to_string(first / 2 + 1));
        const std::string& title = lessons[first].title;
        const float left = ImGui::GetCursorPosX();
        const float room = kit::item_width_for(1) - 2 * (button_width + px(4));
        kit::paragraph(title.substr(0, title.rfind(" (")), color::text, room, kit::Font::small);
        for (const size_t version : {0U, 1U}) {
            const ExampleKernel& lesson = lessons[first + version];
            ImGui::SameLine(0, px(4));
            if (version == 0) ImGui::SetCursorPosX(left + room + px(4));
            if (kit::button(version == 0 ? "Broken" : "Mended", lesson.help, button_width, is_open(lesson, ui)))
                ui.emit(OpenExample{&lesson});
        }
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
    draw_examples(ui);
    draw_lessons(ui);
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
