#include "app/report/html.h"

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <algorithm>

#include "engine/support/encoding.h"

namespace gnomon {
namespace {

size_t column_width(const TotalsTable& table, size_t column) {
    constexpr size_t padding = 2;
    const TotalsTable::Heading& heading = table.headings[column];
    // The title of a single column may take two lines.
    size_t width = heading.part.empty() ? heading.title.size() * 2 / 3 : heading.part.size();
    for (const std::vector<std::string>& row : table.rows) width = std::max(width, row[column].size());
    return width + padding;
}

std::vector<std::vector<ColumnGroup>> page_wide_parts(const TotalsTable& table) {
    constexpr size_t page_width = 112;
    constexpr size_t max_name_width = 32;  // longer names wrap
    return table.parts_within(page_width - std::min(column_width(table, 0), max_name_width),
                              [&](size_t column) { return column_width(table, column); });
}

std::string html_of_part(const TotalsTable& table, const std::vector<ColumnGroup>& groups) {
    const bool has_parts = std::any_of(groups.begin(), groups.end(), [](const auto& group) { return group.count > 1; });
    const auto cells = [&](std::string_view tag, const auto& text_of) {
        std::string html;
        for (const ColumnGroup& group : groups) {
            for (size_t i = 0; i < group.count; ++i) {
                html += fmt::format("<{0}{1}>{2}</{0}>", tag, i == 0 && group.count > 1 ? " class=\"first\"" : "",
                                    escaped(text_of(group.first + i)));
            }
        }
        return html;
    };
    std::string html = fmt::format("<div class=\"wide\"><table>\n<thead><tr><th>{}</th>", table.headings[0].title);
    for (const ColumnGroup& group : groups) {
        html += fmt::format("<th{}>{}</th>",
                            group.count > 1 ? fmt::format(R"( class="first" colspan="{}")", group.count) : "",
                            escaped(table.headings[group.first].title));
    }
    if (has_parts) {
        html += "</tr>\n<tr class=\"parts\"><th></th>" +
                cells("th", [&](size_t column) { return table.headings[column].part; });
    }
    html += "</tr></thead>\n";
    for (const std::vector<std::string>& row : table.rows) {
        const bool starts_group = &row == table.rows.data() + table.first_orientation_row;
        html += fmt::format("<tr{}><td>{}</td>{}</tr>\n", starts_group ? " class=\"group\"" : "", escaped(row[0]),
                            cells("td", [&](size_t column) { return row[column]; }));
    }
    return html + "</table></div>\n";
}

}  // namespace

std::string escaped(std::string_view text) {
    return absl::StrReplaceAll(readable(text), {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

std::string html_of(const std::vector<Fact>& facts) {
    std::string html;
    for (const Fact& fact : facts) {
        html += fmt::format("<dt>{}</dt>", escaped(fact.name));
        for (const std::string& line : fact.lines) html += fmt::format("<dd>{}</dd>\n", escaped(line));
    }
    return "<dl>\n" + html + "</dl>\n";
}

std::string html_of(const TotalsTable& table) {
    std::string html;
    for (const std::vector<ColumnGroup>& part : page_wide_parts(table)) html += html_of_part(table, part);
    for (const std::string& note : table.notes) html += fmt::format("<p class=\"note\">{}</p>\n", escaped(note));
    return html;
}

}  // namespace gnomon
