#include "engine/render/tuning/tuning_store.h"

#include <functional>
#include <nlohmann/json.hpp>

#include "engine/platform/files.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/user_folders.h"

namespace gnomon {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr int format = 1;

/// What is wrong with a store's contents.
class DamagedStore : public Error {
public:
    using Error::Error;
};

/// A name as a JSON string. Bytes that are not valid UTF-8 are replaced.
Json json_string(const std::string& name) {
    return Json::parse(Json(name).dump(-1, ' ', false, Json::error_handler_t::replace));
}

bool is_for(const Json& entry, const Device& device) {
    return entry.at("device") == json_string(device.name) && entry.at("driver") == json_string(device.driver);
}

uint32_t count_in(const Json& value, uint32_t minimum) {
    if (!value.is_number_unsigned() || value < minimum || value > UINT32_MAX)
        throw DamagedStore(value.dump() + " is not a count");
    return value;
}

template <class Enum>
Enum named(const Json& value, std::span<const std::string_view> names) {
    const auto found = std::find(names.begin(), names.end(), value.get<std::string>());
    if (found == names.end()) throw DamagedStore(value.dump() + " is not a known choice");
    return static_cast<Enum>(found - names.begin());
}

Tuning tuning_in(const Json& entry) {
    Tuning tuning{.exhaustive_up_to = count_in(entry.value("exhaustive_up_to", Json(0U)), 0)};
    for (const auto& [name, kernel] : entry.at("kernels").get<Json::object_t>()) {
        KernelChoice& choice = tuning.kernels[name];
        if (kernel.contains("group"))
            choice.group = Size{count_in(kernel["group"].at(0), 1), count_in(kernel["group"].at(1), 1)};
        if (kernel.contains("stack")) choice.stack = named<Stack>(kernel["stack"], stack_names);
        if (kernel.contains("walk")) choice.walk = named<TraversalMethod>(kernel["walk"], walk_names);
        choice.macros = kernel.value("defines", decltype(choice.macros)());
    }
    return tuning;
}

Json entry_for(const Device& device, const Tuning& tuning) {
    Json kernels = Json::object();
    for (const auto& [name, choice] : tuning.kernels) {
        Json& kernel = kernels[name] = Json::object();
        if (choice.group) kernel["group"] = {choice.group->width, choice.group->height};
        if (choice.stack) kernel["stack"] = name_of(*choice.stack);
        if (choice.walk) kernel["walk"] = name_of(*choice.walk);
        for (const auto& [macro, value] : choice.macros) kernel["defines"][macro] = json_string(value);
    }
    return {{"device", json_string(device.name)},
            {"driver", json_string(device.driver)},
            {"kernels", kernels},
            {"exhaustive_up_to", tuning.exhaustive_up_to}};
}

/// Renames a damaged store, without overwriting one that was set aside earlier, and returns the warning.
std::string set_aside(const fs::path& file, std::string_view cause) {
    std::error_code error;
    fs::path aside = file.string() + ".damaged";
    for (int number = 2; fs::exists(aside, error); ++number)
        aside = fmt::format("{}.damaged-{}", file.string(), number);
    fs::rename(file, aside, error);
    if (error) fail("{} is damaged ({}), and cannot be set aside: {}", file.string(), cause, error.message());
    return fmt::format("{} is damaged ({}). It was set aside as {}; tune again to replace it.", file.string(), cause,
                       aside.filename().string());
}

/// Returns a valid store, which is empty if the file is missing or damaged. Throws if the file cannot be read or is
/// from a newer version, so that it is not overwritten.
Json read_store(const fs::path& file, std::string& warning) {
    std::error_code ignored;
    if (fs::exists(file, ignored)) {
        const std::string bytes = read_file(file);
        try {
            Json store = Json::parse(bytes);
            if (count_in(store.at("format"), 1) > format)
                fail("{} is from a newer Gnomon, so it is left alone", file.string());
            for (const Json& entry : store.at("devices").get<Json::array_t>()) {
                if (!entry.at("device").is_string() || !entry.at("driver").is_string())
                    throw DamagedStore("a device has no name");
                tuning_in(entry);
            }
            return store;
        } catch (const Json::exception& error) {
            const std::string_view message = error.what();
            warning = set_aside(file, message.substr(message.find("] ") + 2));
        } catch (const DamagedStore& error) {
            warning = set_aside(file, error.what());
        }
    }
    return {{"format", format}, {"devices", Json::array()}};
}

Tuning tuning_for(const Device& device, const Json& store) {
    Tuning tuning;
    for (const Json& entry : store["devices"]) {
        if (is_for(entry, device)) tuning = tuning_in(entry);
    }
    return tuning;
}

void merge_changes(const Tuning& before, const Tuning& after, Tuning& stored) {
    for (const auto& [kernel, choice] : before.kernels) {
        // A setting that was beaten goes only if it is still there. Another process's winner was not in that race.
        const auto found = stored.kernels.find(kernel);
        if (!after.kernels.contains(kernel) && found != stored.kernels.end() && found->second == choice)
            stored.kernels.erase(found);
    }
    for (const auto& [kernel, choice] : after.kernels) {
        const auto earlier = before.kernels.find(kernel);
        if (earlier == before.kernels.end() || earlier->second != choice) stored.kernels[kernel] = choice;
    }
    // A tune learns only that the limit is at minimum, or at most, some count.
    uint32_t& limit = stored.exhaustive_up_to;
    if (after.exhaustive_up_to > before.exhaustive_up_to) limit = std::max(limit, after.exhaustive_up_to);
    if (after.exhaustive_up_to < before.exhaustive_up_to) limit = std::min(limit, after.exhaustive_up_to);
}

/// Reads, changes and writes the device's entry while it holds the lock. Returns a warning, or an empty string.
std::string update_store(const Device& device, const std::function<void(Tuning&)>& change) {
    const fs::path file = tuning_file();
    std::error_code error;
    fs::create_directories(file.parent_path(), error);
    if (error) fail("cannot write {}: {}", file.string(), error.message());
    const platform::FolderLock lock(file.parent_path());
    std::string warning;
    Json store = read_store(file, warning);
    Tuning tuning = tuning_for(device, store);
    change(tuning);
    auto& entries = store["devices"].get_ref<Json::array_t&>();
    std::erase_if(entries, [&](const Json& entry) { return is_for(entry, device); });
    if (tuning != Tuning{}) entries.push_back(entry_for(device, tuning));
    write_file(file, store.dump(2) + '\n');
    return warning;
}

}  // namespace

fs::path tuning_file() {
    return config_folder() / "tuning.json";
}

StoredTuning load_tuning(const Device& device) {
    StoredTuning stored;
    try {
        const platform::FolderLock lock(tuning_file().parent_path());
        stored.tuning = tuning_for(device, read_store(tuning_file(), stored.warning));
    } catch (const Error& error) {
        stored.warning = error.what();
    }
    return stored;
}

std::string save_tuning(const Device& device, const Tuning& before, const Tuning& after) {
    return update_store(device, [&](Tuning& stored) { merge_changes(before, after, stored); });
}

std::string forget_tuning(const Device& device) {
    return update_store(device, [](Tuning& stored) { stored = {}; });
}

}  // namespace gnomon
