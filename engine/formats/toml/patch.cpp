#include "engine/formats/toml/patch.h"

#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <map>
#include <set>

#include "engine/formats/toml/table.h"
#include "engine/support/error.h"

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
        if (key.text) pairs.push_back(key.key + " = " + *key.text);
    }
    return pairs;
}

std::string in_braces(const std::vector<std::string>& pairs) {
    return fmt::format("{{ {} }}", fmt::join(pairs, ", "));
}

}  // namespace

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
                change(*node->as_table(), *each.inner, path + each.key + '.');
            } else if (node != nullptr && is_one_value(*node) && each.text) {
                if (!each.only_if_absent) replace(*node, *each.text);
            } else {
                if (node != nullptr) erase_lines(*node);
                if (each.text)
                    splices_.push_back({end, end, fmt::format("{}{} = {}{}", path, each.key, *each.text, newline_)});
            }
        }
    }

    /// `path` counts only if the table is written as dotted keys.
    void change(const toml::table& table, const Changes& changes, const std::string& path) {
        if (changes.empty()) return;
        if (&table == &root_) return change(table, changes, "", std::max(end_of_keys(table), end_of_title()));
        if (is_one_value(table)) return replace(table, inline_text(table, changes));
        const size_t header_end = has_header(table) ? line_starts_[table.source().begin.line] : 0;
        change(table, changes, has_header(table) ? "" : path, std::max(end_of_keys(table), header_end));
    }

    void remove(std::string_view key, size_t index) { removed_[std::string(key)].insert(index); }
    void append(std::string_view key, const Changes& keys) { appended_[std::string(key)].push_back(pairs_of(keys)); }

    std::string result() {
        for (const auto& [key, indices] : removed_) appended_[key];
        for (const auto& [key, tables] : appended_) resize_list(key, removed_[key], tables);
        std::stable_sort(splices_.begin(), splices_.end(), [](const Splice& a, const Splice& b) {
            return std::tie(a.begin, a.end) < std::tie(b.begin, b.end);
        });
        std::string result;
        size_t copied = 0;
        for (const Splice& splice : splices_) {
            result.append(text_, copied, std::max(splice.begin, copied) - copied).append(splice.text);
            copied = std::max(splice.end, copied);
        }
        return result.append(text_, copied);
    }

private:
    struct Splice {
        size_t begin;
        size_t end;
        std::string text;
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

    void replace(const toml::node& node, std::string text) {
        splices_.push_back({offset_of(node.source().begin), offset_of(node.source().end), std::move(text)});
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

    /// Just past the comma that follows an item of an array, or else at the item's end.
    size_t end_of_item(const toml::node& item) const {
        const size_t end = offset_of(item.source().end);
        size_t at = text_.find_first_not_of(" \t\r\n", end);
        while (text_[at] == '#') at = text_.find_first_not_of(" \t\r\n", text_.find('\n', at));
        return text_[at] == ',' ? at + 1 : end;
    }

    void resize_list(const std::string& key, const std::set<size_t>& removed,
                     const std::vector<std::vector<std::string>>& appended) {
        const toml::node* list = root_.get(key);
        const std::vector<const toml::table*> tables = tables_in(list);
        if (removed.size() < tables.size() && is_one_value(*list)) return resize_inline_list(*list, removed, appended);
        if (list != nullptr && removed.size() == tables.size()) {
            erase_lines(*list);
        } else {
            for (const size_t index : removed) erase_lines(*tables.at(index));
        }
        if (removed.size() < tables.size() && list->is_table()) {
            if (!has_header(*tables[0]))
                fail("its {0} is written as dotted keys, so no other can be added; write it as [[{0}]]", key);
            const size_t start = offset_of(list->source().begin);
            const size_t close = text_.find(']', start);
            splices_.insert(splices_.end(), {{start, start, "["}, {close, close, "]"}});
        }
        for (const std::vector<std::string>& pairs : appended) {
            splices_.push_back({text_.size(), text_.size(),
                                fmt::format("{0}[[{1}]]{0}{2}{0}", newline_, key, fmt::join(pairs, newline_))});
        }
    }

    void resize_inline_list(const toml::node& list, const std::set<size_t>& removed,
                            const std::vector<std::vector<std::string>>& appended) {
        const std::vector<const toml::table*> tables = tables_in(&list);
        for (const size_t index : removed)
            splices_.push_back({offset_of(tables.at(index)->source().begin), end_of_item(*tables[index]), ""});
        if (appended.empty()) return;
        const size_t end = list.is_table() ? offset_of(list.source().end) : end_of_item(*tables.back());
        std::string text = text_[end - 1] == ',' || removed.contains(tables.size() - 1) ? "" : ",";
        for (const std::vector<std::string>& pairs : appended) text += ' ' + in_braces(pairs) + ',';
        if (list.is_table()) splices_.push_back({offset_of(list.source().begin), offset_of(list.source().begin), "["});
        splices_.push_back({end, end, list.is_table() ? text + ']' : text});
    }

    std::string text_;
    std::string newline_;
    toml::table root_;
    std::vector<size_t> line_starts_;  ///< and then the end
    std::vector<Splice> splices_;
    std::map<std::string, std::set<size_t>> removed_;
    std::map<std::string, std::vector<std::vector<std::string>>> appended_;
};

Patch::Patch(std::string_view text) : editor_(std::make_unique<Editor>(text)) {}

Patch::~Patch() = default;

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

void Patch::append(std::string_view key, const Changes& keys) {
    editor_->append(key, keys);
}

std::string Patch::result() {
    return editor_->result();
}

}  // namespace gnomon::scene_file
