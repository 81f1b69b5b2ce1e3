#include "app/desktop/manual.h"

#include "engine/platform/worker.h"
#include "engine/support/error.h"

namespace gnomon {

std::filesystem::path manual_page(const std::filesystem::path& page) {
    namespace fs = std::filesystem;
    std::error_code unknown;
    const fs::path folder = fs::weakly_canonical(platform::own_executable(), unknown).parent_path();
    const fs::path installed = (folder / GNOMON_INSTALLED_MANUAL).lexically_normal();
    for (const fs::path& root : {installed, (folder / GNOMON_SOURCE_MANUAL).lexically_normal()}) {
        // Any folder may have a README, so the manual is recognised by one of its own pages.
        if (fs::exists(root / "docs/navigating.md", unknown)) return root / page;
    }
    fail("The manual is not installed in {}. It is also in the docs folder of Gnomon's source.", installed.string());
}

}  // namespace gnomon
