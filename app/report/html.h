// The report's text, lists and tables as HTML.
#pragma once

#include "app/report/facts.h"
#include "app/report/totals_table.h"

namespace gnomon {

/// Escapes text for HTML. Everything that comes from the user or from a file goes through this function.
std::string escaped(std::string_view text);

std::string html_of(const std::vector<Fact>& facts);
/// A table that is too wide for a printed page becomes several, each of which repeats the rows' names.
std::string html_of(const TotalsTable& table);

}  // namespace gnomon
