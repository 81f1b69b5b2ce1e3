gnomon_library(gnomon_reports facts.cpp html.cpp plans.cpp report.cpp study_files.cpp totals_table.cpp)
target_link_libraries(gnomon_reports PUBLIC gnomon_picture gnomon_study_files PRIVATE absl::strings)
