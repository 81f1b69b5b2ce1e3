#include "engine/formats/toml/patch.h"

#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <map>
#include <set>

#include "engine/formats/toml/table.h"
#include "engine/support/error.h"
#include "engine/support/text.h"

namespace gnomon::scene_file {
namespace {

std::vector<const toml::table*> tables_in(const toml::node* node) {
    std::vector<const toml::table*> tables;
    if (node != nullptr && node->is_table()) tables.push_back(node->as_table());
    if (node == nullptr || !node->is_array()) return tables;
    for (const toml::node& item : *node->as_array()) {
        if (item.is_table()) tables.push_back(item.as_table());
    }
    return tables;
}

std::vector<std::string> pairs_of(const Changes& keys) {
    std::vector<std::string> pairs;
    for (const Change& key : keys) {
        if (key.text) pairs.push_back(key_text(key.key) + " = " + *key.text);
    }
    return pairs;
}

std::string in_braces(const std::vector<std::string>& pairs) {
    return fmt::format("{{ {} }}", fmt::join(pairs, ", "));
}

}  // namespace

Changes changes_between(const TableText& before, const TableText& after, const std::vector<std::string_view>& pinned) {
    Changes changes;
    for (const auto& [key, text] : after.entries()) {
        const bool is_same = before.find(key) == text;
        if (!is_same || std::count(pinned.begin(), pinned.end(), key) > 0)
            changes.push_back({std::string(key), text, is_same});
    }
    for (const auto& [key, text] : before.entries()) {
        if (!after.find(key)) changes.push_back({std::string(key)});
    }
    return changes;
}

class Patch::Editor {
public:
    explicit Editor(std::string_view text)
        : text_(text), newline_(text.find("\r\n") == std::string_view::npos ? "\n" : "\r\n") {
        Table::parse(text_);  // for its limits and its messages
        if (!text_.empty() && !text_.ends_with('\n')) text_ += newline_;
        root_ = toml::parse(text_);
        for (size_t at = 0; at < text_.size(); at = text_.find('\n', at) + 1) line_starts_.push_back(at);
        line_starts_.push_back(text_.size());
    }

    const toml::table& root() const { return root_; }

    /// `path` leads to the table from the nearest header, with a dot after each key. New lines go to `end`.
    void change(const toml::table& table, const Changes& changes, const std::string& path, size_t end) {
        for (const Change& each : changes) {
            const toml::node* node = table.get(each.key);
            if (node != nullptr && each.only_if_absent && !each.inner) continue;
            if (node != nullptr && node->is_table() && each.text && each.inner) {
                change(*node->as_table(), *each.inner, path + key_text(each.key) + '.');
            } else if (node != nullptr && is_one_value(*node) && each.text) {
                if (!each.only_if_absent) replace(*node, *each.text);
            } else {
                if (node != nullptr) erase_lines(*node);
                if (each.text)
                    splices_.push_back(
                        {end, end, fmt::format("{}{} = {}{}", path, key_text(each.key), *each.text, newline_)});
            }
        }
    }

    /// `path` counts only if the table is written as dotted keys.
    void change(const toml::table& table, const Changes& changes, const std::string& path) {
        if (changes.empty()) return;
        if (&table == &root_) return change(table, changes, "", end_of_top_level());
        if (is_one_value(table)) return replace(table, inline_text(table, changes));
        if (is_implicit(table)) return change_implicit(table, changes);
        const size_t header_end = has_header(table) ? line_starts_[table.source().begin.line] : 0;
        change(table, changes, has_header(table) ? "" : path, std::max(end_of_keys(table), header_end));
    }

    void remove(std::string_view key, size_t index) { resized_[std::string(key)].removed.insert(index); }
    void insert(std::string_view key, size_t index, const Changes& keys) {
        resized_[std::string(key)].inserted.emplace(index, pairs_of(keys));
    }
    void add_table(std::string_view key, const Changes& keys) {
        added_tables_ += fmt::format("{0}[{1}]{0}{2}{0}", newline_, key, fmt::join(pairs_of(keys), newline_));
    }

