// Writes a study's results to files, atomically.
#pragma once

#include <filesystem>

#include "engine/study/readings.h"

namespace gnomon {

/// Writes a header, and a row for each sensor.
void write_readings_csv(const std::filesystem::path& file, const StudyResult& result);
/// Writes NumPy records with the numeric columns of the CSV file.
void write_readings_npy(const std::filesystem::path& file, const StudyResult& result);

/// Quotes a text as a CSV cell that a spreadsheet will not take for a formula, a date or a number.
std::string csv_text(std::string_view text);

}  // namespace gnomon
