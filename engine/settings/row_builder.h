// The notation in which fields.cpp writes its rows.
#pragma once

#include <algorithm>
#include <type_traits>

#include "engine/settings/field.h"

namespace gnomon::row_builder {

/// The names of an enumeration's values, in its order. fields.cpp specialises it.
template <class Enum>
std::vector<std::string_view> choice_names();

/// What a `FieldValue` holds for a member of that type.
template <class Member>
using Widened = std::conditional_t<
    std::is_same_v<Member, vec3>, dvec3,
    std::conditional_t<std::is_same_v<Member, float> || std::is_same_v<Member, uint32_t>, double, Member>>;

template <class Member>
FieldValue to_value(const Member& member) {
    if constexpr (std::is_enum_v<Member>) {
        return std::string(choice_names<Member>().at(static_cast<size_t>(member)));
    } else {
        return Widened<Member>(member);
    }
}

/// A value of another type, or a name that is no choice, leaves the member as it is.
template <class Member>
void assign(Member& member, const FieldValue& value) {
    if constexpr (std::is_enum_v<Member>) {
        const std::string* name = std::get_if<std::string>(&value);
        const std::vector<std::string_view> names = choice_names<Member>();
        const auto found = name != nullptr ? std::find(names.begin(), names.end(), *name) : names.end();
        if (found != names.end()) member = static_cast<Member>(found - names.begin());
    } else if (const auto* widened = std::get_if<Widened<Member>>(&value)) {
        member = static_cast<Member>(*widened);
    }
}

template <class Member>
constexpr FieldType type_of() {
    if (std::is_enum_v<Member>) return FieldType::choice;
    if (std::is_same_v<Member, bool>) return FieldType::flag;
    if (std::is_same_v<Member, uint32_t>) return FieldType::count;
    if (std::is_same_v<Member, float>) return FieldType::float32;
    if (std::is_same_v<Member, double>) return FieldType::float64;
    if (std::is_same_v<Member, dvec2>) return FieldType::vector2;
    if (std::is_same_v<Member, dvec3>) return FieldType::vector3;
    return std::is_same_v<Member, vec3> ? FieldType::color : FieldType::text;
}

/// Each function sets the member of `Field` that it is named for.
template <class Owner>
struct Builder {
    Row<Owner> row;

    Builder& range(const Range& range) { return with(&Field::range, range); }
    Builder& option(std::string_view name, std::string_view placeholder, std::string_view help) {
        return with(&Field::option, name).with(&Field::placeholder, placeholder).with(&Field::help, help);
    }
    Builder& option_range(const Range& range) { return with(&Field::option_range, range); }
    Builder& topics(uint32_t topics) { return with(&Field::topics, topics); }
    Builder& for_paths() { return with(&Field::is_for_paths, true); }
    Builder& custom_syntax() { return with(&Field::has_custom_syntax, true); }
    Builder& not_undoable() { return with(&Field::is_undoable, false); }
    Builder& tie(std::string_view tie) { return with(&Field::tie, tie); }
    Builder& undone_with(std::string_view tie) { return with(&Field::undone_with, tie); }
    Builder& overridden_by(std::string_view table) { return with(&Field::overridden_by, table); }

    operator Row<Owner>() const { return row; }

private:
    template <class Value>
    Builder& with(Value Field::*member, const std::type_identity_t<Value>& value) {
        row.*member = value;
        return *this;
    }
};

/// A field that is computed from its owner, and is no member of it.
template <class Owner>
Builder<Owner> computed(std::string_view key, FieldType type, FieldValue (*get)(const Owner&),
                        void (*set)(Owner&, const FieldValue&)) {
    return {{{.key = std::string(key), .type = type}, get, set}};
}

/// A field that is reached through a chain of members, such as `&Settings::transport, &Transport::bounces`.
template <class Owner, class First, class... Rest>
Builder<Owner> field(std::string_view key, First Owner::*first, Rest... rest) {
    const auto member = [=](auto& owner) -> auto& {
        return ((owner.*first).*....*rest);
    };
    using Member = std::remove_reference_t<decltype(member(std::declval<Owner&>()))>;
    Builder<Owner> builder{{{.key = std::string(key), .type = type_of<Member>()},
                            [=](const Owner& owner) { return to_value(member(owner)); },
                            [=](Owner& owner, const FieldValue& value) { assign(member(owner), value); }}};
    if constexpr (std::is_enum_v<Member>) builder.row.choices = choice_names<Member>;
    return builder;
}

/// A choice that is absent while its member is not set.
template <class Owner, class Enum>
Builder<Owner> optional_field(std::string_view key, std::optional<Enum> Owner::*member) {
    return {{{.key = std::string(key), .type = FieldType::choice, .choices = choice_names<Enum>},
             [=](const Owner& owner) { return owner.*member ? to_value(*(owner.*member)) : FieldValue(); },
             [=](Owner& owner, const FieldValue& value) {
                 is_absent(value) ? (owner.*member).reset() : assign((owner.*member).emplace(), value);
             }}};
}

/// Adds the rows of a part of the owner, with a prefix before their keys. `part_of` finds it in an owner.
template <class Owner, class Part, class PartOf>
void nest(std::vector<Row<Owner>>& rows, std::string_view prefix, const std::vector<Row<Part>>& inner, PartOf part_of) {
    constexpr bool is_optional = !std::is_same_v<decltype(part_of(std::declval<Owner&>())), Part&>;
    for (const Row<Part>& row : inner) {
        const auto get = [&row, part_of](const Owner& owner) {
            if constexpr (is_optional) {
                return part_of(owner) ? row.get(*part_of(owner)) : FieldValue();
            } else {
                return row.get(part_of(owner));
            }
        };
        const auto set = [&, part_of](Owner& owner, const FieldValue& value) {
            auto& part = part_of(owner);
            if constexpr (is_optional) {
                const bool is_first = &row == &inner.front();
                if (is_first && is_absent(value)) return part.reset();
                if (is_first && !part) {
                    // The rows that may be absent start out so.
                    part.emplace();
                    for (const Row<Part>& each : inner) each.set(*part, {});
                }
                if (part) row.set(*part, value);
            } else {
                row.set(part, value);
            }
        };
        rows.push_back({Field(row), get, set});
        rows.back().key.insert(0, prefix);
    }
}

}  // namespace gnomon::row_builder