    std::string result() {
        for (const auto& [key, resize] : resized_) resize_list(key, resize);
        std::stable_sort(splices_.begin(), splices_.end(), [](const Splice& a, const Splice& b) {
            return std::tie(a.begin, a.end) < std::tie(b.begin, b.end);
        });
        std::string result;
        size_t copied = 0;
        for (const Splice& splice : splices_) {
            result.append(text_, copied, std::max(splice.begin, copied) - copied).append(splice.text);
            copied = std::max(splice.end, copied);
        }
        return result.append(text_, copied).append(added_tables_);
    }

private:
    struct Splice {
        size_t begin;
        size_t end;
        std::string text;
    };

    struct Resize {
        std::set<size_t> removed;
        std::multimap<size_t, std::vector<std::string>> inserted;  ///< by the index of the table that follows
    };

    /// Lines and columns count from 1, the latter in code points.
    size_t offset_of(const toml::source_position& position) const {
        size_t at = line_starts_.at(position.line - 1);
        for (size_t column = 1; column < position.column && at < text_.size(); ++column) {
            do ++at;
            while ((text_[at] & 0xC0) == 0x80);
        }
        return at;
    }

    std::string text_of(const toml::source_region& region) const {
        const size_t begin = offset_of(region.begin);
        return text_.substr(begin, offset_of(region.end) - begin);
    }

    bool has_header(const toml::table& table) const { return text_[offset_of(table.source().begin)] == '['; }

    /// Whether only the header of a subtable defines it, as [launch.shade] does `launch`.
    bool is_implicit(const toml::table& table) const {
        return has_header(table) && std::any_of(table.begin(), table.end(), [&](const auto& entry) {
                   return entry.second.is_table() && entry.second.source().begin == table.source().begin;
               });
    }

    /// The dotted keys that lead from `parent` to the table. Empty if it is not within.
    static std::string path_to(const toml::table& table, const toml::table& parent) {
        for (const auto& [key, node] : parent) {
            if (&node == &table) return key_text(key.str());
            const std::string rest = node.is_table() ? path_to(table, *node.as_table()) : "";
            if (!rest.empty()) return key_text(key.str()) + '.' + rest;
        }
        return "";
    }

    /// New keys need a header of the table's own, which TOML allows after those of its subtables.
    void change_implicit(const toml::table& table, const Changes& changes) {
        Changes added;
        for (const Change& each : changes) {
            if (table.contains(each.key)) {
                change(table, {each}, "", text_.size());
            } else if (each.text) {
                added.push_back(each);
            }
        }
        if (!added.empty()) add_table(path_to(table, root_), added);
    }

    /// Whether it stands after an equals sign, and is not spread over headers or dotted keys.
    bool is_one_value(const toml::node& node) const {
        const std::vector<const toml::table*> tables = tables_in(&node);
        return tables.empty() || text_[offset_of(tables[0]->source().begin)] == '{';
    }

    /// Of the last line that holds one of its own values, or 0.
    size_t end_of_keys(const toml::table& table) const {
        size_t end = 0;
        for (const auto& [key, node] : table) {
            if (is_one_value(node)) {
                end = std::max(end, line_starts_[node.source().end.line]);
            } else if (node.is_table() && !has_header(*node.as_table())) {
                end = std::max(end, end_of_keys(*node.as_table()));
            }
        }
        return end;
    }

    /// Of the comment at the top, if an empty line sets it apart.
    size_t end_of_title() const {
        auto line = line_starts_.begin();
        while (text_[*line] == '#') ++line;
        return text_[*line] == '\n' || text_[*line] == '\r' ? line[1] : 0;
    }

    size_t end_of_top_level() const { return std::max(end_of_keys(root_), end_of_title()); }

    /// The comments between the items of the arrays in a value, each to the end of its line.
    std::vector<std::string> comments_in(const toml::node& node) const {
        std::vector<std::string> comments;
        const auto add_inner = [&](const toml::node& inner) {
            for (std::string& comment : comments_in(inner)) comments.push_back(std::move(comment));
        };
        if (node.is_table()) {
            for (const auto& [key, inner] : *node.as_table()) add_inner(inner);
        }
        if (!node.is_array()) return comments;
        size_t at = offset_of(node.source().begin);
        const auto add_up_to = [&](size_t end) {
            for (; at < end; ++at) {
                if (text_[at] != '#') continue;
                comments.push_back(text_.substr(at, text_.find_first_of("\r\n", at) - at));
                at += comments.back().size();
            }
        };
        for (const toml::node& item : *node.as_array()) {
            add_up_to(offset_of(item.source().begin));
            add_inner(item);
            at = offset_of(item.source().end);
        }
        add_up_to(offset_of(node.source().end));
        return comments;
    }

