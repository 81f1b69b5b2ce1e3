// What menus, panels and cards share about a user's kernel.
#pragma once

#include "app/ui/state/ui.h"

namespace gnomon {

bool has_kernel(const Ui& ui);
/// The views of a user's kernel are offered only while there is one.
bool is_offered(View view, const Ui& ui);
/// The user's kernel if there is one, or else the shaded view.
View usual_view(const Ui& ui);

void open_kernel_tab(const Ui& ui);
/// Pins a pixel of a picture of that size, and opens the Probe tab.
void probe_at(const Ui& ui, Size picture, glm::uvec2 pixel);

/// Whether the picture shows that watch, which is counted among the kernel's watches.
bool shows_watch(const Ui& ui, uint32_t watch);
/// Shows the watch over the picture, or stops showing it.
void toggle_watch(const Ui& ui, uint32_t watch);
void leave_watch(const Ui& ui);

/// The gravest problem in a few words, such as "2 faults found".
struct KernelAlert {
    std::string words;
    bool is_grave = false;
};
std::optional<KernelAlert> kernel_alert(const Ui& ui);

}  // namespace gnomon
