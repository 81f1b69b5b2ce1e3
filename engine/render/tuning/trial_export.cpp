#include "engine/render/tuning/trial_export.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace gnomon {
namespace {

using OrderedJson = nlohmann::ordered_json;

OrderedJson row_of(const Trial& trial) {
    const Size group = trial.shape();
    const auto measured = [&](double value) { return trial.ms.empty() ? OrderedJson() : OrderedJson(value); };
    const char* status = !trial.fault.empty() ? "fault"
                         : trial.differs()    ? "differs"
                         : trial.ms.empty()   ? "untried"
                                              : "ok";
    return {{"kernel", trial.kernel},
            {"width", group.width},
            {"height", group.height},
            {"stack", trial.choice.stack ? OrderedJson(name_of(*trial.choice.stack)) : OrderedJson()},
            {"walk", trial.choice.walk ? OrderedJson(name_of(*trial.choice.walk)) : OrderedJson()},
            {"variant", trial.label},
            {"status", trial.refusal.empty() ? status : "refused"},
            {"median_ms", measured(trial.median_ms())},
            {"spread_ms", measured(trial.spread_ms())},
            {"repeats", trial.ms.size()},
            {"reason", trial.why_unusable()},
            {"defines", macros_text(trial.choice.macros)}};
}

std::string csv_field(const OrderedJson& value) {
    if (!value.is_string()) return value.is_null() ? "" : value.dump();
    std::string quoted = "\"";
    for (const char letter : value.get_ref<const std::string&>()) quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

}  // namespace

OrderedJson reasons_as_json(std::span<const Reason> reasons) {
    OrderedJson list = OrderedJson::array();
    for (const Reason& reason : reasons)
        list.push_back({{"kind", name_of(reason.kind)}, {"share", reason.share}, {"sentence", reason.sentence}});
    return list;
}

std::string trials_as_csv(std::span<const Trial> trials, const Device& device, Size size) {
    std::string text;
    for (const Trial& trial : trials) {
        OrderedJson row = row_of(trial);
        row.update({{"device", device.name},
                    {"driver", device.driver},
                    {"picture_width", size.width},
                    {"picture_height", size.height}});
        std::string kinds;
        std::string sentences;
        for (const Reason& reason : trial.reasons) {
            kinds += fmt::format("{}{}", kinds.empty() ? "" : " ", name_of(reason.kind));
            sentences += (sentences.empty() ? "" : " ") + reason.sentence;
        }
        row.update({{"reason_kinds", kinds}, {"reasons", sentences}});
        std::string names;
        std::string fields;
        for (const auto& item : row.items()) {
            names += item.key() + ',';
            fields += csv_field(item.value()) + ',';
        }
        names.back() = fields.back() = '\n';
        text += text.empty() ? names + fields : fields;
    }
    return text;
}

std::string trials_as_json(std::span<const Trial> trials, const Device& device, Size size) {
    OrderedJson rows = OrderedJson::array();
    for (const Trial& trial : trials) {
        rows.push_back(row_of(trial));
        rows.back()["reasons"] = reasons_as_json(trial.reasons);
    }
    const OrderedJson all{
        {"device", device.name}, {"driver", device.driver}, {"size", {size.width, size.height}}, {"trials", rows}};
    return all.dump(-1, ' ', false, OrderedJson::error_handler_t::replace) + '\n';
}

}  // namespace gnomon