    /// The new text of a value. Where one vector replaces another, only the numbers that differ are replaced, so that
    /// its layout and its comments stay.
    std::string respelled(const toml::node& node, const std::string& text) const {
        const toml::array* old = node.as_array();
        if (old == nullptr || !text.starts_with('[') || !tables_in(old).empty() || text.starts_with("[\"")) return text;
        const std::vector<std::string_view> numbers = split(std::string_view(text).substr(1, text.size() - 2), ',');
        const toml::table parsed = toml::parse("vector = " + text);
        if (parsed["vector"].as_array()->size() != old->size()) return text;
        std::string result;
        size_t copied = offset_of(node.source().begin);
        for (size_t index = 0; index < old->size(); ++index) {
            const toml::node& item = (*old)[index];
            if (item.value<double>() == parsed["vector"][index].value<double>()) continue;
            result.append(text_, copied, offset_of(item.source().begin) - copied).append(trimmed(numbers[index]));
            copied = offset_of(item.source().end);
        }
        return result.append(text_, copied, offset_of(node.source().end) - copied);
    }

    /// Comments within the old value that the new one lacks are moved to the lines above it.
    void replace(const toml::node& node, const std::string& text) {
        const std::string replacement = respelled(node, text);
        const size_t line = line_starts_[node.source().begin.line - 1];
        for (const std::string& comment : comments_in(node)) {
            if (replacement.find(comment) == std::string::npos) splices_.push_back({line, line, comment + newline_});
        }
        splices_.push_back({offset_of(node.source().begin), offset_of(node.source().end), replacement});
    }

    /// Lines that hold only a comment stay.
    void erase_lines(const toml::node& node) {
        const auto erase = [&](size_t first, size_t last) {
            splices_.push_back({line_starts_[first - 1], line_starts_[last], ""});
        };
        if (is_one_value(node)) return erase(node.source().begin.line, node.source().end.line);
        for (const toml::table* table : tables_in(&node)) {
            if (has_header(*table)) erase(table->source().begin.line, table->source().begin.line);
            for (const auto& [key, inner] : *table) erase_lines(inner);
        }
    }

    /// An inline table has no comments, so it is put together anew from its keys and values as they are spelled.
    std::string inline_text(const toml::table& table, Changes changes) const {
        std::map<toml::source_position, std::string> kept;
        for (const auto& [key, node] : table) {
            const auto found = std::find_if(changes.begin(), changes.end(),
                                            [name = key.str()](const Change& each) { return each.key == name; });
            const bool stays = found == changes.end() || (found->only_if_absent && !(found->inner && node.is_table()));
            std::optional<std::string> text = stays ? text_of(node.source()) : found->text;
            if (text && !stays) text = respelled(node, *text);
            if (node.is_table() && !is_one_value(node) && stays) text = inline_text(*node.as_table(), {});
            if (node.is_table() && !stays && text && found->inner) text = inline_text(*node.as_table(), *found->inner);
            if (text) kept[key.source().begin] = text_of(key.source()) + " = " + *text;
            if (found != changes.end()) changes.erase(found);
        }
        std::vector<std::string> pairs;
        pairs.reserve(kept.size());
        for (const auto& [position, pair] : kept) pairs.push_back(pair);
        for (const std::string& pair : pairs_of(changes)) pairs.push_back(pair);
        return in_braces(pairs);
    }

    /// The comma that follows an item of an array, if there is one.
    std::optional<size_t> comma_after(const toml::node& item) const {
        size_t at = text_.find_first_not_of(" \t\r\n", offset_of(item.source().end));
        while (at < text_.size() && text_[at] == '#') at = text_.find_first_not_of(" \t\r\n", text_.find('\n', at));
        return at < text_.size() && text_[at] == ',' ? std::optional(at) : std::nullopt;
    }

    /// Of the comment lines that stand right above a table's header, or else of the header.
    size_t start_of_heading(const toml::table& table) const {
        size_t line = table.source().begin.line - 1;
        while (line > 0 && text_[line_starts_[line - 1]] == '#') --line;
        return line_starts_[line];
    }

