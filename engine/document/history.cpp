#include "engine/document/history.h"

#include <utility>

namespace gnomon {

void History::Stack::push(Edit step) {
    step.fields.shrink_to_fit();
    bytes += steps.emplace_back(std::move(step)).bytes();
}

void History::record(const Edit& inverse) {
    for (const FieldEdit& each : inverse.fields) open_step_.try_emplace(each.path, each.value);
}

void History::end_step(const Content& content) {
    Edit step;
    std::set<std::string_view> restored_ties;
    for (auto& [path, value] : std::exchange(open_step_, {})) {
        if (value == content.get(path)) continue;
        if (!field_of(path).undone_with.empty()) restored_ties.insert(field_of(path).undone_with);
        step.fields.push_back({path, std::move(value)});
    }
    std::erase_if(step.fields, [&](const FieldEdit& each) {
        return !field_of(each.path).is_undoable && !restored_ties.contains(field_of(each.path).tie);
    });
    if (step.empty()) return;
    undos_.push(std::move(step));
    redos_ = {};
    trim();
}

Edit History::step(Stack& from, Stack& to, const Apply& apply) {
    // A reload can leave steps that no longer change anything.
    Edit inverse;
    while (inverse.empty() && !from.steps.empty()) {
        inverse = apply(from.steps.back());
        from.bytes -= from.steps.back().bytes();
        from.steps.pop_back();
    }
    if (!inverse.empty()) to.push(inverse);
    return inverse;
}

void History::trim() {
    while (undos_.steps.size() > 1 && (undos_.steps.size() > max_steps || bytes() > max_bytes_)) {
        undos_.bytes -= undos_.steps.front().bytes();
        undos_.steps.pop_front();
    }
}

void History::follow(const Merge& merge) {
    for (Stack* stack : {&undos_, &redos_}) {
        for (Edit& step : std::exchange(*stack, {}).steps) {
            Edit carried;
            for (FieldEdit& each : std::exchange(step.fields, {})) {
                if (merge.carry_step(each)) carried.fields.push_back(std::move(each));
            }
            if (carried.is_undoable()) stack->push(std::move(carried));
        }
    }
}

}  // namespace gnomon
