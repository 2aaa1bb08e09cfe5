// The files in tests/cases, which state their own flags and expected fields in comments.
#pragma once

#include <algorithm>

#include "support/program.hpp"

namespace support {

/// The files of one folder that have the extension, sorted.
inline std::vector<std::filesystem::path> files_in(const std::string& folder,
                                                   const std::string& extension) {
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(project_path(folder))) {
    if (entry.path().extension() == extension) {
      files.push_back(entry.path());
    }
  }
  std::sort(files.begin(), files.end());
  return files;
}

/// The words of all the lines that start with `// key:`.
inline std::vector<std::string> annotation(const std::filesystem::path& file,
                                           const std::string& key) {
  const std::string start = "// " + key + ":";
  std::vector<std::string> words;
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream rest(line.starts_with(start) ? line.substr(start.size()) : "");
    for (std::string word; rest >> word;) {
      words.push_back(word);
    }
  }
  return words;
}

/// The command, the file and its `flags`, in which model files are named from its own folder.
inline std::vector<std::string> arguments_for(const std::string& command,
                                              const std::filesystem::path& file) {
  std::vector<std::string> arguments{command, file};
  for (const std::string& flag : annotation(file, "flags")) {
    arguments.push_back(flag.ends_with(".mln") ? (file.parent_path() / flag).string() : flag);
  }
  return arguments;
}

/// Whether a report meets an expectation such as `verdict=dependent|undecided`.
inline bool meets(const nlohmann::json& report, const std::string& expectation) {
  const std::string field = expectation.substr(0, expectation.find('='));
  if (!report.contains(field)) {
    return false;
  }
  const nlohmann::json& value = report[field];
  const std::string found = value.is_string() ? value.get<std::string>() : value.dump();
  return contains("|" + expectation.substr(field.size() + 1) + "|", "|" + found + "|");
}

}  // namespace support