    void resize_list(const std::string& key, const Resize& resize) {
        const toml::node* list = root_.get(key);
        const std::vector<const toml::table*> tables = tables_in(list);
        const bool keeps_some = resize.removed.size() < tables.size();
        if (list != nullptr && is_one_value(*list) && (keeps_some || (list->is_array() && !tables.empty())))
            return resize_inline_list(*list, resize);

        if (list != nullptr && !keeps_some) {
            erase_lines(*list);
            if (resize.inserted.empty()) add_line(end_of_top_level(), key + " = []");
        } else {
            for (const size_t index : resize.removed) erase_lines(*tables.at(index));
        }
        for (const auto& [next, pairs] : resize.inserted) {
            const std::string table = fmt::format("[[{1}]]{0}{2}{0}", newline_, key, fmt::join(pairs, newline_));
            const bool is_last = !keeps_some || next >= tables.size();
            const size_t place = is_last ? text_.size() : start_of_heading(*tables[next]);
            splices_.push_back({place, place, is_last ? newline_ + table : table + newline_});
        }
        if (keeps_some && list->is_table()) {
            if (!has_header(*tables[0]))
                fail("its {0} is written as dotted keys, so no other can be added; write it as [[{0}]]", key);
            const size_t start = offset_of(list->source().begin);
            const size_t close = text_.find(']', start);
            splices_.insert(splices_.end(), {{start, start, "["}, {close, close, "]"}});
        }
    }

    void resize_inline_list(const toml::node& list, const Resize& resize) {
        const std::vector<const toml::table*> tables = tables_in(&list);
        for (const size_t index : resize.removed) {
            replace(*tables.at(index), "");
            if (const auto comma = comma_after(*tables[index])) splices_.push_back({*comma, *comma + 1, ""});
        }
        if (resize.inserted.empty()) return;
        if (list.is_table()) splices_.push_back({offset_of(list.source().begin), offset_of(list.source().begin), "["});
        const std::optional<size_t> comma = comma_after(*tables.back());
        const size_t end = comma ? *comma + 1 : offset_of(tables.back()->source().end);
        std::string appended = comma || resize.removed.contains(tables.size() - 1) ? "" : ",";
        for (const auto& [next, pairs] : resize.inserted) {
            if (next >= tables.size()) {
                appended += ' ' + in_braces(pairs) + ',';
            } else {
                const size_t place = offset_of(tables[next]->source().begin);
                splices_.push_back({place, place, in_braces(pairs) + ", "});
            }
        }
        splices_.push_back({end, end, list.is_table() ? appended + ']' : appended});
    }

    /// It comes before any table that is inserted at the same place.
    void add_line(size_t place, const std::string& line) {
        splices_.insert(splices_.begin(), {place, place, line + newline_});
    }

    std::string text_;
    std::string newline_;
    toml::table root_;
    std::vector<size_t> line_starts_;  ///< and then the end
    std::vector<Splice> splices_;
    std::map<std::string, Resize> resized_;
    std::string added_tables_;
};

Patch::Patch(std::string_view text) : editor_(std::make_unique<Editor>(text)) {}

Patch::~Patch() = default;

bool Patch::has(std::string_view key) const {
    return editor_->root().contains(key);
}

std::vector<std::string> Patch::names_in(std::string_view key) const {
    std::vector<std::string> names;
    for (const toml::table* table : tables_in(editor_->root().get(key)))
        names.push_back((*table)["name"].value_or(std::string()));
    return names;
}

void Patch::change(const Changes& changes) {
    editor_->change(editor_->root(), changes, "");
}

void Patch::change(std::string_view key, size_t index, const Changes& changes) {
    const toml::node& list = editor_->root().at(key);
    editor_->change(*(list.is_array() ? list.as_array()->at(index) : list).as_table(), changes, std::string(key) + '.');
}

void Patch::remove(std::string_view key, size_t index) {
    editor_->remove(key, index);
}

void Patch::insert(std::string_view key, size_t index, const Changes& keys) {
    editor_->insert(key, index, keys);
}

void Patch::add_table(std::string_view key, const Changes& keys) {
    editor_->add_table(key, keys);
}

std::string Patch::result() {
    return editor_->result();
}

}  // namespace gnomon::scene_file
