// Plants faults of every kind in models, and counts those that the audit finds with the right object.
//
//   audit_trial FIRST_SEED SEEDS MODEL...
#include <fmt/format.h>

#include "engine/compute/device_choice.h"
#include "engine/formats/load.h"
#include "tests/audit/planting.h"

namespace gnomon::test {
namespace {

struct Tally {
    int planted = 0;
    int found = 0;
};

void try_models(uint32_t first_seed, uint32_t seeds, std::span<char*> files) {
    RenderSession session(choose_device(list_devices(), ""), Scene());
    std::map<std::string, Tally> tallies;
    uint32_t seed = first_seed;
    for (const char* file : files) {
        const Scene model = load_scene(file);
        const AuditReport known = audit_in(session, {model, settings_for(model, 1)});
        for (size_t trial = 0; trial < seeds * shadow_fault_names.size(); ++trial, ++seed) {
            const auto kind = static_cast<ShadowFault>(trial % shadow_fault_names.size());
            const std::optional<Planted> planted = plant_fault(session, model, known, kind, seed);
            if (!planted) continue;
            const bool was_found = is_found(*planted, audit_in(session, planted->request));
            const std::string variant = fmt::format("{}: {}", name_of(kind), planted->variant);
            for (const std::string& row : {std::string("all"), std::string(name_of(kind)), variant}) {
                ++tallies[row].planted;
                tallies[row].found += was_found ? 1 : 0;
            }
            if (!was_found) fmt::print("missed in {} with seed {}: {}\n", file, seed, variant);
        }
    }
    for (const auto& [row, tally] : tallies)
        fmt::print("{:<48} {:>4} of {:>4}  {:.1f}%\n", row, tally.found, tally.planted,
                   100.0 * tally.found / tally.planted);
}

}  // namespace
}  // namespace gnomon::test

int main(int argc, char** argv) {
    if (argc < 4) {
        fmt::print(stderr, "usage: audit_trial FIRST_SEED SEEDS MODEL...\n");
        return 2;
    }
    try {
        gnomon::test::try_models(std::stoul(argv[1]), std::stoul(argv[2]), std::span(argv, argc).subspan(3));
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
