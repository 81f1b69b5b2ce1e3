#include "engine/render/integrators/stated_launch.h"

#include <algorithm>

#include "engine/scene/file_settings.h"
#include "engine/settings/keyed_fields.h"

namespace gnomon {
namespace {

/// Unsets what the file has set in the launch with that key.
void unset_stated(const Settings& stated, std::string_view key, Settings& settings) {
    for (uint32_t row = 0; row < row_count(OwnerKind::launch); ++row) {
        const FieldPath path = launch_path(std::string(key), row);
        if (keyed_field(settings, path) == keyed_field(stated, path)) set_keyed_field(settings, path, {});
    }
}

}  // namespace

std::vector<std::string> drop_refused_launches(Renderer& renderer, Size picture, Settings& settings) {
    const FileSettings& file = *renderer.device().scene().stated;
    if (!file.has_table("launch")) return {};
    const auto is_refused = [&](const std::string& kernel, const Settings& tried) {
        const std::vector<PassReport> passes = renderer.passes(tried, picture);
        return std::any_of(passes.begin(), passes.end(),
                           [&](const PassReport& pass) { return pass.name == kernel && pass.plan.refusal; });
    };
    std::vector<std::string> warnings;
    for (const PassReport& pass : renderer.passes(settings, picture)) {
        if (!pass.plan.refusal || !is_refused(pass.name, settings)) continue;
        Settings without = settings;
        for (const std::string_view key : {std::string_view(pass.name), all_kernels}) {
            unset_stated(plain_settings(file), key, without);
            if (is_refused(pass.name, without)) continue;
            settings.launch = without.launch;
            warnings.push_back(
                fmt::format("{} The scene file's launch for {} is left aside.", pass.plan.refusal->reason, key));
            break;
        }
    }
    return warnings;
}

}  // namespace gnomon
